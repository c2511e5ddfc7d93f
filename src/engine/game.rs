//! One cell's rule with its type hidden, so that the rest of the program is compiled once and not for each rule.

use std::ops::Range;
use std::sync::Arc;

use rand_xoshiro::SplitMix64;

use super::best_play::{Advisor, Solution};
use super::branches::{Allowance, Brancher, Start, States};
use super::trial::{self, Batch, Counts, GivenRoll, Numbered, Paced, PacedTrial, Player, Story, Stream};
use crate::game::{Counter, Measure, Policy, Rule, Stage};
use crate::problem::Result;
use crate::statistics::Question;

/// One cell, ready for any engine.
pub struct Game {
    pub measures: Arc<[Measure]>,
    pub questions: Vec<Question>,
    pub(super) player: Box<dyn AnyPlayer>,
    pub(super) start: Start,
}

/// All that the engines can ask of a rule and its policy.
pub(super) trait AnyPlayer: Send + Sync {
    /// Called for each batch of trials that is played with random dice.
    fn play_directly(&self, watched: &[Counter], seeds: &mut SplitMix64, starts: &[(&Start, u64)]) -> Result<Batch>;

    /// Called for trials that must be looked at, or taken back, along the way.
    fn paced(&self, seeds: &mut SplitMix64) -> Box<dyn PacedTrial + '_>;

    /// Called by `explain`.
    fn narrate(&self, stream: Stream, rolls: &[GivenRoll], advisor: Option<Advisor>) -> Result<Story>;

    /// Called by the scout, whose guide picks each roll of the one trial that this plays.
    fn play_guided(&self, brancher: &mut Brancher);

    /// Called by an engine that follows every branch.
    fn states(&self, allowance: Allowance) -> Box<dyn States + '_>;

    /// Called for the best choices, with the states under the numbers that those are filed by. It gives `None` unless
    /// the policy is best play.
    fn solved(&self, allowance: Allowance) -> Option<(&Solution, Box<dyn States + '_>)>;

    /// Called to learn how much a table of the rule's steps is worth.
    fn is_slow(&self) -> bool;

    fn counters(&self) -> usize;
}

impl<R: Rule> AnyPlayer for Player<R> {
    fn play_directly(&self, watched: &[Counter], seeds: &mut SplitMix64, starts: &[(&Start, u64)]) -> Result<Batch> {
        trial::play_directly(self, watched, seeds, starts)
    }

    fn paced(&self, seeds: &mut SplitMix64) -> Box<dyn PacedTrial + '_> {
        Box::new(Paced::new(self, seeds))
    }

    fn narrate(&self, stream: Stream, rolls: &[GivenRoll], advisor: Option<Advisor>) -> Result<Story> {
        trial::narrate(self, stream, rolls, advisor)
    }

    fn play_guided(&self, brancher: &mut Brancher) {
        self.play_trial(&mut self.rule.start(), Stage::FIRST, brancher);
    }

    fn states(&self, allowance: Allowance) -> Box<dyn States + '_> {
        Box::new(Numbered::afresh(self, allowance))
    }

    fn solved(&self, allowance: Allowance) -> Option<(&Solution, Box<dyn States + '_>)> {
        let best = self.best.as_ref()?;
        Some((&best.solution, Box::new(Numbered::as_solved(self, best, allowance))))
    }

    fn is_slow(&self) -> bool {
        R::IS_SLOW
    }

    fn counters(&self) -> usize {
        self.rule.counters()
    }
}

impl Game {
    /// Fails if the policy is best play, and that is too much work.
    pub fn new(rule: impl Rule, policy: Policy, measures: Arc<[Measure]>) -> Result<Self> {
        let start =
            Start { state: Arc::new(rule.start()), stage: Stage::FIRST, counts: vec![0; rule.counters()].into() };
        let player = trial::with_best_play(Player::new(rule, policy), &measures)?;
        Ok(Self { measures, questions: Vec::new(), player: Box::new(player), start })
    }

    /// Plays one batch of whole trials with random dice.
    pub(super) fn play_directly(&self, watched: &[Counter], stream: Stream, trials: Range<u64>) -> Result<Batch> {
        self.player.play_directly(watched, &mut stream.seeds(trials.start), &[(&self.start, trials.end - trials.start)])
    }

    /// `None` unless the rule is played at its best.
    pub fn advisor(&self) -> Option<Advisor<'_>> {
        let (solution, states) = self.player.solved(Allowance::LARGE)?;
        Some(Advisor::new(solution, states))
    }

    /// One trial, narrated. `rolls` come first, and the stream supplies the rest.
    pub fn explain(&self, stream: Stream, rolls: &[GivenRoll]) -> Result<Story> {
        self.player.narrate(stream, rolls, self.advisor())
    }

    /// For each counter, the share of a few simulated trials in which it moves. Long trials are fewer than `most`.
    pub fn shares_moving(&self, stream: Stream, most: u64) -> Result<Vec<f64>> {
        const MOST_DRAWS: u64 = 2_000_000;
        let first = self.play_directly(&[], stream, 0..1)?;
        let trials = most.min(MOST_DRAWS / first.draws.max(1)).max(1);
        let batch = if trials == 1 { first } else { self.play_directly(&[], stream, 0..trials)? };
        let moved =
            |counts: &Counts| counts.iter().filter(|(count, _)| *count != 0).map(|(_, times)| times).sum::<u64>();
        Ok(batch.counts.iter().map(|counts| moved(counts) as f64 / trials as f64).collect())
    }
}
