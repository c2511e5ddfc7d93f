//! The files that programs read: results.csv, distributions.csv, comparison.csv and run.json.

use std::borrow::Cow;
use std::io::{self, Write};

use rayon::prelude::*;
use serde_json::json;

use super::number::precise;
use crate::analysis::{Outcome, Results};
use crate::engine::{Estimate, Odds};

/// Cells whose rows are made at once. Memory then stays small however large the file.
const CELLS_AT_ONCE: usize = 1024;

/// Text that a spreadsheet would run as a formula gets an apostrophe in front. A plain number is left alone.
pub fn guarded(text: &str) -> Cow<'_, str> {
    let is_number = || text.parse::<f64>().is_ok_and(f64::is_finite);
    if text.starts_with(['=', '+', '-', '@']) && !is_number() { format!("'{text}").into() } else { text.into() }
}

/// CSV in memory.
pub struct Sheet(csv::Writer<Vec<u8>>);

impl Default for Sheet {
    fn default() -> Self {
        Self(csv::Writer::from_writer(Vec::new()))
    }
}

impl Sheet {
    pub fn row(&mut self, fields: impl IntoIterator<Item = impl AsRef<[u8]>>) {
        self.0.write_record(fields).expect("every row is as long as the first");
    }

    pub fn into_bytes(self) -> Vec<u8> {
        self.0.into_inner().expect("writing to memory cannot fail")
    }
}

/// The rows of one cell, each of which starts with its place on the axes.
struct CellRows<'a> {
    sheet: &'a mut Sheet,
    place: Vec<Cow<'a, str>>,
}

impl CellRows<'_> {
    fn row(&mut self, fields: &[&str]) {
        self.sheet.row(self.place.iter().map(|text| &**text).chain(fields.iter().copied()));
    }
}

fn write_cells(
    results: &Results,
    header: &[&str],
    out: &mut dyn Write,
    rows_of: impl Fn(usize, &mut CellRows) + Sync,
) -> io::Result<()> {
    let (grid, mut sheet) = (&results.survey.grid, Sheet::default());
    sheet.row(grid.axes.iter().map(|axis| axis.name.as_str()).chain(header.iter().copied()));
    out.write_all(&sheet.into_bytes())?;
    let some = |cells: &[usize]| {
        let mut sheet = Sheet::default();
        for &cell in cells {
            rows_of(cell, &mut CellRows { sheet: &mut sheet, place: grid.typed(cell).map(guarded).collect() });
        }
        sheet.into_bytes()
    };
    for cells in Vec::from_iter(0..grid.cells()).chunks(CELLS_AT_ONCE) {
        cells.par_chunks(16).map(some).collect::<Vec<_>>().iter().try_for_each(|bytes| out.write_all(bytes))?;
    }
    Ok(())
}

fn numbers(estimate: Option<Estimate>, exact: Option<f64>) -> [String; 4] {
    let interval = estimate.and_then(|estimate| estimate.interval);
    let all = [estimate.map(|estimate| estimate.mean), interval.map(|i| i.low), interval.map(|i| i.high), exact];
    all.map(|number| number.map(precise).unwrap_or_default())
}

pub fn write_results(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    write_cells(results, &["measure", "estimate", "low", "high", "exact", "trials", "note"], out, |cell, rows| {
        match &results.cells[cell] {
            Outcome::Forbidden(reason) => rows.row(&["", "", "", "", "", "", &guarded(reason)]),
            Outcome::Played(played) => {
                let (trials, note) =
                    (if played.trials > 0 { played.trials.to_string() } else { String::new() }, played.note());
                for (measure, odds) in &played.odds {
                    let [estimate, low, high, exact] = numbers(odds.estimate(), odds.exact());
                    rows.row(&[
                        &results.survey.measures[*measure].name,
                        &estimate,
                        &low,
                        &high,
                        &exact,
                        &trials,
                        &note,
                    ]);
                }
            }
        }
    })
}

pub fn write_distributions(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    write_cells(results, &["measure", "value", "estimate", "exact"], out, |cell, rows| {
        let Ok(played) = results.played(cell) else { return };
        for (measure, Odds { counts, chances, .. }) in &played.odds {
            let share =
                |hits: u64| if played.trials > 0 { precise(hits as f64 / played.trials as f64) } else { String::new() };
            let mut row = |value: i64, hits, exact: &str| {
                rows.row(&[
                    &results.survey.measures[*measure].name,
                    itoa::Buffer::new().format(value),
                    &share(hits),
                    exact,
                ]);
            };
            // The run has failed if simulation met a value that the exact engine did not.
            let mut counts = counts.iter().peekable();
            for &(value, chance) in chances {
                row(value, counts.next_if(|count| count.0 == value).map_or(0, |count| count.1), &precise(chance));
            }
            counts.for_each(|&(value, hits)| row(value, hits, ""));
        }
    })
}

pub fn write_comparison(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    let first_variant_cell = results.cells_a_variant();
    write_cells(results, &["measure", "difference", "low", "high", "exact"], out, |cell, rows| {
        for (measure, difference) in results.differences(cell).filter(|_| cell >= first_variant_cell) {
            let [estimate, low, high, exact] = numbers(difference.estimate, difference.exact);
            rows.row(&[&results.survey.measures[measure].name, &estimate, &low, &high, &exact]);
        }
    })
}

/// run.json, but for its list of files.
pub fn record(results: &Results) -> serde_json::Value {
    let (survey, scenario) = (&results.survey, &results.survey.scenario);
    let rulings = survey.rulings.iter().map(|ruling| (ruling.key.path.to_owned(), json!(ruling.value)));
    let variants = (1..).map_while(|variant| scenario.variant_in_words(variant));
    json!({
        "program": env!("CARGO_PKG_NAME"),
        "version": env!("CARGO_PKG_VERSION"),
        "title": scenario.title,
        "system": scenario.system.name,
        "seed": scenario.seed,
        "trials": (0..results.cells.len()).map(|cell| results.trials(cell)).max(),
        "precision": scenario.precision,
        "cells": results.cells.len(),
        "rulings": rulings.collect::<serde_json::Map<_, _>>(),
        "variants": variants.collect::<Vec<_>>(),
    })
}
