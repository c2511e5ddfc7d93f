//! How often each counter ended a trial at each value. Whole numbers, so the order of adding does not matter.

use crate::limits;
use crate::problem::{Problem, Result};
use crate::statistics::{Sample, gather};
use crate::words::grouped;

/// Counts from 0 up to this have a slot each.
const SMALL: usize = 1024;
/// Keeps the counters out of each other's lines of the cache.
const PADDING: usize = 16;

/// Every counter over one batch of trials.
pub struct Histograms {
    small: Vec<[u32; SMALL + PADDING]>,
    /// The other counts, one by one.
    others: Vec<Vec<i64>>,
}

impl Histograms {
    pub fn new(counters: usize) -> Self {
        Self { small: vec![[0; _]; counters], others: vec![Vec::new(); counters] }
    }

    /// Notes the counts of one trial.
    #[inline(always)]
    pub fn note(&mut self, counts: &[i64]) {
        let small = &mut self.small[..counts.len()];
        for (counter, (&count, small)) in counts.iter().zip(small).enumerate() {
            if (0..SMALL as i64).contains(&count) {
                small[count as usize] += 1;
            } else {
                note_other(&mut self.others, counter, count);
            }
        }
    }

    pub fn into_counts(self, trials: u64) -> Vec<Counts> {
        let mut all = Vec::new();
        for (small, mut others) in self.small.iter().zip(self.others) {
            others.sort_unstable();
            let mut counts: Counts = others.chunk_by(|a, b| a == b).map(|run| (run[0], run.len() as u64)).collect();
            let mut unseen = trials - others.len() as u64;
            for (value, &times) in (0..).zip(small) {
                if unseen == 0 {
                    break;
                } else if times > 0 {
                    counts.push((value, times.into()));
                    unseen -= u64::from(times);
                }
            }
            gather(&mut counts);
            all.push(counts);
        }
        all
    }
}

#[cold]
#[inline(never)]
fn note_other(others: &mut [Vec<i64>], counter: usize, count: i64) {
    others[counter].push(count);
}

/// Values in ascending order, each with how often it came up.
pub type Counts = Vec<(i64, u64)>;

/// Every counter and every question over all the batches so far.
#[derive(Default, serde::Serialize, serde::Deserialize)]
pub struct Tally {
    pub counters: Vec<Counts>,
    pub samples: Vec<Sample>,
}

impl Tally {
    /// Fails as soon as the values are too many, so that memory is bounded by the limits and not by the trials.
    pub fn add(&mut self, batch: Self) -> Result<()> {
        merge(&mut self.counters, batch.counters)?;
        merge(&mut self.samples, batch.samples)
    }
}

fn merge<V: Copy + Ord>(all: &mut Vec<Vec<(V, u64)>>, batch: Vec<Vec<(V, u64)>>) -> Result<()> {
    all.resize_with(all.len().max(batch.len()), Vec::new);
    let mut values: usize = all.iter().map(Vec::len).sum();
    for (counts, more) in all.iter_mut().zip(batch) {
        values -= counts.len();
        if counts.is_empty() {
            *counts = more;
        } else {
            counts.reserve_exact(more.len());
            counts.extend(more);
            gather(counts);
            counts.shrink_to_fit();
        }
        values += counts.len();
        if counts.len() > limits::DISTINCT_VALUES {
            let cause = format!("a measure passes the limit of {} different values", grouped(limits::DISTINCT_VALUES));
            return Err(Problem::new(cause, "use smaller dice, smaller numbers or fewer casts"));
        } else if values > limits::RESULT_VALUES {
            return Err(too_many_values());
        }
    }
    Ok(())
}

pub fn too_many_values() -> Problem {
    let cause = format!("the results pass the limit of {} distinct values in all", grouped(limits::RESULT_VALUES));
    Problem::new(cause, "use fewer cells, fewer measures or smaller dice")
}
