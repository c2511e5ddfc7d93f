//! What every system provides.

use std::hash::Hash;

use super::{Key, Measure, MeasureSpec, SYSTEMS};
use crate::dice::Play;
use crate::problem::Problem;
use crate::words::{fold, suggest};

/// One cell's rule, with every key already read.
pub trait Rule: Send + Sync + 'static {
    /// All that the rest of the trial depends on. What is only counted stays out of it, so that states merge.
    type State: Clone + Eq + Hash;
    /// One zero for each `Counter`. An array, where it can be, so that simulation keeps it in registers.
    type Counters: AsMut<[i64]>;

    fn counters(&self) -> Self::Counters;

    fn start(&self) -> Self::State;

    /// `start`, in a state whose buffers can be used again.
    #[inline(always)]
    fn restart(&self, state: &mut Self::State) {
        *state = self.start();
    }

    fn step<P: Play>(&self, state: &mut Self::State, play: &mut P) -> Flow;

    /// Counts what can only be read off the final state.
    fn finish(&self, state: &Self::State, play: &mut impl Play);

    /// Puts a state in canonical form, for the exact engine.
    fn tidy(&self, _: &mut Self::State) {}

    /// A number that no step lowers. The exact engine finishes each stage before the next, so that states merge
    /// even when they took different numbers of steps.
    fn stage(&self, _: &Self::State) -> i64 {
        0
    }

    /// The memory that a state holds on the heap.
    fn heap_bytes(&self, _: &Self::State) -> usize {
        0
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Flow {
    Go,
    Stop,
}

impl Flow {
    #[inline(always)]
    pub fn stop_if(over: bool) -> Self {
        if over { Self::Stop } else { Self::Go }
    }
}

/// Takes a rule by its own type, so that an engine is compiled for each rule and yet names none.
pub trait RuleUser {
    type Output;

    /// `measures` come most telling first. `build` holds the slow part of preparation, which a check can skip.
    fn take<R: Rule>(self, measures: Vec<Measure>, build: impl FnOnce() -> R) -> Self::Output;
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

/// A system's description of itself. Help, starter files, the schema, docs and footnotes all come from it.
#[derive(Debug)]
pub struct System {
    pub name: &'static str,
    pub title: &'static str,
    pub credit: &'static str,
    pub keys: &'static [Key],
    pub measures: &'static [MeasureSpec],
    /// Keys and TOML values for `spellodds new`.
    pub starter: &'static [(&'static str, &'static str)],
    /// The key and the values that the starter sweeps.
    pub starter_sweep: (&'static str, &'static str),
    /// A line of TOML that changes the starter's odds, offered as a house rule.
    pub starter_variant: &'static str,
}

impl System {
    pub fn named(name: &str) -> Result<&'static Self, Problem> {
        let found = SYSTEMS.iter().find(|system| [system.name, system.title].map(fold).contains(&fold(name)));
        let remedy = || suggest(name, SYSTEMS.iter().map(|system| system.name));
        found.copied().ok_or_else(|| Problem::new(format!("unknown system `{name}`"), remedy()))
    }
}
