//! The tables and charts of a scenario that asks for none.

use super::Table;
use super::chart_plan::{ChartPlan, longest, natural_kind};
use super::slice::{Dimension, Slice, along};
use crate::analysis::{Query, Results, Survey};
use crate::rules::{Role, Unit};
use crate::scenario::{ChartKind, Grid, VARIANT};

/// Cells that still read well as a plain list, one to a row.
const SHORT_LIST: usize = 16;
const MOST_COLUMNS: usize = 16;
const MOST_LINES: usize = 8;
/// Copies of a chart for the axes that it leaves out.
const MOST_COPIES: usize = 4;

/// Cells whose measures are alike: all of them, or those at one value of an axis such as the spell's effect.
struct Family {
    origin: usize,
    parting_axis: Option<usize>,
    measures: Vec<usize>,
}

impl Family {
    fn whole(survey: &Survey) -> Self {
        Self { origin: 0, parting_axis: None, measures: (0..survey.measures.len()).collect() }
    }

    /// Several, if some cells lack the measure that matters most in others and one axis tells them apart.
    fn all(survey: &Survey) -> Vec<Self> {
        let parted_by = |axis: usize| {
            let mut firsts: Vec<Option<usize>> = vec![None; survey.grid.axes[axis].values.len()];
            for (cell, lead) in survey.leads.iter().enumerate().filter(|(_, lead)| lead.is_some()) {
                let first = *firsts[survey.grid.position(cell, axis)].get_or_insert(cell);
                (survey.leads[first] == *lead).then_some(())?;
            }
            let origin = |cell| survey.grid.position(cell, axis) * survey.grid.stride(axis);
            let family =
                |&cell| Self { origin: origin(cell), parting_axis: Some(axis), measures: survey.measures_in(cell) };
            let families: Vec<_> = firsts.iter().flatten().map(family).collect();
            let is_shared = |lead: usize| families.iter().all(|family| family.measures.contains(&lead));
            (!families.iter().all(|family| is_shared(family.measures[0]))).then_some(families)
        };
        let mut short =
            survey.grid.varying().into_iter().filter(|&axis| survey.grid.axes[axis].values.len() <= SHORT_LIST);
        short.find_map(parted_by).unwrap_or_else(|| vec![Self::whole(survey)])
    }

    fn varying(&self, grid: &Grid) -> Vec<usize> {
        grid.varying().into_iter().filter(|&axis| Some(axis) != self.parting_axis).collect()
    }

    fn longest(&self, grid: &Grid, taken: Option<Dimension>) -> Option<usize> {
        longest(grid, &Vec::from_iter(self.parting_axis.map(Dimension::Axis).into_iter().chain(taken)))
    }

    fn queries(&self, survey: &Survey, wanted: impl Fn(Role) -> bool) -> Vec<Query> {
        survey.queries_among(self.measures.iter().copied(), wanted)
    }

    fn headlines(&self, survey: &Survey) -> Vec<Query> {
        survey.headlines_among(self.measures.iter().copied())
    }
}

/// Tables of `measures`, or of the usual ones if that is empty.
pub fn quick_tables(results: &Results, measures: Vec<Query>) -> Vec<Table> {
    tables(&results.survey, measures).iter().flatten().map(|slice| slice.table(results)).collect()
}

/// The tables that make up the first answer, and then the others.
pub fn tables(survey: &Survey, measures: Vec<Query>) -> Vec<Vec<Slice>> {
    let families = if measures.is_empty() { Family::all(survey) } else { vec![Family::whole(survey)] };
    let mut others: Vec<_> = families.iter().map(|family| tables_of(family, survey, measures.clone())).collect();
    vec![others.iter_mut().map(|tables| tables.remove(0)).collect(), others.concat()]
}

fn tables_of(family: &Family, survey: &Survey, measures: Vec<Query>) -> Vec<Slice> {
    let (grid, varying) = (&survey.grid, family.varying(&survey.grid));
    let measures = match measures.is_empty() {
        true if varying.is_empty() => family.queries(survey, |_| true),
        true => family.headlines(survey),
        false => measures,
    };
    let slice = |measures, down, across| {
        let slice = Slice { measures, down, across, ..Slice::default() };
        let title = slice.natural_title(grid);
        slice.titled(None, None, title).at(family.origin, grid)
    };
    if varying.is_empty() {
        return vec![slice(measures, vec![Dimension::Measures], Vec::new())];
    } else if varying.len() == 1 || grid.combinations(&varying) <= SHORT_LIST {
        return vec![slice(measures, along(&varying), vec![Dimension::Measures])];
    }
    let (length, side) = (|axis: &usize| grid.axes[*axis].values.len(), family.longest(grid, None));
    let others = || varying.iter().copied().filter(|&axis| Some(axis) != side);
    let top = others().filter(|axis| length(axis) <= MOST_COLUMNS).max_by_key(length).or(others().min_by_key(length));
    let down: Vec<_> = others().filter(|&axis| Some(axis) != top).chain(side).collect();
    measures.into_iter().map(|query| slice(vec![query], along(&down), along(top.as_slice()))).collect()
}

pub fn charts(survey: &Survey) -> Vec<ChartPlan> {
    Family::all(survey).iter().flat_map(|family| charts_of(family, survey)).collect()
}

fn charts_of(family: &Family, survey: &Survey) -> Vec<ChartPlan> {
    let (grid, headlines) = (&survey.grid, family.headlines(survey));
    let of_unit = |all: &[Query], unit| all.iter().filter(|query| query.unit == unit).cloned().collect::<Vec<_>>();
    let first_amount: Vec<_> = of_unit(&headlines, Unit::Amount).into_iter().take(1).collect();
    let mut charts = Vec::new();
    let mut add = |kind, measures: Vec<Query>, x, series| {
        charts.extend((!measures.is_empty()).then(|| ChartPlan::new(kind, measures, x, series, grid)));
    };
    let parts = family.queries(survey, |role| role == Role::Part);
    match family.longest(grid, None).map(Dimension::Axis) {
        None => {
            add(
                ChartKind::Bar,
                of_unit(&family.queries(survey, |_| true), Unit::YesNo),
                Some(Dimension::Measures),
                None,
            );
            add(ChartKind::Bar, parts, Some(Dimension::Measures), None);
            add(ChartKind::Distribution, first_amount, None, None);
        }
        Some(x) => {
            let (kind, length) = (natural_kind(x, grid), |axis: usize| grid.axes[axis].values.len());
            let has_few_variants = (2..=MOST_LINES).contains(&length(VARIANT))
                && ![x.axis(), family.parting_axis].contains(&Some(VARIANT));
            let second = if has_few_variants && family.varying(grid).len() > 3 {
                Some(VARIANT)
            } else {
                family.longest(grid, Some(x))
            };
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
        let fixed: Vec<_> =
            family.varying(grid).into_iter().filter(|axis| !chart.slice.axes().contains(axis)).collect();
        let cells = grid.along(&chart.slice.axes());
        let origins = grid.along(&fixed).into_iter().map(|origin| family.origin + origin);
        let shown = origins.filter(move |origin| cells.iter().any(|cell| survey.leads[origin + cell].is_some()));
        let copies = shown.take(if grid.combinations(&fixed) <= MOST_COPIES { MOST_COPIES } else { 1 });
        copies.map(move |origin| ChartPlan { kind: chart.kind, slice: chart.slice.at(origin, grid) })
    };
    charts.into_iter().filter(|chart| chart.check_size(grid).is_ok()).flat_map(copies).collect()
}
