//! The little of a record's content that lists need.

use serde::{Deserialize, Serialize};

use crate::json::{self, Value};
use crate::mask_personal;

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

/// Parts of a `vergaderstatus`.
const CANCELLED: [&str; 6] = ["annul", "cancel", "verval", "afgelast", "niet door", "verplaatst"];
/// Parts of a media type or of an extension.
const BINARY_FORMATS: [&str; 10] = ["pdf", "doc", "word", "xls", "excel", "odt", "zip", "image/", "audio/", "video/"];

pub fn has_binary_extension(address: &str) -> bool {
    let path = address.split(['?', '#']).next().unwrap_or_default().to_ascii_lowercase();
    [".pdf", ".doc", ".docx", ".xls", ".xlsx", ".odt", ".zip"].iter().any(|extension| path.ends_with(extension))
}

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
    /// Where an aggregator keeps its own copies of the file.
    pub copy_urls: Vec<String>,
    /// A short hash of the file's `checksum`.
    pub checksum: Option<u64>,
    /// `formaat`.
    pub file_format: Option<String>,
    /// `resourceUrl`, or else `data.url`.
    pub resource_url: Option<String>,
    /// When a meeting begins, as published.
    pub start: Option<String>,
    /// The name of the body that meets.
    pub gremium: Option<String>,
    pub location: Option<String>,
    /// `vergaderstatus`.
    pub status: Option<String>,
    /// `volgnummer`.
    pub order: Option<String>,
    /// `tussenkop`: a heading on the agenda, above this item.
    pub heading: Option<String>,
    /// `indicatiebesloten`: in closed session.
    pub is_closed: bool,
    pub agenda_links: Option<Box<AgendaLinks>>,
}

/// How resources hang together in a protocol that has no references like the contract's. All but `agenda` are ids.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct AgendaLinks {
    /// The meetings and agenda items that it belongs to.
    pub parents: Vec<String>,
    pub committee: Option<String>,
    /// In reading order.
    pub agenda: Vec<NestedItem>,
    pub documents: Vec<String>,
}

impl AgendaLinks {
    /// The list of the whole meeting may lack those of its sub-items.
    pub fn all_documents(&self) -> impl Iterator<Item = &String> {
        self.documents.iter().chain(self.agenda.iter().flat_map(|item| &item.documents))
    }
}

/// An agenda item that is part of its meeting, rather than a resource.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct NestedItem {
    pub depth: u8,
    pub id: Option<String>,
    pub title: Option<String>,
    pub order: Option<String>,
    pub documents: Vec<String>,
}

impl Listing {
    /// Without its agenda, and with personal data masked. Its addresses must still lead somewhere, so they stay.
    pub fn for_display(self) -> Self {
        let [title, gremium, location, heading] =
            [self.title, self.gremium, self.location, self.heading].map(|text| text.map(mask_personal));
        Self { title, gremium, location, heading, agenda_links: None, ..self }
    }

    /// Whether it is a meeting that does not take place.
    pub fn is_cancelled(&self) -> bool {
        let has_word = |status: String| CANCELLED.iter().any(|word| status.contains(word));
        self.status.as_deref().map(str::to_lowercase).is_some_and(has_word)
    }

    /// Whether its file is a PDF or the like, which a line of text cannot be.
    pub fn file_is_binary(&self) -> bool {
        let format = self.file_format.as_deref().unwrap_or_default().to_ascii_lowercase();
        BINARY_FORMATS.iter().any(|known| format.contains(known))
            || (format.is_empty() && self.file_url.as_deref().is_some_and(has_binary_extension))
    }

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
            copy_urls: Vec::new(),
            checksum: json::text(data, "checksum").map(|checksum| xxhash_rust::xxh3::xxh3_64(checksum.as_bytes())),
            file_format: json::owned_text(data, "formaat"),
            resource_url: json::owned_text(record, "resourceUrl").or_else(|| json::owned_text(data, "url")),
            start: first(&["aanvang", "geplandeaanvang"]),
            gremium: json::owned_text(data.get("georganiseerddoorgremium"), "gremiumnaam"),
            location: json::owned_text(data, "locatie"),
            status: json::owned_text(data, "vergaderstatus"),
            order: ["volgnummer", "geplandvolgnummer"].iter().find_map(|name| json::token(data, name)).map(Into::into),
            heading: json::owned_text(data, "tussenkop"),
            is_closed: data.get("indicatiebesloten").as_bool() == Some(true),
            agenda_links: None,
        }
    }
}
