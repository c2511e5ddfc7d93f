//! The files that programs read: results.csv, distributions.csv, comparison.csv and run.json.

use std::io::{self, Write};

use rayon::prelude::*;
use serde_json::json;

use super::format::Field::{self, Number, Text};
use super::format::{CsvStyle, Sheet};
use super::number::precise;
use crate::analysis::{Outcome, Results};
use crate::engine::{Estimate, Odds};

/// Cells whose rows are made at once. Memory then stays small however large the file.
const CELLS_AT_ONCE: usize = 1024;

/// The rows of one cell, each of which starts with its place on the axes.
struct CellRows<'a> {
    sheet: &'a mut Sheet,
    place: Vec<Field<'a>>,
}

impl CellRows<'_> {
    fn row(&mut self, fields: &[Field]) {
        self.sheet.row(self.place.iter().chain(fields).copied());
    }
}

fn write_cells(
    results: &Results,
    header: &[&str],
    style: CsvStyle,
    out: &mut dyn Write,
    rows_of: impl Fn(usize, &mut CellRows) + Sync,
) -> io::Result<()> {
    let (grid, mut sheet) = (&results.survey.grid, Sheet::new(style));
    sheet.row(grid.axes.iter().map(|axis| axis.name.as_str()).chain(header.iter().copied()).map(Text));
    out.write_all(&sheet.into_bytes())?;
    let some = |cells: &[usize]| {
        let mut sheet = Sheet::after(Vec::new(), style);
        for &cell in cells {
            rows_of(cell, &mut CellRows { sheet: &mut sheet, place: Field::place(grid, cell) });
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

pub fn write_results(results: &Results, style: CsvStyle, out: &mut dyn Write) -> io::Result<()> {
    let header = ["measure", "estimate", "low", "high", "exact", "trials", "note"];
    write_cells(results, &header, style, out, |cell, rows| match &results.cells[cell] {
        Outcome::Forbidden(reason) => rows.row(&["", "", "", "", "", "", reason].map(Text)),
        Outcome::Played(played) => {
            let (trials, note) =
                (if played.trials > 0 { played.trials.to_string() } else { String::new() }, played.note());
            for (measure, odds) in &played.odds {
                let [estimate, low, high, exact] = numbers(odds.estimate(), odds.exact());
                rows.row(&[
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
        for (measure, Odds { counts, chances, .. }) in &played.odds {
            let share =
                |hits: u64| if played.trials > 0 { precise(hits as f64 / played.trials as f64) } else { String::new() };
            let mut row = |value: i64, hits, exact: &str| {
                rows.row(&[
                    Text(&results.survey.measures[*measure].name),
                    Number(itoa::Buffer::new().format(value)),
                    Number(&share(hits)),
                    Number(exact),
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

pub fn write_comparison(results: &Results, style: CsvStyle, out: &mut dyn Write) -> io::Result<()> {
    let first_variant_cell = results.cells_a_variant();
    write_cells(results, &["measure", "difference", "low", "high", "exact"], style, out, |cell, rows| {
        for (measure, difference) in results.differences(cell).filter(|_| cell >= first_variant_cell) {
            let [estimate, low, high, exact] = numbers(difference.estimate, difference.exact);
            rows.row(&[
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
