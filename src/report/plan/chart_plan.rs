//! One chart, before there are results to fill it.

use super::slice::{Dimension, Slice};
use crate::analysis::{Query, Results, Survey};
use crate::game::{Role, Unit};
use crate::limits;
use crate::problem::{Problem, Result};
use crate::report::figure::{Body, Chart, Footnote, NamedOdds, Plot, PlotStyle, Row};
use crate::scenario::{ChartKind, Grid};
use crate::statistics::{Finding, Odds};
use crate::words::{capitalised, grouped, in_sentence, list};

/// The slice's rows run along the chart, and its columns are the series.
#[derive(Debug, Clone)]
pub struct ChartPlan {
    pub kind: ChartKind,
    pub slice: Slice,
}

/// What runs along the bottom of a chart, and what has a line or a bar for each value.
#[derive(Debug, Clone)]
pub struct Directions {
    pub x: Option<Dimension>,
    pub series: Vec<Dimension>,
}

impl Directions {
    pub fn lists_measures(&self) -> bool {
        self.x == Some(Dimension::Measures) || self.series.contains(&Dimension::Measures)
    }
}

/// Whether an axis has enough numbers to draw a line through.
fn is_scale(axis: usize, grid: &Grid) -> bool {
    grid.axes[axis].is_numeric() && grid.axes[axis].values.len() > 2
}

/// The axis that best suits the bottom of a chart: numbers before names, and then the longest.
pub fn longest(grid: &Grid, taken: &[Dimension]) -> Option<usize> {
    let free = grid.varying().into_iter().filter(|&axis| !taken.contains(&Dimension::Axis(axis)));
    free.max_by_key(|&axis| (is_scale(axis, grid), grid.axes[axis].values.len()))
}

pub fn natural_kind(x: Dimension, grid: &Grid) -> ChartKind {
    if x.axis().is_some_and(|axis| is_scale(axis, grid)) { ChartKind::Line } else { ChartKind::Bar }
}

fn check_limit(count: usize, what: &str, limit: usize) -> Result<()> {
    if count > limit {
        let cause = format!("{} {what} pass a chart's limit of {limit}", grouped(count));
        return Err(Problem::new(cause, "use fewer values, a `heatmap` or a table"));
    }
    Ok(())
}

/// What the upward axis counts.
fn value_label(measures: &[Query], survey: &Survey) -> String {
    let all_are = |role| measures.iter().all(|query| survey.measures[query.measure].role == role);
    let labels: Vec<_> = measures.iter().map(|query| query.label.as_str()).collect();
    let first_word = labels[0].split(' ').next().unwrap_or_default();
    let subject = match labels[..] {
        [only] => only.into(),
        _ if measures[0].unit == Unit::YesNo => return "Chance".into(),
        // Such as "Undead destroyed" and "Undead routed".
        _ if labels.iter().all(|label| label.split_once(' ').is_some_and(|(word, _)| word == first_word)) => {
            first_word.into()
        }
        _ if all_are(Role::Outcome) => "Times in a trial".into(),
        _ => capitalised(&list(labels.iter().map(|label| in_sentence(label)), "or")),
    };
    match measures[0].unit {
        Unit::YesNo => format!("{subject} (chance)"),
        _ if measures.iter().all(|query| query.unit == Unit::Amount) => format!("{subject} (average)"),
        _ => subject,
    }
}

impl ChartPlan {
    pub fn new(kind: ChartKind, measures: Vec<Query>, directions: &Directions, grid: &Grid) -> Self {
        let mut down = Vec::from_iter(directions.x);
        let mut across = directions.series.clone();
        let has_spare_measures = measures.len() > 1 && !directions.lists_measures();
        match kind {
            ChartKind::Heatmap => std::mem::swap(&mut down, &mut across),
            ChartKind::Stacked if has_spare_measures => down.append(&mut across),
            _ => {}
        }
        if has_spare_measures {
            across.push(Dimension::Measures);
        }
        let mut slice = Slice::new(measures, down, across, grid);
        if kind == ChartKind::Distribution {
            slice.title = format!("Spread of {}", in_sentence(&slice.title));
            slice.name = format!("Spread of {}", in_sentence(&slice.name));
        }
        Self { kind, slice }
    }

    pub fn check_size(&self, grid: &Grid) -> Result<()> {
        let Slice { down, across, .. } = &self.slice;
        let rows = self.slice.count(down, grid);
        let series = self.slice.count(across, grid);
        if self.kind != ChartKind::Heatmap {
            check_limit(series, "series", limits::SERIES)?;
        }
        for (dimensions, count) in [(down, rows), (across, series)] {
            let is_numeric = matches!(dimensions[..], [Dimension::Axis(axis)] if grid.axes[axis].is_numeric());
            if !is_numeric {
                check_limit(count, "names on one axis", limits::NAMES_ON_AXIS)?;
            }
        }
        match self.kind {
            ChartKind::Bar => check_limit(rows * series, "bars", limits::BARS),
            ChartKind::Stacked => check_limit(rows, "bars", limits::BARS),
            _ => Ok(()),
        }
    }

    pub fn chart(&self, results: &Results) -> Chart {
        let slice = &self.slice;
        let grid = &results.survey.grid;
        let style = match self.kind {
            ChartKind::Line | ChartKind::Course => PlotStyle::Lines,
            ChartKind::Bar => PlotStyle::Bars,
            ChartKind::Stacked => PlotStyle::Stacked,
            ChartKind::Heatmap => PlotStyle::Heatmap,
            ChartKind::Distribution => return self.distribution(results),
        };
        let positions = match slice.down.as_slice() {
            [Dimension::Axis(axis)] => grid.axes[*axis].values.iter().map(|value| value.number).collect(),
            _ => None,
        };
        let unit = slice.measures[0].unit;
        let value_label = value_label(&slice.measures, &results.survey);
        let mut table = slice.table(results);
        let total = |row: &Row| row.entries.iter().filter_map(|entry| Some(entry.figure()?.range().0)).sum::<f64>();
        let stacks_cells = slice.across.iter().any(|dimension| dimension.axis().is_some());
        if style == PlotStyle::Stacked
            && unit == Unit::YesNo
            && (stacks_cells || table.rows.iter().any(|row| total(row) > 1.000_001))
        {
            table.notes.push("These chances do not add up: read each part, and not the height of its stack.".into());
        }
        Chart { table, body: Body::Plot(Plot { style, unit, value_label, positions }) }
    }

    fn distribution(&self, results: &Results) -> Chart {
        let slice = &self.slice;
        let grid = &results.survey.grid;
        let table = slice.frame(grid);
        let mut footnote = Footnote::new(results, slice.axes());
        let mut all = Vec::new();
        for (column, name) in slice.strips(&slice.across, grid).into_iter().zip(&table.columns) {
            let cell = slice.origin + column.cell;
            let query = &slice.measures[column.measure];
            footnote.look_up(cell, query);
            let odds =
                results.finding(cell, query).ok().and_then(Finding::odds).map(Odds::distribution).unwrap_or_default();
            all.push(NamedOdds { name: name.clone(), odds });
        }
        let what = if let [only] = slice.measures.as_slice() { &only.label } else { "Value" };
        let are_yes_no = slice.measures.iter().all(|query| query.unit == Unit::YesNo);
        let mut chart = Chart::of_distributions(table, what, if are_yes_no { Unit::YesNo } else { Unit::Amount }, &all);
        footnote.without_averages().annotate(&mut chart.table);
        chart
    }
}
