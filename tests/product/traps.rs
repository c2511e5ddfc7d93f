//! House rules that run, but probably do not say what their author means.

use crate::support::*;

fn custom(lines: &str) -> Desk {
    Desk::with(format!("system = 'custom'\n{}", lines.replace("; ", "\n")))
}

fn warnings(lines: &str) -> String {
    custom(lines).attempt("check s.toml").with_status(0).err
}

#[test]
fn each_trap_is_told_and_its_remedy_silences_it() {
    let cases = [
        (
            "rules.roll.die = 'd6'; rules.outcome = [{ name = 'hit', when = 'die >= 4' }, { name = 'crit', when = 'die == 6' }]",
            "the outcome `crit` can never happen",
            "rules.roll.die = 'd6'; rules.outcome = [{ name = 'crit', when = 'die == 6' }, { name = 'hit', when = 'die >= 4' }]",
        ),
        (
            "rules.roll.die = 'd6'; rules.outcome = [{ name = 'fumble', when = 1 }]",
            "`when = 1` always holds",
            "rules.roll.die = 'd6'; rules.outcome = [{ name = 'fumble', when = 'die == 1' }]",
        ),
        (
            "rules.tally.win = '4d6 >= 14 and 4d6cs>=6 == 0'",
            "other dice are rolled for the `4d6`",
            "rules.roll.dice = '4d6'; rules.tally.win = 'dice >= 14 and count(dice >= 6) == 0'",
        ),
        (
            "rules.start.n = 3; rules.while = 'n > 0'; rules.after.n = 'n - 1'",
            "`while` repeats nothing",
            "spell.casts = 100; rules.start.n = 3; rules.while = 'n > 0'; rules.after.n = 'n - 1'",
        ),
        (
            // Ten tries in a row fail 0.9¹⁰ of the time.
            "spell.casts = 10; rules.start.n = 0; rules.while = 'n == 0'; rules.after.n = 'd10 == 1'",
            "about 35% of trials are still going",
            "spell.casts = 10; rules.start.n = 0; rules.while = 'n == 0 and attempts < 10'; rules.after.n = 'd10 == 1'",
        ),
    ];
    for (trap, words, mended) in cases {
        assert_has(&warnings(trap), &[words]);
        assert_eq!(warnings(mended), "", "{mended}");
    }
}

#[test]
fn a_fraction_that_is_rounded_to_nothing_is_told_in_a_built_in_system() {
    let desk = Desk::with(format!("{MAGE}target.level = 9\nrules.failure_cost = '1/2 * score'"));
    assert_has(&desk.attempt("check s.toml").with_status(0).err, &["`score/2`"]);
}

#[test]
fn a_key_in_the_wrong_table_is_told_where_it_belongs() {
    for (line, home) in [("spell.trials = 500", "top"), ("caster.seed = 5", "top"), ("caster.casts = 5", "[spell]")] {
        assert_has(&custom(&format!("rules.tally.x = 'd6'; {line}")).attempt("check s.toml").err, &[home]);
    }
}

#[test]
fn a_variant_can_add_a_roll_that_an_older_one_reads() {
    let base = "rules.roll = { die = 'd20', total = 'die + 3' }; rules.tally.hit = 'total >= 15'";
    let bless = "[[variant]]; name = 'Bless'; rules.roll.bless = 'd4'; rules.roll.total = 'die + 3 + bless'";
    let rows = custom(&format!("{base}; {bless}")).results("--engine exact");
    assert_near(number(row_with(&rows, &[("variant", "Bless"), ("measure", "hit")]), "exact"), (9.0 + 2.5) / 20.0);
}

#[test]
fn an_outcome_may_be_named_like_a_row_of_a_table() {
    let rule = "rules.outcome = [{ name = '12-13', when = 'd20 / 2 == 6' }]; table = [{ measures = ['12-13'] }]";
    assert_near(number(row_with(&custom(rule).results(""), &[("measure", "12-13")]), "exact"), 0.1);
}

#[test]
fn explain_takes_the_faces_of_a_pool_or_its_total() {
    let desk = custom("rules.roll.dice = '3d6'; rules.tally = { power = 'dice', same = 'matches(dice)' }");
    for rolls in ["[5,2,5]", "5+2+5", "5,2,5"] {
        assert_has(&desk.run(&format!("explain s.toml --rolls {rolls}")), &["power = 12", "same = 2"]);
    }
    assert_has(&desk.run("explain s.toml --rolls 18"), &["power = 18", "same = 3"]);
    assert_has(&desk.refusal("explain s.toml --rolls [5,7,5]"), &["7"]);
}

#[test]
fn a_long_list_of_outcomes_is_shown_whole() {
    let rows: Vec<_> = (1..=12).map(|face| format!("{{ name = 'surge {face}', when = 'die == {face}' }}")).collect();
    let desk = custom(&format!(
        "sweep.spell.size = [10, 12]; rules.roll.die = 'd(spell.size)'; rules.outcome = [{}]",
        rows.join(", ")
    ));
    assert_has(&desk.run("run s.toml --format csv --engine exact"), &["Surge 12 0% 8.3%"]);
}

#[test]
fn advice_names_a_roll_of_nothing() {
    let desk = custom(
        "spell.aim = 'won'; rules.roll = { gap = 'd2 - 1', pay = 'choose(0, 1)' }; rules.tally.won = 'gap == pay'",
    );
    assert_has(&desk.run("advise s.toml"), &["(try 1; gap 0)", "(try 1; gap 1)"]);
}
