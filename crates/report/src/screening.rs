//! A screening for scripts and spreadsheets. The field names are public. No title or found value is among them.

use ori_engine::query::{ScreenedDocument, ScreeningTally};
use ori_engine::screen::{Screening, Signal};
use ori_feed::mask_bsn;
use ori_sheet::{Cell, Column};
use ori_text::{Lang, rfc3339};
use serde::Serialize;
use serde_json::{Value, json};

use crate::{PRODUCT, VERSION, gaps_json};

pub const COLUMNS: &[Column] = &[
    Column { name: "file", width: 40 },
    Column { name: "organisatiecode", width: 18 },
    Column { name: "resourceType", width: 18 },
    Column { name: "bronidentificatie", width: 30 },
    Column { name: "state", width: 12 },
    Column { name: "kind", width: 20 },
    Column { name: "page", width: 8 },
    Column { name: "count", width: 8 },
    Column { name: "reason", width: 18 },
    Column { name: "harmless", width: 10 },
    Column { name: "note", width: 60 },
    Column { name: "url", width: 50 },
];

pub enum Entry {
    /// With its path.
    File(String, Screening),
    Document(Box<ScreenedDocument>),
}

impl Entry {
    pub fn screening(&self) -> &Screening {
        match self {
            Self::File(_, screening) => screening,
            Self::Document(document) => &document.screening,
        }
    }

    pub fn document(&self) -> Option<&ScreenedDocument> {
        if let Self::Document(document) = self { Some(document) } else { None }
    }

    /// Its path or its key.
    pub fn name(&self) -> String {
        match self {
            Self::File(path, _) => mask_bsn(path.clone()),
            Self::Document(document) => document.key.to_string(),
        }
    }

    /// What was not read of it, and why.
    pub fn note(&self, lang: Lang) -> String {
        lang.unread_parts(self.screening(), self.document().and_then(|document| document.failure.as_ref()))
    }

    pub fn json(&self) -> Value {
        let screening = self.screening();
        let mut entry = json!({
            "state": screening.state(),
            "reason": screening.reason(),
            "signals": screening.signals(),
            "unread": screening.unread(),
        });
        let Some(document) = self.document() else {
            entry["file"] = self.name().into();
            return entry;
        };
        entry["key"] = json!(document.key);
        entry["url"] = json!(document.link);
        entry["sha256"] = json!(document.sha256);
        entry["screenedAt"] = json!(document.screened_at.and_then(rfc3339));
        entry["harmless"] = document.is_harmless.into();
        entry
    }

    /// One for each signal, and one for a document without any; under [`COLUMNS`].
    pub fn rows(&self, lang: Lang) -> impl Iterator<Item = Vec<Cell>> {
        let (screening, document) = (self.screening(), self.document());
        let row = move |signal: Option<&Signal>| {
            vec![
                Cell::text(document.is_none().then(|| self.name())),
                Cell::text(document.map(|document| &document.key.organisatiecode)),
                Cell::text(document.map(|document| &document.key.resource_type)),
                Cell::text(document.map(|document| &document.key.bronidentificatie)),
                word(screening.state()),
                word(signal.map(|signal| signal.kind)),
                Cell::number(signal.and_then(|signal| signal.page)),
                Cell::number(signal.map(|signal| signal.count)),
                word(screening.reason()),
                Cell::text(document.map(|document| document.is_harmless.to_string())),
                Cell::Text(self.note(lang)),
                Cell::text(document.and_then(|document| document.link.as_ref())),
            ]
        };
        screening.signals().iter().map(Some).chain(screening.signals().is_empty().then_some(None)).map(row)
    }
}

/// As the JSON has it.
fn word(value: impl Serialize) -> Cell {
    Cell::text(json!(value).as_str())
}

/// All but its `documents`, which may be too many to hold as JSON.
pub fn summary(tally: &ScreeningTally, lang: Lang) -> Value {
    json!({
        "product": PRODUCT,
        "version": VERSION,
        "verdict": lang.screening_verdict(tally),
        "notCovered": gaps_json(&tally.verdict(), lang),
        "flagged": tally.flagged,
        "harmless": tally.harmless,
        "unread": tally.unread,
        "partlyRead": tally.partly_read,
        "clean": tally.clean,
    })
}
