//! What the rules make of the copy.

use ori_copy::{Store, StoreError};
use serde::{Deserialize, Serialize};

use super::Query;
use crate::basics::Activity;
use crate::check::Findings;
use crate::feed_copy::FeedCopy;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct FindingsQuery;

impl Query for FindingsQuery {
    type Answer = Findings;

    async fn run<S: Store>(&self, copy: &mut FeedCopy<S>) -> Result<Findings, StoreError> {
        let name = copy.status(Activity::Idle).name;
        copy.findings(name).await
    }
}
