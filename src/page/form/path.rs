//! The way to a value in a scenario's text.

use serde::{Deserialize, Serialize};
use toml_edit::{InlineTable, Item, Table, TableLike};

use crate::words::fold;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
pub enum PathPart {
    Key(String),
    Index(usize),
}

/// The way to a value, with each key as it was typed.
pub type Path = Vec<PathPart>;

/// The spelling that the table has for a key, or else the one given.
pub(super) fn spelling(table: &dyn TableLike, key: &str) -> String {
    let alike = || table.iter().map(|(own, _)| own).find(|own| fold(own) == fold(key));
    if table.contains_key(key) { key } else { alike().unwrap_or(key) }.into()
}

/// Makes the tables on the way that are missing: with a heading at the top, and as dotted keys below that.
pub(super) fn reach<'a>(mut item: &'a mut Item, path: &[PathPart]) -> Option<&'a mut Item> {
    for (depth, step) in path.iter().enumerate() {
        item = match step {
            PathPart::Index(index) => item.get_mut(index)?,
            PathPart::Key(key) => {
                let is_inline = item.is_inline_table();
                let table = item.as_table_like_mut()?;
                let mut missing = Table::new();
                missing.set_dotted(depth > 0);
                let missing = if is_inline { Item::Value(InlineTable::new().into()) } else { Item::Table(missing) };
                let key = spelling(table, key);
                table.entry(&key).or_insert(missing)
            }
        };
    }
    Some(item)
}
