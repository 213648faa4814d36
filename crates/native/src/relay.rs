//! Native HTTP on a page's behalf. Whoever calls this must have made sure that the request comes from its own page.

use std::sync::Arc;

use ori_feed::{Http, RelayRequest, encode_relay_answer};

use crate::turns::{Turn, Turns};
use crate::{AllowedHost, Client};

#[derive(Clone)]
pub struct Relay {
    client: Client,
    allowed_hosts: Option<Arc<[AllowedHost]>>,
    turns: Arc<Turns>,
}

impl Relay {
    /// Without a list the relay works for one user, on their own machine, and believes what the page says they typed.
    /// With a list it reaches only those hosts, also after a redirect, and ignores that claim.
    pub fn new(client: Client, allowed_hosts: Option<Vec<AllowedHost>>) -> Self {
        Self { client, allowed_hosts: allowed_hosts.map(Arc::from), turns: Arc::default() }
    }

    /// The bytes for `decode_relay_answer`, also when the request fails.
    pub async fn answer(&self, request: RelayRequest) -> (Vec<u8>, Turn) {
        let turn = self.turns.take(&request.url, request.request_kind).await;
        let client = match &self.allowed_hosts {
            Some(hosts) => self.client.limited_to(hosts.clone()),
            None => self.client.with_typed_host(request.typed_host.as_deref()),
        };
        let client = client.taking_turn(Arc::clone(&turn.large_answer));
        (encode_relay_answer(client.request(&request.url, request.request_kind).await), turn)
    }
}
