//! The files that programs read: results.csv, distributions.csv, comparison.csv and run.json.

use std::collections::BTreeSet;
use std::io::{self, Write};

use rayon::prelude::*;
use serde_json::json;

use super::csv_writer::CsvField::{self, Number, Text};
use super::csv_writer::{CsvStyle, CsvWriter};
use crate::analysis::{Outcome, Results, Survey};
use crate::game::{Role, Unit};
use crate::report::figure::number::precise;
use crate::statistics::{Estimate, Odds};

/// Cells whose rows are made at once. Memory then stays small however large the file.
const CELLS_AT_ONCE: usize = 1024;

fn write_cells(
    results: &Results,
    header: &[&str],
    style: CsvStyle,
    out: &mut dyn Write,
    rows_of: impl Fn(usize, &mut CsvWriter) + Sync,
) -> io::Result<()> {
    let grid = &results.survey.grid;
    let mut writer = CsvWriter::new(style);
    writer.row(grid.axes.iter().map(|axis| axis.name.as_str()).chain(header.iter().copied()).map(Text));
    out.write_all(&writer.into_bytes())?;
    let bytes_of = |cells: &[usize]| {
        let mut writer = CsvWriter::after(Vec::new(), style);
        for &cell in cells {
            writer.lead_with(CsvField::place(grid, cell));
            rows_of(cell, &mut writer);
        }
        writer.into_bytes()
    };
    for cells in Vec::from_iter(0..grid.cells()).chunks(CELLS_AT_ONCE) {
        let batches: Vec<_> = cells.par_chunks(16).map(bytes_of).collect();
        for bytes in batches {
            out.write_all(&bytes)?;
        }
    }
    out.flush()
}

/// A mean as four fields. Those that no engine found are empty.
struct MeanFields {
    estimate: String,
    low: String,
    high: String,
    exact: String,
}

impl MeanFields {
    fn new(estimate: Option<Estimate>, exact: Option<f64>) -> Self {
        let text = |number: Option<f64>| number.map(precise).unwrap_or_default();
        let interval = estimate.and_then(|estimate| estimate.basis.interval());
        Self {
            estimate: text(estimate.map(|estimate| estimate.mean)),
            low: text(interval.map(|interval| interval.low)),
            high: text(interval.map(|interval| interval.high)),
            exact: text(exact),
        }
    }
}

pub fn write_results(results: &Results, style: CsvStyle, out: &mut dyn Write) -> io::Result<()> {
    let header = ["measure", "estimate", "low", "high", "exact", "trials", "note"];
    write_cells(results, &header, style, out, |cell, rows| match &results.cells[cell] {
        Outcome::Forbidden(reason) => rows.row(["", "", "", "", "", "", reason].map(Text)),
        Outcome::Played(played) => {
            let trials = if played.trials > 0 { played.trials.to_string() } else { String::new() };
            for (measure, finding) in &played.findings {
                let (MeanFields { estimate, low, high, exact }, note) = match finding.summary() {
                    Ok(summary) => (MeanFields::new(summary.estimate, summary.exact), played.note(summary)),
                    Err(lack) => (MeanFields::new(None, None), lack.reason().into()),
                };
                rows.row([
                    Text(&results.survey.measures[*measure].name),
                    Number(&estimate),
                    Number(&low),
                    Number(&high),
                    Number(&exact),
                    Number(&trials),
                    Text(&note),
                ]);
            }
        }
    })
}

pub fn write_distributions(results: &Results, style: CsvStyle, out: &mut dyn Write) -> io::Result<()> {
    write_cells(results, &["measure", "value", "estimate", "exact"], style, out, |cell, rows| {
        let Ok(played) = results.played(cell) else { return };
        for (measure, finding) in &played.findings {
            let info = &results.survey.measures[*measure];
            // A test with no name has only the two values that results.csv already tells of.
            let is_told = info.role == Role::Asked && info.unit == Unit::YesNo;
            let Some(odds @ Odds { counts, chances, .. }) = finding.odds().filter(|_| !is_told) else { continue };
            let trials = odds.trials();
            let share = |hits: u64| (trials > 0).then(|| hits as f64 / trials as f64);
            if chances.is_empty() {
                rows.rows_of_numbers(&info.name, counts.iter().map(|&(value, hits)| (value, [share(hits), None])));
                continue;
            }
            // The run has failed if simulation met a value that the exact engine did not.
            let mut counts = counts.iter().peekable();
            let beside_the_exact = |&(value, chance): &(i64, f64)| {
                let hits = counts.next_if(|(met, _)| *met == value).map_or(0, |&(_, hits)| hits);
                (value, [share(hits), Some(chance)])
            };
            rows.rows_of_numbers(&info.name, chances.iter().map(beside_the_exact));
        }
    })
}

pub fn write_comparison(results: &Results, style: CsvStyle, out: &mut dyn Write) -> io::Result<()> {
    write_cells(results, &["measure", "difference", "low", "high", "exact"], style, out, |cell, rows| {
        for (measure, difference) in results.differences(cell) {
            let MeanFields { estimate, low, high, exact } = match difference {
                Some(difference) => MeanFields::new(difference.estimate, difference.exact),
                None => MeanFields::new(None, None),
            };
            rows.row([
                Text(&results.survey.measures[measure].name),
                Number(&estimate),
                Number(&low),
                Number(&high),
                Number(&exact),
            ]);
        }
    })
}

/// run.json, but for its source and its list of files.
pub fn record(results: &Results) -> serde_json::Value {
    record_of(&results.survey, (0..results.cells.len()).map(|cell| results.trials(cell)).max().unwrap_or(0))
}

pub fn record_of(survey: &Survey, most_trials: u64) -> serde_json::Value {
    let scenario = &survey.scenario;
    let rulings = survey
        .rulings
        .iter()
        .filter(|ruling| ruling.system.name == scenario.system.name)
        .map(|ruling| (ruling.key.path.to_owned(), json!(ruling.value)));
    let variants = (1..).map_while(|variant| scenario.variant_as_typed(variant));
    json!({
        "program": env!("CARGO_PKG_NAME"),
        "version": env!("CARGO_PKG_VERSION"),
        "title": scenario.title,
        "system": scenario.system.name,
        "seed": scenario.seed,
        "trials": most_trials,
        "precision": scenario.precision,
        "cells": survey.grid.cells(),
        "rulings": rulings.collect::<serde_json::Map<_, _>>(),
        "variants": variants.collect::<Vec<_>>(),
    })
}

/// The text of run.json. `record` is its start, and `files` has run.json too.
pub fn finish_record(mut record: serde_json::Value, source: &str, files: &BTreeSet<String>) -> String {
    record["source"] = json!(source);
    record["files"] = json!(files);
    format!("{record:#}\n")
}
