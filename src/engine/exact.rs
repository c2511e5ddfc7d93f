//! Follows every branch of a rule, merging equal states after each step.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::spread::{Chances, Move, Spread};
use crate::dice::{Budget, Counter, Dice, Distribution, Fault, Opposed, Play, Pool, both};
use crate::limits;
use crate::problem::Problem;
use crate::rules::{Flow, Rule};

/// Steps charged for a branch, for each roll in it, and for a new state. A step takes about a nanosecond.
const BRANCH_STEPS: usize = 40;
const ROLL_STEPS: usize = 8;
const STATE_STEPS: usize = 150;

/// The most that the exact engine may use on one cell.
#[derive(Debug, Clone, Copy)]
pub struct Allowance {
    steps: u64,
    bytes: usize,
}

impl Allowance {
    /// Enough to meet a faulty formula in the first few tries.
    pub const PROBE: Self = Self { steps: 2_000_000, bytes: 20_000_000 };
    pub const LARGE: Self = Self { steps: 20_000_000_000, bytes: 1_000_000_000 };

    /// Small enough that giving up costs about as much as simulating a cell that is hard enough to give up on.
    pub fn beside(trials: u64) -> Self {
        Self { steps: trials.saturating_mul(70).clamp(70_000_000, 1_000_000_000), bytes: 60_000_000 }
    }
}

/// Why there is no exact answer.
#[derive(Debug)]
pub enum Halt {
    OverBudget,
    Bad(Problem),
}

impl From<Fault> for Halt {
    /// The rule has proved its dice sound, so the only faults left are those of size.
    fn from(_: Fault) -> Self {
        Self::OverBudget
    }
}

/// The chance of a state, and what each counter may stand at in it.
struct Node {
    chance: f64,
    spreads: Box<[Spread]>,
}

impl Node {
    fn bytes(&self) -> usize {
        size_of_val(&*self.spreads) + self.spreads.iter().map(Spread::size).sum::<usize>() * ENTRY_BYTES
    }
}

/// A value and its chance, with room for the vector's spare capacity and the allocator's own.
const ENTRY_BYTES: usize = 32;

/// States in the order that they were first met, so that floats are always summed in the same order.
type Layer<S> = IndexMap<S, Node, FxBuildHasher>;

/// The layers still to be played, earliest last. There are only ever a few.
struct Stages<S>(Vec<(i64, Layer<S>)>);

impl<S> Stages<S> {
    #[inline(always)]
    fn layer(&mut self, stage: i64) -> &mut Layer<S> {
        let index = self.0.iter().position(|(known, _)| *known <= stage).unwrap_or(self.0.len());
        if self.0.get(index).is_none_or(|(known, _)| *known != stage) {
            self.0.insert(index, (stage, Layer::default()));
        }
        &mut self.0[index].1
    }
}

pub fn enumerate<R: Rule>(rule: &R, allowance: Allowance) -> Result<Vec<Chances>, Halt> {
    let width = rule.counters().as_mut().len();
    let mut play = Branches::new(width, allowance);
    let start = Node { chance: 1.0, spreads: (0..width).map(|_| Spread::One(0)).collect() };
    let state_bytes = |state: &R::State| 2 * size_of::<(u64, u64, R::State, Node)>() + rule.heap_bytes(state);
    play.bytes += start.bytes() + state_bytes(&rule.start());
    let mut stages = Stages(vec![(i64::MIN, Layer::from_iter([(rule.start(), start)]))]);
    let mut ended = Layer::default();
    while let Some((_, layer)) = stages.0.pop() {
        for (state, node) in layer {
            play.each_branch(|play| {
                let mut next = state.clone();
                let flow = rule.step(&mut next, play);
                rule.tidy(&mut next);
                let layer = if flow == Flow::Stop { &mut ended } else { stages.layer(rule.stage(&next)) };
                let bytes = state_bytes(&next);
                play.arrive(&node, layer, next, bytes)
            })?;
            play.bytes -= node.bytes() + state_bytes(&state);
        }
    }
    let mut finished = Layer::default();
    for (state, node) in ended {
        play.each_branch(|play| {
            rule.finish(&state, play);
            play.arrive(&node, &mut finished, (), 0)
        })?;
        play.bytes -= node.bytes() + state_bytes(&state);
    }
    let (_, Node { spreads, .. }) = finished.pop().expect("every trial ends");
    if spreads.iter().any(|spread| spread.size() > limits::DISTINCT_VALUES) {
        return Err(Halt::OverBudget);
    }
    Ok(spreads.into_iter().map(Spread::into_chances).collect())
}

/// Plays one step over and over, turning its rolls like an odometer until every branch has been taken.
struct Branches {
    /// For each roll of the present branch: the outcome taken, and how many it has.
    path: Vec<(usize, usize)>,
    depth: usize,
    chance: f64,
    counts: Vec<i64>,
    /// The counters past this many are still 0 in every state.
    counters_used: usize,
    halt: Option<Halt>,
    pools: FxHashMap<Pool, Distribution>,
    budget: Budget,
    bytes: usize,
    most_bytes: usize,
}

impl Branches {
    fn new(width: usize, allowance: Allowance) -> Self {
        Self {
            path: Vec::new(),
            depth: 0,
            chance: 1.0,
            counts: vec![0; width],
            counters_used: 0,
            halt: None,
            pools: FxHashMap::default(),
            budget: Budget::new(allowance.steps),
            bytes: 0,
            most_bytes: allowance.bytes,
        }
    }

    #[inline]
    fn each_branch(&mut self, mut take: impl FnMut(&mut Self) -> Result<(), Halt>) -> Result<(), Halt> {
        loop {
            (self.depth, self.chance) = (0, 1.0);
            take(self)?;
            while self.path.pop_if(|(taken, among)| *taken + 1 == *among).is_some() {}
            match self.path.last_mut() {
                Some((taken, _)) => *taken += 1,
                None => return Ok(()),
            }
        }
    }

    /// Carries `from` along the present branch into `state`.
    #[inline(always)]
    fn arrive<S: Eq + std::hash::Hash>(
        &mut self,
        from: &Node,
        layer: &mut Layer<S>,
        state: S,
        state_bytes: usize,
    ) -> Result<(), Halt> {
        if let Some(halt) = self.halt.take() {
            return Err(halt);
        }
        let step = Move { origin: from.chance, branch: self.chance };
        let moves = from.spreads.iter().zip(self.counts.iter_mut().map(std::mem::take));
        let mut work = BRANCH_STEPS + ROLL_STEPS * self.depth + state_bytes / 8;
        match layer.entry(state) {
            indexmap::map::Entry::Vacant(slot) => {
                let spreads = moves.map(|(spread, by)| spread.moved(by, step)).collect();
                let bytes = slot.insert(Node { chance: both(from.chance, self.chance), spreads }).bytes();
                self.bytes += bytes + state_bytes;
                work += STATE_STEPS + bytes / 2;
            }
            indexmap::map::Entry::Occupied(slot) => {
                let node = slot.into_mut();
                for (mine, (theirs, by)) in node.spreads[..self.counters_used].iter_mut().zip(moves) {
                    if mine.is_only(theirs, by) {
                        work += 1;
                        continue;
                    }
                    let before = mine.size();
                    work += 2 * mine.absorb(node.chance, theirs, by, step);
                    self.bytes += (mine.size() - before) * ENTRY_BYTES;
                }
                node.chance += both(from.chance, self.chance);
            }
        }
        self.budget.spend([work])?;
        if self.bytes > self.most_bytes { Err(Halt::OverBudget) } else { Ok(()) }
    }

    #[inline]
    fn turn(&mut self, among: usize) -> usize {
        if self.depth == self.path.len() {
            self.path.push((0, among));
        }
        self.depth += 1;
        self.path[self.depth - 1].0
    }

    #[inline]
    fn take<T: Copy>(&mut self, outcomes: &[(T, f64)]) -> T {
        let (outcome, chance) = outcomes[self.turn(outcomes.len())];
        self.chance = both(self.chance, chance);
        outcome
    }

    /// Ends the cell after this branch, which runs on with a possible roll.
    fn give_up(&mut self, possible: i64) -> i64 {
        self.halt.get_or_insert(Halt::OverBudget);
        possible
    }
}

/// Every die shows 1.
struct Ones;

impl crate::dice::Faces for Ones {
    fn face(&mut self, _: i64) -> i64 {
        1
    }
}

impl Play for Branches {
    #[inline(always)]
    fn roll(&mut self, _: &str, dice: &Dice) -> i64 {
        match dice.distribution(&mut self.budget) {
            Ok(odds) => self.take(odds.outcomes()),
            Err(_) => self.give_up(dice.roll(&mut Ones, &mut Vec::new())),
        }
    }

    fn roll_pool(&mut self, _: &str, pool: &Pool) -> i64 {
        let known = self.pools.remove(pool).ok_or(()).or_else(|()| {
            pool.distribution(&mut self.budget).inspect(|odds| self.bytes += odds.outcomes().len() * ENTRY_BYTES)
        });
        let Ok(odds) = known else { return self.give_up(pool.roll(&mut Ones, &mut Vec::new())) };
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
        self.chance = both(self.chance, 1.0 / among as f64);
        self.turn(among)
    }

    #[inline]
    fn count(&mut self, counter: Counter, by: i64) {
        self.counts[counter.0] += by;
        self.counters_used = self.counters_used.max(counter.0 + 1);
    }

    fn fail(&mut self, problem: Problem) {
        self.halt.get_or_insert(Halt::Bad(problem));
    }
}
