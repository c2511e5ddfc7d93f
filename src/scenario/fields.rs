//! Reads nodes as the kinds of value that their keys take.

use std::collections::HashSet;

use super::node::{Node, Shape};
use super::{Word, layout};
use crate::dice::Bounds;
use crate::keys::{Absent, Key, Kind, Setting, Value, read_number, read_range};
use crate::limits;
use crate::problem::{Hint, Home, Place, Problem, Result};
use crate::words::{comma_separated, counted, fold, grouped, shorten, suggest};

/// A table whose keys all come from a fixed list, each at most once.
pub struct Fields<'a> {
    pub place: &'a Place,
    given: Vec<(&'static Key, &'a Node)>,
}

pub fn given_twice(key: &str, place: &Place) -> Problem {
    Problem::new(format!("`{key}` is given twice"), "keep one of them").at(place)
}

pub fn too_many_keys(place: &Place) -> Problem {
    Problem::new(format!("this passes the limit of {} keys", grouped(limits::KEYS)), "use fewer").at(place)
}

impl<'a> Fields<'a> {
    pub fn of(node: &'a Node, what: &str, keys: &'static [Key]) -> Result<Self> {
        Self::with_help(node, what, keys, |word| layout::belongs_at_top(&fold(word)))
    }

    /// `help` may know where a key that is unknown here belongs.
    pub fn with_help(
        node: &'a Node,
        what: &str,
        keys: &'static [Key],
        help: impl Fn(&str) -> Option<String>,
    ) -> Result<Self> {
        let mut given: Vec<(&Key, &Node)> = Vec::new();
        for (Word { text, place }, value) in node.entries(what)? {
            let Some(key) = keys.iter().find(|key| key.path == fold(text)) else {
                let remedy = help(text).unwrap_or_else(|| suggest(text, keys.iter().map(|key| key.path)));
                return Err(Problem::new(format!("unknown key `{}` in {what}", shorten(text, 60)), remedy).at(place));
            };
            if given.iter().any(|(known, _)| known.path == key.path) {
                return Err(given_twice(key.path, place));
            }
            given.push((key, value));
        }
        let is_missing =
            |key: &&Key| matches!(key.absent, Absent::Required) && given.iter().all(|g| g.0.path != key.path);
        if let Some(Key { path, about, .. }) = keys.iter().find(is_missing) {
            let hint = Hint::FillIn { path: path.to_string(), home: Home::Entry };
            return Err(Problem::new(format!("{what} has no `{path}` ({about})"), hint).at(&node.place));
        }
        Ok(Self { place: &node.place, given })
    }

    pub fn node(&self, name: &str) -> Option<&'a Node> {
        self.given.iter().find(|(key, _)| key.path == name).map(|(_, node)| *node)
    }

    pub fn required(&self, name: &str) -> &'a Node {
        self.node(name).expect("a missing key was refused")
    }

    pub fn value(&self, name: &str) -> Result<Option<Value>> {
        let given = self.given.iter().find(|(key, _)| key.path == name);
        given.map(|(key, node)| read_plain(key.kind, node, name)).transpose()
    }

    pub fn items(&self, name: &str) -> &'a [Node] {
        self.node(name).map(Node::items).unwrap_or_default()
    }

    pub fn word(&self, name: &str) -> Result<Option<Word>> {
        self.node(name).map(Word::of).transpose()
    }

    pub fn words(&self, name: &str) -> Result<Vec<Word>> {
        self.items(name).iter().map(Word::of).collect()
    }
}

/// `read`, for a key that belongs to no cell, and so has no numbers for a formula to read.
pub fn read_plain(kind: Kind, node: &Node, name: &str) -> Result<Value> {
    match read(kind, node, name)?.value {
        Value::Formula(_) => kind
            .read_value(node.text()?, &node.place)
            .map_err(|problem| problem.about(format!("`{name}`")).at(&node.place)),
        value => Ok(value),
    }
}

/// Reads the value of the key called `name`.
pub fn read(kind: Kind, node: &Node, name: &str) -> Result<Setting> {
    let place = node.place.clone();
    let named = |problem: Problem| problem.about(format!("`{name}`")).at(&place);
    if let Some(list) = without_brackets(kind, node) {
        return read(kind, &list, name);
    }
    let value = match (kind, &node.shape) {
        (Kind::List { of, least, most }, shape) => {
            let is_one_point = matches!((of, shape), (Kind::Point, Shape::List(items)) if items.first().is_some_and(|item| item.text().is_ok()));
            let items = if is_one_point { std::slice::from_ref(node) } else { node.items() };
            if items.len() < least {
                let cause = format!("the list has only {}", counted(items.len(), "item"));
                return Err(named(Problem::new(cause, format!("give at least {least}: it takes {}", kind.describe()))));
            } else if items.len() > most {
                let cause = format!("the list passes the limit of {}", counted(most, "item"));
                return Err(named(Problem::new(cause, "shorten it")));
            }
            let items = items.iter().map(|item| read(*of, item, name)).collect::<Result<Vec<_>>>()?;
            distinct_names(&items)?;
            Value::List(items)
        }
        (Kind::Point, Shape::List(items)) if items.len() == 2 => {
            Value::Point([coordinate(&items[0]).map_err(named)?, coordinate(&items[1]).map_err(named)?])
        }
        (Kind::Record(keys), Shape::Table(_)) => {
            let fields = Fields::of(node, &format!("this entry of `{name}`"), keys)?;
            let field =
                |key: &Key| Some(read(key.kind, fields.node(key.path)?, key.path).map(|s| (key.path.into(), s)));
            Value::Record(keys.iter().filter_map(field).collect::<Result<_>>()?)
        }
        (Kind::Formulas, Shape::Table(entries)) => Value::Record(named_values(entries, Kind::OpenFormula)?),
        (Kind::Lookups, Shape::Table(entries)) => Value::Record(named_values(entries, Kind::Ranges)?),
        (Kind::Ranges, Shape::Table(entries)) => {
            Value::Record(ranges(entries, name).map_err(|problem| problem.at(&place))?)
        }
        (_, Shape::Single(text)) => return kind.read(text, &place).map_err(named),
        (_, Shape::List(_)) if kind.takes_whole_numbers() => {
            let remedy = format!("it takes {}", kind.describe());
            return Err(named(Problem::new("this takes one value, not a list", remedy).also(Hint::Sweep)));
        }
        _ => return Err(named(kind.mismatch())),
    };
    Ok(Setting { value, place })
}

/// A list of numbers, or a point, that was typed as `8, 10, 12`.
fn without_brackets(kind: Kind, node: &Node) -> Option<Node> {
    let text = node.text().ok()?;
    let is_several = match kind {
        Kind::List { of, .. } => of.takes_whole_numbers() && text.contains(',') && read_number(text).is_err(),
        Kind::Point => text.contains(','),
        _ => false,
    };
    let items = comma_separated(text);
    let shape = Shape::List(items.map(|item| Node::single(item, &node.place)).collect());
    is_several.then(|| Node { place: node.place.clone(), shape })
}

fn coordinate(node: &Node) -> Result<f64> {
    let number = read_number(node.text()?).map_err(|problem| problem.at(&node.place))?;
    if number.abs() > limits::STATISTIC as f64 {
        let cause = format!("{} passes the limit of {}", node.as_typed(), grouped(limits::STATISTIC));
        return Err(Problem::new(cause, "measure from a nearer point").at(&node.place));
    }
    Ok(number)
}

fn named_values(entries: &[(Word, Node)], kind: Kind) -> Result<Vec<(String, Setting)>> {
    if let Some((extra, _)) = entries.get(limits::KEYS) {
        return Err(too_many_keys(&extra.place));
    }
    let mut seen = HashSet::new();
    let one = |(word, node): &(Word, Node)| match fold(&word.text) {
        name if seen.insert(name.clone()) => read(kind, node, &name).map(|setting| (name, setting)),
        name => Err(given_twice(&name, &word.place)),
    };
    entries.iter().map(one).collect()
}

/// The rows of a lookup, each under its range as typed.
fn ranges(entries: &[(Word, Node)], table: &str) -> Result<Vec<(String, Setting)>> {
    if let Some((extra, _)) = entries.get(limits::KEYS) {
        return Err(too_many_keys(&extra.place));
    } else if entries.is_empty() {
        return Err(Problem::new(format!("`{table}` has no rows"), format!("write {}", Kind::Ranges.describe())));
    }
    let mut rows = Vec::new();
    let mut taken = Vec::<(Bounds, &str)>::new();
    for (Word { text, place }, node) in entries {
        let range = read_range(text).map_err(|problem| problem.about(format!("`{table}`")).at(place))?;
        if let Some((other, typed)) = taken.iter().find(|(other, _)| other.low <= range.high && range.low <= other.high)
        {
            let shared =
                if range.low.max(other.low) > i64::MIN { range.low.max(other.low) } else { range.high.min(other.high) };
            let cause = format!("`{table}`: the ranges `{typed}` and `{text}` both hold {shared}");
            return Err(Problem::new(cause, "give each number just one row").at(place));
        }
        taken.push((range, text));
        rows.push((text.clone(), read(Kind::OpenFormula, node, table)?));
    }
    Ok(rows)
}

pub fn entry_name(entry: &Setting) -> Option<&str> {
    entry.value.field("name")?.value.as_text()
}

pub fn distinct_names(entries: &[Setting]) -> Result<()> {
    let mut seen = HashSet::new();
    // A dungeon may have skeletons in several of its rooms.
    let scene = |entry: &Setting| entry.value.field("scene").map_or("1".into(), |scene| scene.value.canonical());
    match entries.iter().find(|entry| entry_name(entry).is_some_and(|name| !seen.insert((fold(name), scene(entry))))) {
        Some(repeat) => {
            let cause = format!("two entries are named `{}`", entry_name(repeat).unwrap_or_default());
            Err(Problem::new(cause, "give each a name of its own")
                .at(repeat.value.field("name").map(|name| &name.place)))
        }
        None => Ok(()),
    }
}
