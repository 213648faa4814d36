//! The endpoints under `/_demo/`, with which a test steers the world.
//!
//! They send no CORS headers and take only `application/json`, so a web page cannot use them.

use axum::extract::State;
use axum::http::StatusCode;
use axum::routing::{get, post};
use axum::{Json, Router};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Port, now_ms};
use crate::{Demo, Fault, Reason, WriteError};

type Answer = Result<Json<Value>, (StatusCode, Json<Value>)>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Upsert {
    organisation: String,
    id: String,
    title: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Retract {
    organisation: String,
    id: String,
    reason: String,
    explanation: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SetFault {
    name: Option<String>,
    times: Option<u32>,
    beyond: Option<u64>,
}

pub(super) fn routes() -> Router<Port> {
    Router::new()
        .route("/upsert", post(upsert))
        .route("/delete", post(async |State(port), Json(body)| retract(&port, &body, Demo::delete)))
        .route("/redact", post(async |State(port), Json(body)| retract(&port, &body, Demo::redact)))
        .route("/fault", post(set_fault))
        .route("/state", get(state))
        .route("/requests", get(requests))
}

async fn upsert(State(port): State<Port>, Json(body): Json<Upsert>) -> Answer {
    written(port.world().demo.upsert(&body.organisation, &body.id, &body.title, now_ms()))
}

fn retract(
    port: &Port,
    body: &Retract,
    write: impl Fn(&mut Demo, &str, &str, Reason, Option<&str>, i64) -> Result<u64, WriteError>,
) -> Answer {
    let reason = body.reason.parse().map_err(|_| refusal(format!("`{}` is not a verwijderreden", body.reason)))?;
    written(write(&mut port.world().demo, &body.organisation, &body.id, reason, body.explanation.as_deref(), now_ms()))
}

async fn set_fault(State(port): State<Port>, Json(body): Json<SetFault>) -> Answer {
    let kind = body.name.as_ref().map(|name| name.parse().map_err(|_| refusal(format!("no fault is named `{name}`"))));
    let fault = kind.transpose()?.map(Fault::new);
    let fault = fault.map(|fault| body.times.map_or(fault, |times| fault.times(times)));
    let fault = fault.map(|fault| body.beyond.map_or(fault, |number| fault.beyond(number)));
    port.world().demo.set_fault(port.publisher, fault);
    Ok(Json(json!({ "fault": body.name })))
}

async fn state(State(port): State<Port>) -> Json<Value> {
    let (demo, now_ms) = (&mut port.world().demo, now_ms());
    Json(json!({ "head": demo.head(port.publisher, now_ms), "live": demo.live_count(port.publisher, now_ms) }))
}

async fn requests(State(port): State<Port>) -> Json<Value> {
    Json(json!(port.world().requests[port.publisher as usize]))
}

fn written(result: Result<u64, WriteError>) -> Answer {
    result.map(|number| Json(json!({ "sequenceNumber": number }))).map_err(|error| refusal(error.to_string()))
}

fn refusal(message: String) -> (StatusCode, Json<Value>) {
    (StatusCode::BAD_REQUEST, Json(json!({ "error": message })))
}
