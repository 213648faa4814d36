//! `serve`: the site, with the relay beside it.

mod gate;
mod relay;
mod site;

use std::io::ErrorKind;
use std::net::SocketAddr;

use axum::Router;
use axum::http::header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY, REFERRER_POLICY, X_CONTENT_TYPE_OPTIONS};
use axum::http::{HeaderName, HeaderValue, Uri};
use axum::middleware::map_response;
use axum::response::{Redirect, Response};
use axum::routing::get;
use axum::serve::ListenerExt;
use ori_native::Relay;
use serde_json::json;
use tokio::net::TcpListener;

use self::gate::Gate;
use self::site::Site;
use crate::arguments::{Format, ServeOptions};
use crate::context::Context;
use crate::error::Error;
use crate::interrupt::unless_stopped;
use crate::output::{Destination, tell};

/// Relative to the page, so that it holds under any path.
const RELAY_PATH: &str = "relay";

/// Sent with every file: a worker obeys the policy on its own script, not the page's.
const USUAL_HEADERS: [(HeaderName, &str); 6] = [
    (
        CONTENT_SECURITY_POLICY,
        "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self'; \
         font-src 'self'; worker-src 'self'; connect-src http: https:; base-uri 'none'; form-action 'none'; \
         frame-ancestors 'none'",
    ),
    (HeaderName::from_static("cross-origin-opener-policy"), "same-origin"),
    (HeaderName::from_static("cross-origin-resource-policy"), "same-origin"),
    (REFERRER_POLICY, "no-referrer"),
    (X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (CACHE_CONTROL, "no-cache"),
];

pub async fn run(context: &Context, options: ServeOptions) -> Result<(), Error> {
    let ServeOptions { port, site, base, allow_host, origin, listen } = options;
    let lang = context.lang;
    let (gate, greeting) = match allow_host.len() {
        0 if listen.is_loopback() => (Gate::Personal, lang.cli_serving_personal()),
        0 => return Err(Error::HostListNeeded),
        hosts => (Gate::Shared { origin, on_loopback: listen.is_loopback() }, lang.cli_serving_shared(hosts)),
    };
    let site = Site::find(site)?;
    let address = SocketAddr::new(listen, port);
    let cannot_listen = |error| Error::Listen(address, error);
    let listener = TcpListener::bind(address).await.map_err(cannot_listen)?;
    announce(context, &[&format!("http://{}{base}", listener.local_addr().map_err(cannot_listen)?)], &greeting)?;
    if !site.can_announce_relay() {
        tell(&lang.cli_no_relay_tag());
    }

    let relay = Relay::new(context.client(), Some(allow_host).filter(|hosts| !hosts.is_empty()));
    let router = under(&base, site.routes().route(&format!("/{RELAY_PATH}"), relay::route(relay, gate)));
    // Without this the tail of an answer may wait for an acknowledgement. Failing to set it costs only time.
    let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
    let server = axum::serve(listener, router.layer(map_response(add_usual_headers))).into_future();
    unless_stopped(server).await.unwrap_or(Ok(())).map_err(cannot_listen)
}

/// Prints a server's URLs, its own first. A script may close the pipe once it has read that one.
pub fn announce(context: &Context, urls: &[&str], greeting: &str) -> Result<(), Error> {
    let text = match context.format {
        Format::Json | Format::Ndjson => json!({ "url": urls[0], "urls": urls }).to_string(),
        _ => urls.join("\n"),
    };
    match Destination::open(context)?.finish_with(&text) {
        Err(Error::Output(error)) if error.kind() == ErrorKind::BrokenPipe => {}
        printed => printed?,
    }
    if !context.quiet {
        tell(greeting);
    }
    Ok(())
}

fn under(base: &str, routes: Router) -> Router {
    let without_slash = base.trim_end_matches('/');
    if without_slash.is_empty() {
        return routes;
    }
    // Without the last slash, the page's relative addresses would miss the site.
    let add_slash = async |uri: Uri| {
        Redirect::temporary(&format!(
            "{}/{}",
            uri.path(),
            uri.query().map(|query| format!("?{query}")).unwrap_or_default()
        ))
    };
    Router::new().route(without_slash, get(add_slash)).nest(base, routes)
}

async fn add_usual_headers(mut response: Response) -> Response {
    for (name, value) in USUAL_HEADERS {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}
