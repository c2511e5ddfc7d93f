//! The pieces of an answer, and how each is sent to the page.

use serde::Serialize;
use serde_json::{Value, json};

use crate::report::draw::{self, Drawing, Ink};
use crate::report::export::{chart_source, png_source, prose_as_html, table_context};
use crate::report::figure::{Chart, Prose, Table};
use crate::words::grouped;

/// More than these would make the page slow to follow the keyboard. Downloads are whole.
const MOST_FIGURES: usize = 24;
const MOST_ENTRIES: usize = 1500;
const PREVIEW_DPI: f64 = 150.0;

pub enum Part {
    Heading(String),
    Paragraph(String),
    SmallPrint(String),
    List(Vec<String>),
    /// Paragraphs in order.
    Steps(Vec<String>),
    Notes(Prose),
    Table(Table),
    Chart(Box<Chart>),
    /// One of an article's, with its number.
    Page(usize, Drawing),
    /// A button that adds this text to the end of the file.
    Addition {
        label: String,
        text: String,
    },
    /// Texts that can be put in at the cursor.
    Insertions(Vec<Insertion>),
}

#[derive(Serialize)]
pub struct Insertion {
    pub label: String,
    pub text: String,
}

fn first_rows(table: &Table) -> Value {
    let most = (MOST_ENTRIES / table.columns.len().max(1)).max(1);
    if table.rows.len() <= most {
        return table_context(table);
    }
    let mut short = Table { rows: table.rows[..most].to_vec(), ..table.clone() };
    short.notes.push(format!("These are the first {most} of {} rows; a download has all.", grouped(table.rows.len())));
    table_context(&short)
}

impl Part {
    pub fn chart(chart: Chart) -> Self {
        Self::Chart(chart.into())
    }

    fn is_figure(&self) -> bool {
        matches!(self, Self::Table(_) | Self::Chart(_))
    }

    fn shown(&self, index: usize, chart_width: f64, ink: Ink) -> Value {
        match self {
            Self::Heading(text) => json!({ "kind": "heading", "text": text }),
            Self::Paragraph(text) => json!({ "kind": "paragraph", "text": text }),
            Self::SmallPrint(text) => json!({ "kind": "smallPrint", "text": text }),
            Self::List(items) => json!({ "kind": "list", "items": items }),
            Self::Steps(items) => json!({ "kind": "steps", "items": items }),
            Self::Notes(prose) => json!({ "kind": "notes", "html": prose_as_html(prose, ink).html }),
            Self::Table(table) => json!({ "kind": "table", "index": index, "table": first_rows(table) }),
            Self::Chart(chart) => json!({
                "kind": "chart",
                "index": index,
                "title": chart.table.title,
                "source": chart_source(&draw::chart_of_width(chart, chart_width, ink)),
                "alternative": chart.alternative(),
            }),
            Self::Page(number, page) => {
                json!({ "kind": "page", "number": number, "source": png_source(&page.png_at(PREVIEW_DPI)) })
            }
            Self::Addition { label, text } => json!({ "kind": "addition", "label": label, "text": text }),
            Self::Insertions(items) => json!({ "kind": "insertions", "items": items }),
        }
    }
}

pub fn shown(parts: &[Part], chart_width: f64, ink: Ink) -> Vec<Value> {
    let (mut all, mut figures) = (Vec::new(), 0);
    for (index, part) in parts.iter().enumerate() {
        figures += usize::from(part.is_figure());
        if figures <= MOST_FIGURES || !part.is_figure() {
            all.push(part.shown(index, chart_width, ink));
        }
    }
    if figures > MOST_FIGURES {
        let text = format!("These are the first {MOST_FIGURES} of {figures} tables and charts; the zip has all.");
        all.push(Part::Paragraph(text).shown(0, chart_width, ink));
    }
    all
}
