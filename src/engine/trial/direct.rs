//! Plays trials straight through a rule, with random dice. It shares nothing with the exact engine but the rule.

use rand_xoshiro::SplitMix64;

use super::lanes::Lanes;
use super::player::Player;
use super::random::Generator;
use super::roller::{Aside, Roller};
use super::tally::{Counts, Histograms};
use crate::engine::branches::Start;
use crate::game::{Counter, Rule};
use crate::problem::Result;
use crate::statistics::{Joint, Watcher};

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
        let first_state = start.state();
        for _ in 0..trials {
            state.clone_from(first_state);
            play.counts.copy_from_slice(&start.counts);
            let stage =
                if start.begun.is_some() { play.finish_the_step(&player.rule, start, &mut state) } else { start.stage };
            player.play_trial(&mut state, stage, &mut play);
            if !watched.is_empty() {
                watcher.note(play.counts, 1);
            }
            histograms.note(play.counts);
        }
    }
    let trials = starts.iter().map(|(_, trials)| trials).sum();
    let draws = play.generator.draws() + play.aside.draws_for_throws();
    match aside.failure {
        Some(problem) => Err(problem),
        None => Ok(Batch { counts: histograms.into_counts(trials), joint: watcher.into_joint(), draws }),
    }
}
