//! Everything in which the protocols differ, so that a reader need not know which one a feed speaks.

use serde::{Deserialize, Serialize};
use url::Url;

use crate::{Failure, Millis, Page, PageKind, Record, Response, Service, openbesluitvorming};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Protocol {
    Ori,
    /// It does not claim to follow the contract. `source` is set by [`Service::narrowed_to`].
    OpenBesluitvorming {
        source: Option<String>,
    },
}

impl Protocol {
    /// Reads the [`body`](Record::body) of one of its records again.
    pub fn parse_kept<'a>(&self, body: &'a str) -> Record<'a> {
        match self {
            Self::Ori => Record::parse(body),
            Self::OpenBesluitvorming { .. } => openbesluitvorming::record::parse_kept(body),
        }
    }
}

impl Service {
    /// Where each organisation has its own feed, chooses the one that requests are for unless they say otherwise.
    pub fn narrowed_to(mut self, organisation: Option<&str>) -> Self {
        if let Protocol::OpenBesluitvorming { source } = &mut self.protocol {
            *source = organisation.map(str::to_owned);
        }
        self
    }

    pub fn page_url(&self, kind: PageKind, cursor: Option<&str>, organisation: Option<&str>, limit: u32) -> Url {
        let mut url = match kind {
            PageKind::Feed => self.feed_url.clone(),
            PageKind::Snapshot => self.snapshot_url.clone(),
        };
        let filter = match &self.protocol {
            Protocol::Ori => ("organisatiecode", organisation),
            Protocol::OpenBesluitvorming { source } => ("source", organisation.or(source.as_deref())),
        };
        let limit = limit.to_string();
        let parameters = [("cursor", cursor), filter, ("limit", Some(&limit))];
        url.query_pairs_mut().extend_pairs(parameters.into_iter().filter_map(|(name, value)| Some((name, value?))));
        url
    }

    /// Reads the answer to a [`page_url`](Self::page_url).
    pub fn parse_page(&self, response: Response, kind: PageKind) -> Result<Page, Failure> {
        match self.protocol {
            Protocol::Ori => Page::parse(response, kind),
            Protocol::OpenBesluitvorming { .. } => openbesluitvorming::page::parse(response),
        }
    }

    /// Whether the feed may be held to the contract.
    pub fn follows_contract(&self) -> bool {
        self.protocol == Protocol::Ori
    }

    /// The number of the first record of a whole history.
    pub fn first_number(&self) -> u64 {
        match self.protocol {
            Protocol::Ori => 1,
            Protocol::OpenBesluitvorming { .. } => 0,
        }
    }

    /// The least time between two requests, if the server has a known rate limit.
    pub fn request_interval(&self) -> Option<Millis> {
        match self.protocol {
            Protocol::Ori => None,
            Protocol::OpenBesluitvorming { .. } => Some(openbesluitvorming::REQUEST_INTERVAL),
        }
    }

    /// Whether a cursor beyond the feed's end gets the same empty page as one that is up to date.
    /// Then only the snapshot's `feed_cursor` tells them apart: see [`is_beyond`](Self::is_beyond).
    pub fn accepts_any_cursor(&self) -> bool {
        self.protocol != Protocol::Ori
    }

    /// Whether one cursor of the feed is known to lie beyond another. Those of the contract are opaque.
    pub fn is_beyond(&self, cursor: &str, end: &str) -> bool {
        self.accepts_any_cursor() && openbesluitvorming::page::is_beyond(cursor, end)
    }

    /// The `jq` program that picks one record from a page.
    pub fn jq_filter(&self, number: u64) -> String {
        match self.protocol {
            Protocol::Ori => format!(".records[] | select(.sequenceNumber == {number})"),
            Protocol::OpenBesluitvorming { .. } => format!("select(.seq == {number})"),
        }
    }
}
