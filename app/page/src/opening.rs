//! Opens the feed that the route names, and remembers how that went.

use std::collections::BTreeMap;

use leptos::prelude::*;
use leptos::task::spawn_local;
use ori_engine::{CopyId, Start};
use ori_feed::{Address, Step};
use ori_messages::{Feed, Open, OpenError, Opened, Ticket};
use ori_page_logic::Param;

use crate::router::Router;
use crate::worker;

#[derive(Clone, Copy)]
pub struct Opening {
    /// None while the search goes on.
    pub outcome: RwSignal<Option<Result<Opened, OpenError>>>,
    pub steps: RwSignal<Vec<Step>>,
    router: Router,
    feeds: RwSignal<BTreeMap<CopyId, Feed>>,
    ticket: StoredValue<Option<Ticket>>,
    /// A link cannot set this.
    typed_host: StoredValue<Option<String>>,
}

impl Opening {
    pub fn start(router: Router, feeds: RwSignal<BTreeMap<CopyId, Feed>>) -> Self {
        let opening = Self {
            outcome: RwSignal::new(None),
            steps: RwSignal::default(),
            router,
            feeds,
            ticket: StoredValue::new(None),
            typed_host: StoredValue::new(None),
        };
        let wanted = Memo::new(move |_| (router.route().owned(Param::Feed), router.route().owned(Param::Only)));
        Effect::new(move || {
            let (address, only) = wanted.get();
            let is_open = opening
                .open_feed()
                .is_some_and(|Feed { status, .. }| (Some(status.service_url), status.organisation) == (address, only));
            if !is_open {
                opening.open();
            }
        });
        opening
    }

    /// Goes to an address that the user typed.
    pub fn enter(self, typed: &str, start: Start) {
        self.typed_host.set_value(host_of(typed));
        let current = self.router.current();
        let route = current.clone().for_feed(typed.trim(), None);
        self.router.go(route.with(Param::Start, if start == Start::Snapshot { "snapshot" } else { "" }));
        if current.get(Param::Feed) == Some(typed.trim()) && current.get(Param::Only).is_none() {
            self.open();
        }
    }

    /// Also to try again.
    pub fn open(self) {
        let route = self.router.current();
        self.ticket.set_value(None);
        self.outcome.set(None);
        self.steps.set(Vec::new());
        let Some(address) = route.owned(Param::Feed) else { return };
        let request = Open {
            by_hand: host_of(&address) == self.typed_host.get_value(),
            address,
            organisation: route.owned(Param::Only),
            start: if route.get(Param::Start) == Some("snapshot") { Start::Snapshot } else { Start::History },
        };
        let sent = worker::call(request);
        let ticket = Some(sent.ticket);
        self.ticket.set_value(ticket);
        spawn_local(async move {
            let outcome = sent.reply().await;
            if self.ticket.get_value() == ticket {
                self.outcome.set(Some(outcome));
                self.settle();
            }
        });
    }

    /// Puts the feed's own address in the route, so that the link needs no discovery.
    fn settle(self) {
        let Some(Feed { status, is_example, .. }) = self.open_feed() else { return };
        let route = self.router.current().with(Param::Feed, status.service_url).with(Param::Start, "");
        self.router.replace(route.with(Param::Only, status.organisation.unwrap_or_default()));
        // The ledger cannot be fetched again, and a browser evicts what is not persistent.
        if !is_example {
            let _ = window().navigator().storage().persist();
        }
    }

    fn open_feed(self) -> Option<Feed> {
        let Some(Ok(Opened::Copy(id))) = self.outcome.get_untracked() else { return None };
        self.feeds.read_untracked().get(&id).cloned()
    }

    pub fn add_step(self, ticket: Ticket, step: Step) {
        if self.ticket.get_value() == Some(ticket) {
            self.steps.write().push(step);
        }
    }

    /// Goes home if this copy, which is being removed, is on screen.
    pub fn leave(self, id: &CopyId) {
        if self.outcome.get_untracked() == Some(Ok(Opened::Copy(id.clone()))) {
            self.outcome.set(None);
            self.router.replace(self.router.current().home());
        }
    }
}

fn host_of(address: &str) -> Option<String> {
    Address::parse(address).ok()?.url().host_str().map(str::to_owned)
}
