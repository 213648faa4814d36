//! What the rules make of the copy.

use serde::{Deserialize, Serialize};

use super::Query;
use crate::check::Findings;
use crate::{Activity, FeedCopy, Store, StoreError};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct FindingsQuery;

impl Query for FindingsQuery {
    type Answer = Findings;

    async fn run<S: Store>(&self, copy: &mut FeedCopy<S>) -> Result<Findings, StoreError> {
        let verdict = copy.verdict().await?;
        let baseline = copy.checks().and_then(|checks| checks.baseline.as_ref());
        Ok(Findings::of(&verdict, &copy.evidence(copy.ledger()), copy.status(Activity::Idle).name, baseline))
    }
}
