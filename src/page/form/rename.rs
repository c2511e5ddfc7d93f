//! Renames something that the user has named, along with the keys, axes and formulas that refer to it.

use toml_edit::{Item, Key, TableLike, Value};

use super::order::rebuild;
use super::path::{PathPart, reach, spelling};
use crate::scenario::layout;
use crate::words::fold;

/// Keys whose text is for people, or is one of a few fixed words.
const NO_REFERENCES: [&str; 16] = [
    "name", "title", "notes", "system", "base", "kind", "best", "effect", "order", "magic", "picks", "first", "class",
    "troop", "terrain", "sharing",
];
/// Keys whose text names axes or other keys, in which a name may have spaces.
const OF_ADDRESSES: [&str; 7] = ["rows", "columns", "x", "series", "along", "for", "unset"];
/// Tables and lists whose names a formula reads with nothing in front.
const READ_BARE: [&str; 7] = ["numbers", "measures", "start", "roll", "tally", "lookup", "outcome"];

struct Renaming {
    /// The key of the table or list that holds it. It is folded, as `old` is.
    parent: String,
    old: String,
    new: String,
    /// Whether it is an entry of a list, and not a key.
    is_an_entry: bool,
}

fn replace_text(value: &mut Value, text: &str) {
    let decor = value.decor().clone();
    *value = text.into();
    *value.decor_mut() = decor;
}

fn rename_keys(table: &mut dyn TableLike, new_name: impl Fn(&str) -> Option<String>) {
    if table.iter().any(|(name, _)| new_name(name).is_some()) {
        rebuild(table, |entries| {
            for (key, _) in entries {
                if let Some(name) = new_name(key.get()) {
                    *key = Key::new(name).with_leaf_decor(key.leaf_decor().clone());
                }
            }
        });
    }
}

pub fn rename(root: &mut Item, path: &[PathPart], to: &str) -> Option<()> {
    let (PathPart::Key(key), above) = path.split_last()? else { return None };
    let keys_above = above.iter().filter_map(|part| if let PathPart::Key(key) = part { Some(fold(key)) } else { None });
    let keys_above = Vec::from_iter(keys_above);
    let table = reach(root, above)?.as_table_like_mut()?;
    let key = spelling(table, key);
    let is_an_entry = fold(&key) == "name";
    let old = if is_an_entry {
        let name = table.get_mut(&key)?.as_value_mut()?;
        let old = name.as_str().map_or(name.to_string(), String::from);
        replace_text(name, to);
        old
    } else {
        rename_keys(table, |name| (name == key).then(|| to.into()));
        key
    };
    // A row of a lookup, or a value that an outcome sets, defines nothing.
    let parent = keys_above.last().filter(|parent| {
        is_an_entry || READ_BARE.contains(&parent.as_str()) || layout::TABLES.contains(&parent.as_str())
    });
    if let Some(parent) = parent.filter(|_| !fold(&old).is_empty() && !fold(to).is_empty()) {
        Renaming { parent: parent.clone(), old: fold(&old), new: to.trim().into(), is_an_entry }.follow(root, &[]);
    }
    Some(())
}

impl Renaming {
    /// `keys` lead to the item, and are folded.
    fn follow(&self, item: &mut Item, keys: &[String]) {
        match item {
            Item::ArrayOfTables(tables) => tables.iter_mut().for_each(|table| self.follow_table(table, keys)),
            Item::Table(table) => self.follow_table(table, keys),
            Item::Value(value) => self.follow_value(value, keys),
            Item::None => {}
        }
    }

    fn follow_table(&self, table: &mut dyn TableLike, keys: &[String]) {
        let last = keys.last().map_or("", String::as_str);
        let before = match last {
            "set" | "after" => Some("start"),
            "where" => None,
            _ => Some(last),
        };
        rename_keys(table, |name| self.in_address(name, before).filter(|new| new != name));
        for (key, item) in table.iter_mut() {
            let keys = Vec::from_iter(keys.iter().cloned().chain(key.get().split('.').map(fold)));
            self.follow(item, &keys);
        }
    }

    fn follow_value(&self, value: &mut Value, keys: &[String]) {
        let last = keys.last().map_or("", String::as_str);
        let new = match value {
            Value::Array(values) => return values.iter_mut().for_each(|value| self.follow_value(value, keys)),
            Value::InlineTable(table) => return self.follow_table(table, keys),
            Value::String(text) => self.in_text(text.value(), last, keys),
            _ => None,
        };
        if let Some(new) = new.filter(|new| Some(new.as_str()) != value.as_str()) {
            replace_text(value, &new);
        }
    }

    fn in_text(&self, text: &str, key: &str, keys: &[String]) -> Option<String> {
        let is_in = |table: &str| keys.iter().any(|key| key == table);
        let is_of_a_block = ["table", "chart", "solve", "expect"].into_iter().any(is_in);
        let is_a_formula = READ_BARE.into_iter().chain(["set", "after"]).any(is_in) && key != "name";
        let is_just_the_name = fold(text) == self.old;
        if is_in("where") {
            (key == self.parent && is_just_the_name).then(|| self.new.clone())
        } else if key == "unset" || (is_of_a_block && OF_ADDRESSES.contains(&key)) {
            self.in_address(text, None)
        } else if (NO_REFERENCES.contains(&key) && !is_a_formula) || text.to_lowercase().ends_with(".csv") {
            None
        } else if is_of_a_block && is_just_the_name && self.is_read_bare() {
            Some(self.new.clone())
        } else {
            Some(self.in_formula(text))
        }
    }

    fn is_read_bare(&self) -> bool {
        READ_BARE.contains(&self.parent.as_str())
    }

    /// `before` is the key in front of the text. With none, the text may be only the end of an address.
    fn in_address(&self, text: &str, before: Option<&str>) -> Option<String> {
        let mut parts = Vec::from_iter(text.split('.'));
        let is_it = |index: usize| {
            let fits = match index.checked_sub(1).map(|before| fold(parts[before])).or(before.map(String::from)) {
                Some(before) => before == self.parent,
                // A lone word is an axis only for a key, and an entry's name needs a key after it.
                None => self.is_an_entry == (parts.len() > 1),
            };
            fits && fold(parts[index]) == self.old
        };
        let index = (0..parts.len()).find(|&index| is_it(index))?;
        parts[index] = &self.new;
        Some(parts.join("."))
    }

    fn in_formula(&self, text: &str) -> String {
        let is_of_a_name = |character: char| character.is_alphanumeric() || matches!(character, '_' | '.');
        let new = self.new.replace([' ', '-'], "_");
        let mut formula = String::new();
        for piece in text.split_inclusive(|character| !is_of_a_name(character)) {
            let word = piece.trim_end_matches(|character| !is_of_a_name(character));
            let is_it = match Vec::from_iter(word.split('.').map(fold)).as_slice() {
                [name] => self.is_read_bare() && *name == self.old,
                // A measure may count one entry, as in `destroyed.ghoul`.
                [before, name] => {
                    *name == self.old
                        && (*before == self.parent || (self.is_an_entry && !layout::TABLES.contains(&before.as_str())))
                }
                _ => false,
            };
            let start = word.rfind('.').map_or(0, |dot| dot + 1);
            formula += &if is_it { format!("{}{new}{}", &word[..start], &piece[word.len()..]) } else { piece.into() };
        }
        formula
    }
}
