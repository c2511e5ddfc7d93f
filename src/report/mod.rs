//! Results as tables and charts, and those as files.

mod answers;
mod chart;
mod chart_plan;
mod data;
mod defaults;
mod draw;
mod files;
mod footnote;
mod format;
mod map_plan;
mod names;
mod number;
mod plan;
pub mod reference;
mod rulings;
mod slice;
mod summary;
mod table;

pub use answers::{dice_chart, dice_csv, dice_tables, readings_chart, readings_table, solution_csv, solution_table};
pub use chart::Chart;
pub use data::record;
pub use defaults::quick_tables;
pub use draw::{Booklet, Ink, Paper};
pub use files::{Folder, Format, Output, Publication, chart_file, missing_characters, write_figures};
pub use format::{CsvStyle, html_index, is_own_index, terminal, wrapped};
pub use number::Shown;
pub use plan::Plan;
pub use table::Table;

use crate::analysis::{Results, Solution};

/// What a scenario has to tell people.
pub struct Report {
    pub title: String,
    pub notes: Vec<String>,
    pub tables: Vec<Table>,
    /// How many of them, from the first, make up the headline answer.
    pub headlines: usize,
    /// Those of `[[solve]]` blocks.
    pub answers: Vec<Table>,
    pub charts: Vec<Chart>,
    pub comparisons: Vec<summary::Comparison>,
    pub rulings: Vec<crate::scenario::Ruling>,
    pub system: &'static crate::rules::System,
}

impl Report {
    pub fn new(plan: &Plan, results: &Results, solutions: &[Solution]) -> Self {
        let scenario = &results.survey.scenario;
        let answer = |(solution, name): (_, &String)| Table { name: name.clone(), ..solution_table(solution) };
        Self {
            title: scenario.title.clone(),
            notes: scenario.notes.clone(),
            tables: plan.tables.iter().map(|slice| slice.table(results)).collect(),
            headlines: plan.headlines,
            answers: solutions.iter().zip(&plan.answers).map(answer).collect(),
            charts: plan.charts.iter().map(|chart| chart.chart(results)).chain(plan.maps.iter().cloned()).collect(),
            comparisons: summary::comparisons(results),
            rulings: results.survey.rulings.clone(),
            system: scenario.system,
        }
    }

    pub fn all_tables(&self) -> impl Iterator<Item = &Table> {
        self.tables.iter().chain(&self.answers)
    }
}
