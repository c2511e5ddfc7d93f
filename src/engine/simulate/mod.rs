//! Plays a cell many times with random dice, in batches: by walking a table as far as that repays its building,
//! and directly from there.

mod scout;
#[cfg(test)]
mod tests;
mod walk;

use std::ops::Range;
use std::sync::Mutex;

use self::walk::Walk;
use super::branches::Allowance;
use super::game::Game;
use super::trial::{Counts, Stream, Tally};
use crate::game::Counter;
use crate::problem::Result;
use crate::statistics::{Joint, Odds, Sample, counters_of, regroup};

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

    /// The trials to have played by the end of the next round. With a precision to reach, each round doubles them.
    pub fn after_next_round(self, played: u64) -> u64 {
        if self.precision.is_some() { (2 * played).max(BATCH).min(self.trials) } else { self.trials }
    }
}

/// The simulation of one cell. It goes in rounds: `plan` cuts a round into units, any thread or worker may `play` a
/// unit, and `merge` takes in what each worker has tallied.
pub struct Simulation<'a> {
    game: &'a Game,
    /// The counters that some question reads together with another.
    watched: Vec<Counter>,
    stream: Stream,
    played: u64,
    tally: Tally,
    /// The units that have been played here in the present round.
    unmerged: Mutex<Tally>,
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
            unmerged: Mutex::default(),
            first_draws: 0,
            walk: None,
            direct_odds: None,
        }
    }

    pub fn trials(&self) -> u64 {
        self.played
    }

    /// Gives at most `units` runs of batches, which bring the trials up to `goal`. Only the last round may end within a
    /// batch. The very first batch is played here, since it shows whether a table is worth building.
    pub fn plan(&mut self, goal: u64, units: usize) -> Result<Vec<Range<u64>>> {
        if self.played == 0 {
            self.played = goal.min(BATCH);
            let first = self.game.play_directly(&self.watched, self.stream, 0..self.played)?;
            self.first_draws = first.draws;
            self.tally.add(tally_of(self.game, first.counts, &first.joint)?)?;
        }
        if self.played >= goal {
            return Ok(Vec::new());
        }
        if self.walk.is_none() {
            // A formula that can fail is left to direct play, which reports it if it does.
            self.walk = Walk::of(self.game, self.allowance_for_a_table(goal - self.played));
            self.direct_odds = self.walk.is_some().then(|| self.odds());
        }
        let round = self.played..goal;
        self.played = goal;
        let batches_a_unit = (round.end - round.start).div_ceil(BATCH).div_ceil(units as u64);
        Ok(cut(round, batches_a_unit * BATCH).collect())
    }

    fn allowance_for_a_table(&self, trials: u64) -> Allowance {
        let draws = self.first_draws.saturating_mul(trials) / BATCH;
        if self.game.player.is_slow() {
            Allowance { work: draws.saturating_mul(SLOW_TABLE_WORK_A_DRAW), bytes: SLOW_TABLE_BYTES }
        } else {
            Allowance { work: draws * TABLE_WORK_A_DRAW, bytes: TABLE_BYTES }
        }
    }

    /// `advance` hears of the trials as they are played.
    pub fn play(&self, unit: Range<u64>, advance: &dyn Fn(u64)) -> Result<()> {
        let mut batches = cut(unit, BATCH).inspect(|batch| advance(batch.end - batch.start));
        let add = |counts, joint: &Joint<u64>| {
            let tally = tally_of(self.game, counts, joint)?;
            self.unmerged.lock().expect("no thread panics").add(tally)
        };
        if let Some(walk) = &self.walk {
            let mut arrivals = walk.no_arrivals();
            for batch in batches {
                let mut seeds = self.stream.seeds(batch.start);
                let unfinished = walk.play(&mut seeds, batch.end - batch.start, &mut arrivals);
                if !unfinished.is_empty() {
                    let played = self.game.player.play_directly(&self.watched, &mut seeds, &unfinished)?;
                    add(played.counts, &played.joint)?;
                }
            }
            return add(walk.counts(&arrivals), &walk.joint(&arrivals, &self.watched));
        }
        batches.try_for_each(|batch| {
            let played = self.game.play_directly(&self.watched, self.stream, batch)?;
            add(played.counts, &played.joint)
        })
    }

    pub fn take_unmerged(&mut self) -> Tally {
        std::mem::take(self.unmerged.get_mut().expect("no thread panics"))
    }

    pub fn merge(&mut self, tallies: Vec<Tally>) -> Result<()> {
        tallies.into_iter().try_for_each(|tally| self.tally.add(tally))
    }

    /// The odds of each measure, from all trials so far.
    pub fn odds(&self) -> Vec<Odds> {
        let mut all = Vec::new();
        for measure in self.game.measures.iter() {
            let counts = regroup(&self.tally.counters[measure.counter.0], &measure.from_count);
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

/// Runs of that length, of which the last may be shorter.
fn cut(trials: Range<u64>, length: u64) -> impl Iterator<Item = Range<u64>> {
    let runs = (trials.end - trials.start).div_ceil(length);
    (0..runs).map(move |run| trials.start + run * length).map(move |start| start..trials.end.min(start + length))
}
