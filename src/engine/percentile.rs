//! The least value that at least some share of trials do not pass.

use super::{Basis, Estimate, Interval, Odds, Summary};
use crate::rules::Unit;

/// Exact chances that are this close differ only by rounding.
const ROUNDING: f64 = 1e-12;

pub fn summary(odds: &Odds, percent: f64) -> Summary {
    let share = percent / 100.0;
    let (mut exact, mut so_far) = (None, 0.0);
    for &(value, chance) in &odds.chances {
        exact = Some(value as f64);
        so_far += chance;
        if so_far >= share - ROUNDING {
            break;
        }
    }
    let (is_certain, trials) = (odds.chances.len() == 1, odds.trials());
    Summary { unit: Unit::Percentile, estimate: estimate(&odds.counts, trials, share), exact, is_certain, trials }
}

/// The interval holds each value that could be the percentile, going by Wilson's interval for the share of trials that
/// do not pass it. Values are whole, so it errs on the wide side.
fn estimate(counts: &[(i64, u64)], trials: u64, share: f64) -> Option<Estimate> {
    let first = |has_reached: &dyn Fn(u64) -> bool| {
        let mut so_far = 0;
        for &(value, times) in counts {
            so_far += times;
            if has_reached(so_far) {
                return Some(value as f64);
            }
        }
        None
    };
    let mean = first(&|hits| hits as f64 / trials as f64 >= share - ROUNDING)?;
    let low = first(&|hits| Interval::wilson(hits, trials).high >= share);
    let high = first(&|hits| Interval::wilson(hits, trials).low >= share);
    let may_be_below_all = Interval::wilson(0, trials).high >= share;
    let basis = match low.zip(high) {
        Some((low, high)) if !may_be_below_all => Basis::Simulated(Interval { low, high }),
        _ => Basis::Rough,
    };
    Some(Estimate { mean, basis })
}
