//! How often each counter ended a trial at each value. Whole numbers, so the order of adding does not matter.

use super::odds::gather;
use crate::limits;
use crate::problem::{Problem, Result};
use crate::words::grouped;

/// Not a power of two, which would put every counter in the same few lines of the cache.
const WINDOW: usize = 120;

/// Every counter over one batch of trials.
#[derive(Default)]
pub struct Histograms {
    /// For each counter, the first of the values that have a slot in `near`. Any others are listed in `far`.
    firsts: Vec<i64>,
    near: Vec<[u32; WINDOW]>,
    far: Vec<Vec<i64>>,
}

impl Histograms {
    /// Centred on the counts of a first trial.
    #[cold]
    pub fn around(typical: &[i64]) -> Self {
        let half = WINDOW as i64 / 2;
        let first = |&count: &i64| if (0..half).contains(&count) { -half / 4 } else { count - half };
        let width = typical.len();
        Self {
            firsts: typical.iter().map(first).collect(),
            near: vec![[0; WINDOW]; width],
            far: vec![Vec::new(); width],
        }
    }

    /// Notes the counts of one trial, and puts them back to 0.
    #[inline(always)]
    pub fn take(&mut self, counts: &mut [i64]) {
        let (firsts, near) = (&self.firsts[..counts.len()], &mut self.near[..counts.len()]);
        for counter in 0..counts.len() {
            let count = std::mem::take(&mut counts[counter]);
            let slot = (count - firsts[counter]) as u64;
            if slot < WINDOW as u64 {
                near[counter][slot as usize] += 1;
            } else {
                note_far(&mut self.far, counter, count);
            }
        }
    }

    pub fn into_counts(self) -> Vec<Counts> {
        let mut all = Vec::new();
        for ((first, near), far) in self.firsts.into_iter().zip(&self.near).zip(self.far) {
            let mut counts: Counts = far.into_iter().map(|value| (value, 1)).collect();
            for (value, &times) in (first..).zip(near) {
                if times > 0 {
                    counts.push((value, times.into()));
                }
            }
            gather(&mut counts);
            all.push(counts);
        }
        all
    }
}

#[cold]
fn note_far(far: &mut [Vec<i64>], counter: usize, count: i64) {
    far[counter].push(count);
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
