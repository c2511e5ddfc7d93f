//! The tables and charts of `solve`, `readings` and `odds`.

use super::chart::{Body, Plot, Series, Style};
use super::data::{Sheet, guarded};
use super::footnote::Footnote;
use super::number::precise;
use super::summary::in_points;
use super::table::{Entry, Row};
use super::{Chart, Shown, Table};
use crate::analysis::{Effect, Query, Results, Solution};
use crate::dice::Distribution;
use crate::engine::{Basis, Figure, Interval, Odds};
use crate::rules::Unit;
use crate::scenario::Goal;
use crate::words::{counted, in_sentence};

fn whole(value: f64) -> Entry {
    let figure = Figure { value, unit: Unit::Amount, basis: Basis::Certain };
    Entry::Number(Shown { figure, text: precise(value), places: if value.fract() == 0.0 { 0 } else { 2 } })
}

pub fn solution_table(solution: &Solution) -> Table {
    let Solution { spec, results, query, goals } = solution;
    let (grid, key) = (&results.survey.grid, &results.survey.grid.axes[solution.axis()]);
    let axes: Vec<_> = grid.varying().into_iter().filter(|&axis| axis != solution.axis()).collect();
    let (mut footnote, mut has_none) = (Footnote::new(results, axes.clone()), false);
    let mut answer = |case: usize, goal: &Goal| match solution.answer(case, goal) {
        Some((cell, figure)) => {
            footnote.look_up(cell, query);
            let value = grid.value(cell, solution.axis());
            [
                value.number.map_or(Entry::Text(value.label.clone()), whole),
                Entry::Number(Shown::new(figure, spec.decimals)),
            ]
        }
        None => {
            has_none = true;
            [Entry::Text("none".into()), Entry::Dash]
        }
    };
    let (mut rows, pair) = (Vec::new(), [key.label.clone(), query.label.clone()]);
    let goals_go_across = goals.len() > 1 && !axes.is_empty();
    for case in solution.cases() {
        let place = axes.iter().map(|&axis| grid.value(case, axis).label.clone());
        let row = |last: &String, entries| Row { labels: place.clone().chain([last.clone()]).collect(), entries };
        let answers: Vec<_> = goals.iter().map(|goal| answer(case, goal)).collect();
        if goals_go_across {
            rows.extend(
                [0, 1].map(|part| row(&pair[part], answers.iter().map(|answer| answer[part].clone()).collect())),
            );
        } else {
            rows.extend(goals.iter().zip(answers).map(|(goal, answer)| row(&goal.typed, answer.into())));
        }
    }
    let mut notes = footnote.notes();
    notes.push(format!("Each is the value that comes nearest to its goal, among {}.", spec.over.as_typed()));
    notes.extend(has_none.then(|| "– None of those is allowed and on the right side of the goal.".into()));
    let natural = || format!("{} for each goal of {}", key.label, in_sentence(&query.label));
    let last_stub = if goals_go_across { "" } else { "Goal" };
    Table {
        name: String::new(),
        title: spec.title.as_ref().map_or_else(natural, |title| title.text.clone()),
        stubs: axes.iter().map(|&axis| grid.axes[axis].label.clone()).chain([last_stub.into()]).collect(),
        span: goals_go_across.then(|| "Goal".into()),
        columns: if goals_go_across { goals.iter().map(|goal| goal.typed.clone()).collect() } else { pair.into() },
        rows,
        notes,
    }
}

pub fn solution_csv(solution: &Solution) -> Vec<u8> {
    let (grid, last, mut sheet) = (&solution.results.survey.grid, solution.axis(), Sheet::default());
    sheet.row(grid.axes[..last].iter().map(|axis| axis.name.as_str()).chain(["goal", "value", "achieved", "method"]));
    for (case, goal) in
        solution.cases().into_iter().flat_map(|case| solution.goals.iter().map(move |goal| (case, goal)))
    {
        let answer =
            solution.answer(case, goal).map_or([String::new(), String::new(), "none".into()], |(cell, figure)| {
                let method = if figure.is_simulated() { "simulated" } else { "exact" };
                [guarded(&grid.value(cell, last).typed).into(), precise(figure.value), method.into()]
            });
        sheet.row(
            grid.typed(case).take(last).chain([&*goal.typed]).map(|text| guarded(text).into_owned()).chain(answer),
        );
    }
    sheet.into_bytes()
}

fn readings_frame(base: &Results, query: &Query, effects: &[Effect]) -> Table {
    let mut footnote = Footnote::new(base, Vec::new());
    (0..base.cells.len()).filter(|&cell| base.played(cell).is_ok()).for_each(|cell| _ = footnote.look_up(cell, query));
    let mut notes = footnote.notes();
    let has_simulated = effects
        .iter()
        .filter_map(|effect| effect.movement.as_ref())
        .any(|moved| moved.largest.is_simulated() || (moved.is_simulated && !moved.is_real()));
    if has_simulated && !notes[0].contains('*') {
        let (trials, seed) = (base.survey.scenario.sampling().trials, base.survey.scenario.seed);
        notes.push(format!("* Simulated: {} a cell, seed {seed}.", counted(trials, "trial")));
    }
    for effect in effects {
        let note = |flip| format!("{} {flip}, which its figure leaves out.", reading_label(effect)[0]);
        notes.extend(flips_in_words(effect).map(note));
    }
    let title = format!("How far other readings move {}", in_sentence(&query.label));
    Table { name: "readings".into(), title, stubs: vec!["Other reading".into()], notes, ..Table::default() }
}

fn flips_in_words(effect: &Effect) -> impl Iterator<Item = String> {
    let flips = ["forbids", "allows"].into_iter().zip(effect.flips).filter(|flip| flip.1 > 0);
    flips.map(|(verb, count)| format!("{verb} {}", counted(count, "cast")))
}

fn reading_label(effect: &Effect) -> Vec<String> {
    vec![format!("{} = {}", effect.key.path.trim_start_matches("rules."), effect.reading)]
}

pub fn readings_table(base: &Results, query: &Query, effects: &[Effect]) -> Table {
    let grid = &base.survey.grid;
    let row = |effect: &Effect| {
        let mut entries = vec![Entry::Text(effect.present.clone()), Entry::Dash, Entry::Dash, Entry::Dash];
        let mut remarks = Vec::new();
        match &effect.movement {
            Some(moved) if moved.is_real() => {
                let (size, sign) =
                    (Shown::size_of_change(moved.largest), if moved.largest.value > 0.0 { "+" } else { "-" });
                entries[1] = Entry::Number(Shown { text: format!("{sign}{}", in_points(&size)), ..size });
                entries[2] = Entry::Number(Shown::new(moved.before, None));
                entries[3] = Entry::Number(Shown::new(moved.after, None));
                remarks.push(grid.describe(moved.cell, &grid.varying()));
            }
            Some(moved) => remarks.push(if moved.is_simulated { "within the noise" } else { "no change" }.into()),
            None => {}
        }
        remarks.extend(flips_in_words(effect));
        remarks.retain(|remark| !remark.is_empty());
        entries.push(Entry::Text(remarks.join("; ")));
        Row { labels: reading_label(effect), entries }
    };
    let columns = ["In place of", "Greatest change", "From", "To", "Where"].map(String::from).into();
    let mut table = Table { columns, rows: effects.iter().map(row).collect(), ..readings_frame(base, query, effects) };
    if table.entries().any(|entry| matches!(entry, Entry::Dash)) {
        table.notes.push("– No change can be told for this measure; the reading may still move another.".into());
    }
    table
}

pub fn readings_chart(base: &Results, query: &Query, effects: &[Effect]) -> Chart {
    let row = |effect: &Effect| {
        let size = effect.movement.as_ref().map_or(Entry::Dash, |moved| {
            let (value, reach) = (moved.largest.value.abs(), moved.largest.margin());
            let around = Basis::Simulated(Some(Interval { low: (value - reach).max(0.0), high: value + reach }));
            let basis = if moved.largest.is_simulated() { around } else { moved.largest.basis };
            Entry::Number(Shown::size_of_change(Figure { value, basis, ..moved.largest }))
        });
        Row { labels: reading_label(effect), entries: vec![size] }
    };
    let value_label =
        format!("Greatest change, either way{}", if query.unit == Unit::YesNo { " (points)" } else { "" });
    let (columns, rows) = (vec![value_label.clone()], effects.iter().map(row).collect());
    let plot = Plot { style: Style::Bars, unit: query.unit, value_label, positions: None };
    Chart { table: Table { columns, rows, ..readings_frame(base, query, effects) }, body: Body::Plot(plot) }
}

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

pub fn dice_csv(formulas: &[(String, Distribution)]) -> Vec<u8> {
    let mut sheet = Sheet::default();
    sheet.row(["formula", "value", "exactly", "at_least", "at_most"]);
    for (formula, odds) in formulas {
        for (value, figures) in cumulative(odds) {
            sheet.row(
                [guarded(formula).into(), value.to_string()]
                    .into_iter()
                    .chain(figures.map(|figure| precise(figure.value))),
            );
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
