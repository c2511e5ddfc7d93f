//! The release's scenarios still open, and give the same odds in the same files.
//!
//! `reports/NAME.csv` is its results.csv without the simulated columns, and `reports/files.txt` lists what it wrote.

use std::fs;

use crate::support::*;

const AFTER_THE_AXES: [(&str, &str); 3] = [
    ("results.csv", "measure,estimate,low,high,exact,trials,note"),
    ("distributions.csv", "measure,value,estimate,exact"),
    ("comparison.csv", "measure,difference,low,high,exact"),
];

fn released(name: &str) -> String {
    fs::read_to_string(project(&format!("tests/released/reports/{name}"))).unwrap()
}

/// Returns how many exact figures were compared.
fn check_odds(desk: &Desk, name: &str) -> usize {
    let found = csv_rows(&desk.text(&format!("reports/{name}/results.csv")));
    let mut compared = 0;
    for expected in csv_rows(&released(&format!("{name}.csv"))) {
        let labels = expected.iter().filter(|(column, _)| *column != "exact");
        let labels: Vec<_> = labels.map(|(column, value)| (column.as_str(), value.as_str())).collect();
        let row = row_with(&found, &labels);
        if !expected["exact"].is_empty() {
            assert_near(number(row, "exact"), number(&expected, "exact"));
            compared += 1;
        }
    }
    compared
}

fn check_columns(desk: &Desk, name: &str) {
    let odds = released(&format!("{name}.csv"));
    let axes = odds.lines().next().unwrap().strip_suffix("measure,exact").unwrap();
    for (file, columns) in AFTER_THE_AXES {
        let path = format!("reports/{name}/{file}");
        if released("files.txt").contains(&path) {
            assert_eq!(desk.text(&path).lines().next().unwrap(), format!("{axes}{columns}"), "{path}");
        }
    }
}

#[test]
fn shipped_scenarios_keep_their_odds_columns_and_file_names() {
    let desk = Desk::new();
    desk.fetch("tests/released/scenarios");
    let said = desk.attempt("run tests/released/scenarios --trials 1000 --format csv,html,svg").with_status(0);
    assert_eq!(said.err, "");
    let mut compared = 0;
    for scenario in files_in(&project("tests/released/scenarios")) {
        let name = scenario.file_stem().unwrap().to_str().unwrap();
        compared += check_odds(&desk, name);
        check_columns(&desk, name);
    }
    assert_eq!(compared, 2917);
    for file in released("files.txt").lines() {
        assert!(desk.path(file).is_file(), "no {file}");
    }
}

#[test]
fn run_json_keeps_its_fields() {
    let desk = Desk::with(fs::read(project("tests/released/scenarios/crypt.toml")).unwrap());
    desk.run("run s.toml --engine simulate --trials 10 --seed 3 --format csv");
    let record: serde_json::Value = serde_json::from_str(&desk.text("reports/s/run.json")).unwrap();
    let expected = serde_json::json!({
        "program": "spellodds",
        "title": "Reduce Undead in a mixed crypt",
        "system": "chant",
        "seed": 3,
        "trials": 10,
        "precision": null,
        "cells": 12,
        "variants": ["Steadier: rules.reduction = Xd6."],
    });
    for (field, value) in expected.as_object().unwrap() {
        assert_eq!(record.get(field), Some(value), "{field}");
    }
    assert!(record["version"].is_string());
    assert_eq!(record["rulings"]["rules.sharing"], "one-roll");
    assert!(record["files"].as_array().unwrap().contains(&"results.csv".into()));
}

#[test]
fn a_report_of_the_release_is_replaced_like_a_new_one() {
    let desk = Desk::with(format!("{MAGE}target.level = 9"));
    let files = r#"["results.csv", "run.json", "tables/old.csv"]"#;
    desk.write("reports/s/run.json", format!(r#"{{ "program": "spellodds", "version": "0.1.0", "files": {files} }}"#));
    desk.write("reports/s/results.csv", "old");
    desk.write("reports/s/tables/old.csv", "old");
    assert!(!desk.results("--engine exact").is_empty());
    assert!(!desk.path("reports/s/tables/old.csv").exists());
}
