//! A whole report as one web page, and the page that links several.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use minijinja::Environment;
use rayon::prelude::*;
use serde_json::{Value, json};

use crate::analysis::{Outcome, Results};
use crate::report::{Chart, Ink, Report, Shown, Table, draw, rulings};

/// Marks a folder's index as the product's own, and so as safe to replace.
const INDEX_MARK: &str = r#"<meta name="generator" content="spellodds index">"#;
/// A table with more entries than this starts folded, so that the page opens at once.
const MOST_OPEN_ENTRIES: usize = 1500;
/// A drawing with more marks than this is quicker to show as pixels.
const MOST_VECTOR_MARKS: usize = 4000;
/// A table that is wider than this scrolls on a screen, and is split on paper.
const PRINTED_WIDTH: f64 = 420.0;

fn render(template: &str, context: Value) -> String {
    let mut templates = Environment::new();
    let sources = [
        ("page.html", include_str!("html/page.html")),
        ("table.html", include_str!("html/table.html")),
        ("report.html", include_str!("html/report.html")),
        ("index.html", include_str!("html/index.html")),
        ("lone-table.html", include_str!("html/lone-table.html")),
    ];
    let added = sources.into_iter().try_for_each(|(name, source)| templates.add_template(name, source));
    let page = added.and_then(|()| templates.get_template(template)?.render(minijinja::value::Serde(&context)));
    page.expect("the built-in templates are sound")
}

fn table_context(table: &Table) -> Value {
    let row = |(index, row): (usize, &crate::report::table::Row)| {
        json!([table.fresh_labels(index), row.entries.iter().map(|entry| entry.text()).collect::<Vec<_>>()])
    };
    let parts = draw::Fit::new(table, PRINTED_WIDTH).parts;
    json!({
        "title": table.title,
        "stubs": table.stubs,
        "span": table.span,
        "columns": table.columns,
        "parts": if parts.len() > 1 { parts.iter().map(|part| [part.start, part.end]).collect() } else { Vec::new() },
    "is_wordy": (0..table.columns.len()).all(|column| table.is_wordy(column)),
        "rows": table.rows.iter().enumerate().map(row).collect::<Vec<_>>(),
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
    json!({ "source": format!("data:image/{kind};base64,{}", BASE64_STANDARD.encode(bytes)), "alternative": chart.alternative() })
}

/// For each cell, its reason if it is forbidden, and otherwise the text of each measure.
fn look_up(results: &Results) -> Value {
    let (survey, grid) = (&results.survey, &results.survey.grid);
    let cell = |outcome: &Outcome| match outcome {
        Outcome::Forbidden(reason) => json!(reason),
        Outcome::Played(played) => {
            let text = |measure| played.find(measure).map(|odds| Shown::of_one(odds.figure()).text).unwrap_or_default();
            (0..survey.measures.len()).map(text).collect()
        }
    };
    let axis = |&axis: &usize| {
        let values: Vec<_> = grid.axes[axis].values.iter().map(|value| &value.label).collect();
        json!({ "label": grid.axes[axis].label, "stride": grid.stride(axis), "values": values })
    };
    let data = json!({
        "axes": grid.varying().iter().map(axis).collect::<Vec<_>>(),
        "measures": survey.measures.values().map(|info| &info.label).collect::<Vec<_>>(),
        "cells": results.cells.par_iter().map(cell).collect::<Vec<_>>(),
    });
    // With no `<` in it, no name can end the script element.
    data.to_string().replace('<', "\\u003c").into()
}

pub fn html(report: &Report, results: &Results, ink: Ink) -> String {
    let context = json!({
        "title": report.title,
        "notes": report.notes,
        "tables": report.all_tables().map(table_context).collect::<Vec<_>>(),
        "charts": report.charts.par_iter().map(|chart| chart_context(chart, ink)).collect::<Vec<_>>(),
        "comparisons": report.comparisons,
        "rulings": rulings::table(report.system, &[report]).as_ref().map(table_context),
        "look_up": look_up(results),
        "credit": format!("{}: {}.", report.system.title, report.system.credit),
        "version": env!("CARGO_PKG_VERSION"),
    });
    render("report.html", context)
}

pub fn html_table(table: &Table) -> String {
    render("lone-table.html", json!({ "title": table.title, "table": table_context(table) }))
}

/// Each entry is a report's folder, its title and the start of its notes.
pub fn html_index(reports: &[[String; 3]]) -> String {
    let encoded = |byte: u8| {
        if byte.is_ascii_alphanumeric() || b"-_.".contains(&byte) {
            char::from(byte).into()
        } else {
            format!("%{byte:02X}")
        }
    };
    let link = |[folder, title, about]: &[String; 3]| json!({ "folder": folder.bytes().map(encoded).collect::<String>(), "title": title, "about": about });
    render(
        "index.html",
        json!({ "title": "Spell odds", "mark": INDEX_MARK, "reports": reports.iter().map(link).collect::<Vec<_>>() }),
    )
}

pub fn is_own_index(page: &str) -> bool {
    page.contains(INDEX_MARK)
}
