//! Whatever happens in between, a copy ends as the publisher's live set and holds nothing that it saw retracted.

use std::cell::RefCell;
use std::collections::HashSet;
use std::rc::Rc;

use fastrand::Rng;
use futures::{StreamExt, stream};
use ori_demo::FaultKind;
use ori_engine::query::{Exported, Filter, RecordQuery, Shown};
use ori_engine::{Command, FeedCopy, Lag, Start};
use ori_feed::{Failure, Op};

use crate::support::*;

const DEFAULT_CASES: u64 = 80;
const STEPS: usize = 40;
const PASSING_FAULTS: [FaultKind; 7] = [
    FaultKind::HtmlForJson,
    FaultKind::CutOff,
    FaultKind::CursorLoop,
    FaultKind::RateLimited,
    FaultKind::Unavailable,
    FaultKind::ServerError,
    FaultKind::ExpiredCursors,
];

/// `PROPERTY_CASES` asks for more seeds.
#[test]
fn any_interleaving_ends_with_the_publishers_live_set() {
    let cases = std::env::var("PROPERTY_CASES").map_or(DEFAULT_CASES, |cases| cases.parse().unwrap());
    let mut erased = 0;
    for seed in 0..cases {
        let outcome = std::panic::catch_unwind(|| Case::new(seed).run());
        erased += outcome.unwrap_or_else(|_| panic!("seed {seed} fails"));
    }
    assert!(erased as u64 > cases, "the cases hardly retract anything");
}

struct Case {
    rig: Rig,
    reader: FeedCopy<MemoryStore>,
    author: Rc<RefCell<Author>>,
    random: Rng,
    documents: u32,
}

impl Case {
    fn new(seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        let mut author = Author { random: random.fork(), upserts: Vec::new() };
        // Only a long history fills more than one segment, and so leaves work for a later erasure.
        let (documents, history) = if seed.is_multiple_of(16) { (60, 330) } else { (6, random.u32(..25)) };
        let organisation = (random.u8(..3) == 0).then_some(A);
        let start = if random.u8(..4) == 0 { Start::Snapshot } else { Start::History };
        let rig = Rig::with(organisation, start, |publisher| {
            publisher.set_stubs(random.bool());
            publisher.set_page_size(documents as usize * 2);
            (0..history).for_each(|_| author.write(publisher, documents));
        });
        Self { reader: rig.second_instance(), rig, author: Rc::new(RefCell::new(author)), random, documents }
    }

    /// Gives the number of titles that had to be erased.
    fn run(mut self) -> usize {
        self.disturb_requests();
        (0..STEPS).for_each(|_| self.step());
        self.settle();

        let Self { rig, reader, author, .. } = &mut self;
        let status = rig.status();
        let mut expected = rig.publisher().live();
        expected.retain(|(code, _), _| status.organisation.as_ref().is_none_or(|only| only == code));
        assert_eq!((status.complete, status.lag, status.head), (true, Lag::Exactly(0), Some(rig.publisher().head())));
        assert_eq!(status.counts.unwrap().live as usize, expected.len());
        let files = rig.store.text();
        assert!(expected.values().all(|title| files.contains(title)), "the search cannot see titles");

        let upserts = &author.borrow().upserts;
        let mut erased = retracted_titles(&mut rig.copy.try_lock().unwrap(), upserts);
        let is_gone = |upsert: &&Upsert| !expected.contains_key(&(upsert.code.to_owned(), upsert.id.clone()));
        erased.extend(upserts.iter().filter(is_gone).map(|upsert| upsert.title.as_str()));
        assert_absent(&erased, &files);

        run(reader.refresh()).unwrap();
        let mut reopened = rig.second_instance();
        let mut writer = rig.copy.try_lock().unwrap();
        assert_absent(&erased, &all_answers(&mut writer));
        let log = ask(&mut writer, whole_log(Filter::default()));
        for copy in [&mut *writer, reader, &mut reopened] {
            assert_eq!(titles(copy), expected);
            assert_eq!(ask(copy, whole_log(Filter::default())), log);
        }
        assert_eq!(log.total, status.counts.unwrap().records);
        let mut numbers = HashSet::new();
        for row in log.rows {
            assert!(numbers.insert(row.number), "{:?} is doubled", row.number);
            if let Shown::Title(title) = row.shown {
                assert!(upserts.iter().any(|upsert| Some(upsert.number) == row.number && upsert.title == title));
            }
        }
        erased.len()
    }

    /// Between any two pages the publisher may write or forget, and the network may fail.
    fn disturb_requests(&mut self) {
        let (author, mut random, documents) = (Rc::clone(&self.author), self.random.fork(), self.documents);
        self.rig.network.intercept(move |_, publisher| {
            match random.u8(..60) {
                0..12 => author.borrow_mut().write(publisher, documents),
                12 => publisher.expire_cursors(),
                13 => return Some(Err(Failure::Unreachable)),
                _ => {}
            }
            None
        });
    }

    fn step(&mut self) {
        let Self { rig, random, .. } = self;
        match random.u8(..24) {
            0..6 => {
                (0..random.u8(1..5)).for_each(|_| self.author.borrow_mut().write(&mut rig.publisher(), self.documents))
            }
            6 => rig.publisher().set_page_size(random.usize(1..6) * self.documents as usize / 6),
            7 => rig.publisher().set_stubs(random.bool()),
            8 if random.bool() => {
                let through = random.u64(..=rig.publisher().head());
                rig.publisher().drop_history_through(through);
            }
            8 => rig.publisher().expire_cursors(),
            9 => {
                let fault = ori_demo::Fault::new(random.choice(PASSING_FAULTS).unwrap());
                rig.publisher().set_fault(Some(fault.times(random.u32(1..4))));
            }
            10 => rig.time.advance(random.i64(MINUTE..2 * HOUR)),
            11 => rig.restart(),
            12 => {
                run(self.reader.refresh()).unwrap();
                assert_obeys_retractions(&mut self.reader, &self.author.borrow().upserts);
            }
            13 => assert_obeys_retractions(&mut rig.copy.try_lock().unwrap(), &self.author.borrow().upserts),
            // Another tab takes over, with whatever it remembers.
            14 => std::mem::swap(&mut self.reader, &mut rig.copy.try_lock().unwrap()),
            _ => self.work(),
        }
    }

    /// A sync or a command, with a store that may fail, dropped at any await.
    fn work(&mut self) {
        let Self { rig, random, .. } = self;
        let mishap = random.choice([Mishap::ReadFails, Mishap::CommitFails, Mishap::FailsAfterLanding]).unwrap();
        rig.store.mishap.set(random.bool().then(|| (mishap, random.u32(..5))));
        let commands = [Command::SkipToSnapshot, Command::ReadHistory, Command::ReadHistory, Command::Pause];
        let command = commands.get(random.usize(..12)).cloned();
        let polls = if command.is_some() || random.bool() { random.usize(1..50) } else { 2000 };
        rig.with_syncer(|syncer| match command {
            Some(Command::Pause) => {
                let commands = stream::iter([Command::Pause, Command::Resume]).then(async |command| {
                    stream::iter(0..polls / 3).for_each(|_| pause()).await;
                    command
                });
                run_for_polls(&rig.time, polls, syncer.follow(Box::pin(commands).chain(stream::pending()), || POLL));
            }
            Some(command) => {
                let commands = stream::iter([command]).chain(stream::pending());
                run_for_polls(&rig.time, polls, syncer.follow(commands, || POLL));
            }
            None => {
                if run_for_polls(&rig.time, polls, syncer.sync()) == Some(Ok(())) {
                    rig.store.mishap.set(None);
                    let author = self.author.borrow();
                    assert_absent(
                        &retracted_titles(&mut rig.copy.try_lock().unwrap(), &author.upserts),
                        &rig.store.text(),
                    );
                }
            }
        });
        rig.store.mishap.set(None);
    }

    fn settle(&self) {
        let rig = &self.rig;
        rig.network.restore();
        rig.publisher().set_fault(None);
        rig.time.advance(2 * MINUTE);
        rig.sync().unwrap();
        // What is in doubt takes a second snapshot, or the user's word if the snapshot is empty.
        rig.time.advance(HOUR);
        rig.sync().unwrap();
        let status = rig.status();
        let is_covered = |code: &String| status.organisation.as_ref().is_none_or(|only| only == code);
        if !rig.publisher().live().keys().any(|(code, _)| is_covered(code)) {
            rig.command(Command::ConfirmDoubted);
        }
    }
}

/// This holds at every moment, also before erasure.
fn assert_obeys_retractions(copy: &mut FeedCopy<MemoryStore>, upserts: &[Upsert]) {
    assert_absent(&retracted_titles(copy, upserts), &all_answers(copy));
}

fn all_answers(copy: &mut FeedCopy<MemoryStore>) -> String {
    let log = ask(copy, whole_log(Filter::default())).rows;
    let upserts = log.iter().filter(|row| row.op == Op::Upsert);
    let details: Vec<_> = upserts.rev().take(8).map(|row| ask(copy, RecordQuery(row.reference))).collect();
    format!("{log:?} {details:?} {:?} {:?}", export(copy, Exported::Live), export(copy, Exported::Retractions))
}
