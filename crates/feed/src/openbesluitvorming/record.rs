//! A record, rewritten with the contract's envelope around its payload.

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::TYPES;
use super::listing::listing;
use crate::json::{self, Value};
use crate::record::raw_members;
use crate::{Op, Problem, ProblemKind, Reason, Record};

const RENAMED: [(&str, &str); 4] =
    [("seq", "sequenceNumber"), ("op", "op"), ("time", "storedAt"), ("content_hash", "contentHash")];
/// These become `resource`, `resourceType` and `data`.
const RESHAPED: [&str; 4] = ["source_key", "entity_id", "entity_type", "payload"];
/// Lists that may repeat a document's name and address, which would outlive its retraction there.
const DOCUMENT_LISTS: [&str; 2] = ["documents", "attachment"];
/// The content was to go everywhere, as after a redact.
const TAKEDOWN: &str = "takedown";
const REASONS: [(&str, Reason); 3] = [
    (TAKEDOWN, Reason::NietLangerOpenbaar),
    ("removed_at_source", Reason::Ingetrokken),
    ("source_purged", Reason::Overig),
];

/// The contract's shapes do not apply, so the only problems are what cannot be read or may not be kept.
pub(crate) fn parse(line: &str) -> Record<'_> {
    let mended = json::mend_surrogates(line);
    let (published, problems) = match json::parse(&mended) {
        Ok(published) if published.is_object() => (published, Vec::new()),
        // What cannot be read cannot be cleared of other documents either, so it is left out.
        _ => (readable_envelope(&mended), vec![Problem { path: String::new(), kind: ProblemKind::Unreadable }]),
    };
    let body = serde_json::to_string(&Translated(&published)).expect("JSON can be written as JSON");
    let translated = json::parse(&body).expect("it is nested no deeper than what was just read");
    let Record { envelope, listing, body: kept, data } = Record::read(&body, translated, problems, listing);
    Record { envelope, listing, body: kept.into_owned().into(), data: json::owned(&data) }
}

/// A body that [`parse`] has rewritten.
pub(crate) fn parse_kept(body: &str) -> Record<'_> {
    Record::read(body, json::parse(body).unwrap_or_default(), Vec::new(), listing)
}

fn readable_envelope(line: &str) -> Value<'_> {
    let members = raw_members(line).unwrap_or_default();
    let names = RENAMED.map(|(theirs, _)| theirs).into_iter().chain(RESHAPED).filter(|name| *name != "payload");
    let scalar =
        |name| json::parse(members.get(name)?.get()).ok().filter(|value| value.is_string() || value.is_number());
    Value::Object(names.filter_map(|name| Some((name, scalar(name)?))).collect::<Vec<_>>().into())
}

struct Translated<'a>(&'a Value<'a>);

impl Serialize for Translated<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut record = serializer.serialize_map(None)?;
        let reason = json::text(self.0, "reason").filter(|_| json::text(self.0, "op") == Some("delete"));
        for (theirs, ours) in RENAMED {
            match json::member(self.0, theirs) {
                Some(_) if ours == "op" && reason == Some(TAKEDOWN) => {
                    record.serialize_entry(ours, Op::Redact.name())?
                }
                Some(value) => record.serialize_entry(ours, value)?,
                None => {}
            }
        }
        if let Some((theirs, ours)) = REASONS.iter().find(|(theirs, _)| Some(*theirs) == reason) {
            record.serialize_entry("verwijderreden", ours.name())?;
            record.serialize_entry("toelichting", theirs)?;
        }
        if let Some(name) = json::text(self.0, "entity_type") {
            let ours = TYPES.iter().find(|(theirs, _)| *theirs == name).map_or(name, |(_, ours)| ours);
            record.serialize_entry("resourceType", ours)?;
        }
        if let (Some(code), Some(id)) = (json::token(self.0, "source_key"), json::token(self.0, "entity_id")) {
            record.serialize_entry("resource", &Resource { organisatiecode: &code, bronidentificatie: &id })?;
        }
        let is_known = |name: &str| RESHAPED.contains(&name) || RENAMED.iter().any(|(theirs, _)| *theirs == name);
        let members = self.0.as_object().into_iter().flat_map(|members| members.iter());
        for (name, value) in members.filter(|(name, _)| !is_known(name)) {
            record.serialize_entry(name, &Reduced::member(name, value))?;
        }
        if let Some(payload) = json::member(self.0, "payload") {
            record.serialize_entry("data", &Reduced::member("data", payload))?;
        }
        record.end()
    }
}

#[derive(serde::Serialize)]
struct Resource<'a> {
    organisatiecode: &'a str,
    bronidentificatie: &'a str,
}

/// A value with the documents in it, at any depth, reduced to their ids.
struct Reduced<'a> {
    value: &'a Value<'a>,
    is_document: bool,
}

impl<'a> Reduced<'a> {
    fn member(name: &str, value: &'a Value<'a>) -> Self {
        Self { value, is_document: DOCUMENT_LISTS.contains(&name) }
    }
}

impl Serialize for Reduced<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.value {
            Value::Object(_) if self.is_document => json::token(self.value, "id").serialize(serializer),
            Value::Object(members) => {
                serializer.collect_map(members.iter().map(|(name, value)| (name, Reduced::member(name, value))))
            }
            Value::Array(items) => serializer.collect_seq(items.iter().map(|value| Reduced { value, ..*self })),
            plain => plain.serialize(serializer),
        }
    }
}
