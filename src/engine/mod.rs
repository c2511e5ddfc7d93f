//! Ways to play any rule: by simulation, exactly, at its best, and once with a narration.

mod allowance;
mod best_play;
mod change;
mod direct;
mod exact;
mod explain;
mod interval;
mod lanes;
mod odds;
mod random;
mod simulate;
mod spread;
mod tally;
#[cfg(test)]
mod tests;
mod transitions;
mod walk;

use std::ops::Range;

pub use allowance::{Allowance, Halt};
pub use change::Change;
pub use explain::Story;
pub use interval::{Caution, Interval};
pub use odds::{Basis, ByValue, Difference, Estimate, Figure, Odds};
pub use random::Stream;
pub use simulate::{Sampling, Simulation};
pub use tally::too_many_values;

use self::best_play::BestPlay;
use self::spread::Chances;
use self::walk::Graph;
use crate::problem::Result;
use crate::rules::{Aim, Choosing, Measure, Rule, RuleUser};

/// One cell's rule, ready for any engine.
pub struct Game {
    pub measures: Vec<Measure>,
    rule: Box<dyn Playable>,
}

/// A rule with its type hidden. The engines are still compiled for each rule.
trait Playable: Send + Sync {
    fn play_directly(&self, stream: Stream, trials: Range<u64>) -> Result<direct::Batch>;
    fn graph(&self, allowance: Allowance) -> Result<Graph, Halt>;
    fn exact(&self, allowance: Allowance) -> Result<Vec<Chances>, Halt>;
    fn explain(&self, stream: Stream, rolls: &[i64]) -> Result<Story>;
}

impl<R: Rule> Playable for R {
    fn play_directly(&self, stream: Stream, trials: Range<u64>) -> Result<direct::Batch> {
        direct::play(self, stream, trials)
    }

    fn graph(&self, allowance: Allowance) -> Result<Graph, Halt> {
        Graph::of(self, allowance)
    }

    fn exact(&self, allowance: Allowance) -> Result<Vec<Chances>, Halt> {
        exact::enumerate(self, allowance)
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
        Game { measures, rule: Box::new(build()) }
    }

    fn take_at_its_best<R: Choosing>(self, measures: Vec<Measure>, aim: Aim, build: impl FnOnce() -> R) -> Game {
        self.take(measures, || BestPlay::solve(build(), &aim))
    }
}

impl Game {
    /// The exact odds of each measure.
    pub fn exact(&self, allowance: Allowance) -> Result<Vec<Odds>, Halt> {
        let counters = self.rule.exact(allowance)?;
        let odds = |measure: &Measure| {
            Odds::from_chances(measure.info.unit, odds::regroup(&counters[measure.counter.0], &measure.from_count))
        };
        Ok(self.measures.iter().map(odds).collect())
    }

    /// One trial, narrated. `rolls` come first, and the stream supplies the rest.
    pub fn explain(&self, stream: Stream, rolls: &[i64]) -> Result<Story> {
        self.rule.explain(stream, rolls)
    }
}
