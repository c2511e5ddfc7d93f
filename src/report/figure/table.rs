//! The one table model, from which every format is written.

use super::shown::Shown;
use crate::engine::Figure;

#[derive(Debug, Clone, Default)]
pub struct Table {
    /// The stem of its files.
    pub name: String,
    pub title: String,
    /// The headings of the label columns. There is at least one.
    pub stubs: Vec<String>,
    /// Which of them, if any, heads the names of measures.
    pub measure_stub: Option<usize>,
    /// What the other columns' headings are values of.
    pub span: Option<String>,
    pub columns: Vec<String>,
    pub rows: Vec<Row>,
    pub notes: Vec<String>,
}

#[derive(Debug, Clone)]
pub struct Row {
    pub labels: Vec<String>,
    pub entries: Vec<Entry>,
}

#[derive(Debug, Clone)]
pub enum Entry {
    Text(String),
    Number(Shown),
    Dash,
}

impl Entry {
    pub fn text(&self) -> &str {
        match self {
            Self::Text(text) => text,
            Self::Number(shown) => shown.text(),
            Self::Dash => "–",
        }
    }

    pub fn figure(&self) -> Option<Figure> {
        if let Self::Number(shown) = self { Some(shown.figure) } else { None }
    }
}

impl Table {
    /// All headings in one row, for formats that cannot span: `PA \ Level`, `1`, `2`.
    pub fn flat_header(&self) -> Vec<String> {
        let mut stubs = self.stubs.clone();
        if let (Some(last), Some(span)) = (stubs.last_mut(), &self.span) {
            *last = if last.is_empty() { span.clone() } else { format!("{last} \\ {span}") };
        }
        [stubs, self.columns.clone()].concat()
    }

    /// A row's labels, with those left blank that only repeat the row above.
    pub fn fresh_labels(&self, row: usize) -> Vec<&str> {
        let mut labels: Vec<&str> = self.rows[row].labels.iter().map(String::as_str).collect();
        if row > 0 {
            let above = &self.rows[row - 1].labels;
            // The last label always shows.
            for index in 0..labels.len() - 1 {
                if labels[index] != above[index] {
                    break;
                }
                labels[index] = "";
            }
        }
        labels
    }

    /// A whole row as text: its fresh labels, then its entries.
    pub fn fresh_row(&self, row: usize) -> Vec<&str> {
        let mut texts = self.fresh_labels(row);
        texts.extend(self.rows[row].entries.iter().map(Entry::text));
        texts
    }

    /// Whether a column holds words, which are set to the left.
    pub fn is_wordy(&self, column: usize) -> bool {
        self.rows.iter().all(|row| !matches!(row.entries[column], Entry::Number(_)))
            && self.rows.iter().any(|row| matches!(row.entries[column], Entry::Text(_)))
    }

    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.rows.iter().flat_map(|row| &row.entries)
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        let labels = self.rows.iter().flat_map(|row| &row.labels);
        let headings =
            [&self.stubs, &self.columns, &self.notes].into_iter().flatten().chain(&self.span).chain([&self.title]);
        headings.chain(labels).map(String::as_str).chain(self.entries().map(Entry::text))
    }
}
