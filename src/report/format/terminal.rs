//! Tables as plain text.

use comfy_table::{CellAlignment, ContentArrangement, LineStyle, TableStyle};

use crate::report::Table;
use crate::words::counted;

const STYLE: TableStyle = TableStyle::new().header_separator(LineStyle::none().fill('─').junction('─'));

/// Text broken into lines of at most `width` characters, each after the first with `indent` before it.
pub fn wrapped(text: &str, width: usize, indent: &str) -> String {
    let (mut wrapped, mut used) = (String::new(), 0);
    for (index, word) in text.split(' ').enumerate() {
        let length = word.chars().count();
        if index > 0 && used + 1 + length > width {
            wrapped = wrapped + "\n" + indent;
            used = indent.len();
        } else if index > 0 {
            wrapped.push(' ');
            used += 1;
        }
        wrapped.push_str(word);
        used += length;
    }
    wrapped + "\n"
}

/// A table that is too wide is cut into parts; one of more than `most_lines` is cut short, and says so.
pub fn terminal(table: &Table, width: usize, most_lines: usize) -> String {
    let (header, stubs) = (table.flat_header(), table.stubs.len());
    let rows: Vec<Vec<&str>> = (0..table.rows.len().min(most_lines))
        .map(|row| {
            table
                .fresh_labels(row)
                .into_iter()
                .chain(table.rows[row].entries.iter().map(|entry| entry.text()))
                .collect()
        })
        .collect();
    let need = |column: usize| {
        let longest_word = |text: &str| text.split(' ').map(|word| word.chars().count()).max().unwrap_or(0);
        let texts = rows.iter().map(|row| row[column].chars().count().min(longest_word(row[column]).max(18)));
        texts.chain([longest_word(&header[column]).max(header[column].chars().count() / 3)]).max().unwrap_or(0).min(32)
            + 2
    };
    let (room, mut parts, mut used) = (width.saturating_sub((0..stubs).map(need).sum()), Vec::<Vec<usize>>::new(), 0);
    for column in stubs..header.len() {
        used += need(column);
        match parts.last_mut().filter(|_| used <= room) {
            Some(part) => part.push(column),
            None => {
                parts.push((0..stubs).chain([column]).collect());
                used = need(column);
            }
        }
    }
    let shown_parts = parts.len().min((most_lines / rows.len().max(1)).max(2));
    let draw = |part: &Vec<usize>| {
        let mut grid = comfy_table::Table::new();
        let limit = width.max(part.iter().map(|&column| need(column)).sum()).min(u16::MAX.into());
        grid.load_style(STYLE).set_content_arrangement(ContentArrangement::Dynamic).set_width(limit as u16);
        grid.set_header(part.iter().map(|&column| &header[column]));
        grid.add_rows(rows.iter().map(|row| part.iter().map(|&column| row[column])));
        for (shown, &column) in grid.column_iter_mut().zip(part) {
            shown.set_constraint(comfy_table::ColumnConstraint::LowerBoundary(comfy_table::Width::Fixed(
                need(column) as u16
            )));
            if column >= stubs && !table.is_wordy(column - stubs) {
                shown.set_cell_alignment(CellAlignment::Right);
            }
        }
        grid.trim_fmt() + "\n"
    };
    let mut text =
        wrapped(&table.title, width, "") + &parts[..shown_parts].iter().map(draw).collect::<Vec<_>>().join("\n");
    let hidden = [
        (table.rows.len() - rows.len(), "more row"),
        (parts[shown_parts..].iter().map(|part| part.len() - stubs).sum(), "more column"),
    ];
    for (count, what) in hidden.into_iter().filter(|hidden| hidden.0 > 0) {
        text += &format!("… and {} in the files.\n", counted(count, what));
    }
    table.notes.iter().fold(text, |text, note| text + &wrapped(note, width, "  "))
}
