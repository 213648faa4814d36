//! A case, from where the resource is until it is gone.

use ori_engine::Clock;
use ori_engine::Grade;
use ori_engine::case::{Case, Stage, UserFacts, close_case, due_cases, follow_case, open_case, set_facts};
use ori_engine::chain::{Place, PlaceReason, Scope};
use ori_engine::query::{AttentionQuery, CasesQuery, TracesQuery};

use crate::support::world::*;
use crate::support::*;

const TITLE: &str = "Bezwaar van de buurman";

/// The user has the source and the aggregator that reads it.
fn published() -> World {
    let world = World::new();
    world.write(|[source, ..]| [source.upsert(A, "bezwaar", TITLE), source.upsert(A, "nota", "Nota")]);
    world.catch_up();
    (0..2).for_each(|hop| world.sync(hop).unwrap());
    world
}

fn open(world: &World) -> Case {
    world.web.time.run(open_case(world, &world.copy(0), "bezwaar", &Scope::default())).unwrap()
}

fn stored(world: &World) -> Case {
    ask(&mut world.copy(0).try_lock().unwrap(), CasesQuery::default()).remove(0)
}

fn followed(world: &World) -> Case {
    world.web.time.advance(HOUR);
    world.web.time.run(follow_case(world, &world.copy(0), &key(A, "bezwaar"))).unwrap();
    stored(world)
}

fn gone(case: &Case) -> Vec<bool> {
    case.holders.iter().map(|holder| holder.gone_at.is_some()).collect()
}

#[test]
fn a_case_stays_open_until_the_last_holder_is_seen_without_it() {
    let world = published();
    let case = open(&world);
    assert_eq!((case.stage, gone(&case), case.whereabouts.len()), (Stage::NotRetracted, vec![false, false], 2));
    let attention = |code: &str| {
        let query = AttentionQuery { organisation: Some(code.into()) };
        let status = world.status(0);
        ask(&mut world.copy(0).try_lock().unwrap(), query).verdict(&status).grade()
    };
    assert_eq!((attention(A), attention(B) == Grade::Fault), (Grade::Fault, false));

    world.write(|[source, ..]| source.redact(A, "bezwaar"));
    let case = followed(&world);
    assert!(case.stage.is_open() && case.whereabouts.is_empty());
    assert_eq!((gone(&case), world.status(0).open_cases), (vec![true, false], 1));
    let source_gone_at = case.holders[0].gone_at;

    world.catch_up();
    let case = followed(&world);
    assert_eq!((case.stage.is_open(), gone(&case), world.status(0).open_cases), (false, vec![true, true], 0));
    assert_eq!((case.holders[0].gone_at, case.closed_at), (source_gone_at, case.holders[1].gone_at));
    // Published in the first hour, retracted in the fourth and seen gone in the sixth.
    let source = &case.holders[0];
    assert_eq!((source.public.unwrap().duration(0) / HOUR, source.longest_public().unwrap() / HOUR), (3, 5));
    assert!(!world.store.text().contains(TITLE));
}

#[test]
fn a_holder_that_cannot_be_reached_does_not_close_it() {
    let world = published();
    open(&world);
    world.write(|[source, ..]| source.redact(A, "bezwaar"));
    world.catch_up();
    world.tamper(|url, response| {
        if is_on(1, url) {
            replace_answer(response, 500, "text/plain");
        }
    });
    let case = followed(&world);
    assert_eq!((case.stage, gone(&case)), (Stage::Unknown, vec![true, false]));
    world.tamper(|_, _| {});
    assert!(!followed(&world).stage.is_open());
}

#[test]
fn an_old_retraction_does_not_close_the_case_of_a_version_that_came_after_it() {
    let world = published();
    world.write(|[source, ..]| source.redact(A, "bezwaar"));
    world.write(|[source, ..]| source.upsert(A, "bezwaar", "Bezwaar, geschoond"));
    world.catch_up();
    assert_eq!(open(&world).stage, Stage::NotRetracted);
    let case = followed(&world);
    assert_eq!((case.stage, case.holders[0].retracted_at), (Stage::NotRetracted, None));

    world.write(|[source, ..]| source.redact(A, "bezwaar"));
    world.catch_up();
    assert!(!followed(&world).stage.is_open());
}

#[test]
fn no_longest_time_is_given_while_a_place_was_not_checked() {
    let world = published();
    world.write(|[source, ..]| source.upsert(A, "kort", "Kort online"));
    world.write(|[source, ..]| source.redact(A, "kort"));
    world.catch_up();
    let case = world.web.time.run(open_case(&world, &world.copy(0), "kort", &Scope::default())).unwrap();
    assert_eq!((case.stage, case.holders[0].longest_public()), (Stage::GoneWhereChecked, None));
    assert_eq!(case.holders[0].unchecked, [(Place::File, PlaceReason::FileUnknown)]);
}

#[test]
fn a_trace_by_hand_counts_and_her_own_facts_stay() {
    let world = published();
    let key = open(&world).key;
    let facts = UserFacts { reference: Some(" Z-17 ".into()), discovered_at: Some(5), ..UserFacts::default() };
    world.web.time.run(set_facts(&world, &world.copy(0), &key, facts)).unwrap();
    world.write(|[source, ..]| source.redact(A, "bezwaar"));
    world.catch_up();
    world.trace(0, "bezwaar", &Scope::default()).unwrap();
    let case = stored(&world);
    assert!(!case.stage.is_open());
    assert_eq!((case.facts.reference.as_deref(), case.facts.discovered_at), (Some("Z-17"), Some(5)));
}

#[test]
fn one_that_she_closes_is_never_green_and_only_she_takes_it_up_again() {
    let world = published();
    let key = open(&world).key;
    world.web.time.run(close_case(&world, &world.copy(0), &key)).unwrap();
    let case = followed(&world);
    assert_eq!((case.stage, case.stage.grade(), world.status(0).open_cases), (Stage::ClosedByUser, Grade::Unknown, 0));
    assert_eq!(open(&world).stage, Stage::NotRetracted);
}

#[test]
fn it_is_due_after_its_pause_and_at_once_after_a_retraction() {
    let world = published();
    open(&world);
    let due =
        |pause| run(due_cases(&mut world.copy(0).try_lock().unwrap(), world.web.time.now(), pause)).unwrap().len();
    world.web.time.advance(MINUTE);
    assert_eq!([due(MINUTE), due(5 * HOUR)], [1, 0]);
    world.write(|[source, ..]| source.redact(A, "bezwaar"));
    world.sync(0).unwrap();
    assert_eq!(due(5 * HOUR), 1);
}

#[test]
fn looking_again_and_again_keeps_the_first_and_the_last_of_the_same() {
    let world = published();
    open(&world);
    world.write(|[source, ..]| source.redact(A, "bezwaar"));
    let traces = || ask(&mut world.copy(0).try_lock().unwrap(), TracesQuery(key(A, "bezwaar"))).traces;
    world.web.time.advance(100 * HOUR);
    let first = followed(&world).looked_at;
    let by_hand = world.trace(0, "bezwaar", &Scope::default()).unwrap().at;
    let last = (0..10).map(|_| followed(&world).looked_at).max().unwrap();
    assert_eq!(Vec::from_iter(traces().iter().map(|trace| Some(trace.at))), [last, Some(by_hand), first]);
}

#[test]
fn a_file_that_comes_back_is_seen_while_a_feed_still_has_its_record() {
    const FILE: &str = "/bestanden/gm0001/bezwaar/";
    let world = published();
    open(&world);
    world.write(|[source, ..]| source.redact(A, "bezwaar"));
    assert_eq!(gone(&followed(&world)), [true, false]);
    assert!(!world.store.text().contains(FILE));

    world.tamper(|url, response| {
        if url.path().starts_with(FILE) {
            replace_answer(response, 200, "application/pdf");
        }
    });
    let case = followed(&world);
    assert_eq!((case.stage, gone(&case)), (Stage::StillThere, vec![false, false]));
    assert_eq!(case.holders[0].last_seen_in, [Place::File]);
    world.catch_up();
    assert_eq!(followed(&world).stage, Stage::StillThere);

    world.tamper(|_, _| {});
    assert!(!followed(&world).stage.is_open());
    assert!(!world.store.text().contains(FILE));
}
