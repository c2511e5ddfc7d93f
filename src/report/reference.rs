//! What systems say of themselves, as tables for `spellodds rules` and the manual. Code is in backticks.

use super::table::{Entry, Row, Table};
use crate::rules::{Key, Kind, SYSTEMS, System, Unit};
use crate::words::{capitalised, list};

fn table(title: &str, headings: &[&str], rows: impl Iterator<Item = Vec<String>>) -> Table {
    let row = |mut cells: Vec<String>| Row {
        labels: vec![cells.remove(0)],
        entries: cells.into_iter().map(Entry::Text).collect(),
    };
    let columns = headings[1..].iter().map(|&heading| heading.into()).collect();
    Table {
        title: title.into(),
        stubs: vec![headings[0].into()],
        columns,
        rows: rows.map(row).collect(),
        ..Table::default()
    }
}

fn sentence(text: &str) -> String {
    capitalised(text) + "."
}

pub fn systems() -> Table {
    let rows = SYSTEMS.iter().map(|system| [system.name, system.title, system.credit].map(String::from).into());
    let notes =
        vec!["`spellodds rules SYSTEM` lists a system's keys, and `spellodds new SYSTEM` writes a scenario.".into()];
    Table { notes, ..table("Rule systems", &["System", "Title", "Source"], rows) }
}

/// A key's row, then those of the keys inside it.
fn key_rows(prefix: &str, key: &Key) -> Vec<Vec<String>> {
    let path = format!("{prefix}{}", key.path);
    let mut rows = vec![vec![
        format!("`{}`", path.replace('*', "NAME")),
        key.kind.describe(),
        key.describe_absence(),
        sentence(key.about),
    ]];
    let (prefix, inner) = match key.kind {
        Kind::Record(inner) => (path + ".", inner),
        Kind::List { of: &Kind::Record(inner), .. } => (path + ".NAME.", inner),
        _ => return rows,
    };
    rows.extend(inner.iter().flat_map(|key| key_rows(&prefix, key)));
    rows
}

pub fn of_system(system: &System) -> Vec<Table> {
    let keys = system.keys.iter().filter(|key| !key.is_ruling()).flat_map(|key| key_rows("", key));
    let rulings = system.keys.iter().filter(|key| key.is_ruling()).map(|key| {
        let others = list(key.readings.iter().map(|reading| format!("`{reading}`")), "or");
        let mut row = key_rows("", key).swap_remove(0);
        row.push(if others.is_empty() {
            key.reason.into()
        } else {
            format!("{} `readings` tries {others}.", key.reason)
        });
        row
    });
    let measures = system.measures.iter().map(|measure| {
        let unit = if measure.unit == Unit::YesNo { "yes/no" } else { "amount" };
        vec![format!("`{}`", measure.name), measure.label.into(), unit.into(), sentence(measure.about)]
    });
    let tables = [
        table("Keys", &["Key", "Takes", "Default", "Meaning"], keys),
        table("Rulings", &["Ruling", "Takes", "Default", "Meaning", "Why this default"], rulings),
        table("Measures", &["Measure", "Shown as", "Kind", "Meaning"], measures),
    ];
    tables.into_iter().filter(|table| !table.rows.is_empty()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenario::{CHART, EXPECT, SOLVE, TABLE, TOP};

    fn markdown(table: &Table) -> String {
        let line = |cells: Vec<&str>| format!("| {} |\n", cells.join(" | "));
        let headings: Vec<_> = table.stubs.iter().chain(&table.columns).map(String::as_str).collect();
        let row = |row: &Row| line([&*row.labels[0]].into_iter().chain(row.entries.iter().map(Entry::text)).collect());
        [line(headings.clone()), line(vec!["---"; headings.len()])]
            .into_iter()
            .chain(table.rows.iter().map(row))
            .collect()
    }

    /// Each table stands between `<!-- table: TITLE -->` and `<!-- end -->`.
    fn keep_in_step(page: &str, tables: &[Table]) {
        let path = format!("{}/docs/{page}.md", env!("CARGO_MANIFEST_DIR"));
        let written = std::fs::read_to_string(&path).unwrap().replace('\r', "");
        let wanted = tables.iter().fold(written.clone(), |text, table| {
            let mark = format!("<!-- table: {} -->\n", table.title);
            let (before, rest) = text.split_once(&mark).unwrap_or_else(|| panic!("{path} has no {mark}"));
            format!("{before}{mark}\n{}\n{}", markdown(table), &rest[rest.find("<!-- end -->").unwrap()..])
        });
        if std::env::var_os("UPDATE_DOCS").is_some() {
            std::fs::write(path, wanted).unwrap();
        } else {
            assert!(written == wanted, "{path} is out of step with the code; run `UPDATE_DOCS=1 cargo test --lib`");
        }
    }

    #[test]
    fn the_pages_of_the_systems_are_in_step() {
        SYSTEMS.iter().for_each(|system| keep_in_step(&format!("systems/{}", system.name), &of_system(system)));
    }

    #[test]
    fn the_scenario_reference_is_in_step() {
        let row = |key: &Key| vec![format!("`{}`", key.path), key.describe_absence(), sentence(key.about)];
        let blocks = [("top", TOP), ("table", TABLE), ("chart", CHART), ("solve", SOLVE), ("expect", EXPECT)];
        keep_in_step(
            "scenarios",
            &blocks.map(|(name, keys)| table(name, &["Key", "Default", "Meaning"], keys.iter().map(row))),
        );
    }
}
