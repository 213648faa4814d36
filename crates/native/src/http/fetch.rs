//! One request from start to end: its redirects, its body, and why it failed.

use std::error::Error;
use std::io;
use std::time::Duration;

use ori_feed::{Failure, GLIMPSE_BYTES, RequestKind, Response, WEB_PAGE_ORIGIN};
use reqwest::header::{ACCEPT, LOCATION, ORIGIN, RANGE, SET_COOKIE};
use tokio::time::timeout;
use url::Url;

use super::{Client, Limits};
use crate::turns::LargeAnswerTurn;

const PREFERS_JSON: &str = "application/json, */*;q=0.8";
/// Room for a usual page, on the server's word. Growing into it would copy the body several times.
const MOST_BYTES_RESERVED: u64 = 4 << 20;

pub(super) async fn request(client: Client, url: Url, request_kind: RequestKind) -> Result<Response, Failure> {
    timeout(client.limits.total, follow_redirects(&client, url, request_kind)).await.unwrap_or(Err(Failure::Stalled))
}

/// Redirects are followed here, since each is judged like a first request.
async fn follow_redirects(client: &Client, mut url: Url, request_kind: RequestKind) -> Result<Response, Failure> {
    for _ in 0..=client.limits.redirects {
        // Both fail only without a host, and then there are no credentials either.
        let _ = (url.set_username(""), url.set_password(None));
        url.set_fragment(None);
        let answer =
            timeout(client.limits.stall, send(client, &url, request_kind)).await.unwrap_or(Err(Failure::Stalled))?;
        match redirect_target(&url, &answer) {
            Some(target) => url = target,
            None => return read(url, answer, request_kind, client).await,
        }
    }
    Err(Failure::TooManyRedirects)
}

async fn send(client: &Client, url: &Url, request_kind: RequestKind) -> Result<reqwest::Response, Failure> {
    let connections = client.network.client_for(url, &client.permission).await?;
    let get = |wanted| connections.get(url.clone()).header(ACCEPT, wanted);
    let request = match request_kind {
        RequestKind::Whole => get(PREFERS_JSON),
        RequestKind::AsWebPage => get(PREFERS_JSON).header(ORIGIN, WEB_PAGE_ORIGIN),
        RequestKind::Head => connections.head(url.clone()),
        RequestKind::WithoutBody => get("*/*").header(RANGE, "bytes=0-0"),
        RequestKind::File => get("*/*"),
        RequestKind::Glimpse | RequestKind::Signal => get("text/event-stream"),
    };
    request.send().await.map_err(|error| match error {
        _ if is_about_tls(&error) => Failure::Tls,
        _ if proxy_wants_login(&error) => Failure::Status { status: 407, detail: None },
        _ => Failure::Unreachable,
    })
}

/// For a tunnel. The type of that error is private, so only its words tell.
fn proxy_wants_login(error: &dyn std::error::Error) -> bool {
    error.to_string().contains("proxy authorization required") || error.source().is_some_and(proxy_wants_login)
}

/// A redirect that leads nowhere on the web is an answer like any other.
fn redirect_target(url: &Url, answer: &reqwest::Response) -> Option<Url> {
    let is_redirect = matches!(answer.status().as_u16(), 301..=303 | 307 | 308);
    let location = answer.headers().get(LOCATION).filter(|_| is_redirect)?;
    let target = url.join(&String::from_utf8_lossy(location.as_bytes())).ok()?;
    matches!(target.scheme(), "http" | "https").then_some(target)
}

async fn read(
    url: Url,
    mut answer: reqwest::Response,
    request_kind: RequestKind,
    client: &Client,
) -> Result<Response, Failure> {
    let (mut body, limits) = (Vec::new(), client.limits);
    match request_kind {
        RequestKind::Head | RequestKind::WithoutBody => {}
        // However it ends, what has come is the glimpse.
        RequestKind::Glimpse | RequestKind::Signal => {
            let limits = Limits { answer_bytes: GLIMPSE_BYTES, ..limits };
            let patience = Duration::from_millis(request_kind.listening_millis().into());
            let _ = timeout(patience, fill(&mut body, &mut answer, request_kind, limits, None)).await;
        }
        _ if answer.content_length().is_some_and(|length| length > limits.answer_bytes as u64) => {
            return Err(Failure::TooLarge);
        }
        RequestKind::Whole | RequestKind::AsWebPage | RequestKind::File => {
            body.reserve(answer.content_length().unwrap_or(0).min(MOST_BYTES_RESERVED) as usize);
            fill(&mut body, &mut answer, request_kind, limits, client.large_answer.as_deref()).await?
        }
    }
    let headers = answer.headers().iter().filter(|(name, _)| *name != SET_COOKIE);
    let headers = headers.map(|(name, value)| (name.to_string(), String::from_utf8_lossy(value.as_bytes()).into()));
    Ok(Response::to(request_kind, url, answer.status().as_u16(), headers.collect(), body))
}

async fn fill(
    body: &mut Vec<u8>,
    answer: &mut reqwest::Response,
    request_kind: RequestKind,
    limits: Limits,
    large_answer: Option<&LargeAnswerTurn>,
) -> Result<(), Failure> {
    while let Some(chunk) =
        timeout(limits.stall, answer.chunk()).await.map_err(|_| Failure::Stalled)?.map_err(|_| Failure::CutOff)?
    {
        if let Some(turn) = large_answer {
            turn.wait_if_needed_for(body.len() + chunk.len()).await;
        }
        body.extend_from_slice(&chunk);
        if body.len() > limits.answer_bytes {
            return Err(Failure::TooLarge);
        }
        if request_kind.is_content_with(body) {
            break;
        }
        // Decompressing may never wait for the network, and other requests share this thread.
        tokio::task::coop::consume_budget().await;
    }
    Ok(())
}

fn is_about_tls(error: &(dyn Error + 'static)) -> bool {
    // The `source` of an I/O error skips the error that it wraps.
    let wrapped = error.downcast_ref::<io::Error>().and_then(io::Error::get_ref).map(|inner| inner as &dyn Error);
    error.is::<rustls::Error>() || wrapped.or(error.source()).is_some_and(is_about_tls)
}
