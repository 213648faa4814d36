//! One request from start to end: its redirects, its body, and why it failed.

use std::error::Error;
use std::io;

use ori_feed::{Failure, Response};
use reqwest::header::{ACCEPT, LOCATION, SET_COOKIE};
use tokio::time::timeout;
use url::Url;

use super::{Client, Limits};

pub(super) async fn get(client: Client, url: Url) -> Result<Response, Failure> {
    timeout(client.limits.total, follow_redirects(&client, url)).await.unwrap_or(Err(Failure::Stalled))
}

/// Redirects are followed here, since each is judged like a first request.
async fn follow_redirects(client: &Client, mut url: Url) -> Result<Response, Failure> {
    for _ in 0..=client.limits.redirects {
        // Both fail only without a host, and then there are no credentials either.
        let _ = (url.set_username(""), url.set_password(None));
        url.set_fragment(None);
        let answer = timeout(client.limits.stall, send(client, &url)).await.unwrap_or(Err(Failure::Stalled))?;
        match redirect_target(&url, &answer) {
            Some(target) => url = target,
            None => return read(url, answer, client.limits).await,
        }
    }
    Err(Failure::TooManyRedirects)
}

async fn send(client: &Client, url: &Url) -> Result<reqwest::Response, Failure> {
    let connections = client.network.client_for(url, &client.permission).await?;
    let answer = connections.get(url.clone()).header(ACCEPT, "application/json, */*;q=0.8").send().await;
    answer.map_err(|error| if is_about_tls(&error) { Failure::Tls } else { Failure::Unreachable })
}

/// A redirect that leads nowhere on the web is an answer like any other.
fn redirect_target(url: &Url, answer: &reqwest::Response) -> Option<Url> {
    let is_redirect = matches!(answer.status().as_u16(), 301..=303 | 307 | 308);
    let location = answer.headers().get(LOCATION).filter(|_| is_redirect)?;
    let target = url.join(&String::from_utf8_lossy(location.as_bytes())).ok()?;
    matches!(target.scheme(), "http" | "https").then_some(target)
}

async fn read(url: Url, mut answer: reqwest::Response, limits: Limits) -> Result<Response, Failure> {
    if answer.content_length().is_some_and(|length| length > limits.answer_bytes as u64) {
        return Err(Failure::TooLarge);
    }
    let mut body = Vec::new();
    while let Some(chunk) =
        timeout(limits.stall, answer.chunk()).await.map_err(|_| Failure::Stalled)?.map_err(|_| Failure::CutOff)?
    {
        if body.len() + chunk.len() > limits.answer_bytes {
            return Err(Failure::TooLarge);
        }
        body.extend_from_slice(&chunk);
        // Decompressing may never wait for the network, and other requests share this thread.
        tokio::task::coop::consume_budget().await;
    }
    let headers = answer.headers().iter().filter(|(name, _)| *name != SET_COOKIE);
    let headers = headers.map(|(name, value)| (name.to_string(), String::from_utf8_lossy(value.as_bytes()).into()));
    Ok(Response::new(url, answer.status().as_u16(), headers.collect(), &body))
}

fn is_about_tls(error: &(dyn Error + 'static)) -> bool {
    // The `source` of an I/O error skips the error that it wraps.
    let wrapped = error.downcast_ref::<io::Error>().and_then(io::Error::get_ref).map(|inner| inner as &dyn Error);
    error.is::<rustls::Error>() || wrapped.or(error.source()).is_some_and(is_about_tls)
}
