//! A published record as a row of a list.

use std::borrow::Cow;

use ori_feed::{Envelope, Protocol, Record};
use ori_report::lists::records;
use ori_text::Lang;

use crate::output::{Cell, Column, Heading, Item};

pub struct Retraction(pub String, pub Protocol);

impl Item for Retraction {
    const COLUMNS: &'static [Column] = records::RETRACTION_COLUMNS;

    fn headings(lang: Lang) -> Vec<Heading> {
        let own = [Heading::Word(lang.cli_operation()), Heading::Prose(lang.cli_reason())];
        envelope_headings(lang).into_iter().chain(own).collect()
    }

    fn json(&self) -> Cow<'_, str> {
        self.0.as_str().into()
    }

    fn cells(&self) -> Vec<Cell> {
        let Record { envelope, listing, .. } = self.1.parse_kept(&self.0);
        records::retraction_cells(&envelope, listing)
    }

    fn words(&self, lang: Lang) -> Vec<String> {
        let Record { envelope, listing, .. } = self.1.parse_kept(&self.0);
        let reason = match listing.title {
            Some(explanation) => format!("{}: {explanation}", lang.reason(envelope.reason)),
            None => lang.reason(envelope.reason),
        };
        envelope_words(&envelope, lang).into_iter().chain([lang.op(envelope.op), reason]).collect()
    }
}

pub struct Resource(pub String, pub Protocol);

impl Item for Resource {
    const COLUMNS: &'static [Column] = records::RESOURCE_COLUMNS;

    fn headings(lang: Lang) -> Vec<Heading> {
        envelope_headings(lang).into_iter().chain([Heading::Prose(lang.cli_title())]).collect()
    }

    fn json(&self) -> Cow<'_, str> {
        self.0.as_str().into()
    }

    fn cells(&self) -> Vec<Cell> {
        let Record { envelope, listing, .. } = self.1.parse_kept(&self.0);
        records::resource_cells(&envelope, listing)
    }

    fn words(&self, lang: Lang) -> Vec<String> {
        let Record { envelope, listing, .. } = self.1.parse_kept(&self.0);
        envelope_words(&envelope, lang).into_iter().chain([listing.title.unwrap_or_default()]).collect()
    }
}

/// A line of the ledger.
pub struct Observation(pub String);

impl Observation {
    fn parts(&self) -> (Envelope, Cell) {
        let line: serde_json::Value = serde_json::from_str(&self.0).unwrap_or_default();
        (Record::parse(&self.0).envelope, Cell::published_date(line["seenAt"].as_str()))
    }
}

impl Item for Observation {
    const COLUMNS: &'static [Column] = records::LEDGER_COLUMNS;

    fn headings(lang: Lang) -> Vec<Heading> {
        envelope_headings(lang)
            .into_iter()
            .chain([lang.cli_operation(), lang.first_seen()].map(Heading::Word))
            .collect()
    }

    fn json(&self) -> Cow<'_, str> {
        self.0.as_str().into()
    }

    fn cells(&self) -> Vec<Cell> {
        let (envelope, seen_at) = self.parts();
        records::ledger_cells(&envelope, seen_at)
    }

    fn words(&self, lang: Lang) -> Vec<String> {
        let (envelope, seen_at) = self.parts();
        envelope_words(&envelope, lang).into_iter().chain([lang.op(envelope.op), seen_at.into_plain_text()]).collect()
    }
}

fn envelope_headings(lang: Lang) -> [Heading; 5] {
    [
        Heading::Number(lang.cli_number()),
        Heading::Word(lang.cli_stored()),
        Heading::Word(lang.cli_code()),
        Heading::Word(lang.cli_type()),
        Heading::Word(lang.cli_id()),
    ]
}

fn envelope_words(envelope: &Envelope, lang: Lang) -> [String; 5] {
    let key = envelope.key.as_ref();
    let words = [
        envelope.number.map(|number| number.to_string()),
        envelope.stored_at.map(|moment| lang.date(moment)),
        key.map(|key| key.organisatiecode.clone()),
        key.map(|key| lang.resource_type(&key.resource_type)),
        key.map(|key| key.bronidentificatie.clone()),
    ];
    words.map(|word| word.unwrap_or_else(|| lang.unknown()))
}
