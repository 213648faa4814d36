//! Posting to an address that the operator has configured.

use std::time::Duration;

use url::Url;

use super::connections::system_tls;

const TIMEOUT: Duration = Duration::from_secs(30);

/// The error never holds the address, which is a secret. It follows no redirect, which would turn the post into a GET.
pub async fn post_json(url: &Url, body: String) -> Result<(), String> {
    let client = reqwest::Client::builder()
        .tls_backend_preconfigured(system_tls())
        .redirect(reqwest::redirect::Policy::none())
        .timeout(TIMEOUT);
    let client = if ori_feed::is_loopback(url) { client.no_proxy() } else { client };
    let post = client.build().map_err(root_cause)?.post(url.clone()).header("content-type", "application/json");
    let status = post.body(body).send().await.map_err(root_cause)?.status();
    if status.is_success() { Ok(()) } else { Err(format!("HTTP {}", status.as_u16())) }
}

fn root_cause(error: reqwest::Error) -> String {
    let error = error.without_url();
    let causes = std::iter::successors(Some(&error as &dyn std::error::Error), |error| error.source());
    causes.last().map(ToString::to_string).unwrap_or_default()
}
