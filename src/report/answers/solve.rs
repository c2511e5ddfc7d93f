//! What `solve` found.

use crate::analysis::Solution;
use crate::engine::{Basis, Figure};
use crate::report::footnote::Footnote;
use crate::report::format::{CsvStyle, Field, Sheet};
use crate::report::number::precise;
use crate::report::table::{Entry, Row};
use crate::report::{Shown, Table};
use crate::rules::Unit;
use crate::scenario::Goal;
use crate::words::{in_sentence, list};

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
    let mut too_close = Vec::new();
    for goal in goals {
        if solution.cases().into_iter().any(|case| solution.is_too_close_to_call(case, goal)) {
            too_close.push(&goal.typed);
        }
    }
    if !too_close.is_empty() {
        notes.push(format!(
            "More trials could change an answer for {}: it is too close to call.",
            list(too_close, "or")
        ));
    }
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

pub fn solution_csv(solution: &Solution, style: CsvStyle) -> Vec<u8> {
    let (grid, last, mut sheet) = (&solution.results.survey.grid, solution.axis(), Sheet::new(style));
    let axes = grid.axes[..last].iter().map(|axis| axis.name.as_str());
    sheet.row(axes.chain(["goal", "value", "achieved", "method"]).map(Field::Text));
    for case in solution.cases() {
        for goal in &solution.goals {
            let (value, achieved, method) = match solution.answer(case, goal) {
                Some((cell, figure)) => {
                    let method = if figure.is_simulated() { "simulated" } else { "exact" };
                    (Field::place(grid, cell)[last], precise(figure.value), method)
                }
                None => (Field::Text(""), String::new(), "none"),
            };
            let place = Field::place(grid, case).into_iter().take(last);
            sheet.row(place.chain([Field::Number(&goal.typed), value, Field::Number(&achieved), Field::Text(method)]));
        }
    }
    sheet.into_bytes()
}
