//! The relay as an HTTP endpoint.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use axum::body::Body;
use axum::extract::State;
use axum::http::header::{CACHE_CONTROL, CONTENT_DISPOSITION, CONTENT_LENGTH, CONTENT_SECURITY_POLICY, CONTENT_TYPE};
use axum::http::request::Parts;
use axum::http::{HeaderName, Method, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, get};
use futures::SinkExt;
use futures::channel::mpsc;
use ori_feed::RelayRequest;
use ori_native::{Relay, Turn};
use tokio::time::timeout;

use super::gate::Gate;

/// A reader that is slower loses its answer, and with it its turn.
const LONGEST_STALL: Duration = Duration::from_secs(20);
const LONGEST_DELIVERY: Duration = Duration::from_secs(300);
const PIECE_BYTES: usize = 64 << 10;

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
}

pub fn route(relay: Relay, gate: Gate) -> MethodRouter {
    get(answer).with_state(Arc::new(Endpoint { relay, gate }))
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
    let (bytes, turn) = endpoint.relay.answer(wanted).await;
    (INERT, [(CONTENT_LENGTH, bytes.len())], delivered(bytes, turn)).into_response()
}

/// In pieces, so that no connection keeps the whole answer in memory once its turn is over.
fn delivered(bytes: Vec<u8>, turn: Turn) -> Body {
    let (mut sender, pieces) = mpsc::channel::<Result<Vec<u8>, Infallible>>(1);
    tokio::spawn(timeout(LONGEST_DELIVERY, async move {
        let _turn = turn;
        for piece in bytes.chunks(PIECE_BYTES) {
            if !matches!(timeout(LONGEST_STALL, sender.send(Ok(piece.to_vec()))).await, Ok(Ok(()))) {
                break;
            }
        }
    }));
    Body::from_stream(pieces)
}
