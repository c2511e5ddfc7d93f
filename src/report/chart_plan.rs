//! From a `[[chart]]` block to the slices that it pictures.

use super::Chart;
use super::chart::{Body, Plot, Style};
use super::footnote::Footnote;
use super::plan::{Room, dimensions, queries};
use super::slice::{Dimension, Slice};
use super::table::Row;
use crate::analysis::{Query, Results, Survey};
use crate::limits;
use crate::problem::{Problem, Result};
use crate::rules::{Role, Unit};
use crate::scenario::{ChartKind, ChartSpec, Grid};
use crate::words::{grouped, in_sentence};

/// The slice's rows run along the chart, and its columns are the series.
#[derive(Debug, Clone)]
pub struct ChartPlan {
    pub kind: ChartKind,
    pub slice: Slice,
}

/// The axis that best suits the bottom of a chart: numbers before names, and then the longest.
pub fn longest(grid: &Grid, taken: &[Dimension]) -> Option<usize> {
    let free = grid.varying().into_iter().filter(|&axis| !taken.contains(&Dimension::Axis(axis)));
    free.max_by_key(|&axis| {
        (grid.axes[axis].is_numeric() && grid.axes[axis].values.len() > 2, grid.axes[axis].values.len())
    })
}

pub fn natural_kind(x: Dimension, grid: &Grid) -> ChartKind {
    let is_scale = x.axis().is_some_and(|axis| grid.axes[axis].is_numeric() && grid.axes[axis].values.len() > 2);
    if is_scale { ChartKind::Line } else { ChartKind::Bar }
}

fn natural_measures(kind: Option<ChartKind>, has_series: bool, survey: &Survey) -> Vec<Query> {
    let (headlines, parts) = (survey.headlines(), survey.queries(|role| role == Role::Part));
    let first_amount = headlines.iter().find(|query| query.unit == Unit::Amount);
    match kind {
        Some(ChartKind::Stacked) if !parts.is_empty() => parts,
        Some(ChartKind::Distribution) => vec![first_amount.unwrap_or(&headlines[0]).clone()],
        _ if has_series || kind == Some(ChartKind::Heatmap) => headlines[..1].to_vec(),
        _ => headlines.iter().filter(|query| query.unit == headlines[0].unit).cloned().collect(),
    }
}

impl ChartPlan {
    pub fn new(
        kind: ChartKind,
        measures: Vec<Query>,
        x: Option<Dimension>,
        series: Option<Dimension>,
        grid: &Grid,
    ) -> Self {
        let (mut down, mut across) = (Vec::from_iter(x), Vec::from_iter(series));
        let has_spare_measures = measures.len() > 1 && ![x, series].contains(&Some(Dimension::Measures));
        match kind {
            ChartKind::Heatmap => std::mem::swap(&mut down, &mut across),
            ChartKind::Stacked if has_spare_measures => down.append(&mut across),
            _ => {}
        }
        across.extend(has_spare_measures.then_some(Dimension::Measures));
        let mut slice = Slice { measures, down, across, ..Slice::default() };
        slice.title = match (kind, slice.natural_title(grid)) {
            (ChartKind::Distribution, title) => format!("Spread of {}", in_sentence(&title)),
            (_, title) => title,
        };
        slice.name = slice.title.clone();
        Self { kind, slice }
    }

    pub(super) fn of(spec: &ChartSpec, survey: &Survey, room: &mut Room) -> Result<Vec<Self>> {
        let grid = &survey.grid;
        let mut x = dimensions(spec.x.as_slice(), &[], survey)?.pop();
        let mut series = dimensions(spec.series.as_slice(), x.as_slice(), survey)?.pop();
        if spec.kind == Some(ChartKind::Distribution) {
            (x, series) = (None, series.or(x));
        } else if x.is_none() {
            x = longest(grid, series.as_slice())
                .map(Dimension::Axis)
                .or_else(|| series.take())
                .or(Some(Dimension::Measures));
        }
        if spec.kind == Some(ChartKind::Heatmap) {
            let remedy = "sweep two keys, or name two axes with `x` and `series`";
            let lacking = || Problem::new("a heat map needs two axes", remedy).at(&spec.place);
            series = Some(series.or(longest(grid, x.as_slice()).map(Dimension::Axis)).ok_or_else(lacking)?);
        }
        // The footnote names an axis that has one value.
        series.take_if(|series| {
            spec.kind != Some(ChartKind::Heatmap) && series.axis().is_some_and(|axis| grid.axes[axis].values.len() == 1)
        });
        let kind = spec.kind.unwrap_or_else(|| natural_kind(x.unwrap_or(Dimension::Measures), grid));
        let measures = match queries(&spec.measures, survey)? {
            none if none.is_empty() => natural_measures(spec.kind, series.is_some(), survey),
            measures => measures,
        };
        // Chances and amounts cannot share a scale, so they get a chart each.
        let lists_measures = [x, series].contains(&Some(Dimension::Measures));
        let groups: Vec<Vec<_>> = if matches!(kind, ChartKind::Heatmap | ChartKind::Distribution) && !lists_measures {
            measures.into_iter().map(|query| vec![query]).collect()
        } else {
            let (first, rest): (Vec<_>, _) = measures.iter().cloned().partition(|query| query.unit == measures[0].unit);
            [first, rest].into_iter().filter(|group| !group.is_empty()).collect()
        };
        let (has_several, mut charts) = (groups.len() > 1, Vec::new());
        for group in groups {
            let subject = group[0].label.clone();
            let chart = Self::new(kind, group, x, series, grid);
            chart.check_size(grid).map_err(|problem| problem.at(&spec.place))?;
            let natural = chart.slice.title.clone();
            let mut slice = chart.slice.titled(spec.name.as_ref(), spec.title.as_ref(), natural);
            if has_several && spec.name.as_ref().or(spec.title.as_ref()).is_some() {
                slice.name = format!("{} {subject}", slice.name);
            }
            charts.extend(room.split(slice, grid, &spec.place)?.into_iter().map(|slice| Self { kind, slice }));
        }
        Ok(charts)
    }

    pub fn check_size(&self, grid: &Grid) -> Result<()> {
        let [rows, series] =
            [&self.slice.down, &self.slice.across].map(|dimensions| self.slice.count(dimensions, grid));
        let is_named = |dimensions: &[Dimension]| match dimensions {
            [Dimension::Axis(axis)] => !grid.axes[*axis].is_numeric(),
            _ => true,
        };
        let is_heatmap = self.kind == ChartKind::Heatmap;
        let (count, what, limit) = match self.kind {
            _ if !is_heatmap && series > limits::SERIES => (series, "series", limits::SERIES),
            _ if is_named(&self.slice.down) && rows > limits::NAMES_ON_AXIS => {
                (rows, "names on one axis", limits::NAMES_ON_AXIS)
            }
            _ if is_named(&self.slice.across) => (series, "names on one axis", limits::NAMES_ON_AXIS),
            _ => (0, "", 0),
        };
        let bars = if self.kind == ChartKind::Bar {
            rows * series
        } else if self.kind == ChartKind::Stacked {
            rows
        } else {
            0
        };
        let (count, what, limit) = if count <= limit { (bars, "bars", limits::BARS) } else { (count, what, limit) };
        if count > limit {
            let cause = format!("{} {what} pass a chart's limit of {limit}", grouped(count));
            return Err(Problem::new(cause, "use fewer values, a `heatmap` or a table"));
        }
        Ok(())
    }

    pub fn chart(&self, results: &Results) -> Chart {
        let (slice, grid) = (&self.slice, &results.survey.grid);
        let style = match self.kind {
            ChartKind::Line => Style::Lines,
            ChartKind::Bar => Style::Bars,
            ChartKind::Stacked => Style::Stacked,
            ChartKind::Heatmap => Style::Heatmap,
            ChartKind::Distribution => return self.distribution(results),
        };
        let positions = match slice.down.as_slice() {
            [Dimension::Axis(axis)] => grid.axes[*axis].values.iter().map(|value| value.number).collect(),
            _ => None,
        };
        let unit = slice.measures[0].unit;
        let value_label = match (slice.measures.as_slice(), unit) {
            ([only], Unit::YesNo) => format!("{} (chance)", only.label),
            ([only], Unit::Amount) => format!("{} (average)", only.label),
            (_, Unit::YesNo) => "Chance".into(),
            (_, Unit::Amount) => "Average".into(),
        };
        let mut table = slice.table(results);
        let total = |row: &Row| row.entries.iter().filter_map(|entry| Some(entry.figure()?.range().0)).sum::<f64>();
        let stacks_cells = slice.across.iter().any(|dimension| dimension.axis().is_some());
        if style == Style::Stacked
            && unit == Unit::YesNo
            && (stacks_cells || table.rows.iter().any(|row| total(row) > 1.000_001))
        {
            table.notes.push("These chances do not add up: read each part, and not the height of its stack.".into());
        }
        Chart { table, body: Body::Plot(Plot { style, unit, value_label, positions }) }
    }

    fn distribution(&self, results: &Results) -> Chart {
        let (slice, grid) = (&self.slice, &results.survey.grid);
        let (mut table, mut footnote) = (slice.frame(grid), Footnote::new(results, slice.axes()));
        let series = slice.lines(&slice.across, grid).into_iter().zip(&table.columns).map(|(line, name)| {
            let (cell, query) = (slice.origin + line.cell, &slice.measures[line.measure]);
            footnote.look_up(cell, query);
            (name.clone(), results.odds(cell, query).map(|odds| odds.distribution()).unwrap_or_default())
        });
        let series = series.collect();
        table.notes = footnote.without_averages().notes();
        let what = if let [only] = slice.measures.as_slice() { &only.label } else { "Value" };
        let mut chart = Chart::of_distributions(table, what, series);
        if slice.measures.iter().all(|query| query.unit == Unit::YesNo) {
            chart
                .table
                .rows
                .iter_mut()
                .for_each(|row| row.labels[0] = if row.labels[0] == "0" { "no" } else { "yes" }.into());
        }
        chart
    }
}
