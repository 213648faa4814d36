//! What a trace must not call gone, on a source and two aggregators in a row.

use ori_engine::chain::{Conclusion, HopOutcome, PlaceReason, Scope, State, Trace, TraceError, locate};
use ori_engine::query::{Filter, OpenTracesQuery, TracesQuery};
use ori_engine::{Clock, Gap, Grade, LeftOutReason, Unseen};
use ori_feed::Op;
use serde_json::Value;

use crate::support::world::*;
use crate::support::*;

const DAY: i64 = 24 * HOUR;
const FILE: &str = "https://bron.example/bestanden/gm0001/brief/1.pdf";
const FILE_PLACE: usize = 3;

/// All three have `brief`, and another document that stays.
fn published() -> World {
    let world = World::new();
    world.write(|[source, ..]| [source.upsert(A, "blijvend", "Nota"), source.upsert(A, "brief", "Zwaluwstaart")]);
    world.catch_up();
    world
}

fn with_dropped_redact() -> World {
    let world = published();
    world.write(|[source, ..]| source.redact(A, "brief"));
    world.write(|[source, regional, ..]| regional.miss_from(source));
    world
}

fn redacted_everywhere() -> World {
    let world = published();
    world.write(|[source, ..]| source.redact(A, "brief"));
    world.catch_up();
    world
}

fn traced(world: &World, hop: usize) -> Trace {
    world.trace(hop, "brief", &Scope::default()).unwrap()
}

fn outcomes(trace: &Trace) -> Vec<HopOutcome> {
    trace.hops.iter().map(|hop| hop.outcome.clone()).collect()
}

fn answer_for_file(world: &World, status: u16, media_type: &'static str) {
    world.tamper(move |url, response| {
        if url.as_str() == FILE {
            replace_answer(response, status, media_type);
        }
    });
}

#[test]
fn a_feed_two_hops_away_is_reached_by_its_herkomst() {
    let world = with_dropped_redact();
    world.sync(2).unwrap();
    let trace = traced(&world, 0);
    assert_eq!(outcomes(&trace), [HopOutcome::Began, HopOutcome::Stopped, HopOutcome::NotTold]);
    assert!(!world.store.text().contains("Zwaluwstaart"));
}

#[test]
fn a_feed_without_herkomst_takes_part_from_either_end() {
    for start in [0, 1] {
        let world = with_dropped_redact();
        world.tamper(|url, response| {
            if is_on(1, url) {
                hide_herkomst(response);
            }
        });
        [0, 1].into_iter().for_each(|hop| world.sync(hop).unwrap());
        assert_eq!(outcomes(&traced(&world, start)), [HopOutcome::Began, HopOutcome::Stopped]);
    }
}

#[test]
fn a_feed_that_took_the_organisation_on_since_it_was_read_takes_part() {
    let world = with_dropped_redact();
    world.tamper(|url, response| {
        if is_on(1, url) && url.path().ends_with("/v1/") {
            edit_json(response, |service| {
                service["organisaties"].as_array_mut().unwrap().retain(|entry| entry["organisatiecode"] == B)
            });
        }
    });
    world.copy(1);
    world.tamper(|_, _| {});
    world.web.time.advance(HOUR);
    assert_eq!(traced(&world, 0).conclusion(), Conclusion::StillThere);
}

#[test]
fn every_retraction_is_followed_on_its_own_and_the_worst_decides() {
    let world = with_dropped_redact();
    world.write(|[source, ..]| source.upsert(A, "brief", "Geschoond"));
    world.catch_up();
    world.write(|[source, ..]| source.delete(A, "brief"));
    world.catch_up();
    let trace = traced(&world, 2);
    let each = Vec::from_iter(trace.with_others().map(|trace| (trace.retraction.op, trace.conclusion())));
    assert_eq!(each, [(Op::Redact, Conclusion::StillThere), (Op::Delete, Conclusion::OnlyInHistory)]);

    let all = world.trace_period(2, &Filter::default(), &Scope::default());
    assert_eq!((all.traces.len(), all.incomplete()), (2, 1));
    let before_delete = Filter { stored_until: Some(trace.others[0].retraction.at), ..Filter::default() };
    let early = world.trace_period(2, &before_delete, &Scope::default());
    assert_eq!((early.traces.len(), early.incomplete(), early.filter), (1, 1, before_delete));
}

#[test]
fn a_second_retraction_outdates_the_stored_trace() {
    let world = redacted_everywhere();
    let is_due = || ask(&mut world.copy(0).try_lock().unwrap(), TracesQuery(key(A, "brief"))).is_due;
    assert!(is_due());
    traced(&world, 0);
    assert!(!is_due());
    world.write(|[source, ..]| [Some(source.upsert(A, "brief", "Geschoond")), source.delete(A, "brief")]);
    world.sync(0).unwrap();
    assert!(is_due());
}

#[test]
fn a_period_names_the_history_that_was_not_read() {
    let world = redacted_everywhere();
    let began_at = world.web.time.now();
    world.start_quickly(0);
    world.web.time.advance(DAY);
    let period = world.trace_period(0, &Filter::default(), &Scope::default());
    assert_eq!(period.unseen, [Unseen { feed_url: feed_url(0), from: None, until: Some(began_at) }]);
    assert_eq!((period.traces.len(), period.verdict().grade()), (0, Grade::Unknown));
    let since = Filter { stored_from: Some(began_at + HOUR), ..Filter::default() };
    assert_eq!(world.trace_period(0, &since, &Scope::default()).verdict().grade(), Grade::Clear);

    let world = redacted_everywhere();
    world.write(|[source, ..]| {
        [source.upsert(A, "later", "Later"), source.head()].map(|_| source.drop_history_through(3))
    });
    let period = world.trace_period(0, &Filter::default(), &Scope::default());
    assert!(
        matches!(period.verdict().gaps(), [Gap::HistoryUnseen(Unseen { from: None, until: Some(_), .. })]),
        "{period:?}"
    );
}

#[test]
fn a_given_file_is_remembered_until_it_is_gone_and_an_outage_changes_nothing() {
    let world = redacted_everywhere();
    answer_for_file(&world, 200, "application/pdf");
    assert_eq!(traced(&world, 0).conclusion(), Conclusion::GoneWhereChecked);
    world.trace(0, "brief", &Scope { files: vec![FILE.into()], ..Scope::default() }).unwrap();
    assert_eq!(traced(&world, 0).conclusion(), Conclusion::StillThere);
    assert_eq!(world.trace_period(0, &Filter::default(), &Scope::default()).incomplete(), 1);

    for (status, media_type) in [(500, "text/plain"), (200, "text/html"), (200, "text/plain")] {
        answer_for_file(&world, status, media_type);
        let file = traced(&world, 0).hops[0].results[FILE_PLACE].clone();
        assert!(
            matches!((file.state, file.reason), (State::Present, PlaceReason::SeenEarlier(_))),
            "{status} {media_type}"
        );
        assert_eq!(world.status(0).open_traces, 1);
    }
    world.tamper(|_, _| {});
    assert_eq!((traced(&world, 0).verdict().grade(), world.status(0).open_traces), (Grade::Clear, 0));
    assert!(!world.store.text().contains(FILE));
}

#[test]
fn a_given_file_that_cannot_be_judged_is_erased_after_ninety_days() {
    let world = redacted_everywhere();
    answer_for_file(&world, 200, "text/html");
    world.trace(0, "brief", &Scope { files: vec![FILE.into()], ..Scope::default() }).unwrap();
    for (days, is_kept) in [(89, true), (2, false)] {
        world.web.time.advance(days * DAY);
        world.sync(0).unwrap();
        assert_eq!(world.store.text().contains(FILE), is_kept);
    }
}

#[test]
fn a_given_feed_is_remembered_also_without_a_copy_until_it_is_forgotten() {
    let world = redacted_everywhere();
    let also = Scope { also: vec!["weg.example".into()], ..Scope::default() };
    assert_eq!(world.trace(0, "brief", &also).unwrap().conclusion(), Conclusion::FeedUnread);
    assert_eq!(traced(&world, 0).conclusion(), Conclusion::FeedUnread);
    assert_eq!(world.trace_period(0, &Filter::default(), &Scope::default()).unread.len(), 1);
    world.trace(0, "brief", &Scope { forget: true, ..Scope::default() }).unwrap();
    assert!(traced(&world, 0).conclusion().is_complete());
}

#[test]
fn a_leak_stays_open_when_its_feed_is_down_or_its_copy_is_removed() {
    let world = with_dropped_redact();
    world.sync(1).unwrap();
    traced(&world, 0);
    let open = ask(&mut world.copy(0).try_lock().unwrap(), OpenTracesQuery { organisation: None, range: ALL }).rows;
    assert_eq!((&open[0].key, &open[0].holders), (&key(A, "brief"), &vec![feed_url(1)]));

    let regional = world.status(1).id;
    world.copies.borrow_mut().remove(&regional);
    world.tamper(|url, response| {
        if is_on(1, url) {
            replace_answer(response, 503, "text/plain");
        }
    });
    assert_eq!((traced(&world, 0).conclusion(), world.status(0).has_leak()), (Conclusion::StillThere, true));
    world.tamper(|_, _| {});
    world.write(|[_, regional, ..]| regional.redact(A, "brief"));
    assert_eq!((traced(&world, 0).conclusion().is_complete(), world.status(0).has_leak()), (true, false));
}

#[test]
fn a_file_that_was_seen_gone_earlier_says_when() {
    let world = published();
    world.sync(0).unwrap();
    world.write(|[source, ..]| source.redact(A, "brief"));
    let first = traced(&world, 0);
    assert_eq!(first.verdict().grade(), Grade::Clear);
    world.web.time.advance(DAY);
    answer_for_file(&world, 200, "application/pdf");
    let again = traced(&world, 0).verdict();
    assert!(
        matches!(again.gaps(), [Gap::FileSeenGone(at)] if *at <= first.at) && again.grade() == Grade::Partial,
        "{again:?}"
    );
}

#[test]
fn a_deleted_file_that_comes_back_is_found_through_the_history() {
    let world = published();
    world.write(|[source, ..]| source.delete(A, "brief"));
    world.sync(0).unwrap();
    assert!(!world.store.text().contains(FILE), "a first read keeps no address of an old delete");
    assert_eq!(traced(&world, 0).hops[0].results[FILE_PLACE].state, State::Gone);
    answer_for_file(&world, 200, "application/pdf");
    assert_eq!(traced(&world, 0).conclusion(), Conclusion::StillThere);
    assert!(world.check(0).failed().any(|result| result.about.id == "retracted-file-reachable"));
}

#[test]
fn a_server_that_has_lost_all_its_files_proves_nothing() {
    let world = published();
    world.sync(0).unwrap();
    world.write(|[source, ..]| source.redact(A, "brief"));
    world.tamper(|url, response| {
        if url.path().starts_with("/bestanden/") {
            replace_answer(response, 404, "text/html");
        }
    });
    assert!(matches!(traced(&world, 0).hops[0].results[FILE_PLACE].reason, PlaceReason::HostFails(_, 404)));
    answer_for_file(&world, 200, "application/pdf");
    assert_eq!(traced(&world, 0).conclusion(), Conclusion::StillThere);
}

#[test]
fn the_time_public_is_the_sum_of_its_periods() {
    let world = World::new();
    for (title, then) in [("Januari", 242 * DAY), ("September", 0)] {
        world.write(|[source, ..]| source.upsert(A, "brief", title));
        world.web.time.advance(DAY - HOUR);
        world.write(|[source, ..]| source.delete(A, "brief"));
        world.web.time.advance(then);
    }
    let trace = traced(&world, 0);
    assert_eq!(trace.hops[0].public.unwrap().duration(trace.at), 2 * DAY);
}

#[test]
fn the_last_time_that_a_file_was_seen_outlasts_an_outage_and_the_file() {
    let world = published();
    world.sync(0).unwrap();
    world.write(|[source, ..]| source.delete(A, "brief"));
    answer_for_file(&world, 200, "application/pdf");
    world.web.time.advance(19 * DAY);
    let seen_at = traced(&world, 0).at;
    answer_for_file(&world, 500, "text/plain");
    world.web.time.advance(DAY);
    traced(&world, 0);

    world.tamper(|_, _| {});
    world.write(|[source, ..]| source.redact(A, "brief"));
    for _ in 0..2 {
        let trace = traced(&world, 0);
        let moments = Vec::from_iter(trace.with_others().map(|trace| trace.hops[0].given_earlier_at));
        assert_eq!(moments, [Some(seen_at); 2], "of the delete and of the redact");
    }
}

#[test]
fn a_first_version_that_no_copy_saw_was_public_at_least_as_long_as_a_reader_had_it() {
    let world = World::new();
    world.write(|[source, ..]| source.upsert(A, "brief", "Zwaluwstaart"));
    world.write(|[source, regional, ..]| regional.take_from(source));
    world.web.time.advance(15 * DAY - HOUR);
    world.write(|[source, ..]| source.redact(A, "brief"));
    assert_eq!(traced(&world, 0).hops[0].public, None, "unknown is not zero");
    let trace = traced(&world, 1);
    assert_eq!(
        trace.hops[0].public.map(|period| (period.duration(trace.at), period.is_estimate)),
        Some((15 * DAY, true))
    );
}

#[test]
fn the_median_of_two_delays_lies_between_them() {
    let world = World::new();
    for (id, delay) in [("a", 600), ("b", 7140)] {
        world.write(|[source, ..]| source.upsert(A, id, id));
        world.write(|[source, regional, ..]| regional.take_from(source));
        world.write(|[source, ..]| source.delete(A, id));
        let deleted_at = world.web.time.now() - HOUR;
        world.web.time.advance(2 * HOUR);
        world.write(|[source, regional, ..]| {
            regional.take_from(source);
            regional.date_new_records(deleted_at + delay * SECOND);
        });
    }
    let delays = world.trace_period(1, &Filter::default(), &Scope::default()).delays();
    assert_eq!(delays[0].median(), Some(3870 * SECOND));
}

#[test]
fn an_added_feed_does_not_count_for_an_organisation_that_it_lacks() {
    let world = redacted_everywhere();
    world.write(|[.., other, _]| other.upsert(B, "eigen", "Eigen"));
    let also = Scope { also: vec![HOSTS[3].into()], ..Scope::default() };
    let period = world.trace_period(0, &Filter::default(), &also);
    assert_eq!((period.traces.len(), period.verdict().is_complete()), (1, true));
    assert_eq!(period.traces[0].basis.left_out[0].reason, LeftOutReason::NotListed);
}

#[test]
fn a_feed_that_erases_without_telling_its_readers_is_named() {
    let world = published();
    world.write(|[source, ..]| source.redact(A, "brief"));
    world.write(|[source, regional, ..]| regional.take_from(source));
    world.tamper(|url, response| {
        if is_on(1, url) {
            edit_json(response, |page| {
                let records = page.get_mut("records").and_then(Value::as_array_mut);
                records.into_iter().for_each(|records| records.retain(|record| record["op"] != "redact"));
            });
        }
    });
    let trace = traced(&world, 2);
    assert_eq!(outcomes(&trace), [HopOutcome::Began, HopOutcome::ErasedQuietly, HopOutcome::NotTold]);
    assert_eq!(Vec::from_iter(trace.duties().iter().map(|duty| duty.hop.feed_url.clone())), [1, 2].map(feed_url));
}

#[test]
fn an_aggregator_says_that_its_chain_is_unchecked_until_it_is() {
    let world = with_dropped_redact();
    [0, 1].into_iter().for_each(|hop| world.sync(hop).unwrap());
    assert_eq!([0, 1].map(|hop| world.status(hop).is_chain_unchecked), [false, true]);
    world.check(1);
    assert_eq!((world.status(1).is_chain_unchecked, world.status(1).has_leak()), (false, true));
}

#[test]
fn a_missed_redact_stays_a_finding_while_the_source_is_down() {
    let world = with_dropped_redact();
    let state = || {
        let findings = world.check(1);
        let result = findings.results.iter().find(|result| result.about.id == "chain-redact-not-propagated").unwrap();
        (result.count, result.unconfirmed, result.is_fixed())
    };
    assert_eq!(state(), (1, 0, false));
    world.tamper(|url, response| {
        if is_on(0, url) {
            replace_answer(response, 503, "text/plain");
        }
    });
    assert_eq!(state(), (1, 1, false));
    world.write(|[_, regional, ..]| regional.redact(A, "brief"));
    assert_eq!(state(), (0, 0, true), "the feed's own redact shows the mend");
}

#[test]
fn a_live_document_is_located_in_every_feed_and_nothing_is_erased() {
    let world = published();
    world.sync(2).unwrap();
    assert!(matches!(world.trace(0, FILE, &Scope::default()), Err(TraceError::NotRetracted(..))));
    let location = world.web.time.run(locate(&world, &world.copy(0), FILE, &Scope::default())).unwrap();
    for hop in &location.hops {
        let present = [State::Present, State::Present, State::Present, State::Present, State::Gone];
        assert_eq!((&hop.outcome, hop.results.clone().map(|result| result.state)), (&HopOutcome::Live, present));
    }
    assert_eq!((location.holders().count(), location.verdict().grade()), (3, Grade::Clear));
    assert!(titles(&mut world.copy(2).try_lock().unwrap()).values().any(|title| title == "Zwaluwstaart"));
}

fn answer_for_second_file(world: &World, status: u16, media_type: &'static str) {
    world.tamper(move |url, response| {
        if url.path().ends_with("/brief/2.pdf") {
            replace_answer(response, status, media_type);
        }
    });
}

/// The user has the first two feeds, and they have passed everything on.
fn with_letter() -> World {
    let world = World::new();
    world.write(|[source, ..]| [("vast", "Vast"), ("brief", "Brief")].map(|(id, title)| source.upsert(A, id, title)));
    world.catch_up();
    [0, 1].into_iter().for_each(|hop| world.sync(hop).unwrap());
    world
}

#[test]
fn the_file_of_a_version_that_no_copy_saw_is_not_checked() {
    for is_second_redact in [false, true] {
        let world = with_letter();
        if is_second_redact {
            world.write(|[source, ..]| source.redact(A, "brief"));
            world.catch_up();
            assert_eq!(traced(&world, 1).conclusion(), Conclusion::Gone);
        }
        world.write(|[source, ..]| (source.upsert(A, "brief", "Tweede versie"), source.redact(A, "brief")));
        world.catch_up();
        answer_for_second_file(&world, 200, "application/pdf");
        let trace = traced(&world, 1);
        assert_eq!(
            (trace.conclusion(), &trace.hops[0].results[FILE_PLACE].reason),
            (Conclusion::GoneWhereChecked, &PlaceReason::FileUnknown)
        );
    }
}

#[test]
fn a_leak_that_was_found_from_one_feed_is_open_from_another_and_closes_for_both() {
    let world = with_letter();
    world.write(|[source, ..]| source.redact(A, "brief"));
    world.catch_up();
    answer_for_file(&world, 200, "application/pdf");
    assert_eq!(traced(&world, 1).conclusion(), Conclusion::StillThere);
    answer_for_file(&world, 200, "text/html");
    assert_eq!(traced(&world, 0).conclusion(), Conclusion::StillThere);
    world.tamper(|_, _| {});
    assert!(traced(&world, 0).conclusion().is_complete());
    assert_eq!([0, 1].map(|hop| world.status(hop).open_traces), [0, 0]);
}

#[test]
fn a_404_behind_a_redirect_does_not_end_the_search_for_a_file() {
    let world = with_letter();
    world.write(|[source, ..]| source.redact(A, "brief"));
    world.catch_up();
    world.tamper(|url, response| {
        if url.as_str() == FILE {
            replace_answer(response, 404, "text/html");
            response.url.set_path("/onderhoud");
        }
    });
    traced(&world, 1);
    answer_for_file(&world, 200, "application/pdf");
    assert_eq!(traced(&world, 1).conclusion(), Conclusion::StillThere);
}

#[test]
fn a_source_whose_history_was_skipped_is_named_before_anything_is_called_not_retracted() {
    let world = World::new();
    world.write(|[source, ..]| [("vast", "Vast"), ("brief", "Brief")].map(|(id, title)| source.upsert(A, id, title)));
    world.catch_up();
    world.write(|[source, ..]| source.redact(A, "brief"));
    world.start_quickly(0);
    let outcome =
        world.trace(0, &key(A, "brief").to_string(), &Scope { also: vec![HOSTS[1].into()], ..Scope::default() });
    let skipped = vec![(feed_url(0), ori_engine::UpstreamError::HistorySkipped)];
    assert_eq!(outcome, Err(ori_engine::chain::TraceError::NotRetracted(key(A, "brief"), skipped)));
}
