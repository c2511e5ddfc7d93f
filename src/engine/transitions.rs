//! Each outcome of one step, with its chance. The exact engine, best play and the table walk all stand on this.

use rustc_hash::FxHashMap;

use super::allowance::{Allowance, ENTRY_BYTES, Halt, Meter};
use crate::dice::{Counter, Dice, Distribution, Faces, Opposed, Play, Pool, joint};
use crate::problem::Problem;
use crate::rules::{Flow, Rule};

/// Work charged for a branch, and for each roll in it.
const BRANCH_WORK: usize = 40;
const ROLL_WORK: usize = 8;

/// One way in which a step can go. Several may lead to the same state.
pub struct Transition<'a, S> {
    pub chance: f64,
    pub next: &'a S,
    /// What the step adds to each counter; nothing to those past the end.
    pub counts: &'a [i64],
    pub flow: Flow,
}

/// Shows `visit` every outcome of playing `step` from a state, always in the same order. The step is played over and
/// over, with its rolls turned like an odometer.
#[inline]
pub fn transitions<R: Rule>(
    rule: &R,
    from: &R::State,
    step: impl Fn(&R, &mut R::State, &mut Brancher) -> Flow,
    play: &mut Brancher,
    mut visit: impl FnMut(Transition<R::State>, &mut Meter) -> Result<(), Halt>,
) -> Result<(), Halt> {
    let mut next = from.clone();
    loop {
        play.begin_branch();
        let flow = step(rule, &mut next, play);
        rule.tidy(&mut next, play);
        if let Some(halt) = play.halt.take() {
            return Err(halt);
        }
        play.meter.work(BRANCH_WORK + ROLL_WORK * play.depth + rule.heap_bytes(&next) / 8)?;
        let counts = &play.counts[..play.counters_used];
        visit(Transition { chance: play.chance, next: &next, counts, flow }, &mut play.meter)?;
        if !play.turn_odometer() {
            return Ok(());
        }
        next.clone_from(from);
    }
}

/// Adds a transition's counts to those so far.
pub fn add_counts(counts: &mut [i64], more: &[i64]) {
    for (count, more) in counts.iter_mut().zip(more) {
        *count += more;
    }
}

/// A rule's `finish`, as a last step.
pub fn finish<R: Rule>(rule: &R, state: &mut R::State, play: &mut Brancher) -> Flow {
    rule.finish(state, play);
    Flow::Stop
}

/// One roll of a branch.
struct Wheel {
    taken: usize,
    outcomes: usize,
}

/// The dice of `transitions`.
pub struct Brancher {
    pub meter: Meter,
    wheels: Vec<Wheel>,
    /// Rolls made so far in the present branch.
    depth: usize,
    chance: f64,
    counts: Vec<i64>,
    /// No branch has yet touched a counter past this many.
    counters_used: usize,
    halt: Option<Halt>,
    pools: FxHashMap<Pool, Distribution>,
}

impl Brancher {
    pub fn new(rule: &impl Rule, allowance: Allowance) -> Self {
        Self {
            meter: Meter::new(allowance),
            wheels: Vec::new(),
            depth: 0,
            chance: 1.0,
            counts: vec![0; rule.counters()],
            counters_used: 0,
            halt: None,
            pools: FxHashMap::default(),
        }
    }

    #[inline]
    fn begin_branch(&mut self) {
        self.depth = 0;
        self.chance = 1.0;
        self.counts[..self.counters_used].fill(0);
    }

    /// Moves on to the next branch, unless that was the last.
    #[inline]
    fn turn_odometer(&mut self) -> bool {
        while let Some(wheel) = self.wheels.last_mut() {
            wheel.taken += 1;
            if wheel.taken < wheel.outcomes {
                return true;
            }
            self.wheels.pop();
        }
        false
    }

    /// Which of the next roll's outcomes this branch takes.
    #[inline]
    fn next_wheel(&mut self, outcomes: usize) -> usize {
        if self.depth == self.wheels.len() {
            self.wheels.push(Wheel { taken: 0, outcomes });
        }
        self.depth += 1;
        self.wheels[self.depth - 1].taken
    }

    #[inline]
    fn take<T: Copy>(&mut self, outcomes: &[(T, f64)]) -> T {
        let (outcome, chance) = outcomes[self.next_wheel(outcomes.len())];
        self.chance = joint(self.chance, chance);
        outcome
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

    fn roll_pool(&mut self, _: &str, pool: &Pool) -> i64 {
        let odds = match self.pools.remove(pool) {
            Some(known) => known,
            None => match pool.distribution(&mut self.meter.budget) {
                Ok(odds) if self.meter.hold(odds.outcomes().len() * ENTRY_BYTES).is_ok() => odds,
                _ => return self.give_up(pool.roll(&mut Ones, &mut Vec::new())),
            },
        };
        let total = self.take(odds.outcomes());
        self.pools.insert(*pool, odds);
        total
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

    fn pick(&mut self, among: usize) -> usize {
        self.chance = joint(self.chance, 1.0 / among as f64);
        self.next_wheel(among)
    }

    #[inline]
    fn count(&mut self, counter: impl Into<Counter>, by: i64) {
        let Counter(index) = counter.into();
        self.counts[index] += by;
        self.counters_used = self.counters_used.max(index + 1);
    }

    fn fail(&mut self, problem: Problem) {
        self.halt.get_or_insert(Halt::Bad(problem));
    }
}
