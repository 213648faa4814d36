//! What the rules make of the copy.

use ori_copy::{Store, StoreError};
use serde::{Deserialize, Serialize};

use super::Query;
use crate::basics::Activity;
use crate::check::Findings;
use crate::feed_copy::FeedCopy;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct FindingsQuery {
    /// Leaves out what concerns only the others.
    pub organisation: Option<String>,
}

impl Query for FindingsQuery {
    type Answer = Findings;

    async fn run<S: Store>(&self, copy: &mut FeedCopy<S>) -> Result<Findings, StoreError> {
        let name = match &self.organisation {
            Some(code) => {
                copy.service().organisation(code).map_or(code.as_str(), |entry| entry.name_or_code()).to_owned()
            }
            None => copy.status(Activity::Idle).name,
        };
        copy.findings(name, self.organisation.as_deref()).await
    }
}
