//! Plays trials straight through a rule, with random dice. It shares nothing with the exact engine but the rule.

use rand_xoshiro::SplitMix64;

use super::lanes::Lanes;
use super::player::{Player, Referee};
use super::random::Generator;
use super::tally::{Counts, Histograms};
use crate::dice::{Fault, Handful, Opposed};
use crate::engine::branches::Start;
use crate::formula::{Dice, Inputs, Rolling, Throw};
use crate::game::{Counter, Play, Rule};
use crate::problem::{Problem, Result};
use crate::statistics::{Joint, Watcher};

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

/// Plays so many trials from each of the `starts`.
pub fn play_directly<R: Rule>(
    player: &Player<R>,
    watched: &[Counter],
    seeds: &mut SplitMix64,
    starts: &[(&Start, u64)],
) -> Result<Batch> {
    let mut lanes = Lanes::new(seeds);
    let mut counts = vec![0; player.rule.counters()];
    let mut histograms = Histograms::new(counts.len());
    let mut watcher = Watcher::new(watched);
    let mut aside = Aside::default();
    let mut play = Roller { generator: Generator::new(&mut lanes), counts: &mut counts, aside: &mut aside };
    let mut state = player.rule.start();
    for &(start, trials) in starts {
        let first_state = start.state.downcast_ref().expect("a game is started only from its own states");
        for _ in 0..trials {
            state.clone_from(first_state);
            play.counts.copy_from_slice(&start.counts);
            player.play_trial(&mut state, start.stage, &mut play);
            if !watched.is_empty() {
                watcher.note(play.counts, 1);
            }
            histograms.note(play.counts);
        }
    }
    let trials = starts.iter().map(|(_, trials)| trials).sum();
    let draws = play.generator.draws() + DRAWS_A_THROW * play.aside.throws;
    match aside.failure {
        Some(problem) => Err(problem),
        None => Ok(Batch { counts: histograms.into_counts(trials), joint: watcher.into_joint(), draws }),
    }
}

/// Random dice. A call that is not inlined gets copies of what it needs, and never the roller itself: once the roller's
/// address escapes, its fields cannot live in registers. `cold_path` leaves the registers to the usual case, too.
struct Roller<'a> {
    generator: Generator<'a>,
    counts: &'a mut [i64],
    aside: &'a mut Aside,
}

#[derive(Default)]
struct Aside {
    held_dice: Vec<i64>,
    throws: u64,
    failure: Option<Problem>,
}

impl Referee for Roller<'_> {
    #[inline(always)]
    fn counts(&mut self) -> &mut [i64] {
        self.counts
    }
}

impl Play for Roller<'_> {
    #[inline(always)]
    fn roll(&mut self, _: &str, dice: &Dice) -> i64 {
        match dice.table() {
            [] => {
                std::hint::cold_path();
                self.generator.lend(|copy| dice.roll(copy, &mut self.aside.held_dice))
            }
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
        self.counts[counter.into().0] += by;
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
