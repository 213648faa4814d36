//! Random histories through two aggregators: no alarm while both are honest, and none missed when one is not.

use ori_demo::Scripted;
use ori_engine::UpstreamError;
use ori_engine::chain::{HopOutcome, PeriodTrace, Scope};
use ori_engine::compare::{Comparison, Input, compare};
use ori_engine::query::Filter;
use ori_feed::Failure;

use crate::support::world::*;
use crate::support::*;

const SEEDS: u64 = 40;

/// Both aggregators have caught up. The user looks now and then, so some copies saw what was redacted later.
fn random_world(seed: u64) -> World {
    let (world, mut dice) = (World::new(), fastrand::Rng::with_seed(seed));
    world.catch_up();
    for step in 0..40 {
        let (code, id, roll) = ([A, B][dice.usize(..2)], format!("doc-{}", dice.u8(..3)), dice.u8(..12));
        world.write(|[source, regional, national, ..]| match roll {
            0..4 => _ = source.upsert(code, &id, &format!("Nota {step}")),
            4 => _ = source.delete(code, &id),
            5 => _ = source.redact(code, &id),
            6..8 => regional.take_from(source),
            8..10 => national.take_from(regional),
            _ => {}
        });
        match roll {
            10 => world.sync(dice.usize(..3)).unwrap(),
            11 => drop(trace_all(&world)),
            _ => {}
        }
    }
    world.catch_up();
    world
}

fn trace_all(world: &World) -> PeriodTrace {
    world.trace_period(2, &Filter::default(), &Scope::default())
}

fn ends_compared(world: &World) -> Comparison {
    world.web.time.run(compare(world, [0, 2].map(|hop| Input::Feed(world.feed(hop).into())))).unwrap().0
}

fn broken_chain_rules(world: &World, hop: usize) -> Vec<String> {
    world.check(hop).failed().map(|result| result.about.id.clone()).filter(|id| id.starts_with("chain-")).collect()
}

#[test]
fn honest_aggregators_raise_no_alarm_and_lose_no_content() {
    let mut traced = 0;
    for seed in 0..SEEDS {
        let world = random_world(seed);
        for trace in trace_all(&world).traces {
            assert!(trace.conclusion().is_complete() && trace.duties().is_empty(), "seed {seed}: {:#?}", trace.hops);
            traced += 1;
        }
        let comparison = ends_compared(&world);
        let live = world.publishers()[0].live();
        assert_eq!(
            (comparison.differences(), comparison.equal as usize),
            (0, live.len()),
            "seed {seed}: {comparison:#?}"
        );
        assert_eq!([1, 2].map(|hop| broken_chain_rules(&world, hop)).concat(), [""; 0], "seed {seed}");
        assert_eq!(titles(&mut world.copy(2).try_lock().unwrap()), live, "seed {seed}");
    }
    assert!(traced > SEEDS, "{traced}");
}

#[test]
fn a_dropped_retraction_is_always_found_and_erased() {
    for seed in 0..SEEDS {
        let (world, is_redact) = (random_world(seed), seed % 2 == 0);
        world.write(|[source, ..]| _ = source.upsert(A, "doc-0", "Zwaluwstaart"));
        world.catch_up();
        world.write(|[source, regional, ..]| {
            (if is_redact { Scripted::redact } else { Scripted::delete })(source, A, "doc-0");
            regional.miss_from(source);
        });
        let period = trace_all(&world);
        let outcomes = Vec::from_iter(period.traces[0].hops.iter().map(|hop| hop.outcome.clone()));
        assert_eq!((period.incomplete(), &period.traces[0].key), (1, &key(A, "doc-0")), "seed {seed}");
        assert_eq!(outcomes, [HopOutcome::Began, HopOutcome::Stopped, HopOutcome::NotTold], "seed {seed}");
        assert!(!world.store.text().contains("Zwaluwstaart"), "seed {seed}");

        let comparison = ends_compared(&world);
        assert_eq!((comparison.differences(), comparison.retracted_but_held.len()), (1, 1), "seed {seed}");
        let rule = if is_redact { "chain-redact-not-propagated" } else { "chain-delete-not-propagated" };
        assert_eq!([1, 2].map(|hop| broken_chain_rules(&world, hop)), [vec![rule], vec![]], "seed {seed}");

        world.write(|[_, regional, ..]| _ = regional.redact(A, "doc-0"));
        world.catch_up();
        assert_eq!((trace_all(&world).incomplete(), broken_chain_rules(&world, 1)), (0, vec![]), "seed {seed}, mended");
    }
}

#[test]
fn a_herkomst_does_not_inherit_the_users_trust() {
    let world = random_world(1);
    world.copies.take();
    world.guards_source.set(true);
    let period = trace_all(&world);
    let refusal = UpstreamError::Fault(Failure::PrivateAddress.into());
    assert_eq!(period.unread, [(feed_url(0), refusal.clone())]);
    assert_eq!(
        [0, 2].map(|hop| period.traces[0].hops[hop].outcome.clone()),
        [HopOutcome::Unread(refusal), HopOutcome::Passed]
    );
}

#[test]
fn the_map_reaches_a_reader_through_a_feed_that_the_user_lacks_or_names_it_as_unlinked() {
    let world = World::new();
    world.write(|[source, ..]| _ = source.upsert(A, "motie", "Motie"));
    world.catch_up();
    [0, 2].into_iter().for_each(|hop| world.sync(hop).unwrap());
    let draw = || world.web.time.run(ori_engine::chain::map(&world, world.feed(0), HOUR, true));

    let drawn = draw();
    let between = &drawn.readers[0];
    assert_eq!([&between.feed_url, &between.further[0].feed_url], [&Some(feed_url(1)), &Some(feed_url(2))]);
    assert_eq!(drawn.unlinked, [""; 0]);

    world.tamper(|url, response| response.status = if is_on(1, url) { 503 } else { response.status });
    let drawn = draw();
    assert_eq!((drawn.readers, drawn.unlinked), (vec![], vec![feed_url(2)]));
}
