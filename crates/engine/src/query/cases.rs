//! The cases that were opened in this copy.

use std::cmp::Reverse;

use ori_copy::{Store, StoreError};
use serde::{Deserialize, Serialize};

use super::Query;
use crate::feed_copy::case::Case;
use crate::feed_copy::{FeedCopy, cases};

/// The gravest first, and among equals the newest.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct CasesQuery {
    pub organisation: Option<String>,
}

impl Query for CasesQuery {
    type Answer = Vec<Case>;

    async fn run<S: Store>(&self, copy: &mut FeedCopy<S>) -> Result<Vec<Case>, StoreError> {
        let mut cases = cases::all(copy).await?;
        cases.retain(|case| self.organisation.as_ref().is_none_or(|code| *code == case.key.organisatiecode));
        cases.sort_by_key(|case| (case.stage, Reverse(case.opened_at)));
        Ok(cases)
    }
}
