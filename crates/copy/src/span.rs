//! Runs of sequence numbers.

use ori_feed::{Envelope, Order};

use crate::Span;

impl Span {
    pub fn around(records: &[impl AsRef<Envelope>]) -> Option<Self> {
        let numbers = records.iter().filter_map(|record| record.as_ref().number);
        numbers.clone().min().zip(numbers.max()).map(|(first, last)| Self { first, last })
    }

    pub fn contains(self, number: u64) -> bool {
        (self.first..=self.last).contains(&number)
    }

    pub fn count(self) -> usize {
        usize::try_from((self.last + 1).saturating_sub(self.first)).unwrap_or(usize::MAX >> 8)
    }

    /// Keeps the spans sorted and apart.
    pub fn add_to(self, spans: &mut Vec<Self>) {
        if self.first > self.last {
            return;
        }
        spans.push(self);
        spans.order();
        spans.dedup_by(|next, kept| {
            let touches = next.first <= kept.last + 1;
            if touches {
                kept.last = kept.last.max(next.last);
            }
            touches
        });
    }
}
