//! How often each counter ended a trial at each value. Whole numbers, so the order of adding does not matter.

use rustc_hash::FxHashMap;

use crate::limits;

const WINDOW: usize = 256;

#[derive(Default)]
pub struct Tally {
    pub counters: Vec<Histogram>,
}

pub struct Histogram {
    /// The values from `first` on have a slot each; any others go in `far`.
    first: i64,
    near: [u64; WINDOW],
    far: FxHashMap<i64, u64>,
}

impl Histogram {
    pub fn around(typical: i64) -> Self {
        let half = WINDOW as i64 / 2;
        let first = if (0..half).contains(&typical) { -half / 4 } else { typical - half };
        Self { first, near: [0; WINDOW], far: FxHashMap::default() }
    }

    #[inline(always)]
    pub fn add(&mut self, value: i64, times: u64) {
        match self.near.get_mut(value.wrapping_sub(self.first) as usize) {
            Some(slot) => *slot += times,
            None => self.add_far(value, times),
        }
    }

    #[cold]
    #[inline(never)]
    fn add_far(&mut self, value: i64, times: u64) {
        *self.far.entry(value).or_default() += times;
    }

    /// In no particular order.
    pub fn counts(&self) -> impl Iterator<Item = (i64, u64)> {
        let near = (self.first..).zip(self.near.iter().copied()).filter(|&(_, times)| times > 0);
        near.chain(self.far.iter().map(|(&value, &times)| (value, times)))
    }
}

impl Tally {
    pub fn merge(mut self, other: Self) -> Self {
        if self.counters.is_empty() {
            return other;
        }
        for (mine, theirs) in self.counters.iter_mut().zip(&other.counters) {
            theirs.counts().for_each(|(value, times)| mine.add(value, times));
        }
        self
    }

    pub fn is_too_varied(&self) -> bool {
        let limit = limits::DISTINCT_VALUES;
        self.counters.iter().any(|counter| counter.far.len() + WINDOW > limit && counter.counts().count() > limit)
    }
}
