//! The form's sections, in the order in which a newcomer needs them.

use super::edit::{Edit, ValueStyle};
use super::fields::{self, Slot};
use super::ranges::{self, Ranging};
use super::{Action, Group, Item, MenuEntry, variants};
use crate::rules::{Key, Kind, System};
use crate::scenario::{Node, layout};
use crate::words::{capitalised, fold};

const SHEET: Key = Key::new("", "Spreadsheet", Kind::Text, "a CSV file with a row for each, and a column for each key");

pub fn section(label: &str, help: &str, slot: &Slot) -> Group {
    Group { label: label.into(), help: help.into(), path: slot.path.clone(), ..Group::default() }
}

/// One that most scenarios can do without.
fn extra(label: &str, help: &str, slot: &Slot) -> Group {
    Group { starts_folded: true, ..section(label, help, slot) }
}

fn top_key(name: &str) -> &'static Key {
    layout::TOP.iter().find(|key| key.path == name).expect("it is a key of every scenario")
}

/// One of the tables that hold a cell's keys.
fn cell_table(system: &System, slot: &Slot, group: Group) -> Group {
    let is_here = |key: &&Key| key.path.split('.').next() == Some(&slot.name);
    let keys = layout::NAMES.iter().chain(system.keys).chain([&layout::NUMBER]).filter(is_here);
    let (open, fixed): (Vec<Key>, _) = keys.partition(|key| key.is_open());
    let mut items = fields::record(slot, &fixed);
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
    let (noun, entries) = (capitalised(&slot.name), slot.entries());
    let member = |entry: &Slot, mut group: Group| {
        if entry.node.is_none_or(|node| node.text().is_err()) {
            return cell_table(system, entry, group);
        }
        group.items.push(Item::Field(super::Field { is_removable: true, ..fields::field(entry, &SHEET) }.into()));
        group
    };
    let mut group = if let [_, _, ..] = entries[..] {
        let mut group = section(&format!("{noun}s"), &slot.overflow(), slot);
        for entry in &entries {
            let own = Group { is_removable: true, ..section(entry.own_name().unwrap_or(&noun), "", entry) };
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
    let from_sheet = |sheet: &String| {
        let set = Edit::Set { path: slot.path.clone(), text: sheet.clone(), style: ValueStyle::Single };
        MenuEntry { label: sheet.clone(), read_as: None, edits: vec![Edit::Remove { path: slot.path.clone() }, set] }
    };
    group.actions.push(Action::Menu {
        label: "Take from a spreadsheet".into(),
        options: sheets.iter().map(from_sheet).collect(),
    });
    group
}

fn tuning(ranging: &Ranging, slot: &Slot) -> Group {
    let leaves = ranges::leaves_of_entries(ranging.system, slot);
    let options = ranging.tunings(slot.entries().last().unwrap_or(slot), &leaves);
    Group {
        items: leaves.iter().map(|leaf| ranges::leaf_item(ranging.system, leaf, true)).collect(),
        actions: vec![Action::Menu { label: "Tune something".into(), options }],
        ..extra("Values to tune", "Tuning tries every combination of these against the balance goals.", slot)
    }
}

fn blocks(root: &Slot, key: &str, keys: &[Key], [label, help, adding]: [&str; 3]) -> Group {
    let slot = root.child(key);
    fields::list(&slot, extra(label, help, &slot), keys, adding)
}

fn singles(root: &Slot, label: &str, keys: &[&str]) -> Group {
    let items = keys.iter().map(|key| fields::item(&root.child(key), top_key(key))).collect();
    Group { items, ..extra(label, "", &root.child(keys[0])) }
}

/// The sections for a cell's keys.
pub fn cell_sections(system: &System, root: &Slot, sheets: &[String]) -> Vec<Group> {
    let table = |name: &str, make: fn(&str, &str, &Slot) -> Group, label: &str, help: &str| {
        cell_table(system, &root.child(name), make(label, help, &root.child(name)))
    };
    let has_rulings = system.keys.iter().any(Key::is_ruling);
    vec![
        party(system, &root.child("caster"), sheets),
        party(system, &root.child("target"), sheets),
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
    ]
}

pub fn all(system: &'static System, root: &Node, sheets: &[String]) -> Vec<Group> {
    let root = &Slot { path: Vec::new(), name: String::new(), node: Some(root) };
    let mut groups = cell_sections(system, root, sheets);
    let ranging = Ranging::over(system, root, &mut groups);
    let others = ranging.swept.iter().filter(|(_, is_taken)| !is_taken);
    let items = others.map(|(slot, _)| ranges::leaf_item(system, slot, true)).collect();
    groups.insert(3, Group { items, ..section("Other ranges", "", &root.child("sweep")) });

    let measures = root.child("measures");
    let own_measures = extra("Measures of your own", "Formulas of one trial, such as `successes >= 2`.", &measures);
    let picked = "With none, a few are picked for you.";
    groups.extend([
        variants::section(&ranging, &root.child("variant")),
        blocks(root, "expect", layout::EXPECT, ["Balance goals", "What must hold of the odds.", "Add a goal"]),
        tuning(&ranging, &root.child("tune")),
        fields::named_values(&measures, own_measures, "Name a new measure", "0"),
        blocks(root, "table", layout::TABLE, ["Tables", picked, "Add a table"]),
        blocks(root, "chart", layout::CHART, ["Charts", picked, "Add a chart"]),
        blocks(
            root,
            "solve",
            layout::SOLVE,
            ["Levels to set", "Each gives the report a table.", "Add a level to find"],
        ),
        singles(root, "Title and notes", &["title", "notes", "base"]),
        singles(root, "Simulation", &["trials", "precision", "seed"]),
    ]);
    let unknown = root.keys().into_iter().filter(|key| layout::TOP.iter().all(|known| known.path != fold(key)));
    let items = unknown.map(|key| fields::own_field(root, key)).collect();
    groups.push(Group { items, ..section("Not understood", "", root) });
    groups.retain(|group| !group.items.is_empty() || !group.actions.is_empty());
    groups
}
