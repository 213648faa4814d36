//! Many publishers, and a watch that is started anew for each round, from its stored state.

use std::cell::{Cell, RefCell, RefMut};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use ori_demo::{National, Scripted};
use ori_engine::check::Level;
use ori_engine::query::STALE_AFTER;
use ori_engine::screen::{Reader, Screening};
use ori_engine::watch::{Board, Event, Happening, Host, Rounds, Settings, State, Watcher};
use ori_engine::{Clock, CopyId, Entered, StoreError};
use ori_feed::{Failure, Http, Millis, RequestKind, Response};
use ori_import::feed_list::Entry;
use url::Url;

use crate::support::world::{edit_json, replace_answer};
use crate::support::*;

pub const CHANNEL: &str = "test";
pub const DAY: Millis = 24 * HOUR;
const MOST_POLLS: usize = 200_000_000;

/// What is wrong with one server.
#[derive(Default)]
pub struct Faults {
    pub is_down: bool,
    pub hangs: bool,
    /// Its organisations were last updated then.
    pub stalled_at: Option<Millis>,
    /// It gives these files, whatever has become of their documents.
    pub kept_files: BTreeSet<String>,
    /// What those give in place of the file: a status and a media type.
    pub file_answer: Option<(u16, &'static str)>,
    /// Every answer is a 503 that asks for a day's rest.
    pub is_in_maintenance: bool,
    /// No answer ever ends.
    pub drips: bool,
    /// Requests whose path ends so get a 500.
    pub broken_path: Option<&'static str>,
}

#[derive(Default)]
pub struct Web {
    pub time: Time,
    pub publishers: RefCell<BTreeMap<String, Scripted>>,
    pub national: RefCell<Option<National>>,
    faults: RefCell<BTreeMap<String, Faults>>,
    pub requests: RefCell<Vec<(Millis, Url)>>,
}

pub struct Line(Rc<Web>);

impl Http for Line {
    async fn request(&self, url: &Url, _: RequestKind) -> Result<Response, Failure> {
        let (web, host) = (&self.0, url.host_str().unwrap());
        web.requests.borrow_mut().push((web.time.true_time(), url.clone()));
        pause().await;
        if web.faults(host).hangs {
            web.time.sleep(MINUTE).await;
            return Err(Failure::Stalled);
        }
        if web.faults(host).drips {
            std::future::pending::<()>().await;
        }
        let (faults, now) = (web.faults(host), web.time.true_time());
        if faults.is_down {
            return Err(Failure::Unreachable);
        }
        if faults.is_in_maintenance {
            return answer(url, 503, &[("retry-after", "86400")], "");
        }
        let answer = match web.publishers.borrow_mut().get_mut(host) {
            Some(publisher) => publisher.respond(url.as_str(), now),
            None => web.national.borrow().as_ref().and_then(|national| national.respond(url.as_str(), now)),
        };
        let mut response = delivered(url, answer.ok_or(Failure::Dns)?);
        if faults.broken_path.is_some_and(|end| url.path().ends_with(end)) {
            replace_answer(&mut response, 500, "text/plain");
        }
        if url.path().ends_with(".pdf") && faults.kept_files.iter().any(|id| url.path().contains(&format!("/{id}/"))) {
            let (status, media_type) = faults.file_answer.unwrap_or((200, "application/pdf"));
            replace_answer(&mut response, status, media_type);
        }
        if let Some(at) = faults.stalled_at.and_then(chrono::DateTime::from_timestamp_millis) {
            edit_json(&mut response, |body| {
                let listed = body.get_mut("organisaties").and_then(|listed| listed.as_array_mut());
                listed.into_iter().flatten().for_each(|entry| entry["laatstBijgewerkt"] = at.to_rfc3339().into());
            });
        }
        Ok(response)
    }
}

impl Web {
    pub fn faults(&self, host: &str) -> RefMut<'_, Faults> {
        RefMut::map(self.faults.borrow_mut(), |faults| faults.entry(host.to_owned()).or_default())
    }
}

pub struct NoReader;

impl Reader for NoReader {
    fn capacity(&self) -> usize {
        unreachable!()
    }

    fn has_ocr(&self) -> bool {
        unreachable!()
    }

    async fn read(&self, _: &str, _: Vec<u8>) -> Screening {
        unreachable!()
    }
}

pub struct Fleet {
    pub web: Rc<Web>,
    pub store: MemoryStore,
    pub list: RefCell<Vec<Entry>>,
    pub settings: Settings,
    /// As JSON.
    pub state: RefCell<String>,
    pub board: RefCell<Option<Board>>,
    locked: RefCell<BTreeSet<CopyId>>,
    salts: Cell<u64>,
}

pub fn host(number: usize) -> String {
    format!("raad{number}.example")
}

pub fn code(number: usize) -> String {
    format!("gm{:04}", number + 1)
}

impl Fleet {
    /// Each is the bronhouder of one organisation, with three documents.
    pub fn of(feeds: usize) -> Self {
        let mut state = State::new(1);
        state.set_channels(&[CHANNEL.into()]);
        let fleet = Self {
            web: Rc::default(),
            store: MemoryStore::default(),
            list: RefCell::default(),
            settings: Settings {
                interval: 15 * MINUTE,
                check_interval: DAY,
                stale_after: STALE_AFTER,
                alert_level: Level::Error,
            },
            state: serde_json::to_string(&state).unwrap().into(),
            board: RefCell::default(),
            locked: RefCell::default(),
            salts: Cell::new(0),
        };
        for number in 0..feeds {
            let mut publisher = Scripted::new(&format!("https://{}", host(number)), &[]);
            publish(&mut publisher, &code(number), 1..=3);
            fleet.add(&host(number), publisher);
        }
        fleet
    }

    pub fn add(&self, host: &str, publisher: Scripted) {
        self.web.publishers.borrow_mut().insert(host.to_owned(), publisher);
        self.list.borrow_mut().push(Entry { address: host.to_owned(), only: None });
    }

    pub fn publisher(&self, number: usize) -> RefMut<'_, Scripted> {
        RefMut::map(self.web.publishers.borrow_mut(), |all| all.get_mut(&host(number)).unwrap())
    }

    pub fn faults(&self, number: usize) -> RefMut<'_, Faults> {
        self.web.faults(&host(number))
    }

    /// A quarter of an hour later. Gives each alert as its kind and organisation, with `+` if it opened.
    pub fn round(&self) -> Vec<String> {
        self.round_for(MOST_POLLS).iter().map(in_short).collect()
    }

    /// It is killed after so many polls.
    pub fn round_for(&self, polls: usize) -> Vec<Event> {
        self.web.time.advance(self.settings.interval);
        self.web.requests.take();
        let heard = RefCell::new(Vec::new());
        run_for_polls(&self.web.time, polls, self.watch(Rounds::One, |events| heard.borrow_mut().extend(events)));
        assert!(self.locked.borrow().is_empty());
        heard.into_inner()
    }

    pub async fn watch(&self, rounds: Rounds, hear: impl Fn(Vec<Event>)) {
        let state = serde_json::from_str(&self.state.borrow()).unwrap();
        let (watcher, list) = (Watcher::new(self, self.settings.clone(), state), self.list.borrow().clone());
        let publish = async || {
            let events = watcher.state().waiting(CHANNEL);
            watcher.state().delivered(CHANNEL, &events);
            self.state.replace(serde_json::to_string(&*watcher.state()).unwrap());
            self.board.replace(Some(watcher.board()));
            hear(events);
        };
        watcher.run(&list, rounds, publish).await;
    }
}

pub fn in_short(event: &Event) -> String {
    let sign = match event.happening {
        Happening::Opened => '+',
        Happening::Closed => '-',
        Happening::Dropped => '?',
    };
    let whose = event.alert.organisation().map_or(event.alert.name.as_str(), |sole| &sole.code);
    format!("{sign}{} {whose}", event.alert.kind().name())
}

impl Host for Fleet {
    type Store = MemoryStore;
    type Http = Line;
    type Clock = Time;
    type Reader = NoReader;

    fn store(&self) -> &MemoryStore {
        &self.store
    }

    fn clock(&self) -> &Time {
        &self.web.time
    }

    fn http(&self, _: &Entered) -> Line {
        Line(Rc::clone(&self.web))
    }

    fn reader(&self) -> Option<&NoReader> {
        None
    }

    fn lock(&self, copy: &CopyId) -> Result<(), StoreError> {
        assert!(self.locked.borrow_mut().insert(copy.clone()), "{copy} has two writers");
        Ok(())
    }

    fn unlock(&self, copy: &CopyId) {
        self.locked.borrow_mut().remove(copy);
    }

    fn salt(&self) -> u64 {
        self.salts.replace(self.salts.get() + 1)
    }
}
