//! Looks for the rare, far values that a simulation may never meet, so that its intervals can allow for them.
//!
//! A scout plays trials in which some rolls are loaded. In half of them the loading runs through the whole trial, which
//! is weighed by how much likelier that made it (importance sampling). Such a weight is far too small if most of the
//! loaded rolls had no part in the jackpot. So the other half load only a short streak, and count at full weight.

use std::ops::Range;

use rand::RngExt;
use rand_xoshiro::SplitMix64;

use crate::dice::Guide;
use crate::engine::branches::{Allowance, Brancher, Halt};
use crate::engine::exact::Exact;
use crate::engine::game::Game;
use crate::engine::trial::Stream;
use crate::game::Counter;
use crate::statistics::{Joint, Odds, Truth, gather};

const MOST_TRIALS: usize = 2_048;
/// The shares of a trial's rolls that are loaded. A long trial needs a small one, or it would be too far from the usual.
const SHARES: [f64; 8] = [0.0, 0.9, 0.3, 0.1, 0.03, 0.01, 0.001, 0.0001];
/// The rolls in a streak.
const STREAK: usize = 8;
/// A streak takes no outcome that is rarer than this, such as the end of a long chain of explosions.
const RAREST_IN_A_STREAK: f64 = 1e-8;
const LEANS: [Lean; 4] = [Lean::Any, Lean::Last, Lean::First, Lean::Ends];

/// The outcomes among which a loaded roll picks evenly.
#[derive(Clone, Copy)]
enum Lean {
    Any,
    First,
    Last,
    Ends,
}

impl Lean {
    fn chance_of(self, outcome: usize, outcomes: usize) -> f64 {
        let first = f64::from(outcome == 0);
        let last = f64::from(outcome + 1 == outcomes);
        match self {
            Self::Any => 1.0 / outcomes as f64,
            Self::First => first,
            Self::Last => last,
            Self::Ends => (first + last) / 2.0,
        }
    }
}

enum Loading {
    /// This share of all the rolls.
    Throughout(f64),
    /// The rolls that have these numbers.
    Streak(Range<usize>),
}

struct Scout {
    random: SplitMix64,
    loading: Loading,
    lean: Lean,
    rolls_made: usize,
}

impl Scout {
    fn draw(&mut self, outcomes: usize, chance_of: impl Fn(usize) -> f64) -> usize {
        let mut left: f64 = self.random.random();
        let is_reached = |&outcome: &usize| {
            left -= chance_of(outcome);
            left < 0.0
        };
        (0..outcomes).find(is_reached).unwrap_or(outcomes - 1)
    }
}

impl Guide for Scout {
    fn pick(&mut self, outcomes: usize, chance_of: &dyn Fn(usize) -> f64) -> (usize, f64) {
        let lean = self.lean;
        let share = match &self.loading {
            Loading::Throughout(share) => *share,
            Loading::Streak(rolls) if rolls.contains(&self.rolls_made) => 0.9,
            Loading::Streak(_) => 0.0,
        };
        self.rolls_made += 1;
        let loaded = |outcome| (1.0 - share) * chance_of(outcome) + share * lean.chance_of(outcome, outcomes);
        let mut outcome = self.draw(outcomes, loaded);
        if let Loading::Throughout(_) = self.loading {
            return (outcome, loaded(outcome));
        }
        if chance_of(outcome) < RAREST_IN_A_STREAK {
            outcome = self.draw(outcomes, chance_of);
        }
        (outcome, chance_of(outcome))
    }
}

/// The counts of as many loaded trials as the allowance pays for, each with its weight.
fn loaded_trials(game: &Game, stream: Stream, allowance: Allowance) -> Joint<f64> {
    let counters = game.player.counters();
    let mut brancher = Brancher::new(counters, allowance);
    let mut trials = Joint::new(&Vec::from_iter((0..counters).map(Counter)));
    for trial in 0..MOST_TRIALS {
        // The simulation's own batches never start at such a trial.
        let mut random = stream.seeds(!(trial as u64));
        let pair = trial / 2;
        let loading = if trial.is_multiple_of(2) {
            Loading::Throughout(SHARES[pair / LEANS.len() % SHARES.len()])
        } else {
            // The last trial shows about how many rolls there are.
            let end = 1 + (random.random::<f64>() * (brancher.rolls_made() + STREAK / 2) as f64) as usize;
            Loading::Streak(end.saturating_sub(STREAK)..end)
        };
        let scout = Scout { random, loading, lean: LEANS[pair % LEANS.len()], rolls_made: 0 };
        match brancher.one_branch(Box::new(scout), |play| game.player.play_guided(&game.start, play)) {
            Ok(()) => trials.add(brancher.counts.iter().copied(), brancher.chance()),
            Err(Halt::OverBudget) => break,
            Err(Halt::Bad(_)) => {}
        }
    }
    trials
}

fn as_shares(weights: Vec<(i64, f64)>) -> Box<[(i64, f64)]> {
    let total: f64 = weights.iter().map(|&(_, weight)| weight).sum();
    weights.into_iter().map(|(value, weight)| (value, weight / total)).collect()
}

impl Game {
    /// What each measure and question can come to, with chances that may be only rough. It costs a small part of what
    /// simulating so many trials does, and finds nothing in a cell whose dice are too much for that.
    pub fn scout(&self, stream: Stream, trials: u64) -> Exact {
        let allowance = Allowance::for_scouting(trials, self.player.is_slow());
        if let Ok(exact) = self.exact(allowance)
            && exact.is_whole()
        {
            return exact;
        }
        let trials = loaded_trials(self, stream, allowance);
        let mut odds = Vec::new();
        for measure in self.measures.iter() {
            let value = |(counts, weight): (&[i64], f64)| ((measure.from_count)(counts[measure.counter.0]), weight);
            let mut chances: Vec<_> = trials.rows().map(value).collect();
            gather(&mut chances);
            odds.push(Odds::from_chances(measure.info.unit, as_shares(chances)));
        }
        let mut truths = Vec::new();
        for question in &self.questions {
            let chances = |side| question.chances(side, &trials, &self.measures).unwrap_or_default();
            let divisors = question.formula.divisor().map(chances).unwrap_or_default();
            truths.push(Some(Truth { values: chances(&question.formula.value), divisors }));
        }
        Exact { odds, truths }
    }
}
