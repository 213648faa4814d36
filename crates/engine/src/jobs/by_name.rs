//! From a name or a code to that organisation in the user's feeds. It sends no request.

use std::collections::HashSet;

use ori_feed::{Organisation, Role};
use serde::{Deserialize, Serialize};

use super::library::Library;
use crate::identity::{is_same_organisation, organisations_called, organisations_like};

const MOST_MATCHES: usize = 8;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Matches {
    /// The exact ones first: an organisation's own feed, then an aggregator's, then a national one's source.
    pub all: Vec<Match>,
    /// The first is exact, and no other organisation is.
    pub is_certain: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Match {
    pub service_url: String,
    pub organisation: Organisation,
    pub is_exact: bool,
    pub way: Way,
}

/// How an organisation is best opened, the best first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Way {
    /// The feed has no others.
    WholeFeed,
    /// The user has a copy of it alone.
    OwnCopy,
    /// The user has read a copy that holds it among others.
    WithinCopy,
    NewCopy,
}

pub async fn find_organisations(library: &impl Library, text: &str) -> Matches {
    let mut found = Vec::new();
    for copy in library.copies().await {
        let copy = copy.lock().await;
        let service = copy.service();
        let distance = (service.per_organisation, service.role != Some(Role::Bronhouder));
        let exact = organisations_called(&service.organisations, text);
        for entry in exact.iter().copied().chain(organisations_like(&service.organisations, text)) {
            let way = match copy.organisation() {
                Some(only) if only == entry.code && copy.summary().made_for.is_none() => Way::OwnCopy,
                None if service.per_organisation => Way::NewCopy,
                None if service.organisations.len() == 1 => Way::WholeFeed,
                None if copy.is_read_whole() => Way::WithinCopy,
                _ => Way::NewCopy,
            };
            let is_exact = exact.iter().any(|exact| exact.code == entry.code);
            found.push((
                distance,
                Match { service_url: service.url.to_string(), organisation: entry.clone(), is_exact, way },
            ));
        }
    }
    found.sort_by_key(|(distance, each)| (!each.is_exact, *distance, each.way));
    let mut met = HashSet::new();
    let mut all = Vec::from_iter(found.into_iter().map(|(_, each)| each));
    all.retain(|each| met.insert((each.service_url.clone(), each.organisation.code.clone())));

    let exact = Vec::from_iter(all.iter().filter(|each| each.is_exact));
    let is_first = |other: &&Match| {
        other.service_url != exact[0].service_url && is_same_organisation(&exact[0].organisation, &other.organisation)
    };
    let is_certain = !exact.is_empty() && exact[1..].iter().all(is_first);
    all.truncate(MOST_MATCHES);
    Matches { all, is_certain }
}
