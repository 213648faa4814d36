//! Whether a request comes from the relay's own page.

use axum::http::Version;
use axum::http::header::{HOST, ORIGIN};
use axum::http::request::Parts;
use ori_feed::is_loopback;
use url::{Origin, Url};

const PROXY_HEADERS: [&str; 6] =
    ["forwarded", "via", "x-forwarded-for", "x-forwarded-host", "x-forwarded-proto", "x-real-ip"];

pub enum Gate {
    /// For the user of this computer, who may reach its network anyway.
    Personal,
    /// For others, limited to a list of hosts.
    Shared { origin: Option<Origin>, on_loopback: bool },
}

impl Gate {
    /// A refusal is worded for the operator.
    pub fn admit(&self, request: &Parts) -> Result<(), &'static str> {
        let header = |name: &str| request.headers.get(name).map(|value| value.to_str().unwrap_or_default());
        // Another site cannot add a header without a preflight, and none is ever granted.
        if header("x-ori-relay") != Some("1") {
            return Err("The relay serves only its own page, which sends X-Ori-Relay: 1.");
        }
        let is_fetch_by_own_page = header("sec-fetch-site").is_none_or(|site| site == "same-origin")
            && header("sec-fetch-dest").is_none_or(|destination| destination == "empty");
        let host = header(HOST.as_str()).unwrap_or_default();
        if !is_fetch_by_own_page || header(ORIGIN.as_str()).is_some_and(|origin| !self.is_own_origin(origin, host)) {
            return Err("The relay serves only its own page, not another origin.");
        }
        if !self.is_own_host(host) {
            return Err("The relay does not know this Host. To host it for others, give --allow-host and --origin.");
        }
        // No browser speaks HTTP/1.0, but nginx does, and may add no header at all.
        let is_proxied = request.version == Version::HTTP_10 || PROXY_HEADERS.iter().any(|name| header(name).is_some());
        if is_proxied && matches!(self, Self::Personal) {
            return Err("Behind a reverse proxy the relay needs --allow-host.");
        }
        Ok(())
    }

    fn is_own_origin(&self, origin: &str, host: &str) -> bool {
        match self {
            Self::Shared { origin: Some(own), .. } => origin == own.ascii_serialization(),
            _ => origin.split_once("://").is_some_and(|(_, authority)| authority == host),
        }
    }

    /// Another site can point its own name at this address, and is then the same origin to the browser.
    fn is_own_host(&self, host: &str) -> bool {
        let Ok(url) = Url::parse(&format!("http://{host}")) else { return false };
        match self {
            _ if is_loopback(&url) => true,
            Self::Shared { origin: Some(Origin::Tuple(_, own, _)), .. } => url.host().is_some_and(|host| host == *own),
            Self::Shared { on_loopback, .. } => !on_loopback,
            Self::Personal => false,
        }
    }
}
