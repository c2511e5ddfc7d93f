//! Rows and cells that are passed over, or that probably do not mean what they are read as.

use std::sync::LazyLock;

use indexmap::IndexMap;
use regex_lite::Regex;

use super::columns::Column;
use super::lines::SheetRow;
use super::{Sheet, noun_of};
use crate::keys::Kind;
use crate::problem::{Place, Problem};
use crate::words::{counted, list, pattern, shorten};

const TOTALS: [&str; 22] = [
    "total",
    "totals",
    "subtotal",
    "subtotals",
    "sum",
    "sums",
    "average",
    "averages",
    "avg",
    "mean",
    "median",
    "minimum",
    "maximum",
    "overall",
    "summe",
    "gesamt",
    "mittelwert",
    "somme",
    "moyenne",
    "totaal",
    "totale",
    "σ",
];
/// Words that may stand beside those. Any other makes a name, such as Total Eclipse.
const BESIDE_TOTALS: [&str; 8] = ["grand", "sub", "party", "group", "team", "all", "of", "row"];

/// What a spreadsheet makes of `1-4` or `1/4`: `4-Jan`, `Jan-04`, `1/4/2025`, `2025-01-04` or `04.01.2025`.
static DATE: LazyLock<Regex> = LazyLock::new(|| {
    let month = "(?:jan|feb|fév|mar|mär|mrz|apr|avr|may|mai|jun|jui|jul|aug|aoû|sep|oct|okt|nov|dec|déc|dez)\
                 (?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember|v|r|s|n|l|z)?\\.?";
    let named = format!(r"\d\d?(?:[-/ ]|\. ?){month}(?:[-/ ]\d{{2,4}})?|{month}[-/ ]\d{{1,4}}(?:, \d{{4}})?");
    let in_digits = r"\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](?:\d\d|\d{4})";
    pattern(&format!(r"(?i)^(?:{named}|{in_digits})(?:[ T]\d\d?:.*)?$"))
});
static PAIR: LazyLock<Regex> = LazyLock::new(|| pattern(r"^\d+ ?[-–/] ?\d+$"));
static GROUPED_OR_FRACTION: LazyLock<Regex> = LazyLock::new(|| pattern(r"^[1-9]\d{0,2}[.,]\d{3}$"));

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Slip {
    AboveTheHeadings,
    Total,
    NoName,
    OnlyAName,
    Comment,
    Date,
    Pair,
    GroupedOrFraction,
}

pub struct Doubt {
    slip: Slip,
    cause: String,
    remedy: String,
    place: Place,
}

impl Doubt {
    /// For the help of an error in the same row.
    pub fn as_help(&self) -> String {
        format!("{}: {}", self.cause, self.remedy)
    }
}

/// One warning for each kind of slip, since a sheet may have thousands of rows alike.
pub fn warnings(doubts: Vec<Doubt>) -> impl Iterator<Item = Problem> {
    let mut kinds = IndexMap::<Slip, Vec<Doubt>>::new();
    for doubt in doubts {
        kinds.entry(doubt.slip).or_default().push(doubt);
    }
    kinds.into_values().map(|alike| {
        let Doubt { cause, remedy, place, .. } = &alike[0];
        let warning = Problem::new(cause, remedy.as_str()).at(place).into_warning();
        match alike.len() - 1 {
            0 => warning,
            others => warning.with_more_help(&format!("the sheet has {} like this", counted(others, "other place"))),
        }
    })
}

fn is_a_total(name: &str) -> bool {
    let name = name.to_lowercase();
    let words = Vec::from_iter(name.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()));
    words.iter().any(|word| TOTALS.contains(word))
        && words.iter().all(|word| TOTALS.contains(word) || BESIDE_TOTALS.contains(word))
}

impl Sheet<'_> {
    pub fn unknown_columns(&self, header: &SheetRow, columns: &[Column]) -> Option<Problem> {
        let unknown = Vec::from_iter((0..columns.len()).filter(|&index| matches!(columns[index], Column::Unknown)));
        let place = self.place(header, *unknown.first()?, "");
        let headings = unknown.iter().map(|&index| format!("`{}`", shorten(&header.cells[index].text, 40)));
        let headings = shorten(&list(headings, "and"), 400);
        let cause = match unknown.len() {
            1 => format!("the column {headings} is passed over"),
            _ => format!("the columns {headings} are passed over"),
        };
        let remedy = format!(
            "a column is read only if it has a key of a {} and its values; put `#` before the heading of one that is \
             only for people",
            noun_of(self.table)
        );
        Some(Problem::new(cause, remedy).at(&place).into_warning())
    }

    /// A lone cell up there is a title.
    pub fn doubt_above(&self, line: &SheetRow, header: &SheetRow) -> Option<Doubt> {
        line.filled().nth(1)?;
        Some(Doubt {
            slip: Slip::AboveTheHeadings,
            cause: format!("this row is passed over, since the headings are in row {}", header.number),
            remedy: format!("move it below them if it is a {}; a title goes in one cell", noun_of(self.table)),
            place: self.row_place(line),
        })
    }

    fn doubt_of_row(&self, line: &SheetRow, columns: &[Column]) -> Option<Doubt> {
        let table = noun_of(self.table);
        let name = line.cells.get(columns.iter().position(Column::has_the_names)?).map_or("", |cell| &cell.text);
        let is_key = |index: usize| columns.get(index).and_then(Column::address).is_some();
        let is_bare = || {
            line.filled().filter(|(index, _)| is_key(*index)).count() == 1
                && columns.iter().filter_map(Column::address).nth(2).is_some()
        };
        let shown = shorten(name, 40);
        let (slip, cause, remedy) = if name.is_empty() && table != self.table {
            return None;
        } else if name.is_empty() {
            let cause = format!("this row has no name, and is read as a {table} called `{table}`");
            (Slip::NoName, cause, "give it a name, or delete the row if it holds totals")
        } else if is_a_total(name) {
            let cause = format!("the row `{shown}` looks like a summary of the others, but is read as a {table}");
            (Slip::Total, cause, "delete the row, or give it another name")
        } else if name.strip_prefix('#').is_some_and(|rest| !rest.starts_with(|c: char| c.is_ascii_digit())) {
            let cause = format!("`{shown}` is read as the name of a {table}");
            (Slip::Comment, cause, "a `#` hides only a column; delete the row, or mend the name")
        } else if is_bare() {
            let cause = format!("the row `{shown}` has only a name, and is read as a {table} with every default");
            (Slip::OnlyAName, cause, "delete the row if it is a heading or a remark, or else fill in a cell")
        } else {
            return None;
        };
        Some(Doubt { slip, cause, remedy: remedy.into(), place: self.row_place(line) })
    }

    fn doubt_of_cell(&self, text: &str, kind: Kind, place: impl FnOnce() -> Place) -> Option<Doubt> {
        if text.bytes().all(|byte| byte.is_ascii_digit()) {
            return None;
        }
        let (slip, cause, remedy) = if DATE.is_match(text) {
            let remedy =
                "a spreadsheet turns such as 1-4 or 1/4 into one; format the column as text, and type it again";
            (Slip::Date, "looks like a date", remedy)
        } else if PAIR.is_match(text) && !matches!(kind, Kind::Text | Kind::TextOrWhole) {
            let cause =
                if text.contains('/') { "is a division, not two values" } else { "is a subtraction, not a range" };
            (Slip::Pair, cause, "write one number, or dice such as 2d6")
        } else if GROUPED_OR_FRACTION.is_match(text) && matches!(kind, Kind::Number) && self.delimiter != b',' {
            (
                Slip::GroupedOrFraction,
                "could be a fraction or thousands",
                "write it like 1.5 or 1500, whichever you mean",
            )
        } else {
            return None;
        };
        Some(Doubt { slip, cause: format!("`{}` {cause}", shorten(text, 40)), remedy: remedy.into(), place: place() })
    }

    pub fn doubts(&self, line: &SheetRow, columns: &[Column]) -> Vec<Doubt> {
        let of_cells = line.filled().filter_map(|(index, text)| {
            let Column::Key { path, address } = columns.get(index)? else { return None };
            self.doubt_of_cell(text, address.kind, || self.place(line, index, &path.text))
        });
        self.doubt_of_row(line, columns).into_iter().chain(of_cells).collect()
    }
}
