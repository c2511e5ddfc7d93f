//! Casters or targets from a spreadsheet that was saved as CSV: a header of keys, then a row for each.

use std::cmp::Reverse;
use std::ops::Range;

use super::node::{Node, Shape};
use super::{Address, Spelling, Word, layout};
use crate::problem::{Place, Problem, Result};
use crate::rules::{Kind, System};
use crate::words::{command_or_page, fold, one_line, shorten};

/// Gives the whole text of a sheet that the scenario names.
pub type SheetReader<'a> = &'a dyn Fn(&str) -> Result<Place>;

const DELIMITERS: [u8; 3] = [b',', b';', b'\t'];
/// The header is looked for among this many rows that are not blank.
const HEADER_ROWS: usize = 30;
/// Headings of columns that are there for people only. One that starts with `#` is too.
const REMARKS: [&str; 4] = ["note", "notes", "comment", "comments"];

/// The sheets that a scenario reads, as it names them.
pub fn sheets_named(scenario: &str) -> Vec<String> {
    let Ok(Node { shape: Shape::Table(entries), .. }) = Node::of_file(&Place::whole("", scenario)) else {
        return Vec::new();
    };
    let members = entries.iter().filter(|(key, _)| ["caster", "target"].contains(&fold(&key.text).as_str()));
    members.flat_map(|(_, node)| node.items()).filter_map(|item| Some(item.text().ok()?.to_owned())).collect()
}

/// A row that is not blank.
struct Line {
    /// As the spreadsheet numbers it.
    number: usize,
    span: Range<usize>,
    cells: Vec<Cell>,
}

struct Cell {
    text: String,
    span: Range<usize>,
}

fn lines(text: &str, delimiter: u8) -> Vec<Line> {
    let mut reader =
        csv::ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let (mut lines, mut record) = (Vec::new(), csv::StringRecord::new());
    let (mut end, mut number) = (0, 0);
    while reader.read_record(&mut record).unwrap_or(false) {
        // The reader passes over empty lines, which a spreadsheet counts.
        let start = text.len() - text[end..].trim_start_matches('\n').len();
        number += 1 + start - end;
        end = reader.position().byte() as usize;
        let (mut cells, mut at) = (Vec::new(), start);
        for field in &record {
            // A field with doubled quotes is not there as it reads, and then only its start is marked.
            let span = text[at..end].find(field).map_or(at..at, |offset| at + offset..at + offset + field.len());
            at = span.end;
            cells.push(Cell { text: one_line(field), span });
        }
        if cells.iter().any(|cell| !cell.text.is_empty()) {
            lines.push(Line { number, span: start..start + text[start..end].trim_end().len(), cells });
        }
    }
    lines
}

/// `A`, `B`, … `AA`.
fn letters(column: usize) -> String {
    let last = char::from(b'A' + (column % 26) as u8);
    if column < 26 { last.into() } else { format!("{}{last}", letters(column / 26 - 1)) }
}

struct Sheet<'a> {
    whole: Place,
    /// `caster` or `target`.
    table: &'a str,
    systems: &'a [&'static System],
    delimiter: u8,
}

enum Column {
    Key { path: Word, kind: Kind },
    Remarks,
    Unheaded,
}

impl Sheet<'_> {
    fn place(&self, line: &Line, column: usize, heading: &str) -> Place {
        let heading = if heading.is_empty() { String::new() } else { format!(" ({})", shorten(heading, 40)) };
        let words = format!("row {}, column {}{heading}", line.number, letters(column));
        self.whole.at(line.cells[column].span.clone()).in_sheet_at(&words)
    }

    /// A heading is a key, with or without its table, or the label that reports give the key.
    fn column(&self, heading: &str, place: Place) -> Result<Column> {
        let (folded, prefix) = (fold(heading), format!("{}.", self.table));
        if heading.is_empty() {
            return Ok(Column::Unheaded);
        } else if heading.starts_with('#') || REMARKS.contains(&folded.as_str()) {
            return Ok(Column::Remarks);
        }
        if let Some((other, _)) =
            folded.split_once('.').filter(|(other, _)| *other != self.table && layout::TABLES.contains(other))
        {
            let cause = format!("`{heading}` is not a key of a {}", self.table);
            return Err(Problem::new(cause, format!("give it under [{other}] in the scenario")).at(&place));
        }
        let keys = self.systems.iter().flat_map(|system| system.keys);
        let labelled = keys.filter(|key| fold(key.label) == folded).find_map(|key| key.path.strip_prefix(&prefix));
        let bare = heading
            .get(..prefix.len())
            .filter(|start| fold(start) == prefix)
            .map_or(heading, |_| &heading[prefix.len()..]);
        let read = |name: &str| {
            let path = Word { text: name.into(), place: place.clone() };
            let full = Word { text: format!("{prefix}{name}"), place: place.clone() };
            Ok(Column::Key { kind: Address::of(self.systems, &full, Spelling::Full)?.kind, path })
        };
        match labelled {
            _ if folded == self.table => read("name"),
            Some(name) => read(bare).or_else(|_: Problem| read(name)),
            None => read(bare),
        }
    }

    /// How like a header a row is. A custom rule takes any word for a key, so `name` counts for more.
    fn likeness(&self, line: &Line) -> usize {
        let mut likeness = 0;
        for Cell { text, .. } in line.cells.iter().take(crate::limits::KEYS) {
            let is_a_word = text.starts_with(char::is_alphabetic) && !text.contains([',', ';']);
            if is_a_word && let Ok(Column::Key { path, .. }) = self.column(text, self.whole.at(0..0)) {
                likeness += if fold(&path.text) == "name" { 3 } else { 2 };
            }
        }
        likeness
    }

    fn value(&self, text: &str, kind: Kind, place: Place) -> Result<Node> {
        if text.starts_with(['[', '{']) && !matches!(kind, Kind::Text) {
            let remedy = format!("write it as in a scenario file; it takes {}", kind.describe());
            return match Node::of_argument(&Place::whole("", text)) {
                Ok(node) => Ok(node.moved_to(&place)),
                Err(_) => Err(Problem::new("this value cannot be read", remedy).at(&place)),
            };
        }
        if ["-", "–", "—", "n/a"].contains(&text.to_lowercase().as_str()) && !matches!(kind, Kind::Text) {
            return Err(
                Problem::new(format!("`{text}` is not a value"), "leave the cell empty for the default").at(&place)
            );
        }
        // Where commas do not part the cells, one in a number is its decimal sign.
        let are_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
        let has_decimal_comma = text.trim_matches(['-', '%', ' ']).split_once(',').is_some_and(|(whole, decimals)| {
            are_digits(whole) && are_digits(decimals) && (self.delimiter == b';' || decimals.len() != 3)
        });
        if has_decimal_comma && self.delimiter != b',' && kind.takes_whole_numbers() {
            return Ok(Node::single(&text.replace(',', "."), &place));
        }
        Ok(Node::single(text, &place))
    }

    fn row(&self, line: &Line, columns: &[Column]) -> Result<Option<Node>> {
        let (mut entries, typed) = (Vec::new(), self.whole.at(line.span.clone()));
        if line.cells.last().is_some_and(|last| self.whole.text()[..last.span.start].ends_with('"'))
            && typed.text().matches('"').count() % 2 == 1
        {
            let place = self.place(line, line.cells.len() - 1, "");
            return Err(Problem::new("this cell's double quote is never closed", "add the closing quote").at(&place));
        }
        for (index, cell) in line.cells.iter().enumerate().filter(|(_, cell)| !cell.text.is_empty()) {
            match columns.get(index) {
                Some(Column::Key { path, kind }) => {
                    entries.push((path.clone(), self.value(&cell.text, *kind, self.place(line, index, &path.text))?));
                }
                Some(Column::Remarks) => {}
                Some(Column::Unheaded) | None => {
                    let cause = format!("`{}` stands in a column that has no heading", shorten(&cell.text, 40));
                    let remedy = "head the column with a key, or with `notes` if it is only for people; \
                                  a value with a comma in it needs double quotes";
                    return Err(Problem::new(cause, remedy).at(&self.place(line, index, "")));
                }
            }
        }
        let place = self.whole.at(line.span.clone()).in_sheet_at(&format!("row {}", line.number));
        Ok((!entries.is_empty()).then_some(Node { place, shape: Shape::Table(entries) }))
    }
}

/// Each row of the sheet that `name` names, as a table of keys.
pub(super) fn rows(name: &Node, table: &str, systems: &[&'static System], reader: SheetReader) -> Result<Vec<Node>> {
    let file = name.text()?;
    if !file.contains('.') {
        let remedy = format!("give its keys under [{table}], or name a spreadsheet such as \"{table}s.csv\"");
        return Err(Problem::new(format!("`{table}` must be a table of keys"), remedy).at(&name.place));
    }
    let whole = reader(file).map_err(|problem| problem.at(&name.place))?;
    // The delimiter is the one that makes some row most like a header.
    let mut readings = Vec::new();
    for delimiter in DELIMITERS {
        let sheet = Sheet { whole: whole.clone(), table, systems, delimiter };
        let lines = lines(whole.text(), delimiter);
        let likeness = lines.iter().take(HEADER_ROWS).map(|line| Reverse(sheet.likeness(line)));
        if let Some((likeness, header)) = likeness.zip(0..).min() {
            readings.push((likeness, header, sheet, lines));
        }
    }
    let best = readings.into_iter().min_by_key(|&(likeness, ..)| likeness);
    let Some((_, header, sheet, lines)) = best.filter(|&(Reverse(likeness), ..)| likeness > 0) else {
        let list = command_or_page(format!("`spellodds rules {}` lists", systems[0].name), "the form has".into());
        let remedy = format!("head each column with a key of a {table}, such as `name`; {list} them");
        return Err(Problem::new(format!("{file} has no row of headings"), remedy).at(&name.place));
    };
    let mut columns = Vec::new();
    for (index, cell) in lines[header].cells.iter().enumerate() {
        let column = sheet.column(&cell.text, sheet.place(&lines[header], index, ""));
        let or_else = "The column of names is headed `name`. To have a column passed over, put `#` before its heading";
        columns.push(column.map_err(|problem| problem.with_more_help(or_else))?);
    }
    let mut rows = Vec::new();
    for line in &lines[header + 1..] {
        rows.extend(sheet.row(line, &columns)?);
    }
    if rows.is_empty() {
        let place = whole.at(lines[header].span.clone()).in_sheet_at(&format!("row {}", lines[header].number));
        return Err(
            Problem::new("the sheet has nothing under its headings", format!("add a row for each {table}")).at(&place)
        );
    }
    Ok(rows)
}
