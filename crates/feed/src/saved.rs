//! A file in which someone has saved pages, records or a service document.

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use url::Url;

use crate::items::Items;
use crate::page::place_in;
use crate::record::raw_members;
use crate::{Failure, Page, PageKind, Protocol, Record, Response, Service, Transport, openbesluitvorming};

/// Stands where a saved file has no address.
const NOWHERE: &str = "https://saved.invalid/";
/// More than fit in a file of the largest size, unless they are nearly empty.
const MAX_RECORDS: usize = 500_000;
const RECORD_MEMBERS: [&str; 4] = ["sequenceNumber", "resource", "resourceType", "contentHash"];
/// Both stand in every line that OpenBesluitvorming serves.
const ENTITY_MEMBERS: [&str; 2] = ["seq", "entity_id"];
const PAGE_MEMBERS: [&str; 5] = ["records", "cursor", "feedCursor", "hasMore", "head"];

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum SavedError {
    Empty,
    Html,
    /// It starts with an HTTP status line, as after `curl -i`.
    WithHeaders,
    CutOff,
    NotJson {
        line: u32,
        column: u32,
    },
    /// JSON, but none of the contract's messages.
    OtherJson,
    /// A page whose records cannot be told apart, or that gives no way to go on.
    BrokenPage,
    TooLarge,
    TooManyRecords,
    /// A workbook has too many cells, or too much text once it is unpacked.
    TooManyCells,
}

#[derive(Debug)]
pub struct Saved {
    /// The service document, or one that promises nothing.
    pub service: Service,
    pub has_service: bool,
    pub pages: Vec<(PageKind, Page)>,
    /// Records outside any page, in no known order.
    pub loose: Option<Page>,
    /// The lines of an NDJSON file that are not JSON.
    pub broken_lines: Vec<u32>,
}

impl Saved {
    /// Takes any run of JSON values: pages, records, arrays of either, and a service document.
    pub fn parse(text: String) -> Result<Self, SavedError> {
        let url = Url::parse(NOWHERE).expect("it is an address");
        let as_answer = |json: &str| Response::new(url.clone(), 200, Vec::new(), json.as_bytes());
        let (mut service, mut pages, mut records, mut has_records) = (None, Vec::new(), Vec::new(), false);
        let (mut on_pages, mut parse_entity) = (0, None::<fn(&str) -> Record>);
        let (values, broken_lines) = values(&text)?;
        for value in values {
            let members = raw_members(value).unwrap_or_default();
            let has_any = |names: &[&str]| names.iter().any(|name| members.contains_key(*name));
            if ENTITY_MEMBERS.iter().all(|name| members.contains_key(*name)) {
                parse_entity = Some(openbesluitvorming::record::parse);
                has_records = true;
            } else if has_any(&RECORD_MEMBERS) {
                // Our own export of it has the contract's envelope.
                if !has_records && Record::parse(value).envelope.key.is_some_and(|key| key.native_id().is_some()) {
                    parse_entity = Some(openbesluitvorming::record::parse_kept);
                }
                has_records = true;
            } else if members.contains_key("records") || (has_any(&PAGE_MEMBERS) && members.contains_key("hasMore")) {
                let is_snapshot = members.contains_key("feedCursor") && !members.contains_key("head");
                let kind = if is_snapshot { PageKind::Snapshot } else { PageKind::Feed };
                let page = Page::parse(as_answer(value), kind).map_err(|failure| match failure {
                    Failure::TooManyRecords => SavedError::TooManyRecords,
                    _ => SavedError::BrokenPage,
                })?;
                on_pages += page.records.len();
                pages.push((kind, page));
                if on_pages + records.len() > MAX_RECORDS {
                    return Err(SavedError::TooManyRecords);
                }
                continue;
            } else if let Some(found) =
                Service::parse(&as_answer(value)).ok().filter(|found| found.protocol == Protocol::Ori)
            {
                service = Some(found);
                continue;
            }
            records.push(place_in(&text, value));
        }
        if !has_records && pages.is_empty() && service.is_none() {
            return Err(SavedError::OtherJson);
        }
        let has_service = service.is_some();
        let silent = || Service::parse(&as_answer(r#"{"feedUrl":"","snapshotUrl":""}"#)).expect("two members suffice");
        let loose = (!records.is_empty()).then(|| Page {
            text,
            records,
            parse_record: parse_entity.unwrap_or(|text| Record::parse(text)),
            cursor: None,
            feed_cursor: None,
            next: None,
            next_is_null: false,
            head: None,
            has_more: false,
            problems: Vec::new(),
            transport: Transport::default(),
        });
        let mut service = service.unwrap_or_else(silent);
        if parse_entity.is_some() {
            service.protocol = Protocol::OpenBesluitvorming { source: None };
        }
        Ok(Self { service, has_service, pages, loose, broken_lines })
    }
}

/// Also gives the numbers of the lines that it passed over.
fn values(text: &str) -> Result<(Vec<&str>, Vec<u32>), SavedError> {
    let mut broken_lines = Vec::new();
    let lines = || text.lines().map(str::trim).filter(|line| !line.is_empty());
    let stream = serde_json::Deserializer::from_str(text).into_iter::<&RawValue>().take(MAX_RECORDS + 1);
    let values: Vec<&str> = match (lines().next(), stream.map(|value| Ok(value?.get())).collect()) {
        (None, _) => return Err(SavedError::Empty),
        (_, Ok(values)) => values,
        (Some(first), Err(_)) if first.starts_with('<') => return Err(SavedError::Html),
        (Some(first), Err(_)) if first.starts_with("HTTP/") => return Err(SavedError::WithHeaders),
        // In NDJSON a broken line does not cost the others.
        (_, Err(_)) if lines().filter(|line| is_record(line)).count() * 2 >= lines().count() => {
            let filled = (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty());
            let (sound, broken): (Vec<_>, Vec<_>) =
                filled.take(2 * MAX_RECORDS + 2).partition(|(_, line)| serde_json::from_str::<&RawValue>(line).is_ok());
            broken_lines.extend(broken.into_iter().map(|(number, _)| number));
            sound.into_iter().map(|(_, line)| line).collect()
        }
        (_, Err::<_, serde_json::Error>(error)) if error.is_eof() => return Err(SavedError::CutOff),
        (_, Err(error)) => {
            return Err(SavedError::NotJson { line: error.line() as u32, column: error.column() as u32 });
        }
    };
    let items = |value| match serde_json::from_str::<Items<MAX_RECORDS>>(value) {
        Ok(items) => items.0.into_iter().map(RawValue::get).collect(),
        Err(_) => vec![value],
    };
    let values: Vec<&str> = values.into_iter().flat_map(items).take(MAX_RECORDS + 1).collect();
    if values.len() > MAX_RECORDS { Err(SavedError::TooManyRecords) } else { Ok((values, broken_lines)) }
}

fn is_record(line: &str) -> bool {
    raw_members(line)
        .is_some_and(|members| RECORD_MEMBERS.iter().chain(&ENTITY_MEMBERS).any(|name| members.contains_key(*name)))
}
