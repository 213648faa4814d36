//! The relay and notifications, behind a scheme of the app's own: a worker can fetch that, but cannot call a command.

use ori_feed::RelayRequest;
use ori_native::{Client, Limits, Relay};
use tauri::http::header::{ACCESS_CONTROL_ALLOW_ORIGIN, CACHE_CONTROL, CONTENT_TYPE, X_CONTENT_TYPE_OPTIONS};
use tauri::http::{Method, Request, Response, StatusCode};
use tauri::{Builder, Wry};

use crate::notifications;
use crate::window::APP_ORIGIN;

const SCHEME: &str = "ori-http";
/// WebView2 has no custom schemes, so Tauri maps them to a host.
pub const ADDRESS: &str = if cfg!(windows) { "http://ori-http.localhost/" } else { "ori-http://localhost/" };

pub fn register(builder: Builder<Wry>) -> Builder<Wry> {
    let relay = Relay::new(Client::new(Limits::default()), None);
    builder.register_asynchronous_uri_scheme_protocol(SCHEME, move |_, request, responder| {
        let relay = relay.clone();
        tauri::async_runtime::spawn(async move { responder.respond(answer(&relay, &request).await) });
    })
}

async fn answer(relay: &Relay, request: &Request<Vec<u8>>) -> Response<Vec<u8>> {
    let wanted = request.uri().query().and_then(RelayRequest::from_query).filter(|_| request.method() == Method::GET);
    let (status, body) = match wanted {
        _ if request.uri().path() == notifications::PATH => {
            request.uri().to_string().parse().iter().for_each(notifications::show);
            (StatusCode::OK, Vec::new())
        }
        Some(wanted) => (StatusCode::OK, relay.answer(wanted).await.0),
        None => (StatusCode::BAD_REQUEST, Vec::new()),
    };
    Response::builder()
        .status(status)
        .header(ACCESS_CONTROL_ALLOW_ORIGIN, APP_ORIGIN)
        .header(CONTENT_TYPE, "application/octet-stream")
        .header(X_CONTENT_TYPE_OPTIONS, "nosniff")
        .header(CACHE_CONTROL, "no-store")
        .body(body)
        .expect("the headers are constants")
}
