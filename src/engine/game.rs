//! One cell's rule with its type hidden, so that the rest of the program is compiled once and not for each rule.

use std::ops::Range;
use std::sync::Arc;

use rand_xoshiro::SplitMix64;

use super::best_play::{Advisor, Solution};
use super::branches::{Allowance, Brancher, Halt, Start, States};
use super::goal::Goal;
use super::learning::Teacher;
use super::plan::LearnedPlan;
use super::trial::{
    self, Batch, Counts, Due, Extent, GivenRoll, Numbered, Paced, PacedTrial, Pause, Player, Story, Stream,
};
use crate::game::{Counter, Dilemma, Measure, Policy, Rule, Stage};
use crate::problem::Result;
use crate::statistics::Question;

/// One cell. If its policy has an aim, it needs `make_a_plan` before any engine can play it.
pub struct Game {
    pub measures: Arc<[Measure]>,
    pub questions: Vec<Question>,
    pub(super) player: Box<dyn AnyPlayer>,
    pub(super) start: Start,
    /// The number of the chooser whose choice is due at the start, if the user's rolls have led to one.
    pub(super) chooser_due: Option<usize>,
}

/// All that the engines can ask of a rule and its policy.
pub(super) trait AnyPlayer: Teacher + Send + Sync {
    /// Called for each batch of trials that is played with random dice.
    fn play_directly(&self, watched: &[Counter], seeds: &mut SplitMix64, starts: &[(&Start, u64)]) -> Result<Batch>;

    /// Called for a trial with the user's rolls.
    fn narrate(
        &self,
        stream: Stream,
        rolls: &[GivenRoll],
        extent: Extent,
        advisor: Option<Advisor>,
    ) -> Result<Option<Story>>;

    /// Called by the scout, whose guide picks each roll of the one trial that this plays.
    fn play_guided(&self, start: &Start, brancher: &mut Brancher);

    /// Called by an engine that follows every branch.
    fn states<'a>(&'a self, start: &'a Start, allowance: Allowance) -> Box<dyn States + 'a>;

    /// Called to work out best play, and to follow it from then on.
    fn solve(&mut self, start: &Start, goal: &Goal, is_hasty: bool) -> Result<(), Halt>;

    /// Called for the best choices, with the states under the numbers that those are filed by. It gives `None` unless
    /// `solve` has succeeded.
    fn solved<'a>(&'a self, start: &'a Start, allowance: Allowance) -> Option<(&'a Solution, Box<dyn States + 'a>)>;

    /// Called to follow a learned plan from then on.
    fn follow(&mut self, plan: LearnedPlan);

    fn learned(&self) -> Option<&LearnedPlan>;

    fn policy(&self) -> &Policy;

    fn dilemmas(&self) -> Vec<Dilemma>;

    /// Called for the remedy, if best play is too much work.
    fn to_shrink(&self) -> &'static str;

    /// Called to learn how much a table of the rule's steps is worth.
    fn is_slow(&self) -> bool;

    fn counters(&self) -> usize;
}

impl<R: Rule> Teacher for Player<R> {
    fn paced<'a>(&'a self, plan: Option<&'a LearnedPlan>, seeds: &mut SplitMix64) -> Box<dyn PacedTrial + 'a> {
        Box::new(Paced::new(self, plan, seeds))
    }
}

impl<R: Rule> AnyPlayer for Player<R> {
    fn play_directly(&self, watched: &[Counter], seeds: &mut SplitMix64, starts: &[(&Start, u64)]) -> Result<Batch> {
        trial::play_directly(self, watched, seeds, starts)
    }

    fn narrate(
        &self,
        stream: Stream,
        rolls: &[GivenRoll],
        extent: Extent,
        advisor: Option<Advisor>,
    ) -> Result<Option<Story>> {
        trial::narrate(self, stream, rolls, extent, advisor)
    }

    fn play_guided(&self, start: &Start, brancher: &mut Brancher) {
        let mut state = start.state::<R::State>().clone();
        let flow = trial::open(&self.rule, start, &mut state, brancher);
        self.play_trial(&mut state, start.stage.after(flow, self.rule.turns()), brancher);
    }

    fn states<'a>(&'a self, start: &'a Start, allowance: Allowance) -> Box<dyn States + 'a> {
        Box::new(Numbered::afresh(self, start, allowance))
    }

    fn solve(&mut self, start: &Start, goal: &Goal, is_hasty: bool) -> Result<(), Halt> {
        self.best = Some(trial::best_play(self, start, goal, is_hasty)?);
        Ok(())
    }

    fn solved<'a>(&'a self, start: &'a Start, allowance: Allowance) -> Option<(&'a Solution, Box<dyn States + 'a>)> {
        let best = self.best.as_ref()?;
        Some((&best.solution, Box::new(Numbered::as_solved(self, start, best, allowance))))
    }

    fn follow(&mut self, plan: LearnedPlan) {
        self.learned = Some(plan);
    }

    fn learned(&self) -> Option<&LearnedPlan> {
        self.learned.as_ref()
    }

    fn policy(&self) -> &Policy {
        &self.policy
    }

    fn dilemmas(&self) -> Vec<Dilemma> {
        self.rule.dilemmas()
    }

    fn to_shrink(&self) -> &'static str {
        R::TO_SHRINK
    }

    fn is_slow(&self) -> bool {
        R::IS_SLOW
    }

    fn counters(&self) -> usize {
        self.rule.counters()
    }
}

impl Game {
    pub fn new(rule: impl Rule, policy: Policy, measures: Arc<[Measure]>) -> Self {
        let counts = vec![0; rule.counters()].into();
        let start = Start { state: Arc::new(rule.start()), stage: Stage::FIRST, counts, begun: None };
        Self { measures, questions: Vec::new(), player: Box::new(Player::new(rule, policy)), start, chooser_due: None }
    }

    /// Plays one batch of whole trials with random dice.
    pub(super) fn play_directly(&self, watched: &[Counter], stream: Stream, trials: Range<u64>) -> Result<Batch> {
        self.player.play_directly(watched, &mut stream.seeds(trials.start), &[(&self.start, trials.end - trials.start)])
    }

    /// `None` unless the rule is played at its best.
    pub fn advisor(&self) -> Option<Advisor<'_>> {
        let (solution, states) = self.player.solved(&self.start, Allowance::LARGE)?;
        Some(Advisor::new(solution, states, self.chooser_due.unwrap_or(0)))
    }

    /// One trial from its very beginning, narrated. It is `None` if it needs a plan, and none has been made.
    pub fn explain(&self, stream: Stream, rolls: &[GivenRoll], extent: Extent) -> Result<Option<Story>> {
        self.player.narrate(stream, rolls, extent, self.advisor())
    }

    /// Has every trial start where a story paused. That may be a story of the same cell under another policy.
    pub fn start_at(&mut self, pause: &Pause) {
        self.start = pause.start.clone();
        self.chooser_due = if let Due::Choice { chooser, .. } = pause.due { Some(chooser.number) } else { None };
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
