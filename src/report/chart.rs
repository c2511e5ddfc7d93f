//! The one chart model: a table, and how to picture it.

use super::Table;
use super::table::{Entry, Row};
use crate::dice::Bounds;
use crate::engine::ByValue;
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
const MOST_BINS: u64 = 400;
/// Tails thinner than this could not be seen, and would squeeze the rest.
const UNSEEN: f64 = 1e-5;

/// A named list of values and their chances.
pub type Series = (String, ByValue);

/// The values that lie between the two tails which could not be seen.
fn visible_values(odds: &ByValue) -> Option<Bounds> {
    fn first_seen<'a>(outcomes: impl Iterator<Item = &'a (i64, f64)>) -> Option<i64> {
        let mut tail = 0.0;
        for &(value, chance) in outcomes {
            tail += chance;
            if tail >= UNSEEN {
                return Some(value);
            }
        }
        None
    }
    Some(Bounds::new(first_seen(odds.chances.iter())?, first_seen(odds.chances.iter().rev())?))
}

impl Chart {
    /// `table` has the title and notes; `what` names the values.
    pub fn of_distributions(mut table: Table, what: &str, series: Vec<Series>) -> Self {
        let seen = series.iter().filter_map(|(_, odds)| visible_values(odds));
        let Bounds { low, high } = seen.reduce(Bounds::union).unwrap_or(Bounds::new(0, 0));
        let width = (high.abs_diff(low) / MOST_BINS + 1) as i64;
        let starts: Vec<_> =
            std::iter::successors(Some(low), |start| start.checked_add(width).filter(|&next| next <= high)).collect();
        let entry = |odds: &ByValue, start: i64| match odds.chances.is_empty() {
            true => Entry::Dash,
            false => {
                Entry::Number(super::Shown::new(odds.chance_within(start..=start.saturating_add(width - 1)), None))
            }
        };
        let row = |&start: &i64| Row {
            labels: vec![start.to_string()],
            entries: series.iter().map(|(_, odds)| entry(odds, start)).collect(),
        };
        table.rows = starts.iter().map(row).collect();
        if width > 1 {
            table.notes.push(format!("Each point gathers {width} neighbouring values."));
        }
        if series.iter().flat_map(|series| &series.1.chances).any(|outcome| !(low..=high).contains(&outcome.0)) {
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
