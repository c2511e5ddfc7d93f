//! A scenario's text as a form, made from its system's own keys. The text is the only state: each control carries the
//! edit that it makes, and the form is made again after every change.

mod edit;
mod enter;
mod fields;
mod hints;
mod order;
mod path;
mod ranges;
mod rename;
mod sections;
mod tables;
#[cfg(test)]
mod tests;
mod variants;

pub use edit::Edit;
pub use enter::edited;
pub use hints::{Hints, hints, numbers_of};
use serde::Serialize;

use self::edit::ValueStyle;
use self::path::Path;
use super::notice::Span;
use crate::keys::System;
use crate::page::controls::Choice;
use crate::problem::Place;
use crate::scenario::Node;

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Item {
    Field(Box<Field>),
    Group(Group),
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Field {
    /// The key in full, as messages have it.
    pub name: String,
    pub label: String,
    pub help: String,
    pub path: Path,
    pub style: ValueStyle,
    pub input: Input,
    /// For a menu.
    pub options: Vec<Choice>,
    pub value: Option<String>,
    /// What applies while it is empty.
    pub placeholder: String,
    pub span: Option<Span>,
    /// It is shown only if it has a value, or some cell reads this key.
    pub read_as: Option<&'static str>,
    /// Emptying it does not remove the key; a button does.
    pub is_removable: bool,
    /// Whether its label is a name of the user's own.
    pub can_be_renamed: bool,
    pub moves: Moves,
    /// For a whole number: what a step up adds to it, and the least that a step down may leave.
    pub step: Option<(i64, i64)>,
    /// Where its values stand, if they are a range.
    #[serde(skip)]
    pub swept: Option<Path>,
}

/// Which ways something can be moved in its list.
#[derive(Debug, Default, Clone, Copy, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Moves {
    pub up: bool,
    pub down: bool,
}

impl Moves {
    fn at(index: usize, count: usize) -> Self {
        Self { up: index > 0, down: index + 1 < count }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Input {
    Text,
    Number,
    Lines,
    Menu,
    Measures,
    Axes,
}

#[derive(Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Group {
    pub label: String,
    pub help: String,
    pub path: Path,
    pub items: Vec<Item>,
    pub actions: Vec<Action>,
    pub read_as: Option<&'static str>,
    pub span: Option<Span>,
    pub is_removable: bool,
    pub can_be_renamed: bool,
    pub moves: Moves,
    pub starts_folded: bool,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Action {
    Button {
        label: String,
        edits: Vec<Edit>,
    },
    Menu {
        label: String,
        options: Vec<MenuEntry>,
    },
    /// Asks for a name, and gives it this value in the table at `path`.
    Naming {
        label: String,
        path: Path,
        value: &'static str,
        style: ValueStyle,
    },
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct MenuEntry {
    pub label: String,
    pub read_as: Option<&'static str>,
    pub edits: Vec<Edit>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Form {
    pub system: &'static str,
    pub credit: &'static str,
    pub groups: Vec<Group>,
}

/// A longer text is slower to make a form of than the keyboard allows.
const MOST_BYTES: usize = 40_000;

/// `None` if the text is too long, is not TOML or names no system.
fn read(text: &str) -> Option<(&'static System, Node)> {
    let root = Some(text)
        .filter(|text| text.len() <= MOST_BYTES)
        .and_then(|text| Node::of_file(&Place::whole("", text)).ok())?;
    Some((System::named(root.find("system")?.1.text().ok()?).ok()?, root))
}

/// `sheets` are the spreadsheets that it could use.
pub fn form_of(text: &str, sheets: &[String]) -> Option<Form> {
    let (system, root) = read(text)?;
    Some(Form { system: system.title, credit: system.credit, groups: sections::all(system, &root, sheets) })
}
