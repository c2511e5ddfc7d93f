//! A rule with the policy that makes its choices, and the one loop that plays a trial.

use std::hash::{Hash, Hasher};
use std::ops::RangeInclusive;

use indexmap::{Equivalent, IndexSet};
use rustc_hash::FxBuildHasher;

use crate::engine::best_play::Solution;
use crate::engine::branches::{Brancher, Node};
use crate::engine::plan::LearnedPlan;
use crate::game::{Flow, Play, Policy, Rule, Stage};

pub struct Player<R: Rule> {
    pub rule: R,
    pub policy: Policy,
    /// For a policy that has an aim, one of these two is worked out before any trial.
    pub best: Option<BestPlay<R::State>>,
    pub learned: Option<LearnedPlan>,
}

pub struct BestPlay<S> {
    /// The solution knows each position by its place here.
    pub positions: Positions<S>,
    pub solution: Solution,
}

/// A state, with the counts so far that best play's aim reads.
#[derive(Clone, PartialEq, Eq)]
pub struct Position<S> {
    pub state: S,
    pub kept: Box<[i64]>,
    /// Whether it stands for the point to which the user's rolls have brought the trial. No step leads back to that.
    pub is_opening: bool,
}

pub type Positions<S> = IndexSet<Position<S>, FxBuildHasher>;

/// Finds a position with no copy of its parts.
pub struct PositionKey<'a, S>(pub &'a S, pub &'a [i64]);

impl<S: Hash> Hash for PositionKey<'_, S> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.hash(hasher);
        self.1.iter().for_each(|count| count.hash(hasher));
    }
}

impl<S: Hash> Hash for Position<S> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        PositionKey(&self.state, &self.kept).hash(hasher);
    }
}

impl<S: Eq> Equivalent<Position<S>> for PositionKey<'_, S> {
    fn equivalent(&self, position: &Position<S>) -> bool {
        *self.0 == position.state && self.1.iter().eq(&position.kept) && !position.is_opening
    }
}

/// What the loop of a trial needs from an engine, besides its rolls.
pub trait Referee: Play {
    /// Called under best play, for the counts so far.
    fn counts(&mut self) -> &mut [i64];
}

impl Referee for Brancher {
    fn counts(&mut self) -> &mut [i64] {
        &mut self.counts
    }
}

impl<R: Rule> Player<R> {
    pub fn new(rule: R, policy: Policy) -> Self {
        Self { rule, policy, best: None, learned: None }
    }

    /// Plays from a state at some stage to the end of the trial.
    #[inline(always)]
    pub fn play_trial(&self, state: &mut R::State, mut stage: Stage, play: &mut impl Referee) {
        let turns = self.rule.turns();
        while let Stage::Turn { turn, .. } = stage {
            let choice = self.choose(state, turn, play.counts());
            stage = stage.after(self.rule.step(state, choice, play), turns);
        }
        while stage != Stage::Over && self.rule.finish(state, play) == Flow::Go {}
    }

    /// The policy's choice for the next step.
    #[inline(always)]
    pub fn choose(&self, state: &mut R::State, turn: i64, counts: &mut [i64]) -> i64 {
        self.planned_choice(state, turn).unwrap_or_else(|| self.best_choice_in_play(state, turn, counts).1)
    }

    /// `None` if a choice is due and is left to best play, or to a plan that is still to be learned.
    #[inline(always)]
    pub fn planned_choice(&self, state: &R::State, turn: i64) -> Option<i64> {
        if self.rule.options(state).is_none() {
            return Some(0);
        }
        let sight = || std::array::from_fn(|number| self.rule.sight(state, turn, number));
        self.policy.choice(sight).or_else(|| Some(self.choice_by(self.learned.as_ref()?, state, turn)))
    }

    /// A choice must be due.
    #[inline(never)]
    pub fn choice_by(&self, plan: &LearnedPlan, state: &R::State, turn: i64) -> i64 {
        let tree = &plan.trees[self.rule.chooser(state).dilemma];
        self.nearest_open(state, tree.choice(|number| self.rule.sight(state, turn, number)))
    }

    /// The highest open choice that is no higher than the one `wanted`, or else the lowest that is open.
    pub fn nearest_open(&self, state: &R::State, wanted: i64) -> i64 {
        let (lowest, highest) = self.rule.options(state).map_or((0, 0), RangeInclusive::into_inner);
        let wanted = wanted.clamp(lowest, highest);
        let mut in_order = (lowest..=wanted).rev().chain(wanted + 1..=highest);
        in_order.find(|&choice| self.rule.allows(state, choice)).unwrap_or(lowest)
    }

    /// There are none unless a choice is due.
    pub fn open_choices(&self, state: &R::State) -> Vec<i64> {
        self.rule.options(state).into_iter().flatten().filter(|&choice| self.rule.allows(state, choice)).collect()
    }

    /// Choices are filed under tidy states, so even a trial with real dice must tidy its own.
    #[inline(never)]
    pub fn best_choice_in_play(&self, state: &mut R::State, turn: i64, counts: &mut [i64]) -> (Option<Node>, i64) {
        self.rule.tidy(state, counts);
        let kept: Vec<i64> = self.solved().solution.goal.kept.iter().map(|counter| counts[counter.0]).collect();
        self.best_choice(state, &kept, turn)
    }

    /// Also gives the position's number. Only a roll that was given to `explain`, and that dice cannot show, leads to a
    /// position that has none; the choice there is the lowest.
    pub fn best_choice(&self, state: &R::State, kept: &[i64], turn: i64) -> (Option<Node>, i64) {
        let BestPlay { positions, solution } = self.solved();
        let blurred = self.rule.blurred(state, &solution.goal.wanted);
        let node =
            positions.get_index_of(&PositionKey(blurred.as_ref().unwrap_or(state), kept)).map(|node| node as Node);
        let lowest = self.rule.options(state).map_or(0, |options| *options.start());
        (node, lowest + node.and_then(|node| solution.above_lowest(node, turn)).unwrap_or(0))
    }

    fn solved(&self) -> &BestPlay<R::State> {
        self.best.as_ref().expect("best play is worked out before any trial")
    }
}
