//! The form's sections, in the order in which a newcomer needs them.

use super::fields::{self, Slot};
use super::ranges::{self, Ranging};
use super::tables::{cell_sections, extra, section};
use super::{Action, Group, Item, tables, variants};
use crate::keys::{Key, System};
use crate::scenario::{Node, layout};
use crate::words::fold;

fn top_key(name: &str) -> &'static Key {
    layout::TOP.iter().find(|key| key.path == name).expect("it is a key of every scenario")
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
    let starts_folded = key != "expect" || slot.node.is_none();
    fields::list(&slot, Group { starts_folded, ..section(label, help, &slot) }, keys, adding)
}

fn goals(ranging: &Ranging) -> Group {
    let mut section =
        blocks(ranging.root, "expect", layout::EXPECT, ["Balance goals", "What must hold of the odds.", "Add a goal"]);
    for (item, goal) in section.items.iter_mut().zip(ranging.root.child("expect").entries()) {
        let slot = goal.child("where");
        let Item::Group(Group { items, .. }) = item else { continue };
        let leaves = ranges::leaves(ranging.system, &Slot { name: String::new(), ..slot.clone() });
        let conditions = Group {
            items: leaves.iter().map(|leaf| ranges::leaf_item(ranging.system, leaf, true)).collect(),
            actions: vec![Action::Menu { label: "Only for some".into(), options: ranging.conditions(&slot) }],
            ..tables::section("Where", "The goal is for every case, unless it is held to some.", &slot)
        };
        items.retain(|item| !matches!(item, Item::Group(group) if group.path == slot.path));
        items.push(Item::Group(conditions));
    }
    section
}

fn singles(root: &Slot, label: &str, keys: &[&str]) -> Group {
    let items = keys.iter().map(|key| fields::item(&root.child(key), top_key(key))).collect();
    Group { items, starts_folded: true, ..section(label, "", &root.child(keys[0])) }
}

pub fn all(system: &'static System, root: &Node, sheets: &[String]) -> Vec<Group> {
    let root = &Slot::root(root);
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
        goals(&ranging),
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
    let items = unknown.map(|key| Item::Field(fields::own_field(root, key).into())).collect();
    groups.push(Group { items, span: None, ..section("Not understood", "", root) });
    groups.retain(|group| !group.items.is_empty() || !group.actions.is_empty());
    groups
}
