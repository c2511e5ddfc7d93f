//! The odds of bare dice formulas.

use crate::dice::Distribution;
use crate::engine::{Basis, Figure, Odds};
use crate::report::chart::Series;
use crate::report::format::{CsvStyle, Field, Sheet};
use crate::report::number::precise;
use crate::report::table::{Entry, Row};
use crate::report::{Chart, Shown, Table};
use crate::rules::Unit;

/// Each value, with the chances of exactly that, of at least that and of at most that. Each tail is summed from its
/// own end, so that a small one keeps its digits.
fn cumulative(odds: &Distribution) -> Vec<(i64, [Figure; 3])> {
    let (outcomes, last) = (odds.outcomes(), odds.outcomes().len() - 1);
    let running = |sum: &mut f64, outcome: &(i64, f64)| {
        *sum += outcome.1;
        Some(sum.min(1.0))
    };
    let (up, down): (Vec<_>, Vec<_>) =
        (outcomes.iter().scan(0.0, running).collect(), outcomes.iter().rev().scan(0.0, running).collect());
    let figure = |value, is_certain| match is_certain {
        true => Figure { value: 1.0, unit: Unit::YesNo, basis: Basis::Certain },
        false => Figure { value, unit: Unit::YesNo, basis: Basis::Exact },
    };
    let line = |(index, &(value, chance)): (usize, &(i64, f64))| {
        (value, [figure(chance, last == 0), figure(down[last - index], index == 0), figure(up[index], index == last)])
    };
    outcomes.iter().enumerate().map(line).collect()
}

pub fn dice_csv(formulas: &[(String, Distribution)], style: CsvStyle) -> Vec<u8> {
    let mut sheet = Sheet::new(style);
    sheet.row(["formula", "value", "exactly", "at_least", "at_most"].map(Field::Text));
    for (formula, odds) in formulas {
        for (value, figures) in cumulative(odds) {
            let (value, [exactly, at_least, at_most]) =
                (value.to_string(), figures.map(|figure| precise(figure.value)));
            let mut fields = vec![Field::Text(formula)];
            fields.extend([&value, &exactly, &at_least, &at_most].map(|number| Field::Number(number)));
            sheet.row(fields);
        }
    }
    sheet.into_bytes()
}

pub fn dice_tables(formulas: &[(String, Distribution)]) -> impl Iterator<Item = Table> {
    formulas.iter().map(|(formula, odds)| {
        let tallest = odds.outcomes().iter().map(|outcome| outcome.1).fold(0.0, f64::max);
        let row = |(value, figures): (i64, [Figure; 3])| {
            let halves = (figures[0].value / tallest * 60.0).round() as usize;
            let bar = Entry::Text("█".repeat(halves / 2) + &"▌".repeat(halves % 2));
            let chances = figures.map(|figure| Entry::Number(Shown::new(figure, Some(3))));
            Row { labels: vec![value.to_string()], entries: chances.into_iter().chain([bar]).collect() }
        };
        let mean = Odds::from_chances(Unit::Amount, odds.outcomes().into()).figure();
        let gaps = odds.outcomes().iter().map(|&(value, chance)| (value as f64 - mean.value).powi(2) * chance);
        let [mean, deviation] = [mean, Figure { value: gaps.sum::<f64>().sqrt(), ..mean }]
            .map(|figure| Shown::new(figure, Some(6)).text.trim_end_matches('0').trim_end_matches('.').to_owned());
        let bounds = odds.bounds();
        Table {
            title: formula.clone(),
            stubs: vec!["Value".into()],
            columns: ["Exactly", "At least", "At most", ""].map(String::from).into(),
            rows: cumulative(odds).into_iter().map(row).collect(),
            notes: vec![format!(
                "Exact odds. From {} to {}; mean {mean}, standard deviation {deviation}.",
                bounds.low, bounds.high
            )],
            ..Table::default()
        }
    })
}

pub fn dice_chart(formulas: &[(String, Distribution)]) -> Chart {
    let series = |(formula, odds): &(String, Distribution)| -> Series {
        (formula.clone(), Odds::from_chances(Unit::Amount, odds.outcomes().into()).distribution())
    };
    let title = format!("Odds of {}", crate::words::list(formulas.iter().map(|formula| &formula.0), "and"));
    let table = Table { title, notes: vec!["Exact odds.".into()], ..Table::default() };
    Chart::of_distributions(table, "Result", formulas.iter().map(series).collect())
}
