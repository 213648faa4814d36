//! The service document as it was published. It is parsed when read, so a better parser also serves old copies.

use ori_feed::{Response, Service, Transport};
use serde::{Deserialize, Serialize};
use url::Url;

use super::convert::convert;

#[derive(Serialize, Deserialize)]
pub(crate) struct ServiceDocument {
    pub url: Url,
    /// The copy is named after it, whatever a later parser makes of the text.
    pub feed_url: Url,
    pub transport: Sent,
    pub text: String,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Sent {
    pub has_json_type: bool,
    pub max_age: u32,
    pub is_deprecated: Option<bool>,
    pub is_open_to_pages: bool,
}

convert!(Sent = Transport { has_json_type, max_age, is_deprecated, is_open_to_pages });

impl ServiceDocument {
    pub fn of(service: &Service) -> Self {
        let Service { url, feed_url, transport, text, .. } = service;
        Self { url: url.clone(), feed_url: feed_url.clone(), transport: (*transport).into(), text: text.clone() }
    }

    pub fn parse(self) -> Option<Service> {
        let service = Service::parse(&Response::new(self.url, 200, Vec::new(), self.text.as_bytes())).ok()?;
        Some(Service { feed_url: self.feed_url, transport: self.transport.into(), ..service })
    }
}
