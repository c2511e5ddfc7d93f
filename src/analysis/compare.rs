//! Each variant against `base`.

use std::borrow::Cow;

use super::{Outcome, Query, Results};
use crate::engine::{Caution, Change, Difference, Figure, Odds};
use crate::scenario::VARIANT;

/// How one measure moves over all the cells that two sets have in common.
pub struct Movement {
    /// The cell, counted within its set, where it moves most.
    pub cell: usize,
    pub before: Figure,
    pub after: Figure,
    pub largest: Figure,
    pub compared: usize,
    /// Cells where the change is exact or beyond the noise, by its direction.
    pub rises: usize,
    pub falls: usize,
    /// Cells where the mean holds, but the chances of the values do not.
    pub respread: usize,
    pub is_simulated: bool,
}

impl Movement {
    /// `pairs` gives each cell's number, and the measure's odds before and after.
    pub(super) fn over<'a>(
        pairs: impl Iterator<Item = (usize, Cow<'a, Odds>, Cow<'a, Odds>)>,
        caution: Caution,
    ) -> Option<Self> {
        let (mut changes, mut greatest, mut is_simulated) = (Vec::new(), None, false);
        let mut greatest_size = (false, f64::NEG_INFINITY);
        for (cell, before, after) in pairs {
            let (change, difference) = (Change::between(&before, &after, caution), after.less(&before).figure());
            let size = (change.moves_the_mean(), difference.value.abs());
            if size > greatest_size {
                greatest_size = size;
                greatest = Some((cell, before.figure(), after.figure(), difference));
            }
            is_simulated |= difference.is_simulated();
            changes.push(change);
        }
        let (cell, before, after, largest) = greatest?;
        let count = |wanted: Change| changes.iter().filter(|&&change| change == wanted).count();
        Some(Self {
            cell,
            before,
            after,
            largest,
            compared: changes.len(),
            rises: count(Change::Rise),
            falls: count(Change::Fall),
            respread: count(Change::Spread),
            is_simulated,
        })
    }

    pub fn is_real(&self) -> bool {
        self.rises + self.falls > 0
    }
}

/// Casts that a change newly forbids, and those that it newly allows.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Flips {
    pub forbidden: usize,
    pub allowed: usize,
}

impl Flips {
    pub(super) fn between(before: &[Outcome], after: &[Outcome]) -> Self {
        let mut flips = Self::default();
        for pair in before.iter().zip(after) {
            match pair {
                (Outcome::Played(_), Outcome::Forbidden(_)) => flips.forbidden += 1,
                (Outcome::Forbidden(_), Outcome::Played(_)) => flips.allowed += 1,
                _ => {}
            }
        }
        flips
    }
}

impl Results {
    /// The cells of `base` are the first this many, and each variant has as many.
    pub fn cells_a_variant(&self) -> usize {
        self.survey.grid.stride(VARIANT)
    }

    /// Each measure that a cell shares with its twin in `base`, and the cell's value less the twin's.
    pub fn differences(&self, cell: usize) -> impl Iterator<Item = (usize, Difference)> {
        let pair = self.played(cell).ok().zip(self.played(cell % self.cells_a_variant()).ok());
        pair.into_iter().flat_map(|(own, base)| {
            own.odds.iter().filter_map(|(measure, odds)| Some((*measure, odds.less(base.find(*measure)?))))
        })
    }

    pub fn movement(&self, variant: usize, query: &Query, caution: Caution) -> Option<Movement> {
        let count = self.cells_a_variant();
        let pair = |cell| Some((cell, self.odds(cell, query).ok()?, self.odds(variant * count + cell, query).ok()?));
        Movement::over((0..count).filter_map(pair), caution)
    }

    pub fn flips(&self, variant: usize) -> Flips {
        let count = self.cells_a_variant();
        Flips::between(&self.cells[..count], &self.cells[variant * count..])
    }
}
