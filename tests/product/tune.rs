//! `near` goals, and the search for a house rule.

use proptest::prelude::*;

use crate::support::*;

/// `hit` comes up (21 − need + bonus) times in 20.
const D20: &str = "system = 'custom'\nnumbers.bonus = 0\nsweep.target.need = [11, 16]
rules.outcome = [{ name = 'hit', when = 'd20 + bonus >= target.need' }]\n";

fn goal(near: &str) -> String {
    format!("{D20}tune.numbers.bonus = '0..5'\nexpect = [{{ measure = 'hit>=1', along = 'need', near = {near} }}]\n")
}

#[test]
fn run_judges_a_near_goal_and_passes_over_tune() {
    let desk = Desk::with(goal("['55%', '40%']"));
    let said = desk.attempt("run s.toml --engine exact --format csv").with_status(3).out;
    assert_has(&said, &["in 1 cell", "16: 25.000%, below 40% ± 5%"]);
    desk.run("run s.toml --engine exact --format csv --set need=11");
    desk.attempt("run s.toml --engine exact --format csv --set need=16").with_status(3);
    desk.write("s.toml", goal("['55%', '40%', '9%']"));
    assert_has(&desk.refusal("check s.toml"), &["3 goals", "2 values"]);
}

#[test]
fn the_winner_is_a_variant_that_can_be_pasted() {
    let desk = Desk::with(goal("['65%', '41%']"));
    let said = desk.run("tune s.toml");
    assert_has(&said, &["1 3 1.0 yes", "[[variant]] name = \"Tuned\" numbers.bonus = 3"]);
    assert!(!desk.bytes("reports/s-tune/charts/tune.png").is_empty());
    let variant = &said[said.find("[[variant]]").unwrap()..said.find("The table and").unwrap()];
    desk.write("s.toml", goal("['65%', '41%'], where.variant = 'Tuned'") + variant);
    assert_has(&desk.run("run s.toml --engine exact --format csv"), &["1 balance goal met"]);
}

#[test]
fn the_goal_that_stands_in_the_way_is_named() {
    let verdict = |near| Desk::with(goal(near)).attempt("tune s.toml --format csv").with_status(3).out;
    assert_has(&verdict("['60%', '90%']"), &["None at all meets", "need 16 (90% ± 5%): the nearest is 50.0%"]);
    assert_has(&verdict("['50%', '50%']"), &["each goal is met by some", "Ranks 1 and 2 cannot be told apart"]);
}

#[test]
fn a_candidate_that_forbids_a_judged_cell_comes_last() {
    let desk = Desk::with(format!(
        "{MAGE}target.level = 30\ntune.caster.pa = [3, 4]\nexpect = [{{ measure = 'success', min = '50%' }}]"
    ));
    let printed = desk.attempt("tune s.toml --csv").with_status(3).out;
    assert_eq!(printed, "rank,caster.pa,miss,meets,method\n1,4,0.5,0,exact\n2,3,,0,none\n");
}

#[test]
fn simulation_finds_the_winner_on_any_threads_and_owns_up_to_a_tie() {
    let text = goal("['65%', '41%']").replace("'0..5'", "'-20..20'\ntune.caster.idle = [1, 2]");
    let tune = |threads| {
        Desk::with(&text)
            .attempt(&format!("tune s.toml --engine simulate --trials 200000 --csv --threads {threads}"))
            .with_status(0)
    };
    let one = tune(1);
    let seven = tune(7);
    assert_eq!(one.out, seven.out);
    assert_has(&one.err, &["Ranks 1 and 2 cannot be told apart", "within the noise"]);
    let rows = csv_rows(&one.out);
    assert_eq!([&rows[0]["numbers.bonus"], &rows[1]["numbers.bonus"], &rows[0]["method"]], ["3", "3", "simulated"]);
}

#[test]
fn what_cannot_be_tuned_is_refused_at_once() {
    let refusal = |text: String| Desk::with(text).refusal("tune s.toml");
    assert_has(&refusal(D20.into()), &["nothing to tune"]);
    assert_has(&refusal(format!("{D20}tune.numbers.bonus = '0..5'")), &["no goal"]);
    assert_has(
        &refusal(goal("[0.5, 0.5]") + "tune.numbers.a = '1..999'\ntune.numbers.b = '1..999'"),
        &["pass the limit of 100,000"],
    );
    assert_has(&refusal(goal("[0.5, 0.5]") + "tune.target.need = '1..9'"), &["either sweep the key or tune it"]);
}

#[test]
fn a_candidate_with_no_value_leaves_the_others_exact() {
    let desk = Desk::with(
        "system = 'custom'\nnumbers.b = 0\nrules.tally.x = 'd6 + b'\ntune.numbers.b = '0..4'
expect = [{ measure = 'x given x > 7', min = 9, max = 9 }]",
    );
    // With 4 added, the rolls above 7 are 8, 9 and 10.
    assert_has(&desk.run("tune s.toml --csv"), &["1,4,0,1,exact"]);
    let simulated = desk.attempt("tune s.toml --engine simulate --trials 5000 --format csv").out;
    assert!(simulated.contains("too close to call") && !simulated.contains("No candidate meets"), "{simulated}");
}

#[test]
fn a_limit_that_the_first_candidate_breaks_is_named() {
    let desk = Desk::with(
        "system = 'sorcery'\ncaster = { sorcery = 10, intensity = 10, range = 5, mp = 10 }
tune.spell = { intensity = '1..5', range = '0..3' }
expect = [{ measure = 'metres', min = 40 }, { measure = 'success * spell.intensity', near = 20 }]",
    );
    let said = desk.attempt("tune s.toml --format csv").with_status(3).out;
    assert_has(&said, &["The best one misses: - `metres` (at least 40): it has 10"]);
}

#[test]
fn a_miss_of_a_small_goal_says_what_it_is_a_share_of() {
    let desk = Desk::with(
        "system = 'custom'\nnumbers.b = 0\nrules.tally.x = 'd6 + b'\ntune.numbers.b = '-4..4'
expect = [{ measure = 'x', near = 0.5, within = '10%' }]",
    );
    let said = desk.attempt("tune s.toml --format csv").with_status(0);
    assert_has(&said.out, &["-2 100.0 no", "percent of the goal (or of 1, where the goal is smaller)"]);
    assert_has(&said.err, &["10% is taken as a share of 1"]);
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn it_agrees_with_a_full_sweep(goals in [5u32..95, 5..95], healed in 3u32..12, skill in 40u32..95) {
        let text = format!("system = 'chant'\ncaster = {{ skill = {skill}, mp = 6, staff_pow = 9 }}\ntarget = {{ con = 9, damage = 12 }}
            spell = {{ effect = 'cure', casts = 3 }}\nnumbers = {{ bonus = 0, sides = 2 }}\nrules.cure = 'Xd(sides) + bonus'
            expect = [{{ measure = 'fully_healed', along = 'level', near = ['{}%', '{}%'], within = '20%' }}, {{ measure = 'healed', min = {healed} }}]
            [sweep]\nspell.level = [1, 2]\n[tune]\nnumbers.bonus = '0..4'\nnumbers.sides = '2..6'", goals[0], goals[1]);
        let desk = Desk::with(&text);
        let tuned = csv_rows(&desk.attempt("tune s.toml --csv").out);
        desk.write("s.toml", text.replace("[tune]", ""));
        desk.attempt("run s.toml --engine exact --format csv");
        let swept = desk.rows("results.csv");
        let mut scores = Vec::new();
        for (bonus, sides) in (0..=4).flat_map(|bonus| (2..=6).map(move |sides| (bonus.to_string(), sides.to_string()))) {
let mut miss = 0.0f64;
let mut fails = false;
            for (level, goal) in ["1", "2"].into_iter().zip(goals) {
                let exact = |measure| number(row_with(&swept, &[("numbers.bonus", &bonus), ("numbers.sides", &sides), ("spell.level", level), ("measure", measure)]), "exact");
let off = (exact("fully_healed") - f64::from(goal) / 100.0).abs();
let short = 1.0 - exact("healed") / f64::from(healed);
                (miss, fails) = (miss.max(off).max(short), fails || off > 0.2 + 1e-9 || short > 1e-9);
            }
            scores.push((fails, miss));
        }
        scores.sort_by(|a, b| a.partial_cmp(b).unwrap());
        prop_assert_eq!(tuned.len(), 10);
        for (row, (fails, miss)) in tuned.iter().zip(scores) {
            assert_near(number(row, "miss"), miss);
            prop_assert_eq!((&*row["meets"], &*row["method"]), (if fails { "0" } else { "1" }, "exact"));
        }
    }
}

const STRONGEST: &str = "system = 'custom'
numbers = { need = 1, unused = 0 }
rules.outcome = [{ name = 'hit', when = 'd20 >= need + 0 * unused' }]
tune = { 'numbers.unused' = '0..1', 'numbers.need' = '1..20' }
expect = [{ measure = 'hit', min = '33%' }, { measure = 'need', best = 'highest' }]";

#[test]
fn best_ranks_the_candidates_that_keep_the_limits() {
    let desk = Desk::with(STRONGEST);
    // A d20 reaches 14 in 35% of rolls, and 15 in 30%.
    for options in ["", "--engine simulate --trials 100000"] {
        assert_eq!(csv_rows(&desk.run(&format!("tune s.toml --csv {options}")))[0]["numbers.need"], "14");
    }
    let lowest = Desk::with(STRONGEST.replace("highest", "lowest").replace("min = '33%'", "max = '52%'"));
    assert_eq!(csv_rows(&lowest.run("tune s.toml --csv"))[0]["numbers.need"], "11");
    assert_has(&desk.run("run s.toml --format csv"), &["1 balance goal met"]);
}

#[test]
fn a_search_that_fails_names_the_key_that_moves_most() {
    let desk = Desk::with(STRONGEST.replace("'1..20'", "'16..20'"));
    let said = desk.attempt("tune s.toml --format csv").with_status(3).out;
    assert_has(&said, &["`numbers.need` moves `hit` most: on average from 5.0% at 20 to 25.0% at 16"]);
}
