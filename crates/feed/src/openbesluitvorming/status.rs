//! `/api/status` as a service document.

use super::{MOTION, PEOPLE_AND_BODIES, RECORDING, TYPES};
use crate::address::without_query;
use crate::json::{self, Value};
use crate::{Import, ImportCoverage, ImportState, Organisation, Protocol, Response, Role, Service, Transport};

const MAX_ERROR_CHARS: usize = 400;

/// None unless the document has the shape of the status.
pub(crate) fn service(document: &Value, response: &Response) -> Option<Service> {
    json::member(document, "windowHours")?;
    let sources = json::member(document, "sources")?.as_array()?;
    let organisations: Vec<_> = sources.iter().filter_map(|source| organisation(source, document)).collect();
    if organisations.is_empty() {
        return None;
    }
    Some(Service {
        url: without_query(response.url.clone()),
        feed_url: response.url.join("export/changes").ok()?,
        snapshot_url: response.url.join("export/snapshot").ok()?,
        stream_url: None,
        role: Some(Role::Aggregator),
        protocol: Protocol::OpenBesluitvorming { source: None },
        per_organisation: true,
        organisations,
        resource_types: TYPES
            .map(|(_, ours)| ours)
            .into_iter()
            .chain([MOTION, RECORDING])
            .chain(PEOPLE_AND_BODIES)
            .map(str::to_owned)
            .collect(),
        history_from: None,
        retention: None,
        contact: None,
        licence: None,
        problems: Vec::new(),
        transport: Transport::of(response),
        text: response.text.clone(),
    })
}

/// The key is `sourceKey`, since some sources have no `cbsId` and others share one.
fn organisation(source: &Value, status: &Value) -> Option<Organisation> {
    Some(Organisation {
        code: json::token(source, "sourceKey")?.to_ascii_lowercase(),
        name: name(source, status),
        updated_at: json::moment(source, "lastSuccessAt"),
        updated_as_published: json::owned_text(source, "lastSuccessAt"),
        herkomst: None,
        supplier: supplier(source, status)
            .and_then(|entry| json::owned_text(entry, "label"))
            .or_else(|| json::owned_text(source, "supplier")),
        discontinued: json::text(source, "state") == Some("discontinued"),
        successor: successor(source.get("succeededBy")),
        cbs_code: json::text(source, "cbsId").map(str::to_ascii_lowercase).filter(|code| code.starts_with("gm")),
        kind: json::owned_text(source, "organizationType"),
        import: Some(import(source, status)),
    })
}

fn successor(entry: &Value) -> Option<(Option<String>, String)> {
    let code = json::text(entry, "sourceKey").map(str::to_ascii_lowercase);
    let name = json::owned_text(entry, "label").or_else(|| code.clone())?;
    Some((code, name))
}

fn import(source: &Value, status: &Value) -> Import {
    let state = match json::text(source, "state").unwrap_or_default() {
        "ok" => ImportState::Ok,
        "failing" => ImportState::Failing,
        "never_imported" => ImportState::NeverImported,
        "not_implemented" => ImportState::NotImplemented,
        "discontinued" => ImportState::Discontinued,
        _ => ImportState::Other,
    };
    let error = json::text(source, "lastErrorMessage").filter(|_| state != ImportState::Ok);
    let supplier_state = supplier(source, status).and_then(|entry| json::text(entry, "state"));
    Import {
        state,
        error: error.map(|words| words.chars().take(MAX_ERROR_CHARS).collect()),
        supplier_fails: matches!(supplier_state, Some("failing" | "down")),
        coverage: coverage(source.get("coverage")),
        is_from_feed: json::text(source, "supplier") == Some("ods"),
    }
}

fn coverage(measured: &Value) -> Option<ImportCoverage> {
    let count = |name| json::whole_number(measured.get(name));
    let of = count("supplierDocuments").filter(|_| measured.get("error").is_null())?;
    let missing = count("missingDocuments").or_else(|| Some(of.saturating_sub(count("heldDocuments")?)))?;
    Some(ImportCoverage { missing, of })
}

/// A municipality and a province may have the same label.
fn name(source: &Value, status: &Value) -> Option<String> {
    let label = json::text(source, "label").filter(|label| !label.trim().is_empty())?;
    let namesakes = json::items(status, "sources").iter().filter(|other| json::text(other, "label") == Some(label));
    let kind = json::text(source, "organizationType").filter(|_| namesakes.count() > 1);
    Some(kind.map_or_else(|| label.to_owned(), |kind| format!("{label} ({kind})")))
}

fn supplier<'a>(source: &Value, status: &'a Value<'a>) -> Option<&'a Value<'a>> {
    let key = json::text(source, "supplier")?;
    json::items(status, "suppliers").iter().find(|entry| json::text(entry, "supplier") == Some(key))
}
