//! One key set or unset. A cell is made by applying changes in turn.

use std::borrow::Cow;

use super::address::Descent;
use super::fields::{self, entry_name};
use super::node::{Node, Shape};
use super::{Address, Spelling, Word};
use crate::keys::{Kind, Setting, System, Value};
use crate::limits;
use crate::problem::{Place, Problem, Result};
use crate::words::fold;

#[derive(Debug, Clone)]
pub struct Change {
    pub address: Address,
    /// Where the key is named.
    pub place: Place,
    /// `None` removes the key.
    pub setting: Option<Setting>,
    /// The value as it was typed, which another system may read in its own way.
    pub node: Node,
}

/// A cell's keys, by path.
pub type Given<'a> = Vec<(&'a str, Cow<'a, Setting>)>;

/// A key that was found among nested tables, with its value still unread.
pub struct Leaf<'a> {
    pub address: Address,
    pub place: Place,
    pub node: &'a Node,
}

/// Adds the keys under `path` to `found`, whether they were nested or dotted.
pub fn leaves<'a>(systems: &[&'static System], path: &[Word], node: &'a Node, found: &mut Vec<Leaf<'a>>) -> Result<()> {
    let address = Address::of_path(systems, path, Spelling::Full)?;
    let place = &path[path.len() - 1].place;
    let is_opened = |address: &Address| match (address.kind, &node.shape) {
        (Kind::Record(_) | Kind::Formulas | Kind::Lookups, Shape::Table(_)) => true,
        // Otherwise this is a lone entry whose list's brackets were left off.
        (Kind::List { of: Kind::Record(keys), .. }, Shape::Table(entries)) => {
            entries.iter().all(|(word, inner)| {
                matches!(inner.shape, Shape::Table(_)) || keys.iter().all(|key| key.path != fold(&word.text))
            }) && entries.iter().any(|(word, inner)| word.text.contains('.') || matches!(inner.shape, Shape::Table(_)))
        }
        _ => false,
    };
    match address {
        Some(address) if !is_opened(&address) => add_leaf(Leaf { address, place: place.clone(), node }, found),
        _ => node
            .entries(&format!("`{}`", path[path.len() - 1].text))?
            .iter()
            .try_for_each(|(word, inner)| leaves(systems, &[path, &word.segments()].concat(), inner, found)),
    }
}

fn add_leaf<'a>(leaf: Leaf<'a>, found: &mut Vec<Leaf<'a>>) -> Result<()> {
    let Leaf { address, place, .. } = &leaf;
    if found.len() == limits::KEYS {
        return Err(fields::too_many_keys(place));
    } else if found.iter().any(|other| other.address.is(address)) {
        return Err(fields::given_twice(&address.to_string(), place));
    } else if let Some(other) = found.iter().find(|other| other.address.excludes(address)) {
        return Err(exclusion(address, &other.address).at(place));
    }
    found.push(leaf);
    Ok(())
}

pub fn exclusion(one: &Address, other: &Address) -> Problem {
    Problem::new(format!("`{one}` and `{other}` exclude each other"), "keep one of them")
}

impl Change {
    pub fn of(Leaf { address, place, node }: Leaf) -> Result<Self> {
        let setting = fields::read(address.kind, node, &address.to_string())?;
        Ok(Self { address, place, setting: Some(setting), node: node.clone() })
    }

    pub fn typed(&self) -> String {
        self.node.as_typed()
    }

    pub fn apply<'a>(&'a self, given: &mut Given<'a>) {
        apply(&self.address, self.setting.as_ref(), given);
    }
}

pub fn apply<'a>(address: &'a Address, setting: Option<&'a Setting>, given: &mut Given<'a>) {
    let position = given.iter().position(|(path, _)| *path == address.root);
    let old = position.map(|position| given.swap_remove(position).1);
    let amended = setting.and_then(|rows| amended_lookup(address, rows, old.as_deref()?));
    let new = match address.steps.as_slice() {
        [] => setting.map(Cow::Borrowed),
        steps => changed(old.map(Cow::into_owned), steps, amended.as_ref().or(setting)).map(Cow::Owned),
    };
    if setting.is_some() {
        given.retain(|(path, _)| !address.key.excludes.contains(path));
    }
    given.extend(new.map(|setting| (address.root.as_str(), setting)));
}

/// New rows go in front of a lookup's old ones, which still serve for every other number.
fn amended_lookup(address: &Address, new: &Setting, lookups: &Setting) -> Option<Setting> {
    let (Kind::Ranges, [Descent::Field(name)]) = (address.kind, &address.steps[..]) else { return None };
    let (Value::Record(rows), Value::Record(old)) = (&new.value, &lookups.value.field(name)?.value) else {
        return None;
    };
    Some(Setting { value: Value::Record([&rows[..], old].concat()), place: new.place.clone() })
}

/// `whole`, with the part that `steps` lead to replaced or removed. A missing entry is left missing.
fn changed(whole: Option<Setting>, steps: &[Descent], part: Option<&Setting>) -> Option<Setting> {
    let Some((step, rest)) = steps.split_first() else { return part.cloned() };
    let mut whole = match step {
        Descent::Field(_) => {
            whole.or_else(|| Some(Setting { value: Value::Record(Vec::new()), place: part?.place.clone() }))?
        }
        Descent::Entry(_) => whole?,
    };
    match (step, &mut whole.value) {
        (Descent::Entry(name), Value::List(entries)) => {
            if let Some(&index) = places_of(entries, name).first() {
                let new = changed(Some(entries[index].clone()), rest, part);
                entries.splice(index..=index, new);
            }
        }
        (Descent::Field(name), Value::Record(fields)) => {
            let index = fields.iter().position(|(field, _)| field == name).unwrap_or(fields.len());
            let old = (index < fields.len()).then(|| fields.remove(index).1);
            fields.splice(index..index, changed(old, rest, part).map(|setting| (name.clone(), setting)));
        }
        _ => unreachable!("steps follow the kind of their key"),
    }
    Some(whole)
}

/// The entries of a list that a name stands for. A number that is no entry's name counts them from 1.
pub fn places_of(entries: &[Setting], name: &str) -> Vec<usize> {
    let is_named = |&place: &usize| entry_name(&entries[place]).is_some_and(|own| fold(own) == fold(name));
    let named = Vec::from_iter((0..entries.len()).filter(is_named));
    match name.parse::<usize>() {
        Ok(number) if named.is_empty() && (1..=entries.len()).contains(&number) => vec![number - 1],
        _ => named,
    }
}
