//! Each variant against `base`.

use std::borrow::Cow;

use super::{Query, Results};
use crate::engine::{Difference, Figure, Odds, widening};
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
    pub is_simulated: bool,
}

impl Movement {
    /// `pairs` gives each cell's number, and the measure's odds before and after.
    pub(super) fn over<'a>(pairs: impl Iterator<Item = (usize, Cow<'a, Odds>, Cow<'a, Odds>)>) -> Option<Self> {
        let changes: Vec<_> = pairs.map(|(cell, a, b)| (cell, a.figure(), b.figure(), b.less(&a).figure())).collect();
        // Among many cells some pass a 95% interval by chance alone, so the test is widened to match.
        let wider = widening(changes.len());
        let is_real = |change: &Figure| change.value.abs() > change.margin() * wider;
        let size = |change: &Figure| (is_real(change), change.value.abs());
        let &(cell, before, after, largest) =
            changes.iter().reduce(|best, next| if size(&next.3) > size(&best.3) { next } else { best })?;
        let all = || changes.iter().map(|change| &change.3);
        Some(Self {
            cell,
            before,
            after,
            largest,
            compared: changes.len(),
            rises: all().filter(|change| is_real(change) && change.value > 0.0).count(),
            falls: all().filter(|change| is_real(change) && change.value < 0.0).count(),
            is_simulated: all().any(|change| change.is_simulated()),
        })
    }

    pub fn is_real(&self) -> bool {
        self.rises + self.falls > 0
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

    pub fn movement(&self, variant: usize, query: &Query) -> Option<Movement> {
        let count = self.cells_a_variant();
        let pair = |cell| Some((cell, self.odds(cell, query).ok()?, self.odds(variant * count + cell, query).ok()?));
        Movement::over((0..count).filter_map(pair))
    }

    /// The casts that a variant newly forbids, and those that it newly allows.
    pub fn changes_in_what_is_allowed(&self, variant: usize) -> [usize; 2] {
        let (count, allowed) = (self.cells_a_variant(), |cell| self.played(cell).is_ok());
        flips((0..count).map(|cell| [allowed(cell), allowed(variant * count + cell)]))
    }
}

/// From whether each cast is allowed before and after: how many become forbidden, and how many allowed.
pub(super) fn flips(pairs: impl Iterator<Item = [bool; 2]> + Clone) -> [usize; 2] {
    [[true, false], [false, true]].map(|flip| pairs.clone().filter(|&pair| pair == flip).count())
}
