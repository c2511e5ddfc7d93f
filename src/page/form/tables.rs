//! The sections of the form that hold a cell's own keys.

use super::edit::{Edit, ValueStyle};
use super::fields::{self, Slot};
use super::{Action, Group, Item, MenuEntry, Moves};
use crate::keys::{Key, Kind, System};
use crate::scenario::layout;
use crate::words::capitalised;

const SHEET: Key = Key::new("", "Spreadsheet", Kind::Text, "a CSV file with a row for each, and a column for each key");

pub fn section(label: &str, help: &str, slot: &Slot) -> Group {
    Group { label: label.into(), help: help.into(), path: slot.path.clone(), span: slot.span(), ..Group::default() }
}

/// One that most scenarios can do without. It is open if it has anything in it, since that bears on the answer.
pub fn extra(label: &str, help: &str, slot: &Slot) -> Group {
    Group { starts_folded: slot.node.is_none(), ..section(label, help, slot) }
}

/// One of the tables that hold a cell's keys.
fn cell_table(system: &System, slot: &Slot, group: Group) -> Group {
    let is_here = |key: &&Key| key.path.rsplit_once('.').is_some_and(|(table, _)| table == slot.name);
    let keys = layout::NAMES.iter().chain(system.keys).chain([&layout::NUMBER]).filter(is_here);
    let (open, fixed): (Vec<Key>, _) = keys.partition(|key| key.is_open());
    let mut items = fields::record(slot, &fixed);
    // An encounter has a table of rulings for each system.
    let mut inner = Vec::from_iter(
        system
            .keys
            .iter()
            .filter_map(|key| key.path.strip_prefix(&slot.name)?.strip_prefix('.')?.split_once('.'))
            .map(|(table, _)| table),
    );
    inner.dedup();
    for table in inner {
        let own = slot.child(table);
        items.retain(|item| !matches!(item, Item::Field(field) if field.path == own.path));
        items.push(Item::Group(cell_table(system, &own, extra(&format!("Rulings for {table}"), "", &own))));
    }
    if let Some(Item::Field(name)) =
        items.first_mut().filter(|_| fixed.first().is_some_and(|key| key.path.ends_with(".name")))
    {
        (name.label, name.read_as, name.placeholder) = ("Name".into(), None, String::new());
    }
    let actions = open.iter().map(|_| fields::naming(slot, "Name a new value", "0", ValueStyle::Single));
    Group { items, actions: actions.collect(), ..group }
}

/// The casters, or the targets.
fn party(system: &System, slot: &Slot, sheets: &[String]) -> Group {
    let noun = capitalised(&slot.name);
    let entries = slot.entries();
    let member = |entry: &Slot, mut group: Group| {
        if entry.node.is_none_or(|node| node.text().is_err()) {
            return cell_table(system, entry, group);
        }
        group.items.push(Item::Field(super::Field { is_removable: true, ..fields::field(entry, &SHEET) }.into()));
        group
    };
    let mut group = if let [_, _, ..] = entries[..] {
        let mut group = section(&format!("{noun}s"), &slot.overflow(), slot);
        for (index, entry) in entries.iter().enumerate() {
            let own = Group {
                is_removable: true,
                moves: Moves::at(index, entries.len()),
                ..section(entry.own_name().unwrap_or(&noun), "", entry)
            };
            group.items.push(Item::Group(member(entry, own)));
        }
        group
    } else {
        member(entries.first().unwrap_or(slot), section(&noun, "", slot))
    };
    if slot.node.is_none_or(|node| node.text().is_err()) {
        let name = if entries.is_empty() { Some(format!("{noun} 2")) } else { slot.free_name(&noun) };
        let edits = vec![Edit::Append { path: slot.path.clone(), name, copies: true }];
        group.actions.push(Action::Button { label: format!("Add another {}", slot.name), edits });
    }
    group.actions.push(sheet_menu(slot, sheets));
    group
}

fn sheet_menu(slot: &Slot, sheets: &[String]) -> Action {
    let from_sheet = |sheet: &String| {
        let set = Edit::Set { path: slot.path.clone(), text: sheet.clone(), style: ValueStyle::Single };
        MenuEntry { label: sheet.clone(), read_as: None, edits: vec![Edit::Remove { path: slot.path.clone() }, set] }
    };
    Action::Menu { label: "Take from a spreadsheet".into(), options: sheets.iter().map(from_sheet).collect() }
}

/// One side of an encounter.
fn roster(key: &Key, slot: &Slot, sheets: &[String]) -> Group {
    let mut group = section(key.label, "", slot);
    if slot.node.is_some_and(|node| node.text().is_ok()) {
        group.items.push(Item::Field(super::Field { is_removable: true, ..fields::field(slot, &SHEET) }.into()));
    } else {
        group = fields::list(slot, group, key.entry_keys().unwrap_or_default(), &format!("Add to the {}", key.path));
    }
    group.actions.push(sheet_menu(slot, sheets));
    group
}

/// The sections for a cell's keys.
pub fn cell_sections(system: &System, root: &Slot, sheets: &[String]) -> Vec<Group> {
    let table = |name: &str, make: fn(&str, &str, &Slot) -> Group, label: &str, help: &str| {
        cell_table(system, &root.child(name), make(label, help, &root.child(name)))
    };
    let has_rulings = system.keys.iter().any(Key::is_ruling);
    let rosters = system.keys.iter().filter(|key| layout::ROSTERS.contains(&key.path));
    let mut sections = Vec::from_iter(rosters.map(|key| roster(key, &root.child(key.path), sheets)));
    if sections.is_empty() {
        sections.extend(["caster", "target"].map(|table| party(system, &root.child(table), sheets)));
    }
    sections.extend([
        table("spell", section, "Spell", ""),
        table("field", section, "Map", ""),
        if has_rulings {
            table(
                "rules",
                extra,
                "Rulings",
                "An empty one is as the rules are written, or as they are most likely meant.",
            )
        } else {
            table("rules", section, "Rules", "")
        },
        table("numbers", extra, "Numbers of your own", "Any formula can read them."),
    ]);
    sections
}
