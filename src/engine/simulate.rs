//! Plays a rule many times with random dice.

use std::ops::Range;
use std::sync::Mutex;

use rayon::prelude::*;

use super::random::{Reader, Words};
use super::tally::{Histogram, Tally};
use super::{Game, Odds, Stream, odds};
use crate::dice::{Counter, Dice, Opposed, Play, Pool};
use crate::problem::{Problem, Result};
use crate::rules::{Flow, Rule};

/// Trials that share one seeding. It is fixed, so that the number of threads cannot change a result.
const BATCH: u64 = 1 << 13;

/// How long to simulate a cell.
#[derive(Debug, Clone, Copy)]
pub struct Sampling {
    pub trials: u64,
    /// Stop sooner, once every yes/no interval reaches no further than this on each side.
    pub precision: Option<f64>,
}

impl Sampling {
    /// The trials that a cell takes if one of its chances is an even one.
    pub fn most_trials(self) -> u64 {
        let needed = self.precision.map_or(f64::MAX, |reach| (0.98 / reach) * (0.98 / reach));
        (needed as u64).max(BATCH).checked_next_power_of_two().unwrap_or(u64::MAX).min(self.trials)
    }
}

impl Game {
    /// The simulated odds of each measure. `margin` gives the longest reach among the intervals of the chances that
    /// are wanted of them, if any are. `advance` hears of trials as they are played.
    pub fn simulate(
        &self,
        stream: Stream,
        sampling: Sampling,
        margin: impl Fn(&[Odds]) -> Option<f64>,
        advance: &(dyn Fn(u64) + Sync),
    ) -> Result<Vec<Odds>> {
        let (mut tally, mut played) = (Tally::default(), 0);
        loop {
            let goal = sampling.precision.map_or(u64::MAX, |_| (2 * played).max(BATCH)).min(sampling.trials);
            self.play_batches(stream, played..goal, &mut tally, advance)?;
            played = goal;
            let odds: Vec<_> = self.read(&tally).collect();
            // With no chance there is nothing to test, and the first count would be too few.
            let is_precise = |reach| margin(&odds).map_or(played >= 1_000_000, |margin| margin <= reach);
            if played == sampling.trials || sampling.precision.is_some_and(is_precise) {
                return Ok(odds);
            }
        }
    }

    fn play_batches(
        &self,
        stream: Stream,
        trials: Range<u64>,
        tally: &mut Tally,
        advance: &(dyn Fn(u64) + Sync),
    ) -> Result<()> {
        let tally = Mutex::new(tally);
        let batches = (trials.start / BATCH) as usize..trials.end.div_ceil(BATCH) as usize;
        // Short runs of batches let a thread that is held up pass its work on.
        batches.into_par_iter().with_max_len(16).try_for_each(|batch| {
            let batch = batch as u64 * BATCH..trials.end.min((batch as u64 + 1) * BATCH);
            let counts: Vec<_> =
                self.rule.simulate(stream, batch.clone())?.into_iter().map(Histogram::into_counts).collect();
            advance(batch.end - batch.start);
            tally.lock().expect("no thread panics").add(counts.into_iter())
        })
    }

    fn read(&self, tally: &Tally) -> impl Iterator<Item = Odds> {
        self.measures.iter().map(|measure| {
            Odds::from_counts(measure.info.unit, odds::regroup(&tally.counters[measure.counter.0], &measure.from_count))
        })
    }
}

pub fn batch<R: Rule>(rule: &R, stream: Stream, trials: Range<u64>) -> Result<Vec<Histogram>> {
    let mut histograms = Vec::new();
    let (mut words, mut aside) = (Words::new(stream, trials.start), Aside::default());
    let mut play = Roller { reader: Reader::new(&mut words), counters: rule.counters(), aside: &mut aside };
    let mut state = rule.start();
    let width = play.counters.as_mut().len();
    for _ in trials {
        rule.restart(&mut state);
        while rule.step(&mut state, &mut play) == Flow::Go {}
        rule.finish(&state, &mut play);
        let counters = play.counters.as_mut();
        if histograms.len() != width {
            std::hint::cold_path();
            for &mut typical in &mut *counters {
                histograms.push(Histogram::around(typical));
            }
        }
        for (count, histogram) in counters.iter_mut().zip(&mut histograms[..width]) {
            histogram.add(std::mem::take(count));
        }
    }
    aside.failure.map_or(Ok(histograms), Err)
}

/// Slow paths get copies of what they need, never this: once its address escapes, it cannot live in registers.
struct Roller<'a, C> {
    reader: Reader<'a>,
    counters: C,
    aside: &'a mut Aside,
}

#[derive(Default)]
struct Aside {
    held_dice: Vec<i64>,
    failure: Option<Problem>,
}

impl<C> Roller<'_, C> {
    #[inline(always)]
    fn die_by_die(&mut self, roll: impl FnOnce(&mut Reader, &mut Vec<i64>) -> i64) -> i64 {
        #[inline(never)]
        fn apart(mut reader: Reader, roll: impl FnOnce(&mut Reader) -> i64) -> (i64, usize) {
            (roll(&mut reader), reader.next)
        }
        let (copy, held) = (Reader { words: self.reader.words, next: self.reader.next }, &mut self.aside.held_dice);
        let (total, next) = apart(copy, move |reader| roll(reader, held));
        self.reader.next = next;
        total
    }
}

impl<C: AsMut<[i64]>> Play for Roller<'_, C> {
    const WANTS_SHORT_STEPS: bool = false;

    #[inline(always)]
    fn roll(&mut self, _: &str, dice: &Dice) -> i64 {
        match dice.table() {
            [] => self.die_by_die(move |reader, held| dice.roll(reader, held)),
            table => table[self.reader.below(table.len() as u32) as usize].into(),
        }
    }

    #[inline(always)]
    fn roll_pool(&mut self, _: &str, pool: &Pool) -> i64 {
        self.die_by_die(move |reader, held| pool.roll(reader, held))
    }

    #[inline(always)]
    fn roll_under(&mut self, _: &str, sides: i64, most: i64) -> bool {
        i64::from(self.reader.below(sides as u32)) < most
    }

    #[inline(always)]
    fn opposed<T: Copy>(&mut self, _: [&str; 2], dice: &Opposed<T>) -> T {
        dice.table[self.reader.below(dice.table.len() as u32) as usize]
    }

    #[inline(always)]
    fn pick(&mut self, among: usize) -> usize {
        self.reader.below(among as u32) as usize
    }

    #[inline(always)]
    fn count(&mut self, counter: Counter, by: i64) {
        self.counters.as_mut()[counter.0] += by;
    }

    #[inline(always)]
    fn fail(&mut self, problem: Problem) {
        self.aside.failure.get_or_insert(problem);
    }

    #[inline(always)]
    fn only_if<T>(&mut self, needed: bool, rolls: impl FnOnce(&mut Self) -> T) -> Option<T> {
        needed.then_some(rolls(self))
    }
}
