//! Decides whether a URL may be asked, and by which route.

use std::collections::HashSet;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, ToSocketAddrs};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use hyper_util::client::proxy::matcher::Matcher;
use ori_feed::Failure;
use url::{Host, Url};

use super::connections::{Connections, Destination, system_tls};
use super::private::{Zone, is_internal_name, reachable};
use crate::AllowedHost;

/// Who may name a private host.
#[derive(Clone)]
pub(super) enum Permission {
    /// The user.
    Typed(Option<Host>),
    /// The operator, whose list is also all that may be reached.
    Listed(Arc<[AllowedHost]>),
}

impl Permission {
    fn named_host(&self, url: &Url) -> Result<Option<Host>, Failure> {
        match self {
            Self::Typed(host) => Ok(host.clone()),
            Self::Listed(hosts) if hosts.iter().any(|host| host.names_in_full(url)) => Ok(Some(host_of(url)?)),
            Self::Listed(hosts) if hosts.iter().any(|host| host.admits(url)) => Ok(None),
            Self::Listed(_) => Err(Failure::HostNotAllowed),
        }
    }
}

/// Blocks, and gives no addresses if the name does not resolve.
type Resolver = Arc<dyn Fn(&str) -> Vec<IpAddr> + Send + Sync>;

/// What the client takes from the system, and tests replace.
pub(super) struct Surroundings {
    pub resolve: Resolver,
    pub zone: fn(IpAddr) -> Zone,
    pub proxies: Matcher,
    pub tls: rustls::ClientConfig,
}

impl Surroundings {
    pub fn of_system() -> Self {
        let resolve = |name: &str| (name, 0).to_socket_addrs().into_iter().flatten().map(|found| found.ip()).collect();
        Self { resolve: Arc::new(resolve), zone: Zone::of, proxies: Matcher::from_system(), tls: system_tls() }
    }
}

pub(super) struct Network {
    resolve: Resolver,
    zone: fn(IpAddr) -> Zone,
    proxies: Matcher,
    connections: Connections,
    /// Named hosts that have been public. Their owner cannot make them private by changing an answer of the DNS.
    once_public: Mutex<HashSet<Host>>,
}

impl Network {
    pub fn new(Surroundings { resolve, zone, proxies, tls }: Surroundings, connect_timeout: Duration) -> Self {
        Self {
            resolve,
            zone,
            proxies,
            connections: Connections::new(tls, connect_timeout),
            once_public: Mutex::default(),
        }
    }

    /// A client that connects only to the addresses that were judged here, or to the proxy.
    pub async fn client_for(&self, url: &Url, permission: &Permission) -> Result<reqwest::Client, Failure> {
        self.connections.by(self.route(url, permission.named_host(url)?).await?)
    }

    async fn route(&self, url: &Url, named: Option<Host>) -> Result<Destination, Failure> {
        let host = host_of(url)?;
        let is_named = named.as_ref() == Some(&host);
        let proxy = self.proxy_for(url);
        let addresses = self.look_up(&host).await;
        if addresses.is_empty() {
            // Many networks leave outside names to their proxy, which then has to guard what lies behind it.
            let proxy = proxy.ok_or(Failure::Dns)?;
            if is_named {
                self.once_public().insert(host);
            } else if is_internal_name(&host.to_string()) {
                return Err(Failure::PrivateAddress);
            }
            return Ok(proxy);
        }
        let named_addresses = match named {
            Some(named) if is_named => self.unless_once_public(named, addresses.clone()),
            Some(named) if !self.all_in(Zone::Public, &addresses) => {
                let found = self.look_up(&named).await;
                self.unless_once_public(named, found)
            }
            _ => Vec::new(),
        };
        let permitted = reachable(&addresses, &named_addresses, self.zone);
        // A proxy's loopback is not ours.
        match proxy.filter(|_| !self.all_in(Zone::Loopback, &addresses)) {
            // It picks an address by itself, so each must do.
            Some(proxy) if permitted == addresses => Ok(proxy),
            None if !permitted.is_empty() => Ok(Destination::Direct { host: host.to_string(), addresses: permitted }),
            _ => Err(Failure::PrivateAddress),
        }
    }

    fn proxy_for(&self, url: &Url) -> Option<Destination> {
        // Only the origin counts, and unlike some paths it is always a valid `Uri`.
        let proxy = self.proxies.intercept(&url.origin().ascii_serialization().parse().ok()?)?;
        Some(Destination::Proxy { url: proxy.uri().to_string(), authorization: proxy.basic_auth().cloned() })
    }

    async fn look_up(&self, host: &Host) -> Vec<IpAddr> {
        match host {
            Host::Ipv4(address) => vec![(*address).into()],
            Host::Ipv6(address) => vec![(*address).into()],
            Host::Domain(name) if name == "localhost" || name.ends_with(".localhost") => {
                vec![Ipv4Addr::LOCALHOST.into(), Ipv6Addr::LOCALHOST.into()]
            }
            Host::Domain(name) => {
                let (resolve, name) = (self.resolve.clone(), name.clone());
                tokio::task::spawn_blocking(move || resolve(&name)).await.unwrap_or_default()
            }
        }
    }

    fn unless_once_public(&self, named: Host, addresses: Vec<IpAddr>) -> Vec<IpAddr> {
        let mut once_public = self.once_public();
        if addresses.iter().any(|address| (self.zone)(*address) == Zone::Public) {
            once_public.insert(named.clone());
        }
        if once_public.contains(&named) { Vec::new() } else { addresses }
    }

    fn once_public(&self) -> std::sync::MutexGuard<'_, HashSet<Host>> {
        self.once_public.lock().expect("nothing panics under this lock")
    }

    fn all_in(&self, zone: Zone, addresses: &[IpAddr]) -> bool {
        addresses.iter().all(|address| (self.zone)(*address) == zone)
    }
}

fn host_of(url: &Url) -> Result<Host, Failure> {
    url.host().map(|host| host.to_owned()).ok_or(Failure::Unreachable)
}
