//! Proefdorp on a loopback port.

use std::sync::{Arc, Mutex};

use axum::extract::State;
use axum::http::Uri;
use axum::routing::{get, post};
use axum::{Json, Router};
use serde_json::Value;

use super::{now_ms, send};
use crate::{Breach, Specimen};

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
