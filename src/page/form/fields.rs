//! The fields for one key, by its kind.

use super::edit::{Edit, ValueStyle};
use super::path::{Path, PathPart};
use super::{Action, Field, Group, Input, Item, Moves};
use crate::keys::{Absent, Key, Kind, Value, other_spelling};
use crate::limits;
use crate::page::controls::Choice;
use crate::page::notice::Span;
use crate::problem::Place;
use crate::scenario::{Node, Shape, value_in_words};
use crate::words::{capitalised, fold, in_sentence};

/// A list with more entries than this is left to the text.
const MOST_ENTRIES: usize = 40;

/// Where a value stands in the file, or would.
#[derive(Clone)]
pub struct Slot<'a> {
    pub path: Path,
    /// The key in full. A list's entry has its name in it.
    pub name: String,
    pub node: Option<&'a Node>,
    /// The tables around it, from the outermost.
    pub within: Vec<&'a Node>,
}

impl<'a> Slot<'a> {
    pub fn root(node: &'a Node) -> Self {
        Self { path: Vec::new(), name: String::new(), node: Some(node), within: Vec::new() }
    }

    pub fn span(&self) -> Option<Span> {
        self.node.map(|node| Span::of(&node.place))
    }

    pub fn child(&self, key: &str) -> Self {
        let other = other_spelling(&format!("{}.{key}", self.name)).and_then(|path| path.rsplit('.').next());
        let found = self.node.and_then(|node| node.find(key).or_else(|| node.find(other?)));
        let path = [self.path.clone(), vec![PathPart::Key(found.map_or(key, |(word, _)| &word.text).into())]].concat();
        let name = if self.name.is_empty() { key.into() } else { format!("{}.{key}", self.name) };
        let within = self.within.iter().copied().chain(self.node).collect();
        Self { path, name, node: found.map(|(_, node)| node), within }
    }

    /// `path` is dotted.
    pub fn descendant(&self, path: &str) -> Self {
        path.split('.').fold(self.clone(), |slot, key| slot.child(key))
    }

    /// The keys of the table here, as they were typed.
    pub fn keys(&self) -> Vec<&'a str> {
        let entries = self.node.and_then(|node| node.entries("").ok()).unwrap_or_default();
        entries.iter().map(|(word, _)| word.text.as_str()).collect()
    }

    /// Those of the list here. A lone table is a list of one.
    pub fn entries(&self) -> Vec<Self> {
        let Some(Node { shape: Shape::List(items), .. }) = self.node else {
            return Vec::from_iter(self.node.map(|_| self.clone()));
        };
        let entry = |(index, node)| Self {
            path: [self.path.clone(), vec![PathPart::Index(index)]].concat(),
            node: Some(node),
            ..self.clone()
        };
        items.iter().enumerate().take(MOST_ENTRIES).map(entry).collect()
    }

    /// Whether a key that belongs here has a value, or could bear on the entries around it.
    fn is_worth_showing(&self, key: &Key) -> bool {
        let Some((other, values)) = key.only_with.filter(|_| self.node.is_none()) else { return true };
        let typed = self.within.iter().rev().find_map(|table| table.find(other)?.1.text().ok());
        typed.is_some_and(|typed| values.iter().any(|value| fold(value) == fold(typed)))
    }

    pub fn own_name(&self) -> Option<&'a str> {
        self.node?.find("name")?.1.text().ok()
    }

    /// Such as "Caster 2", for a new entry of the list here.
    pub fn free_name(&self, noun: &str) -> Option<String> {
        let entries = self.entries();
        let is_free = |name: &String| entries.iter().all(|entry| entry.own_name().map(fold) != Some(fold(name)));
        (entries.len() + 1..).map(|number| format!("{noun} {number}")).find(is_free)
    }

    /// A word on the entries that the form leaves out.
    pub fn overflow(&self) -> String {
        match self.node.map_or(0, |node| node.items().len()) {
            ..=MOST_ENTRIES => String::new(),
            count => format!("These are the first {MOST_ENTRIES} of {count}; the text has the rest."),
        }
    }
}

pub fn text_of(node: &Node) -> String {
    match &node.shape {
        Shape::Single(text) => text.clone(),
        Shape::List(items) if items.iter().all(|item| item.text().is_ok()) => {
            Vec::from_iter(items.iter().map(text_of)).join(", ")
        }
        // With no brackets around them all, one more can be typed at the end.
        Shape::List(items) if items.len() > 1 => Vec::from_iter(items.iter().map(Node::as_toml)).join(", "),
        _ => node.as_toml(),
    }
}

fn options_of(kind: Kind) -> Vec<Choice> {
    match kind {
        Kind::Flag => vec![Choice::new("true", "yes"), Choice::new("false", "no")],
        Kind::Choice(words, _) => {
            words.iter().map(|word| Choice::new(*word, value_in_words(word).replace('-', " "))).collect()
        }
        _ => Vec::new(),
    }
}

/// A menu's value in its usual spelling.
fn chosen(kind: Kind, typed: String) -> String {
    match (kind, kind.read(&typed, &Place::whole("", &typed)).map(|setting| setting.value)) {
        (Kind::Flag, Ok(Value::Flag(flag))) => flag.to_string(),
        (Kind::Choice(words, _), _) => {
            words.iter().find(|word| fold(word) == fold(&typed)).map_or(typed, |word| (*word).into())
        }
        _ => typed,
    }
}

fn placeholder(key: &Key, options: &[Choice]) -> String {
    match key.absent {
        Absent::Required => "needed".into(),
        Absent::RequiredFor(case) => format!("needed {}", case.replace('`', "")),
        Absent::Optional(words) => words.replace(['`', '"'], ""),
        Absent::Default(text) => {
            options.iter().find(|option| option.value == text).map_or(text, |own| &own.label).into()
        }
        Absent::Follows(leader) => format!("as {}", in_sentence(leader.label)),
    }
}

pub fn field(slot: &Slot, key: &Key) -> Field {
    let options = options_of(key.kind);
    let input = match (key.kind, key.path) {
        _ if !options.is_empty() => Input::Menu,
        (Kind::Whole { least: 0.., .. } | Kind::Percent, _) => Input::Number,
        (_, "notes") => Input::Lines,
        (_, "measure" | "measures") => Input::Measures,
        (_, "rows" | "columns" | "x" | "series" | "along") => Input::Axes,
        _ => Input::Text,
    };
    let takes = match key.kind {
        Kind::Point => " Write it as x, y.".into(),
        Kind::List { of: Kind::Point, .. } => " Write it as [x, y], [x, y].".into(),
        Kind::List { of: Kind::Text, .. } | Kind::Text | Kind::TextOrWhole | Kind::OpenFormula => String::new(),
        Kind::List { .. } => " Put commas between them.".into(),
        _ if input != Input::Text => String::new(),
        kind => format!(" It takes {}.", kind.describe()),
    };
    let about = if key.about.is_empty() { String::new() } else { capitalised(key.about) + "." };
    let is_list =
        matches!(key.kind, Kind::List { .. } | Kind::Point) || slot.node.is_some_and(|node| node.text().is_err());
    Field {
        name: slot.name.clone(),
        label: capitalised(key.label),
        help: format!("{about}{takes} {}", key.reason).trim().into(),
        path: slot.path.clone(),
        style: if is_list { ValueStyle::List } else { ValueStyle::Single },
        input,
        value: slot.node.map(|node| chosen(key.kind, text_of(node))),
        placeholder: placeholder(key, &options),
        options,
        span: slot.span(),
        read_as: None,
        is_removable: false,
        can_be_renamed: false,
        moves: Moves::default(),
        step: step_of(key.kind),
        swept: None,
    }
}

fn step_of(kind: Kind) -> Option<(i64, i64)> {
    match kind {
        Kind::Percent => Some((5, 0)),
        Kind::Whole { least, .. } => Some((1, least)),
        Kind::Number | Kind::RolledStatistic | Kind::WordOrSum(..) | Kind::ChanceOr(_) => Some((1, 0)),
        Kind::Text | Kind::TextOrWhole => None,
        _ => kind.takes_whole_numbers().then_some((1, -limits::STATISTIC)),
    }
}

const OWN_KEY: Key = Key::new("", "", Kind::OpenFormula, "").optional();

/// A key that the user named, or mistyped.
pub fn own_field(table: &Slot, key: &str) -> Field {
    Field { label: key.into(), is_removable: true, can_be_renamed: true, ..field(&table.child(key), &OWN_KEY) }
}

pub fn naming(slot: &Slot, label: &str, value: &'static str, style: ValueStyle) -> Action {
    Action::Naming { label: label.into(), path: slot.path.clone(), value, style }
}

/// The fields of a table with these keys, and then of any others that it has.
pub fn record(slot: &Slot, keys: &[Key]) -> Vec<Item> {
    let own = |key: &Key| slot.child(key.path.rsplit('.').next().unwrap_or_default());
    let mut items =
        Vec::from_iter(keys.iter().filter(|key| own(key).is_worth_showing(key)).map(|key| item(&own(key), key)));
    let paths = Vec::from_iter(keys.iter().map(|key| own(key).path));
    let others = slot.keys().into_iter().filter(|key| !paths.contains(&slot.child(key).path));
    items.extend(others.map(|key| Item::Field(own_field(slot, key).into())));
    items
}

/// A table from the user's own names to values.
pub fn named_values(slot: &Slot, group: Group, adding: &str, value: &'static str) -> Group {
    let keys = slot.keys();
    let item = |(index, key): (usize, &&str)| {
        Item::Field(Field { moves: Moves::at(index, keys.len()), ..own_field(slot, key) }.into())
    };
    let items = keys.iter().enumerate().map(item).collect();
    Group { items, actions: vec![naming(slot, adding, value, ValueStyle::Single)], ..group }
}

/// A list of tables, with a button that adds one.
pub fn list(slot: &Slot, group: Group, keys: &[Key], adding: &str) -> Group {
    let mut items = Vec::new();
    let entries = slot.entries();
    let count = entries.len();
    for (entry, number) in entries.into_iter().zip(1_usize..) {
        let label = entry.own_name().map_or(format!("No. {number}"), String::from);
        let entry = Slot {
            name: format!("{}.{}", slot.name, entry.own_name().map_or(number.to_string(), String::from)),
            ..entry
        };
        let fields = record(&entry, keys);
        items.push(Item::Group(Group {
            label,
            span: entry.span(),
            moves: Moves::at(number - 1, count),
            path: entry.path,
            items: fields,
            is_removable: true,
            ..Group::default()
        }));
    }
    let needs_a_name = keys.iter().any(|key| key.path == "name" && matches!(key.absent, Absent::Required));
    let name = slot.free_name("new").filter(|_| needs_a_name);
    let edits = vec![Edit::Append { path: slot.path.clone(), name, copies: false }];
    let help = format!("{} {}", group.help, slot.overflow()).trim().into();
    Group { items, help, actions: vec![Action::Button { label: adding.into(), edits }], ..group }
}

pub fn item(slot: &Slot, key: &Key) -> Item {
    // Only a cell's own keys have a table in front.
    let read_as = Some(key.path).filter(|path| path.contains('.'));
    let label = capitalised(key.label);
    let help = capitalised(key.about) + ".";
    let group = Group { label, help, path: slot.path.clone(), span: slot.span(), read_as, ..Group::default() };
    let rows = |slot: &Slot, group| named_values(slot, group, "A new row, such as 4..5", "0");
    Item::Group(match key.kind {
        Kind::Record([]) | Kind::Formulas => named_values(slot, group, "Name a new one", "0"),
        Kind::Record(keys) => Group { items: record(slot, keys), starts_folded: slot.node.is_none(), ..group },
        Kind::List { of: Kind::Record(keys), .. } => {
            let mut group = list(slot, group, keys, &format!("Add to the {}", in_sentence(key.label)));
            if let (Some(shortcut), [Action::Button { edits, .. }], None) =
                (key.supersedes, &mut group.actions[..], slot.node)
            {
                let given = slot
                    .within
                    .first()
                    .map(|root| Slot::root(root).descendant(shortcut))
                    .filter(|given| given.node.is_some());
                edits.extend(given.map(|given| Edit::Remove { path: given.path }));
            }
            group
        }
        Kind::Ranges => rows(slot, group),
        Kind::Lookups => {
            let lookup = |name: &str| {
                let own = slot.child(name);
                let group = Group {
                    label: name.into(),
                    path: own.path.clone(),
                    span: own.span(),
                    is_removable: true,
                    can_be_renamed: true,
                    ..Group::default()
                };
                Item::Group(rows(&own, group))
            };
            let actions = vec![naming(slot, "Name a new table", "", ValueStyle::Table)];
            Group { items: slot.keys().into_iter().map(lookup).collect(), actions, ..group }
        }
        _ => return Item::Field(Field { read_as, ..field(slot, key) }.into()),
    })
}

/// Every field under these items, at any depth.
pub fn each_field<'a>(items: &'a mut [Item], found: &mut Vec<&'a mut Field>) {
    for item in items {
        match item {
            Item::Field(field) => found.push(field),
            Item::Group(group) => each_field(&mut group.items, found),
        }
    }
}
