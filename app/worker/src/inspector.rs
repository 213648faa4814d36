//! The feeds of this tab, and what the page and the other tabs ask of them.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use futures::StreamExt;
use ori_engine::check::check_saved;
use ori_engine::query::STALE_AFTER;
use ori_engine::register::FeedList;
use ori_engine::{Clock, CopyId, Entered, FeedCopy, Store, StoreError, cursor_lag};
use ori_feed::Failure;
use ori_messages::{Listed, Relay, ToPage, ToWorker};
use wasm_bindgen_futures::spawn_local;

use crate::IndexedDb;
use crate::browser::{BrowserClock, reply, tell_page};
use crate::example::Example;
use crate::http::FeedHttp;
use crate::jobs::Jobs;
use crate::lock::Lock;
use crate::session::Session;
use crate::tabs::{News, Tabs};

const DATABASE: &str = "ori-inspector";
/// Held to create or remove a copy.
pub const LIST_LOCK: &str = "list";

pub struct Inspector {
    pub store: IndexedDb,
    pub tabs: Tabs,
    pub jobs: Jobs,
    example: Example,
    relay: Option<Relay>,
    sessions: RefCell<BTreeMap<CopyId, Rc<Session>>>,
}

impl Inspector {
    /// Announces the stored copies to the page, and follows their feeds.
    pub async fn start(relay: Option<Relay>) -> Result<&'static Self, StoreError> {
        let store = IndexedDb::open(DATABASE).await?;
        let (tabs, news) = Tabs::join();
        let inspector: &Self = Box::leak(Box::new(Self {
            store,
            tabs,
            jobs: Jobs::default(),
            example: Example::new(store),
            relay,
            sessions: RefCell::default(),
        }));
        for id in store.copies().await? {
            if let Err(error) = inspector.load(&id).await {
                tell_page(&ToPage::Unreadable(id, error));
            }
        }
        tell_page(&ToPage::Listed);
        spawn_local(news.for_each_concurrent(None, |news| inspector.hear(news)));
        inspector.tabs.tell(&News::Hello);
        spawn_local(inspector.keep_polling_heads());
        Ok(inspector)
    }

    pub async fn handle(&'static self, message: ToWorker) {
        match message {
            ToWorker::Start(_) => {}
            ToWorker::Open(ticket, request) => reply(ticket, &self.open(ticket, request).await),
            ToWorker::Remove(ticket, id) => reply(ticket, &self.remove(&id).await),
            ToWorker::Ask(ticket, id, question) => match self.session(&id) {
                Some(session) => {
                    tell_page(&ToPage::Reply(ticket, question.answer(&mut *session.copy.lock().await).await))
                }
                None => reply(ticket, &Err::<(), _>(StoreError::Damaged(id.0))),
            },
            ToWorker::MeasureCursor(ticket, id, cursor) => match self.session(&id) {
                Some(session) => {
                    let service = session.copy.lock().await.service().clone();
                    reply(ticket, &cursor_lag(&session.http, &service, &cursor).await);
                }
                None => reply(ticket, &Err::<(), _>(Failure::NoFeed)),
            },
            ToWorker::ListOrganisations(ticket) => reply(ticket, &self.organisations().await),
            ToWorker::CheckFile(ticket, name, file) => {
                reply(ticket, &file.saved().map(|saved| check_saved(&saved, name, STALE_AFTER, BrowserClock.now())));
            }
            ToWorker::ReadList(ticket, file) => reply(ticket, &FeedList::read(&file)),
            ToWorker::Register(ticket, entry, by_hand) => reply(ticket, &self.register(entry, by_hand).await),
            ToWorker::PollHeads(ticket) => reply(ticket, &self.poll_heads(0).await),
            ToWorker::Job(ticket, id, job) => self.run(ticket, &id, job).await,
            ToWorker::StopJob(ticket) => self.jobs.stop(ticket),
            ToWorker::Map(ticket, id, asks) => self.draw_chain(ticket, &id, asks).await,
            ToWorker::Fields(ticket, key) => reply(ticket, &self.jobs.fields(&key).await),
            ToWorker::Command(id, command) => {
                self.tabs.tell(&News::Command(id.clone(), command.clone()));
                self.session(&id).inspect(|session| session.obey(command));
            }
        }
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
        Rc::clone(sessions.entry(copy.id().clone()).or_insert_with(|| Session::new(copy, http, &self.tabs)))
    }

    async fn organisations(&self) -> Vec<Listed> {
        let mut by_feed = BTreeMap::new();
        for session in self.sessions() {
            let service = session.copy.lock().await.service().clone();
            by_feed.insert(service.url.to_string(), service.organisations);
        }
        let listed = by_feed.into_iter().flat_map(|(service_url, organisations)| {
            let is_sole = organisations.len() == 1;
            organisations.into_iter().map(move |organisation| Listed {
                service_url: service_url.clone(),
                organisation,
                is_sole,
            })
        });
        listed.collect()
    }

    async fn remove(&self, id: &CopyId) -> Result<(), StoreError> {
        let _list = Lock::acquire(LIST_LOCK).await?;
        self.tabs.tell(&News::Removing(id.clone()));
        self.close(id);
        let _writer = Lock::acquire(&id.0).await?;
        self.store.remove(id).await?;
        // A last word from the old writer may have opened it again.
        self.tabs.tell(&News::Removing(id.clone()));
        self.close(id);
        if !self.sessions().iter().any(|session| session.is_example) {
            self.example.reset().await?;
        }
        Ok(())
    }

    fn close(&self, id: &CopyId) {
        self.jobs.forget_sides();
        self.sessions.borrow_mut().remove(id).inspect(|session| session.close());
        tell_page(&ToPage::Removed(id.clone()));
    }
}
