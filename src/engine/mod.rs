//! Ways to play any rule: by simulation, exactly, at its best, and once with a narration.

mod allowance;
mod best_play;
mod change;
mod direct;
mod exact;
mod explain;
mod figure;
mod finding;
mod interval;
mod joint;
mod lanes;
mod odds;
mod percentile;
mod question;
mod random;
mod ratio;
mod simulate;
mod spread;
mod tally;
#[cfg(test)]
mod tests;
mod transitions;
mod truth;
mod walk;

use std::ops::Range;

pub use allowance::{Allowance, Halt};
pub use change::Change;
pub use explain::Story;
pub use figure::{Basis, Difference, Estimate, Figure, Summary};
pub use finding::Finding;
pub use interval::{Caution, Interval};
pub use odds::{ByValue, Odds};
pub use question::{Question, Truth};
pub use random::Stream;
pub use simulate::{Sampling, Simulation};
pub use tally::too_many_values;
pub use truth::Exact;

use self::best_play::BestPlay;
use self::joint::Packing;
use self::spread::Chances;
use self::walk::Graph;
use crate::dice::Counter;
use crate::problem::Result;
use crate::rules::{Aim, Choosing, Measure, Rule, RuleUser};

/// One cell's rule, ready for any engine.
pub struct Game {
    pub measures: Vec<Measure>,
    pub questions: Vec<Question>,
    rule: Box<dyn Playable>,
}

/// A rule with its type hidden. The engines are still compiled for each rule.
trait Playable: Send + Sync {
    fn play_directly(&self, watched: &[Counter], stream: Stream, trials: Range<u64>) -> Result<direct::Batch>;
    fn graph(&self, allowance: Allowance) -> Result<Graph, Halt>;
    fn exact(&self, packings: &[Packing], allowance: Allowance) -> Result<Vec<Chances>, Halt>;
    fn explain(&self, stream: Stream, rolls: &[i64]) -> Result<Story>;
}

impl<R: Rule> Playable for R {
    fn play_directly(&self, watched: &[Counter], stream: Stream, trials: Range<u64>) -> Result<direct::Batch> {
        direct::play(self, watched, stream, trials)
    }

    fn graph(&self, allowance: Allowance) -> Result<Graph, Halt> {
        Graph::of(self, allowance)
    }

    fn exact(&self, packings: &[Packing], allowance: Allowance) -> Result<Vec<Chances>, Halt> {
        exact::enumerate(self, packings, allowance)
    }

    fn explain(&self, stream: Stream, rolls: &[i64]) -> Result<Story> {
        explain::narrate(self, stream, rolls)
    }
}

/// Makes a `Game` of a rule.
pub struct Prepare;

impl RuleUser for Prepare {
    type Output = Game;

    fn take<R: Rule>(self, measures: Vec<Measure>, build: impl FnOnce() -> R) -> Game {
        Game { measures, questions: Vec::new(), rule: Box::new(build()) }
    }

    fn take_at_its_best<R: Choosing>(self, measures: Vec<Measure>, aim: Aim, build: impl FnOnce() -> R) -> Game {
        self.take(measures, || BestPlay::solve(build(), &aim))
    }
}

impl Game {
    /// One trial, narrated. `rolls` come first, and the stream supplies the rest.
    pub fn explain(&self, stream: Stream, rolls: &[i64]) -> Result<Story> {
        self.rule.explain(stream, rolls)
    }
}
