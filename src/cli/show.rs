//! Prints the parts of an answer. Charts and details are left to the files.

use super::{console, terminal};
use crate::app::{Answer, Part};
use crate::problem::Result;
use crate::report::export::CsvStyle;
use crate::report::figure::{Ending, Entry, Explanation, Table};

const MOST_LINES: usize = 60;

/// Prints CSV if it is given a style, and otherwise the parts.
pub fn answer(answer: &dyn Answer, style: Option<CsvStyle>) -> Result<()> {
    match style.and_then(|style| answer.csv(style)) {
        Some(csv) => console::print(csv),
        None => parts(&answer.parts(), ""),
    }
}

/// `ending` is printed after them.
pub fn parts(parts: &[Part], ending: &str) -> Result<()> {
    let mut text = String::new();
    for part in parts {
        if let Part::Warning(warning) = part {
            console::print(std::mem::take(&mut text))?;
            console::tell(warning);
        }
        text += &text_of(part);
    }
    text += ending;
    if ending.is_empty() && text.ends_with("\n\n") {
        text.pop();
    }
    console::print(text)
}

fn text_of(part: &Part) -> String {
    match part {
        Part::Paragraph(text) => terminal::paragraph(text),
        Part::Table(table) => terminal::whole_table(table) + "\n",
        Part::Headline(table) => terminal::short_table(table, MOST_LINES) + "\n",
        Part::Histogram(table, bars) => terminal::whole_table(&with_bars(table.clone(), bars)) + "\n",
        Part::Comparison(summary) => {
            let findings = summary.findings.iter().map(|finding| terminal::paragraph(&format!("- {finding}")));
            format!("{}\n{}\n", summary.heading, String::from_iter(findings))
        }
        Part::Story(explanation) => story(explanation),
        Part::Verdict(lines) => lines.clone(),
        Part::Variant(toml) => format!("To try the first, add this to the end of the file:\n\n{toml}\n"),
        Part::Warning(_) | Part::Detail(_) | Part::Chart(_) | Part::Notes(_) | Part::Credits(_) => String::new(),
    }
}

fn with_bars(mut table: Table, bars: &[String]) -> Table {
    table.columns.push(String::new());
    for (row, bar) in table.rows.iter_mut().zip(bars) {
        row.entries.push(Entry::Text(bar.clone()));
    }
    table
}

fn story(Explanation { heading, turns, endings, afterword, .. }: &Explanation) -> String {
    let mut text = format!("{heading}\n\n");
    for lines in turns.iter().filter(|lines| !lines.is_empty()) {
        text += &(lines.join("\n") + "\n\n");
    }
    if !endings.is_empty() {
        text += "In the end:\n";
        text.extend(endings.iter().map(|Ending { measure, value }| format!("  {} = {value}\n", measure.name)));
        text += "\n";
    }
    text.extend(afterword.as_ref().map(|words| terminal::paragraph(words) + "\n"));
    text
}
