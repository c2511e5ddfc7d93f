//! Plays trials straight through a rule, with random dice. It shares nothing with the exact engine but the rule.

use std::ops::Range;

use super::Stream;
use super::random::Generator;
use super::tally::{Counts, Histograms};
use crate::dice::{Counter, Dice, Opposed, Play, Pool};
use crate::problem::{Problem, Result};
use crate::rules::{Flow, Rule};

pub struct Batch {
    /// For each counter.
    pub counts: Vec<Counts>,
    /// The steps of all its trials.
    pub steps: u64,
}

pub fn play<R: Rule>(rule: &R, stream: Stream, trials: Range<u64>) -> Result<Batch> {
    let (mut counters, mut aside) = (vec![0; rule.counters()], Aside::default());
    let mut play =
        Roller { generator: Generator::new(stream, trials.start), counters: &mut counters, aside: &mut aside };
    let (start, mut state) = (rule.start(), rule.start());
    let (mut histograms, mut steps) = (Histograms::default(), trials.end - trials.start);
    for trial in trials.clone() {
        state.clone_from(&start);
        while rule.step(&mut state, &mut play) == Flow::Go {
            steps += 1;
        }
        rule.finish(&state, &mut play);
        if trial == trials.start {
            histograms = Histograms::around(play.counters);
        }
        histograms.take(play.counters);
    }
    match aside.failure {
        Some(problem) => Err(problem),
        None => Ok(Batch { counts: histograms.into_counts(), steps }),
    }
}

/// Slow paths get copies of what they need, never this: once its address escapes, it cannot live in registers.
struct Roller<'a> {
    generator: Generator,
    counters: &'a mut [i64],
    aside: &'a mut Aside,
}

#[derive(Default)]
struct Aside {
    held_dice: Vec<i64>,
    failure: Option<Problem>,
}

impl Roller<'_> {
    #[inline(always)]
    fn die_by_die(&mut self, roll: impl FnOnce(&mut Generator, &mut Vec<i64>) -> i64) -> i64 {
        let mut copy = self.generator.clone();
        let total = roll(&mut copy, &mut self.aside.held_dice);
        self.generator = copy;
        total
    }
}

impl Play for Roller<'_> {
    #[inline(always)]
    fn roll(&mut self, _: &str, dice: &Dice) -> i64 {
        match dice.table() {
            [] => self.die_by_die(|generator, held| dice.roll(generator, held)),
            table => table[self.pick(table.len())].into(),
        }
    }

    #[inline(always)]
    fn roll_pool(&mut self, _: &str, pool: &Pool) -> i64 {
        self.die_by_die(|generator, held| pool.roll(generator, held))
    }

    #[inline(always)]
    fn roll_under(&mut self, _: &str, sides: i64, most: i64) -> bool {
        (self.generator.below(sides as u64) as i64) < most
    }

    #[inline(always)]
    fn opposed<T: Copy>(&mut self, _: [&str; 2], dice: &Opposed<T>) -> T {
        dice.table[self.pick(dice.table.len())]
    }

    #[inline(always)]
    fn pick(&mut self, among: usize) -> usize {
        self.generator.below(among as u64) as usize
    }

    #[inline(always)]
    fn count(&mut self, counter: impl Into<Counter>, by: i64) {
        self.counters[counter.into().0] += by;
    }

    #[inline(always)]
    fn fail(&mut self, problem: Problem) {
        self.aside.failure.get_or_insert(problem);
    }

    #[inline(always)]
    fn only_if(&mut self, needed: bool, rolls: impl FnOnce(&mut Self) -> bool) -> bool {
        needed & rolls(self)
    }
}
