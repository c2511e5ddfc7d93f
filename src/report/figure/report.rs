//! All the tables and charts of one scenario.

use super::chart::{Body, Chart};
use super::summary::VariantSummary;
use super::table::Table;
use crate::rules::System;
use crate::scenario::Ruling;

/// What a scenario has to tell people.
pub struct Report {
    pub title: String,
    pub notes: Vec<String>,
    pub tables: Vec<Table>,
    /// How many of them, from the first, make up the headline answer.
    pub headlines: usize,
    /// Those of `[[solve]]` blocks, and of maps that have no target.
    pub answers: Vec<Table>,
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
        texts.extend(self.notes.iter().map(String::as_str));
        for table in self.all_tables() {
            texts.extend(table.texts());
        }
        for chart in &self.charts {
            texts.extend(chart.table.texts());
            if let Body::Map(map) = &chart.body {
                texts.extend(map.ground.wardens.iter().filter_map(|warden| warden.name.as_deref()));
                texts.extend(map.ground.streams.iter().filter_map(|stream| stream.name.as_deref()));
            }
        }
        texts
    }
}
