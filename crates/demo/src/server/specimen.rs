//! Proefdorp on loopback ports, alone or at the start of a chain; and the national aggregator.

use std::sync::{Arc, Mutex};

use axum::extract::State;
use axum::http::Uri;
use axum::routing::{get, post};
use axum::{Json, Router};
use serde_json::Value;

use super::{now_ms, send};
use crate::{Breach, Chain, National, Specimen};

type Shared = State<Arc<Mutex<Specimen>>>;

pub(super) fn routes(origin: String, breach: Breach) -> Router {
    let specimen = Arc::new(Mutex::new(Specimen::new(&origin, breach, now_ms())));
    let answer = move |State(specimen): Shared, uri: Uri| {
        send(specimen.lock().expect("no handler panics").respond(&format!("{origin}{uri}"), now_ms()))
    };
    let mend = async |State(specimen): Shared, body: Json<Value>| {
        specimen.lock().expect("no handler panics").mend();
        body
    };
    Router::new().route("/_demo/mend", post(mend)).fallback(get(answer)).with_state(specimen)
}

pub(super) fn chain_routes(origins: &[String; 3]) -> [Router; 3] {
    let chain = Arc::new(Mutex::new(Chain::new(origins, now_ms())));
    origins.clone().map(|origin| {
        let chain = chain.clone();
        let answer =
            move |uri: Uri| send(chain.lock().expect("no handler panics").respond(&format!("{origin}{uri}"), now_ms()));
        Router::new().fallback(get(answer))
    })
}

pub(super) fn national_routes(origins: &[String; 2]) -> [Router; 2] {
    let national = Arc::new(National::example(origins, now_ms()));
    origins.clone().map(|origin| {
        let national = national.clone();
        Router::new().fallback(get(move |uri: Uri| send(national.respond(&format!("{origin}{uri}"), now_ms()))))
    })
}
