//! One record of a feed or snapshot, read as far as it can be.

use std::borrow::Cow;
use std::collections::BTreeMap;

use chrono::{DateTime, SecondsFormat};
use serde::{Deserialize, Serialize};
use serde_json::json;
use serde_json::value::RawValue;

use crate::json::{self, Value};
use crate::{Fingerprints, Listing, Millis, Problem, ProblemKind, Reference, contract, reference, shape};

/// What identifies a resource. Suppliers number each type on its own, so the type is part of it.
#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Key {
    pub organisatiecode: String,
    pub resource_type: String,
    pub bronidentificatie: String,
}

/// As `code/type/id`.
impl std::fmt::Display for Key {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "{}/{}/{}", self.organisatiecode, self.resource_type, self.bronidentificatie)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Op {
    Upsert,
    Delete,
    Redact,
    /// Absent or not one of the three. Such a record is kept, and changes nothing.
    Unknown,
}

impl Op {
    pub const KNOWN: [Self; 3] = [Self::Upsert, Self::Delete, Self::Redact];

    /// The contract's word.
    pub fn name(self) -> &'static str {
        match self {
            Self::Upsert => "upsert",
            Self::Delete => "delete",
            Self::Redact => "redact",
            Self::Unknown => "unknown",
        }
    }

    /// In any letter case: a retraction must be obeyed even if it is misspelt.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::KNOWN.into_iter().find(|op| op.name().eq_ignore_ascii_case(name))
    }

    pub fn is_retraction(self) -> bool {
        matches!(self, Self::Delete | Self::Redact)
    }
}

/// `verwijderreden`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Reason {
    Ingetrokken,
    Correctie,
    NietLangerOpenbaar,
    Persoonsgegevens,
    Overig,
    /// Absent, or not one of the contract's.
    Unknown,
}

impl Reason {
    pub const ALL: [Self; 6] = [
        Self::Ingetrokken,
        Self::Correctie,
        Self::NietLangerOpenbaar,
        Self::Persoonsgegevens,
        Self::Overig,
        Self::Unknown,
    ];

    /// The contract's word.
    pub fn name(self) -> &'static str {
        match self {
            Self::Ingetrokken => "ingetrokken",
            Self::Correctie => "correctie",
            Self::NietLangerOpenbaar => "niet_langer_openbaar",
            Self::Persoonsgegevens => "persoonsgegevens",
            Self::Overig => "overig",
            Self::Unknown => "unknown",
        }
    }

    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|reason| reason.name().eq_ignore_ascii_case(name))
    }
}

/// A record's `herkomst`: the upstream record that it repeats.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Origin {
    pub feed_url: String,
    pub number: Option<u64>,
}

/// Everything about a record but its content. It stays after a retraction.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Envelope {
    pub number: Option<u64>,
    pub op: Op,
    pub key: Option<Key>,
    pub stored_at: Option<Millis>,
    pub content_hash: Option<[u8; 32]>,
    /// Of `data`, if it has any. Of the whole text if the record has no key, to tell such records apart.
    pub fingerprints: Option<Fingerprints>,
    pub reason: Reason,
    /// `geredigeerdeSequenceNumbers`.
    pub redacted_numbers: Vec<u64>,
    pub origin: Option<Origin>,
    pub problems: Vec<Problem>,
}

impl Envelope {
    pub fn content_hash_text(&self) -> Option<String> {
        self.content_hash.map(|hash| format!("sha256:{}", hex::encode(hash)))
    }

    /// What can still be said of a record whose body is erased, under the contract's names.
    pub fn to_json(&self) -> serde_json::Value {
        let key = self.key.as_ref();
        let stored_at = self.stored_at.and_then(DateTime::from_timestamp_millis);
        let mut record = json!({
            "sequenceNumber": self.number,
            "op": self.op.name(),
            "resourceType": key.map(|key| &key.resource_type),
            "resource": key.map(|key| {
                json!({ "organisatiecode": key.organisatiecode, "bronidentificatie": key.bronidentificatie })
            }),
            "storedAt": stored_at.map(|moment| moment.to_rfc3339_opts(SecondsFormat::AutoSi, true)),
            "contentHash": self.content_hash_text(),
            "herkomst": self.origin.as_ref().map(|origin| json!({ "feedUrl": origin.feed_url, "sequenceNumber": origin.number })),
            "verwijderreden": (self.reason != Reason::Unknown).then(|| self.reason.name()),
            "geredigeerdeSequenceNumbers": Some(&self.redacted_numbers).filter(|numbers| !numbers.is_empty()),
        });
        record.as_object_mut().expect("it was written as one").retain(|_, value| !value.is_null());
        record
    }
}

#[derive(Debug, Clone)]
pub struct Record<'a> {
    pub envelope: Envelope,
    pub listing: Listing,
    /// The record as published, less any `data` on a retraction. That of another protocol has the contract's envelope.
    pub body: Cow<'a, str>,
    /// Null on a retraction and a stub, and if it cannot be read.
    pub data: Value<'a>,
}

impl<'a> Record<'a> {
    /// Never fails: what is wrong is in the envelope's problems.
    pub fn parse(text: &'a str) -> Self {
        let (record, problems) = match json::parse(text) {
            Ok(record) => {
                let mut problems = shape::problems(&record, contract::RECORD);
                if json::text(&record, "resourceType") == Some(contract::ATTENDEE) {
                    problems.retain(|problem| problem.path != "data.dossiertype");
                }
                (record, problems)
            }
            Err(_) => {
                let mended = json::mend_surrogates(text);
                let (record, problems) = readable_members(text, &mended);
                (json::owned(&record), problems)
            }
        };
        Self::read(text, record, problems, Listing::of_version)
    }

    pub fn references(&self) -> impl Iterator<Item = Reference<'_>> {
        reference::references(&self.data)
    }

    /// `parsed` is what could be read of `text`. `list` takes a record and its `data`.
    pub(crate) fn read(
        text: &'a str,
        mut parsed: Value<'a>,
        problems: Vec<Problem>,
        list: fn(&Value, &Value) -> Listing,
    ) -> Self {
        let record = &parsed;
        let mut envelope = read_envelope(record, problems);
        let data = json::member(record, "data");
        let mut body = Cow::Borrowed(text);
        let listing = if envelope.op.is_retraction() {
            if let Some(stripped) = without_data(&json::mend_surrogates(text)) {
                body = Cow::Owned(stripped);
                if data.is_none_or(|data| !data.is_null()) {
                    envelope.problems.push(Problem { path: "data".into(), kind: ProblemKind::DataOnRetraction });
                }
            }
            Listing::of_retraction(record)
        } else {
            envelope.fingerprints = match data {
                Some(data) => (!data.is_null()).then(|| Fingerprints::of_data(data)),
                // Data that is too deep to read still makes it more than a stub.
                None => {
                    raw_members(text).and_then(|raw| Some(Fingerprints::of_bytes(raw.get("data")?.get().as_bytes())))
                }
            };
            list(record, data.unwrap_or(&Value::Null))
        };
        if envelope.key.is_none() {
            envelope.fingerprints = Some(Fingerprints::of_bytes(body.as_bytes()));
        }
        let data = match &mut parsed {
            Value::Object(members) if !envelope.op.is_retraction() => members.get_mut("data").map(std::mem::take),
            _ => None,
        };
        Self { envelope, listing, body, data: data.unwrap_or_default() }
    }
}

impl AsRef<Envelope> for Record<'_> {
    fn as_ref(&self) -> &Envelope {
        &self.envelope
    }
}

fn read_envelope(record: &Value, problems: Vec<Problem>) -> Envelope {
    let number_in = |object: &Value| json::member(object, "sequenceNumber").and_then(json::whole_number);
    let content_hash = json::text(record, "contentHash").and_then(|hash| hash.strip_prefix("sha256:"));
    Envelope {
        number: number_in(record),
        op: json::text(record, "op").and_then(Op::from_name).unwrap_or(Op::Unknown),
        key: read_key(record),
        stored_at: json::moment(record, "storedAt"),
        content_hash: content_hash.and_then(digest_from_hex),
        fingerprints: None,
        reason: json::text(record, "verwijderreden").and_then(Reason::from_name).unwrap_or(Reason::Unknown),
        redacted_numbers: json::items(record, "geredigeerdeSequenceNumbers")
            .iter()
            .filter_map(json::whole_number)
            .collect(),
        origin: json::member(record, "herkomst").and_then(|origin| {
            Some(Origin { feed_url: json::owned_text(origin, "feedUrl")?, number: number_in(origin) })
        }),
        problems,
    }
}

/// Without the branch for each digit that the `hex` crate has, and no processor can predict.
fn digest_from_hex(text: &str) -> Option<[u8; 32]> {
    let digits: &[u8; 64] = text.as_bytes().try_into().ok()?;
    let value = |digit: u8| (digit & 0xf) + 9 * (digit >> 6);
    let is_hex = digits.iter().fold(true, |all, digit| all & digit.is_ascii_hexdigit());
    is_hex.then(|| std::array::from_fn(|at| value(digits[2 * at]) << 4 | value(digits[2 * at + 1])))
}

/// Falls back on `data` where the envelope is broken, or a later retraction would not find this content.
fn read_key(record: &Value) -> Option<Key> {
    let (resource, data) = (record.get("resource"), record.get("data"));
    let code = json::text(resource, "organisatiecode")
        .filter(|code| !code.is_empty())
        .or_else(|| contract::ORGANISATION_KINDS.iter().find_map(|kind| json::text(data.get("organisatie"), kind)))?;
    let id = json::token(resource, "bronidentificatie").or_else(|| json::token(data, "bronidentificatie"))?;
    let type_name = json::text(record, "resourceType").or_else(|| json::text(data, "dossiertype"))?;
    let known_type = contract::RESOURCE_TYPES.iter().find(|known| known.eq_ignore_ascii_case(type_name));
    Some(Key {
        organisatiecode: code.to_ascii_lowercase(),
        resource_type: known_type.map_or(type_name, |known| known).to_owned(),
        bronidentificatie: id.into_owned(),
    })
}

pub(crate) fn raw_members(text: &str) -> Option<BTreeMap<String, &RawValue>> {
    serde_json::from_str(text).ok()
}

/// One unreadable member must not hide the record's key, nor a title cut in the middle of an emoji the rest of it.
fn readable_members<'a>(published: &str, mended: &'a str) -> (Value<'a>, Vec<Problem>) {
    let published = raw_members(published).unwrap_or_default();
    let mut readable = Vec::new();
    let mut unreadable = Vec::new();
    for (name, raw) in raw_members(mended).unwrap_or_default() {
        let Some(field) = contract::RECORD.iter().find(|field| field.name == name) else { continue };
        let value = json::parse(raw.get()).ok();
        if value.is_none() || published.get(&name).is_some_and(|original| original.get() != raw.get()) {
            unreadable.push(name);
        }
        readable.extend(value.map(|value| (field.name, value)));
    }
    let record = Value::Object(readable.into());
    let mut problems = shape::problems(&record, contract::RECORD);
    problems.retain(|problem| !unreadable.contains(&problem.path));
    if unreadable.is_empty() {
        unreadable.push(String::new());
    }
    problems.extend(unreadable.into_iter().map(|path| Problem { path, kind: ProblemKind::Unreadable }));
    (record, problems)
}

fn without_data(text: &str) -> Option<String> {
    let mut members = raw_members(text)?;
    members.remove("data")?;
    serde_json::to_string(&members).ok()
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_digest_is_read_as_the_hex_crate_reads_it() {
        for letter in (0..=0xff).map(char::from) {
            for text in [format!("{letter}{:063}", 7), format!("{:a>63}{letter}", ""), format!("{:F>62}{letter}", "")] {
                assert_eq!(super::digest_from_hex(&text), hex::FromHex::from_hex(&text).ok(), "{text}");
            }
        }
    }
}
