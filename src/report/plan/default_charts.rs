//! The charts of a scenario that asks for none.

use super::chart_plan::{ChartPlan, Directions, natural_kind};
use super::family::Family;
use super::slice::Dimension;
use crate::analysis::{Query, Survey};
use crate::rules::{Role, Unit};
use crate::scenario::{ChartKind, Grid, VARIANT};

const MOST_LINES: usize = 8;
/// Measures that get a chart each, where a second axis takes the series.
const MOST_MEASURES: usize = 2;
/// Copies of a chart for the axes that it leaves out.
const MOST_COPIES: usize = 4;

/// A chart that would suit a family, if it has any such measures and is not too large.
struct Candidate {
    kind: ChartKind,
    measures: Vec<Query>,
    directions: Directions,
}

pub fn charts(survey: &Survey) -> Vec<ChartPlan> {
    let grid = &survey.grid;
    let mut charts = Vec::new();
    for family in Family::all(survey) {
        let candidates = match family.longest(grid, None) {
            None => for_one_cell(&family, survey),
            Some(x) => along_axis(x, &family, survey),
        };
        for Candidate { kind, measures, directions } in candidates {
            if measures.is_empty() {
                continue;
            }
            let chart = ChartPlan::new(kind, measures, &directions, grid);
            if chart.check_size(grid).is_ok() {
                charts.extend(copies(&chart, &family, survey));
            }
        }
    }
    charts
}

fn chances(queries: &[Query]) -> Vec<Query> {
    queries.iter().filter(|query| query.unit == Unit::YesNo).cloned().collect()
}

fn first_amount(queries: &[Query]) -> Vec<Query> {
    queries.iter().filter(|query| query.unit == Unit::Amount).take(1).cloned().collect()
}

fn for_one_cell(family: &Family, survey: &Survey) -> Vec<Candidate> {
    let by_measure = Directions { x: Some(Dimension::Measures), series: Vec::new() };
    let by_value = Directions { x: None, series: Vec::new() };
    let all = family.queries(survey, |_| true);
    let parts = family.queries(survey, |role| role == Role::Part);
    let amount = first_amount(&family.headlines(survey));
    vec![
        Candidate { kind: ChartKind::Bar, measures: chances(&all), directions: by_measure.clone() },
        Candidate { kind: ChartKind::Bar, measures: parts, directions: by_measure },
        Candidate { kind: ChartKind::Distribution, measures: amount, directions: by_value },
    ]
}

fn along_axis(x: usize, family: &Family, survey: &Survey) -> Vec<Candidate> {
    let grid = &survey.grid;
    let headlines = family.headlines(survey);
    let parts = family.queries(survey, |role| role == Role::Part);
    let kind = natural_kind(Dimension::Axis(x), grid);
    let mut directions = Directions { x: Some(Dimension::Axis(x)), series: Vec::new() };
    let mut candidates =
        vec![Candidate { kind: ChartKind::Stacked, measures: parts.clone(), directions: directions.clone() }];

    let Some(series) = series_axis(x, family, grid) else {
        candidates.push(Candidate { kind, measures: chances(&headlines), directions: directions.clone() });
        if parts.is_empty() {
            candidates.push(Candidate { kind, measures: first_amount(&headlines), directions });
        }
        return candidates;
    };
    directions.series.push(Dimension::Axis(series));
    let kind = if grid.axes[series].values.len() > MOST_LINES { ChartKind::Heatmap } else { kind };
    // The stacked chart has shown the parts, so only the first is worth a second look.
    let is_later_part = |query: &Query| parts.iter().skip(1).any(|part| part.measure == query.measure);
    for query in headlines.into_iter().filter(|query| !is_later_part(query)).take(MOST_MEASURES) {
        candidates.push(Candidate { kind, measures: vec![query], directions: directions.clone() });
    }
    candidates
}

/// The next longest axis after `x`. Among many axes the variants come first, since they are there to be compared.
fn series_axis(x: usize, family: &Family, grid: &Grid) -> Option<usize> {
    let has_few_variants = (2..=MOST_LINES).contains(&grid.axes[VARIANT].values.len());
    let are_variants_free = x != VARIANT && family.parting_axis != Some(VARIANT);
    if has_few_variants && are_variants_free && family.varying(grid).len() > 3 {
        Some(VARIANT)
    } else {
        family.longest(grid, Some(Dimension::Axis(x)))
    }
}

/// A copy for each combination of the axes that the chart leaves out, or only the first if they are many.
fn copies(chart: &ChartPlan, family: &Family, survey: &Survey) -> Vec<ChartPlan> {
    let grid = &survey.grid;
    let shown_axes = chart.slice.axes();
    let mut fixed_axes = family.varying(grid);
    fixed_axes.retain(|axis| !shown_axes.contains(axis));
    let most = if grid.combinations(&fixed_axes) <= MOST_COPIES { MOST_COPIES } else { 1 };
    let cells = grid.along(&shown_axes);
    let mut copies = Vec::new();
    for offset in grid.along(&fixed_axes) {
        let origin = family.origin + offset;
        let has_allowed_cell = cells.iter().any(|cell| survey.leads[origin + cell].is_some());
        if has_allowed_cell {
            copies.push(ChartPlan { kind: chart.kind, slice: chart.slice.at(origin, grid) });
        }
        if copies.len() == most {
            break;
        }
    }
    copies
}
