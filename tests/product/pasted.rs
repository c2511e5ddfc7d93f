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
        ("5d6=6", 5.0 / 6.0),
        ("3(d4+1)", 10.5),
        ("4d6r1", 16.0),
        ("4d6r1+2", 18.0),
        ("3d6x5", 52.5),
        ("2d+1", 8.0),
        ("8d10cs>7f1", 1.6),
        ("4d6-L", 12.244599),
        ("{4d6}kh3", 12.244599),
        ("5d10t8", 1.5),
        ("highest 3 of 4d6", 12.244599),
        ("output [highest 3 of 4d6]", 12.244599),
        ("d20+5 with advantage", 18.825),
    ] {
        let said = odds(formula).with_status(2);
        assert!(is_among(&offers(&said.err), meant), "{formula}: {}", said.err);
    }
}
