//! What a rule asks of the engine that runs it.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

use super::Counter;
use crate::dice::{Fault, Handful, Opposed};
use crate::formula::{Dice, Throw};
use crate::problem::Problem;

/// All that the rest of a trial depends on. Engines merge equal states, so whatever is only counted should stay out.
/// They reuse a state with `clone_from`, so one that holds a `Vec` should pass that call on to it.
pub trait State: Clone + Eq + Hash + Send + Sync + 'static {
    /// Called whenever an engine stores the state, to keep within its limit on memory.
    fn heap_bytes(&self) -> usize {
        0
    }
}

impl State for () {}
impl State for i64 {}

/// What follows a step.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Flow {
    /// Another step of the same turn.
    Go,
    /// The next turn, if there is one left.
    EndTurn,
    /// No more turns.
    Stop,
    /// The first turn of another scene, which has as many turns as the first. The state must say which scene it is.
    EndScene,
}

impl Flow {
    pub fn end_turn_or_stop(is_over: bool) -> Self {
        if is_over { Self::Stop } else { Self::EndTurn }
    }
}

/// One of those whom a random pick can reach.
pub struct Pickable {
    pub name: String,
    /// It makes no difference which of two is picked if they have the same.
    pub likeness: u64,
}

impl Pickable {
    /// `traits` are all that matters about it.
    pub fn new(name: String, traits: impl Hash) -> Self {
        Self { name, likeness: FxBuildHasher.hash_one(traits) }
    }
}

/// The source of a rule's rolls, and the sink for what it counts and says. Each engine has its own: one rolls at random,
/// one takes the user's rolls, and one calls the same step again and again until every outcome has come up. In each
/// method, `what` names the roll for the reader of `explain`.
pub trait Play: Sized {
    /// Called for a formula that was made ready when the cell was read.
    fn roll(&mut self, what: &str, dice: &Dice) -> i64;

    /// Called for dice whose number is only known during the trial.
    fn roll_handful(&mut self, what: &str, handful: &Handful) -> i64;

    /// Called for a pool whose dice are read one by one. It rolls the pool once, and gives each of its readings.
    fn throw(&mut self, what: &str, throw: Throw) -> Result<Vec<i64>, Fault>;

    /// Called for a roll whose face does not matter, but only whether it shows `most` or less.
    fn roll_under(&mut self, what: &str, sides: i64, most: i64) -> bool;

    /// Called for two dice that are rolled against each other. It gives their verdict.
    fn opposed<T: Copy>(&mut self, what: [&str; 2], dice: &Opposed<T>) -> T;

    /// Called for a fair choice from `0..among` that no die at the table makes. Only a story calls `describe`.
    fn pick(&mut self, among: usize, describe: impl Fn(usize) -> Pickable) -> usize;

    /// Called when something happens that a measure reports.
    fn count(&mut self, counter: impl Into<Counter>, by: i64);

    /// Called when the user's own rule has gone wrong. The cell is then abandoned.
    fn fail(&mut self, problem: Problem);

    /// Called for long work, such as a spell that reaches many creatures. It repeats `step` until that gives something
    /// other than `Flow::Go`. An engine that follows every branch merges equal states between the steps, and keeps the
    /// outcomes for the next time that the work starts from the same state. So `step` must count nothing, and must
    /// depend only on the state and on what is fixed for the cell.
    fn in_steps<S: State>(&mut self, state: &mut S, step: impl Fn(&mut S, &mut Self) -> Flow) {
        while step(state, self) == Flow::Go {}
    }

    /// Called before a step, by a rule whose failures are slow, so as not to repeat one for the rest of a batch.
    fn has_failed(&self) -> bool {
        false
    }

    /// Called to learn whether the step is being played once for each way that its rolls can fall. A rule may then make
    /// its rolls in another order, leave out those that cannot matter, and sort whatever has no order.
    fn follows_every_branch(&self) -> bool {
        false
    }

    /// Called to learn whether the rolls must be those of the table, one by one. A story must not ask the user for a
    /// roll that only a statistic needs.
    fn tells_a_story(&self) -> bool {
        false
    }

    /// Called for rolls that are made only if they are `needed`. Otherwise it gives `false` or 0. They must count
    /// nothing, for random play makes them anyway: a wasted roll costs less than a branch that the processor cannot
    /// predict.
    fn only_if<T: Default>(&mut self, needed: bool, rolls: impl FnOnce(&mut Self) -> T) -> T {
        if needed { rolls(self) } else { T::default() }
    }

    /// Called with a line of the story. Only `explain` makes the line.
    fn say(&mut self, _line: impl FnOnce() -> String) {}

    /// `say`, for the line that opens a turn. `line` is given the turn's number, from 1.
    fn announce(&mut self, _line: impl FnOnce(i64) -> String) {}

    /// `count`, by 1 or 0.
    fn count_if(&mut self, counter: impl Into<Counter>, happened: bool) {
        self.count(counter, i64::from(happened));
    }

    /// `roll`, for dice that may be only a part of `what`, whose whole value the rule tells itself.
    fn roll_part(&mut self, what: &str, dice: &Dice) -> i64 {
        self.roll(what, dice)
    }

    /// `roll`, for a formula that is often a plain number, of which the story need not tell.
    #[inline(always)]
    fn roll_unless_fixed(&mut self, what: &str, dice: &Dice) -> i64 {
        dice.fixed().unwrap_or_else(|| self.roll(what, dice))
    }

    /// `roll`, for a cost, an amount, a count or a duration, which is never below 0.
    #[inline(always)]
    fn roll_amount(&mut self, what: &str, dice: &Dice) -> i64 {
        self.roll(what, dice).max(0)
    }
}
