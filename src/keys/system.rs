//! What every system provides.

use std::sync::Arc;

use super::defaults::WorkedOut;
use super::{Key, Settings};
use crate::engine::Game;
use crate::game::{Measure, MeasureSpec, Policy, Rule};
use crate::problem::{Problem, Result};

/// A system's description of itself. Help, starter files, the schema, docs and footnotes all come from it.
#[derive(Debug)]
pub struct System {
    pub name: &'static str,
    pub title: &'static str,
    pub credit: &'static str,
    pub keys: &'static [Key],
    pub measures: &'static [MeasureSpec],
    /// Reads one cell's keys, once the cell's numbers have been put into its formulas.
    pub read: fn(&mut Settings) -> Result<Blueprint, Refusal>,
    pub worked_out: Option<WorkedOut>,
    /// The key that takes `"optimal"`, if one does.
    pub choice_key: Option<&'static str>,
    /// The measures that show the course of a trial, if it has one.
    pub course: &'static [&'static str],
    /// Keys and TOML values for `spellodds new`.
    pub starter: &'static [(&'static str, &'static str)],
    /// The key and the values that the starter sweeps.
    pub starter_sweep: (&'static str, &'static str),
    /// A line of TOML that changes the starter's odds, offered as a house rule.
    pub starter_variant: &'static str,
}

impl System {
    pub fn read_cell(&self, settings: &mut Settings) -> Result<Blueprint, Refusal> {
        settings.fill_in_numbers(self.keys)?;
        (self.read)(settings)
    }
}

/// A cell whose keys make sense. The slow part of its preparation is still to do, so that a check can skip it.
pub struct Blueprint {
    /// The most telling comes first.
    pub measures: Vec<Measure>,
    build: Box<dyn FnOnce(Arc<[Measure]>) -> Game>,
}

impl Blueprint {
    pub fn new<R: Rule>(measures: Vec<Measure>, build: impl FnOnce() -> (R, Policy) + 'static) -> Self {
        let build = move |measures| {
            let (rule, policy) = build();
            Game::new(rule, policy, measures)
        };
        Self { measures, build: Box::new(build) }
    }

    pub fn build(self) -> Game {
        (self.build)(self.measures.into())
    }
}

/// Why a cell has no rule.
#[derive(Debug)]
pub enum Refusal {
    /// The game does not allow the cast; the reason is in game words.
    Forbidden(String),
    Bad(Problem),
}

impl From<Problem> for Refusal {
    fn from(problem: Problem) -> Self {
        Self::Bad(problem)
    }
}

pub fn forbid_if(forbidden: bool, reason: impl FnOnce() -> String) -> Result<(), Refusal> {
    if forbidden { Err(Refusal::Forbidden(reason())) } else { Ok(()) }
}
