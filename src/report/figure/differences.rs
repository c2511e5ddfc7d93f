//! The keys in which two files differ.

use super::table::{Entry, Row, Table};
use crate::analysis::Results;
use crate::scenario::{KeyDifference, VARIANT};

/// `None` unless the scenario stands beside an older file.
pub fn table(results: &Results) -> Option<Table> {
    let row = |KeyDifference { path, values, place, .. }: &KeyDifference| Row {
        labels: vec![if place.is_empty() { path.clone() } else { format!("{path} ({place})") }],
        entries: values.iter().map(|value| Entry::Text(value.clone().unwrap_or("not given".into()))).collect(),
    };
    let mut rows = Vec::from_iter(results.survey.scenario.differences.as_ref()?.iter().map(row));
    if rows.is_empty() {
        rows.push(Row { labels: vec!["none".into()], entries: vec![Entry::Text(String::new()); 2] });
    }
    Some(Table {
        name: "keys that differ".into(),
        title: "The keys that differ".into(),
        stubs: vec!["Key".into()],
        columns: results.survey.grid.axes[VARIANT].values[..2].iter().map(|file| file.label.clone()).collect(),
        rows,
        ..Table::default()
    })
}
