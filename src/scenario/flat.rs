//! One cell on its own, and its keys as a flat list.

use super::address::Descent;
use super::cell::Parts;
use super::change::{Change, Leaf};
use super::fields::entry_name;
use super::{Address, Layer, Node, Scenario, Spelling, Word};
use crate::keys::{Setting, Value};
use crate::problem::Result;

/// A value that is no table, under its name in full, such as `foes.ghoul.count`.
pub struct FlatKey {
    pub path: String,
    pub typed: String,
    pub number: Option<f64>,
}

fn flatten(path: String, setting: &Setting, all: &mut Vec<FlatKey>) {
    match &setting.value {
        Value::Record(fields) => {
            let own = fields.iter().filter(|(name, field)| name != "name" || field.value.as_text().is_none());
            own.for_each(|(name, field)| flatten(format!("{path}.{name}"), field, all));
        }
        Value::List(entries) if entries.iter().any(|entry| matches!(entry.value, Value::Record(_))) => {
            let name_of =
                |(entry, number): (&Setting, usize)| entry_name(entry).map_or(number.to_string(), String::from);
            let names = Vec::from_iter(entries.iter().zip(1..).map(name_of));
            all.push(FlatKey { path: path.clone(), typed: names.join(", "), number: None });
            names.iter().zip(entries).for_each(|(name, entry)| flatten(format!("{path}.{name}"), entry, all));
        }
        Value::Formula(formula) if formula.literal().is_none() => {
            all.push(FlatKey { path, typed: formula.typed.clone(), number: None })
        }
        value => all.push(FlatKey { path, typed: value.canonical(), number: value.as_number() }),
    }
}

impl Address {
    /// What the key is if it is not given.
    pub fn default(&self) -> Option<&'static str> {
        let mut key = self.key;
        for step in &self.steps {
            if let Descent::Field(name) = step {
                key = key.entry_keys()?.iter().find(|field| field.path == name)?;
            }
        }
        key.default()
    }
}

impl Scenario {
    /// The keys that are given, and not those that have their defaults.
    pub fn flat_keys(&self, cell: usize) -> Vec<FlatKey> {
        let mut all = Vec::new();
        self.given(cell).iter().for_each(|(path, setting)| flatten((*path).into(), setting, &mut all));
        all
    }

    pub fn address_of(&self, key: &FlatKey) -> Option<Address> {
        Address::of(&self.systems(), &Word::argument("", &key.path), Spelling::Full).ok()
    }

    /// A scenario of just this cell, with no report. Its dice are other than the cell's.
    pub fn only(&self, cell: usize) -> Self {
        let own = self.as_read_by(self.system_of(cell));
        let Parts { layers: [variant, caster, target], swept } = own.parts(cell);
        let mut changes = variant.changes.clone();
        for (sweep, setting) in swept.into_iter().rev() {
            let node = Node::single(&setting.value.canonical(), &sweep.place);
            changes.push(Change {
                address: sweep.address.clone(),
                place: sweep.place.clone(),
                setting: Some(setting.clone()),
                node,
            });
        }
        Self {
            variants: vec![Layer::new(format!("cell {cell}"), variant.place.clone(), changes)],
            casters: vec![caster.clone()],
            targets: vec![target.clone()],
            sweeps: Vec::new(),
            translations: Vec::new(),
            tables: None,
            charts: None,
            solves: Vec::new(),
            expects: Vec::new(),
            ..own.clone()
        }
    }

    /// A scenario of one cell, with one key changed.
    pub fn with_value(mut self, address: &Address, text: &str) -> Result<Self> {
        let place = Word::argument(&address.to_string(), text).place;
        let change =
            Change::of(Leaf { address: address.clone(), place: place.clone(), node: &Node::single(text, &place) })?;
        self.variants[0].name += &format!(", {address} = {text}");
        self.variants[0].changes.push(change);
        Ok(self)
    }
}
