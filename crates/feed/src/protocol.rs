//! Everything in which the protocols differ, so that a reader need not know which one a feed speaks.

use serde::{Deserialize, Serialize};
use url::Url;

use crate::{Failure, JqPick, Key, Listing, Millis, Page, PageKind, Record, Response, Service, jq, openbesluitvorming};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Protocol {
    Ori,
    /// It does not claim to follow the contract. `source` is set by [`Service::narrowed_to`].
    OpenBesluitvorming {
        source: Option<String>,
    },
}

/// What a protocol offers. A reader asks for the one fact that it needs, never for the protocol's name.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Capabilities {
    /// Its messages are to have the contract's shapes, so it can be held to the contract's rules.
    pub has_schema: bool,
    /// A redact takes records out of its history.
    pub erases_history: bool,
    pub filters_by_type: bool,
    /// See [`Service::resource_url`].
    pub has_resource_addresses: bool,
    /// Resources point to each other with [`Reference`](crate::Reference)s.
    pub has_references: bool,
    /// A page of the feed says how far the feed goes.
    pub has_head: bool,
    /// The snapshot goes by id, and takes any start of an id for a cursor.
    pub has_ordered_snapshot: bool,
    /// A cursor beyond the feed's end gets the same empty page as one that is up to date. Then only the snapshot's
    /// `feed_cursor` tells them apart: see [`Service::is_beyond`].
    pub accepts_any_cursor: bool,
}

impl Capabilities {
    const OF_CONTRACT: Self = Self {
        has_schema: true,
        erases_history: true,
        filters_by_type: true,
        has_resource_addresses: true,
        has_references: true,
        has_head: true,
        has_ordered_snapshot: false,
        accepts_any_cursor: false,
    };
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

    /// The organisation that it was [narrowed to](Self::narrowed_to).
    pub fn chosen_source(&self) -> Option<&str> {
        match &self.protocol {
            Protocol::Ori => None,
            Protocol::OpenBesluitvorming { source } => source.as_deref(),
        }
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

    pub fn capabilities(&self) -> Capabilities {
        match self.protocol {
            Protocol::Ori => Capabilities::OF_CONTRACT,
            Protocol::OpenBesluitvorming { .. } => openbesluitvorming::CAPABILITIES,
        }
    }

    /// A page of the snapshot that leaves out as much as the protocol can of what is not of this key's kind.
    pub fn snapshot_url_near(&self, key: &Key, cursor: Option<&str>, limit: u32) -> Url {
        let mut url = self.page_url(PageKind::Snapshot, cursor, Some(&key.organisatiecode), limit);
        if self.capabilities().filters_by_type {
            url.query_pairs_mut().append_pair("resourceType", &key.resource_type);
        }
        url
    }

    /// Where a reader gets one resource, also if that is not in the form of its records.
    pub fn own_address(&self, key: &Key) -> Option<Url> {
        match self.protocol {
            Protocol::Ori => self.resource_url(key),
            Protocol::OpenBesluitvorming { .. } => openbesluitvorming::entity::url(self, key),
        }
    }

    /// Whether the answer at [`own_address`](Self::own_address) gives the resource.
    pub fn gives(&self, answer: &Response, key: &Key) -> bool {
        match self.protocol {
            Protocol::Ori => answer.resource(key).is_some(),
            Protocol::OpenBesluitvorming { .. } => openbesluitvorming::entity::is_given_by(answer, key),
        }
    }

    /// Where the feed keeps copies of a document that no record names.
    pub fn copy_urls(&self, key: &Key) -> Vec<Url> {
        match self.protocol {
            Protocol::Ori => Vec::new(),
            Protocol::OpenBesluitvorming { .. } => openbesluitvorming::entity::copy_urls(self, key),
        }
    }

    /// Adds the feed's own page for people, where the record names none.
    pub fn with_web_page(&self, listing: Listing, key: Option<&Key>) -> Listing {
        let own = match self.protocol {
            Protocol::Ori => None,
            Protocol::OpenBesluitvorming { .. } => key.and_then(|key| openbesluitvorming::entity::page_url(self, key)),
        };
        Listing { page_url: listing.page_url.or(own.map(String::from)), ..listing }
    }

    /// The feed's highest number, where a snapshot's `feed_cursor` tells it.
    pub fn head_at(&self, feed_cursor: &str) -> Option<u64> {
        match self.protocol {
            Protocol::Ori => None,
            Protocol::OpenBesluitvorming { .. } => feed_cursor.parse::<u64>().ok()?.checked_sub(1),
        }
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

    /// Whether one cursor of the feed is known to lie beyond another. Those of the contract are opaque.
    pub fn is_beyond(&self, cursor: &str, end: &str) -> bool {
        match self.protocol {
            Protocol::Ori => false,
            Protocol::OpenBesluitvorming { .. } => openbesluitvorming::page::is_beyond(cursor, end),
        }
    }

    /// The `jq` program that picks this from an answer.
    pub fn jq_program(&self, pick: JqPick) -> String {
        match self.protocol {
            Protocol::Ori => jq::for_contract(pick),
            Protocol::OpenBesluitvorming { .. } => openbesluitvorming::jq_program(pick),
        }
    }
}
