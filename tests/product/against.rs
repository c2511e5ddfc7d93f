//! Two files side by side.

use crate::support::*;

const OLD: &str = "system = 'plausible'
caster = [{ name = 'Ann', pa = 2, mp = 20 }, { name = 'Bo', pa = 1, mp = 20 }, { name = 'Cy', pa = 3 }]
spell.dice = 'max'
sweep.target.level = '3..5'";

const NEW: &str = "system = 'plausible'
caster = [{ name = 'Bo', pa = 2, mp = 20 }, { name = 'Ann', pa = 2, mp = 20 }]
spell.dice = 'max'
rules.die = 4
sweep.target.level = '4..6'
expect = [{ measure = 'success', min = '60%' }]";

#[test]
fn like_cells_stand_side_by_side_with_the_keys_that_differ() {
    let desk = Desk::with(NEW);
    desk.write("old.toml", OLD);
    // Bo's one old die reaches 4 only half of the time, but the goal is the new file's alone.
    let said = desk.attempt("run s.toml --against old.toml --engine exact --format csv").with_status(0);
    assert_has(&said.out, &["caster.pa (Bo) 1 2", "rules.die not given 4", "s against old", "1 balance goal met"]);
    assert_has(&said.err, &["the caster `Cy` is left out", "`target.level` at 3 is left out", "at 6 is left out"]);
    let cell = |variant| [("variant", variant), ("caster", "Bo"), ("target.level", "5"), ("measure", "success")];
    assert_near(number(row_with(&desk.rows("results.csv"), &cell("old")), "exact"), 2.0 / 6.0);
    assert_near(number(row_with(&desk.rows("results.csv"), &cell("s")), "exact"), 10.0 / 16.0);
    assert_near(number(row_with(&desk.rows("comparison.csv"), &cell("s")), "exact"), 10.0 / 16.0 - 2.0 / 6.0);
}

#[test]
fn a_variant_is_compared_with_its_namesake() {
    let file = |bonus| {
        format!(
            "system = 'custom'\nrules.tally.a = 'd6 + {bonus}'\nrules.start.b = 1\n[[variant]]\nname = 'V'\nrules.start.b = 2"
        )
    };
    let desk = Desk::with(file(2));
    desk.write("last/s.toml", file(1));
    assert_has(
        &desk.run("run s.toml --against last/s.toml --format csv --engine exact"),
        &["V (new) against V (old)", "d6 + 1 d6 + 2"],
    );
    let rows = desk.rows("comparison.csv");
    assert_eq!(row_with(&rows, &[("variant", "V (new)"), ("measure", "a")])["exact"], "1");
    assert_eq!(row_with(&rows, &[("variant", "V (new)"), ("measure", "b")])["exact"], "0");
    assert_has(&desk.run("run s.toml --against s.toml --format csv --engine exact"), &["The keys that differ", "none"]);
    desk.write("mage.toml", format!("{MAGE}target.level = 3"));
    assert_has(&desk.refusal("run s.toml --against mage.toml"), &["one system"]);
}
