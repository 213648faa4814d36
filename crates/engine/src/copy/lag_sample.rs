//! How far behind a copy and its feed were at each look, thinned out with age.

use ori_feed::{Millis, Service};
use serde::{Deserialize, Serialize};

use super::FeedCopy;
use super::format::Summary;
use crate::{Batch, Store, StoreError};

const MAX_SAMPLES: usize = 60;
/// Looks that follow each other more closely count as one.
const SHORTEST_STEP: Millis = 60_000;

/// The worst that was seen from `at` until the next pulse.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct LagSample {
    pub at: Millis,
    /// Numbers that the copy had not read. None if the feed gives no `head`.
    pub lag: Option<u64>,
    /// How old the oldest `laatstBijgewerkt` was.
    pub age: Option<Millis>,
}

/// The latest look at a feed that was not read.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct HeadPoll {
    pub at: Millis,
    pub lag: Option<u64>,
}

impl LagSample {
    pub(super) fn of(service: &Service, only: Option<&str>, lag: Option<u64>, read_at: Millis, at: Millis) -> Self {
        let counted = service
            .organisations
            .iter()
            .filter(|entry| !entry.discontinued && only.is_none_or(|code| code == entry.code));
        let oldest = counted.filter_map(|entry| entry.updated_at).min();
        Self { at, lag, age: oldest.map(|oldest| (read_at - oldest).max(0)) }
    }

    fn absorb(&mut self, later: Self) {
        (self.lag, self.age) = (self.lag.max(later.lag), self.age.max(later.age));
    }
}

pub(super) fn add(lag_samples: &mut Vec<LagSample>, lag_sample: LagSample) {
    match lag_samples.last_mut() {
        Some(last) if lag_sample.at - last.at < SHORTEST_STEP => last.absorb(lag_sample),
        _ => lag_samples.push(lag_sample),
    }
    if lag_samples.len() > MAX_SAMPLES {
        // The pair that is closest together for its age, so that the last hour and the last year both keep their shape.
        let closeness = |place: &usize| {
            (lag_sample.at - lag_samples[*place - 1].at) / (lag_samples[*place + 1].at - lag_samples[*place - 1].at)
        };
        let place = (1..lag_samples.len() - 1).rev().max_by_key(closeness).unwrap_or(1);
        let later = lag_samples.remove(place);
        lag_samples[place - 1].absorb(later);
    }
}

impl<S: Store> FeedCopy<S> {
    pub(super) fn sample_lag(&self, summary: &mut Summary, lag: Option<u64>, now: Millis) {
        add(
            &mut summary.lag_samples,
            LagSample::of(&self.service, self.organisation(), lag, summary.service_read_at, now),
        );
    }

    pub(crate) async fn commit_head_poll(&mut self, head: Option<u64>, now: Millis) -> Result<(), StoreError> {
        let lag = self.summary.progress.unread_below(head);
        let mut summary = Summary { head_poll: Some(HeadPoll { at: now, lag }), ..self.summary.clone() };
        self.sample_lag(&mut summary, lag, now);
        self.commit(Batch::default(), summary).await
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_month_of_polls_keeps_its_start_its_peak_and_its_last_minutes() {
        let (mut lag_samples, minutes) = (Vec::new(), 30 * 24 * 60);
        for minute in 0..minutes {
            add(
                &mut lag_samples,
                LagSample { at: minute * 60_000, lag: Some(if minute == 20_000 { 900 } else { 0 }), age: None },
            );
        }
        assert_eq!((lag_samples.len(), lag_samples[0].at), (MAX_SAMPLES, 0));
        let peak = lag_samples.iter().find(|lag_sample| lag_sample.lag == Some(900)).unwrap();
        assert!((12_000..=20_000).contains(&(peak.at / 60_000)), "{peak:?}");
        assert!(lag_samples.iter().filter(|lag_sample| lag_sample.at >= (minutes - 60) * 60_000).count() >= 10);
    }
}
