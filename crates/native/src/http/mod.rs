//! The one HTTP client of the desktop app, the relay and the command line.

mod connections;
mod fetch;
mod network;
mod private;
#[cfg(test)]
mod tests;
mod webhook;

use std::sync::{Arc, LazyLock};
use std::time::Duration;

use ori_feed::{Failure, Http, MAX_ANSWER_BYTES, RequestKind, Response, STALL_MILLIS};
use tokio::runtime::{Builder, Runtime};
use tokio_util::task::AbortOnDropHandle;
use url::{Host, Url};

use self::network::{Network, Permission, Surroundings};
pub use self::webhook::post_json;
use crate::AllowedHost;
use crate::turns::LargeAnswerTurn;

/// Requests have a thread of their own: the next page downloads while the caller parses the last, on any executor.
static RUNTIME: LazyLock<Runtime> = LazyLock::new(|| {
    let runtime = Builder::new_multi_thread().worker_threads(1).thread_name("http").enable_all().build();
    runtime.expect("the system lets the program start a thread")
});

#[derive(Debug, Clone, Copy)]
pub struct Limits {
    /// After decompression.
    pub answer_bytes: usize,
    pub redirects: u8,
    /// How long an answer may make no progress.
    pub stall: Duration,
    /// How long one request may take in all, or an answer that drips would never end.
    pub total: Duration,
}

impl Default for Limits {
    fn default() -> Self {
        let stall = Duration::from_millis(STALL_MILLIS.into());
        Self { answer_bytes: MAX_ANSWER_BYTES, redirects: 5, stall, total: 10 * stall }
    }
}

/// Uses the system's certificates and proxy. Make one and clone it: clones share connections, and remember together
/// which names have been public.
#[derive(Clone)]
pub struct Client {
    network: Arc<Network>,
    limits: Limits,
    permission: Permission,
    large_answer: Option<Arc<LargeAnswerTurn>>,
}

impl Client {
    /// A client that reaches public addresses only.
    pub fn new(limits: Limits) -> Self {
        Self::within(Surroundings::of_system(), limits)
    }

    fn within(surroundings: Surroundings, limits: Limits) -> Self {
        // Well within the stall limit, so that a host that is not there is told from one that is slow.
        let network = Arc::new(Network::new(surroundings, limits.stall / 3));
        Self { network, limits, permission: Permission::Typed(None), large_answer: None }
    }

    /// A client that also reaches the machine that the user named by hand, if that is a private one.
    pub fn with_typed_host(&self, host: Option<&str>) -> Self {
        Self { permission: Permission::Typed(host.and_then(|host| Host::parse(host).ok())), ..self.clone() }
    }

    pub(crate) fn taking_turn(self, turn: Arc<LargeAnswerTurn>) -> Self {
        Self { large_answer: Some(turn), ..self }
    }

    pub(crate) fn limited_to(&self, hosts: Arc<[AllowedHost]>) -> Self {
        Self { permission: Permission::Listed(hosts), ..self.clone() }
    }
}

impl Http for Client {
    /// Starts at once, and stops when the future is dropped.
    fn request(&self, url: &Url, request_kind: RequestKind) -> impl Future<Output = Result<Response, Failure>> {
        let request = AbortOnDropHandle::new(RUNTIME.spawn(fetch::request(self.clone(), url.clone(), request_kind)));
        async { request.await.unwrap_or_else(|error| std::panic::resume_unwind(error.into_panic())) }
    }
}
