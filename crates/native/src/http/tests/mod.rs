//! The client against servers of our own on loopback. No test asks the DNS or the system's proxy.

mod answers;
mod reach;
mod server;

use std::net::{IpAddr, Ipv4Addr};
use std::sync::Arc;

use futures::executor::block_on;
use hyper_util::client::proxy::matcher::Matcher;
use ori_feed::{Failure, Http, Response};

use super::connections::{cryptography, system_tls};
use super::network::Surroundings;
use super::private::Zone;
use super::{Client, Limits};

const LOCAL: IpAddr = IpAddr::V4(Ipv4Addr::LOCALHOST);
/// A loopback address that plays a host on the internet.
const PUBLIC: IpAddr = IpAddr::V4(Ipv4Addr::new(127, 0, 0, 2));

fn surroundings() -> Surroundings {
    let resolve = |name: &str| match name {
        "public.example" | "other.example" => vec![PUBLIC],
        "inside.example" => vec![LOCAL],
        "both.example" => vec![LOCAL, PUBLIC],
        _ => Vec::new(),
    };
    Surroundings {
        resolve: Arc::new(resolve),
        zone: |address| if address == PUBLIC { Zone::Public } else { Zone::of(address) },
        proxies: Matcher::builder().build(),
        tls: system_tls(),
    }
}

fn client() -> Client {
    Client::within(surroundings(), Limits::default())
}

fn get(client: &Client, url: &str) -> Result<Response, Failure> {
    block_on(client.get(&url.parse().unwrap()))
}

fn text(client: &Client, url: &str) -> Result<String, Failure> {
    get(client, url).map(|response| response.text)
}
