//! Reorders a list's entries or a table's keys, each with its comments.

use toml_edit::{Array, Item, Key, RawString, Table, TableLike, Value};

use super::path::{PathPart, reach, spelling};

/// An entry of a list in brackets.
pub struct Entry {
    /// Whole lines of comment.
    above: String,
    value: Value,
    /// The rest of its own line.
    beside: String,
}

impl Entry {
    pub fn new(value: Value) -> Self {
        Self { above: String::new(), value, beside: String::new() }
    }
}

/// Parts the space between two entries into the end of the first line, the lines between, and the last one's indent.
fn parted(gap: &str) -> [&str; 3] {
    match gap.find('\n').zip(gap.rfind('\n')) {
        Some((first, last)) => [&gap[..first], &gap[first + 1..=last], &gap[last + 1..]],
        None => ["", "", gap],
    }
}

/// TOML keeps a comment with the entry after it, and a reader takes it to go with the one before.
pub fn rearrange(list: &mut Array, change: impl FnOnce(&mut Vec<Entry>)) {
    let text = |raw: Option<&RawString>| raw.and_then(RawString::as_str).unwrap_or_default().to_owned();
    let mut gaps = Vec::from_iter(list.iter().map(|value| text(value.decor().prefix())));
    gaps.push(text(list.iter().last().and_then(|last| last.decor().suffix())) + &text(Some(list.trailing())));
    let mut entries = Vec::new();
    for (value, around) in list.iter().zip(gaps.windows(2)) {
        entries.push(Entry {
            above: parted(&around[0])[1].into(),
            value: value.clone(),
            beside: parted(&around[1])[0].into(),
        });
    }
    change(&mut entries);
    list.clear();
    if gaps.iter().all(|gap| !gap.contains('\n')) {
        entries.into_iter().for_each(|entry| list.push(entry.value));
        return list.fmt();
    }
    let [first_line, _, indent] = parted(&gaps[0]);
    let mut line_end = first_line.to_owned();
    for Entry { above, value, beside } in entries {
        list.push_formatted(value.decorated(format!("{line_end}\n{above}{indent}"), ""));
        line_end = beside;
    }
    let [_, last_lines, last_indent] = parted(&gaps[gaps.len() - 1]);
    list.set_trailing(format!("{line_end}\n{last_lines}{last_indent}"));
    list.set_trailing_comma(true);
}

/// Lets `change` reorder or rename a table's keys.
pub fn rebuild(table: &mut dyn TableLike, change: impl FnOnce(&mut Vec<(Key, Item)>)) {
    let with_its_key = |(name, item): (&str, &Item)| Some((table.key(name)?.clone(), item.clone()));
    let mut entries = Vec::from_iter(table.iter().filter_map(with_its_key));
    change(&mut entries);
    table.clear();
    for (key, item) in entries {
        table.entry_format(&key).or_insert(item);
    }
}

/// Tables that have the same position are written in the order of their list.
fn put_at(table: &mut Table, position: Option<isize>) {
    table.set_position(position);
    for (_, item) in table.iter_mut() {
        match item {
            Item::Table(inner) => put_at(inner, position),
            Item::ArrayOfTables(inner) => inner.iter_mut().for_each(|inner| put_at(inner, position)),
            _ => {}
        }
    }
}

fn swap_with_a_neighbour<T>(all: &mut [T], index: usize, is_up: bool) {
    let other = if is_up { index.saturating_sub(1) } else { index + 1 };
    if index.max(other) < all.len() {
        all.swap(index, other);
    }
}

pub fn shift(root: &mut Item, path: &[PathPart], is_up: bool) -> Option<()> {
    let (last, above) = path.split_last()?;
    match (last, reach(root, above)?) {
        (&PathPart::Index(index), Item::ArrayOfTables(list)) => {
            let mut tables = Vec::from_iter(list.iter().cloned());
            let position = tables.first()?.position();
            swap_with_a_neighbour(&mut tables, index, is_up);
            tables.iter_mut().for_each(|table| put_at(table, position));
            *list = tables.into_iter().collect();
        }
        (&PathPart::Index(index), Item::Value(Value::Array(list))) => {
            rearrange(list, |entries| swap_with_a_neighbour(entries, index, is_up));
        }
        (PathPart::Key(key), parent) => {
            let table = parent.as_table_like_mut()?;
            let key = spelling(table, key);
            let index = table.iter().position(|(name, _)| name == key)?;
            rebuild(table, |entries| swap_with_a_neighbour(entries, index, is_up));
            if let Some(inline) = parent.as_inline_table_mut().filter(|inline| !inline.to_string().contains('\n')) {
                inline.fmt();
            }
        }
        (PathPart::Index(_), _) => return None,
    }
    Some(())
}
