//! The service document, and the live resources by type.

use ori_copy::{Store, StoreError};
use ori_feed::{Millis, Service};
use serde::{Deserialize, Serialize};

use super::Query;
use super::json::pretty;
use crate::feed_copy::FeedCopy;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct OverviewQuery {
    /// Counts only its resources.
    pub organisation: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Overview {
    /// With its text indented.
    pub service: Service,
    pub service_read_at: Millis,
    /// The declared types first, then others that occur. Empty before the first page, when nothing is known.
    pub live_by_type: Vec<(String, u32)>,
}

impl Query for OverviewQuery {
    type Answer = Overview;

    async fn run<S: Store>(&self, copy: &mut FeedCopy<S>) -> Result<Overview, StoreError> {
        let live_by_type = LiveByTypeQuery { organisation: self.organisation.clone() }.run(copy).await?;
        Ok(Overview {
            service: Service { text: pretty(&copy.service().text), ..copy.service().clone() },
            service_read_at: copy.summary().service_read_at,
            live_by_type,
        })
    }
}

/// Only [`Overview::live_by_type`], which is cheap enough to ask while pages pour in.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LiveByTypeQuery {
    pub organisation: Option<String>,
}

impl Query for LiveByTypeQuery {
    type Answer = Vec<(String, u32)>;

    async fn run<S: Store>(&self, copy: &mut FeedCopy<S>) -> Result<Self::Answer, StoreError> {
        let copy = copy.load().await?;
        let (ledger, service) = (copy.ledger(), copy.service());
        let mut live = vec![0; ledger.resource_types.len()];
        let chosen = self.organisation.as_ref().map(|code| ledger.organisations.get_index_of(code));
        for (name, resource) in &ledger.resources {
            let is_wanted = chosen.is_none_or(|chosen| chosen == Some(name.organisation as usize));
            live[name.resource_type as usize] += u32::from(is_wanted && resource.is_live());
        }
        let mut by_type: indexmap::IndexMap<_, _> =
            service.resource_types.iter().map(|name| (name.clone(), 0)).collect();
        by_type.extend(ledger.resource_types.iter().cloned().zip(live));
        Ok(by_type.into_iter().filter(|_| copy.progress().checked_at.is_some()).collect())
    }
}
