//! A seeded week in which the publisher, the clock and our own process all misbehave, under two copies of one feed.

mod publisher;

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::rc::Rc;

use fastrand::Rng;
use ori_engine::{Activity, Command, Fault, FeedCopy, Lag, Shared};

use self::publisher::{BadPublisher, TROUBLES, Trouble};
use crate::support::*;

const DEFAULT_CASES: u64 = 60;
const STEPS: usize = 50;
const DOCUMENTS: u32 = 8;
const DAY: i64 = 24 * HOUR;

#[test]
fn a_bad_week_loses_nothing_and_keeps_nothing_retracted() {
    assert_every_seed_passes(DEFAULT_CASES, |seed| Week::new(seed, &Network::new(Time::default())).run());
}

/// Each once found a fault that few others do.
#[test]
fn the_rarest_weeks_pass_too() {
    for seed in [809, 2034, 2116, 2420, 2575, 3517, 4087, 4168, 4330, 4373] {
        Week::new(seed, &Network::new(Time::default())).run();
    }
}

struct Week<'a> {
    copies: Copies<'a>,
    bad: Rc<RefCell<BadPublisher>>,
    author: Author,
    random: Rng,
    /// In half of the weeks the feed keeps all its history.
    drops_history: bool,
    /// The titles that the publisher has retracted.
    retracted: HashSet<String>,
    /// Those that each copy has had in its files, and must keep unless they are retracted.
    held: [HashSet<String>; 2],
    /// The copy has yet to start afresh.
    has_old_numbers: [bool; 2],
}

impl<'a> Week<'a> {
    fn new(seed: u64, network: &'a Network) -> Self {
        let (mut random, copies) = (Rng::with_seed(seed), Copies::on(network));
        network.publisher.borrow_mut().set_page_size(random.usize(3..30));
        network.publisher.borrow_mut().set_stubs(random.bool());
        for organisation in [None, Some(A)] {
            copies.add(ORIGIN, organisation);
        }
        let replica = network.publisher.borrow().clone();
        let bad = BadPublisher {
            random: random.fork(),
            troubles: Vec::new(),
            replica,
            wrong_numbers: HashMap::new(),
            moves: 0,
        };
        let (bad, time) = (Rc::new(RefCell::new(bad)), network.time.clone());
        let answering = Rc::clone(&bad);
        network.intercept(move |url, primary| Some(answering.borrow_mut().answer(url, primary, time.true_time())));
        Self {
            copies,
            bad,
            author: Author { random: random.fork(), upserts: Vec::new() },
            drops_history: random.bool(),
            random,
            retracted: HashSet::new(),
            held: Default::default(),
            has_old_numbers: [false; 2],
        }
    }

    fn run(mut self) {
        (0..self.random.u8(4..25)).for_each(|_| self.write());
        self.copies.network.publisher.borrow_mut().upsert(A, "besluitenlijst", "Besluitenlijst");
        self.bad.borrow_mut().replica = self.copies.network.publisher.borrow().clone();
        for _ in 0..STEPS {
            self.time().advance(self.random.i64(SECOND..20 * MINUTE));
            self.step();
            self.assert_nothing_is_lost();
        }
        self.recover();
        let live = self.copies.network.publisher.borrow().live();
        for index in 0..2 {
            self.assert_equals_live_set(index);
        }
        let is_gone = |upsert: &&Upsert| !live.contains_key(&(upsert.code.to_owned(), upsert.id.clone()));
        // A redact in dropped history cannot be known of, if the resource has come back.
        let is_knowable = |upsert: &&Upsert| !self.drops_history || is_gone(upsert);
        let retracted = self.author.upserts.iter().filter(|upsert| self.retracted.contains(&upsert.title));
        assert_absent(
            &Vec::from_iter(retracted.filter(is_knowable).map(|upsert| &*upsert.title)),
            &self.copies.store.text(),
        );
    }

    fn time(&self) -> &'a Time {
        &self.copies.network.time
    }

    fn copy(&self, index: usize) -> Shared<MemoryStore> {
        Rc::clone(&self.copies.all.borrow()[index])
    }

    fn write(&mut self) {
        let mut publisher = self.copies.network.publisher.borrow_mut();
        let upserts_before = self.author.upserts.len();
        self.author.write(&mut publisher, DOCUMENTS);
        self.time().advance(SECOND);
        publisher.date_new_records(self.time().true_time());
        // Only what the feed gives later can show that a number was wrong.
        if self.author.upserts.len() > upserts_before && !self.drops_history && self.random.u8(..25) == 0 {
            let title = self.author.upserts[upserts_before].title.clone();
            self.bad.borrow_mut().wrong_numbers.insert(title, 31_000 + publisher.head());
        }
        let live = publisher.live();
        let gone = self
            .author
            .upserts
            .iter()
            .filter(|upsert| !live.contains_key(&(upsert.code.to_owned(), upsert.id.clone())));
        self.retracted.extend(gone.map(|upsert| upsert.title.clone()));
    }

    fn step(&mut self) {
        let publisher = &self.copies.network.publisher;
        match self.random.u8(..40) {
            0..10 => (0..self.random.u8(1..5)).for_each(|_| self.write()),
            10..14 => self.bad.borrow_mut().troubles.push(self.random.choice(TROUBLES).unwrap()),
            14..17 => self.bad.borrow_mut().troubles.clear(),
            17 | 18 => self.bad.borrow_mut().replica = publisher.borrow().clone(),
            19 => publisher.borrow_mut().expire_cursors(),
            20 | 21 if self.drops_history => {
                let through = self.random.u64(..=publisher.borrow().head());
                publisher.borrow_mut().drop_history_through(through);
            }
            22 => self.bad.borrow_mut().moves += 1,
            23 => self.time().set_clock_by(self.random.i64(-2 * HOUR..2 * HOUR)),
            24 if self.random.u8(..3) == 0 => self.renumber(),
            25..29 => self.kill_a_sync(),
            _ => {
                let index = self.random.usize(..2);
                self.sync(index);
            }
        }
    }

    fn renumber(&mut self) {
        let mut publisher = self.copies.network.publisher.borrow_mut();
        publisher.renumber();
        self.bad.borrow_mut().wrong_numbers.clear();
        if self.random.bool() {
            publisher.expire_cursors();
        }
        drop(publisher);
        (0..self.random.u8(..40)).for_each(|_| self.write());
        self.bad.borrow_mut().replica = self.copies.network.publisher.borrow().clone();
        self.has_old_numbers = [true; 2];
    }

    /// At any await, with a store that may fail. The next process knows only what is stored.
    fn kill_a_sync(&mut self) {
        let mishap = self.random.choice([Mishap::ReadFails, Mishap::CommitFails, Mishap::FailsAfterLanding]).unwrap();
        self.copies.store.mishap.set(self.random.bool().then(|| (mishap, self.random.u32(..8))));
        let index = self.random.usize(..2);
        let copy = self.copy(index);
        run_for_polls(self.time(), self.random.usize(1..120), self.copies.sync_and_share(&copy));
        self.copies.store.mishap.set(None);
        for copy in self.copies.all.borrow().iter() {
            let mut copy = copy.try_lock().unwrap();
            *copy = run(FeedCopy::open(self.copies.store.clone(), copy.id().clone())).unwrap().unwrap();
        }
    }

    fn sync(&mut self, index: usize) -> bool {
        let copy = self.copy(index);
        match self.time().run(self.copies.sync_and_share(&copy)) {
            Ok(()) => self.assert_what_it_says(index),
            Err(Fault::Restarted | Fault::Moved(_)) => {
                assert!(self.has_old_numbers[index], "a feed that has kept its numbers is said to have started again");
                self.time().run(self.copies.obey(&copy, Command::StartAfresh)).unwrap();
                self.has_old_numbers[index] = false;
                self.held[index].clear();
                return false;
            }
            Err(_) => return false,
        }
        true
    }

    /// After a sync that ended well.
    fn assert_what_it_says(&self, index: usize) {
        let (copy, bad) = (self.copy(index), self.bad.borrow());
        if self.has_old_numbers.contains(&true) {
            return;
        }
        let status = copy.try_lock().unwrap().status(Activity::Idle);
        let lags_unseen =
            bad.troubles.iter().any(|trouble| matches!(trouble, Trouble::Failover | Trouble::MixedReplicas))
                || (bad.troubles.contains(&Trouble::EndsEarly) && status.organisation.is_some());
        if status.lag == Lag::Exactly(0) && !lags_unseen && !self.drops_history && status.unseen.is_empty() {
            self.assert_equals_live_set(index);
        }
        let retracted = retracted_titles(&mut copy.try_lock().unwrap(), &self.author.upserts);
        let retracted = Vec::from_iter(retracted.into_iter().filter(|title| self.retracted.contains(*title)));
        assert_absent(&retracted, &self.copies.store.text_of(&status.id));
    }

    fn assert_equals_live_set(&self, index: usize) {
        let copy = self.copy(index);
        let mut copy = copy.try_lock().unwrap();
        let mut live = self.copies.network.publisher.borrow().live();
        live.retain(|(code, _), _| copy.covers(code));
        let (held, live) = (BTreeSet::from_iter(titles(&mut copy)), BTreeSet::from_iter(live));
        assert_eq!(Vec::from_iter(held.difference(&live)), Vec::from_iter(live.difference(&held)), "copy {index}");
    }

    fn assert_nothing_is_lost(&mut self) {
        // Under a new numbering the old content is to go anyway.
        for index in (0..2).filter(|index| !self.has_old_numbers[*index]) {
            let files = self.copies.store.text_of(self.copy(index).try_lock().unwrap().id());
            let present = titles_in(&files);
            let lost = self.held[index]
                .iter()
                .find(|title| !present.contains(title.as_str()) && !self.retracted.contains(*title));
            assert_eq!(lost, None, "copy {index} has lost a version that was never retracted");
            self.held[index].extend(present.into_iter().map(str::to_owned));
        }
    }

    /// The publisher is well again and goes on publishing, and the user syncs once a week.
    fn recover(&mut self) {
        self.bad.borrow_mut().troubles.clear();
        for week in 0..3 {
            let title = format!("Besluitenlijst {week}");
            for code in [A, B] {
                self.copies.network.publisher.borrow_mut().upsert(code, "besluitenlijst", &title);
            }
            self.time().advance(7 * DAY);
            for index in 0..2 {
                assert!(self.sync(index) || self.sync(index), "copy {index} cannot read a sound feed");
            }
        }
    }
}
