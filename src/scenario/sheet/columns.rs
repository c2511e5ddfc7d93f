//! What each column of a sheet stands for.

use super::lines::{Cell, SheetRow};
use super::{Sheet, noun_of};
use crate::keys::{Key, Kind, Value};
use crate::limits;
use crate::problem::{Place, Problem, Result};
use crate::scenario::address::whereabouts;
use crate::scenario::node::Node;
use crate::scenario::{Address, Spelling, Word, fields, layout};
use crate::words::{fold, nearest, shorten};

/// Headings that are no key even in a custom rule, which takes any other word for one.
const REMARKS: [&str; 4] = ["note", "notes", "comment", "comments"];
const HOW_TO_HEAD: &str =
    "The column of names is headed `name`. To have a column passed over, put `#` before its heading";

pub enum Column {
    /// `path` is the key without its table.
    Key {
        path: Word,
        address: Address,
    },
    /// It is passed over with a warning.
    Unknown,
    /// Its heading starts with `#`.
    Hidden,
    Unheaded,
}

impl Column {
    pub fn address(&self) -> Option<&Address> {
        if let Self::Key { address, .. } = self { Some(address) } else { None }
    }

    pub fn has_the_names(&self) -> bool {
        self.address().is_some_and(is_a_name)
    }
}

pub fn is_a_name(address: &Address) -> bool {
    address.is_name() || (layout::ROSTERS.contains(&address.key.path) && address.to_string().ends_with(".name"))
}

impl Sheet<'_> {
    /// The keys that a row can have.
    fn keys(&self) -> Vec<&'static Key> {
        let mut keys = Vec::new();
        for key in self.systems.iter().flat_map(|system| system.keys).chain(&layout::NAMES) {
            if key.path == self.table {
                keys.extend(key.entry_keys().unwrap_or_default());
            } else if key.path.split('.').next() == Some(self.table) {
                keys.push(key);
            }
        }
        keys
    }

    /// A heading is a key, with or without its table, or the label that reports give the key.
    fn column(&self, heading: &str, place: Place) -> Result<Column> {
        let folded = fold(heading);
        let prefix = format!("{}.", self.table);
        if heading.is_empty() {
            return Ok(Column::Unheaded);
        } else if heading.starts_with('#') {
            return Ok(Column::Hidden);
        } else if REMARKS.contains(&folded.as_str()) {
            return Ok(Column::Unknown);
        }
        if let Some((other, _)) =
            folded.split_once('.').filter(|(other, _)| *other != self.table && layout::TABLES.contains(other))
        {
            let cause = format!("`{heading}` is not a key of a {}", noun_of(self.table));
            return Err(Problem::new(cause, format!("give it under [{other}] in the scenario")).at(&place));
        }
        let labelled = self.keys().into_iter().find(|key| fold(key.label) == folded).map(Key::name);
        // The key of a figure comes after its name, and any name will do to look the key up.
        let row = if layout::ROSTERS.contains(&self.table) { "NAME." } else { "" };
        let bare = heading
            .get(..prefix.len())
            .filter(|start| fold(start) == prefix)
            .map_or(heading, |_| &heading[prefix.len()..]);
        let read = |name: &str| {
            let path = Word { text: name.into(), place: place.clone() };
            let full = Word { text: format!("{prefix}{row}{name}"), place: place.clone() };
            Ok(Column::Key { address: Address::of(self.systems, &full, Spelling::Full)?, path })
        };
        match labelled {
            _ if folded == self.table => read("name"),
            Some(name) => read(bare).or_else(|_: Problem| read(name)),
            None => read(bare),
        }
    }

    /// The keys that a row would name if it were the header.
    pub fn keys_in(&self, line: &SheetRow) -> Vec<Address> {
        let is_a_word = |cell: &&Cell| cell.text.starts_with(char::is_alphabetic) && !cell.text.contains([',', ';']);
        let words = line.cells.iter().take(limits::KEYS).filter(is_a_word);
        words.filter_map(|cell| self.column(&cell.text, self.whole.at(0..0)).ok()?.address().cloned()).collect()
    }

    /// The key that an unknown heading probably means, as `mpp` and `MP left` do, among those that have no column.
    fn key_near(&self, heading: &str, taken: &[Address]) -> Option<&'static str> {
        let words = fold(&heading.replace(|c: char| !c.is_alphanumeric(), " "));
        self.keys().into_iter().find_map(|key| {
            let name = key.name();
            let is_taken =
                |address: &Address| address.root == key.path || address.to_string().ends_with(&format!("NAME.{name}"));
            let is_free = !key.is_open() && !taken.iter().any(is_taken);
            let is_near =
                nearest(&words, &[name, key.label]).is_some() || format!("_{words}_").contains(&format!("_{name}_"));
            (is_free && is_near).then_some(name)
        })
    }

    /// Whether a heading that cannot be read starts with a real key or table, and so is in the wrong place or form.
    fn is_misplaced(&self, heading: &str) -> bool {
        let start = heading.split('.').next().unwrap_or_default();
        let is_in_a_table = heading.contains('.') && layout::TABLES.contains(&fold(start).as_str());
        is_in_a_table || self.systems.iter().any(|system| whereabouts(system, start).is_some())
    }

    /// A custom rule takes any heading for a key, so only the cells can show that a column is for people.
    fn has_only_words(&self, column: usize, kind: Kind, rows: &[SheetRow]) -> bool {
        let mut has_words = false;
        for Cell { text, .. } in
            rows.iter().filter_map(|row| row.cells.get(column)).filter(|cell| !cell.text.is_empty())
        {
            let node: Result<Node> = self.value(text, kind, self.whole.at(0..0));
            match node.and_then(|node| fields::read(kind, &node, "")).map(|setting| setting.value) {
                // A name such as Mary-Ann reads as a formula.
                Ok(Value::Formula(formula)) if !formula.expr.has_dice() => {}
                Ok(_) => return false,
                Err(_) => has_words = true,
            }
        }
        has_words
    }

    pub fn columns(&self, header: &SheetRow, rows: &[SheetRow]) -> Result<Vec<Column>> {
        let taken = self.keys_in(header);
        let mut columns = Vec::new();
        for (index, Cell { text, .. }) in header.cells.iter().enumerate() {
            let place = self.place(header, index, "");
            columns.push(match self.column(text, place.clone()) {
                Ok(Column::Key { address, .. })
                    if address.key.is_open() && self.has_only_words(index, address.kind, rows) =>
                {
                    Column::Unknown
                }
                Ok(column) => column,
                Err(problem) if self.is_misplaced(text) => return Err(problem.with_more_help(HOW_TO_HEAD)),
                Err(_) if let Some(near) = self.key_near(text, &taken) => {
                    let cause = format!("unknown key `{}` in [{}]", shorten(text, 60), self.table);
                    return Err(Problem::new(cause, format!("did you mean `{near}`?\n{HOW_TO_HEAD}")).at(&place));
                }
                Err(_) => Column::Unknown,
            });
        }
        Ok(columns)
    }
}
