//! Keeps a list of feeds current unattended, and says once when something goes wrong and once when it is over.
//!
//! Each round starts a visit to every feed. A visit leaves what it saw in the [`State`], from which the alerts and the
//! [`Board`] are derived. The host stores that state and delivers the alerts.

mod alerts;
mod board;
mod copies;
mod feed;
mod findings;
mod retractions;
mod state;
mod turns;
mod visit;

use std::cell::{Cell, RefCell, RefMut};
use std::collections::HashMap;
use std::pin::pin;

use futures::channel::mpsc;
use futures::future::{Either, join, select};
use futures::stream::FuturesUnordered;
use futures::{FutureExt, StreamExt};
use ori_copy::{CopyId, Entered, Store, StoreError};
use ori_feed::{Http, Millis};
use ori_import::feed_list::Entry;

pub use self::alerts::{Alert, Event, Happening, Kind, Subject};
pub use self::board::{Board, FeedRow, PublicEvent, Row, Standing};
use self::copies::Copies;
pub use self::feed::{Day, FailedRule, Leak, Trouble};
pub use self::state::{STATE_FORMAT, State};
use self::turns::Turns;
use self::visit::Target;
use crate::basics::Clock;
use crate::check::Level;
use crate::jobs::screen::Reader;

/// What a round has seen is published without waiting for feeds that have been silent for this long.
const STRAGGLER_WAIT: Millis = 10_000;
/// And in a long round no less often than this.
const LONGEST_UNPUBLISHED: Millis = 120_000;

pub trait Host {
    type Store: Store + Clone;
    type Http: Http;
    type Clock: Clock;
    type Reader: Reader;

    fn store(&self) -> &Self::Store;

    fn clock(&self) -> &Self::Clock;

    fn http(&self, entered: &Entered) -> Self::Http;

    /// None if documents are not to be screened.
    fn reader(&self) -> Option<&Self::Reader>;

    /// Makes this process the copy's one writer, until it unlocks it.
    fn lock(&self, copy: &CopyId) -> Result<(), StoreError>;

    fn unlock(&self, copy: &CopyId);

    /// A random number, for a new copy.
    fn salt(&self) -> u64;
}

#[derive(Debug, Clone)]
pub struct Settings {
    pub interval: Millis,
    pub check_interval: Millis,
    pub stale_after: Millis,
    /// The least grave finding that is worth an alert. A leak always is.
    pub alert_level: Level,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Rounds {
    One,
    Endless,
}

pub struct Watcher<'a, H: Host> {
    host: &'a H,
    settings: Settings,
    state: RefCell<State>,
    copies: Copies,
    turns: Turns,
    /// In elapsed time.
    next_round: Cell<Millis>,
}

impl<'a, H: Host> Watcher<'a, H> {
    pub fn new(host: &'a H, settings: Settings, state: State) -> Self {
        let next_round = Cell::new(host.clock().elapsed());
        Self { host, settings, state: state.into(), copies: Copies::default(), turns: Turns::default(), next_round }
    }

    /// Do not hold it across an await.
    pub fn state(&self) -> RefMut<'_, State> {
        self.state.borrow_mut()
    }

    pub fn board(&self) -> Board {
        let clock = self.host.clock();
        let wait = (self.next_round.get() - clock.elapsed()).max(0);
        Board::of(&self.state(), clock.now(), clock.now() + wait)
    }

    /// `publish` is called when a round has ended, and sooner if some feed keeps it waiting. The rounds go on meanwhile.
    pub async fn run(&self, list: &[Entry], rounds: Rounds, publish: impl AsyncFn()) {
        let (news, mut heard) = mpsc::unbounded();
        let publisher = async {
            while heard.next().await.is_some() {
                while heard.try_recv().is_ok() {}
                self.state().conclude(list, &self.settings, self.host.clock().now());
                publish().await;
            }
        };
        join(self.run_rounds(list, rounds, move || drop(news.unbounded_send(()))), publisher).await;
    }

    /// Erases retracted content that a stop in the middle of a round has left.
    pub async fn erase_leftovers(&self) {
        self.copies.erase_leftovers(self).await;
    }

    async fn run_rounds(&self, list: &[Entry], rounds: Rounds, tell: impl Fn()) {
        let clock = self.host.clock();
        let (mut visits, mut busy) = (FuturesUnordered::new(), HashMap::new());
        let visit = |target: Target| async move { (target.name(), Box::pin(self.visit(target)).await) };
        let (mut has_begun, mut unpublished_since) = (false, None);
        loop {
            let mut targets = Vec::<Target>::new();
            if !has_begun || (rounds == Rounds::Endless && clock.elapsed() >= self.next_round.get()) {
                has_begun = true;
                self.next_round.set(clock.elapsed() + self.settings.interval);
                self.copies.begin_round(self.host.store()).await;
                targets.extend(list.iter().cloned().map(Target::Entry));
            } else {
                let until_round = (rounds == Rounds::Endless).then(|| self.next_round.get() - clock.elapsed());
                let patience = unpublished_since.map(|_| STRAGGLER_WAIT);
                let alarm = match until_round.into_iter().chain(patience).min() {
                    Some(wait) => clock.sleep(wait).left_future(),
                    None => std::future::pending().right_future(),
                };
                let ended =
                    async { if visits.is_empty() { std::future::pending().await } else { visits.next().await } };
                let has_waited = match select(pin!(ended), pin!(alarm)).await {
                    Either::Left((Some((name, onward)), _)) => {
                        busy.remove(&name);
                        targets = onward;
                        unpublished_since = unpublished_since.or(Some(clock.elapsed()));
                        false
                    }
                    _ => true,
                };
                let is_overdue = unpublished_since.is_some_and(|since| clock.elapsed() - since >= LONGEST_UNPUBLISHED);
                let has_ended = visits.is_empty() && targets.is_empty();
                if (has_waited || is_overdue || has_ended) && unpublished_since.take().is_some() {
                    tell();
                }
            }
            for target in targets {
                let (name, round) = (target.name(), self.next_round.get());
                match busy.get(&name) {
                    None => {
                        busy.insert(name, round);
                        visits.push(visit(target));
                    }
                    // Two lines may lead to one feed.
                    Some(its_round) if *its_round == round => {}
                    Some(_) => self.state().feeds.get_mut(&name).into_iter().for_each(|feed| feed.is_overdue = true),
                }
            }
            if rounds == Rounds::One && visits.is_empty() {
                return;
            }
        }
    }
}
