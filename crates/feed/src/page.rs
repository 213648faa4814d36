//! A page of the feed or the snapshot.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::items::Items;
use crate::json::{self, Value};
use crate::{Failure, Problem, Record, Response, Transport, contract, shape};

/// The contract allows 1,000. This is more than fit in an answer, unless they are nearly empty.
pub(crate) const MAX_RECORDS_PER_PAGE: usize = 100_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum PageKind {
    Feed,
    Snapshot,
}

/// A page whose records are located but not yet parsed, so that the next one can be requested first.
#[derive(Debug)]
pub struct Page {
    pub(crate) text: String,
    pub(crate) records: Vec<Range<usize>>,
    pub(crate) parse_record: fn(&str) -> Record<'_>,
    /// Where to go on. Present whenever `has_more` is true.
    pub cursor: Option<String>,
    /// On a snapshot page: where the feed takes over.
    pub feed_cursor: Option<String>,
    pub next: Option<String>,
    /// As opposed to absent. It tells those who follow the link that they are done.
    pub next_is_null: bool,
    pub head: Option<u64>,
    pub has_more: bool,
    pub problems: Vec<Problem>,
    pub transport: Transport,
}

impl Page {
    /// A page of the contract; [`Service::parse_page`](crate::Service::parse_page) takes that of any protocol.
    /// Fails only if the answer is no page at all, or leaves no way to go on.
    pub fn parse(response: Response, kind: PageKind) -> Result<Self, Failure> {
        response.require_success()?;
        let (transport, text) = (Transport::of(&response), response.text);
        let parts: Parts = serde_json::from_str(&text).map_err(|error| Failure::of_json(&text, &error))?;
        let records = parts.records.ok_or(Failure::OtherJson)?;
        if records.0.len() > MAX_RECORDS_PER_PAGE {
            return Err(Failure::TooManyRecords);
        }
        let records: Vec<_> = records.0.iter().map(|raw| place_in(&text, raw.get())).collect();

        let envelope = Value::Object(parts.envelope.into());
        let fields = match kind {
            PageKind::Feed => contract::FEED_PAGE,
            PageKind::Snapshot => contract::SNAPSHOT_PAGE,
        };
        let problems = shape::problems(&envelope, fields);
        let token = |name: &str| json::token(&envelope, name).map(Cow::into_owned);
        let (cursor, feed_cursor, next) = (token("cursor"), token("feedCursor"), token("next"));
        let next_is_null = envelope.as_object().and_then(|members| members.get("next")).is_some_and(Value::is_null);
        let head = json::member(&envelope, "head").and_then(json::whole_number);
        // Without `hasMore`, read on until a page is empty.
        let has_more = envelope.get("hasMore").as_bool().unwrap_or(cursor.is_some() && !records.is_empty());
        if has_more && cursor.is_none() {
            return Err(Failure::NoCursor);
        }
        Ok(Self {
            text,
            records,
            parse_record: |text| Record::parse(text),
            cursor,
            feed_cursor,
            next,
            next_is_null,
            head,
            has_more,
            problems,
            transport,
        })
    }

    /// Whether the cursor that was asked with has nothing after it.
    pub fn is_empty_end(&self) -> bool {
        self.records.is_empty() && !self.has_more
    }

    /// Parses the records, in the page's order.
    pub fn records(&self) -> impl ExactSizeIterator<Item = Record<'_>> {
        (0..self.records.len()).map(|index| self.record(index))
    }

    /// Parses one of them.
    pub fn record(&self, index: usize) -> Record<'_> {
        (self.parse_record)(self.record_text(index))
    }

    pub fn record_text(&self, index: usize) -> &str {
        &self.text[self.records[index].clone()]
    }
}

/// `part` must be a slice of `text`.
pub(crate) fn place_in(text: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr() as usize - text.as_ptr() as usize;
    start..start + part.len()
}

/// A page split in one pass: its records as text, and the members of its envelope.
#[derive(Default)]
struct Parts<'a> {
    records: Option<Items<'a, MAX_RECORDS_PER_PAGE>>,
    envelope: Vec<(&'static str, Value<'a>)>,
}

impl<'de> Deserialize<'de> for Parts<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for Parts<'de> {
    type Value = Self;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a page")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut members: A) -> Result<Self, A::Error> {
        while let Some(name) = members.next_key::<String>()? {
            if name == "records" {
                self.records = members.next_value()?;
                continue;
            }
            let raw: &RawValue = members.next_value()?;
            let field = contract::FEED_PAGE.iter().chain(contract::SNAPSHOT_PAGE).find(|field| field.name == name);
            self.envelope.extend(field.and_then(|field| Some((field.name, json::parse(raw.get()).ok()?))));
        }
        Ok(self)
    }
}
