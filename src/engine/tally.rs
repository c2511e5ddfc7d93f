//! How often each counter ended a trial at each value. Whole numbers, so the order of adding does not matter.

use super::odds::gather;
use crate::limits;
use crate::problem::{Problem, Result};
use crate::words::grouped;

const WINDOW: usize = 128;

/// One counter over one batch of trials.
pub struct Histogram {
    /// The values from `first` on have a slot each; any others are listed in `far`.
    first: i64,
    near: [u32; WINDOW],
    far: Vec<i64>,
}

impl Histogram {
    /// One for each counter, centred on its value in a first trial.
    #[cold]
    pub fn around_each(typical: &[i64]) -> Vec<Self> {
        typical.iter().copied().map(Self::around).collect()
    }

    fn around(typical: i64) -> Self {
        let half = WINDOW as i64 / 2;
        let first = if (0..half).contains(&typical) { -half / 4 } else { typical - half };
        Self { first, near: [0; WINDOW], far: Vec::new() }
    }

    #[inline]
    pub fn add(&mut self, value: i64) {
        match usize::try_from(value - self.first).ok().and_then(|slot| self.near.get_mut(slot)) {
            Some(times) => *times += 1,
            None => self.add_far(value),
        }
    }

    #[cold]
    fn add_far(&mut self, value: i64) {
        self.far.push(value);
    }

    pub fn into_counts(self) -> Counts {
        let mut counts = Counts::new();
        for (value, &times) in (self.first..).zip(&self.near) {
            if times > 0 {
                counts.push((value, times.into()));
            }
        }
        if !self.far.is_empty() {
            counts.extend(self.far.into_iter().map(|value| (value, 1)));
            gather(&mut counts);
        }
        counts
    }
}

/// Values in ascending order, each with how often it came up.
pub type Counts = Vec<(i64, u64)>;

/// Every counter over all the batches so far.
#[derive(Default)]
pub struct Tally {
    pub counters: Vec<Counts>,
}

impl Tally {
    /// Fails as soon as the values are too many, so that memory is bounded by the limits and not by the trials.
    pub fn add(&mut self, batch: Vec<Counts>) -> Result<()> {
        self.counters.resize_with(batch.len(), Counts::default);
        let mut values: usize = self.counters.iter().map(|counts| counts.len()).sum();
        for (counts, more) in self.counters.iter_mut().zip(batch) {
            values -= counts.len();
            if counts.is_empty() {
                *counts = more;
            } else {
                counts.extend(more);
                gather(counts);
                counts.shrink_to_fit();
            }
            values += counts.len();
            if counts.len() > limits::DISTINCT_VALUES {
                let cause =
                    format!("a measure passes the limit of {} different values", grouped(limits::DISTINCT_VALUES));
                return Err(Problem::new(cause, "use smaller dice, smaller numbers or fewer casts"));
            } else if values > limits::RESULT_VALUES {
                return Err(too_many_values());
            }
        }
        Ok(())
    }
}

pub fn too_many_values() -> Problem {
    let cause = format!("the results pass the limit of {} distinct values in all", grouped(limits::RESULT_VALUES));
    Problem::new(cause, "use fewer cells, fewer measures or smaller dice")
}
