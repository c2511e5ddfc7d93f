//! The form's section of variants.

use super::edit::Edit;
use super::fields::{self, Slot};
use super::ranges::{self, Ranging};
use super::{Action, Field, Group, Input, Item, Moves, tables};
use crate::keys::{Key, Kind, System};
use crate::page::controls::Choice;
use crate::rules::SYSTEMS;
use crate::words::fold;

const NAME: Key = Key::new("name", "Name", Kind::Text, "what tables and charts call it");
const SYSTEM: Key =
    Key::new("system", "System", Kind::Text, "another one takes over the values that it has too").otherwise("the same");

pub fn section(ranging: &Ranging, slot: &Slot) -> Group {
    let help = format!("House rules, each run beside the rest. {}", slot.overflow());
    let mut group = tables::section("Variants", &help, slot);
    let entries = slot.entries();
    for (index, entry) in entries.iter().enumerate() {
        let own = variant(ranging, &Slot { name: String::new(), ..entry.clone() });
        group.items.push(Item::Group(Group { moves: Moves::at(index, entries.len()), ..own }));
    }
    let edits = vec![Edit::Append { path: slot.path.clone(), name: slot.free_name("House rule"), copies: false }];
    group.actions.push(Action::Button { label: "Add a variant".into(), edits });
    group
}

fn variant(base: &Ranging, entry: &Slot) -> Group {
    let named = entry.child("system").node.and_then(|node| System::named(node.text().ok()?).ok());
    let system = named.unwrap_or(base.system);
    let mut leaves = ranges::leaves(system, entry);
    let options = if system.name == base.system.name {
        base.changes(entry, &leaves)
    } else {
        Ranging::over(system, base.root, &mut tables::cell_sections(system, base.root, &[])).changes(entry, &leaves)
    };

    let mut items = vec![fields::item(&entry.child("name"), &NAME), system_menu(&entry.child("system"), named)];
    leaves.retain(|leaf| !["name", "system"].contains(&fold(&leaf.name).as_str()));
    for key in system.keys.iter().filter(|key| is_new(key, base)) {
        let slot = entry.descendant(key.path);
        leaves.retain(|leaf| !leaf.path.starts_with(&slot.path));
        items.push(fields::item(&slot, key));
    }
    items.extend(leaves.iter().map(|leaf| ranges::leaf_item(system, leaf, false)));

    let actions = vec![Action::Menu { label: "Change something".into(), options }];
    Group { items, actions, is_removable: true, ..tables::section(entry.own_name().unwrap_or("Variant"), "", entry) }
}

/// Whether a key has no field in the rest of the form. Rulings are many and have defaults, so they stay in the menu.
fn is_new(key: &Key, base: &Ranging) -> bool {
    let has_a_field =
        base.system.keys.iter().any(|own| own.path == key.path) || base.root.descendant(key.path).node.is_some();
    !has_a_field && !key.is_ruling() && !key.is_open()
}

fn system_menu(slot: &Slot, named: Option<&System>) -> Item {
    let field = fields::field(slot, &SYSTEM);
    let options = SYSTEMS.iter().map(|system| Choice::new(system.name, system.title)).collect();
    let value = named.map(|system| system.name.into()).or(field.value);
    Item::Field(Field { input: Input::Menu, options, value, ..field }.into())
}
