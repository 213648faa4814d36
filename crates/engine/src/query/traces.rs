//! The traces that were run from this copy.

use ori_copy::{Store, StoreError};
use ori_feed::Key;
use serde::{Deserialize, Serialize};

use super::Query;
use crate::feed_copy::FeedCopy;
use crate::feed_copy::traces::traces_of;
use crate::propagation::Trace;

/// Answered newest first.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct TracesQuery(pub Key);

impl Query for TracesQuery {
    type Answer = Vec<Trace>;

    async fn run<S: Store>(&self, copy: &mut FeedCopy<S>) -> Result<Vec<Trace>, StoreError> {
        traces_of(copy, &self.0).await
    }
}
