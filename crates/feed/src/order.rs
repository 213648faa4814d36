//! Sorting with one copy of the algorithm. The standard library makes some 6 kB of code for each place that sorts.

use std::cmp::Ordering;

/// Stable, like `sort` and its kin. For a million plain numbers those are faster.
pub trait Order<T> {
    fn order_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering);

    /// Makes each key once.
    fn order_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K);

    fn order(&mut self)
    where
        T: Ord,
    {
        self.order_by(T::cmp);
    }
}

impl<T> Order<T> for [T] {
    fn order_by(&mut self, mut compare: impl FnMut(&T, &T) -> Ordering) {
        let places = sorted_places(self.len(), &mut |left, right| compare(&self[left], &self[right]));
        rearrange(places, &mut |one, other| self.swap(one, other));
    }

    fn order_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K) {
        let keys = Vec::from_iter(self.iter().map(key));
        let places = sorted_places(self.len(), &mut |left, right| keys[left].cmp(&keys[right]));
        rearrange(places, &mut |one, other| self.swap(one, other));
    }
}

#[inline(never)]
fn sorted_places(count: usize, compare: &mut dyn FnMut(usize, usize) -> Ordering) -> Vec<usize> {
    let mut places = Vec::from_iter(0..count);
    places.sort_by(|left, right| compare(*left, *right));
    places
}

/// `sources` says for each place where its item now is.
#[inline(never)]
fn rearrange(mut sources: Vec<usize>, swap: &mut dyn FnMut(usize, usize)) {
    for start in 0..sources.len() {
        let mut place = start;
        loop {
            let source = std::mem::replace(&mut sources[place], place);
            if source == start {
                break;
            }
            swap(place, source);
            place = source;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_is_the_standard_librarys_order() {
        let mut random = fastrand::Rng::with_seed(1);
        for count in 0..200 {
            let items = Vec::from_iter((0..count).map(|index| (random.u8(..20), index)));
            let [mut expected, mut by_key, mut by_comparison] = [items.clone(), items.clone(), items];
            expected.sort_by_key(|(key, _)| *key);
            by_key.order_by_key(|(key, _)| *key);
            by_comparison.order_by(|left, right| left.0.cmp(&right.0));
            assert_eq!([&by_key, &by_comparison], [&expected; 2]);
        }
    }
}
