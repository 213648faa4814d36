//! The service document, and the pointer to it.

use strum::VariantArray;

use crate::json;
use crate::organisation::{API_PATH, Organisation};
use crate::record::ResourceType;
use crate::response::Response;
use crate::time;

/// What `/.well-known/ori-feed` holds. The contract leaves that open.
#[derive(Clone, Copy)]
pub enum WellKnown {
    JsonObject,
    PlainText,
    ServiceDocument,
}

pub struct Service<'a> {
    pub is_aggregator: bool,
    /// Each with its `laatstBijgewerkt`.
    pub organisations: Vec<(&'a Organisation, Option<i64>)>,
    pub history_from_ms: Option<i64>,
    pub contact: &'a str,
}

impl Service<'_> {
    pub fn json(&self, origin: &str) -> Vec<u8> {
        json::document(|service| {
            service
                .text("rol", if self.is_aggregator { "aggregator" } else { "bronhouder" })
                .array("organisaties", &self.organisations, |out, (organisation, updated_ms)| {
                    json::write_object(out, |entry| {
                        entry
                            .text("organisatiecode", &organisation.code)
                            .text("naam", &organisation.name)
                            .text_if_any("laatstBijgewerkt", updated_ms.map(time::timestamp).as_deref())
                            .text_if_any("herkomst", organisation.feed_url().filter(|_| self.is_aggregator).as_deref());
                    });
                })
                .array("resourceTypes", ResourceType::VARIANTS, |out, name| json::write_text(out, name.into()))
                .text("feedUrl", &format!("{origin}{API_PATH}/feed"))
                .text("snapshotUrl", &format!("{origin}{API_PATH}/snapshot"))
                .text_if_any("historieVanaf", self.history_from_ms.map(time::date).as_deref())
                .text("retentie", if self.history_from_ms.is_some() { "beperkt" } else { "permanent" })
                .text("contact", self.contact)
                .text("licentie", "https://creativecommons.org/publicdomain/zero/1.0/");
        })
    }
}

impl WellKnown {
    pub fn answer(self, origin: &str, service_document: impl FnOnce() -> Response) -> Response {
        let url = format!("{origin}{API_PATH}/");
        match self {
            Self::JsonObject => Response::json(json::document(|pointer| {
                pointer.text("servicedocument", &url);
            })),
            Self::PlainText => Response::ok("text/plain; charset=utf-8", url + "\n"),
            Self::ServiceDocument => service_document(),
        }
    }
}
