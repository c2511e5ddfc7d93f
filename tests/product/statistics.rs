//! Intervals, precision, rounding and repeatability.

use crate::support::*;

#[test]
fn one_two_and_seven_threads_give_the_same_bytes() {
    let desk = Desk::new();
    desk.fetch("scenarios");
    for threads in [1, 2, 7] {
        let paths = "scenarios/cure.toml scenarios/wild-magic.toml";
        desk.run(&format!(
            "run {paths} --trials 150000 --format csv,html,svg,pdf,xlsx --threads {threads} --out {threads}"
        ));
        desk.run(&format!(
            "run scenarios/crypt.toml --engine simulate --precision 0.5% --threads {threads} --out {threads}"
        ));
    }
    assert!(desk.contents("1").len() > 30);
    assert!(desk.contents("1") == desk.contents("2") && desk.contents("1") == desk.contents("7"));
}

#[test]
fn a_cell_keeps_its_dice_when_others_are_added_but_not_when_the_seed_changes() {
    let ann = "system = 'plausible'\ntrials = 1000\n[[caster]]\nname = 'Ann'\npa = 3\n";
    let alone = Desk::with(format!("{ann}[sweep]\ntarget.level = [9]"));
    let crowd =
        Desk::with(format!("{ann}[[caster]]\nname = 'Bo'\npa = 3\n[sweep]\ntarget.level = [11, 9]")).results("");
    let own_rows = alone.results("");
    assert!(!own_rows.is_empty() && own_rows.iter().all(|row| crowd.contains(row)));
    let estimate = |rows: &[Row], name| {
        row_with(rows, &[("caster", name), ("target.level", "9"), ("measure", "mp_left")])["estimate"].clone()
    };
    assert_ne!(estimate(&crowd, "Ann"), estimate(&crowd, "Bo"));
    assert_ne!(estimate(&crowd, "Ann"), estimate(&alone.results("--seed 2"), "Ann"));
}

#[test]
fn about_95_percent_of_intervals_hold_the_exact_value() {
    let sweep = "[sweep]\ncaster.mp = '25..54'\ntarget.level = '8..17'\nspell.casts = [1, 2]\n[[variant]]\nname = 'v'\nrules.die = 7";
    let desk = Desk::with(format!("system = 'plausible'\ncaster.pa = 4\nspell.dice = 4\n{sweep}"));
    for rows in [desk.results("--trials 4000"), desk.rows("comparison.csv")] {
        for measure in ["success", "mp_left"] {
            let cells: Vec<_> = rows.iter().filter(|row| row["measure"] == measure).collect();
            let held =
                cells.iter().filter(|row| (number(row, "low")..=number(row, "high")).contains(&number(row, "exact")));
            // Three standard errors of 600 cells are 2.7 points.
            let share = held.count() as f64 / cells.len() as f64;
            assert!(cells.len() >= 600 && (0.923..=0.977).contains(&share), "{measure}: {share}");
        }
    }
}

#[test]
fn no_hits_in_a_thousand_trials_reads_0_to_038_percent() {
    let rows = Desk::with(format!("{MAGE}target.level = 25")).results("--trials 1000 --engine simulate");
    let row = row_with(&rows, &[("measure", "success")]);
    assert_eq!([&row["estimate"], &row["low"], &row["high"][..6], &row["exact"]], ["0", "0", "0.0038", ""]);
}

#[test]
fn a_near_certainty_is_never_shown_as_certain() {
    let desk = Desk::new();
    // Five dice miss 6 only with five ones, 1 time in 7,776; and they reach 30 as seldom.
    assert_has(
        &desk.run("ask plausible pa=5 dice=5 level=[5,6,30,31] --measure success"),
        &["5 100% 6 >99.9% 30 <0.1% 31 0%"],
    );
    assert_has(
        &desk.run("ask plausible pa=5 dice=5 level=5 --measure success --engine simulate"),
        &[">99.9% Simulated throughout"],
    );
}

#[test]
fn precision_stops_each_cell_at_the_first_count_that_is_enough() {
    let desk =
        Desk::with("system = 'plausible'\ncaster.pa = 1\nspell.dice = 1\ncaster.mp = 9\nsweep.target.level = [4, 7]");
    let rows = desk.results("--precision 0.5%");
    let trials = |level| number(row_with(&rows, &[("target.level", level), ("measure", "success")]), "trials");
    // An even chance needs (0.98 / 0.005)² = 38,416 trials; the counts double from 8,192.
    assert_eq!([trials("4"), trials("7")], [65536.0, 8192.0]);
    assert_has(&desk.attempt("run s.toml --precision 0.01% --trials 9000 --format csv").err, &["ran out", "2 cells"]);
}

#[test]
fn distributions_hold_the_chance_of_each_value() {
    let desk = Desk::with("system = 'plausible'\ncaster.pa = 2\nspell.dice = 2\ntarget.level = 7");
    desk.results("--trials 100000");
    let rows = desk.rows("distributions.csv");
    for score in 2..=12 {
        let row = row_with(&rows, &[("measure", "mp_spent"), ("value", &score.to_string())]);
        assert_near(number(row, "exact"), f64::from(6 - i32::abs(score - 7)) / 36.0);
        assert!((number(row, "estimate") - number(row, "exact")).abs() < 0.005);
    }
}

#[test]
fn a_cell_too_large_to_be_exact_is_simulated_and_says_so() {
    let desk = Desk::with(std::fs::read(project("benches/workloads/crypt.toml")).unwrap());
    let rows = desk.results("--trials 2000");
    let row = row_with(&rows, &[("measure", "destroyed")]);
    assert!(row["exact"].is_empty() && row["note"].contains("simulated only"));
    let fates = ["destroyed", "stunned", "routed", "standing"]
        .map(|fate| number(row_with(&rows, &[("measure", fate)]), "estimate"));
    assert_near(fates.iter().sum(), 9.0);
}

#[test]
fn precision_holds_for_a_threshold_too() {
    let text = "system = 'hott'\ncaster.class = 'magus'\ntarget.cleric_near = true\nspell.casts = 31\ntable = [{ measures = 'successes>=16' }]";
    // Most of 31 even chances come up half the time, which needs 38,416 trials.
    assert_eq!(Desk::with(text).results("--precision 0.5%")[0]["trials"], "65536");
}

#[test]
fn readings_and_solve_blocks_also_warn_when_the_trials_run_out() {
    let solve = "solve = [{ for = 'target.level', over = '1..3', measure = 'success', goals = '50%' }]";
    let desk = Desk::with(format!("{MAGE}target.level = 16\n{solve}"));
    let warnings = |command| {
        desk.attempt(&format!("{command} s.toml --engine simulate --precision 0.1% --trials 100 --format csv")).err
    };
    assert_has(&warnings("readings"), &["precision was reached in 1 cell"]);
    assert_has(&warnings("run"), &["reached in 1 cell", "reached in 3 cells"]);
}
