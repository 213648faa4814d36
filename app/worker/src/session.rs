//! One copy in this tab: as its writer once the lock is ours, and until then as a follower of the tab that has it.

use std::cell::{Cell, RefCell};
use std::pin::pin;
use std::rc::Rc;

use futures::channel::mpsc::{UnboundedReceiver, UnboundedSender, unbounded};
use futures::future::{Either, select};
use ori_engine::{Activity, Clock, Command, CopyId, Entered, FeedCopy, Shared, SharedCopy, Status, StoreError, Syncer};
use ori_feed::Millis;
use ori_messages::{Feed, ToPage};
use wasm_bindgen_futures::spawn_local;

use crate::IndexedDb;
use crate::browser::{BrowserClock, tell_page};
use crate::example::is_example;
use crate::http::FeedHttp;
use crate::lock::Lock;
use crate::tabs::{News, Tabs};

const WATCHED_POLL: Millis = 10_000;
const BACKGROUND_POLL: Millis = 120_000;
const PROGRESS_INTERVAL: Millis = 400;
/// A tab that holds the lock for longer is reading the feed, and will tell of it.
const HEAD_POLL_LOCK_WAIT: Millis = 5_000;

pub struct Session {
    pub id: CopyId,
    pub copy: Shared<IndexedDb>,
    pub http: FeedHttp,
    pub is_example: bool,
    tabs: &'static Tabs,
    commands: UnboundedSender<Command>,
    /// Until the session asks for the lock.
    unheard_commands: RefCell<Option<UnboundedReceiver<Command>>>,
    is_writer: Cell<bool>,
    watched: Cell<bool>,
    activity: RefCell<Activity>,
    /// Progress that waits to be announced.
    held_back: Cell<Option<Status>>,
    listeners: RefCell<Vec<UnboundedSender<Activity>>>,
}

impl Session {
    pub fn new(copy: FeedCopy<IndexedDb>, http: FeedHttp, tabs: &'static Tabs) -> Rc<Self> {
        let (commands, unheard) = unbounded();
        let status = copy.status(Activity::Idle);
        let session = Rc::new(Self {
            id: copy.id().clone(),
            is_example: is_example(&copy.service().feed_url),
            copy: SharedCopy::new(copy).into(),
            http,
            tabs,
            commands,
            unheard_commands: RefCell::new(Some(unheard)),
            is_writer: Cell::new(false),
            watched: Cell::new(false),
            activity: RefCell::new(Activity::Idle),
            held_back: Cell::new(None),
            listeners: RefCell::default(),
        });
        // A first read that was left halfway may be large, so it waits until the user returns to it.
        if status.complete {
            session.follow();
        }
        session.show(status, false, false);
        session
    }

    /// Someone opened this feed: read it now, and poll it more often.
    pub fn watch(self: &Rc<Self>) {
        self.watched.set(true);
        self.http.allow_listening();
        self.follow();
        self.obey(Command::Resume);
    }

    /// Typing the address of a feed that first came in a link or a backup vouches for it, now and later.
    pub async fn vouch(&self, entered: Entered) {
        self.http.vouch(&entered);
        if entered.by_hand && !self.copy.lock().await.entered().by_hand {
            // It waits in the queue until this tab is the writer.
            let _ = self.commands.unbounded_send(Command::Vouch(entered));
        }
    }

    /// Looks at a feed that nobody follows, unless that was done within `max_age`. Other tabs are not told, since they
    /// would start to read it.
    pub async fn poll_head(&self, max_age: Millis) {
        let is_wanted = || self.unheard_commands.borrow().is_some() && !self.is_closed();
        if !is_wanted() {
            return;
        }
        let (lock, patience) = (pin!(Lock::acquire(&self.id.0)), pin!(BrowserClock.sleep(HEAD_POLL_LOCK_WAIT)));
        let Either::Left((Ok(_lock), _)) = select(lock, patience).await else { return };
        let mut outcome = self.copy.lock().await.refresh().await.map_err(Into::into);
        let head_polled_at = self.copy.lock().await.status(Activity::Idle).head_polled_at;
        if outcome.is_ok() && is_wanted() && head_polled_at.is_none_or(|at| BrowserClock.now() - at >= max_age) {
            outcome = Syncer::new(&self.http, &BrowserClock, &self.copy, &drop).poll_head().await;
        }
        let activity = outcome.map_or_else(|fault| Activity::Stopped { fault, retry_at: None }, |()| Activity::Idle);
        let status = self.copy.lock().await.status(activity);
        if is_wanted() {
            self.show(status, self.http.uses_relay(), false);
        }
    }

    /// Queues for the lock, and follows the feed once it is granted.
    pub fn follow(self: &Rc<Self>) {
        let Some(commands) = self.unheard_commands.take() else { return };
        let session = Rc::clone(self);
        spawn_local(async move {
            if let Err(error) = session.write(commands).await {
                let stopped = Activity::Stopped { fault: error.into(), retry_at: None };
                session.show(session.copy.lock().await.status(stopped), false, false);
            }
        });
    }

    async fn write(self: &Rc<Self>, commands: UnboundedReceiver<Command>) -> Result<(), StoreError> {
        let _lock = Lock::acquire(&self.id.0).await?;
        if self.is_closed() {
            return Ok(());
        }
        self.copy.lock().await.refresh().await?;
        self.is_writer.set(true);
        if *self.activity.borrow() == Activity::Paused {
            self.obey(Command::Pause);
        }
        let observer = |status| self.announce_calmly(status);
        let interval = || if self.watched.get() { WATCHED_POLL } else { BACKGROUND_POLL };
        Syncer::new(&self.http, &BrowserClock, &self.copy, &observer).follow(commands, interval).await;
        Ok(())
    }

    /// Gives a command to the writer, in whichever tab, and tells what that does from now on.
    pub fn command(self: &Rc<Self>, command: Command) -> UnboundedReceiver<Activity> {
        let (listener, activities) = unbounded();
        self.listeners.borrow_mut().push(listener);
        self.follow();
        if self.is_writer.get() {
            self.obey(command)
        } else {
            self.tabs.tell(&News::Command(self.id.clone(), command))
        }
        activities
    }

    /// Only the writer acts on it.
    pub fn obey(&self, command: Command) {
        if self.is_writer.get() {
            let _ = self.commands.unbounded_send(command);
        }
    }

    /// Stops writing after the current commit, and gives up the lock.
    pub fn close(&self) {
        self.commands.close_channel();
        self.listeners.take();
    }

    fn is_closed(&self) -> bool {
        self.commands.is_closed()
    }

    pub async fn announce_again(&self) {
        if self.is_writer.get() {
            let copy = self.copy.lock().await;
            let activity = self.activity.borrow().clone();
            self.announce(copy.status(activity));
        }
    }

    /// Redrawing the page for every page of the feed would take a tenth of the reading's time.
    fn announce_calmly(self: &Rc<Self>, status: Status) {
        let is_reading = |activity: &Activity| matches!(activity, Activity::Reading { .. });
        if !(is_reading(&status.activity) && is_reading(&self.activity.borrow())) {
            self.announce(status);
        } else if self.held_back.replace(Some(status)).is_none() {
            let session = Rc::clone(self);
            spawn_local(async move {
                BrowserClock.sleep(PROGRESS_INTERVAL).await;
                session.held_back.take().into_iter().for_each(|status| session.announce(status));
            });
        }
    }

    fn announce(&self, status: Status) {
        self.held_back.take();
        let via_relay = self.http.uses_relay();
        if !self.is_closed() {
            self.tabs.tell(&News::Changed { id: self.id.clone(), activity: status.activity.clone(), via_relay });
        }
        self.show(status, via_relay, false);
    }

    /// Takes in what the writer in another tab has committed.
    pub async fn catch_up(&self, activity: Activity, via_relay: bool) {
        let mut copy = self.copy.lock().await;
        if !self.is_writer.get() {
            let activity = match copy.refresh().await {
                Ok(()) => activity,
                Err(error) => Activity::Stopped { fault: error.into(), retry_at: None },
            };
            self.show(copy.status(activity), via_relay, true);
        }
    }

    fn show(&self, status: Status, via_relay: bool, read_elsewhere: bool) {
        self.activity.replace(status.activity.clone());
        self.listeners.borrow_mut().retain(|listener| listener.unbounded_send(status.activity.clone()).is_ok());
        if !self.is_closed() {
            tell_page(&ToPage::Changed(Box::new(Feed {
                status,
                is_example: self.is_example,
                via_relay,
                read_elsewhere,
            })));
        }
    }
}
