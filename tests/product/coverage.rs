//! The intervals of ratios, percentiles and conditions hold the exact value about 95 times in 100.

use crate::support::*;

/// The share of 600 cells, alike but for their dice, whose interval holds the truth, among those that have one.
fn coverage(start: &str, formula: &str, trials: u32) -> f64 {
    let text = format!(
        "system = 'custom'\nrules.start = {{ {start} }}\nmeasures.m = '{formula}'\nsweep.caster.copy = '1..600'"
    );
    let rows = Desk::with(text).results(&format!("--trials {trials}"));
    let rows: Vec<_> = rows.iter().filter(|row| row["measure"] == "m" && !row["low"].is_empty()).collect();
    assert!(rows.len() > 540, "{formula}: only {} intervals", rows.len());
    let held = rows.iter().filter(|row| (number(row, "low")..=number(row, "high")).contains(&number(row, "exact")));
    held.count() as f64 / rows.len() as f64
}

/// Three standard errors of 600 cells are 2.7 points.
#[track_caller]
fn assert_about_95(start: &str, formula: &str, trials: u32) {
    let share = coverage(start, formula, trials);
    assert!((0.923..=0.98).contains(&share), "{formula}: {share}");
}

#[test]
fn ratios() {
    assert_about_95("a = 'd20', b = 'd6'", "a per b", 500);
    assert_about_95("b = 'd6', a = '3 * b + d2'", "a per b", 500);
    assert_about_95("a = 'd100 == 1', b = 'd6'", "a per b", 500);
    assert_about_95("a = 'd6', b = 'd100 == 1'", "a per b", 500);
    assert_about_95("b = 'd2 - 1', a = '3 * b + (d100 == 1)'", "a per b", 500);
    assert_about_95("a = 'd20 - 12', b = 'd6', c = 'd10'", "a per -b given c == 1", 500);
}

#[test]
fn conditions() {
    assert_about_95("a = 'd6', b = 'd20'", "a > 4 given b == 1", 1000);
    assert_about_95("a = 'd20', b = 'd20'", "a + b given b > 18", 2000);
    assert_about_95("a = 'd20', b = 'd20'", "a given b == 1", 320);
}

#[test]
fn percentiles() {
    assert_about_95("a = 'd1000'", "median(a)", 400);
    assert_about_95("a = 'd1000', b = 'd4'", "percentile(a, 90) given b == 1", 1000);
    // Few values make the interval err on the wide side, even where the share falls exactly on one.
    assert!(coverage("a = 'd6'", "median(a)", 400) > 0.95);
}
