//! What the aggregator and its supplier answer.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use url::Url;

use super::{National, Source, merged};
use crate::Response;
use crate::time::{self, HOUR};

const MOST_PER_PAGE: usize = 1000;

impl National {
    /// None if the URL is on another host.
    pub fn respond(&self, url: &str, now_ms: i64) -> Option<Response> {
        let url = Url::parse(url).ok()?;
        let origin = url.origin().ascii_serialization();
        let path = url.path().replace("%3A", ":");
        let segments = Vec::from_iter(path.split('/').skip(1));
        let answer = match segments[..] {
            ["document", key, id] if origin == self.supplier_origin => Some(self.supplier_file(key, id)),
            _ if origin != self.origin => {
                return (origin == self.supplier_origin).then(|| refusal(404).readable_by_pages());
            }
            ["api", "status"] => Some(self.status(now_ms)),
            ["api", "export", list @ ("changes" | "snapshot")] => {
                Some(self.page(&url, list == "snapshot").unwrap_or_else(|| refusal(400)))
            }
            ["api", "entities", id] => self.live(id).map(entity),
            ["api", "entities", id, "pdf"] => self.live(id).map(|_| Response::file()),
            ["api", "entities", id, "pdf", "page", "1"] => (self.live(id).is_some() || self.left_images.contains(id))
                .then(|| Response::ok("image/jpeg", "Fictieve afbeelding")),
            ["opslag", key, file] => self
                .document_id(key, file.trim_end_matches(".pdf"))
                .and_then(|id| self.live(&id))
                .map(|_| Response::file()),
            [""] => Some(Response::ok("text/html", "<h1>Besluitenbank</h1>")),
            _ => None,
        };
        let answer = answer.unwrap_or_else(|| refusal(404)).readable_by_pages();
        Some(answer.with("access-control-expose-headers", "X-Next-Cursor, X-Has-More, X-Changes-Cursor"))
    }

    fn source_called(&self, key: &str) -> Option<&Source> {
        self.sources.iter().find(|source| source.key == key && source.status["state"] != "not_implemented")
    }

    fn document_id(&self, key: &str, id: &str) -> Option<String> {
        Some(self.source_called(key)?.id("Document", id))
    }

    fn live(&self, id: &str) -> Option<&Value> {
        self.sources.iter().find_map(|source| source.live(id))
    }

    /// This supplier answers 400 for a file that is gone.
    fn supplier_file(&self, key: &str, id: &str) -> Response {
        let is_there =
            self.document_id(key, id).is_some_and(|id| self.live(&id).is_some() && !self.withdrawn.contains(&id));
        if is_there { Response::file() } else { refusal(400) }
    }

    fn status(&self, now_ms: i64) -> Response {
        let entry = |source: &Source| {
            let last_success = (source.status["state"] == "ok").then(|| time::timestamp(now_ms - HOUR));
            merged(merged(json!({}), json!({ "lastSuccessAt": last_success })), source.status.clone())
        };
        let suppliers = json!([{ "supplier": "raadsnet", "label": "Raadsnet", "state": "ok" }]);
        let status = json!({ "windowHours": 36, "suppliers": suppliers, "sources": self.sources.iter().map(entry).collect::<Value>() });
        Response::json(status.to_string().into())
    }

    fn page(&self, url: &Url, is_snapshot: bool) -> Option<Response> {
        let given = |name| url.query_pairs().find(|(key, _)| key == name).map(|(_, value)| value.into_owned());
        let (source, cursor) = (self.source_called(&given("source")?)?, given("cursor").unwrap_or_default());
        let limit =
            given("limit").and_then(|limit| limit.parse().ok()).unwrap_or(MOST_PER_PAGE).clamp(1, MOST_PER_PAGE);
        // Each record with the cursor that follows it.
        let rest: Vec<(String, &Value)> = if is_snapshot {
            let latest = BTreeMap::from_iter(
                source.log.iter().filter_map(|record| Some((record["entity_id"].as_str()?.to_owned(), record))),
            );
            latest.into_iter().filter(|(id, record)| *id > cursor && record["op"] == "upsert").collect()
        } else {
            let from = if cursor.is_empty() { 0 } else { cursor.parse().ok()? };
            (1_usize..).map(|next| next.to_string()).zip(&source.log).skip(from).collect()
        };
        let records = &rest[..rest.len().min(limit)];
        let start = if cursor.is_empty() && !is_snapshot { "0" } else { &cursor };
        let page = Response::ok(
            "application/x-ndjson",
            records.iter().map(|(_, record)| format!("{record}\n")).collect::<String>(),
        )
        .with("x-next-cursor", records.last().map_or(start, |(next, _)| next))
        .with("x-has-more", &(rest.len() > limit).to_string());
        Some(if is_snapshot { page.with("x-changes-cursor", &source.log.len().to_string()) } else { page })
    }
}

fn entity(record: &Value) -> Response {
    let payload = &record["payload"];
    let entity = json!({ "entityId": record["entity_id"], "title": payload["name"], "agenda": payload["agenda"] });
    Response::json(entity.to_string().into())
}

fn refusal(status: u16) -> Response {
    Response { status, ..Response::json(br#"{"error":"Niet beschikbaar"}"#.into()) }
}
