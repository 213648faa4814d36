//! The little of a record's content that lists need.

use serde::{Deserialize, Serialize};

use crate::json::{self, Value};

const TITLE_FIELDS: [&str; 3] = ["titel", "agendapuntnaam", "naam"];
const DATE_FIELDS: [&str; 7] = [
    "datumingediend",
    "vergaderdatum",
    "aanvang",
    "geplandedatum",
    "geplandeaanvang",
    "starttijd",
    "geplandestarttijd",
];

/// This is content: it is erased with the record.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Listing {
    /// The resource's name, or a retraction's `toelichting`.
    pub title: Option<String>,
    /// As published.
    pub date: Option<String>,
    /// `webpaginalink`.
    pub page_url: Option<String>,
    /// `bestandsurl`.
    pub file_url: Option<String>,
    /// `resourceUrl`, or else `data.url`.
    pub resource_url: Option<String>,
}

impl Listing {
    pub(crate) fn of_retraction(record: &Value) -> Self {
        Self {
            title: json::owned_text(record, "toelichting"),
            resource_url: json::owned_text(record, "resourceUrl"),
            ..Self::default()
        }
    }

    pub(crate) fn of_version(record: &Value, data: &Value) -> Self {
        let first = |names: &[&str]| names.iter().find_map(|name| json::owned_text(data, name));
        Self {
            title: first(&TITLE_FIELDS),
            date: first(&DATE_FIELDS),
            page_url: json::owned_text(data, "webpaginalink"),
            file_url: json::owned_text(data, "bestandsurl"),
            resource_url: json::owned_text(record, "resourceUrl").or_else(|| json::owned_text(data, "url")),
        }
    }
}
