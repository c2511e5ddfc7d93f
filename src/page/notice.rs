//! A mistake or a warning, as the page shows it.

use serde::Serialize;

use crate::problem::{Place, Problem, Severity};

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Notice {
    pub is_warning: bool,
    pub cause: String,
    pub remedy: String,
    /// The name of a file, or of anything else that was typed.
    pub source: Option<String>,
    pub span: Option<Span>,
}

/// Counted as JavaScript counts, in UTF-16.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct Span {
    pub from: usize,
    pub to: usize,
}

impl Span {
    pub fn of(place: &Place) -> Self {
        let from = place.before().encode_utf16().count();
        Self { from, to: from + place.text().encode_utf16().count() }
    }
}

impl Notice {
    pub fn of(problem: &Problem) -> Self {
        Self {
            is_warning: problem.severity() == Severity::Warning,
            cause: problem.cause().into(),
            remedy: problem.remedy().into(),
            source: problem.place().map(|place| place.source_name().into()),
            span: problem.place().map(Span::of),
        }
    }
}
