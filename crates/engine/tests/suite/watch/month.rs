//! 400 feeds for 30 days on virtual time, with seeded incidents and an oracle for their alerts.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::pin::pin;

use futures::future::select;
use ori_engine::Clock;
use ori_engine::watch::Rounds;

use super::fleet::*;
use crate::support::*;

const FEEDS: usize = 400;
const DAYS: i64 = 30;
const INCIDENTS_A_DAY: usize = 3;

#[derive(Clone, Copy)]
enum Incident {
    Outage,
    /// Of one round.
    Hiccup,
    Stall,
    FileStays,
    CleanRedact,
}

impl Incident {
    const ALL: [Self; 5] = [Self::Outage, Self::Hiccup, Self::Stall, Self::FileStays, Self::CleanRedact];

    fn begin(self, fleet: &Fleet, number: usize) {
        match self {
            Self::Outage | Self::Hiccup => fleet.faults(number).is_down = true,
            Self::Stall => fleet.faults(number).stalled_at = Some(fleet.web.time.now()),
            Self::FileStays => _ = fleet.faults(number).kept_files.insert("doc-1".into()),
            Self::CleanRedact => {}
        }
        if matches!(self, Self::FileStays | Self::CleanRedact) {
            fleet.publisher(number).redact(&code(number), "doc-1");
        }
    }

    fn alert(self) -> Option<&'static str> {
        match self {
            Self::Outage => Some("feed-failing"),
            Self::Stall => Some("organisation-behind"),
            Self::FileStays => Some("leak"),
            Self::Hiccup | Self::CleanRedact => None,
        }
    }
}

/// `WATCH_ROUNDS_A_DAY=96` has the usual interval, and takes a release build.
#[test]
fn a_month_of_400_feeds_gives_the_alerts_of_its_incidents_and_grows_only_with_its_records() {
    let rounds_a_day: i64 = std::env::var("WATCH_ROUNDS_A_DAY").map_or(1, |rounds| rounds.parse().unwrap());
    let mut fleet = Fleet::of(FEEDS);
    fleet.settings.interval = DAY / rounds_a_day;
    fleet.settings.check_interval = if rounds_a_day == 1 { 14 * DAY } else { DAY };
    let (fleet, time) = (&fleet, &fleet.web.time);
    let (heard, expected) = (RefCell::new(Vec::new()), RefCell::new(Vec::new()));
    // Only the last hundred feeds publish nothing, and have no incident.
    let sizes = || {
        let quiet = Vec::from_iter((300..FEEDS).map(copy_id));
        let mut by_copy = BTreeMap::<_, usize>::new();
        fleet
            .store
            .parts
            .borrow()
            .iter()
            .for_each(|((id, _), bytes)| *by_copy.entry(id.clone()).or_default() += bytes.len());
        (
            by_copy.iter().filter(|(id, _)| quiet.contains(id)).map(|(_, bytes)| bytes).sum::<usize>(),
            fleet.state.borrow().len(),
        )
    };
    let halfway = Cell::new((0, 0));

    let script = async {
        let mut random = fastrand::Rng::with_seed(16);
        let mut unharmed = Vec::from_iter(0..300);
        random.shuffle(&mut unharmed);
        let mut ends = BTreeMap::<i64, Vec<usize>>::new();
        time.sleep(fleet.settings.interval / 2).await;
        for round in 0..DAYS * rounds_a_day {
            for number in ends.remove(&round).unwrap_or_default() {
                *fleet.faults(number) = Faults::default();
            }
            let is_new_day = round % rounds_a_day == 0;
            for _ in (0..INCIDENTS_A_DAY).filter(|_| is_new_day && round < (DAYS - 6) * rounds_a_day) {
                let (incident, number) = (random.choice(Incident::ALL).unwrap(), unharmed.pop().unwrap());
                incident.begin(fleet, number);
                let rounds = if matches!(incident, Incident::Hiccup) { 1 } else { random.i64(3..=4) * rounds_a_day };
                ends.entry(round + rounds).or_default().push(number);
                let both = |kind| ['+', '-'].map(|sign| format!("{sign}{kind} {}", code(number)));
                expected.borrow_mut().extend(incident.alert().into_iter().flat_map(both));
            }
            for number in (0..20).filter(|_| is_new_day).map(|_| random.usize(0..300)) {
                fleet.publisher(number).upsert(&code(number), &format!("dag-{round}"), &format!("Brief {round}"));
            }
            if round == DAYS * rounds_a_day / 2 {
                halfway.set(sizes());
            }
            // Those are the test's own, and would grow.
            drop((fleet.web.requests.take(), fleet.store.reads.take(), fleet.store.writes.take()));
            time.sleep(fleet.settings.interval).await;
        }
    };
    let watch = fleet.watch(Rounds::Endless, |events| heard.borrow_mut().extend(events.iter().map(in_short)));
    run_for_polls(time, usize::MAX, select(pin!(watch), pin!(script)));

    let (mut heard, mut expected) = (heard.take(), expected.take());
    heard.sort();
    expected.sort();
    assert!(expected.len() > 60);
    assert_eq!(heard, expected);
    let ((copies_then, state_then), (copies, state)) = (halfway.get(), sizes());
    println!("quiet copies: {copies_then} then {copies} bytes; state: {state_then} then {state}");
    // A copy keeps at most 60 samples of its lag, of which one round a day has not yet made all.
    const SAMPLE_BYTES: usize = 50;
    let new_samples = if rounds_a_day == 1 { 100 * 20 * SAMPLE_BYTES } else { 0 };
    assert!(copies_then > 0 && copies <= copies_then * 102 / 100 + new_samples);
    assert!(state <= state_then * 110 / 100);
}

fn copy_id(number: usize) -> ori_engine::CopyId {
    ori_engine::CopyId::of(&format!("https://{}/ori/v1/feed", host(number)).parse().unwrap(), None)
}
