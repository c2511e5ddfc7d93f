//! AnyDice programs, as the commands take and show them.

use crate::support::*;

const TWO: &str = "\u{feff}loop N over {1..2} {\r\n  output Nd6 named \"[N] dice\"\r\n}\r\n";

fn mean_of(formula: &str) -> f64 {
    let rows = csv_rows(&Desk::new().run(&format!("odds '{formula}' --csv")));
    rows.iter().map(|row| number(row, "value") * number(row, "exactly")).sum()
}

#[test]
fn text_that_is_no_formula_is_run_as_anydice() {
    // A d6 that explodes twice has the mean 3.5 × (1 + 1/6 + 1/36), and the best three of 4d6 have 15869/1296.
    assert_near(mean_of("3d[explode d6]"), 10.5 * 43.0 / 36.0);
    assert_near(mean_of("6d[highest 3 of 4d6]"), 6.0 * 15869.0 / 1296.0);
    assert!((mean_of("1@6d([highest 3 of 4d6])") - 15.66).abs() < 0.005);
    assert_near(mean_of("d{2d6}"), 7.0);
    assert_near(mean_of("output 3d6"), 10.5);
    let doubtful = Desk::new().refusal("odds 6d6=6");
    assert_has(&doubtful, &["put `output` before it", "count(6d6 == 6)"]);
    assert_has(&Desk::new().refusal("odds '3d6 + STR'"), &["unknown name"]);
}

#[test]
fn outputs_come_side_by_side_and_keep_their_names() {
    let desk = Desk::new();
    desk.write("two.anydice", TWO);
    assert_has(&desk.run("odds --file two.anydice"), &["1 dice", "2 dice", "at least each result", "58.33%"]);
    let rows = csv_rows(&desk.run("odds --file two.anydice --csv"));
    assert_near(number(row_with(&rows, &[("formula", "2 dice"), ("value", "7")]), "at_least"), 21.0 / 36.0);
    desk.run("odds --file two.anydice --chart c.svg --show at-least");
    assert_has(&desk.text("c.svg"), &["at least"]);
    desk.write(
        "a.md",
        "# Dice\n\n![](two.anydice#chart)\n\n![](two.anydice#table:at-most)\n\n![](two.anydice#table:summary)",
    );
    desk.run("zine a.md -o a.html");
    assert_has(&desk.text("a.html"), &["Figure 1.", "Table 1. Chance of at most", "58.33%", "7.00"]);
    desk.write("two.anydice", "output 1\noutput [best 2d6]");
    assert_has(&desk.refusal("zine a.md -o a.html"), &["two.anydice:2:", "no function `[best ?]`"]);
}

#[test]
fn what_a_program_leaves_out_is_said() {
    let desk = Desk::new();
    assert_has(&desk.run("odds 'output [explode d6]'"), &["explodes at most 2 times"]);
    let partial =
        desk.attempt("odds 'function: f N:n { if N > 3 { result: N } } output [f d6] output d{}'").with_status(0);
    assert_has(&partial.err, &["“output 2” is the empty die"]);
    assert_has(&partial.out, &["mean 5", "has no result are left out"]);
}
