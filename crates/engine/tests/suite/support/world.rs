//! Several publishers that read each other, and a user with copies of some.

use std::cell::{Cell, RefCell, RefMut};
use std::collections::BTreeMap;
use std::rc::Rc;

use ori_demo::Scripted;
use ori_engine::chain::{PeriodTrace, Scope, Trace, TraceError, trace, trace_period};
use ori_engine::check::Findings;
use ori_engine::query::{Filter, FindingsQuery};
use ori_engine::{
    Activity, Check, Clock, Command, CopyId, Entered, Fault, FeedCopy, Library, NewCopy, Notes, Shared, SharedCopy,
    Start, Status, StoreError, Syncer,
};
use ori_feed::{Address, Failure, Http, RequestKind, Response, discover};
use serde_json::Value;
use url::Url;

use super::{A, B, HOUR, MemoryStore, Time, ask, delivered};

pub const HOSTS: [&str; 5] = ["bron.example", "regio.example", "land.example", "vierde.example", "vijfde.example"];

type Tamper = Box<dyn FnMut(&Url, &mut Response)>;

#[derive(Clone)]
pub struct Web {
    pub time: Time,
    publishers: Rc<RefCell<[Scripted; 5]>>,
    tamper: Rc<RefCell<Tamper>>,
    /// Refuses the source, as native HTTP does with a private address that the user did not type.
    guards_source: bool,
}

impl Http for Web {
    async fn request(&self, url: &Url, _: RequestKind) -> Result<Response, Failure> {
        if self.guards_source && url.host_str() == Some(HOSTS[0]) {
            return Err(Failure::PrivateAddress);
        }
        let answer = self
            .publishers
            .borrow_mut()
            .iter_mut()
            .find_map(|publisher| publisher.respond(url.as_str(), self.time.now()));
        let mut response = delivered(url, answer.ok_or(Failure::Dns)?);
        self.tamper.borrow_mut()(url, &mut response);
        Ok(response)
    }
}

/// The first publisher is the bronhouder of A and B. The others are empty until they take from another.
pub struct World {
    pub web: Web,
    pub store: MemoryStore,
    pub copies: RefCell<BTreeMap<CopyId, Shared<MemoryStore>>>,
    pub guards_source: Cell<bool>,
}

impl World {
    pub fn new() -> Self {
        let publisher =
            |hop: usize| Scripted::new(&format!("https://{}", HOSTS[hop]), if hop == 0 { &[A, B] } else { &[] });
        let publishers = Rc::new(RefCell::new(std::array::from_fn(publisher)));
        let tamper: Tamper = Box::new(|_, _| {});
        let web = Web { time: Time::default(), publishers, tamper: Rc::new(tamper.into()), guards_source: false };
        Self { web, store: MemoryStore::default(), copies: RefCell::default(), guards_source: Cell::new(false) }
    }

    pub fn publishers(&self) -> RefMut<'_, [Scripted; 5]> {
        self.web.publishers.borrow_mut()
    }

    /// Dates what is written, and lets an hour pass.
    pub fn write<T>(&self, write: impl FnOnce(&mut [Scripted; 5]) -> T) {
        let mut publishers = self.publishers();
        write(&mut publishers);
        publishers.iter_mut().for_each(|publisher| publisher.date_new_records(self.web.time.now()));
        self.web.time.advance(HOUR);
    }

    /// The second publisher takes from the first, and the third from the second.
    pub fn catch_up(&self) {
        self.write(|[source, regional, ..]| regional.take_from(source));
        self.write(|[_, regional, national, ..]| national.take_from(regional));
    }

    /// Changes every answer from now on, in place of any earlier change.
    pub fn tamper(&self, change: impl FnMut(&Url, &mut Response) + 'static) {
        *self.web.tamper.borrow_mut() = Box::new(change);
    }

    pub fn feed(&self, hop: usize) -> NewCopy {
        let address = Address::parse(HOSTS[hop]).unwrap();
        let service = self.web.time.run(discover(&self.web, &address, drop)).unwrap().remove(0);
        NewCopy::of(service, self.web.time.now(), Entered::typed(address.url()))
    }

    /// The user's copy of the whole feed, which is made if need be.
    pub fn copy(&self, hop: usize) -> Shared<MemoryStore> {
        let id = CopyId::of(&feed_url(hop).parse().unwrap(), None);
        let known = self.copies.borrow().get(&id).cloned();
        known.unwrap_or_else(|| self.web.time.run(self.create(self.feed(hop))).unwrap())
    }

    pub fn start_quickly(&self, hop: usize) {
        self.web.time.run(self.create(NewCopy { start: Start::Snapshot, ..self.feed(hop) })).unwrap();
        self.sync(hop).unwrap();
    }

    pub fn sync(&self, hop: usize) -> Result<(), Fault> {
        self.web.time.run(self.update(&self.copy(hop)))
    }

    pub fn status(&self, hop: usize) -> Status {
        self.copy(hop).try_lock().unwrap().status(Activity::Idle)
    }

    pub fn trace(&self, hop: usize, id: &str, scope: &Scope) -> Result<Trace, TraceError> {
        self.web.time.run(trace(self, &self.copy(hop), id, scope))
    }

    pub fn trace_period(&self, hop: usize, filter: &Filter, scope: &Scope) -> PeriodTrace {
        self.web.time.run(trace_period(self, &self.copy(hop), filter, scope, drop)).unwrap()
    }

    pub fn check(&self, hop: usize) -> Findings {
        let (copy, check) = (self.copy(hop), Check { entered: self.status(hop).entered, full: true });
        self.web.time.run(Syncer::new(&self.web, &self.web.time, &copy, &drop).check(check, 0)).unwrap();
        ask(&mut copy.try_lock().unwrap(), FindingsQuery::default())
    }
}

pub fn feed_url(hop: usize) -> String {
    format!("https://{}/ori/v1/feed", HOSTS[hop])
}

pub fn is_on(hop: usize, url: &Url) -> bool {
    url.host_str() == Some(HOSTS[hop])
}

/// Changes an answer's JSON, if it has any.
pub fn edit_json(response: &mut Response, edit: impl FnOnce(&mut Value)) {
    if let Ok(mut body) = serde_json::from_str(&response.text) {
        edit(&mut body);
        response.text = body.to_string();
    }
}

/// As an aggregator that reads its supplier's own API.
pub fn hide_herkomst(response: &mut Response) {
    edit_json(response, |body| {
        for list in ["organisaties", "records"] {
            let items = body.get_mut(list).and_then(Value::as_array_mut).into_iter().flatten();
            items.filter_map(Value::as_object_mut).for_each(|item| drop(item.remove("herkomst")));
        }
    });
}

pub fn replace_answer(response: &mut Response, status: u16, media_type: &str) {
    *response = Response::new(response.url.clone(), status, vec![("content-type".into(), media_type.into())], b"");
}

impl Library for World {
    type Store = MemoryStore;
    type Http = Web;
    type Clock = Time;

    fn clock(&self) -> &Self::Clock {
        &self.web.time
    }

    fn http(&self, entered: &Entered) -> Web {
        Web { guards_source: self.guards_source.get() && entered.typed_host() != Some(HOSTS[0]), ..self.web.clone() }
    }

    async fn copies(&self) -> Vec<Shared<MemoryStore>> {
        self.copies.borrow().values().cloned().collect()
    }

    async fn unreadable_copies(&self) -> Vec<(CopyId, StoreError)> {
        Vec::new()
    }

    async fn create(&self, new: NewCopy) -> Result<Shared<MemoryStore>, StoreError> {
        let id = new.id();
        if !self.copies.borrow().contains_key(&id) {
            let salt = self.copies.borrow().len() as u64;
            let copy = FeedCopy::create(self.store.clone(), new, salt, self.web.time.now()).await?;
            self.copies.borrow_mut().insert(id.clone(), SharedCopy::new(copy).into());
        }
        Ok(self.copies.borrow()[&id].clone())
    }

    async fn update(&self, copy: &Shared<MemoryStore>) -> Result<(), Fault> {
        Syncer::new(&self.web, &self.web.time, copy, &drop).sync().await
    }

    async fn note(&self, copy: &Shared<MemoryStore>, notes: Notes) -> Result<(), StoreError> {
        Syncer::new(&self.web, &self.web.time, copy, &drop).obey(Command::Note(notes)).await
    }
}
