//! A publisher that keeps the contract gets no error and no warning, whatever it does and however it is read.

use std::cell::RefCell;
use std::rc::Rc;

use fastrand::Rng;
use ori_demo::{Config, Demo, EXAMPLE_ADDRESS, Reason};
use ori_engine::check::Level;
use ori_engine::query::FindingsQuery;
use ori_engine::{Check, Command};

use super::*;

const DEFAULT_CASES: u64 = 120;

/// `PROPERTY_CASES` asks for more seeds.
#[test]
fn random_conforming_publishers_raise_no_alarm() {
    let cases = std::env::var("PROPERTY_CASES").map_or(DEFAULT_CASES, |cases| cases.parse().unwrap());
    let outcomes = (0..cases).map(|seed| std::panic::catch_unwind(|| run_case(seed)).map_err(|_| seed));
    let (passed, failed): (Vec<_>, Vec<_>) = outcomes.partition(Result::is_ok);
    assert!(failed.is_empty(), "these seeds fail: {failed:?}");
    let judged: usize = passed.into_iter().flatten().sum();
    assert!(judged as u64 > 45 * cases, "too few rules were judged: {judged}");
}

struct Author {
    random: Rng,
    titles: u32,
}

impl Author {
    fn write(&mut self, publisher: &mut Scripted) {
        let (code, id) = (if self.random.bool() { A } else { B }, format!("doc-{}", self.random.u32(..8)));
        match self.random.u8(..12) {
            0 => _ = publisher.delete(code, &id),
            1 => _ = publisher.delete_for(code, &id, Reason::Correctie),
            2 | 3 => _ = publisher.redact(code, &id),
            // One title may come back, but only on a resource that is never retracted.
            4 => _ = publisher.upsert(code, "vast", if self.random.bool() { "Versie A" } else { "Versie B" }),
            _ => {
                self.titles += 1;
                publisher.upsert(code, &id, &format!("Titel {}", self.titles));
            }
        }
    }
}

/// Gives the number of rules that passed in the end.
fn run_case(seed: u64) -> usize {
    let mut random = Rng::with_seed(seed);
    let author = Rc::new(RefCell::new(Author { random: random.fork(), titles: 0 }));
    let (only, has_retention) = ((random.u8(..4) == 0).then_some(A), random.u8(..3) == 0);
    let start = if random.u8(..4) == 0 { Start::Snapshot } else { Start::History };
    let rig = Rig::with(only, start, |publisher| {
        publisher.set_stubs(random.bool());
        publisher.set_page_size([1, 2, 5, 1000][random.usize(..4)]);
        [A, B].into_iter().for_each(|code| _ = publisher.upsert(code, "vast", "Versie A"));
        (0..random.u32(..40)).for_each(|_| author.borrow_mut().write(publisher));
        if has_retention {
            publisher.upsert(A, "eerste", "Het eerste stuk");
            publisher.drop_history_through(random.u64(1..=publisher.head()));
        }
    });
    let (writer, mut chance, unrest) = (Rc::clone(&author), random.fork(), [0, 3, 20][random.usize(..3)]);
    rig.network.intercept(move |_, publisher| {
        match chance.u16(..200) {
            roll if roll < unrest => writer.borrow_mut().write(publisher),
            198 if unrest > 0 => publisher.expire_cursors(),
            199 if has_retention => publisher.drop_history_through(chance.u64(..=publisher.head())),
            _ => {}
        }
        None
    });
    let assert_silent = |step| {
        let findings = rig.ask(FindingsQuery::default());
        assert!(
            findings.tally().worst().is_none_or(|level| level == Level::Advice),
            "{seed} {step}: {:#?}",
            examples(&findings)
        );
        let is_on_holdings = |rule: &&str| {
            [
                "organisation-empty",
                "period-missing",
                "documents-dropped",
                "published-twice",
                "date-impossible",
                "original-beside-anonymised",
                "personal-details-in-title",
            ]
            .contains(rule)
        };
        assert_eq!(failed(&findings).into_iter().find(is_on_holdings), None, "{seed} {step}");
        findings
    };
    let check = || Check { entered: ORIGIN.parse().unwrap(), full: false };
    for step in 0..12 {
        // A sync may run out of luck with its cursors. That is then no finding either.
        match random.u8(..10) {
            0..3 => (0..random.u8(..6)).for_each(|_| author.borrow_mut().write(&mut rig.publisher())),
            3 | 4 => _ = rig.sync(),
            5 => _ = rig.with_syncer(|syncer| run_for_polls(&rig.time, random.usize(..40), syncer.sync())),
            6 => _ = rig.with_syncer(|syncer| rig.time.run(syncer.check(check(), 4))),
            7 => rig.restart(),
            8 if random.bool() => rig.publisher().expire_cursors(),
            8 => rig.with_syncer(|syncer| run(syncer.obey(Command::ReadHistory))).unwrap(),
            _ => rig.time.advance(random.i64(0..10 * MINUTE)),
        }
        assert_silent(step);
    }
    rig.check();
    assert_silent(12).passed().count()
}

#[test]
fn the_example_has_only_the_findings_that_it_was_given() {
    let expected: [(_, &[&str]); 3] = [
        (EXAMPLE_ADDRESS, &["chain-redact-not-propagated", "organisation-stale"]),
        ("waterdam.example", &[]),
        ("heidebroek.example", &[]),
    ];
    for (address, expected) in expected {
        let network = Network::new(Time::default());
        let (time, mut demo) = (network.time.clone(), Demo::new(&Config::new(network.time.now())).unwrap());
        network.intercept(move |url, _| Some(Ok(delivered(url, demo.respond(url.as_str(), time.now())?))));
        let findings = Rig::on(network, address, None, Start::History).check_with(true);
        assert_eq!(failed(&findings), expected, "{address}: {:#?}", examples(&findings));
    }
}
