//! A publisher, a store and a clock in memory, and a copy between them.

mod author;
mod library;
mod network;
mod store;
mod time;
pub mod world;

use std::cell::{RefCell, RefMut};
use std::collections::BTreeMap;
use std::path::Path;

use futures::FutureExt;
use futures::channel::mpsc;
use ori_demo::Scripted;
use ori_engine::check::Findings;
use ori_engine::query::{ExportQuery, Exported, Filter, FindingsQuery, LogQuery, LogRow, Query, Range};
use ori_engine::query::{RecordAnswer, RecordDetail, RecordQuery, RecordRef};
use ori_engine::{
    Activity, Check, Clock, Command, Entered, Fault, FeedCopy, NewCopy, SharedCopy, Start, Status, Syncer,
};
use ori_feed::{Address, Key, Millis, discover};
use serde_json::Value;

pub use self::author::{Author, Upsert, assert_absent, retracted_titles, titles_in};
pub use self::library::Copies;
pub use self::network::{Network, answer, delivered};
pub use self::store::{MemoryStore, Mishap, decompressed};
pub use self::time::{Time, pause, run, run_for_polls};

pub const ORIGIN: &str = "https://proefdorp.example";
pub const A: &str = "gm0001";
pub const B: &str = "gm0002";
pub const ALL: Range = Range { offset: 0, count: 500 };
pub const SECOND: Millis = 1000;
pub const MINUTE: Millis = 60 * SECOND;
pub const HOUR: Millis = 60 * MINUTE;
pub const POLL: Millis = 30 * SECOND;

/// What a part starts with, in the present format and in the next.
pub const HEADER: [u8; 5] = *b"\x02ORI\xfd";
pub const NEWER_HEADER: [u8; 5] = *b"\x03ORI\xfc";

pub type Titles = BTreeMap<(String, String), String>;

pub struct Rig {
    pub time: Time,
    pub network: Network,
    pub store: MemoryStore,
    pub copy: SharedCopy<MemoryStore>,
    /// What the syncers have reported.
    pub heard: RefCell<Vec<Status>>,
}

impl Rig {
    /// A copy of all organisations from the start of the history, not yet synced.
    pub fn new(prepare: impl FnOnce(&mut Scripted)) -> Self {
        Self::with(None, Start::History, prepare)
    }

    pub fn with(organisation: Option<&str>, start: Start, prepare: impl FnOnce(&mut Scripted)) -> Self {
        let network = Network::new(Time::default());
        prepare(&mut network.publisher.borrow_mut());
        Self::on(network, ORIGIN, organisation, start)
    }

    /// Documents `doc-1` to `doc-{count}` of organisation A, in pages of `page_size`.
    pub fn of_documents(count: u32, page_size: usize) -> Self {
        Self::new(|publisher| {
            publisher.set_page_size(page_size);
            publish(publisher, A, 1..=count);
        })
    }

    pub fn on(network: Network, address: &str, organisation: Option<&str>, start: Start) -> Self {
        let (time, store) = (network.time.clone(), MemoryStore::default());
        let address = Address::parse(address).unwrap();
        let service = run(discover(&network, &address, drop)).unwrap().remove(0);
        let entered = Entered { address: address.url().clone(), by_hand: true };
        let new = NewCopy {
            organisation: organisation.map(str::to_owned),
            start,
            ..NewCopy::of(service, time.now(), entered)
        };
        let copy = run(FeedCopy::create(store.clone(), new, 7, time.now())).unwrap();
        network.requests.take();
        Self { time, network, store, copy: SharedCopy::new(copy), heard: RefCell::default() }
    }

    pub fn synced(self) -> Self {
        self.sync().unwrap();
        self
    }

    pub fn publisher(&self) -> RefMut<'_, Scripted> {
        self.network.publisher.borrow_mut()
    }

    pub fn with_syncer<T>(&self, act: impl FnOnce(&Syncer<Network, MemoryStore, Time>) -> T) -> T {
        let observer = |status| self.heard.borrow_mut().push(status);
        act(&Syncer::new(&self.network, &self.time, &self.copy, &observer))
    }

    pub fn sync(&self) -> Result<(), Fault> {
        self.with_syncer(|syncer| self.time.run(syncer.sync()))
    }

    pub fn check(&self) -> Findings {
        self.check_with(false)
    }

    pub fn check_with(&self, full: bool) -> Findings {
        let check = Check { entered: self.status().entered, full };
        self.with_syncer(|syncer| self.time.run(syncer.check(check, 4))).unwrap();
        self.ask(FindingsQuery::default())
    }

    /// Follows the feed while `script` gives commands and lets time pass.
    pub fn follow(&self, script: impl AsyncFnOnce(&dyn Fn(Command))) {
        let (sender, commands) = mpsc::unbounded();
        let script = async move { script(&|command| sender.unbounded_send(command).unwrap()).await };
        self.with_syncer(|syncer| self.time.run(futures::future::join(syncer.follow(commands, || POLL), script)));
    }

    /// Gives one command, and follows until a poll after it.
    pub fn command(&self, command: Command) {
        self.follow(async |send| {
            send(command);
            self.time.sleep(POLL + SECOND).await;
        });
    }

    pub fn second_instance(&self) -> FeedCopy<MemoryStore> {
        run(FeedCopy::open(self.store.clone(), self.status().id)).unwrap().unwrap()
    }

    /// Forgets all that is not in the store.
    pub fn restart(&self) {
        let reopened = self.second_instance();
        *self.copy.try_lock().unwrap() = reopened;
    }

    pub fn status(&self) -> Status {
        self.copy.lock().now_or_never().unwrap().status(Activity::Idle)
    }

    pub fn activity(&self) -> Activity {
        self.heard.borrow().last().unwrap().activity.clone()
    }

    pub fn ask<Q: Query>(&self, query: Q) -> Q::Answer {
        ask(&mut self.copy.try_lock().unwrap(), query)
    }

    pub fn record(&self, number: u64) -> RecordDetail {
        match self.ask(RecordQuery(RecordRef::Number(number))) {
            RecordAnswer::Found(detail) => *detail,
            absent => panic!("record {number}: {absent:?}"),
        }
    }

    pub fn log(&self, filter: Filter) -> Vec<LogRow> {
        self.ask(whole_log(filter)).rows
    }

    /// Newest first.
    pub fn numbers(&self, filter: Filter) -> Vec<u64> {
        self.log(filter).iter().filter_map(|row| row.number).collect()
    }

    pub fn export(&self, of: Exported) -> Vec<Value> {
        export(&mut self.copy.try_lock().unwrap(), of)
    }

    pub fn titles(&self) -> Titles {
        titles(&mut self.copy.try_lock().unwrap())
    }

    #[track_caller]
    pub fn assert_mirrors_publisher(&self) {
        assert_eq!(self.titles(), self.publisher().live());
    }
}

pub fn publish(publisher: &mut Scripted, code: &str, documents: impl IntoIterator<Item = u32>) {
    for document in documents {
        publisher.upsert(code, &format!("doc-{document}"), &format!("Nota {document}."));
    }
}

pub fn key(code: &str, id: &str) -> Key {
    Key { organisatiecode: code.into(), resource_type: "Informatieobject".into(), bronidentificatie: id.into() }
}

pub fn whole_log(filter: Filter) -> LogQuery {
    LogQuery { filter, range: ALL, as_of_records: None, at_number: None }
}

pub fn ask<Q: Query>(copy: &mut FeedCopy<MemoryStore>, query: Q) -> Q::Answer {
    run(query.run(copy)).unwrap()
}

pub fn export(copy: &mut FeedCopy<MemoryStore>, of: Exported) -> Vec<Value> {
    let (mut records, mut next) = (Vec::new(), Some(0));
    while let Some(from) = next {
        let batch = ask(copy, ExportQuery { of, filter: Filter::default(), from });
        assert!(batch.bodies.iter().all(|body| !body.contains('\n')));
        records.extend(batch.bodies.iter().map(|body| serde_json::from_str::<Value>(body).unwrap()));
        next = batch.next;
    }
    records
}

/// The title of each live resource, as `Scripted::live` gives them.
pub fn titles(copy: &mut FeedCopy<MemoryStore>) -> Titles {
    let mut titles = Titles::new();
    for record in export(copy, Exported::Live) {
        let text = |pointer| record.pointer(pointer).and_then(Value::as_str).unwrap_or_default().to_owned();
        let key = (text("/resource/organisatiecode"), text("/resource/bronidentificatie"));
        assert_eq!(titles.insert(key, text("/data/titel")), None, "a resource is exported twice");
    }
    titles
}

/// Others' data, which may not be in this repository. A test that calls this is ignored where that is absent.
pub fn third_party_data(name: &str) -> Value {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data").join(name);
    serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap()
}

/// Runs a simulation on all cores, and fails with the first seeds that panic. `PROPERTY_CASES` asks for more seeds.
#[track_caller]
pub fn assert_every_seed_passes(default_cases: u64, simulate: fn(u64)) {
    if let Ok(seed) = std::env::var("SEED") {
        return simulate(seed.parse().unwrap());
    }
    let cases = std::env::var("PROPERTY_CASES").map_or(default_cases, |cases| cases.parse().unwrap());
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    let failing_from = |first: u64| {
        let fails = |seed: &u64| std::panic::catch_unwind(|| simulate(*seed)).is_err();
        Vec::from_iter((first..cases).step_by(threads).filter(fails).take(5))
    };
    let failing: Vec<u64> = std::thread::scope(|scope| {
        let workers = Vec::from_iter((0..threads as u64).map(|first| scope.spawn(move || failing_from(first))));
        workers.into_iter().flat_map(|worker| worker.join().unwrap()).collect()
    });
    assert_eq!(failing, [0; 0], "these seeds fail");
}
