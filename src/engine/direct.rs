//! Plays trials straight through a rule, with random dice. It shares nothing with the exact engine but the rule.

use std::ops::Range;

use super::Stream;
use super::joint::{Joint, Watcher};
use super::lanes::Lanes;
use super::random::Generator;
use super::tally::{Counts, Histograms};
use crate::dice::{Counter, Dice, Fault, Handful, Inputs, Opposed, Play, Rolling, Throw};
use crate::problem::{Problem, Result};
use crate::rules::{Flow, Rule};

/// The draws that take as long as putting a throw together and reading it.
const DRAWS_A_THROW: u64 = 40;

pub struct Batch {
    /// For each counter.
    pub counts: Vec<Counts>,
    /// Of the counters that are watched.
    pub joint: Joint<u64>,
    /// The random words that it took, as a measure of its work.
    pub draws: u64,
}

pub fn play<R: Rule>(rule: &R, watched: &[Counter], stream: Stream, trials: Range<u64>) -> Result<Batch> {
    let mut lanes = Lanes::new(&mut stream.seeds(trials.start));
    let (counts, mut aside) = (rule.no_counts(), Aside::default());
    let mut play = Roller { generator: Generator::new(&mut lanes), counts, aside: &mut aside };
    let (start, mut state) = (rule.start(), rule.start());
    let mut histograms = Histograms::new(rule.counters());
    let (mut watcher, mut watched_counts) = (Watcher::new(watched), vec![0; rule.counters()]);
    for _ in trials.clone() {
        state.clone_from(&start);
        // This is `advance`, in two loops, whose ends a processor predicts far better than one loop's choice.
        let mut flow = Flow::Go;
        while flow == Flow::Go {
            flow = rule.step(&mut state, &mut play);
            while flow == Flow::Go && rule.is_midway(&state) {
                flow = rule.carry_on(&mut state, &mut play);
            }
        }
        rule.finish(&state, &mut play);
        if !watched.is_empty() {
            watched_counts.copy_from_slice(play.counts.as_mut());
            watcher.note(&watched_counts, 1);
        }
        histograms.take(play.counts.as_mut());
    }
    let draws = play.generator.draws() + DRAWS_A_THROW * play.aside.throws;
    match aside.failure {
        Some(problem) => Err(problem),
        None => {
            Ok(Batch { counts: histograms.into_counts(trials.end - trials.start), joint: watcher.into_joint(), draws })
        }
    }
}

/// Slow paths get copies of what they need, never this: once its address escapes, it cannot live in registers.
struct Roller<'a, C> {
    generator: Generator<'a>,
    counts: C,
    aside: &'a mut Aside,
}

#[derive(Default)]
struct Aside {
    held_dice: Vec<i64>,
    throws: u64,
    failure: Option<Problem>,
}

impl<C: AsMut<[i64]>> Play for Roller<'_, C> {
    #[inline(always)]
    fn roll(&mut self, _: &str, dice: &Dice) -> i64 {
        match dice.table() {
            [] => self.generator.lend(|copy| dice.roll(copy, &mut self.aside.held_dice)),
            table => table[self.pick(table.len())].into(),
        }
    }

    #[inline(always)]
    fn roll_handful(&mut self, _: &str, handful: &Handful) -> i64 {
        self.generator.lend(|copy| handful.roll(copy, &mut self.aside.held_dice))
    }

    fn throw(&mut self, _: &str, throw: Throw) -> Result<Vec<i64>, Fault> {
        self.aside.throws += 1;
        self.generator.lend(|copy| Rolling::new(copy, &mut self.aside.held_dice).throw(throw))
    }

    #[inline(always)]
    fn roll_under(&mut self, _: &str, sides: i64, most: i64) -> bool {
        i64::from(self.generator.below(sides as u32)) < most
    }

    #[inline(always)]
    fn opposed<T: Copy>(&mut self, _: [&str; 2], dice: &Opposed<T>) -> T {
        dice.table[self.pick(dice.table.len())]
    }

    #[inline(always)]
    fn pick(&mut self, among: usize) -> usize {
        self.generator.below(among as u32) as usize
    }

    #[inline(always)]
    fn count(&mut self, counter: impl Into<Counter>, by: i64) {
        self.counts.as_mut()[counter.into().0] += by;
    }

    #[inline(always)]
    fn fail(&mut self, problem: Problem) {
        self.aside.failure.get_or_insert(problem);
    }

    fn has_failed(&self) -> bool {
        self.aside.failure.is_some()
    }

    #[inline(always)]
    fn only_if(&mut self, needed: bool, rolls: impl FnOnce(&mut Self) -> bool) -> bool {
        needed & rolls(self)
    }
}
