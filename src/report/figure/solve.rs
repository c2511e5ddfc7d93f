//! What `solve` found.

use super::footnote::Footnote;
use super::shown::Shown;
use super::table::{Entry, Row, Table};
use crate::analysis::{Attempt, Solution};
use crate::scenario::value_in_words;
use crate::words::{in_sentence, list};

/// The value that was found for one goal, and what the measure comes to there.
struct AnswerEntries {
    value: Entry,
    achieved: Entry,
}

impl AnswerEntries {
    fn new(solution: &Solution, answer: Option<Attempt>) -> Self {
        let Some(Attempt { cell, figure }) = answer else {
            return Self { value: Entry::Text("none".into()), achieved: Entry::Dash };
        };
        let found = solution.results.survey.grid.value(cell, solution.axis());
        let value = match found.number {
            Some(number) => Entry::Number(Shown::of_key(number)),
            None => Entry::Text(found.label.clone()),
        };
        Self { value, achieved: Entry::Number(Shown::new(figure, solution.spec.decimals)) }
    }
}

pub fn table(solution: &Solution) -> Table {
    let Solution { spec, results, query, goals } = solution;
    let grid = &results.survey.grid;
    let key = &grid.axes[solution.axis()];
    let mut axes = grid.varying();
    axes.retain(|&axis| axis != solution.axis());
    let goals_go_across = goals.len() > 1 && !axes.is_empty();

    let mut table = Table::default();
    let mut footnote = Footnote::new(results, axes.clone());
    let mut lacks_an_answer = false;
    for case in solution.cases() {
        let mut answers = Vec::new();
        for goal in goals {
            let answer = solution.answer(case, goal);
            if let Some(answer) = answer {
                footnote.look_up(answer.cell, query);
            } else {
                lacks_an_answer = true;
            }
            answers.push(AnswerEntries::new(solution, answer));
        }
        let mut add_row = |last_label: &str, entries| {
            let mut labels: Vec<_> = axes.iter().map(|&axis| grid.value(case, axis).label.clone()).collect();
            labels.push(last_label.into());
            table.rows.push(Row { labels, entries });
        };
        if goals_go_across {
            add_row(&key.label, answers.iter().map(|answer| answer.value.clone()).collect());
            add_row(&query.label, answers.iter().map(|answer| answer.achieved.clone()).collect());
        } else {
            for (goal, answer) in goals.iter().zip(answers) {
                add_row(&goal.typed, vec![answer.value, answer.achieved]);
            }
        }
    }

    table.title = match &spec.title {
        Some(title) => title.text.clone(),
        None => format!("{} for each goal of {}", key.label, in_sentence(&query.label)),
    };
    table.stubs = axes.iter().map(|&axis| grid.axes[axis].label.clone()).collect();
    if goals_go_across {
        table.stubs.push(String::new());
        table.span = Some("Goal".into());
        table.columns = goals.iter().map(|goal| goal.typed.clone()).collect();
    } else {
        table.stubs.push("Goal".into());
        table.columns = vec![key.label.clone(), query.label.clone()];
    }
    footnote.annotate(&mut table);
    let tried = value_in_words(&spec.over.as_typed());
    table.notes.push(format!("Each is the value that comes nearest to its goal, among {tried}."));
    if solution.stops_at_the_top() && key.is_numeric() {
        table.notes.push("An answer is the last value that was tried, so one beyond it may come nearer.".into());
    }
    if lacks_an_answer {
        table.notes.push("– None of those is allowed and on the right side of the goal.".into());
    }
    table.notes.extend(note_of_doubt(solution));
    table
}

fn note_of_doubt(solution: &Solution) -> Option<String> {
    let mut too_close = Vec::new();
    for goal in &solution.goals {
        if solution.cases().into_iter().any(|case| solution.is_too_close_to_call(case, goal)) {
            too_close.push(&goal.typed);
        }
    }
    if too_close.is_empty() {
        return None;
    }
    Some(format!("More trials could change an answer for {}: it is too close to call.", list(too_close, "or")))
}
