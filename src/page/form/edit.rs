//! Changes a scenario's text as a form asks, and keeps its comments and its layout.

use serde::{Deserialize, Serialize};
use toml_edit::{Array, ArrayOfTables, DocumentMut, InlineTable, Item, Table, Value};
use toml_parser::lexer::TokenKind;

use super::order::{Entry, rearrange, shift};
use super::path::{Path, PathPart, reach, spelling};
use super::rename::rename;
use crate::scenario::forgive;
use crate::words::{comma_separated, fold};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum ValueStyle {
    Single,
    /// Commas part its entries.
    List,
    /// A table with nothing in it yet.
    Table,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Edit {
    Set {
        path: Path,
        text: String,
        style: ValueStyle,
    },
    Remove {
        path: Path,
    },
    /// Adds a table to the list there. A lone table becomes the first of a list.
    Append {
        path: Path,
        name: Option<String>,
        copies: bool,
    },
    /// What is typed in the field of this name and path. It may bring other edits with it.
    Enter {
        name: String,
        path: Path,
        text: String,
        style: ValueStyle,
        /// Whether an empty text stays, and does not remove the key.
        may_be_empty: bool,
    },
    /// Gives a table a key that it must not have yet.
    Add {
        path: Path,
        text: String,
        style: ValueStyle,
    },
    /// Renames a key, or the entry whose `name` is at that path, with whatever refers to it.
    Rename {
        path: Path,
        to: String,
    },
    /// Changes places with the next entry or key, or with the one before.
    Move {
        path: Path,
        is_up: bool,
    },
}

fn single(text: &str) -> Value {
    match (text.parse::<i64>(), text.parse::<bool>()) {
        (Ok(number), _) if number.to_string() == text => number.into(),
        (_, Ok(flag)) => flag.into(),
        _ => text.into(),
    }
}

fn value_of(text: &str, style: ValueStyle) -> Value {
    match (style, Vec::from_iter(comma_separated(text)).as_slice()) {
        (ValueStyle::Table, _) => InlineTable::new().into(),
        (ValueStyle::List, _) if text.contains(['[', '{']) => {
            let parsed = |text: &str| text.parse::<Value>().ok().filter(Value::is_array);
            parsed(text.trim()).or_else(|| parsed(&format!("[{text}]"))).unwrap_or_else(|| text.into())
        }
        (ValueStyle::List, items @ [_, _, ..]) => items.iter().map(|item| single(item)).collect::<Array>().into(),
        (ValueStyle::List, [only]) => single(only),
        _ => single(text),
    }
}

fn set(root: &mut Item, path: &[PathPart], mut value: Value) -> Option<()> {
    let (PathPart::Key(key), parent) = path.split_last()? else { return None };
    let parent = reach(root, parent)?;
    let table = parent.as_table_like_mut()?;
    let key = spelling(table, key);
    if let Some(old) = table.get_mut(&key).and_then(Item::as_value_mut) {
        *value.decor_mut() = old.decor().clone();
        *old = value;
        return Some(());
    }
    table.insert(&key, Item::Value(value));
    if let Some(inline) = parent.as_inline_table_mut() {
        inline.fmt();
    }
    Some(())
}

fn remove(root: &mut Item, path: &[PathPart]) -> Option<()> {
    let (last, above) = path.split_last()?;
    let is_left_empty = match (last, reach(root, above)?) {
        (PathPart::Index(index), Item::ArrayOfTables(tables)) if *index < tables.len() => {
            tables.remove(*index);
            tables.is_empty()
        }
        (PathPart::Index(index), Item::Value(Value::Array(values))) if *index < values.len() => {
            rearrange(values, |entries| _ = entries.remove(*index));
            values.is_empty()
        }
        (PathPart::Key(key), parent) => {
            let table = parent.as_table_like_mut()?;
            table.remove(&spelling(table, key));
            table.is_empty() && matches!(above.last(), Some(PathPart::Key(_)))
        }
        (PathPart::Index(_), _) => return None,
    };
    if is_left_empty { remove(root, above) } else { Some(()) }
}

fn append(root: &mut Item, path: &[PathPart], name: Option<&str>, copies: bool) -> Option<()> {
    let list = reach(root, path)?;
    *list = match std::mem::take(list) {
        Item::Table(table) if table.is_empty() && !copies && path.len() > 1 => Item::Value(Array::new().into()),
        Item::Table(table) if table.is_empty() && !copies => Item::ArrayOfTables(ArrayOfTables::new()),
        Item::Table(mut table) => {
            table.set_dotted(false);
            table.set_implicit(false);
            Item::ArrayOfTables(ArrayOfTables::from_iter([table]))
        }
        Item::Value(Value::InlineTable(table)) if table.is_empty() && !copies => Item::Value(Array::new().into()),
        Item::Value(lone @ Value::InlineTable(_)) => Item::Value(Array::from_iter([lone]).into()),
        other => other,
    };
    let last = match &*list {
        Item::ArrayOfTables(tables) => tables.iter().last().cloned().map(Table::into_inline_table),
        other => other.as_array()?.iter().last().and_then(Value::as_inline_table).cloned(),
    };
    let mut new = InlineTable::from_iter(name.map(|name| ("name", name)));
    for (key, value) in last.iter().flatten().filter(|(key, _)| copies && fold(key) != "name") {
        new.insert(key, value.clone());
    }
    new.fmt();
    match list {
        Item::ArrayOfTables(tables) => tables.push(new.into_table()),
        other => {
            rearrange(other.as_array_mut()?, |entries| entries.push(Entry::new(new.into())));
        }
    }
    Some(())
}

fn comments(text: &str) -> Vec<&str> {
    let tokens = toml_parser::Source::new(text).lex().filter(|token| token.kind() == TokenKind::Comment);
    tokens.map(|token| &text[token.span().start()..token.span().end()]).collect()
}

/// A comment goes with the key beside it, so those of a removed key are put back, on the line where the texts part.
fn with_lost_comments(old: &str, mut new: String) -> String {
    let mut lost = comments(old);
    let kept = comments(&new);
    for comment in kept {
        if let Some(index) = lost.iter().position(|other| *other == comment) {
            lost.remove(index);
        }
    }
    let alike = old.bytes().zip(new.bytes()).take_while(|(a, b)| a == b).count();
    let breaks = toml_parser::Source::new(&new).lex().filter(|token| token.kind() == TokenKind::Newline);
    let line = breaks.map(|token| token.span().end()).take_while(|&end| end <= alike).last().unwrap_or(0);
    new.insert_str(line, &String::from_iter(lost.iter().flat_map(|comment| [comment, "\n"])));
    new
}

fn is_taken(root: &mut Item, table: &[PathPart], name: &str) -> bool {
    reach(root, table)
        .and_then(|item| item.as_table_like())
        .is_some_and(|table| table.contains_key(&spelling(table, name)))
}

/// Makes edits other than `Enter`. An error is a sentence for the user.
pub fn applied(text: &str, edits: &[Edit]) -> Result<String, String> {
    let beyond_the_form = || "The form cannot change this part of the scenario. Change it in the text.".to_owned();
    let mut document: DocumentMut = forgive(text).parse().map_err(|_| beyond_the_form())?;
    for edit in edits {
        let root = document.as_item_mut();
        let new_name = match edit {
            Edit::Add { path, .. } if let [table @ .., PathPart::Key(name)] = &path[..] => Some((table, name)),
            Edit::Rename { path, to } if let [table @ .., PathPart::Key(old)] = &path[..] => {
                Some((table, to)).filter(|_| fold(old) != "name" && fold(old) != fold(to))
            }
            _ => None,
        };
        if let Some((_, name)) = new_name.filter(|(table, name)| is_taken(root, table, name)) {
            return Err(format!("There is a “{name}” here already, so nothing was changed. Choose another name."));
        }
        match edit {
            Edit::Set { path, text, style } | Edit::Add { path, text, style } => {
                set(root, path, value_of(text, *style))
            }
            Edit::Remove { path } => remove(root, path),
            Edit::Append { path, name, copies } => append(root, path, name.as_deref(), *copies),
            Edit::Rename { path, to } => rename(root, path, to),
            Edit::Move { path, is_up } => shift(root, path, *is_up),
            Edit::Enter { .. } => None,
        }
        .ok_or_else(beyond_the_form)?;
    }
    Ok(with_lost_comments(text, document.to_string()))
}
