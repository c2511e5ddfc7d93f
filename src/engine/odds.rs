//! What the engines found for one measure of one cell.

use std::ops::{AddAssign, RangeInclusive};

use super::Interval;
use super::interval::chance_of_the_unseen;
use crate::rules::Unit;

/// ln(2 / 10^-15): Bernstein's bound is passed by chance less than once in 10^15 checks.
const BERNSTEIN: f64 = 35.24;
/// A result this small beside its parts is what rounding left of 0.
const ROUNDING: f64 = 1e-13;

/// Both lists are in ascending order of value. One is empty if its engine did not run.
#[derive(Debug, Clone)]
pub struct Odds {
    pub unit: Unit,
    pub counts: Box<[(i64, u64)]>,
    pub chances: Box<[(i64, f64)]>,
}

#[derive(Debug, Clone, Copy)]
pub struct Estimate {
    pub mean: f64,
    /// `None` for an amount that never varied.
    pub interval: Option<Interval>,
}

/// The best number that there is for people to read.
#[derive(Debug, Clone, Copy)]
pub struct Figure {
    pub value: f64,
    pub unit: Unit,
    pub basis: Basis,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Basis {
    /// Exact, and the measure has no other value.
    Certain,
    Exact,
    Simulated(Interval),
    /// A simulated amount that was the same in every trial, though it need not be certain.
    NeverVaried {
        trials: u64,
    },
}

/// The chance of each value of a measure, from the better engine.
#[derive(Debug, Clone, Default)]
pub struct ByValue {
    /// In ascending order of value.
    pub chances: Vec<(i64, f64)>,
    /// `None` if they are exact.
    trials: Option<u64>,
}

impl ByValue {
    pub fn chance_within(&self, values: RangeInclusive<i64>) -> Figure {
        let from = self.chances.partition_point(|outcome| outcome.0 < *values.start());
        let to = self.chances.partition_point(|outcome| outcome.0 <= *values.end());
        let chance = self.chances[from..to].iter().fold(0.0, |sum, outcome| sum + outcome.1);
        let (value, basis) = match self.trials {
            Some(trials) => {
                (chance, Basis::Simulated(Interval::wilson((chance * trials as f64).round() as u64, trials)))
            }
            None if from == to => (0.0, Basis::Certain),
            None if to - from == self.chances.len() => (1.0, Basis::Certain),
            None => (chance, Basis::Exact),
        };
        Figure { value, unit: Unit::YesNo, basis }
    }
}

/// One measure in one cell, less the same in another.
#[derive(Debug, Clone, Copy)]
pub struct Difference {
    pub unit: Unit,
    pub estimate: Option<Estimate>,
    pub exact: Option<f64>,
    /// From the best figure of each side, for when only one of them is exact.
    best: Estimate,
    fewest_trials: u64,
}

/// Gathers outcomes under what `read` makes of their values.
pub fn regroup<T: Copy + AddAssign>(outcomes: &[(i64, T)], read: &dyn Fn(i64) -> i64) -> Box<[(i64, T)]> {
    let mut grouped: Vec<_> = outcomes.iter().map(|&(value, weight)| (read(value), weight)).collect();
    gather(&mut grouped);
    grouped.into()
}

/// Sorts outcomes by value, and adds up the weights of equal values.
pub fn gather<T: Copy + AddAssign>(outcomes: &mut Vec<(i64, T)>) {
    outcomes.sort_by_key(|&(value, _)| value);
    outcomes.dedup_by(|(value, weight), (kept_value, kept_weight)| {
        let is_repeat = value == kept_value;
        if is_repeat {
            *kept_weight += *weight;
        }
        is_repeat
    });
}

impl Odds {
    pub fn from_counts(unit: Unit, counts: Box<[(i64, u64)]>) -> Self {
        Self { unit, counts, chances: Box::default() }
    }

    pub fn from_chances(unit: Unit, mut chances: Box<[(i64, f64)]>) -> Self {
        let is_certain = chances.len() == 1;
        chances.iter_mut().for_each(|(_, chance)| *chance = if is_certain { 1.0 } else { chance.min(1.0) });
        Self { unit, counts: Box::default(), chances }
    }

    /// The odds that the value passes `test`.
    pub fn of_passing(&self, test: impl Fn(i64) -> bool) -> Self {
        let read = |value| i64::from(test(value));
        Self { counts: regroup(&self.counts, &read), ..Self::from_chances(Unit::YesNo, regroup(&self.chances, &read)) }
    }

    pub fn distribution(&self) -> ByValue {
        if !self.chances.is_empty() {
            return ByValue { chances: self.chances.to_vec(), trials: None };
        }
        let trials = self.trials();
        let chances = self.counts.iter().map(|&(value, hits)| (value, hits as f64 / trials as f64)).collect();
        ByValue { chances, trials: Some(trials) }
    }

    pub fn trials(&self) -> u64 {
        self.counts.iter().map(|count| count.1).sum()
    }

    /// `None` if its figure is exact.
    pub fn trials_behind_figure(&self) -> Option<u64> {
        self.chances.is_empty().then(|| self.trials())
    }

    pub fn exact(&self) -> Option<f64> {
        let sum =
            |of: fn(f64) -> f64| self.chances.iter().map(|&(value, chance)| of(value as f64) * chance).sum::<f64>();
        (!self.chances.is_empty()).then(|| without_residue(sum(|value| value), sum(f64::abs)))
    }

    pub fn estimate(&self) -> Option<Estimate> {
        let trials = Some(self.trials()).filter(|&trials| trials > 0)?;
        let total: i128 = self.counts.iter().map(|&(value, times)| i128::from(value) * i128::from(times)).sum();
        let (n, mean) = (trials as f64, total as f64 / trials as f64);
        let squares =
            self.counts.iter().map(|&(value, times)| (value as f64 - mean) * (value as f64 - mean) * times as f64);
        let interval = match self.unit {
            Unit::YesNo => Some(Interval::wilson(total as u64, trials)),
            Unit::Amount if self.counts.len() == 1 => None,
            Unit::Amount => {
                let seen = Interval { low: self.counts[0].0 as f64, high: self.counts[self.counts.len() - 1].0 as f64 };
                Some(Interval::of_mean(mean, squares.sum::<f64>() / (n - 1.0) / n, seen))
            }
        };
        Some(Estimate { mean, interval })
    }

    /// How far the estimate's interval reaches on its longer side.
    pub fn margin(&self) -> f64 {
        self.estimate().map_or(0.0, Estimate::margin)
    }

    pub fn figure(&self) -> Figure {
        let (value, basis) = match (self.exact(), self.estimate()) {
            (Some(exact), _) => (exact, if self.chances.len() == 1 { Basis::Certain } else { Basis::Exact }),
            (None, Some(estimate)) => (estimate.mean, estimate.basis(self.trials())),
            (None, None) => unreachable!("one engine or the other ran"),
        };
        Figure { value, unit: self.unit, basis }
    }

    /// Whether the sample is beyond all chance for the exact odds.
    pub fn engines_disagree(&self) -> bool {
        let (Some(exact), Some(estimate)) = (self.exact(), self.estimate()) else { return false };
        let gaps = self.chances.iter().map(|&(value, chance)| ((value as f64 - exact).abs(), chance));
        let (variance, widest) =
            gaps.fold((0.0, 0.0f64), |(sum, widest), (gap, p)| (sum + p * gap * gap, widest.max(gap)));
        let share = BERNSTEIN / self.trials() as f64;
        let allowed = (2.0 * variance * share).sqrt() + 2.0 * widest * share / 3.0 + 1e-9 * exact.abs();
        let is_impossible = |value: &i64| self.chances.binary_search_by_key(value, |outcome| outcome.0).is_err();
        (estimate.mean - exact).abs() > allowed || self.counts.iter().any(|(value, _)| is_impossible(value))
    }

    pub fn less(&self, other: &Self) -> Difference {
        let best = |odds: &Self| Estimate { mean: odds.figure().value, interval: odds.figure().interval() };
        Difference {
            unit: self.unit,
            estimate: self.estimate().zip(other.estimate()).map(|(a, b)| a.less(b)),
            exact: self.exact().zip(other.exact()).map(|(a, b)| without_residue(a - b, a.abs() + b.abs())),
            best: best(self).less(best(other)),
            fewest_trials: [self, other].into_iter().filter_map(Self::trials_behind_figure).min().unwrap_or(0),
        }
    }
}

fn without_residue(value: f64, size_of_parts: f64) -> f64 {
    if value.abs() <= ROUNDING * size_of_parts { 0.0 } else { value }
}

impl Estimate {
    fn basis(self, trials: u64) -> Basis {
        self.interval.map_or(Basis::NeverVaried { trials }, Basis::Simulated)
    }

    fn margin(self) -> f64 {
        self.interval.map_or(0.0, |interval| interval.reach(self.mean))
    }

    fn less(self, other: Self) -> Self {
        let around = |Self { mean, interval }| (mean, interval.unwrap_or(Interval { low: mean, high: mean }));
        let interval = self.interval.or(other.interval).map(|_| Interval::of_difference(around(self), around(other)));
        Self { mean: self.mean - other.mean, interval }
    }
}

impl Figure {
    pub fn is_simulated(self) -> bool {
        matches!(self.basis, Basis::Simulated(_) | Basis::NeverVaried { .. })
    }

    /// `slack` is the share of `level` that rounding may have cost. Only a certainty reaches 100%, however near.
    pub fn is_below(self, level: f64, slack: f64) -> bool {
        let lacks_certainty = self.unit == Unit::YesNo && level == 1.0 && self.basis == Basis::Exact;
        lacks_certainty || self.value < level - slack * level.abs()
    }

    pub fn is_above(self, level: f64, slack: f64) -> bool {
        self.value > level + slack * level.abs()
    }

    pub fn interval(self) -> Option<Interval> {
        if let Basis::Simulated(interval) = self.basis { Some(interval) } else { None }
    }

    /// The ends of the interval, or the value twice if there is none.
    pub fn range(self) -> (f64, f64) {
        self.interval().map_or((self.value, self.value), |interval| (interval.low, interval.high))
    }

    /// The end of the range on the value's own side, so that a chart of counts has no scale below 0.
    pub fn furthest_from_zero(self) -> f64 {
        if self.value < 0.0 { self.range().0 } else { self.range().1 }
    }

    /// How far the truth may be from the value. An amount that never varied is allowed a rare step of 1.
    pub fn margin(self) -> f64 {
        match self.basis {
            Basis::Certain | Basis::Exact => 0.0,
            Basis::Simulated(interval) => interval.reach(self.value),
            Basis::NeverVaried { trials } => chance_of_the_unseen(trials),
        }
    }

    /// Whether simulation leaves open on which side of `level` the truth lies.
    pub fn is_too_close_to(self, level: f64) -> bool {
        match self.basis {
            Basis::Certain | Basis::Exact => false,
            Basis::Simulated(interval) => (interval.low..=interval.high).contains(&level),
            Basis::NeverVaried { .. } => (self.value - level).abs() <= self.margin(),
        }
    }
}

impl Difference {
    pub fn figure(self) -> Figure {
        match self.exact {
            Some(value) => {
                Figure { value, unit: self.unit, basis: if value == 0.0 { Basis::Certain } else { Basis::Exact } }
            }
            None => Figure { value: self.best.mean, unit: self.unit, basis: self.best.basis(self.fewest_trials) },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn coin(chance: f64, hits: u64, trials: u64) -> Odds {
        Odds {
            unit: Unit::YesNo,
            counts: [(0, trials - hits), (1, hits)].into(),
            chances: [(0, 1.0 - chance), (1, chance)].into(),
        }
    }

    #[test]
    fn one_hit_on_a_rare_event_is_no_disagreement_but_a_shifted_mean_is() {
        assert!(!coin(1e-9, 1, 1_000_000).engines_disagree());
        assert!(!coin(0.5, 502_000, 1_000_000).engines_disagree());
        assert!(coin(0.5, 505_000, 1_000_000).engines_disagree());
    }

    #[test]
    fn a_sampled_value_that_cannot_happen_is_a_disagreement() {
        assert!(Odds { chances: [(0, 1.0)].into(), ..coin(0.0, 1, 1_000_000) }.engines_disagree());
    }

    #[test]
    fn an_amount_that_never_varied_has_no_interval() {
        assert!(Odds::from_counts(Unit::Amount, [(3, 10)].into()).estimate().unwrap().interval.is_none());
    }
}
