//! Dice as other rollers write them. Each mean is worked out by hand, or by a separate program.

use crate::support::*;

fn odds(formula: &str) -> Said {
    Desk::new().command("odds --csv --").arg(formula).output().unwrap().into()
}

fn mean(said: &Said) -> f64 {
    csv_rows(&said.out).iter().map(|row| number(row, "value") * number(row, "exactly")).sum()
}

/// The formulas that a message tells the user to write. Each must run with no warning.
fn offers(message: &str) -> Vec<f64> {
    let formulas = message.split("write `").skip(1).map(|rest| rest.split('`').next().unwrap());
    let mean_of = |formula| {
        let said = odds(formula).with_status(0);
        assert_eq!(said.err, "", "{formula}");
        mean(&said)
    };
    formulas.map(mean_of).collect()
}

fn is_among(means: &[f64], wanted: f64) -> bool {
    means.iter().any(|mean| (mean - wanted).abs() < 1e-4)
}

#[test]
fn notation_with_one_meaning_is_accepted() {
    for (formula, wanted) in [
        ("4d6k3", 12.244599),
        ("4d6d1", 12.244599),
        ("1d6!!", 4.2),
        ("3W6", 10.5),
        ("2d6[fire]+3", 10.0),
        ("/roll 2d6+1 # damage", 8.0),
        ("2d6min2", 22.0 / 3.0),
        ("{1d8!,1d6!}kh1", 6.478648),
        ("3d6<=11", 0.625),
        ("1d20 > 10", 0.5),
        ("4d6kh3[drop lowest]", 12.244599),
        ("2d6[crit] + 1d6[fire]", 10.5),
        ("1d8/2", 2.0),
        ("d6 + d6", 7.0),
        ("max(d20, d20)", 13.825),
        ("d20 > d20", 0.475),
        ("d6 >= 3 and d6 >= 4", 1.0 / 3.0),
        ("d20 >= 11 or d20 >= 11", 0.75),
        ("d20 == 20 and d20 >= 11", 0.025),
        ("if(d6 >= 4, d6, 0)", 1.75),
        ("if(d6 >= 4, 0, if(d6 >= 5, 0, 1))", 1.0 / 3.0),
        ("d6 == 1 or 1 * d6 == 6", 11.0 / 36.0),
        ("count(4d6 == 1 or 4d6 == 6)", 4.0 / 3.0),
    ] {
        let said = odds(formula).with_status(0);
        assert!(said.err.is_empty() && is_among(&[mean(&said)], wanted), "{formula}: {}", said.err);
    }
}

#[test]
fn a_doubtful_formula_keeps_its_meaning_and_is_offered_in_each() {
    for (formula, present, meant) in [
        ("10d10>=8", 1.0, 3.0),
        ("2d10>=8", 0.79, 0.6),
        ("1d6!>4", 1.0 / 3.0, 5.25),
        ("2d6!=5", 8.0 / 9.0, 8.4),
        ("6d10!cs>=8", 1.8, 2.0),
        ("d66", 33.5, 38.5),
        ("2d6ro<2", 47.0 / 6.0, 25.0 / 3.0),
        ("1/2*d6", 0.0, 1.5),
        ("max(4d6)", 14.0, 5.244599),
        ("1d20>10", 0.5, 0.55),
        ("1d20+5>15", 0.5, 0.55),
        ("2d20kl1<2", 1.0 - 0.95 * 0.95, 1.0 - 0.9 * 0.9),
        ("2d6!!>12", 1.0 / 6.0, 2.0 / 36.0),
        ("1d20cs>19+5", 5.05, 15.5),
        ("1d20cs20", 0.05, 10.5),
        ("1d(2d4)", 3.0, 5.0),
        ("4d6[drop lowest]", 14.0, 12.244599),
        ("1d20+5 # with advantage", 15.5, 18.825),
        ("2d6[exploding]", 7.0, 7.0),
        ("1d8/1d12", 77.0 / 96.0, 6.5),
        ("1/1d6", 1.0 / 6.0, 3.5),
        ("1-8/1-12", -19.0, 4.5),
        ("3-18", -15.0, -15.0),
        ("d6 > 6", 0.0, 0.0),
    ] {
        let said = odds(formula).with_status(0);
        let offered = offers(&said.err);
        assert!(is_among(&[mean(&said)], present), "{formula}");
        assert!(is_among(&offered, present) && is_among(&offered, meant), "{formula}: {}", said.err);
    }
}

#[test]
fn a_refused_formula_is_offered_whole_in_each_meaning() {
    for (formula, meant) in [
        ("3(d4+1)", 10.5),
        ("4d6r1", 16.0),
        ("4d6r1+2", 18.0),
        ("3d6x5", 52.5),
        ("2d+1", 8.0),
        ("8d10cs>7f1", 1.6),
        ("4d6-L", 12.244599),
        ("{4d6}kh3", 12.244599),
        ("5d10t8", 1.5),
        ("5d6=6", 5.0 / 6.0),
        ("highest 3 of 4d6", 12.244599),
        ("d20+5 with advantage", 18.825),
        ("7 (2d6)", 7.0),
        ("1d4x1d6", 8.75),
        ("3*1.5*d2", 6.5),
    ] {
        let said = odds(formula).with_status(2);
        assert!(is_among(&offers(&said.err), meant), "{formula}: {}", said.err);
    }
}

#[test]
fn a_test_of_a_group_counts_its_dice() {
    // A die reaches 8 with a 6 and then anything but a 1.
    assert_near(offers(&odds("{5d6!!}>8").with_status(2).err).iter().sum(), 5.0 * 5.0 / 36.0);
}

#[test]
fn nothing_is_offered_where_a_guess_would_be_wrong() {
    let of_anydice = [
        "3d[explode d6]",
        "output [explode d6]",
        "6d[highest 3 of 4d6]",
        "1@6d([highest 3 of 4d6])",
        "d{2d6}",
        "output 2d(d4)",
        "[count {6, 6} in 3d6]",
        "[count 6 in 3d6+1]",
        "4@3d6",
    ];
    for formula in of_anydice {
        let desk = Desk::with(format!("system = 'custom'\nrules.tally.a = '{formula}'"));
        assert_has(&desk.refusal("check s.toml"), &["AnyDice's notation", "spellodds odds"]);
    }
    for formula in ["4d6 drop 1s", "3d6x2>4", "5d6!p>5", "4d6r1[drop the worst of them]", "6/1.5*d6"] {
        let said = odds(formula).with_status(2).err;
        assert!(!said.contains("another way") && !said.contains("more than one thing"), "{said}");
    }
}

#[test]
fn one_roll_that_is_written_twice_is_told() {
    for formula in [
        "if(d20 == 20, 2d8, if(d20 + 5 >= 15, d8, 0))",
        "if(2d6 >= 10, 2, if(2d6 >= 7, 1, 0))",
        "if(d20 == 1, 0, if(d20 < 10, 0, d8))",
        "d20 == 20 or d20 + 5 >= 15",
        "2d6 >= 7 and 9 >= 2d6",
        "d6 == 1 or d6 == 2 or d6 == 6",
        "if(3d6 <= 12, 12 - 3d6, 0)",
        "if(d100 <= 60, d100, 0)",
    ] {
        assert_has(&odds(formula).with_status(0).err, &["two separate rolls"]);
    }
}
