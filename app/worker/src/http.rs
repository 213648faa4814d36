//! Which way a request goes: to the built-in example, directly, or through the relay.

use std::cell::{Cell, RefCell};
use std::collections::HashSet;
use std::rc::Rc;

use ori_engine::Entered;
use ori_feed::{Failure, Http, RelayRequest, RequestKind, Response, is_loopback};
use ori_messages::Relay;
use url::{Origin, Url};

use crate::browser::scope;
use crate::example::{self, Example};
use crate::fetch;

/// A browser gives a server six connections, and a stream keeps one of them.
const MAX_STREAMS: usize = 3;

thread_local! {
    /// Each stream that is being listened to holds a clone.
    static STREAMS: Rc<()> = Rc::default();
}

/// The HTTP of one feed.
pub struct FeedHttp {
    example: &'static Example,
    relay: Option<&'static Relay>,
    typed_host: RefCell<Option<String>>,
    /// Servers that the browser blocked and the relay reached.
    relayed: RefCell<HashSet<Origin>>,
    may_listen: Cell<bool>,
}

impl FeedHttp {
    pub fn new(example: &'static Example, relay: Option<&'static Relay>, entered: &Entered) -> Self {
        Self {
            example,
            relay,
            typed_host: entered.typed_host().map(str::to_owned).into(),
            relayed: RefCell::default(),
            may_listen: Cell::new(false),
        }
    }

    pub fn vouch(&self, entered: &Entered) {
        if let Some(host) = entered.typed_host() {
            self.typed_host.replace(Some(host.to_owned()));
        }
    }

    /// For a feed that someone is looking at.
    pub fn allow_listening(&self) {
        self.may_listen.set(true);
    }

    pub fn uses_relay(&self) -> bool {
        !self.relayed.borrow().is_empty()
    }

    async fn through(&self, relay: &Relay, url: &Url, request_kind: RequestKind) -> Result<Response, Failure> {
        let request = RelayRequest { url: url.clone(), request_kind, typed_host: self.typed_host.borrow().clone() };
        fetch::relayed(&relay.url, &request).await
    }
}

impl Http for FeedHttp {
    async fn request(&self, url: &Url, request_kind: RequestKind) -> Result<Response, Failure> {
        let stream = (request_kind == RequestKind::Signal).then(|| STREAMS.with(Rc::clone));
        if stream.as_ref().is_some_and(|stream| !self.may_listen.get() || Rc::strong_count(stream) > MAX_STREAMS + 1) {
            drop(stream);
            // Like a stream that stays silent until the next poll.
            return std::future::pending().await;
        }
        if example::is_example(url) {
            return self.example.get(url, request_kind).await;
        }
        let Some(relay) = self.relay else { return direct(url, request_kind).await };
        if relay.always || self.relayed.borrow().contains(&url.origin()) {
            return self.through(relay, url, request_kind).await;
        }
        let blocked = match direct(url, request_kind).await {
            Err(failure @ (Failure::Cors | Failure::MixedContent | Failure::Unreachable)) => failure,
            outcome => return outcome,
        };
        match self.through(relay, url, request_kind).await {
            Ok(response) => {
                self.relayed.borrow_mut().insert(url.origin());
                Ok(response)
            }
            // That the relay would not try is no news about a server that is down.
            Err(Failure::RelayDown | Failure::HostNotAllowed | Failure::PrivateAddress)
                if blocked == Failure::Unreachable =>
            {
                Err(blocked)
            }
            Err(failure) => Err(failure),
        }
    }
}

/// Works out why the browser refused, which it does not say.
async fn direct(url: &Url, request_kind: RequestKind) -> Result<Response, Failure> {
    if url.scheme() == "http" && !is_loopback(url) && scope().location().protocol() == "https:" {
        return Err(Failure::MixedContent);
    }
    match fetch::direct(url, request_kind).await {
        Err(Failure::Unreachable) if !scope().navigator().on_line() && !is_loopback(url) => Err(Failure::Offline),
        // The second try keeps one dropped connection from being blamed on CORS.
        Err(Failure::Unreachable) if fetch::answers(url).await => fetch::direct(url, request_kind)
            .await
            .map_err(|failure| if failure == Failure::Unreachable { Failure::Cors } else { failure }),
        outcome => outcome,
    }
}
