//! The rows by number. Nearly all arrive in that order, and then take four bytes each.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::RowId;

/// A rank, and the row that has it.
type Place = (u64, RowId);

/// Each method takes the ranks of the rows, since they are not kept twice.
#[derive(Default)]
pub(super) struct Order {
    ascending: Vec<RowId>,
    /// Those that arrived after a higher number.
    strays: BTreeSet<Place>,
}

impl Order {
    /// `id` must be higher than all before it.
    pub fn insert(&mut self, id: RowId, rank: impl Fn(RowId) -> u64) {
        if self.highest().is_none_or(|last| rank(last) <= rank(id)) {
            self.ascending.push(id);
        } else {
            self.strays.insert((rank(id), id));
        }
    }

    pub fn highest(&self) -> Option<RowId> {
        self.ascending.last().copied()
    }

    pub fn onwards_from(&self, start: Place, rank: impl Fn(RowId) -> u64) -> impl Iterator<Item = Place> {
        let first = self.ascending.partition_point(|id| (rank(*id), *id) < start);
        self.ascending[first..].iter().map(move |id| (rank(*id), *id)).merge(self.strays.range(start..).copied())
    }

    pub fn descending(&self, rank: impl Fn(RowId) -> u64) -> impl Iterator<Item = Place> {
        let strays = self.strays.iter().rev().copied();
        self.ascending.iter().rev().map(move |id| (rank(*id), *id)).merge_by(strays, |left, right| left > right)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_is_the_order_of_a_sorted_set() {
        for seed in 0..200 {
            let mut random = fastrand::Rng::with_seed(seed);
            let ranks: Vec<u64> = (0..random.u64(..40)).map(|step| step / 2 + random.u64(..=seed % 9)).collect();
            let (mut order, rank) = (Order::default(), |id: RowId| ranks[id as usize]);
            let sorted: BTreeSet<Place> = ranks.iter().copied().zip(0..).collect();
            (0..ranks.len() as RowId).for_each(|id| order.insert(id, rank));

            let start = (random.u64(..25), random.u32(..40));
            assert!(order.onwards_from(start, rank).eq(sorted.range(start..).copied()), "seed {seed}");
            assert!(order.descending(rank).eq(sorted.iter().rev().copied()), "seed {seed}");
            assert_eq!(order.highest(), sorted.last().map(|(_, id)| *id));
        }
    }
}
