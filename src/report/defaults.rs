//! The tables and charts of a scenario that asks for none.

use super::Table;
use super::chart_plan::{ChartPlan, longest, natural_kind};
use super::slice::{Dimension, Slice, along};
use crate::analysis::{Query, Results, Survey};
use crate::rules::{Role, Unit};
use crate::scenario::{ChartKind, VARIANT};

/// Cells that still read well as a plain list, one to a row.
const SHORT_LIST: usize = 16;
const MOST_COLUMNS: usize = 16;
const MOST_LINES: usize = 8;
/// Copies of a chart for the axes that it leaves out.
const MOST_COPIES: usize = 4;

/// Tables of `measures`, or of the usual ones if that is empty.
pub fn quick_tables(results: &Results, measures: Vec<Query>) -> Vec<Table> {
    tables(&results.survey, measures).iter().map(|slice| slice.table(results)).collect()
}

pub fn tables(survey: &Survey, measures: Vec<Query>) -> Vec<Slice> {
    let (grid, varying) = (&survey.grid, survey.grid.varying());
    let measures = match measures.is_empty() {
        true if varying.is_empty() => survey.queries(|_| true),
        true => survey.headlines(),
        false => measures,
    };
    let slice = |measures, down, across| {
        let slice = Slice { measures, down, across, ..Slice::default() };
        let title = slice.natural_title(grid);
        slice.titled(None, None, title)
    };
    if varying.is_empty() {
        return vec![slice(measures, vec![Dimension::Measures], Vec::new())];
    } else if varying.len() == 1 || grid.cells() <= SHORT_LIST {
        return vec![slice(measures, along(&varying), vec![Dimension::Measures])];
    }
    let (length, side) = (|axis: &usize| grid.axes[*axis].values.len(), longest(grid, &[]));
    let others = || varying.iter().copied().filter(|&axis| Some(axis) != side);
    let top = others().filter(|axis| length(axis) <= MOST_COLUMNS).max_by_key(length).or(others().min_by_key(length));
    let down: Vec<_> = others().filter(|&axis| Some(axis) != top).chain(side).collect();
    measures.into_iter().map(|query| slice(vec![query], along(&down), along(top.as_slice()))).collect()
}

pub fn charts(survey: &Survey) -> Vec<ChartPlan> {
    let (grid, headlines) = (&survey.grid, survey.headlines());
    let of_unit = |all: &[Query], unit| all.iter().filter(|query| query.unit == unit).cloned().collect::<Vec<_>>();
    let first_amount: Vec<_> = of_unit(&headlines, Unit::Amount).into_iter().take(1).collect();
    let mut charts = Vec::new();
    let mut add = |kind, measures: Vec<Query>, x, series| {
        charts.extend((!measures.is_empty()).then(|| ChartPlan::new(kind, measures, x, series, grid)));
    };
    let parts = survey.queries(|role| role == Role::Part);
    match longest(grid, &[]).map(Dimension::Axis) {
        None => {
            add(ChartKind::Bar, of_unit(&survey.queries(|_| true), Unit::YesNo), Some(Dimension::Measures), None);
            add(ChartKind::Bar, parts, Some(Dimension::Measures), None);
            add(ChartKind::Distribution, first_amount, None, None);
        }
        Some(x) => {
            let (kind, length) = (natural_kind(x, grid), |axis: usize| grid.axes[axis].values.len());
            let has_few_variants = (2..=MOST_LINES).contains(&length(VARIANT)) && x != Dimension::Axis(VARIANT);
            let second = if has_few_variants && grid.varying().len() > 3 { Some(VARIANT) } else { longest(grid, &[x]) };
            add(ChartKind::Stacked, parts.clone(), Some(x), None);
            match second {
                None => {
                    add(kind, of_unit(&headlines, Unit::YesNo), Some(x), None);
                    add(kind, if parts.is_empty() { first_amount } else { Vec::new() }, Some(x), None);
                }
                Some(second) => {
                    let is_later_part = |query: &&Query| parts.iter().skip(1).any(|part| part.measure == query.measure);
                    let kind = if length(second) > MOST_LINES { ChartKind::Heatmap } else { kind };
                    for query in headlines.iter().filter(|query| !is_later_part(query)).take(2) {
                        add(kind, vec![query.clone()], Some(x), Some(Dimension::Axis(second)));
                    }
                }
            }
        }
    }
    let copies = |chart: ChartPlan| {
        let fixed = chart.slice.fixed_axes(grid);
        let origins = if grid.combinations(&fixed) <= MOST_COPIES { grid.along(&fixed) } else { vec![0] };
        origins.into_iter().map(move |origin| ChartPlan { kind: chart.kind, slice: chart.slice.at(origin, grid) })
    };
    charts.into_iter().filter(|chart| chart.check_size(grid).is_ok()).flat_map(copies).collect()
}
