//! Watching a list: one alert when something opens, and one when it is over.

mod fleet;
mod month;

use std::cell::RefCell;
use std::pin::pin;

use futures::future::select;
use ori_demo::{National, Scripted};
use ori_engine::watch::{Day, Event, Leak, Rounds, Standing, State, Subject};
use ori_engine::{Clock, Grade};
use ori_import::feed_list::Entry;
use serde_json::json;

use self::fleet::*;
use crate::support::*;

const NONE: [&str; 0] = [];

fn watched(feeds: usize) -> Fleet {
    let fleet = Fleet::of(feeds);
    assert_eq!(fleet.round(), NONE);
    fleet
}

fn standings(fleet: &Fleet) -> Vec<Standing> {
    fleet.board.borrow().as_ref().unwrap().rows.iter().map(|row| row.standing).collect()
}

fn leak_file(fleet: &Fleet, number: usize) {
    fleet.faults(number).kept_files.insert("doc-1".into());
    fleet.publisher(number).redact(&code(number), "doc-1");
}

/// It has taken what the first feed has now.
fn add_aggregator(fleet: &Fleet) {
    fleet.add(&host(9), Scripted::new(&format!("https://{}", host(9)), &[]));
    catch_up(fleet);
}

fn catch_up(fleet: &Fleet) {
    fleet.publisher(0).date_new_records(fleet.web.time.now());
    let source = fleet.publisher(0).clone();
    fleet.publisher(9).take_from(&source);
}

#[test]
fn a_quiet_round_asks_each_feed_twice_and_loads_no_ledger() {
    let fleet = watched(3);
    assert_eq!(standings(&fleet), [Standing::Current; 3]);
    fleet.round();
    fleet.store.reads.take();
    assert_eq!((fleet.round(), fleet.web.requests.borrow().len()), (vec![], 6));
    assert!(!fleet.store.reads.borrow().iter().any(|part| matches!(part, ori_engine::Part::Ledger(_))));
}

#[test]
fn a_feed_fails_after_two_rounds_in_a_row_and_is_never_green_meanwhile() {
    let fleet = watched(2);
    for (is_down, expected) in [(true, ""), (false, ""), (true, ""), (true, "+"), (true, ""), (false, "-"), (false, "")]
    {
        fleet.faults(0).is_down = is_down;
        assert_eq!(
            fleet.round().concat(),
            if expected.is_empty() { String::new() } else { format!("{expected}feed-failing gm0001") }
        );
        assert_eq!(standings(&fleet).contains(&Standing::FeedFailing), is_down);
    }
}

#[test]
fn a_feed_that_was_never_found_and_one_whose_service_document_fails_are_failing_too() {
    let fleet = Fleet::of(2);
    fleet.faults(0).is_down = true;
    assert_eq!(fleet.round(), NONE);
    fleet.faults(1).broken_path = Some("/ori/v1/");
    assert_eq!(fleet.round(), ["+feed-failing raad0.example"]);
    assert_eq!(fleet.round(), ["+feed-failing gm0002"]);
    *fleet.faults(0) = Faults::default();
    *fleet.faults(1) = Faults::default();
    assert_eq!(fleet.round(), ["-feed-failing raad0.example", "-feed-failing gm0002"]);
}

#[test]
fn pages_that_are_broken_give_one_alert_and_no_finding_beside_it() {
    for fault in [ori_demo::FaultKind::HtmlForJson, ori_demo::FaultKind::CursorLoop, ori_demo::FaultKind::ServerError] {
        let fleet = watched(1);
        fleet.publisher(0).set_fault(Some(ori_demo::Fault::new(fault)));
        let alerts = Vec::from_iter((0..4).flat_map(|_| fleet.round()));
        fleet.publisher(0).set_fault(None);
        assert_eq!(
            [alerts, fleet.round(), fleet.round()].concat(),
            ["+feed-failing gm0001", "-feed-failing gm0001"],
            "{fault:?}"
        );
    }
}

#[test]
fn neither_an_outage_nor_a_clock_that_is_set_back_ends_being_behind() {
    let fleet = watched(2);
    fleet.faults(1).stalled_at = Some(fleet.web.time.now());
    fleet.web.time.advance(2 * DAY);
    assert_eq!(fleet.round(), ["+organisation-behind gm0002"]);
    fleet.faults(1).is_down = true;
    assert_eq!(fleet.round(), NONE);
    fleet.faults(1).is_down = false;
    fleet.web.time.set_clock_by(-2 * DAY);
    assert!(!fleet.round().contains(&"-organisation-behind gm0002".into()));
    fleet.web.time.set_clock_by(2 * DAY);
    fleet.round();
    fleet.faults(1).stalled_at = None;
    assert_eq!(fleet.round(), ["-organisation-behind gm0002"]);
    let board = fleet.board.take().unwrap();
    let days = Vec::from_iter(board.rows[1].days.iter().rev().take(4).map(|(_, day)| *day));
    assert_eq!((days[0], days[1], days[3]), (Day::Behind, Day::Unknown, Day::Unknown));
}

#[test]
fn a_file_that_stays_is_one_leak_whatever_sees_it_and_ends_in_the_round_after_it_goes() {
    let fleet = Fleet::of(1);
    add_aggregator(&fleet);
    assert_eq!(fleet.round(), NONE);
    leak_file(&fleet, 0);
    catch_up(&fleet);
    assert_eq!(fleet.round(), ["+leak gm0001"]);
    // The day's check finds it too.
    fleet.web.time.advance(DAY);
    catch_up(&fleet);
    assert_eq!(fleet.round(), NONE);
    fleet.faults(0).is_down = true;
    assert_eq!(fleet.round(), NONE);
    assert_eq!(standings(&fleet), [Standing::Leak; 2]);
    *fleet.faults(0) = Faults::default();
    assert_eq!([fleet.round(), fleet.round()], [vec!["-leak gm0001"], vec![]]);
    assert!(!fleet.store.text().contains("Nota 1.") && !fleet.state.borrow().contains("Nota 1."));
}

#[test]
fn a_retraction_that_is_on_its_way_is_no_leak_and_not_green_either() {
    let fleet = Fleet::of(1);
    add_aggregator(&fleet);
    fleet.round();
    fleet.web.faults(&host(9)).stalled_at = Some(fleet.web.time.now());
    fleet.web.time.advance(MINUTE);
    fleet.publisher(0).redact(&code(0), "doc-1");
    assert_eq!(fleet.round(), NONE);
    assert_eq!(fleet.board.borrow().as_ref().unwrap().rows[0].verdict.grade(), Grade::Unknown);
    catch_up(&fleet);
    *fleet.faults(9) = Faults::default();
    assert_eq!((fleet.round(), standings(&fleet)), (vec![], vec![Standing::Current; 2]));
}

#[test]
fn an_aggregator_that_drops_a_redact_leaks_until_it_has_it() {
    let fleet = Fleet::of(1);
    add_aggregator(&fleet);
    fleet.round();
    fleet.publisher(0).redact(&code(0), "doc-1");
    fleet.web.time.advance(2 * DAY);
    let alerts = [fleet.round(), {
        fleet.web.time.advance(2 * DAY);
        fleet.round()
    }]
    .concat();
    assert_eq!(alerts.iter().filter(|alert| alert.contains("leak")).collect::<Vec<_>>(), ["+leak gm0001"]);
    catch_up(&fleet);
    assert!(fleet.round().contains(&"-leak gm0001".into()));
}

#[test]
fn a_bsn_in_a_title_is_a_leak_until_it_is_redacted_and_its_number_is_kept_nowhere() {
    let fleet = watched(1);
    fleet.publisher(0).upsert(&code(0), "bezwaar", "Bezwaar, BSN 999990019");
    assert_eq!(fleet.round(), ["+leak gm0001"]);
    assert!(!fleet.state.borrow().contains("999990019"));
    assert!(!format!("{:?}", fleet.board.borrow()).contains("bezwaar"));
    fleet.publisher(0).redact(&code(0), "bezwaar");
    assert_eq!(fleet.round(), ["-leak gm0001"]);
}

#[test]
fn a_feed_that_leaves_the_list_is_not_called_mended() {
    let fleet = watched(2);
    leak_file(&fleet, 1);
    assert_eq!(fleet.round(), ["+leak gm0002"]);
    fleet.list.borrow_mut()[1].address = format!("https://{}/ori/v1/feed", host(1));
    assert_eq!(fleet.round(), NONE);
    fleet.list.borrow_mut().pop();
    assert_eq!((fleet.round(), standings(&fleet).len()), (vec!["?leak gm0002".into()], 1));
}

#[test]
fn a_full_disk_is_one_alert_and_costs_no_other() {
    let fleet = watched(3);
    fleet.store.room.set(Some(0));
    leak_file(&fleet, 2);
    let kinds =
        |alerts: Vec<String>| Vec::from_iter(alerts.iter().map(|alert| alert.split(' ').next().unwrap().to_owned()));
    assert_eq!(kinds([fleet.round(), fleet.round(), fleet.round()].concat()), ["+feed-failing"]);
    fleet.store.room.set(None);
    assert_eq!(kinds(fleet.round()), ["-feed-failing", "+leak"]);
}

#[test]
fn a_kill_at_any_moment_of_a_round_neither_loses_nor_doubles_an_alert() {
    for polls in (1..400).step_by(23) {
        let fleet = watched(1);
        leak_file(&fleet, 0);
        let mut heard = Vec::from_iter(fleet.round_for(polls).iter().map(in_short));
        heard.extend(fleet.round());
        *fleet.faults(0) = Faults::default();
        heard.extend(fleet.round_for(polls).iter().map(in_short));
        heard.extend(fleet.round());
        assert_eq!(heard, ["+leak gm0001", "-leak gm0001"], "after {polls} polls");
    }
}

#[test]
fn feeds_that_hang_delay_neither_the_alerts_nor_the_rounds_of_the_others() {
    let mut fleet = watched(40);
    fleet.settings.interval = MINUTE;
    (0..39).for_each(|number| fleet.faults(number).hangs = true);
    leak_file(&fleet, 39);
    let (time, heard) = (&fleet.web.time, RefCell::new(Vec::new()));
    time.advance(MINUTE);
    let start = time.now();
    fleet.web.requests.take();
    let watch = fleet.watch(Rounds::Endless, |events| heard.borrow_mut().extend(events));
    time.run(select(pin!(watch), pin!(time.sleep(3 * MINUTE + 30 * SECOND))));

    let first = &heard.borrow()[0];
    assert_eq!((in_short(first).as_str(), first.at - start < 30 * SECOND), ("+leak gm0040", true));
    let is_poll = |url: &url::Url| url.host_str() == Some(&host(39)) && url.path().ends_with("/feed");
    let requests = fleet.web.requests.borrow();
    let mut minutes =
        Vec::from_iter(requests.iter().filter(|(_, url)| is_poll(url)).map(|(at, _)| (at - start) / MINUTE));
    minutes.dedup();
    assert_eq!(minutes, [0, 1, 2, 3]);
}

#[test]
fn all_sources_of_an_aggregator_share_its_rate_limit_its_list_and_its_outage() {
    let fleet = Fleet::of(0);
    let mut national = National::empty("https://bank.example", "https://leverancier.example", fleet.web.time.now());
    for number in 0..6 {
        national.add_source(
            &format!("Dorp{}", ["a", "b", "c", "d", "e", "f"][number]),
            &code(number),
            "notubiz",
            json!({}),
        );
        national.document(&format!("{number}"), "Nota", None);
    }
    fleet.web.national.replace(Some(national));
    fleet.list.borrow_mut().push(Entry { address: "bank.example".into(), only: None });
    assert_eq!((fleet.round(), standings(&fleet).len()), (vec![], 6));

    assert_eq!(fleet.round(), NONE);
    let requests = fleet.web.requests.take();
    assert_eq!(requests.iter().filter(|(_, url)| url.path().ends_with("/status")).count(), 1);
    assert!(requests.len() <= 13 && requests.windows(2).all(|pair| pair[1].0 - pair[0].0 >= SECOND), "{requests:?}");

    for faults in
        [Faults { is_down: true, ..Faults::default() }, Faults { broken_path: Some("/changes"), ..Faults::default() }]
    {
        *fleet.web.faults("bank.example") = faults;
        assert_eq!([fleet.round(), fleet.round(), fleet.round()].concat(), ["+feed-failing bank.example"]);
        assert_eq!(standings(&fleet), [Standing::FeedFailing; 6]);
        *fleet.web.faults("bank.example") = Faults::default();
        assert_eq!(fleet.round(), ["-feed-failing bank.example"]);
    }
}

#[test]
fn a_new_channel_hears_of_what_is_open_and_one_that_sat_a_run_out_misses_nothing() {
    let fleet = watched(2);
    let edit = |change: &dyn Fn(&mut State)| {
        let mut state: State = serde_json::from_str(&fleet.state.borrow()).unwrap();
        change(&mut state);
        fleet.state.replace(serde_json::to_string(&state).unwrap());
        state
    };
    edit(&|state| state.set_channels(&[CHANNEL.into(), "absent".into()]));
    edit(&|state| state.set_channels(&[CHANNEL.into()]));
    (0..2).for_each(|number| leak_file(&fleet, number));
    fleet.round();
    *fleet.faults(0) = Faults::default();
    fleet.round();
    let state = edit(&|state| state.set_channels(&["absent".into(), "new".into()]));
    let waiting = |channel| Vec::from_iter(state.waiting(channel).iter().map(in_short));
    assert_eq!(waiting("absent"), ["+leak gm0001", "+leak gm0002", "-leak gm0001"]);
    assert_eq!(waiting("new"), ["+leak gm0002"]);
}

#[test]
fn a_feed_that_asks_for_a_long_rest_or_never_ends_its_answer_fails_like_any_other() {
    for faults in [Faults { is_in_maintenance: true, ..Faults::default() }, Faults { drips: true, ..Faults::default() }]
    {
        let fleet = watched(1);
        *fleet.faults(0) = faults;
        let start = fleet.web.time.now();
        assert_eq!([fleet.round(), fleet.round()].concat(), ["+feed-failing gm0001"]);
        assert!(fleet.web.time.now() - start < HOUR);
    }
}

#[test]
fn a_feed_whose_visit_outlasts_its_round_is_not_shown_as_current() {
    let mut fleet = watched(2);
    fleet.settings.interval = 30 * SECOND;
    fleet.faults(0).drips = true;
    let time = &fleet.web.time;
    time.run(select(pin!(fleet.watch(Rounds::Endless, drop)), pin!(time.sleep(MINUTE))));
    assert_eq!(standings(&fleet), [Standing::Reading, Standing::Current]);
}

#[test]
fn a_refusal_of_the_file_ends_a_leak_only_when_it_lasts() {
    let fleet = watched(1);
    leak_file(&fleet, 0);
    assert_eq!(fleet.round(), ["+leak gm0001"]);
    for file_answer in [Some((403, "text/plain")), None, Some((403, "text/plain"))] {
        fleet.faults(0).file_answer = file_answer;
        assert_eq!(fleet.round(), NONE);
    }
    fleet.web.time.advance(DAY);
    assert_eq!(fleet.round(), ["-leak gm0001"]);
    fleet.faults(0).file_answer = None;
    assert_eq!(fleet.round(), ["+leak gm0001"]);
}

#[test]
fn a_file_that_was_out_of_reach_at_its_redact_is_noticed_when_it_is_back() {
    for file_answer in [(403, "text/plain"), (200, "text/html"), (503, "text/plain")] {
        let fleet = watched(1);
        leak_file(&fleet, 0);
        fleet.faults(0).file_answer = Some(file_answer);
        assert_eq!([fleet.round(), fleet.round()].concat(), NONE);
        fleet.faults(0).file_answer = None;
        assert_eq!(fleet.round(), ["+leak gm0001"], "{file_answer:?}");
    }
}

#[test]
fn a_takedown_of_just_before_the_watch_began_is_traced_too() {
    let fleet = Fleet::of(0);
    let origins = ["https://bank.example", "https://leverancier.example"].map(String::from);
    fleet.web.national.replace(Some(National::example(&origins, fleet.web.time.now())));
    fleet.list.borrow_mut().push(Entry { address: "bank.example".into(), only: Some("Lekkerveen".into()) });
    let events = fleet.round_for(usize::MAX);
    let is_it = |event: &&Event| matches!(&event.alert.subject, Subject::Leak(Leak::Retracted(key, _)) if key.native_id() == Some("bezwaar"));
    assert_eq!(events.iter().filter(is_it).count(), 1, "{events:?}");
}
