//! Sorting, through one copy of the standard library's sort.
//!
//! The compiler makes a copy of that sort for each call site, and forty of them are a fortieth of the page's download.

use std::cmp::Ordering;

/// All of these keep equal items in the order that they had.
pub trait Sort<T> {
    fn order_with(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    /// Works out each key once.
    fn order_by<K: Ord>(&mut self, key: impl FnMut(&T) -> K);

    fn order(&mut self)
    where
        T: Ord,
    {
        self.order_with(T::cmp);
    }
}

impl<T> Sort<T> for [T] {
    fn order_with(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        let swaps = swaps_that_sort(self.len(), &|left, right| compare(&self[left], &self[right]));
        rearrange(self, &swaps);
    }

    fn order_by<K: Ord>(&mut self, key: impl FnMut(&T) -> K) {
        let keys: Vec<K> = self.iter().map(key).collect();
        let swaps = swaps_that_sort(keys.len(), &|left, right| keys[left].cmp(&keys[right]));
        rearrange(self, &swaps);
    }
}

#[inline(never)]
fn rearrange<T>(items: &mut [T], swaps: &[usize]) {
    for (place, other) in swaps.iter().enumerate() {
        items.swap(place, *other);
    }
}

/// For each place in turn, the place whose item it is to be swapped with.
fn swaps_that_sort(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut sources: Vec<usize> = (0..count).collect();
    sources.sort_by(|left, right| compare(*left, *right));
    for place in 0..count {
        // An item from an earlier place has been swapped away by now, and is found by following it.
        while sources[place] < place {
            sources[place] = sources[sources[place]];
        }
    }
    sources
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_a_stable_sort() {
        let mut rng = fastrand::Rng::with_seed(1);
        for length in 0..200 {
            let mut items: Vec<(u8, usize)> = (0..length).map(|place| (rng.u8(..9), place)).collect();
            let mut expected = items.clone();
            expected.sort_by_key(|(key, _)| *key);
            items.order_by(|(key, _)| *key);
            assert_eq!(items, expected);
        }
    }
}
