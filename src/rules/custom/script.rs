//! A custom rule as its file has it, with every name found.
//!
//! A name in a formula is a slot. First come those that are carried from try to try: the state, and
//! the counts that some formula reads. Then there is one for each roll.

use std::sync::Arc;

use crate::formula::Expr;
use crate::game::Counter;
use crate::keys::typed::Written;
use crate::problem::Place;

pub struct Script {
    pub start: Vec<NamedExpr>,
    pub condition: Option<NamedExpr>,
    pub rolls: Vec<Roll>,
    pub tallies: Vec<Tally>,
    pub outcomes: Vec<Outcome>,
    pub after: Vec<Assignment>,
    pub casts: i64,
    /// The names of the slots that are carried.
    pub carried: Vec<String>,
    /// The slot that counts the tries, if a formula reads `attempts`.
    pub attempts_slot: Option<usize>,
    pub unused_decks: Vec<(String, Written)>,
}

#[derive(Clone)]
pub struct NamedExpr {
    pub expr: Expr,
    pub source: Arc<Source>,
}

pub struct Source {
    /// What `explain` calls the line.
    pub name: String,
    pub written: Written,
    /// A story leaves out the keeping of a deck.
    pub is_told: bool,
}

pub enum Roll {
    Number(NamedExpr),
    /// Some formula reads its dice one by one.
    Pool(NamedExpr),
    Choice {
        low: NamedExpr,
        high: NamedExpr,
    },
}

pub struct Tally {
    pub line: NamedExpr,
    /// Whether a try adds 0 or 1.
    pub is_test: bool,
    /// Its slot, if a formula reads it.
    pub so_far: Option<usize>,
}

pub struct Outcome {
    pub name: String,
    pub place: Option<Place>,
    /// Without one, it always holds.
    pub when: Option<NamedExpr>,
    pub set: Vec<Assignment>,
    pub stop: bool,
    pub so_far: Option<usize>,
}

pub struct Assignment {
    pub slot: usize,
    pub line: NamedExpr,
}

#[derive(Clone, Copy)]
pub enum Count {
    Tries,
    /// How often that outcome was taken.
    Outcome(usize),
    Tally(usize),
    /// The last value of that name of the state.
    Final(usize),
    /// 1 if only `casts` ended the trial. It is the last.
    CutShort,
}

impl NamedExpr {
    pub fn name(&self) -> &str {
        &self.source.name
    }

    /// Another formula from the same place.
    pub fn with(&self, expr: Expr) -> Self {
        Self { expr, source: self.source.clone() }
    }
}

impl Roll {
    pub fn lines(&self) -> Vec<&NamedExpr> {
        match self {
            Self::Number(line) | Self::Pool(line) => vec![line],
            Self::Choice { low, high } => vec![low, high],
        }
    }
}

impl Script {
    pub fn roll_slot(&self, index: usize) -> usize {
        self.carried.len() + index
    }

    /// Which roll a slot has, if any.
    pub fn roll_in(&self, slot: usize) -> Option<usize> {
        slot.checked_sub(self.carried.len()).filter(|&index| index < self.rolls.len())
    }

    pub fn has_choices(&self) -> bool {
        self.rolls.iter().any(|roll| matches!(roll, Roll::Choice { .. }))
    }

    pub fn counter(&self, count: Count) -> Counter {
        let outcomes = self.outcomes.len();
        let tallies = self.tallies.len();
        Counter(match count {
            Count::Tries => 0,
            Count::Outcome(index) => 1 + index,
            Count::Tally(index) => 1 + outcomes + index,
            Count::Final(index) => 1 + outcomes + tallies + index,
            Count::CutShort => 1 + outcomes + tallies + self.start.len(),
        })
    }

    /// The lines of a try that come after its rolls, and before `after`.
    pub fn verdict_lines(&self) -> Vec<&NamedExpr> {
        let mut lines: Vec<_> = self.tallies.iter().map(|tally| &tally.line).collect();
        for outcome in &self.outcomes {
            lines.extend(&outcome.when);
            lines.extend(outcome.set.iter().map(|assignment| &assignment.line));
        }
        lines
    }

    pub fn after_lines(&self) -> impl Iterator<Item = &NamedExpr> {
        self.after.iter().map(|assignment| &assignment.line)
    }

    /// All that are worked out as numbers.
    pub fn number_lines_mut(&mut self) -> Vec<&mut NamedExpr> {
        let mut lines: Vec<_> = self.start.iter_mut().chain(&mut self.condition).collect();
        for roll in &mut self.rolls {
            match roll {
                Roll::Number(line) => lines.push(line),
                Roll::Choice { low, high } => lines.extend([low, high]),
                Roll::Pool(_) => {}
            }
        }
        lines.extend(self.tallies.iter_mut().map(|tally| &mut tally.line));
        for outcome in &mut self.outcomes {
            lines.extend(&mut outcome.when);
            lines.extend(outcome.set.iter_mut().map(|assignment| &mut assignment.line));
        }
        lines.extend(self.after.iter_mut().map(|assignment| &mut assignment.line));
        lines
    }
}
