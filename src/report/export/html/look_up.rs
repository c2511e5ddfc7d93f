//! The data behind a report's menus, with which a reader can look up any cell.

use rayon::prelude::*;
use serde_json::{Value, json};

use crate::analysis::{Outcome, Results};
use crate::report::figure::{Entry, Shown, Sign};
use crate::scenario::VARIANT;
use crate::statistics::Figure;

/// A simulated difference that could as well go the other way is not given.
fn difference_in_words(difference: Figure) -> String {
    let (low, high) = difference.range();
    match difference.is_simulated() {
        true if low <= 0.0 && high >= 0.0 => "too close to tell".into(),
        false if difference.value.abs() < 1e-12 => "the same".into(),
        _ => Shown::change(difference, if difference.value > 0.0 { Sign::Plus } else { Sign::Minus }).text().into(),
    }
}

/// A cell's reason if it is forbidden, and otherwise a text for each measure, with how it differs from the base.
fn cell_context(results: &Results, cell: usize) -> Value {
    let played = match &results.cells[cell] {
        Outcome::Forbidden(reason) => return json!({ "reason": reason }),
        Outcome::Played(played) => played,
    };
    let mut texts = vec![String::new(); results.survey.measures.len()];
    let mut differences = Vec::new();
    if results.twin(cell).is_some() {
        differences.clone_from(&texts);
        for (measure, difference) in results.differences(cell) {
            differences[measure] =
                difference.map_or(String::new(), |difference| difference_in_words(difference.figure));
        }
    }
    for (measure, finding) in &played.findings {
        texts[*measure] = match finding.summary() {
            Ok(summary) => Shown::of_one(summary.figure()).text().into(),
            Err(_) => Entry::Dash.text().into(),
        };
    }
    json!({ "texts": texts, "differences": differences })
}

pub fn data(results: &Results) -> String {
    let survey = &results.survey;
    let grid = &results.survey.grid;
    let axis = |axis: usize| {
        let values: Vec<_> = grid.axes[axis].values.iter().map(|value| &value.label).collect();
        json!({ "name": grid.axes[axis].name, "label": grid.axes[axis].label, "stride": grid.stride(axis), "values": values })
    };
    let data = json!({
        "variants": axis(VARIANT),
        "axes": grid.varying().into_iter().filter(|&axis| axis != VARIANT).map(axis).collect::<Vec<_>>(),
        "measures": survey.measures.values().map(|info| &info.label).collect::<Vec<_>>(),
        "cells": (0..results.cells.len()).into_par_iter().map(|cell| cell_context(results, cell)).collect::<Vec<_>>(),
    });
    // With no `<` in it, no name can end the script element.
    data.to_string().replace('<', "\\u003c")
}
