//! All the tables and charts of one scenario.

use super::chart::Chart;
use super::prose::Prose;
use super::summary::VariantSummary;
use super::table::Table;
use crate::keys::System;
use crate::scenario::Ruling;

/// What a scenario has to tell people.
pub struct Report {
    pub title: String,
    pub notes: Prose,
    pub tables: Vec<Table>,
    /// How many of them, from the first, make up the headline answer.
    pub headlines: usize,
    /// Those of `[[solve]]` blocks, and of maps that have no target.
    pub answers: Vec<Table>,
    /// The plans that were worked out, whether or not they are among the tables too.
    pub plans: Vec<Table>,
    pub charts: Vec<Chart>,
    pub comparisons: Vec<VariantSummary>,
    pub rulings: Vec<Ruling>,
    pub systems: Vec<&'static System>,
}

impl Report {
    pub fn all_tables(&self) -> impl Iterator<Item = &Table> {
        self.tables.iter().chain(&self.answers)
    }

    /// Every text that may hold the user's own words.
    pub fn texts(&self) -> Vec<&str> {
        let mut texts = vec![self.title.as_str()];
        for table in self.all_tables() {
            texts.extend(table.texts());
        }
        texts.extend(self.charts.iter().flat_map(Chart::texts));
        texts
    }
}

/// Each once, in the order in which they come.
pub fn systems_of<'a>(reports: impl IntoIterator<Item = &'a Report>) -> Vec<&'static System> {
    let mut systems: Vec<&System> = Vec::new();
    for &system in reports.into_iter().flat_map(|report| &report.systems) {
        if systems.iter().all(|known| known.name != system.name) {
            systems.push(system);
        }
    }
    systems
}

pub fn credits(systems: &[&System]) -> Vec<String> {
    let credits = systems.iter().map(|system| format!("{}: {}.", system.title, system.credit));
    credits.chain([format!("Odds by spellodds {}.", env!("CARGO_PKG_VERSION"))]).collect()
}
