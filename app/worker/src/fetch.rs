//! One `fetch`, within the limits on size and silence.

use std::pin::pin;

use futures::future::{Either, select};
use gloo_net::http::{Method, Request, RequestBuilder};
use gloo_timers::future::TimeoutFuture;
use js_sys::Uint8Array;
use ori_feed::{
    Failure, GLIMPSE_BYTES, MAX_ANSWER_BYTES, RelayRequest, RequestKind, Response, STALL_MILLIS, decode_relay_answer,
};
use url::Url;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    AbortController, ReadableStreamDefaultReader, ReadableStreamReadResult, ReferrerPolicy, RequestCache,
    RequestCredentials, RequestMode,
};

/// Ends the request when dropped, so that a pause or a refusal also stops the download.
struct Abort(AbortController);

impl Drop for Abort {
    fn drop(&mut self) {
        self.0.abort();
    }
}

fn request(url: &Url) -> (RequestBuilder, Abort) {
    let abort = Abort(AbortController::new().unwrap_throw());
    // The HTTP cache would keep what we erase.
    let builder = Request::get(url.as_str()).cache(RequestCache::NoStore).abort_signal(Some(&abort.0.signal()));
    (builder.referrer_policy(ReferrerPolicy::NoReferrer), abort)
}

/// The browser gives no reason for a failed request, so that is always `Unreachable` here.
pub async fn direct(url: &Url, request_kind: RequestKind) -> Result<Response, Failure> {
    let (builder, _abort) = request(url);
    let builder = match request_kind {
        RequestKind::Whole | RequestKind::AsWebPage => builder.header("Accept", "application/json, */*;q=0.5"),
        RequestKind::File => builder,
        RequestKind::Head => builder.method(Method::HEAD),
        RequestKind::WithoutBody => builder.header("Range", "bytes=0-0"),
        RequestKind::Glimpse | RequestKind::Signal => builder.header("Accept", "text/event-stream"),
    };
    let sent = builder.credentials(RequestCredentials::Omit).send();
    let (answer, mut body) = (unless_stalled(sent).await?.map_err(|_| Failure::Unreachable)?, Vec::new());
    match request_kind {
        RequestKind::Whole | RequestKind::AsWebPage | RequestKind::File => {
            fill(&mut body, &answer, request_kind, MAX_ANSWER_BYTES).await?
        }
        RequestKind::Head | RequestKind::WithoutBody => {}
        // However it ends, what has come is the glimpse.
        RequestKind::Glimpse | RequestKind::Signal => {
            let patience = TimeoutFuture::new(request_kind.listening_millis());
            select(pin!(fill(&mut body, &answer, request_kind, GLIMPSE_BYTES)), patience).await;
        }
    }
    let final_url = answer.url().parse().unwrap_or_else(|_| url.clone());
    let response = Response::to(request_kind, final_url, answer.status(), answer.headers().entries().collect(), body);
    Ok(Response { read_by_browser: true, ..response })
}

/// Whether the server answers at all, even if we may not read it.
pub async fn answers(url: &Url) -> bool {
    let (builder, _abort) = request(url);
    let probe = builder.method(Method::HEAD).credentials(RequestCredentials::Omit).mode(RequestMode::NoCors).send();
    matches!(unless_stalled(probe).await, Ok(Ok(_)))
}

/// The relay enforces the limits, and answers only when it has the whole.
pub async fn relayed(relay: &Url, wanted: &RelayRequest) -> Result<Response, Failure> {
    let (mut builder, _abort) = request(&wanted.to_url(relay));
    // Proves that the page is the relay's own. The desktop's scheme is another origin, which no one else can reach.
    if relay.origin().ascii_serialization() == crate::browser::scope().origin() {
        builder = builder.header("X-Ori-Relay", "1");
    }
    let answer = builder.send().await.map_err(|_| Failure::RelayDown)?;
    decode_relay_answer(&answer.binary().await.map_err(|_| Failure::RelayDown)?)
}

async fn fill(
    body: &mut Vec<u8>,
    answer: &gloo_net::http::Response,
    request_kind: RequestKind,
    limit: usize,
) -> Result<(), Failure> {
    let Some(stream) = answer.body() else { return Ok(()) };
    // Only a hint: the body may be compressed, and the server may lie.
    body.reserve(answer.headers().get("content-length").and_then(|length| length.parse().ok()).unwrap_or(0).min(limit));
    let reader: ReadableStreamDefaultReader = stream.get_reader().unchecked_into();
    loop {
        let read = unless_stalled(JsFuture::from(reader.read())).await?.map_err(|_| Failure::CutOff)?;
        let read: ReadableStreamReadResult = read.unchecked_into();
        if read.get_done() == Some(true) {
            return Ok(());
        }
        let chunk: Uint8Array = read.get_value().unchecked_into();
        let start = body.len();
        body.resize(start + chunk.length() as usize, 0);
        chunk.copy_to(&mut body[start..]);
        if body.len() > limit {
            return Err(Failure::TooLarge);
        }
        if request_kind.is_content_with(body) {
            return Ok(());
        }
    }
}

async fn unless_stalled<T>(progress: impl Future<Output = T>) -> Result<T, Failure> {
    match select(pin!(progress), TimeoutFuture::new(STALL_MILLIS)).await {
        Either::Left((result, _)) => Ok(result),
        Either::Right(_) => Err(Failure::Stalled),
    }
}
