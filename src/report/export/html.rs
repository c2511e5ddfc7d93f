//! A whole report as one web page, and the page that links several.

use std::ops::Range;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use minijinja::Environment;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use rayon::prelude::*;
use serde_json::{Value, json};

use crate::analysis::{Outcome, Results};
use crate::report::draw::{self, Ink};
use crate::report::figure::{Chart, Entry, Report, Shown, Table, rulings};

/// Marks a folder's index as the product's own, and so as safe to replace.
const INDEX_MARK: &str = r#"<meta name="generator" content="spellodds index">"#;
/// A table with more entries than this starts folded, so that the page opens at once.
const MOST_OPEN_ENTRIES: usize = 1500;
/// A drawing with more marks than this is quicker to show as pixels.
const MOST_VECTOR_MARKS: usize = 4000;
/// A table that is wider than this scrolls on a screen, and is split on paper.
const PRINTED_WIDTH: f64 = 420.0;
/// What a link cannot have as it is.
const ESCAPED_IN_LINKS: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.');

fn render(template: &str, context: Value) -> String {
    let mut templates = Environment::new();
    let sources = [
        ("page.html", include_str!("html/page.html")),
        ("table.html", include_str!("html/table.html")),
        ("report.html", include_str!("html/report.html")),
        ("index.html", include_str!("html/index.html")),
        ("lone-table.html", include_str!("html/lone-table.html")),
    ];
    const SOUND: &str = "the built-in templates are sound";
    for (name, source) in sources {
        templates.add_template(name, source).expect(SOUND);
    }
    templates.get_template(template).expect(SOUND).render(minijinja::value::Serde(&context)).expect(SOUND)
}

fn table_context(table: &Table) -> Value {
    let mut rows = Vec::new();
    for (index, row) in table.rows.iter().enumerate() {
        let entries: Vec<_> = row.entries.iter().map(Entry::text).collect();
        rows.push(json!([table.fresh_labels(index), entries]));
    }
    let part_context = |part: &Range<usize>| {
        let spans: Vec<Vec<_>> = table
            .spans(part)
            .iter()
            .map(|row| row.iter().map(|span| json!([span.text, span.columns])).collect())
            .collect();
        json!({ "from": part.start, "to": part.end, "spans": spans })
    };
    let parts = draw::Fit::new(table, PRINTED_WIDTH).parts;
    json!({
        "title": table.title,
        "stubs": table.stubs,
        "whole": part_context(&(0..table.columns.len())),
        "columns": (0..table.columns.len()).map(|column| table.heading(column)).collect::<Vec<_>>(),
        "parts": if parts.len() > 1 { parts.iter().map(part_context).collect() } else { Vec::new() },
        "is_wordy": (0..table.columns.len()).all(|column| table.is_wordy(column)),
        "rows": rows,
        "notes": table.notes,
        "is_long": table.rows.len() * table.columns.len() > MOST_OPEN_ENTRIES,
    })
}

fn chart_context(chart: &Chart, ink: Ink) -> Value {
    let drawing = draw::chart(chart, ink);
    let (kind, bytes) = if drawing.marks.len() > MOST_VECTOR_MARKS {
        ("png", drawing.png())
    } else {
        ("svg+xml", drawing.svg().into())
    };
    let source = format!("data:image/{kind};base64,{}", BASE64_STANDARD.encode(bytes));
    json!({ "source": source, "alternative": chart.alternative() })
}

/// A cell's reason if it is forbidden, and otherwise the text of each measure.
fn cell_context(outcome: &Outcome, measure_count: usize) -> Value {
    let played = match outcome {
        Outcome::Forbidden(reason) => return json!(reason),
        Outcome::Played(played) => played,
    };
    let mut texts = vec![json!(""); measure_count];
    for (measure, finding) in &played.findings {
        texts[*measure] = match finding.summary() {
            Ok(summary) => json!(Shown::of_one(summary.figure()).text()),
            Err(_) => json!(Entry::Dash.text()),
        };
    }
    Value::Array(texts)
}

/// The data behind the page's menus, with which a reader can look up any cell.
fn look_up(results: &Results) -> Value {
    let (survey, grid) = (&results.survey, &results.survey.grid);
    let mut axes = Vec::new();
    for axis in grid.varying() {
        let values: Vec<_> = grid.axes[axis].values.iter().map(|value| &value.label).collect();
        axes.push(json!({ "label": grid.axes[axis].label, "stride": grid.stride(axis), "values": values }));
    }
    let cells: Vec<_> = results.cells.par_iter().map(|cell| cell_context(cell, survey.measures.len())).collect();
    let data = json!({
        "axes": axes,
        "measures": survey.measures.values().map(|info| &info.label).collect::<Vec<_>>(),
        "cells": cells,
    });
    // With no `<` in it, no name can end the script element.
    data.to_string().replace('<', "\\u003c").into()
}

pub fn html(report: &Report, results: &Results, ink: Ink) -> String {
    let rulings = report.systems.iter().filter_map(|system| rulings::table(system, &[report]));
    let credits: Vec<_> = report.systems.iter().map(|system| format!("{}: {}.", system.title, system.credit)).collect();
    let context = json!({
        "title": report.title,
        "notes": report.notes,
        "tables": report.all_tables().map(table_context).collect::<Vec<_>>(),
        "charts": report.charts.par_iter().map(|chart| chart_context(chart, ink)).collect::<Vec<_>>(),
        "comparisons": report.comparisons,
        "rulings": rulings.map(|table| table_context(&table)).collect::<Vec<_>>(),
        "look_up": look_up(results),
        "credit": credits.join(" "),
        "version": env!("CARGO_PKG_VERSION"),
    });
    render("report.html", context)
}

pub fn html_table(table: &Table) -> String {
    render("lone-table.html", json!({ "title": table.title, "table": table_context(table) }))
}

/// One report on the page that links several.
pub struct IndexLink {
    pub folder: String,
    pub title: String,
    /// The start of its notes.
    pub about: String,
}

pub fn html_index(links: &[IndexLink]) -> String {
    let mut reports = Vec::new();
    for IndexLink { folder, title, about } in links {
        let folder = utf8_percent_encode(folder, ESCAPED_IN_LINKS).to_string();
        reports.push(json!({ "folder": folder, "title": title, "about": about }));
    }
    render("index.html", json!({ "title": "Spell odds", "mark": INDEX_MARK, "reports": reports }))
}

pub fn is_own_index(page: &str) -> bool {
    page.contains(INDEX_MARK)
}
