//! A rule as a graph: its states have numbers, and a step leads from one to others by chance.

use std::ops::RangeInclusive;

use super::{AnyState, Halt, Meter};
use crate::game::{Chooser, Flow, Situation, Stage};

/// The number of a state. States are numbered in the order in which they are met.
pub type Node = u32;

pub const START: Node = 0;

/// What is done in a state.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Action {
    /// A step of a turn, with the choice that was made for it.
    Step(i64),
    Finish,
}

/// One way in which an action can go. Several may lead to the same state.
pub struct Branch<'a> {
    pub chance: f64,
    /// After the last step of the finish, no state matters and this is `START`.
    pub next: Node,
    /// What the step adds to each counter.
    pub counts: &'a [i64],
    pub flow: Flow,
}

pub fn add_counts(counts: &mut [i64], more: &[i64]) {
    for (count, more) in counts.iter_mut().zip(more) {
        *count += more;
    }
}

/// The states of one rule, which are found as they are asked for.
pub trait States {
    /// Called for each state that an engine reaches. It shows `visit` every outcome, always in the same order.
    fn branches(
        &mut self,
        from: Node,
        action: Action,
        visit: &mut dyn FnMut(Branch, &mut Meter) -> Result<(), Halt>,
    ) -> Result<(), Halt>;

    /// Called for the stage at which a trial is in `START`.
    fn first_stage(&self) -> Stage;

    /// Called to learn what the policy does in a state at some stage of the trial.
    fn action(&self, node: Node, stage: Stage) -> Action;

    /// Called by best play, for the choices that the rule offers. It gives `None` if no choice is due.
    fn options(&self, node: Node) -> Option<RangeInclusive<i64>>;

    /// Called by best play for each of the `options`, to learn whether it is open.
    fn allows(&self, node: Node, choice: i64) -> bool;

    /// Called by best play when a choice is due, to learn who makes it.
    fn chooser(&self, node: Node) -> Chooser;

    /// Called by best play, for the counts so far that its aim reads. They are a part of the state.
    fn kept(&self, node: Node) -> &[i64];

    /// Called when best play is written out.
    fn situation(&self, node: Node, turn: i64) -> Situation;

    /// Called when best play is written out.
    fn in_words(&self, node: Node, choice: i64) -> String;

    /// Called for a state from which trials are to be played on directly.
    fn copy_of(&self, node: Node) -> AnyState;

    /// Called to free memory. Each state in `live` takes its place there as its number, and the others are forgotten.
    fn keep_only(&mut self, live: &[Node]);

    /// Called to free memory. It forgets the outcomes that `Play::in_steps` has kept, if those take more than `most`.
    fn forget_outcomes_past(&mut self, most: usize);

    /// The memory that the states take.
    fn bytes(&self) -> usize;

    /// How many states have been met.
    fn count(&self) -> usize;

    fn counters(&self) -> usize;

    fn turns(&self) -> i64;

    /// What is left of the allowance, which the engine and the states both draw on.
    fn meter(&mut self) -> &mut Meter;
}
