//! The odds of bare dice formulas.

use std::collections::BTreeSet;

use indexmap::IndexSet;

use super::chart::{Body, Chart, NamedOdds, Plot, PlotStyle};
use super::shown::Shown;
use super::table::{Entry, Row, Table};
use crate::dice::{Bounds, Distribution};
use crate::game::Unit;
use crate::statistics::{Basis, Figure, Odds};
use crate::words::list;

/// The length of the longest bar in a table, in half characters.
const LONGEST_BAR: f64 = 60.0;
const LONGEST_TITLE: usize = 120;

pub struct FormulaOdds {
    pub formula: String,
    pub distribution: Distribution,
    /// What else a reader must know of these odds, each as a sentence.
    pub caveats: Vec<String>,
}

/// Which of a value's chances is shown.
#[derive(Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum DiceView {
    Exactly,
    AtLeast,
    AtMost,
}

impl DiceView {
    pub const ALL: [Self; 3] = [Self::Exactly, Self::AtLeast, Self::AtMost];

    pub fn name(self) -> &'static str {
        match self {
            Self::Exactly => "exactly",
            Self::AtLeast => "at-least",
            Self::AtMost => "at-most",
        }
    }

    fn title(self) -> &'static str {
        match self {
            Self::Exactly => "Chance of exactly each result",
            Self::AtLeast => "Chance of at least each result",
            Self::AtMost => "Chance of at most each result",
        }
    }

    /// `all` are the chances of the values that some dice can show, and `value` need not be one of them.
    fn chance_of(self, value: i64, all: &[ValueChances]) -> Figure {
        let from = all.partition_point(|own| own.value < value);
        let found = match self {
            Self::Exactly => all.get(from).filter(|own| own.value == value).map(|own| own.exactly),
            Self::AtLeast => all.get(from).map(|own| own.at_least),
            Self::AtMost => all[..all.partition_point(|own| own.value <= value)].last().map(|own| own.at_most),
        };
        found.unwrap_or(Figure { value: 0.0, unit: Unit::YesNo, basis: Basis::Certain })
    }
}

/// The chances of one value of a formula.
pub struct ValueChances {
    pub value: i64,
    pub exactly: Figure,
    pub at_least: Figure,
    pub at_most: Figure,
}

fn chance(value: f64, is_certain: bool) -> Figure {
    if is_certain {
        Figure { value: 1.0, unit: Unit::YesNo, basis: Basis::Certain }
    } else {
        Figure { value, unit: Unit::YesNo, basis: Basis::Exact }
    }
}

fn running_totals<'a>(outcomes: impl Iterator<Item = &'a (i64, f64)>) -> Vec<f64> {
    let mut totals = Vec::new();
    let mut sum = 0.0f64;
    for (_, chance) in outcomes {
        sum += chance;
        totals.push(sum.min(1.0));
    }
    totals
}

impl FormulaOdds {
    /// Its mean and its standard deviation.
    pub fn moments(&self) -> [Figure; 2] {
        let mean = self.odds().figure();
        let squares =
            self.distribution.outcomes().iter().map(|&(value, chance)| (value as f64 - mean.value).powi(2) * chance);
        [mean, Figure { value: squares.sum::<f64>().sqrt(), ..mean }]
    }

    pub fn by_value(&self) -> Vec<ValueChances> {
        let outcomes = self.distribution.outcomes();
        let last = outcomes.len() - 1;
        // Each tail is summed from its own end, so that a small one keeps its digits.
        let from_bottom = running_totals(outcomes.iter());
        let from_top = running_totals(outcomes.iter().rev());
        let mut all = Vec::new();
        for (index, &(value, exactly)) in outcomes.iter().enumerate() {
            all.push(ValueChances {
                value,
                exactly: chance(exactly, last == 0),
                at_least: chance(from_top[last - index], index == 0),
                at_most: chance(from_bottom[index], index == last),
            });
        }
        all
    }

    fn odds(&self) -> Odds {
        Odds::from_chances(Unit::Amount, self.distribution.outcomes().into())
    }

    /// For each row of the table, a bar made of letters.
    pub fn bars(&self) -> Vec<String> {
        let chances = || self.distribution.outcomes().iter().map(|&(_, chance)| chance);
        let tallest = chances().fold(0.0, f64::max);
        let halves = chances().map(|chance| (chance / tallest * LONGEST_BAR).round() as usize);
        halves.map(|halves| "█".repeat(halves / 2) + &"▌".repeat(halves % 2)).collect()
    }

    pub fn table(&self) -> Table {
        let number = |figure| Entry::Number(Shown::new(figure, Some(3)));
        let mut rows = Vec::new();
        for ValueChances { value, exactly, at_least, at_most } in self.by_value() {
            rows.push(Row {
                labels: vec![value.to_string()],
                entries: [exactly, at_least, at_most].map(number).into(),
            });
        }
        Table {
            title: self.formula.clone(),
            stubs: vec!["Value".into()],
            columns: ["Exactly", "At least", "At most"].map(String::from).into(),
            rows,
            notes: [vec![self.note()], self.caveats.clone()].concat(),
            ..Table::default()
        }
    }

    fn note(&self) -> String {
        let [mean, deviation] = self.moments();
        let bounds = self.distribution.bounds();
        format!(
            "Exact odds. From {} to {}; mean {}, standard deviation {}.",
            bounds.low,
            bounds.high,
            Shown::unpadded(mean, 6).text(),
            Shown::unpadded(deviation, 6).text()
        )
    }
}

/// A table with only a name, a title and the notes of all these formulas.
fn frame(formulas: &[FormulaOdds], name: &str, title: String) -> Table {
    let caveats = IndexSet::<String>::from_iter(formulas.iter().flat_map(|each| each.caveats.clone()));
    Table {
        name: name.into(),
        title,
        notes: ["Exact odds.".into()].into_iter().chain(caveats).collect(),
        ..Table::default()
    }
}

/// A row for each formula.
pub fn summary(formulas: &[FormulaOdds]) -> Table {
    let row = |each: &FormulaOdds| {
        let Bounds { low, high } = each.distribution.bounds();
        let ends = [low, high]
            .map(|end| Shown::unpadded(Figure { value: end as f64, unit: Unit::Amount, basis: Basis::Certain }, 0));
        let moments = each.moments().map(|figure| Shown::new(figure, Some(2)));
        Row {
            labels: vec![each.formula.clone()],
            entries: moments.into_iter().chain(ends).map(Entry::Number).collect(),
        }
    };
    Table {
        stubs: vec!["Roll".into()],
        columns: ["Mean", "Deviation", "Lowest", "Highest"].map(String::from).into(),
        rows: formulas.iter().map(row).collect(),
        ..frame(formulas, "summary", "The rolls compared".into())
    }
}

fn with_rows(formulas: &[FormulaOdds], view: DiceView, values: &[i64], frame: Table) -> Table {
    let chances = Vec::from_iter(formulas.iter().map(FormulaOdds::by_value));
    let row = |&value: &i64| Row {
        labels: vec![value.to_string()],
        entries: chances.iter().map(|all| Entry::Number(Shown::new(view.chance_of(value, all), Some(2)))).collect(),
    };
    let columns = formulas.iter().map(|each| each.formula.clone()).collect();
    Table { stubs: vec!["Result".into()], columns, rows: values.iter().map(row).collect(), ..frame }
}

/// The results that any of the formulas can have.
pub fn results_of(formulas: &[FormulaOdds]) -> Vec<i64> {
    let all = formulas.iter().flat_map(|each| each.distribution.outcomes()).map(|(value, _)| *value);
    BTreeSet::from_iter(all).into_iter().collect()
}

/// A column for each formula.
pub fn side_by_side(formulas: &[FormulaOdds], view: DiceView) -> Table {
    with_rows(formulas, view, &results_of(formulas), frame(formulas, view.name(), view.title().into()))
}

pub fn chart(formulas: &[FormulaOdds], view: DiceView) -> Chart {
    let mut all = Vec::new();
    for each in formulas {
        all.push(NamedOdds { name: each.formula.clone(), odds: each.odds().distribution() });
    }
    let names = list(formulas.iter().map(|each| &each.formula), "and");
    let title = if view == DiceView::Exactly && names.len() <= LONGEST_TITLE {
        format!("Odds of {names}")
    } else {
        view.title().into()
    };
    let chart = Chart::of_distributions(frame(formulas, view.name(), title.clone()), "Result", Unit::Amount, &all);
    match chart.body {
        // The same results are shown, but a running total needs no bins.
        Body::Plot(plot) if view != DiceView::Exactly => {
            let values = Vec::from_iter(chart.table.rows.iter().filter_map(|row| row.labels[0].parse().ok()));
            let table = with_rows(formulas, view, &values, frame(formulas, view.name(), title));
            Chart { table, body: Body::Plot(Plot { style: PlotStyle::Lines, value_label: "Chance".into(), ..plot }) }
        }
        _ => chart,
    }
}
