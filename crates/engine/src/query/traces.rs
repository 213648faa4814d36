//! The traces that were run from this copy.

use ori_feed::Key;
use serde::{Deserialize, Serialize};

use super::Query;
use crate::chain::Trace;
use crate::{FeedCopy, Store, StoreError};

/// Answered newest first.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct TracesQuery(pub Key);

impl Query for TracesQuery {
    type Answer = Vec<Trace>;

    async fn run<S: Store>(&self, copy: &mut FeedCopy<S>) -> Result<Vec<Trace>, StoreError> {
        copy.traces_of(&self.0).await
    }
}
