//! The exact chance of each value of a formula.

use std::collections::BTreeMap;

use super::{Binary, Bounds, Budget, Expr, Fault, Handful, Numbers, Term};
use crate::limits;

/// The smallest chance that is kept. A float that reached 0 would make a possible event look impossible.
const FAINTEST: f64 = 1e-300;

/// Steps charged for an insertion into a sorted map, where an addition is one.
pub(super) const INSERTION: usize = 40;

/// The product of two chances, which is 0 only if one of them is.
#[inline]
pub fn times(a: f64, b: f64) -> f64 {
    let floor = if a > 0.0 && b > 0.0 { FAINTEST } else { 0.0 };
    let product = a * b;
    if product > floor { product } else { floor }
}

/// `times`, for two chances that are both known to be above 0.
#[inline]
pub fn joint(a: f64, b: f64) -> f64 {
    if a * b > FAINTEST { a * b } else { FAINTEST }
}

/// The possible values, in ascending order, each with its chance. Never empty.
#[derive(Debug, Clone, PartialEq)]
pub struct Distribution(Vec<(i64, f64)>);

impl Distribution {
    pub fn certain(value: i64) -> Self {
        Self(vec![(value, 1.0)])
    }

    /// From the chances of `low`, `low + 1` and so on.
    pub(super) fn dense(low: i64, chances: &[f64]) -> Result<Self, Fault> {
        let possible = chances.iter().enumerate().filter(|&(_, &chance)| chance > 0.0);
        let outcomes: Vec<_> = possible.map(|(index, &chance)| (low + index as i64, chance.max(FAINTEST))).collect();
        if outcomes.len() > limits::DISTINCT_VALUES { Err(Fault::TooManyValues) } else { Ok(Self(outcomes)) }
    }

    pub fn outcomes(&self) -> &[(i64, f64)] {
        &self.0
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::new(self.0[0].0, self.0[self.0.len() - 1].0)
    }

    pub fn allows(&self, value: i64) -> bool {
        self.0.binary_search_by_key(&value, |outcome| outcome.0).is_ok()
    }

    /// The sum of this and one more plain die.
    pub fn plus_die(&self, sides: i64) -> Result<Self, Fault> {
        let Bounds { low, .. } = self.bounds();
        let mut chances = vec![0.0; self.bounds().span()];
        for &(value, chance) in &self.0 {
            chances[(value - low) as usize] = chance;
        }
        Self::dense(low + 1, &super::handful_odds::add_plain_die(&chances, sides as usize))
    }

    pub(super) fn combine(&self, op: Binary, other: &Self, budget: &mut Budget) -> Result<Self, Fault> {
        let range = Expr::binary(op, Expr::Name(0), Expr::Name(1)).bounds(&[self.bounds(), other.bounds()]);
        let pairs = self.0.iter().flat_map(|&(a, p)| other.0.iter().map(move |&(b, q)| (op.apply(a, b), times(p, q))));
        match range.filter(|range| range.span() <= 2 * limits::DISTINCT_VALUES) {
            Some(range) => {
                budget.spend([self.0.len(), other.0.len(), 4])?;
                budget.spend([range.span()])?;
                let mut chances = vec![0.0; range.span()];
                for (value, chance) in pairs {
                    chances[(value? - range.low) as usize] += chance;
                }
                Self::dense(range.low, &chances)
            }
            None => {
                budget.spend([self.0.len(), other.0.len(), INSERTION])?;
                let mut mixture = Mixture::default();
                for (value, chance) in pairs {
                    mixture.add(value?, chance)?;
                }
                Ok(mixture.into())
            }
        }
    }
}

#[derive(Default)]
pub(super) struct Mixture(BTreeMap<i64, f64>);

impl Mixture {
    pub fn add(&mut self, value: i64, chance: f64) -> Result<(), Fault> {
        *self.0.entry(value).or_default() += chance;
        if self.0.len() > limits::DISTINCT_VALUES { Err(Fault::TooManyValues) } else { Ok(()) }
    }

    pub fn add_all(&mut self, part: &Distribution, weight: f64, budget: &mut Budget) -> Result<(), Fault> {
        budget.spend([part.0.len() + 4, INSERTION])?;
        part.0.iter().try_for_each(|&(value, chance)| self.add(value, times(chance, weight)))
    }
}

impl From<Mixture> for Distribution {
    fn from(mixture: Mixture) -> Self {
        Self(mixture.0.into_iter().collect())
    }
}

impl Expr {
    /// The distribution of a formula with no names. A fault on any roll is a fault of the whole.
    pub fn distribution(&self, budget: &mut Budget) -> Result<Distribution, Fault> {
        let mut mixture = Mixture::default();
        match self {
            Self::Number(number) => return Ok(Distribution::certain(*number)),
            Self::Name(_) => unreachable!("names are substituted before a formula is rolled"),
            Self::Call(call) => return super::odometer::distribution_of(call, budget),
            Self::Binary(op, sides) => {
                return sides[0].distribution(budget)?.combine(*op, &sides[1].distribution(budget)?, budget);
            }
            Self::Unary(op, inner) => {
                let inner = inner.distribution(budget)?;
                budget.spend([inner.0.len(), INSERTION])?;
                inner.0.iter().try_for_each(|&(value, chance)| mixture.add(op.apply(value)?, chance))?;
            }
            Self::If(parts) => {
                let test = parts.test.distribution(budget)?;
                for (branch, taken) in [(&parts.then, true), (&parts.otherwise, false)] {
                    let weight: f64 = test.0.iter().filter(|(value, _)| (*value != 0) == taken).map(|o| o.1).sum();
                    if weight > 0.0 {
                        mixture.add_all(&branch.distribution(budget)?, weight, budget)?;
                    }
                }
            }
            Self::Dice(term) => {
                let handfuls = term.possible_handfuls(budget)?;
                if let [(handful, _)] = handfuls.as_slice() {
                    return handful.distribution(budget);
                }
                for (handful, weight) in handfuls {
                    mixture.add_all(&handful.distribution(budget)?, weight, budget)?;
                }
            }
        }
        Ok(mixture.into())
    }
}

impl Term {
    /// Each set of dice that the term may come to, with its chance.
    fn possible_handfuls(&self, budget: &mut Budget) -> Result<Vec<(Handful, f64)>, Fault> {
        let odds = self.numbers.try_map(|number| number.distribution(budget))?;
        let forms = odds.all().iter().fold(1usize, |product, odds| product.saturating_mul(odds.0.len()));
        if forms > limits::DISTINCT_VALUES {
            return Err(Fault::TooManyValues);
        }
        let mut handfuls = Vec::new();
        for &(count, p) in odds.count.outcomes() {
            for &(sides, q) in odds.sides.outcomes() {
                for &(reroll_against, r) in odds.reroll_against.outcomes() {
                    for &(totalling_number, s) in odds.totalling_number.outcomes() {
                        let handful =
                            Handful::new(self.shape, Numbers { count, sides, reroll_against, totalling_number })?;
                        handfuls.push((handful, times(times(times(p, q), r), s)));
                    }
                }
            }
        }
        Ok(handfuls)
    }
}
