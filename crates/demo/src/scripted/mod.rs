//! A small publisher that holds only what a test writes.

mod aggregating;

use std::collections::BTreeMap;
use std::sync::Arc;

use url::Url;

pub(crate) use self::aggregating::weaken;
use crate::fault::Fault;
use crate::journal::{Journal, edition_after, retitled, retracted};
use crate::log::{Log, Rows};
use crate::organisation::Organisation;
use crate::publisher::{Endpoints, Service, WellKnown};
use crate::random::{derive, derive_named};
use crate::record::{Change, Content, Operation, Reason, Record, Resource, ResourceType, Retraction};
use crate::response::Response;

/// 5 January 2026, the `datumingediend` of every document.
const SUBMITTED_MS: i64 = 1_767_571_200_000;

/// A conforming bronhouder in memory. Writes take no time, so a record is dated by the first request after it.
#[derive(Clone)]
pub struct Scripted {
    endpoints: Endpoints,
    organisations: Vec<Arc<Organisation>>,
    log: ScriptedLog,
    dated_through: u64,
    /// How far it has read each feed, by origin. A bronhouder reads none.
    taken_through: BTreeMap<String, u64>,
    /// `laatstBijgewerkt` by code, where that is not the present.
    updated_ms: BTreeMap<String, Option<i64>>,
}

#[derive(Clone)]
struct ScriptedLog {
    journal: Journal,
    dropped_through: u64,
    stubs: bool,
}

impl Scripted {
    /// `organisations` are codes. The service document is at `{origin}/ori/v1/`.
    ///
    /// # Panics
    ///
    /// If `origin` is not an HTTP or HTTPS URL.
    pub fn new(origin: &str, organisations: &[&str]) -> Self {
        let endpoints = Endpoints::new(origin, WellKnown::JsonObject, derive_named(0, origin))
            .unwrap_or_else(|| panic!("{origin} is not an HTTP or HTTPS origin"));
        let log = ScriptedLog { journal: Journal::after(0), dropped_through: 0, stubs: false };
        let mut scripted = Self {
            endpoints,
            organisations: Vec::new(),
            log,
            dated_through: 0,
            taken_through: BTreeMap::new(),
            updated_ms: BTreeMap::new(),
        };
        for code in organisations {
            scripted.declare(code);
        }
        scripted
    }

    /// Publishes an Informatieobject, unless it has this title already, and returns the number of its last record.
    /// A new organisation joins the service document.
    pub fn upsert(&mut self, code: &str, id: &str, title: &str) -> u64 {
        let earlier = self.log.records_of(code, id);
        match retitled(&earlier, title, SUBMITTED_MS) {
            Some(content) => self.append(code, ResourceType::Informatieobject, id, Change::Upsert(content)),
            None => earlier[earlier.len() - 1].number,
        }
    }

    /// Publishes any resource, changed or not. `members` are those of `data` beside its identity and addresses.
    ///
    /// # Panics
    ///
    /// If the type is not one of the contract's.
    pub fn publish(&mut self, code: &str, resource_type: &str, id: &str, members: serde_json::Value) -> u64 {
        let content = Content::Written { members, edition: edition_after(&self.log.records_of(code, id)) };
        self.append(code, resource_type.parse().expect("a type of the contract"), id, Change::Upsert(content))
    }

    /// None unless the resource is live.
    pub fn delete(&mut self, code: &str, id: &str) -> Option<u64> {
        self.delete_for(code, id, Reason::Ingetrokken)
    }

    pub fn delete_for(&mut self, code: &str, id: &str, reason: Reason) -> Option<u64> {
        self.retract(code, id, Operation::Delete, reason)
    }

    /// A redact that names and removes these numbers, right or wrong. None if the resource is unknown.
    pub fn redact_naming(&mut self, code: &str, id: &str, numbers: &[u64]) -> Option<u64> {
        let retraction =
            Retraction { operation: Operation::Redact, reason: Reason::Persoonsgegevens, explanation: None };
        let resource_type = self.log.latest(code, id)?.resource.resource_type;
        Some(self.append(code, resource_type, id, Change::Retract { retraction, removed: numbers.to_vec() }))
    }

    /// Dates what was written since the last request, or since this was last called.
    pub fn date_new_records(&mut self, moment_ms: i64) {
        self.log.journal.date_after(self.dated_through, moment_ms);
        self.dated_through = self.head();
    }

    /// Starts the feed again from 1 with the live resources, as after a rebuilt database.
    pub fn renumber(&mut self) {
        let old = std::mem::replace(&mut self.log.journal, Journal::after(0));
        for record in old.latest_records().filter(|record| record.content().is_some()) {
            self.log.journal.append(record.resource.clone(), record.change.clone(), record.stored_ms, None);
        }
        (self.log.dropped_through, self.dated_through) = (0, self.head());
    }

    /// None if the resource is unknown or already redacted. A deleted one can still be redacted.
    pub fn redact(&mut self, code: &str, id: &str) -> Option<u64> {
        self.retract(code, id, Operation::Redact, Reason::Persoonsgegevens)
    }

    /// Removes the records up to `number` from the feed, as retention would. Cursors before that point expire.
    pub fn drop_history_through(&mut self, number: u64) {
        self.log.dropped_through = number.clamp(self.log.dropped_through, self.head());
    }

    /// Every cursor given out so far now gets 400.
    pub fn expire_cursors(&mut self) {
        self.endpoints.paging.secret = derive(self.endpoints.paging.secret, 1);
    }

    /// Doing it twice makes the cursors valid again.
    pub(crate) fn swap_cursor_secret(&mut self) {
        self.endpoints.paging.secret ^= 1;
    }

    /// Serves at most `size` records a page (at least one). Under a filter it looks at that many, so pages may be
    /// short or empty.
    pub fn set_page_size(&mut self, size: usize) {
        self.endpoints.paging.page_size = size.max(1);
    }

    /// Whether redacted records stay in the feed as stubs without data.
    pub fn set_stubs(&mut self, stubs: bool) {
        self.log.stubs = stubs;
    }

    pub fn set_fault(&mut self, fault: Option<Fault>) {
        self.endpoints.fault = fault;
    }

    /// The title of each live document that `upsert` wrote, by code and id.
    pub fn live(&self) -> BTreeMap<(String, String), String> {
        let entry = |record: &Record| match record.content()? {
            Content::Loose { title, .. } => {
                Some(((record.resource.organisation.code.clone(), record.resource.id.clone()), title.clone()))
            }
            Content::Generated(_) | Content::Written { .. } => None,
        };
        self.log.journal.latest_records().filter_map(entry).collect()
    }

    pub fn head(&self) -> u64 {
        self.log.head()
    }

    /// None if the URL is on another host.
    pub fn respond(&mut self, url: &str, now_ms: i64) -> Option<Response> {
        let url = Url::parse(url).ok().filter(|url| self.endpoints.serves(url))?;
        self.date_new_records(now_ms);
        let updated_ms = |code| self.updated_ms.get(code).copied().unwrap_or(Some(now_ms));
        let service = Service {
            is_aggregator: !self.taken_through.is_empty(),
            organisations: self.organisations.iter().map(|entry| (&**entry, updated_ms(&entry.code))).collect(),
            history_from_ms: self.log.journal.get(self.log.dropped_through).map(|record| record.stored_ms),
            contact: "mailto:griffie@proefdorp.example",
        };
        Some(self.endpoints.respond(&url, &self.log, &service))
    }

    fn retract(&mut self, code: &str, id: &str, operation: Operation, reason: Reason) -> Option<u64> {
        let change = retracted(&self.log.records_of(code, id), Retraction { operation, reason, explanation: None })?;
        Some(self.append(code, self.log.latest(code, id)?.resource.resource_type, id, change))
    }

    fn append(&mut self, code: &str, resource_type: ResourceType, id: &str, change: Change) -> u64 {
        let organisation = self.declare(code);
        let resource = Resource { organisation, resource_type, id: id.to_owned() };
        self.log.journal.append(resource, change, 0, None)
    }

    fn declare(&mut self, code: &str) -> Arc<Organisation> {
        if let Some(known) = self.organisations.iter().find(|organisation| organisation.code == code) {
            return known.clone();
        }
        self.declare_named(code, &format!("Proefdorp {code}"))
    }

    pub(crate) fn declare_named(&mut self, code: &str, name: &str) -> Arc<Organisation> {
        let (name, origin) = (name.to_owned(), self.endpoints.origin.clone());
        let organisation = Arc::new(Organisation { code: code.to_owned(), name, origin, has_feed: true, via: None });
        self.organisations.push(organisation.clone());
        organisation
    }
}

impl ScriptedLog {
    fn records_of(&self, code: &str, id: &str) -> Vec<Record> {
        self.journal.records_of(code, id).cloned().collect()
    }

    fn as_served(&self, number: u64) -> Option<Record> {
        let record = self.journal.get(number)?.clone();
        if self.journal.is_redacted(number) {
            self.stubs.then_some(Record { change: Change::Stub, ..record })
        } else {
            Some(record)
        }
    }
}

impl Log for ScriptedLog {
    fn head(&self) -> u64 {
        self.journal.head()
    }

    fn dropped_through(&self) -> u64 {
        self.dropped_through
    }

    fn history(&self, after: u64, _code: Option<&str>) -> Rows<'_> {
        Box::new((after + 1..=self.head()).map(|number| (number, self.as_served(number))))
    }

    /// Ordered by a hash of the key, which no write changes and which is unlike the order of the feed.
    fn state(&self, after: u64, _code: Option<&str>) -> Rows<'_> {
        let position = |resource: &Resource| derive_named(derive_named(0, &resource.organisation.code), &resource.id);
        let live = self.journal.latest_records().filter(|record| record.content().is_some());
        let mut rows: BTreeMap<_, _> = live.map(|record| (position(&record.resource), record)).collect();
        rows.retain(|&position, _| position > after);
        Box::new(rows.into_iter().map(|(position, record)| (position, Some(record.clone()))))
    }

    fn latest(&self, code: &str, id: &str) -> Option<Record> {
        self.journal.records_of(code, id).next_back().cloned()
    }
}
