//! The feeds of this tab, and what the page and the other tabs ask of them.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use futures::StreamExt;
use futures::future::{AbortHandle, abortable};
use ori_engine::{CopyId, Entered, FeedCopy, Shared, Store, StoreError};
use ori_messages::{Call, Relay, Ticket, ToPage, ToWorker};
use wasm_bindgen_futures::spawn_local;
use web_sys::Blob;

use crate::IndexedDb;
use crate::browser::{reply, tell_page};
use crate::calls::Answering;
use crate::example::Example;
use crate::http::FeedHttp;
use crate::jobs::Jobs;
use crate::lock::Lock;
use crate::on_demand;
use crate::session::Session;
use crate::tabs::{News, Tabs};

const DATABASE: &str = "ori-inspector";
/// Held to create or remove a copy.
pub const LIST_LOCK: &str = "list";

pub struct Inspector {
    pub store: IndexedDb,
    pub tabs: Tabs,
    pub jobs: Jobs,
    pub example: Example,
    pub load_on_demand: on_demand::Load,
    calls: RefCell<BTreeMap<Ticket, AbortHandle>>,
    relay: Option<Relay>,
    sessions: RefCell<BTreeMap<CopyId, Rc<Session>>>,
}

impl Inspector {
    /// Announces the stored copies to the page, and follows their feeds.
    pub async fn start(relay: Option<Relay>, load_on_demand: on_demand::Load) -> Result<&'static Self, StoreError> {
        let store = IndexedDb::open(DATABASE).await?;
        let (tabs, news) = Tabs::join();
        let inspector: &Self = Box::leak(Box::new(Self {
            store,
            tabs,
            jobs: Jobs::default(),
            example: Example::new(store),
            load_on_demand,
            calls: RefCell::default(),
            relay,
            sessions: RefCell::default(),
        }));
        for id in store.copies().await? {
            if let Err(error) = inspector.load(&id).await {
                log::warn!("copy {id}: cannot be opened: {error:?}");
                tell_page(&ToPage::Unreadable(id, error));
            }
        }
        tell_page(&ToPage::Listed);
        spawn_local(news.for_each_concurrent(None, |news| inspector.hear(news)));
        inspector.tabs.tell(&News::Hello);
        spawn_local(inspector.keep_polling_heads());
        Ok(inspector)
    }

    pub async fn handle(&'static self, message: ToWorker, file: Option<Blob>) {
        match message {
            ToWorker::Start(_) => {}
            ToWorker::Call(ticket, call) => self.answer(ticket, call, file).await,
            ToWorker::Stop(ticket) => drop(self.calls.borrow().get(&ticket).inspect(|call| call.abort())),
            ToWorker::Command(id, command) => {
                self.tabs.tell(&News::Command(id.clone(), command.clone()));
                self.session(&id).inspect(|session| session.obey(command));
            }
        }
    }

    async fn answer(&'static self, ticket: Ticket, call: Call, file: Option<Blob>) {
        let answering = Answering { inspector: self, ticket, file: file.into() };
        let (work, handle) = abortable(on_demand::reply(self.load_on_demand, call, &answering));
        self.calls.borrow_mut().insert(ticket, handle);
        if let Ok(answer) = work.await {
            reply(ticket, answer, answering.file.take().as_ref());
        }
        self.calls.borrow_mut().remove(&ticket);
    }

    async fn hear(&'static self, news: News) {
        match news {
            News::Hello => {
                for session in self.sessions() {
                    session.announce_again().await;
                }
            }
            News::Changed { id, activity, via_relay } => {
                if let Ok(Some(session)) = self.load(&id).await {
                    // To take over if that tab closes.
                    session.follow();
                    session.catch_up(activity, via_relay).await;
                }
            }
            News::Watched(id) => drop(self.session(&id).inspect(|session| session.watch())),
            News::Command(id, command) => drop(self.session(&id).inspect(|session| session.obey(command))),
            News::Removing(id) => self.close(&id),
        }
    }

    pub fn http_for(&'static self, entered: &Entered) -> FeedHttp {
        FeedHttp::new(&self.example, self.relay.as_ref(), entered)
    }

    pub fn sessions(&self) -> Vec<Rc<Session>> {
        self.sessions.borrow().values().cloned().collect()
    }

    pub fn session(&self, id: &CopyId) -> Option<Rc<Session>> {
        self.sessions.borrow().get(id).cloned()
    }

    /// Fails for one that was removed meanwhile.
    pub fn copy(&self, id: &CopyId) -> Result<Shared<IndexedDb>, StoreError> {
        self.session(id).map(|session| session.copy.clone()).ok_or_else(|| StoreError::Damaged(id.to_string()))
    }

    /// The session of a stored copy; None if there is no such copy.
    pub async fn load(&'static self, id: &CopyId) -> Result<Option<Rc<Session>>, StoreError> {
        if let Some(session) = self.session(id) {
            return Ok(Some(session));
        }
        Ok(FeedCopy::open(self.store, id.clone()).await?.map(|copy| self.adopt(copy)))
    }

    pub fn adopt(&'static self, copy: FeedCopy<IndexedDb>) -> Rc<Session> {
        let http = self.http_for(copy.entered());
        let mut sessions = self.sessions.borrow_mut();
        Rc::clone(sessions.entry(copy.id().clone()).or_insert_with(|| Session::new(copy, http, self)))
    }

    pub async fn remove(&self, id: &CopyId) -> Result<(), StoreError> {
        let _list = Lock::acquire(LIST_LOCK).await?;
        let _writer = self.stop_writer(id).await?;
        self.store.remove(id).await?;
        // A last word from the old writer may have opened it again.
        self.tabs.tell(&News::Removing(id.clone()));
        self.close(id);
        if !self.has_example() {
            self.example.reset().await?;
        }
        Ok(())
    }

    /// Closes a copy in every tab, and takes its lock.
    pub async fn stop_writer(&self, id: &CopyId) -> Result<Lock, StoreError> {
        self.tabs.tell(&News::Removing(id.clone()));
        self.close(id);
        Lock::acquire(&id.0).await
    }

    pub fn has_example(&self) -> bool {
        self.sessions().iter().any(|session| session.is_example)
    }

    pub fn close(&self, id: &CopyId) {
        self.jobs.forget_sides();
        self.sessions.borrow_mut().remove(id).inspect(|session| session.close());
        tell_page(&ToPage::Removed(id.clone()));
    }
}
