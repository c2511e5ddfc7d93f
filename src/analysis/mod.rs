//! Runs a scenario, and answers questions about what came out.

mod compare;
mod expect;
mod query;
mod readings;
mod run;
mod solve;
mod survey;

pub use compare::{Flips, Movement};
pub use expect::{Expectation, Limit, Verdict};
pub use query::Query;
pub use readings::{OtherReading, readings};
pub use run::{Engine, Progress, Silent, run};
pub use solve::{Answer, Question, Solution};
pub use survey::{Survey, in_cell};

use std::borrow::Cow;

use crate::engine::{Figure, Odds};
use crate::problem::Problem;
use crate::words::counted;

/// A scenario, and what the engines found for each of its cells.
pub struct Results {
    pub survey: Survey,
    pub cells: Vec<Outcome>,
}

pub enum Outcome {
    /// The reason, in game words.
    Forbidden(String),
    Played(Played),
}

pub struct Played {
    /// Each with its measure's place in the survey's list.
    pub odds: Vec<(usize, Odds)>,
    /// 0 if the cell was not simulated.
    pub trials: u64,
    pub is_over_exact_budget: bool,
    pub is_short_of_precision: bool,
}

/// Why a table shows a dash.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Gap<'a> {
    Forbidden(&'a str),
    /// The measure belongs to other cells.
    NotMeasured,
}

impl Played {
    pub fn find(&self, measure: usize) -> Option<&Odds> {
        // Most cells have every measure, in the survey's order, and need no search.
        if let Some((place, odds)) = self.odds.get(measure)
            && *place == measure
        {
            return Some(odds);
        }
        self.odds.iter().find(|(place, _)| *place == measure).map(|(_, odds)| odds)
    }

    pub fn note(&self) -> String {
        let mut notes = Vec::new();
        if self.is_over_exact_budget {
            notes.push("simulated only: too large for the exact engine");
        }
        if self.is_short_of_precision {
            notes.push("the trials ran out before the precision was reached");
        }
        notes.join("; ")
    }
}

impl Results {
    pub fn played(&self, cell: usize) -> Result<&Played, Gap<'_>> {
        match &self.cells[cell] {
            Outcome::Forbidden(reason) => Err(Gap::Forbidden(reason)),
            Outcome::Played(played) => Ok(played),
        }
    }

    pub fn odds(&self, cell: usize, query: &Query) -> Result<Cow<'_, Odds>, Gap<'_>> {
        Ok(query.read(self.played(cell)?.find(query.measure).ok_or(Gap::NotMeasured)?))
    }

    pub fn precision_warning(&self) -> Option<Problem> {
        let is_short = |&cell: &usize| self.played(cell).is_ok_and(|played| played.is_short_of_precision);
        let count = (0..self.cells.len()).filter(is_short).count();
        if count == 0 {
            return None;
        }
        let cause = format!("the trials ran out before the precision was reached in {}", counted(count, "cell"));
        Some(Problem::new(cause, "raise `trials`, or remove it").into_warning())
    }

    pub fn figure(&self, cell: usize, query: &Query) -> Result<Figure, Gap<'_>> {
        self.odds(cell, query).map(|odds| odds.figure())
    }

    pub fn trials(&self, cell: usize) -> u64 {
        self.played(cell).map_or(0, |played| played.trials)
    }
}
