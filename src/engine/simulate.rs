//! Plays a cell many times with random dice, in batches: directly, or by walking a table where that is quicker.

use std::ops::Range;
use std::sync::Mutex;

use rayon::prelude::*;

use super::allowance::Allowance;
use super::joint::Joint;
use super::question::{Sample, counters_of};
use super::tally::{Counts, Tally};
use super::walk::Walk;
use super::{Game, Odds, Stream, odds};
use crate::dice::Counter;
use crate::problem::Result;

/// Trials that share one seeding. It is fixed, so that the number of threads cannot change a result.
const BATCH: u64 = 1 << 13;
/// The work that may go into a table, for each draw of direct play that it would replace. A draw and what follows from
/// it take 6 units or more, and a step of the walk 2, so a table repays its building and giving up on one wastes little.
const TABLE_WORK_A_DRAW: u64 = 2;
const TABLE_BYTES: usize = 12_000_000;
/// The same, for a rule that is slow to play directly.
const SLOW_TABLE_WORK_A_DRAW: u64 = 40;
const SLOW_TABLE_BYTES: usize = 60_000_000;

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

/// The simulation of one cell, which goes on for as many batches as it is asked to.
pub struct Simulation<'a> {
    game: &'a Game,
    /// The counters that some question reads together with another.
    watched: Vec<Counter>,
    stream: Stream,
    played: u64,
    tally: Tally,
    /// The first batch is always played directly. These are its draws.
    first_draws: u64,
    walk: Option<Walk>,
    /// The odds from before the walk began.
    direct_odds: Option<Vec<Odds>>,
}

impl<'a> Simulation<'a> {
    pub fn new(game: &'a Game, stream: Stream) -> Self {
        let joint_questions = game.questions.iter().filter(|question| question.counters(&game.measures).len() > 1);
        let watched = counters_of(joint_questions.flat_map(|question| question.formula.parts()), &game.measures);
        Self {
            game,
            watched,
            stream,
            played: 0,
            tally: Tally::default(),
            first_draws: 0,
            walk: None,
            direct_odds: None,
        }
    }

    pub fn trials(&self) -> u64 {
        self.played
    }

    /// Plays all that `sampling` asks for. `margin` gives the longest reach among the intervals that must be precise,
    /// if there are any. `advance` hears of trials as they are played.
    pub fn play(
        &mut self,
        sampling: Sampling,
        margin: impl Fn(&Self) -> Option<f64>,
        advance: &(dyn Fn(u64) + Sync),
    ) -> Result<()> {
        let Some(reach) = sampling.precision else { return self.play_until(sampling.trials, advance) };
        while self.played < sampling.trials {
            self.play_until((2 * self.played).max(BATCH).min(sampling.trials), advance)?;
            // With no chance there is nothing to test, and the first count would be too few.
            if margin(self).map_or(self.played >= 1_000_000, |margin| margin <= reach) {
                break;
            }
        }
        Ok(())
    }

    /// Plays on until there are `trials` in all. Only the last call may end within a batch.
    pub fn play_until(&mut self, trials: u64, advance: &(dyn Fn(u64) + Sync)) -> Result<()> {
        let (game, watched, stream) = (self.game, self.watched.as_slice(), self.stream);
        if self.played == 0 {
            self.played = trials.min(BATCH);
            let first = game.rule.play_directly(watched, stream, 0..self.played)?;
            self.first_draws = first.draws;
            self.tally.add(tally_of(game, first.counts, &first.joint)?)?;
            advance(self.played);
        }
        if self.played >= trials {
            return Ok(());
        }
        if self.walk.is_none() {
            let draws = self.first_draws.saturating_mul(trials - self.played) / BATCH;
            let allowance = if game.rule.is_slow() {
                Allowance { work: draws.saturating_mul(SLOW_TABLE_WORK_A_DRAW), bytes: SLOW_TABLE_BYTES }
            } else {
                Allowance { work: draws * TABLE_WORK_A_DRAW, bytes: TABLE_BYTES }
            };
            // A formula that can fail is left to direct play, which reports it if it does.
            self.walk = game.rule.graph(allowance).ok().and_then(Walk::new);
            self.direct_odds = self.walk.is_some().then(|| self.odds());
        }
        let batches = batches(self.played..trials);
        self.played = trials;
        match &self.walk {
            Some(walk) => {
                let play_one = |mut arrivals, batch: Range<u64>| {
                    walk.play(stream, batch.clone(), &mut arrivals);
                    advance(batch.end - batch.start);
                    arrivals
                };
                let shares = batches.fold(|| walk.no_arrivals(), play_one);
                let arrivals = shares.reduce(|| walk.no_arrivals(), |all, more| all.join(more));
                self.tally.add(tally_of(game, walk.counts(&arrivals), &walk.joint(&arrivals, watched))?)
            }
            None => {
                let tally = Mutex::new(&mut self.tally);
                // Short runs of batches let a thread that is held up pass its work on.
                batches.with_max_len(16).try_for_each(|trials| {
                    let batch = game.rule.play_directly(watched, stream, trials.clone())?;
                    let more = tally_of(game, batch.counts, &batch.joint)?;
                    advance(trials.end - trials.start);
                    tally.lock().expect("no thread panics").add(more)
                })
            }
        }
    }

    /// The odds of each measure, from all trials so far.
    pub fn odds(&self) -> Vec<Odds> {
        let mut all = Vec::new();
        for measure in self.game.measures.iter() {
            let counts = odds::regroup(&self.tally.counters[measure.counter.0], &measure.from_count);
            all.push(Odds::from_counts(measure.info.unit, counts));
        }
        all
    }

    /// One for each question.
    pub fn samples(&self) -> &[Sample] {
        &self.tally.samples
    }

    /// The odds from direct play alone, if later batches walked a table. The table and the exact odds come from the
    /// same transitions, so only direct play can show a fault in those.
    pub fn direct_odds(&self) -> Option<&[Odds]> {
        self.direct_odds.as_deref()
    }
}

fn tally_of(game: &Game, counters: Vec<Counts>, joint: &Joint<u64>) -> Result<Tally> {
    let mut samples = Vec::new();
    for question in &game.questions {
        let few = Joint::of_few(&question.counters(&game.measures), &counters);
        samples.push(question.sample(few.as_ref().unwrap_or(joint), &game.measures)?);
    }
    Ok(Tally { counters, samples })
}

fn batches(trials: Range<u64>) -> impl IndexedParallelIterator<Item = Range<u64>> {
    // The limit on trials keeps the number of batches within 32 bits.
    let numbers = (trials.start / BATCH) as u32..trials.end.div_ceil(BATCH) as u32;
    numbers.into_par_iter().map(u64::from).map(move |number| number * BATCH..trials.end.min((number + 1) * BATCH))
}
