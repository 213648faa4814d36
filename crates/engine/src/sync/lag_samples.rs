//! How far behind a copy and its feed were at each look, thinned out with age.

use ori_copy::{LagSample, StoredCopy};
use ori_feed::{Millis, Service};

const MAX_SAMPLES: usize = 60;
/// Looks that follow each other more closely count as one.
const SHORTEST_STEP: Millis = 60_000;

/// The copy's samples and one more. `service` was read at `read_at`.
pub(super) fn with_sample<S>(
    copy: &StoredCopy<S>,
    (service, read_at): (&Service, Millis),
    lag: Option<u64>,
    now: Millis,
) -> Vec<LagSample> {
    let counted = service.organisations.iter().filter(|entry| !entry.discontinued && copy.covers(&entry.code));
    let oldest = counted.filter_map(|entry| entry.updated_at).min();
    let mut samples = copy.summary().lag_samples.clone();
    add(&mut samples, LagSample { at: now, lag, age: oldest.map(|oldest| (read_at - oldest).max(0)) });
    samples
}

fn add(samples: &mut Vec<LagSample>, new: LagSample) {
    match samples.last_mut() {
        Some(last) if new.at - last.at < SHORTEST_STEP => absorb(last, new),
        _ => samples.push(new),
    }
    if samples.len() > MAX_SAMPLES {
        // The pair that is closest together for its age, so that the last hour and the last year both keep their shape.
        let closeness = |place: &usize| {
            let (before, after) = (samples[place - 1], samples[place + 1]);
            (new.at - before.at) / (after.at - before.at)
        };
        let place = (1..samples.len() - 1).rev().max_by_key(closeness).unwrap_or(1);
        let later = samples.remove(place);
        absorb(&mut samples[place - 1], later);
    }
}

fn absorb(sample: &mut LagSample, later: LagSample) {
    sample.lag = sample.lag.max(later.lag);
    sample.age = sample.age.max(later.age);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_month_of_polls_keeps_its_start_its_peak_and_its_last_minutes() {
        let (mut samples, minutes) = (Vec::new(), 30 * 24 * 60);
        for minute in 0..minutes {
            add(
                &mut samples,
                LagSample { at: minute * 60_000, lag: Some(if minute == 20_000 { 900 } else { 0 }), age: None },
            );
        }
        assert_eq!((samples.len(), samples[0].at), (MAX_SAMPLES, 0));
        let peak = samples.iter().find(|sample| sample.lag == Some(900)).unwrap();
        assert!((12_000..=20_000).contains(&(peak.at / 60_000)), "{peak:?}");
        assert!(samples.iter().filter(|sample| sample.at >= (minutes - 60) * 60_000).count() >= 10);
    }
}
