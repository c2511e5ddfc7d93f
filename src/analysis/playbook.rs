//! Best play or a learned plan, boiled down to a table that a player can follow.

use std::collections::BTreeMap;

use indexmap::IndexSet;

use crate::engine::{Advisor, Card, CardRow, PlannedMove, Span};
use crate::game::{Fact, Situation};

#[derive(serde::Serialize, serde::Deserialize)]
pub struct Playbook {
    pub aim: String,
    /// Only those that the choice depends on.
    pub labels: Vec<String>,
    pub lines: Vec<PlanRow>,
    /// The last turn that it covers, if the whole plan is too large.
    pub cut_after: Option<i64>,
    /// `None` for best play.
    pub gaps: Option<Gaps>,
}

/// Where the rows of a learned plan do not say it all.
#[derive(serde::Serialize, serde::Deserialize)]
pub struct Gaps {
    /// The share of all choices that fall under no row.
    pub left_out: f64,
    /// Whether a row's choice is sometimes not open.
    pub has_stand_ins: bool,
}

#[derive(serde::Serialize, serde::Deserialize)]
pub struct PlanRow {
    pub facts: Vec<Fact>,
    /// If the last fact stands for a range of numbers, its other end.
    pub up_to: Option<i64>,
    pub words: String,
}

type Table<'a> = BTreeMap<Vec<&'a Fact>, &'a str>;

/// `None` if two situations that are alike in these facts call for different moves.
fn by_facts<'a>(moves: &[&'a PlannedMove], columns: &[usize]) -> Option<Table<'a>> {
    let mut table = Table::new();
    for PlannedMove { situation: Situation { facts, .. }, words } in moves {
        let key = columns.iter().map(|&column| &facts[column].1).collect();
        if *table.entry(key).or_insert(words) != words {
            return None;
        }
    }
    Some(table)
}

/// The turn, which is the first fact, must stay if the moves are not those of every turn.
fn boil_down(moves: &[&PlannedMove], are_all: bool) -> Option<(Vec<String>, Vec<PlanRow>)> {
    let facts = &moves.first()?.situation.facts;
    let mut columns: Vec<usize> = (0..facts.len()).collect();
    let mut table = by_facts(moves, &columns)?;
    // The last fact reads best as a range, and the first tells the turn, so those are the last to be dropped.
    for column in (1..facts.len().saturating_sub(1)).rev().chain([0, facts.len().saturating_sub(1)]) {
        if column == 0 && !are_all {
            continue;
        }
        let fewer: Vec<_> = columns.iter().copied().filter(|&other| other != column).collect();
        if let Some(smaller) = by_facts(moves, &fewer) {
            (table, columns) = (smaller, fewer);
        }
    }
    let mut lines: Vec<PlanRow> = Vec::new();
    for (facts, words) in table {
        if let (Some(last), Some((Fact::Number(number), others))) = (lines.last_mut(), facts.split_last())
            && last.words == words
            && last.facts.iter().zip(others).all(|(own, other)| own == *other)
        {
            last.up_to = Some(*number);
        } else {
            lines.push(PlanRow { facts: facts.into_iter().cloned().collect(), up_to: None, words: words.into() });
        }
    }
    (lines.len() <= Playbook::MOST_ROWS)
        .then(|| (columns.iter().map(|&column| facts[column].0.clone()).collect(), lines))
}

fn span_in_words(span: Span, is_yes_no: bool) -> String {
    match (span.low, span.high) {
        (None, None) => "any".into(),
        (low, _) if is_yes_no => if low == Some(1) { "yes" } else { "no" }.into(),
        (None, Some(high)) => format!("up to {high}"),
        (Some(low), None) => format!("{low} or more"),
        (Some(low), Some(high)) if low == high => low.to_string(),
        (Some(low), Some(high)) => format!("{low} to {high}"),
    }
}

impl Playbook {
    /// What fits on a few pages.
    pub const MOST_ROWS: usize = 100;

    /// It has a column for each cue that some row goes by.
    pub fn of_card(aim: String, Card { dilemmas, rows, left_out, has_stand_ins }: Card) -> Self {
        let cues_of = |row: &CardRow| dilemmas[row.dilemma].cues.iter().zip(row.spans.clone());
        let is_used = |label: &&String| {
            rows.iter().flat_map(cues_of).any(|(cue, span)| cue.label == **label && span != Span::ANY)
        };
        let all_labels = dilemmas.iter().flat_map(|dilemma| &dilemma.cues).map(|cue| &cue.label);
        let labels = IndexSet::<&String>::from_iter(all_labels.filter(is_used));
        let has_several = dilemmas.len() > 1;
        let mut lines = Vec::new();
        for row in &rows {
            let words_for = |label: &&String| match cues_of(row).find(|(cue, _)| cue.label == **label) {
                Some((cue, span)) => span_in_words(span, cue.is_yes_no),
                None => "any".into(),
            };
            let title = has_several.then(|| dilemmas[row.dilemma].title.clone());
            let facts =
                title.into_iter().chain(labels.iter().map(words_for)).map(|words| Fact::Text(Vec::new(), words));
            lines.push(PlanRow { facts: facts.collect(), up_to: None, words: row.words.clone() });
        }
        let labels = has_several.then(|| "Choosing".into()).into_iter().chain(labels.into_iter().cloned()).collect();
        Self { aim, labels, lines, cut_after: None, gaps: Some(Gaps { left_out, has_stand_ins }) }
    }

    /// It has no lines if even the first turn is too large.
    pub fn of(mut advisor: Advisor) -> Self {
        let mut playbook =
            Self { aim: advisor.aim().0.into(), labels: Vec::new(), lines: Vec::new(), cut_after: Some(0), gaps: None };
        let (moves, is_whole) = advisor.plan().unwrap_or_default();
        if is_whole && let Some((labels, lines)) = boil_down(&Vec::from_iter(&moves), true) {
            return Self { labels, lines, cut_after: None, ..playbook };
        }
        if is_whole && moves.is_empty() {
            return Self { cut_after: None, ..playbook };
        }
        let last_turn = moves.iter().map(|made| made.situation.turn).max().unwrap_or(0);
        for turn in 1..=last_turn.min(Self::MOST_ROWS as i64) {
            let so_far: Vec<_> = moves.iter().filter(|made| made.situation.turn <= turn).collect();
            let Some((labels, lines)) = boil_down(&so_far, false) else { break };
            playbook = Self { labels, lines, cut_after: Some(turn), ..playbook };
        }
        playbook
    }
}
