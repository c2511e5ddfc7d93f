//! The table of the rulings in force.

use super::Report;
use super::table::{Entry, Row, Table};
use crate::rules::{Absent, Key, System};
use crate::words::in_sentence;

/// For reports on one system. `None` if no ruling bears on any of them.
pub fn table(system: &System, reports: &[&Report]) -> Option<Table> {
    let row = |key: &Key| {
        let found = |report: &&Report| {
            Some((report.title.clone(), report.rulings.iter().find(|r| r.key.path == key.path)?.clone()))
        };
        let uses: Vec<_> = reports.iter().filter_map(found).collect();
        let changed: Vec<_> = uses.iter().filter(|(_, ruling)| !ruling.is_default).collect();
        let default = match key.absent {
            Absent::Follows(leader) => format!("as for {}", in_sentence(leader.label)),
            _ => uses.first()?.1.default.clone(),
        };
        let (value, why) = match changed.as_slice() {
            [(_, ruling)] if uses.len() == 1 => (ruling.value.clone(), format!("Changed from {}.", ruling.default)),
            _ => {
                let changes = changed.iter().map(|(title, ruling)| format!(" In “{title}” it is {}.", ruling.value));
                (default, key.reason.replace('`', "") + &changes.collect::<String>())
            }
        };
        (!uses.is_empty())
            .then(|| Row { labels: vec![key.label.into()], entries: [value, why].map(Entry::Text).into() })
    };
    let rows: Vec<_> = system.keys.iter().filter_map(row).collect();
    let (stubs, columns) = (vec!["Ruling".into()], vec!["In force".into(), "Why".into()]);
    (!rows.is_empty()).then(|| Table {
        title: format!("Rulings in force: {}", system.title),
        stubs,
        columns,
        rows,
        ..Table::default()
    })
}
