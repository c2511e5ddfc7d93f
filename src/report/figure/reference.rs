//! What systems say of themselves, for `spellodds rules` and the manual. Code is in backticks.

use super::table::{Entry, Row, Table};
use crate::game::Unit;
use crate::keys::{Absent, Key, Kind, System};
use crate::rules::SYSTEMS;
use crate::scenario::layout;
use crate::words::{capitalised, list};

/// A system's keys, its rulings or its measures.
pub struct Section {
    pub topic: Topic,
    pub items: Vec<Item>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Topic {
    Keys,
    Rulings,
    Measures,
}

impl Topic {
    pub fn title(self) -> &'static str {
        match self {
            Self::Keys => "Keys",
            Self::Rulings => "Rulings",
            Self::Measures => "Measures",
        }
    }
}

pub enum Item {
    Key(KeyItem),
    Measure(MeasureItem),
}

pub struct KeyItem {
    pub path: String,
    pub takes: String,
    /// What applies if the key is left out.
    pub absence: String,
    /// Whether that is a value, and not a word such as "required".
    pub has_default: bool,
    pub meaning: String,
    /// Why a ruling has its default.
    pub reason: Option<String>,
}

pub struct MeasureItem {
    pub name: &'static str,
    pub label: &'static str,
    pub kind: &'static str,
    pub meaning: String,
}

fn sentence(text: &str) -> String {
    capitalised(text) + "."
}

pub fn systems() -> Table {
    let mut rows = Vec::new();
    for system in SYSTEMS {
        let entries = vec![Entry::Text(system.title.into()), Entry::Text(system.credit.into())];
        rows.push(Row { labels: vec![system.name.into()], entries });
    }
    let hint = "`spellodds rules SYSTEM` lists a system's keys, and `spellodds new SYSTEM` writes a scenario.";
    Table {
        title: "Rule systems".into(),
        stubs: vec!["System".into()],
        columns: vec!["Title".into(), "Source".into()],
        rows,
        notes: vec![hint.into()],
        ..Table::default()
    }
}

fn key_item(prefix: &str, key: &Key) -> KeyItem {
    let has_default = match key.absent {
        Absent::Default(_) | Absent::Follows(_) => true,
        // Such as "`caster.pow` + 1": a default that is worked out.
        Absent::Optional(words) => words.starts_with('`'),
        Absent::Required | Absent::RequiredFor(_) => false,
    };
    KeyItem {
        path: format!("{prefix}{}", key.path).replace('*', "NAME"),
        takes: key.kind.describe(),
        absence: key.describe_absence(),
        has_default,
        meaning: sentence(key.about),
        reason: None,
    }
}

/// Adds a key, then the keys inside it.
fn add_key(items: &mut Vec<Item>, prefix: &str, key: &Key) {
    items.push(Item::Key(key_item(prefix, key)));
    let (prefix, inner_keys) = match key.kind {
        Kind::Record(inner) => (format!("{prefix}{}.", key.path), inner),
        Kind::List { of: &Kind::Record(inner), .. } if inner[0].path == "name" => {
            (format!("{prefix}{}.NAME.", key.path), inner)
        }
        Kind::List { of: &Kind::Record(inner), .. } => (format!("{prefix}{}.1.", key.path), inner),
        _ => return,
    };
    for inner in inner_keys {
        add_key(items, &prefix, inner);
    }
}

fn ruling_item(key: &Key) -> Item {
    let mut reason = key.reason.to_owned();
    if !key.readings.is_empty() {
        let others = list(key.readings.iter().map(|reading| format!("`{reading}`")), "or");
        reason += &format!(" `readings` tries {others}.");
    }
    Item::Key(KeyItem { reason: Some(reason), ..key_item("", key) })
}

pub fn of_system(system: &System) -> Vec<Section> {
    let mut keys = Vec::new();
    let mut rulings = Vec::new();
    let mut measures = Vec::new();
    for key in system.keys {
        if key.is_ruling() {
            rulings.push(ruling_item(key));
        } else {
            // The foes take the same keys as the party.
            let is_repeat = layout::ROSTERS[1..].contains(&key.path);
            if is_repeat { keys.push(Item::Key(key_item("", key))) } else { add_key(&mut keys, "", key) }
        }
    }
    for measure in system.measures {
        let kind = if measure.unit == Unit::YesNo { "yes/no" } else { "amount" };
        let meaning = sentence(measure.about);
        measures.push(Item::Measure(MeasureItem { name: measure.name, label: measure.label, kind, meaning }));
    }
    let mut sections = vec![
        Section { topic: Topic::Keys, items: keys },
        Section { topic: Topic::Rulings, items: rulings },
        Section { topic: Topic::Measures, items: measures },
    ];
    sections.retain(|section| !section.items.is_empty());
    sections
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenario::layout::{CHART, EXPECT, SOLVE, TABLE, TOP};

    fn line(cells: &[&str]) -> String {
        format!("| {} |\n", cells.join(" | "))
    }

    fn header(headings: &[&str]) -> String {
        line(headings) + &line(&vec!["---"; headings.len()])
    }

    fn markdown(section: &Section) -> String {
        let mut text = header(match section.topic {
            Topic::Keys => &["Key", "Takes", "Default", "Meaning"],
            Topic::Rulings => &["Ruling", "Takes", "Default", "Meaning", "Why this default"],
            Topic::Measures => &["Measure", "Shown as", "Kind", "Meaning"],
        });
        for item in &section.items {
            text += &match item {
                Item::Key(KeyItem { path, takes, absence, meaning, reason, .. }) => {
                    let path = format!("`{path}`");
                    let mut cells = vec![path.as_str(), takes, absence, meaning];
                    cells.extend(reason.as_deref());
                    line(&cells)
                }
                Item::Measure(MeasureItem { name, label, kind, meaning }) => {
                    line(&[&format!("`{name}`"), label, kind, meaning])
                }
            };
        }
        text
    }

    /// Each table, given with its title, stands between `<!-- table: TITLE -->` and `<!-- end -->`.
    fn keep_in_step(page: &str, tables: &[(&str, String)]) {
        let path = format!("{}/docs/{page}.md", env!("CARGO_MANIFEST_DIR"));
        let written = std::fs::read_to_string(&path).unwrap().replace('\r', "");
        let mut wanted = written.clone();
        for (title, table) in tables {
            let mark = format!("<!-- table: {title} -->\n");
            let (before, rest) = wanted.split_once(&mark).unwrap_or_else(|| panic!("{path} has no {mark}"));
            wanted = format!("{before}{mark}\n{table}\n{}", &rest[rest.find("<!-- end -->").unwrap()..]);
        }
        if std::env::var_os("UPDATE_DOCS").is_some() {
            std::fs::write(path, wanted).unwrap();
        } else {
            assert!(written == wanted, "{path} is out of step with the code; run `UPDATE_DOCS=1 cargo test --lib`");
        }
    }

    #[test]
    fn the_pages_of_the_systems_are_in_step() {
        for system in SYSTEMS {
            let tables: Vec<_> =
                of_system(system).iter().map(|section| (section.topic.title(), markdown(section))).collect();
            keep_in_step(&format!("systems/{}", system.name), &tables);
        }
    }

    #[test]
    fn the_scenario_reference_is_in_step() {
        let mut tables = Vec::new();
        for (name, keys) in [("top", TOP), ("table", TABLE), ("chart", CHART), ("solve", SOLVE), ("expect", EXPECT)] {
            let mut text = header(&["Key", "Default", "Meaning"]);
            for key in keys {
                text += &line(&[&format!("`{}`", key.path), &key.describe_absence(), &sentence(key.about)]);
            }
            tables.push((name, text));
        }
        keep_in_step("scenarios", &tables);
    }
}
