//! Seeded chains of up to five feeds, in which aggregators drop, weaken, delay and invent retractions, files linger and
//! hosts fail. The oracle asks the publishers themselves what they serve.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;

use fastrand::Rng;
use ori_demo::Scripted;
use ori_engine::chain::{Scope, TraceError};
use ori_engine::query::Filter;
use ori_engine::{Clock, Grade};
use ori_feed::Response;
use url::Url;

use crate::support::world::*;
use crate::support::*;

const DEFAULT_CASES: u64 = 120;
const STEPS: usize = 36;
const DOCUMENTS: [&str; 2] = ["doc-0", "doc-1"];

#[test]
fn no_trace_is_complete_while_a_feed_serves_it_and_none_cries_wolf() {
    assert_every_seed_passes(DEFAULT_CASES, |seed| Story::new(seed).run());
}

/// Each once found a fault that few others do.
#[test]
fn the_rarest_stories_pass_too() {
    [266, 300, 333, 578, 961, 1159].into_iter().for_each(|seed| Story::new(seed).run());
}

/// What the servers do wrong now.
#[derive(Default)]
struct Troubles {
    /// Each a feed, and the part of an address for which it answers 503.
    outages: Vec<(usize, &'static str)>,
    /// The documents whose files stay, whatever is retracted.
    lingering: BTreeSet<&'static str>,
    /// The aggregator that does not say where it reads.
    hides_herkomst: Option<usize>,
}

impl Troubles {
    fn spoil(&self, url: &Url, response: &mut Response) {
        if self.outages.iter().any(|(hop, part)| is_on(*hop, url) && url.path().contains(part)) {
            replace_answer(response, 503, "text/plain");
        } else if self.lingering.iter().any(|id| url.path().starts_with(&format!("/bestanden/{A}/{id}/"))) {
            replace_answer(response, 200, "application/pdf");
        } else if self.hides_herkomst.is_some_and(|hop| is_on(hop, url)) {
            hide_herkomst(response);
        }
    }
}

/// A version that the source has retracted.
struct Retracted {
    id: &'static str,
    title: String,
    is_redacted: bool,
}

struct Story {
    world: World,
    random: Rng,
    troubles: Rc<RefCell<Troubles>>,
    /// The feed that each one reads. The first reads none.
    upstream: Vec<usize>,
    /// The user's feeds. Traces begin at the first.
    held: Vec<usize>,
    aggregators_are_honest: bool,
    published: Vec<(&'static str, String)>,
    retracted: Vec<Retracted>,
}

impl Story {
    fn new(seed: u64) -> Self {
        let (world, mut random, troubles) = (World::new(), Rng::with_seed(seed), Rc::<RefCell<Troubles>>::default());
        let feeds = random.usize(2..=HOSTS.len());
        let upstream = Vec::from_iter((0..feeds).map(|hop| random.usize(hop.saturating_sub(2)..hop.max(1))));
        let mut held = Vec::from_iter(0..feeds);
        random.shuffle(&mut held);
        held.truncate(random.usize(1..=feeds));
        // Nothing could show such an aggregator's source to a user who lacks it.
        if held.contains(&0) && random.u8(..3) == 0 {
            troubles.borrow_mut().hides_herkomst = Some(random.usize(1..feeds));
        }
        let spoiling = Rc::clone(&troubles);
        world.tamper(move |url, response| spoiling.borrow().spoil(url, response));
        let aggregators_are_honest = random.u8(..5) < 2;
        Self {
            world,
            random,
            troubles,
            upstream,
            held,
            aggregators_are_honest,
            published: Vec::new(),
            retracted: Vec::new(),
        }
    }

    fn run(mut self) {
        self.world.write(|[source, ..]| [A, B].map(|code| source.upsert(code, "blijvend", "Besluitenlijst")));
        self.catch_up();
        self.held.iter().for_each(|hop| drop(self.world.copy(*hop)));
        self.world.sync(self.held[0]).unwrap();
        (0..STEPS).for_each(|_| self.step());
        self.trace_and_judge();

        let hides_herkomst = self.troubles.borrow().hides_herkomst;
        self.troubles.replace(Troubles { hides_herkomst, ..Troubles::default() });
        self.catch_up();
        self.trace_and_judge();
        if self.aggregators_are_honest {
            self.assert_all_clear();
        }
    }

    fn step(&mut self) {
        let (id, hop) = (DOCUMENTS[self.random.usize(..2)], self.random.usize(..self.upstream.len()));
        let roll = self.random.u8(..40);
        match roll {
            0..8 => {
                let title = format!("Titel <{}>", self.published.len());
                self.world.write(|[source, ..]| source.upsert(A, id, &title));
                self.published.push((id, title));
                if self.random.bool() {
                    self.catch_up();
                }
            }
            8..14 => self.retract(id, roll.is_multiple_of(2)),
            14..22 => self.take(hop, Scripted::take_from),
            22..25 if !self.aggregators_are_honest => self.take(hop, Scripted::take_dropping_retractions),
            25..27 if !self.aggregators_are_honest => self.take(hop, Scripted::take_weakening_redacts),
            27 if !self.aggregators_are_honest && hop > 0 => self.world.write(|all| all[hop].delete(A, id)),
            28 => _ = self.troubles.borrow_mut().lingering.insert(id),
            29 | 30 => {
                let part = self.random.choice(["", "/feed", "/snapshot", "/organisaties/", "/bestanden/"]).unwrap();
                self.troubles.borrow_mut().outages.push((hop, part));
            }
            31..34 => self.troubles.borrow_mut().outages.clear(),
            34..38 if self.held.contains(&hop) => _ = self.world.sync(hop),
            38 => self.trace_and_judge(),
            _ => {}
        }
    }

    fn retract(&mut self, id: &'static str, is_redacted: bool) {
        self.world.write(|[source, ..]| if is_redacted { source.redact(A, id) } else { source.delete(A, id) });
        let versions = self.published.iter().filter(|(own, _)| *own == id);
        self.retracted.extend(versions.map(|(_, title)| Retracted { id, title: title.clone(), is_redacted }));
    }

    /// Until its next turn the aggregator says truthfully how far it has read.
    fn take(&self, hop: usize, take: fn(&mut Scripted, &Scripted)) {
        let now = self.world.web.time.now();
        if let Ok([reader, upstream]) = self.world.publishers().get_disjoint_mut([hop, self.upstream[hop]]) {
            take(reader, upstream);
            reader.set_updated(A, Some(now));
        }
        self.world.write(|_| ());
    }

    fn catch_up(&self) {
        (1..self.upstream.len()).for_each(|hop| self.take(hop, Scripted::take_from));
    }

    /// The user's feeds, and all that their `herkomst` leads to.
    fn feeds_in_reach(&self) -> BTreeSet<usize> {
        let hidden = self.troubles.borrow().hides_herkomst;
        let above = |hop: &usize| (*hop > 0 && Some(*hop) != hidden).then(|| self.upstream[*hop]);
        self.held.iter().flat_map(|hop| std::iter::successors(Some(*hop), above)).collect()
    }

    /// Whether a feed in reach has a retracted version live, or a redacted one in its history.
    fn is_served(&self, id: &str) -> bool {
        let (now, mut publishers) = (self.world.web.time.now(), self.world.publishers());
        self.feeds_in_reach().into_iter().any(|hop| {
            let history = publishers[hop].respond(&format!("{}?limit=1000", feed_url(hop)), now).unwrap().body;
            let (history, live) = (String::from_utf8(history).unwrap(), publishers[hop].live());
            let mut retracted = self.retracted.iter().filter(|version| version.id == id);
            retracted.any(|version| {
                live.values().any(|title| *title == version.title)
                    || (version.is_redacted && history.contains(&version.title))
            })
        })
    }

    fn has_lingering_file(&self, id: &str) -> bool {
        self.troubles.borrow().lingering.contains(id) && self.retracted.iter().any(|version| version.id == id)
    }

    fn trace_and_judge(&mut self) {
        if self.random.bool() {
            let period = self.world.trace_period(self.held[0], &Filter::default(), &Scope::default());
            let verdict = period.verdict();
            assert!(!verdict.is_complete() || !DOCUMENTS.iter().any(|id| self.is_served(id)), "{period:#?}");
            assert!(
                verdict.grade() != Grade::Clear || !DOCUMENTS.iter().any(|id| self.has_lingering_file(id)),
                "{period:#?}"
            );
            return;
        }
        for id in DOCUMENTS {
            match self.world.trace(self.held[0], &key(A, id).to_string(), &Scope::default()) {
                Ok(trace) => {
                    assert!(!trace.conclusion().is_complete() || !self.is_served(id), "{trace:#?}");
                    let is_clear = trace.with_others().all(|trace| trace.verdict().grade() == Grade::Clear);
                    assert!(!is_clear || !self.has_lingering_file(id), "{trace:#?}");
                    assert_eq!(trace.conclusion().is_complete(), trace.verdict().is_complete());
                }
                Err(TraceError::NotRetracted(_, unread) | TraceError::Unknown(unread)) => {
                    assert!(!unread.is_empty() || !self.is_served(id), "{id} is said not to be retracted");
                }
                Err(error) => panic!("{error:?}"),
            }
        }
    }

    fn assert_all_clear(&self) {
        let period = self.world.trace_period(self.held[0], &Filter::default(), &Scope::default());
        for trace in &period.traces {
            assert!(trace.conclusion().is_complete() && trace.duties().is_empty(), "a false alarm: {trace:#?}");
        }
        let traced = BTreeSet::from_iter(period.traces.iter().map(|trace| trace.key.bronidentificatie.as_str()));
        assert_eq!(traced, self.retracted.iter().map(|version| version.id).collect());
        assert!(period.verdict().is_complete(), "{:?}", period.verdict());
        assert_eq!(self.world.status(self.held[0]).open_traces, 0);
    }
}
