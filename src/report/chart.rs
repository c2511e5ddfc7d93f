//! The one chart model: a table, and how to picture it.

use super::Table;
use super::table::{Entry, Row};
use crate::engine::{Basis, Figure};
use crate::rules::{Ground, Point, Unit};

/// The table's rows run along the chart, and its columns are the series.
#[derive(Debug, Clone)]
pub struct Chart {
    pub table: Table,
    pub body: Body,
}

#[derive(Debug, Clone)]
pub enum Body {
    Plot(Plot),
    Map(Field),
}

#[derive(Debug, Clone)]
pub struct Plot {
    pub style: Style,
    pub unit: Unit,
    pub value_label: String,
    /// Each row's number, if the rows are numbers.
    pub positions: Option<Vec<f64>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Lines,
    Bars,
    Stacked,
    Heatmap,
}

#[derive(Debug, Clone)]
pub struct Field {
    pub ground: Ground,
    pub casts: Vec<Cast>,
}

#[derive(Debug, Clone)]
pub struct Cast {
    pub caster: (String, Point),
    pub target: (String, Point),
    pub radius: f64,
}

/// Values past which a distribution's neighbours are gathered into bins.
const MOST_BINS: i64 = 400;
/// Tails thinner than this could not be seen, and would squeeze the rest.
const UNSEEN: f64 = 1e-5;

/// A named list of values and their chances.
pub type Series = (String, Vec<(i64, Figure)>);

impl Chart {
    /// `table` has the title and notes; `what` names the values.
    pub fn of_distributions(mut table: Table, what: &str, series: Vec<Series>) -> Self {
        let ends = |(_, outcomes): &Series| {
            let tail = |sum: &mut f64, (value, figure): &(i64, Figure)| {
                *sum += figure.value;
                Some((*value, *sum))
            };
            let is_seen = |&(_, sum): &(i64, f64)| sum >= UNSEEN;
            Some((
                outcomes.iter().scan(0.0, tail).find(is_seen)?.0,
                outcomes.iter().rev().scan(0.0, tail).find(is_seen)?.0,
            ))
        };
        let (low, high) = series.iter().filter_map(ends).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or((0, 0));
        let (low, high) = (i128::from(low), i128::from(high));
        let width = (high - low) / i128::from(MOST_BINS) + 1;
        let starts: Vec<_> = (0..=(high - low) / width).map(|bin| low + bin * width).collect();
        let entry = |outcomes: &[(i64, Figure)], start: i128| {
            let [from, to] = [start, start + width].map(|edge| outcomes.partition_point(|o| i128::from(o.0) < edge));
            let figure = match &outcomes[from..to] {
                _ if outcomes.is_empty() => return Entry::Dash,
                [(_, only)] => *only,
                [] => Figure { value: 0.0, unit: Unit::YesNo, basis: Basis::Certain },
                all => Figure { value: all.iter().map(|o| o.1.value).sum(), unit: Unit::YesNo, basis: Basis::Exact },
            };
            Entry::Number(super::Shown::new(figure, None))
        };
        let row = |&start: &i128| Row {
            labels: vec![start.to_string()],
            entries: series.iter().map(|s| entry(&s.1, start)).collect(),
        };
        table.rows = starts.iter().map(row).collect();
        if width > 1 {
            table.notes.push(format!("Each point gathers {width} neighbouring values."));
        }
        if series.iter().flat_map(|series| &series.1).any(|outcome| !(low..=high).contains(&outcome.0.into())) {
            table.notes.push("Tails of less than 1 in 100,000 are left off.".into());
        }
        (table.stubs, table.columns) = (vec![what.into()], series.into_iter().map(|series| series.0).collect());
        let style = if table.columns.len() == 1 || starts.len() * table.columns.len() <= 48 {
            Style::Bars
        } else {
            Style::Lines
        };
        let positions = Some(starts.iter().map(|&start| start as f64).collect());
        Self { table, body: Body::Plot(Plot { style, unit: Unit::YesNo, value_label: "Chance".into(), positions }) }
    }

    /// The chart in words, for those who cannot see it.
    pub fn alternative(&self) -> String {
        let Table { title, columns, rows, .. } = &self.table;
        let parts: Vec<_> = match &self.body {
            Body::Map(field) => {
                let cast = |Cast { caster, target, .. }: &Cast| {
                    format!("{} at {:?} casts at {} at {:?}", caster.0, caster.1, target.0, target.1)
                };
                field.casts.iter().map(cast).collect()
            }
            Body::Plot(_) => {
                let series = |(column, name): (usize, &String)| {
                    let points = || rows.iter().filter_map(|row| Some((row.entries[column].figure()?.value, row)));
                    let at =
                        |(_, row): (f64, &Row)| format!("{} at {}", row.entries[column].text(), row.labels.join(", "));
                    let (least, most) =
                        (points().min_by(|a, b| a.0.total_cmp(&b.0))?, points().max_by(|a, b| a.0.total_cmp(&b.0))?);
                    Some(format!("{name}: lowest {}, highest {}", at(least), at(most)))
                };
                columns.iter().enumerate().take(16).filter_map(series).collect()
            }
        };
        format!("{title}. {}.", parts.join("; "))
    }
}
