//! The exact engine, direct play and the table walk, each against the others on random scenarios.

#[path = "../../../tests/product/patterns.rs"]
mod patterns;

use std::cell::Cell;

use proptest::string::string_regex;
use proptest::test_runner::TestRunner;

use super::*;
use crate::engine::Planning;
use crate::scenario::Scenario;
use crate::statistics::Chances;

const TRIALS: u64 = 10_000;

fn game(text: &str) -> Option<Game> {
    let scenario = Scenario::parse("test", text, &[]).unwrap();
    scenario.game(0, Planning { trials: 1, ..scenario.planning(0) }).ok()
}

/// The greatest gap between two distribution functions.
fn gap(first: &[(i64, f64)], second: &[(i64, f64)]) -> f64 {
    let up_to = |chances: &[(i64, f64)], most: i64| -> f64 {
        chances.iter().filter(|&&(value, _)| value <= most).map(|&(_, chance)| chance).sum()
    };
    first.iter().chain(second).map(|&(value, _)| (up_to(first, value) - up_to(second, value)).abs()).fold(0.0, f64::max)
}

fn shares(counts: &Counts) -> Chances {
    assert_eq!(counts.iter().map(|&(_, times)| times).sum::<u64>(), TRIALS);
    counts.iter().map(|&(value, times)| (value, times as f64 / TRIALS as f64)).collect()
}

/// The counts of trials that walk as far as the table goes, and whether any had to be played on from there.
fn walked(game: &Game, walk: &Walk, stream: Stream) -> (Vec<Counts>, bool) {
    let mut arrivals = walk.no_arrivals();
    let mut seeds = stream.seeds(0);
    let unfinished = walk.play(&mut seeds, TRIALS, &mut arrivals);
    let mut tally = Tally { counters: walk.counts(&arrivals), samples: Vec::new() };
    let counters = game.player.play_directly(&[], &mut seeds, &unfinished).unwrap().counts;
    tally.add(Tally { counters, samples: Vec::new() }).unwrap();
    (tally.counters, !unfinished.is_empty())
}

/// Gives whether the table was only a part of the whole, or `None` if the cell is too large to compare.
fn compare(game: &Game, stream: Stream, allowance: Allowance) -> Option<bool> {
    let exact = game.follow(&[], Allowance::FOR_RANKING).ok()?;
    let (walked, is_partial) = walked(game, &Walk::of(game, allowance)?, stream);
    let direct = game.play_directly(&[], stream, TRIALS..2 * TRIALS).unwrap().counts;
    for ((exact, direct), walked) in exact.iter().zip(&direct).zip(&walked) {
        let direct = shares(direct);
        let walked = shares(walked);
        // By the Dvoretzky–Kiefer–Wolfowitz bound, chance passes these less than once in a million.
        assert!(gap(exact, &direct) < 0.027 && gap(exact, &walked) < 0.027 && gap(&direct, &walked) < 0.039);
        for (value, _) in direct.iter().chain(&walked) {
            assert!(exact.iter().any(|(possible, _)| possible == value), "{value} is not among {exact:?}");
        }
    }
    Some(is_partial)
}

#[test]
fn all_three_agree_on_every_counter() {
    let partial = Cell::new(0);
    for pattern in patterns::PATTERNS {
        let compared = Cell::new(0);
        let outcome = TestRunner::new(crate::seeded(60)).run(&string_regex(pattern).unwrap(), |text| {
            let Some(game) = game(&text) else { return Ok(()) };
            // With the lesser work, a table is likely to stop part of the way.
            for work in [2_000_000, 30_000] {
                if let Some(is_partial) =
                    compare(&game, Stream::new(1, [&*text]), Allowance { work, ..Allowance::PROBE })
                {
                    compared.set(compared.get() + 1);
                    partial.set(partial.get() + u32::from(is_partial));
                }
            }
            Ok(())
        });
        outcome.unwrap();
        assert!(compared.get() >= 20, "only {} of {pattern}", compared.get());
    }
    assert!(partial.get() >= 20, "only {} tables stopped part of the way", partial.get());
}

#[test]
fn a_table_is_built_only_with_trials_enough_to_repay_it() {
    let walks = |text: &str, trials: u64| {
        let game = game(text).unwrap();
        let mut simulation = Simulation::new(&game, Stream::new(1, []));
        for unit in simulation.plan(trials, 3).unwrap() {
            simulation.play(unit, &|_| {}).unwrap();
        }
        let tally = simulation.take_unmerged();
        simulation.merge(vec![tally]).unwrap();
        assert_eq!(simulation.odds()[0].trials(), trials);
        simulation.direct_odds().is_some()
    };
    let battle = include_str!("../../../benches/workloads/battle.toml");
    assert!(walks(battle, 1_000_000) && !walks(battle, 8_200));
    assert!(walks(include_str!("../../../benches/workloads/custom-battle.toml"), 1_000_000));
    assert!(walks(include_str!("../../../benches/workloads/duel.toml"), 1_000_000));
    assert!(walks(include_str!("../../../benches/workloads/crypt.toml"), 200_000));
}

#[test]
fn best_play_goes_as_deep_as_a_trial_may_be_long() {
    // Each task costs 1 MP and cannot fail, and waiting gains nothing, so she does as many as she has MP for.
    let text = "system = 'plausible'\ncaster = { pa = 1, mp = 3 }\ntarget.level = 1\nrules.die = 1
spell = { dice = 'optimal', casts = 10000 }";
    assert_eq!(game(text).unwrap().exact(Allowance::LARGE).unwrap().odds[0].exact(), Some(3.0));
}
