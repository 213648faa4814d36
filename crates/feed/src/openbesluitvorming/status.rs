//! `/api/status` as a service document.

use super::{OTHER_TYPES, TYPES};
use crate::address::without_query;
use crate::json::{self, Value};
use crate::{Organisation, Protocol, Response, Role, Service, Transport};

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
        resource_types: TYPES.map(|(_, ours)| ours).into_iter().chain(OTHER_TYPES).map(str::to_owned).collect(),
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
        supplier: json::text(source, "supplier").map(|supplier| supplier_name(supplier, status).to_owned()),
        discontinued: json::text(source, "state") == Some("discontinued"),
    })
}

/// A municipality and a province may have the same label.
fn name(source: &Value, status: &Value) -> Option<String> {
    let label = json::text(source, "label").filter(|label| !label.trim().is_empty())?;
    let namesakes = json::items(status, "sources").iter().filter(|other| json::text(other, "label") == Some(label));
    let kind = json::text(source, "organizationType").filter(|_| namesakes.count() > 1);
    Some(kind.map_or_else(|| label.to_owned(), |kind| format!("{label} ({kind})")))
}

fn supplier_name<'a>(key: &'a str, status: &'a Value<'a>) -> &'a str {
    let entry = json::items(status, "suppliers").iter().find(|entry| json::text(entry, "supplier") == Some(key));
    entry.and_then(|entry| json::text(entry, "label")).unwrap_or(key)
}
