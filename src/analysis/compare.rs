//! Each variant against `base`.

use super::{Outcome, Query, Results};
use crate::scenario::VARIANT;
use crate::statistics::{Caution, Change, Difference, Figure, Finding};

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

/// A measure in one cell, before and after a change.
pub(super) struct Pair<'a> {
    pub cell: usize,
    pub before: &'a Finding,
    pub after: &'a Finding,
}

impl Movement {
    /// `None` if no pair has two numbers.
    pub(super) fn over(pairs: &[Pair], caution: Caution) -> Option<Self> {
        let mut changes = Vec::new();
        let mut greatest = None;
        let mut is_simulated = false;
        // A change that is beyond the noise outranks any that is not.
        let mut greatest_rank = (false, f64::NEG_INFINITY);
        for pair in pairs {
            let (Ok(before), Ok(after)) = (pair.before.summary(), pair.after.summary()) else { continue };
            let change = Change::between(pair.before, pair.after, caution)?;
            let difference = after.less(before).figure;
            let rank = (change.moves_the_mean(), difference.value.abs());
            if rank > greatest_rank {
                greatest_rank = rank;
                greatest = Some((pair.cell, before.figure(), after.figure(), difference));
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

    /// The like cell of the variant that this one's is compared with, which is mostly `base`.
    pub fn twin(&self, cell: usize) -> Option<usize> {
        let count = self.cells_a_variant();
        Some(self.survey.scenario.twin_of(cell / count)? * count + cell % count)
    }

    /// Each measure that a cell shares with its twin, and the cell's value less the twin's if both have one.
    pub fn differences(&self, cell: usize) -> Vec<(usize, Option<Difference>)> {
        let mut differences = Vec::new();
        if let (Ok(own), Some(Ok(twin))) = (self.played(cell), self.twin(cell).map(|twin| self.played(twin))) {
            for (measure, finding) in &own.findings {
                if let Some(in_base) = twin.find(*measure) {
                    let both = finding.summary().ok().zip(in_base.summary().ok());
                    differences.push((*measure, both.map(|(own, in_base)| own.less(in_base))));
                }
            }
        }
        differences
    }

    pub fn movement(&self, variant: usize, query: &Query, caution: Caution) -> Option<Movement> {
        let count = self.cells_a_variant();
        let mut pairs = Vec::new();
        for cell in 0..count {
            let own = variant * count + cell;
            if let (Ok(before), Ok(after)) = (self.finding(self.twin(own)?, query), self.finding(own, query)) {
                pairs.push(Pair { cell, before, after });
            }
        }
        Movement::over(&pairs, caution)
    }

    pub fn flips(&self, variant: usize) -> Flips {
        let count = self.cells_a_variant();
        Flips::between(&self.cells[self.twin(variant * count).unwrap_or(0)..][..count], &self.cells[variant * count..])
    }
}
