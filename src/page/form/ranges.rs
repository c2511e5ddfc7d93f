//! Keys that are named away from their own tables: in a sweep, in a variant, or among those to tune.

use super::edit::{Edit, ValueStyle};
use super::fields::{self, Slot};
use super::path::PathPart;
use super::{Field, Group, Input, Item, MenuEntry};
use crate::keys::{Key, Kind, System};
use crate::page::controls::Choice;
use crate::scenario::{Address, Node, Shape, Spelling, Word, layout};
use crate::words::{capitalised, fold};

const SEVERAL: &str = " For several values write 1..6, 0..100 by 5, or 2, 4, 8.";

pub fn address(system: &'static System, name: &str) -> Option<Address> {
    Address::of(&[system], &Word::argument("", name), Spelling::Full).ok()
}

/// The keys under a table, whether they are nested or dotted.
pub fn leaves<'a>(system: &'static System, table: &Slot<'a>) -> Vec<Slot<'a>> {
    let mut found = Vec::new();
    for slot in table.keys().into_iter().map(|key| table.child(key)) {
        let is_whole = address(system, &slot.name).is_some_and(|address| matches!(address.kind, Kind::Ranges));
        match slot.node {
            Some(Node { shape: Shape::Table(_), .. }) if !is_whole => found.extend(leaves(system, &slot)),
            _ => found.push(slot),
        }
    }
    found
}

/// Those of a table, or of each in a list of tables.
pub fn leaves_of_entries<'a>(system: &'static System, slot: &Slot<'a>) -> Vec<Slot<'a>> {
    let of_entry = |table: Slot<'a>| leaves(system, &Slot { name: String::new(), ..table });
    slot.entries().into_iter().flat_map(of_entry).collect()
}

/// The field, or group, for one leaf.
pub fn leaf_item(system: &'static System, slot: &Slot, takes_several: bool) -> Item {
    let address = address(system, &slot.name);
    let label = address.as_ref().map_or(slot.name.clone(), |address| capitalised(&address.label));
    let mut key = address.map_or(Key::new("", "", Kind::Text, ""), |address| {
        let mut key = if address.steps.is_empty() { *address.key } else { Key::new("", "", Kind::Text, "") };
        key.kind = address.kind;
        key
    });
    (key.path, key.reason) = ("", "");
    let mut item = if takes_several { Item::Field(fields::field(slot, &key).into()) } else { fields::item(slot, &key) };
    match &mut item {
        Item::Field(field) if takes_several => {
            (field.label, field.is_removable) = (label, true);
            (field.style, field.input, field.step) = (ValueStyle::List, Input::Text, None);
            field.help += SEVERAL;
        }
        Item::Field(field) => (field.label, field.is_removable) = (label, true),
        Item::Group(group) => (group.label, group.is_removable) = (label, true),
    }
    item
}

fn present_value(field: &Field, address: &Address) -> String {
    let default = address.key.default().filter(|_| address.steps.is_empty());
    let option = field.options.first().map(|option| option.value.as_str());
    field.value.as_deref().or(default).or(option).unwrap_or("1").into()
}

/// A few values around the present one.
fn several_values(field: &Field, address: &Address) -> String {
    let present = present_value(field, address);
    match (address.kind, present.trim_end_matches('%').parse::<i64>()) {
        _ if !field.options.is_empty() => Vec::from_iter(field.options.iter().map(|option| &*option.value)).join(", "),
        (Kind::Percent, Ok(now)) => format!("{}..{} by 10", (now - 20).max(now % 10), now.saturating_add(20)),
        (Kind::Whole { most, .. }, Ok(now)) => format!("{now}..{}", now.saturating_add(4).min(most)),
        (Kind::WordOrSum(words, _) | Kind::ChanceOr(&Kind::WordOrSum(words, _)), Err(_)) => words.join(", "),
        (_, Ok(now)) => format!("{now}..{}", now.saturating_add(4)),
        _ => format!(
            "{present}, {}",
            address.key.readings.first().map_or(format!("{present}+1"), |other| (*other).into())
        ),
    }
}

/// The fields of a cell's keys, and what the rest of the form can do with them.
pub struct Ranging<'a> {
    pub system: &'static System,
    pub root: &'a Slot<'a>,
    /// Those that no field has taken over yet stay `false`.
    pub swept: Vec<(Slot<'a>, bool)>,
    choices: Vec<KeyChoice>,
}

/// A key that a variant or the tuning could take.
struct KeyChoice {
    name: String,
    label: String,
    read_as: &'static str,
    style: ValueStyle,
    present: String,
    several: Option<String>,
}

impl<'a> Ranging<'a> {
    /// Takes every field of these sections.
    pub fn over(system: &'static System, root: &'a Slot<'a>, sections: &mut [Group]) -> Self {
        let swept = leaves_of_entries(system, &root.child("sweep")).into_iter().map(|slot| (slot, false)).collect();
        let mut ranging = Self { system, root, swept, choices: Vec::new() };
        let mut fields = Vec::new();
        for section in sections {
            fields::each_field(&mut section.items, &mut fields);
        }
        for field in fields {
            ranging.take(field);
        }
        ranging
    }

    /// Shows any sweep of the field's key in its place.
    fn take(&mut self, field: &mut Field) {
        let is_a_name = field.name.ends_with(".name");
        let Some(address) = address(self.system, &field.name).filter(|_| !is_a_name) else { return };
        let is_one_value = !matches!(address.kind, Kind::Text | Kind::TextOrWhole | Kind::List { .. } | Kind::Point);
        let several = is_one_value.then(|| several_values(field, &address));
        if field.input == Input::Menu {
            field.options.extend(several.as_ref().map(|all| Choice::new(all, "try each in turn")));
        }
        let is_its = |slot: &Slot| self::address(self.system, &slot.name).is_some_and(|other| other.is(&address));
        if let Some((slot, is_taken)) = self.swept.iter_mut().find(|(slot, _)| is_its(slot)) {
            *is_taken = true;
            (field.value, field.span, field.swept) =
                (slot.node.map(fields::text_of), slot.span(), Some(slot.path.clone()));
            if matches!(field.path.get(1), Some(PathPart::Index(_))) && !layout::ROSTERS.contains(&address.key.path) {
                field.help += " These values are tried for all of them.";
            }
        } else if self.choices.iter().all(|known| known.name != field.name) {
            self.choices.push(KeyChoice {
                name: field.name.clone(),
                label: capitalised(&address.label),
                read_as: address.key.path,
                style: field.style,
                present: present_value(field, &address),
                several,
            });
        }
    }

    /// The axes that a goal could be held to, each with all its values.
    pub fn conditions(&self, slot: &Slot) -> Vec<MenuEntry> {
        let mut axes = Vec::new();
        for (key, first) in [("variant", Some("base")), ("caster", None), ("target", None)] {
            let first =
                first.map(|usual| self.root.child("base").node.and_then(|node| node.text().ok()).unwrap_or(usual));
            let names = Vec::from_iter(
                first.into_iter().chain(self.root.child(key).entries().iter().filter_map(Slot::own_name)),
            );
            axes.extend((names.len() > 1).then(|| (key.to_owned(), capitalised(key), names.join(", "))));
        }
        for (swept, _) in &self.swept {
            let label =
                address(self.system, &swept.name).map_or(swept.name.clone(), |address| capitalised(&address.label));
            axes.extend(swept.node.map(|node| (swept.name.clone(), label, fields::text_of(node))));
        }
        let entry = |(name, label, text): (String, String, String)| {
            let path = [slot.path.clone(), vec![PathPart::Key(name)]].concat();
            MenuEntry { label, read_as: None, edits: vec![Edit::Add { path, text, style: ValueStyle::List }] }
        };
        axes.into_iter().map(entry).collect()
    }

    fn unused(&self, leaves: &[Slot]) -> impl Iterator<Item = &KeyChoice> {
        self.choices.iter().filter(|choice| leaves.iter().all(|leaf| fold(&leaf.name) != fold(&choice.name)))
    }

    /// The keys that a variant could change too. Each starts at its present value.
    pub fn changes(&self, variant: &Slot, leaves: &[Slot]) -> Vec<MenuEntry> {
        let entry = |choice: &KeyChoice| {
            let path = variant.path.iter().cloned().chain(choice.name.split('.').map(|key| PathPart::Key(key.into())));
            choice.entry(Edit::Set { path: path.collect(), text: choice.present.clone(), style: choice.style })
        };
        self.unused(leaves).map(entry).collect()
    }

    pub fn tunings(&self, tune: &Slot, leaves: &[Slot]) -> Vec<MenuEntry> {
        let entry = |choice: &KeyChoice| {
            let path = [tune.path.clone(), vec![PathPart::Key(choice.name.clone())]].concat();
            Some(choice.entry(Edit::Set { path, text: choice.several.clone()?, style: ValueStyle::List }))
        };
        self.unused(leaves).filter_map(entry).collect()
    }
}

impl KeyChoice {
    fn entry(&self, edit: Edit) -> MenuEntry {
        let table = capitalised(self.name.split('.').next().unwrap_or_default());
        let read_as = Some(self.read_as).filter(|path| !path.ends_with('*'));
        MenuEntry { label: format!("{table}: {}", self.label), read_as, edits: vec![edit] }
    }
}
