//! One copy in this tab: as its writer once the lock is ours, and until then as a follower of the tab that has it.

use std::cell::{Cell, RefCell};
use std::pin::pin;
use std::rc::Rc;

use futures::StreamExt;
use futures::channel::mpsc::{UnboundedReceiver, UnboundedSender, unbounded};
use futures::future::{AbortHandle, Either, abortable, select};
use ori_engine::{
    Activity, Clock, Command, CopyId, Entered, FeedCopy, Lag, Notes, Shared, SharedCopy, Status, StoreError, Syncer,
    share_retractions,
};
use ori_feed::Millis;
use ori_messages::{Feed, ToPage};
use wasm_bindgen_futures::spawn_local;

use crate::IndexedDb;
use crate::browser::{BrowserClock, tell_page};
use crate::example::is_example;
use crate::http::FeedHttp;
use crate::inspector::Inspector;
use crate::lock::Lock;
use crate::on_demand;
use crate::tabs::News;

const WATCHED_POLL: Millis = 10_000;
const BACKGROUND_POLL: Millis = 120_000;
const PROGRESS_INTERVAL: Millis = 400;
/// A tab that holds the lock for longer is reading the feed, and will tell of it.
const HEAD_POLL_LOCK_WAIT: Millis = 5_000;
/// A first read with more than this to go waits until the user returns to it.
const LARGE_REST: u64 = 50_000;

pub struct Session {
    pub id: CopyId,
    pub copy: Shared<IndexedDb>,
    pub http: FeedHttp,
    pub is_example: bool,
    inspector: &'static Inspector,
    commands: UnboundedSender<Command>,
    /// Until the session asks for the lock.
    unheard_commands: RefCell<Option<UnboundedReceiver<Command>>>,
    is_writer: Cell<bool>,
    watched: Cell<bool>,
    has_repaired: Cell<bool>,
    head_polls: RefCell<Vec<AbortHandle>>,
    activity: RefCell<Activity>,
    /// Progress that waits to be announced.
    held_back: Cell<Option<Status>>,
    listeners: RefCell<Vec<UnboundedSender<Activity>>>,
}

impl Session {
    pub fn new(copy: FeedCopy<IndexedDb>, http: FeedHttp, inspector: &'static Inspector) -> Rc<Self> {
        let (commands, unheard) = unbounded();
        let status = copy.status(Activity::Idle);
        let has_little_to_go = matches!(status.lag, Lag::Exactly(rest) | Lag::AtMost(rest) if rest <= LARGE_REST);
        let was_whole = copy.is_read_whole() || copy.summary().upkeep.files.is_some();
        let goes_on = was_whole || (has_little_to_go && copy.summary().counts.records > 0);
        let needs_erasing = copy.needs_erasing() || copy.summary().upkeep.has_title_hashes;
        let session = Rc::new(Self {
            id: copy.id().clone(),
            is_example: is_example(&copy.service().feed_url),
            copy: SharedCopy::new(copy).into(),
            http,
            inspector,
            commands,
            unheard_commands: RefCell::new(Some(unheard)),
            is_writer: Cell::new(false),
            watched: Cell::new(false),
            has_repaired: Cell::new(false),
            head_polls: RefCell::default(),
            activity: RefCell::new(Activity::Idle),
            held_back: Cell::new(None),
            listeners: RefCell::default(),
        });
        if goes_on {
            session.follow();
        } else if needs_erasing {
            spawn_local(Rc::clone(&session).erase());
        }
        session.show(status, false, false);
        session
    }

    /// For a feed that nobody follows. A tab that holds the lock erases by itself.
    async fn erase(self: Rc<Self>) {
        let Ok(_lock) = Lock::acquire(&self.id.0).await else { return };
        if !self.is_closed() {
            let activity = match Syncer::new(&self.http, &BrowserClock, &self.copy, &drop).erase().await {
                Ok(()) => Activity::Idle,
                Err(error) => Activity::Stopped { fault: error.into(), retry_at: None },
            };
            self.show(self.copy.lock().await.status(activity), false, false);
        }
    }

    /// After a query has come upon damage. Once, since not all damage can be mended.
    pub fn repair(self: &Rc<Self>) {
        if !self.has_repaired.replace(true) {
            self.command(Command::Repair);
        }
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

    /// The user has opened it, so it stays when the copy that it was made for is removed.
    pub async fn keep(self: &Rc<Self>) {
        if let Some(keep) = Notes::to_keep(&*self.copy.lock().await) {
            self.inspector.tabs.tell(&News::Command(self.id.clone(), Command::Note(keep.clone())));
            let _ = self.commands.unbounded_send(Command::Note(keep));
        }
    }

    /// Looks at a feed that nobody follows, unless that was done within `max_age`. Other tabs are not told, since they
    /// would start to read it.
    pub async fn poll_head(&self, max_age: Millis) {
        let (poll, handle) = abortable(self.poll_head_as_writer(max_age));
        self.head_polls.borrow_mut().push(handle.clone());
        let _ = poll.await;
        handle.abort();
        self.head_polls.borrow_mut().retain(|poll| !poll.is_aborted());
    }

    pub fn is_writer(&self) -> bool {
        self.is_writer.get() && !self.is_closed()
    }

    pub fn is_waiting_for_next_poll(&self) -> bool {
        let activity = self.activity.borrow();
        self.unheard_commands.borrow().is_none()
            && (activity.has_read_all() || matches!(*activity, Activity::Stopped { .. }))
    }

    /// A feed that hangs must not keep the lock from whoever wants to read or remove the copy.
    fn stop_head_polls(&self) {
        self.head_polls.take().iter().for_each(AbortHandle::abort);
    }

    async fn poll_head_as_writer(&self, max_age: Millis) {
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
        self.stop_head_polls();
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
        let (sync_ended, sync_ends) = unbounded();
        let observer = |status: Status| {
            if status.activity.has_read_all() || matches!(status.activity, Activity::Stopped { .. }) {
                let _ = sync_ended.unbounded_send(());
            }
            self.announce_calmly(status);
        };
        let interval = || if self.watched.get() { WATCHED_POLL } else { BACKGROUND_POLL };
        let syncer = Syncer::new(&self.http, &BrowserClock, &self.copy, &observer);
        let check =
            async |check, retries| on_demand::check(self.inspector.load_on_demand, &syncer, check, retries).await;
        let following = syncer.follow_with(commands, interval, check);
        select(pin!(following), pin!(sync_ends.for_each(|()| self.share_retractions()))).await;
        Ok(())
    }

    async fn share_retractions(&self) {
        if self.copy.lock().await.has_unshared_rows() {
            let _turn = self.inspector.jobs.take_turn().await;
            if let Err(error) = share_retractions(&self.inspector, &self.copy).await {
                log::warn!("copy {}: not held against the others: {error:?}", self.id);
            }
        }
    }

    /// Gives a command to the writer, in whichever tab, and tells what that does from now on.
    pub fn command(self: &Rc<Self>, command: Command) -> UnboundedReceiver<Activity> {
        let (listener, activities) = unbounded();
        self.listeners.borrow_mut().push(listener);
        self.follow();
        if self.is_writer.get() {
            self.obey(command)
        } else {
            self.inspector.tabs.tell(&News::Command(self.id.clone(), command))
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
        self.stop_head_polls();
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
            self.inspector.tabs.tell(&News::Changed {
                id: self.id.clone(),
                activity: status.activity.clone(),
                via_relay,
            });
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
