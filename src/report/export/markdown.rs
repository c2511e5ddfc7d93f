//! Tables as GitHub-flavoured Markdown.

use crate::report::figure::Table;

fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        match character {
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '&' => escaped.push_str("&amp;"),
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '#' | '$' | '~' => escaped.extend(['\\', character]),
            _ => escaped.push(character),
        }
    }
    escaped
}

/// A paragraph whose start cannot be taken for that of a list.
fn paragraph(text: &str) -> String {
    let text = escaped(text);
    let (digits, rest) = text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(0));
    let is_marker = rest.starts_with(if digits.is_empty() { ['-', '+'] } else { ['.', ')'] });
    format!("\n{digits}{}{rest}\n", if is_marker { "\\" } else { "" })
}

pub fn markdown(table: &Table) -> String {
    let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
    let sides = (0..table.columns.len()).map(|column| if table.is_wordy(column) { ":--" } else { "--:" });
    let mut text = format!("### {}\n\n", escaped(&table.title));
    text += &line(table.flat_header().iter().map(|heading| escaped(heading)).collect());
    text += &line(table.stubs.iter().map(|_| ":--").chain(sides).map(String::from).collect());
    for row in 0..table.rows.len() {
        text += &line(table.fresh_row(row).into_iter().map(escaped).collect());
    }
    for note in &table.notes {
        text += &paragraph(note);
    }
    text
}
