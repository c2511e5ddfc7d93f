//! `tests/cases/NAME.csv` holds the mean and standard deviation of every measure in every cell of `NAME.toml`, as a
//! separate program worked them out from the rules. A row with no measure is a forbidden cell.

use std::fs;

use crate::support::*;

const TRIALS: f64 = 200_000.0;

fn check(name: &str) {
    let read = |extension| {
        fs::read_to_string(project(&format!("tests/cases/{}.{extension}", name.replace('_', "-")))).unwrap()
    };
    let found = Desk::with(read("toml")).results(&format!("--trials {TRIALS}"));
    let all_expected = csv_rows(&read("csv"));
    assert!(!all_expected.is_empty());
    for expected in all_expected {
        let labels = expected.iter().filter(|(column, _)| !["mean", "sd"].contains(&column.as_str()));
        let row =
            row_with(&found, &labels.map(|(column, value)| (column.as_str(), value.as_str())).collect::<Vec<_>>());
        if expected["measure"].is_empty() {
            assert!(row["estimate"].is_empty() && row["exact"].is_empty() && !row["note"].is_empty(), "{row:?}");
        } else {
            let mean = number(&expected, "mean");
            let deviation = number(&expected, "sd");
            assert_near(number(row, "exact"), mean);
            assert!(
                (number(row, "estimate") - mean).abs() <= 6.0 * deviation / TRIALS.sqrt() + 200.0 / TRIALS,
                "{row:?}"
            );
        }
    }
}

macro_rules! cases {
    ($($name:ident)*) => {$(
        #[test]
        fn $name() {
            check(stringify!($name));
        }
    )*};
}

cases! {
    chant_effects custom_backlash dance_harrick hott_clerics hott_map hott_strike plausible_article plausible_battle
    reduce_undead_crypt reduce_undead_once smith_venom sorcery_manakor sorcery_opposed questions_barrow
    questions_battle systems_three plans_barrow plans_cure games_dcc games_frostgrave games_glog games_shadowrun
    games_sleep games_warhammer plans_stop plans_skeletons encounter_best encounter_boons encounter_day
    encounter_door encounter_duel encounter_forge encounter_guard hands_again hands_bag hands_poker hands_symbols
}
