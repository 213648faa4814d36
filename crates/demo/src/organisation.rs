use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use crate::record::ResourceType;

pub const API_PATH: &str = "/ori/v1";

const SEGMENT: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.').remove(b'~');

/// A public body, and the addresses of what it publishes.
#[derive(Clone, Debug)]
pub struct Organisation {
    pub code: String,
    pub name: String,
    /// The origin that serves its files.
    pub origin: String,
    /// False on a supplier route, where no feed or resource URL lies behind the aggregator's.
    pub has_feed: bool,
    /// The aggregator's feed that it is taken from, if that is not the bronhouder's own.
    pub via: Option<String>,
}

impl Organisation {
    pub fn feed_url(&self) -> Option<String> {
        self.via.clone().or_else(|| self.has_feed.then(|| format!("{}{API_PATH}/feed", self.origin)))
    }

    pub fn resource_url(&self, resource_type: ResourceType, id: &str) -> Option<String> {
        let (collection, id) = (resource_type.collection(), utf8_percent_encode(id, SEGMENT));
        self.has_feed.then(|| format!("{}{API_PATH}/organisaties/{}/{collection}/{id}", self.origin, self.code))
    }

    pub fn page_url(&self, resource_type: ResourceType, id: &str) -> String {
        let (section, id) = (resource_type.dossiertype(), utf8_percent_encode(id, SEGMENT));
        format!("{}/portaal/{}/{section}/{id}", self.origin, self.code)
    }

    pub fn file_url(&self, id: &str, edition: u32) -> String {
        format!("{}/bestanden/{}/{}/{edition}.pdf", self.origin, self.code, utf8_percent_encode(id, SEGMENT))
    }

    /// The member of `data.organisatie` that holds the code.
    pub fn layer(&self) -> &'static str {
        match self.code.get(..2) {
            Some("pv") => "provincie",
            Some("ws") => "waterschap",
            _ => "gemeente",
        }
    }
}
