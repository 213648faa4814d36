//! Random histories through two aggregators: no alarm while both are honest, and none missed when one is not.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use ori_demo::Scripted;
use ori_engine::chain::{HopOutcome, PeriodTrace, Scope, trace_period};
use ori_engine::compare::{Comparison, Input, compare};
use ori_engine::query::{Filter, FindingsQuery};
use ori_engine::{
    Check, Clock, Command, CopyId, Entered, Fault, FeedCopy, Library, NewCopy, Notes, Shared, SharedCopy, Start,
    StoreError, Syncer, UpstreamError,
};
use ori_feed::{Address, Failure, Http, RequestKind, Response, discover};
use url::Url;

use crate::support::*;

const HOSTS: [&str; 3] = ["bron.example", "regio.example", "land.example"];
const SEEDS: u64 = 40;

#[derive(Clone)]
struct Web {
    time: Time,
    publishers: Rc<RefCell<[Scripted; 3]>>,
    /// Refuses the source, as native HTTP does with a private address that the user did not type.
    guards_source: bool,
}

impl Http for Web {
    async fn request(&self, url: &Url, _: RequestKind) -> Result<Response, Failure> {
        if self.guards_source && url.host_str() == Some(HOSTS[0]) {
            return Err(Failure::PrivateAddress);
        }
        let answer = self
            .publishers
            .borrow_mut()
            .iter_mut()
            .find_map(|publisher| publisher.respond(url.as_str(), self.time.now()));
        Ok(delivered(url, answer.ok_or(Failure::Dns)?))
    }
}

struct World {
    web: Web,
    store: MemoryStore,
    copies: RefCell<BTreeMap<CopyId, Shared<MemoryStore>>>,
}

impl Library for World {
    type Store = MemoryStore;
    type Http = Web;
    type Clock = Time;

    fn clock(&self) -> &Self::Clock {
        &self.web.time
    }

    fn http(&self, entered: &Entered) -> Web {
        Web { guards_source: self.web.guards_source && entered.typed_host() != Some(HOSTS[0]), ..self.web.clone() }
    }

    async fn copies(&self) -> Vec<Shared<MemoryStore>> {
        self.copies.borrow().values().cloned().collect()
    }

    async fn create(&self, new: NewCopy) -> Result<Shared<MemoryStore>, StoreError> {
        let id = CopyId::of(&new.service.feed_url, new.organisation.as_deref());
        if !self.copies.borrow().contains_key(&id) {
            let copy = FeedCopy::create(self.store.clone(), new, 7, self.web.time.now()).await?;
            self.copies.borrow_mut().insert(id.clone(), SharedCopy::new(copy).into());
        }
        Ok(self.copies.borrow()[&id].clone())
    }

    async fn update(&self, copy: &Shared<MemoryStore>) -> Result<(), Fault> {
        Syncer::new(&self.web, &self.web.time, copy, &drop).sync().await
    }

    async fn note(&self, copy: &Shared<MemoryStore>, notes: Notes) -> Result<(), StoreError> {
        Syncer::new(&self.web, &self.web.time, copy, &drop).obey(Command::Note(notes)).await
    }
}

impl World {
    /// Both aggregators have caught up. The user looks now and then, so some copies saw what was redacted later.
    fn random(seed: u64) -> Self {
        let publishers = [0, 1, 2]
            .map(|hop| Scripted::new(&format!("https://{}", HOSTS[hop]), if hop == 0 { &[A, B] } else { &[] }));
        let web = Web { time: Time::default(), publishers: RefCell::new(publishers).into(), guards_source: false };
        let (world, mut dice) =
            (Self { web, store: MemoryStore::default(), copies: RefCell::default() }, fastrand::Rng::with_seed(seed));
        world.catch_up();
        for step in 0..40 {
            let (code, id, roll) = ([A, B][dice.usize(..2)], format!("doc-{}", dice.u8(..3)), dice.u8(..12));
            world.write(|[source, regional, national]| match roll {
                0..4 => _ = source.upsert(code, &id, &format!("Nota {step}")),
                4 => _ = source.delete(code, &id),
                5 => _ = source.redact(code, &id),
                6..8 => regional.take_from(source),
                8..10 => national.take_from(regional),
                _ => {}
            });
            match roll {
                10 => world.web.time.run(world.update(&world.copy(dice.usize(..3)))).unwrap(),
                11 => drop(world.trace_period()),
                _ => {}
            }
        }
        world.catch_up();
        world
    }

    fn write(&self, write: impl FnOnce(&mut [Scripted; 3])) {
        let mut publishers = self.web.publishers.borrow_mut();
        write(&mut publishers);
        publishers.iter_mut().for_each(|publisher| publisher.date_new_records(self.web.time.now()));
        self.web.time.advance(HOUR);
    }

    fn catch_up(&self) {
        self.write(|[source, regional, _]| regional.take_from(source));
        self.write(|[_, regional, national]| national.take_from(regional));
    }

    fn feed(&self, hop: usize) -> NewCopy {
        let address = Address::parse(HOSTS[hop]).unwrap();
        let service = run(discover(&self.web, &address, drop)).unwrap().remove(0);
        NewCopy {
            former_addresses: Vec::new(),
            made_for: None,
            service_read_at: self.web.time.now(),
            service,
            organisation: None,
            start: Start::History,
            entered: Entered { address: address.url().clone(), by_hand: true },
        }
    }

    fn copy(&self, hop: usize) -> Shared<MemoryStore> {
        run(self.create(self.feed(hop))).unwrap()
    }

    fn trace_period(&self) -> PeriodTrace {
        self.web.time.run(trace_period(self, &self.copy(2), &Filter::default(), &Scope::default(), drop)).unwrap()
    }

    fn ends_compared(&self) -> Comparison {
        self.web.time.run(compare(self, [0, 2].map(|hop| Input::Feed(self.feed(hop).into())))).unwrap().0
    }

    fn broken_chain_rules(&self, hop: usize) -> Vec<String> {
        let (copy, check) = (self.copy(hop), Check { entered: self.feed(hop).entered.address, full: true });
        self.web.time.run(Syncer::new(&self.web, &self.web.time, &copy, &drop).check(check, 0)).unwrap();
        let findings = ask(&mut copy.try_lock().unwrap(), FindingsQuery);
        findings.failed().map(|result| result.about.id.clone()).filter(|id| id.starts_with("chain-")).collect()
    }
}

#[test]
fn honest_aggregators_raise_no_alarm_and_lose_no_content() {
    let mut traced = 0;
    for seed in 0..SEEDS {
        let world = World::random(seed);
        for trace in world.trace_period().traces {
            assert!(trace.conclusion().is_complete() && trace.duties().is_empty(), "seed {seed}: {:#?}", trace.hops);
            traced += 1;
        }
        let (comparison, live) = (world.ends_compared(), world.web.publishers.borrow()[0].live());
        assert_eq!(
            (comparison.differences(), comparison.equal as usize),
            (0, live.len()),
            "seed {seed}: {comparison:#?}"
        );
        assert_eq!([1, 2].map(|hop| world.broken_chain_rules(hop)).concat(), [""; 0], "seed {seed}");
        assert_eq!(titles(&mut world.copy(2).try_lock().unwrap()), live, "seed {seed}");
    }
    assert!(traced > SEEDS, "{traced}");
}

#[test]
fn a_dropped_retraction_is_always_found_and_erased() {
    for seed in 0..SEEDS {
        let (world, is_redact) = (World::random(seed), seed % 2 == 0);
        world.write(|[source, ..]| _ = source.upsert(A, "doc-0", "Zwaluwstaart"));
        world.catch_up();
        world.write(|[source, regional, _]| {
            (if is_redact { Scripted::redact } else { Scripted::delete })(source, A, "doc-0");
            regional.miss_from(source);
        });
        let period = world.trace_period();
        let outcomes = Vec::from_iter(period.traces[0].hops.iter().map(|hop| hop.outcome.clone()));
        assert_eq!((period.incomplete(), &period.traces[0].key), (1, &key(A, "doc-0")), "seed {seed}");
        assert_eq!(outcomes, [HopOutcome::Began, HopOutcome::Stopped, HopOutcome::NotTold], "seed {seed}");
        assert!(!world.store.text().contains("Zwaluwstaart"), "seed {seed}");

        let comparison = world.ends_compared();
        assert_eq!((comparison.differences(), comparison.retracted_but_held.len()), (1, 1), "seed {seed}");
        let rule = if is_redact { "chain-redact-not-propagated" } else { "chain-delete-not-propagated" };
        assert_eq!([1, 2].map(|hop| world.broken_chain_rules(hop)), [vec![rule], vec![]], "seed {seed}");

        world.write(|[_, regional, _]| _ = regional.redact(A, "doc-0"));
        world.catch_up();
        assert_eq!(
            (world.trace_period().incomplete(), world.broken_chain_rules(1)),
            (0, vec![]),
            "seed {seed}, mended"
        );
    }
}

#[test]
fn a_herkomst_does_not_inherit_the_users_trust() {
    let mut world = World::random(1);
    world.copies.take();
    world.web.guards_source = true;
    let period = world.trace_period();
    let refusal = UpstreamError::Fault(Failure::PrivateAddress.into());
    assert_eq!(period.unread, [(format!("https://{}/ori/v1/feed", HOSTS[0]), refusal.clone())]);
    assert_eq!(
        [0, 2].map(|hop| period.traces[0].hops[hop].outcome.clone()),
        [HopOutcome::Unread(refusal), HopOutcome::Passed]
    );
}
