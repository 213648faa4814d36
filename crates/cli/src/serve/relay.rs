//! The relay as an HTTP endpoint.

use std::sync::Arc;

use axum::extract::State;
use axum::http::header::{CACHE_CONTROL, CONTENT_DISPOSITION, CONTENT_SECURITY_POLICY, CONTENT_TYPE};
use axum::http::request::Parts;
use axum::http::{HeaderName, Method, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, get};
use ori_feed::{RelayRequest, RequestKind};
use ori_native::Relay;
use tokio::sync::Semaphore;

use super::gate::Gate;

/// Each may hold an answer of 64 MiB. The others wait.
const MAX_REQUESTS_AT_ONCE: usize = 16;
/// These are small and mostly silent, so they must not take the others' turns.
const MAX_LISTENERS: usize = 256;

/// No browser shows or runs these bytes, and no cache keeps what may be retracted later.
const INERT: [(HeaderName, &str); 4] = [
    (CONTENT_TYPE, "application/octet-stream"),
    (CONTENT_DISPOSITION, "attachment"),
    (CONTENT_SECURITY_POLICY, "default-src 'none'; frame-ancestors 'none'; sandbox"),
    (CACHE_CONTROL, "no-store"),
];

struct Endpoint {
    relay: Relay,
    gate: Gate,
    turns: Semaphore,
    listeners: Semaphore,
}

pub fn route(relay: Relay, gate: Gate) -> MethodRouter {
    let (turns, listeners) = (Semaphore::new(MAX_REQUESTS_AT_ONCE), Semaphore::new(MAX_LISTENERS));
    get(answer).with_state(Arc::new(Endpoint { relay, gate, turns, listeners }))
}

async fn answer(State(endpoint): State<Arc<Endpoint>>, request: Parts) -> Response {
    if let Err(reason) = endpoint.gate.admit(&request) {
        return (StatusCode::FORBIDDEN, reason).into_response();
    }
    let Some(wanted) = request.uri.query().and_then(RelayRequest::from_query) else {
        return (StatusCode::BAD_REQUEST, "The relay needs url=, with an http or https address.").into_response();
    };
    // The whole outcome is in the body, so there is nothing to fetch for an answer without one.
    if request.method == Method::HEAD {
        return INERT.into_response();
    }
    let queue = if wanted.request_kind == RequestKind::Signal { &endpoint.listeners } else { &endpoint.turns };
    let _turn = queue.acquire().await;
    (INERT, endpoint.relay.answer(wanted).await).into_response()
}
