//! The dice of an engine that follows every branch. A step is played over and over, with its rolls turned like an
//! odometer.

use std::any::{Any, TypeId};
use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Allowance, ENTRY_BYTES, Halt, Meter, STATE_BYTES, STATE_WORK};
use crate::dice::{Distribution, Faces, Fault, Guide, Handful, Odometer, Opposed, joint};
use crate::formula::{Dice, JointOdds, Throw};
use crate::game::{Counter, Flow, Pickable, Play, State};
use crate::problem::Problem;

/// Work charged for a branch, and for each roll in it.
const BRANCH_WORK: usize = 40;
const ROLL_WORK: usize = 8;

/// For each state in which some long work has begun, the states in which it can end, with their chances.
type KeptOutcomes<S> = FxHashMap<S, Rc<[(S, f64)]>>;

pub struct Brancher {
    pub meter: Meter,
    /// What the present branch has added to each counter.
    pub counts: Vec<i64>,
    odometer: Odometer,
    halt: Option<Halt>,
    handfuls: FxHashMap<Handful, Distribution>,
    throws: FxHashMap<Throw, JointOdds>,
    /// One `KeptOutcomes` for each type of state that `in_steps` has been given.
    kept_outcomes: FxHashMap<TypeId, Box<dyn Any>>,
    kept_bytes: usize,
}

impl Brancher {
    pub fn new(counters: usize, allowance: Allowance) -> Self {
        Self {
            meter: Meter::new(allowance),
            counts: vec![0; counters],
            odometer: Odometer::default(),
            halt: None,
            handfuls: FxHashMap::default(),
            throws: FxHashMap::default(),
            kept_outcomes: FxHashMap::default(),
            kept_bytes: 0,
        }
    }

    /// The chance of the present branch.
    pub fn chance(&self) -> f64 {
        self.odometer.chance
    }

    /// The rolls of the present branch.
    pub fn rolls_made(&self) -> usize {
        self.odometer.depth
    }

    /// Plays `step` from a state once for each way that its rolls can fall, and shows `visit` each result.
    #[inline]
    pub fn every_branch<S: State>(
        &mut self,
        from: &S,
        step: impl Fn(&mut S, &mut Self) -> Flow,
        mut visit: impl FnMut(&S, Flow, &mut Self) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        let mut next = from.clone();
        self.odometer.reset();
        loop {
            self.odometer.begin_branch();
            let flow = step(&mut next, self);
            self.end_branch(next.heap_bytes())?;
            visit(&next, flow, self)?;
            if !self.odometer.turn() {
                return Ok(());
            }
            next.clone_from(from);
        }
    }

    /// Lets `play` take just the one branch that `guide` picks. Its weight is then in `chance`.
    pub fn one_branch(&mut self, guide: Box<dyn Guide>, play: impl FnOnce(&mut Self)) -> Result<(), Halt> {
        self.odometer.guide = Some(guide);
        self.odometer.begin_branch();
        self.counts.fill(0);
        play(self);
        // Here each roll is a step of its own.
        self.meter.work(BRANCH_WORK * self.odometer.depth)?;
        self.end_branch(0)
    }

    #[inline]
    fn end_branch(&mut self, state_bytes: usize) -> Result<(), Halt> {
        if let Some(halt) = self.halt.take() {
            return Err(halt);
        }
        self.meter.work(BRANCH_WORK + ROLL_WORK * self.odometer.depth + state_bytes / 8)
    }

    pub fn forget_outcomes_past(&mut self, most_bytes: usize) {
        if self.kept_bytes > most_bytes {
            self.kept_outcomes.clear();
            self.meter.release(std::mem::take(&mut self.kept_bytes));
        }
    }

    fn kept_outcomes<S: State>(&mut self) -> &mut KeptOutcomes<S> {
        let kept =
            self.kept_outcomes.entry(TypeId::of::<S>()).or_insert_with(|| Box::new(KeptOutcomes::<S>::default()));
        kept.downcast_mut().expect("it is filed under its own type")
    }

    /// Follows every branch of some long work to its end, and keeps the outcomes.
    fn work_out<S: State>(
        &mut self,
        start: &S,
        step: impl Fn(&mut S, &mut Self) -> Flow,
    ) -> Result<Rc<[(S, f64)]>, Halt> {
        let bytes_of = |state: &S| STATE_BYTES + state.heap_bytes();
        let mut going = IndexMap::<S, f64, FxBuildHasher>::from_iter([(start.clone(), 1.0)]);
        let mut ended = IndexMap::<S, f64, FxBuildHasher>::default();
        self.meter.hold(bytes_of(start))?;
        while !going.is_empty() {
            for (state, chance) in std::mem::take(&mut going) {
                self.every_branch(&state, &step, |next, flow, play| {
                    let layer = if flow == Flow::Go { &mut going } else { &mut ended };
                    let chance = joint(chance, play.chance());
                    play.meter.work(STATE_WORK / 3)?;
                    if let Some(known) = layer.get_mut(next) {
                        *known += chance;
                        return Ok(());
                    }
                    layer.insert(next.clone(), chance);
                    play.meter.work(STATE_WORK)?;
                    play.meter.hold(bytes_of(next))
                })?;
                self.meter.release(bytes_of(&state));
            }
        }
        self.kept_bytes += ended.keys().map(bytes_of).sum::<usize>();
        let outcomes: Rc<[(S, f64)]> = ended.into_iter().collect();
        self.kept_outcomes().insert(start.clone(), outcomes.clone());
        Ok(outcomes)
    }

    #[inline]
    fn take<T: Copy>(&mut self, outcomes: &[(T, f64)]) -> T {
        *self.odometer.take(outcomes)
    }

    fn take_throw(&mut self, throw: Throw) -> Result<Vec<i64>, Fault> {
        self.meter.budget.spend([throw.work()])?;
        if let Some(odds) = self.throws.get(&throw) {
            return Ok(self.odometer.take(odds).clone());
        }
        let odds = throw.odds(&mut self.meter.budget)?;
        let bytes: usize = odds.iter().map(|(values, _)| 2 * ENTRY_BYTES + size_of_val(values.as_slice())).sum();
        self.meter.hold(bytes + throw.work()).map_err(|_| Fault::TooManyValues)?;
        Ok(self.odometer.take(self.throws.entry(throw).or_insert(odds)).clone())
    }

    /// `None` if it passes the allowance.
    #[cold]
    fn find_distribution<'d>(&mut self, dice: &'d Dice) -> Option<&'d Distribution> {
        if self.halt.is_some() {
            return None;
        }
        let odds = dice.distribution(&mut self.meter.budget).ok()?;
        self.meter.hold(odds.outcomes().len() * ENTRY_BYTES / 2).ok()?;
        Some(odds)
    }

    /// Halts after this branch, which runs on with a possible roll.
    #[cold]
    fn give_up(&mut self, possible: i64) -> i64 {
        self.halt.get_or_insert(Halt::OverBudget);
        possible
    }
}

/// Every die shows 1.
struct Ones;

impl Faces for Ones {
    fn face(&mut self, _: i64) -> i64 {
        1
    }
}

impl Play for Brancher {
    #[inline(always)]
    fn roll(&mut self, _: &str, dice: &Dice) -> i64 {
        match dice.known_distribution().or_else(|| self.find_distribution(dice)) {
            Some(odds) => self.take(odds.outcomes()),
            None => self.give_up(dice.roll(&mut Ones, &mut Vec::new())),
        }
    }

    fn roll_handful(&mut self, _: &str, handful: &Handful) -> i64 {
        let odds = match self.handfuls.remove(handful) {
            Some(known) => known,
            None => match handful.distribution(&mut self.meter.budget) {
                Ok(odds) if self.meter.hold(odds.outcomes().len() * ENTRY_BYTES).is_ok() => odds,
                _ => return self.give_up(handful.roll(&mut Ones, &mut Vec::new())),
            },
        };
        let total = self.take(odds.outcomes());
        self.handfuls.insert(*handful, odds);
        total
    }

    fn throw(&mut self, _: &str, throw: Throw) -> Result<Vec<i64>, Fault> {
        let taken = self.take_throw(throw);
        if taken.as_ref().is_err_and(|fault| fault.is_of_size()) {
            // This comes before the rule's own complaint, and so stands in its place.
            self.halt.get_or_insert(Halt::OverBudget);
        }
        taken
    }

    fn follows_every_branch(&self) -> bool {
        true
    }

    #[inline]
    fn roll_under(&mut self, _: &str, sides: i64, most: i64) -> bool {
        if most <= 0 || most >= sides {
            return most > 0;
        }
        self.take(&[(true, most as f64 / sides as f64), (false, (sides - most) as f64 / sides as f64)])
    }

    fn opposed<T: Copy>(&mut self, _: [&str; 2], dice: &Opposed<T>) -> T {
        self.take(&dice.verdicts)
    }

    fn pick(&mut self, among: usize, _: impl Fn(usize) -> Pickable) -> usize {
        self.odometer.pick(among)
    }

    #[inline]
    fn count(&mut self, counter: impl Into<Counter>, by: i64) {
        self.counts[counter.into().0] += by;
    }

    fn in_steps<S: State>(&mut self, state: &mut S, step: impl Fn(&mut S, &mut Self) -> Flow) {
        if self.odometer.guide.is_some() {
            while step(state, self) == Flow::Go {}
            return;
        }
        let outcomes = match self.kept_outcomes().get(state) {
            Some(known) => Ok(known.clone()),
            None => {
                // The work has an odometer of its own, and is then one wheel of the branch that is under way.
                let outer = std::mem::take(&mut self.odometer);
                let found = self.work_out(state, step);
                self.odometer = outer;
                found
            }
        };
        match outcomes {
            Ok(outcomes) => state.clone_from(self.odometer.take(&outcomes)),
            Err(halt) => _ = self.halt.get_or_insert(halt),
        }
    }

    fn has_failed(&self) -> bool {
        self.halt.is_some()
    }

    fn fail(&mut self, problem: Problem) {
        self.halt.get_or_insert(Halt::Bad(problem));
    }
}
