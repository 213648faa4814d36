//! One pool of connections per route, so that a connection made under one permission never serves another address.

use std::collections::HashMap;
use std::net::{IpAddr, SocketAddr};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use ori_feed::Failure;
use reqwest::header::HeaderValue;
use reqwest::{Proxy, redirect};
use rustls::crypto::CryptoProvider;
use rustls::{ClientConfig, RootCertStore};
use rustls_platform_verifier::BuilderVerifierExt;

const USER_AGENT: &str = concat!("ORI-Inspector/", env!("CARGO_PKG_VERSION"));
const MAX_POOLS: usize = 64;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Destination {
    Direct { host: String, addresses: Vec<IpAddr> },
    Proxy { url: String, authorization: Option<HeaderValue> },
}

pub(super) struct Connections {
    tls: ClientConfig,
    connect_timeout: Duration,
    pools: Mutex<HashMap<Destination, reqwest::Client>>,
}

impl Connections {
    pub fn new(tls: ClientConfig, connect_timeout: Duration) -> Self {
        Self { tls, connect_timeout, pools: Mutex::default() }
    }

    pub fn by(&self, route: Destination) -> Result<reqwest::Client, Failure> {
        let mut pools = self.pools.lock().expect("nothing panics under this lock");
        if let Some(client) = pools.get(&route) {
            return Ok(client.clone());
        }
        if pools.len() >= MAX_POOLS {
            pools.clear();
        }
        let client = self.build(&route).map_err(|_| Failure::Unreachable)?;
        pools.insert(route, client.clone());
        Ok(client)
    }

    fn build(&self, route: &Destination) -> reqwest::Result<reqwest::Client> {
        let builder = reqwest::Client::builder()
            .user_agent(USER_AGENT)
            .tls_backend_preconfigured(self.tls.clone())
            .connect_timeout(self.connect_timeout)
            .redirect(redirect::Policy::none())
            .no_proxy();
        match route {
            Destination::Direct { host, addresses } => {
                let sockets: Vec<_> = addresses.iter().map(|address| SocketAddr::new(*address, 0)).collect();
                builder.resolve_to_addrs(host, &sockets).build()
            }
            Destination::Proxy { url, authorization: None } => builder.proxy(Proxy::all(url)?).build(),
            Destination::Proxy { url, authorization: Some(value) } => {
                builder.proxy(Proxy::all(url)?.custom_http_auth(value.clone())).build()
            }
        }
    }
}

/// A system without certificates, such as a bare container, trusts nobody but can still use plain HTTP.
pub(super) fn system_tls() -> ClientConfig {
    let builder = ClientConfig::builder_with_provider(cryptography())
        .with_safe_default_protocol_versions()
        .expect("ring supports the default versions");
    let verifying = builder.clone().with_platform_verifier();
    verifying.unwrap_or_else(|_| builder.with_root_certificates(RootCertStore::empty())).with_no_client_auth()
}

#[allow(deprecated, reason = "ring lacks post-quantum key exchange, but feeds are public and it builds anywhere")]
pub(super) fn cryptography() -> Arc<CryptoProvider> {
    Arc::new(rustls::crypto::ring::default_provider())
}
