//! A rule with the policy that makes its choices, and the one loop that plays a trial.

use std::hash::{Hash, Hasher};

use indexmap::{Equivalent, IndexSet};
use rustc_hash::FxBuildHasher;

use crate::engine::best_play::Solution;
use crate::engine::branches::{Brancher, Node};
use crate::game::{Flow, Play, Policy, Rule, Stage};

pub struct Player<R: Rule> {
    pub rule: R,
    pub policy: Policy,
    /// `None` unless the policy is best play.
    pub best: Option<BestPlay<R::State>>,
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
        *self.0 == position.state && self.1.iter().eq(&position.kept)
    }
}

/// What the loop of a trial needs from an engine, besides its rolls.
pub trait Referee: Play {
    /// Called under best play, for the counts so far.
    fn counts(&mut self) -> &mut [i64];

    /// Called under best play, before a choice is acted on. `node` is `None` if the position was not foreseen.
    fn give_reason(&mut self, _node: Option<Node>, _choice: impl FnOnce() -> String) {}

    /// Called after each step, with the stage that it has led to.
    fn reach(&mut self, _stage: Stage) {}
}

impl Referee for Brancher {
    fn counts(&mut self) -> &mut [i64] {
        &mut self.counts
    }
}

impl<R: Rule> Player<R> {
    pub fn new(rule: R, policy: Policy) -> Self {
        Self { rule, policy, best: None }
    }

    /// Plays from a state at some stage to the end of the trial.
    #[inline(always)]
    pub fn play_trial(&self, state: &mut R::State, mut stage: Stage, play: &mut impl Referee) {
        let turns = self.rule.turns();
        while let Stage::Turn { turn, .. } = stage {
            let choice = self.choose(state, turn, play);
            stage = stage.after(self.rule.step(state, choice, play), turns);
            play.reach(stage);
        }
        while self.rule.finish(state, play) == Flow::Go {
            play.reach(stage);
        }
    }

    /// The policy's choice for the next step.
    #[inline(always)]
    pub fn choose(&self, state: &mut R::State, turn: i64, play: &mut impl Referee) -> i64 {
        if let Some(choice) = self.planned_choice(state, turn) {
            return choice;
        }
        let (node, choice) = self.best_choice_in_play(state, turn, play.counts());
        play.give_reason(node, || self.rule.in_words(state, choice));
        choice
    }

    /// `None` if a choice is due and is left to best play.
    #[inline(always)]
    pub fn planned_choice(&self, state: &R::State, turn: i64) -> Option<i64> {
        match self.rule.options(state) {
            Some(_) => self.policy.choice(|| self.rule.sight(state, turn)),
            None => Some(0),
        }
    }

    /// Choices are filed under tidy states, so even a trial with real dice must tidy its own.
    #[inline(never)]
    fn best_choice_in_play(&self, state: &mut R::State, turn: i64, counts: &mut [i64]) -> (Option<Node>, i64) {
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
