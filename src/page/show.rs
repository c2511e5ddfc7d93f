//! Lays the parts of an answer out for the page.

use super::protocol::{QuestionId, Request, View};
use super::session::Session;
use crate::app::{Answer, Part, Shell};
use crate::problem::Result;
use crate::report::draw;
use crate::report::export::{Document, TableView, chart_source, png_source, prose_as_html};
use crate::report::figure::{Ending, Explanation, Table};
use crate::words::grouped;

/// More than these would make the page slow to follow the keyboard. Downloads are whole.
const MOST_FIGURES: usize = 24;
const MOST_ENTRIES: usize = 1500;
const MOST_PAGES: usize = 12;
const PREVIEW_DPI: f64 = 150.0;

pub fn views(answer: &dyn Answer, session: &Session) -> Result<Vec<View>> {
    let parts = answer.parts();
    let question = session.request.question;
    let mut views = Vec::new();
    if question == QuestionId::Variants && !parts.iter().any(|part| matches!(part, Part::Comparison(_))) {
        views
            .push(paragraph("There is no variant yet. Press “Add a variant” in the form, and choose what it changes."));
    }
    let mut figures = 0;
    for index in order(&parts, question) {
        let part = &parts[index];
        let is_figure = part.table().is_some() || part.chart().is_some();
        figures += usize::from(is_figure);
        match part {
            _ if is_figure && figures > MOST_FIGURES => {}
            // A few trials would call goals missed, or too close, that the whole run does not.
            Part::Verdict(_) | Part::Warning(_) | Part::Variant(_) if session.is_early() => {}
            Part::Notes(_) if question == QuestionId::Variants => {}
            Part::Warning(warning) => session.warn((*warning).clone()),
            _ => views.extend(views_of(part, index, &session.request)),
        }
    }
    if figures > MOST_FIGURES {
        views.push(paragraph(format!(
            "These are the first {MOST_FIGURES} of {figures} tables and charts; the zip has all."
        )));
    }
    if let Some(document) = answer.document().filter(|_| figures == 0) {
        document.missing_characters().into_iter().for_each(|warning| session.warn(warning));
        views.extend(pages(document)?);
    }
    Ok(views)
}

/// The indexes of the parts. A report's first table and chart come first, so that the answer is in view on a small screen.
fn order(parts: &[Part], question: QuestionId) -> Vec<usize> {
    let mut order: Vec<usize> = (0..parts.len()).collect();
    if !matches!(question, QuestionId::Odds | QuestionId::Variants | QuestionId::Against) {
        return order;
    }
    let first_table = parts.iter().position(|part| part.table().is_some());
    let first_chart = parts.iter().position(|part| part.chart().is_some());
    order.sort_by_key(|&index| match parts[index] {
        Part::Comparison(_) if question != QuestionId::Odds => 0,
        _ if Some(index) == first_table => 1,
        Part::Verdict(_) => 2,
        _ if Some(index) == first_chart => 3,
        Part::Notes(_) => 4,
        Part::Comparison(_) => 5,
        _ => 6,
    });
    order
}

fn views_of(part: &Part, index: usize, request: &Request) -> Vec<View> {
    let view = match part {
        Part::Paragraph(text) => paragraph(text),
        Part::Verdict(text) => paragraph(without_places(text, &request.file)),
        Part::Chart(chart) => View::Chart {
            index,
            title: chart.table.title.clone(),
            source: chart_source(&draw::chart_of_width(chart, request.chart_width, request.ink)),
            alternative: chart.alternative(),
            values: first_rows(&chart.table).into(),
        },
        Part::Comparison(summary) => {
            return vec![
                View::Heading { text: summary.heading.clone() },
                View::List { items: summary.findings.clone() },
            ];
        }
        Part::Story(explanation) => return story(explanation),
        Part::Variant(toml) => View::Addition { label: "Add the first as a variant".into(), text: (*toml).into() },
        Part::Notes(prose) => View::Notes { html: prose_as_html(prose, request.ink).html },
        Part::Credits(text) => View::SmallPrint { text: text.clone() },
        _ => return Vec::from_iter(part.table().map(|table| View::Table { index, table: first_rows(table).into() })),
    };
    vec![view]
}

/// A line's number means nothing to someone who has only seen the form.
fn without_places(text: &str, file: &str) -> String {
    let start = format!(" at {file}:");
    let mut pieces = text.split(&start);
    let first = pieces.next().unwrap_or_default();
    [first].into_iter().chain(pieces.map(|rest| rest.trim_start_matches(|own: char| own.is_ascii_digit()))).collect()
}

fn paragraph(text: impl Into<String>) -> View {
    View::Paragraph { text: text.into() }
}

fn first_rows(table: &Table) -> TableView {
    let most = (MOST_ENTRIES / table.columns.len().max(1)).max(1);
    if table.rows.len() <= most {
        return TableView::of(table);
    }
    let mut short = Table { rows: table.rows[..most].to_vec(), ..table.clone() };
    short.notes.push(format!("These are the first {most} of {} rows; a download has all.", grouped(table.rows.len())));
    TableView::of(&short)
}

fn story(explanation: &Explanation) -> Vec<View> {
    let ending = |Ending { measure, value }: &Ending| format!("{}: {value}", measure.label);
    let mut views =
        vec![View::Heading { text: explanation.heading.clone() }, View::Steps { items: explanation.paragraphs("\n") }];
    if !explanation.endings.is_empty() {
        views.push(View::Heading { text: "In the end".into() });
        views.push(View::List { items: explanation.endings.iter().map(ending).collect() });
    }
    views.extend(explanation.afterword.as_ref().map(paragraph));
    views
}

fn pages(document: &Document) -> Result<Vec<View>> {
    let pages = document.pages()?;
    let mut views = Vec::new();
    for (number, page) in (1..=MOST_PAGES).zip(&pages) {
        views.push(View::Page { number, source: png_source(&page.png_at(PREVIEW_DPI)) });
    }
    if pages.len() > MOST_PAGES {
        views.push(paragraph(format!("These are the first {MOST_PAGES} of {} pages; the PDF has all.", pages.len())));
    }
    Ok(views)
}
