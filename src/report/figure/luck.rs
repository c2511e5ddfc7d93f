//! What the user's rolls did to the odds, in sentences.

use super::shown::Shown;
use crate::analysis::{Milestone, Query};
use crate::statistics::Figure;
use crate::words::{counted, in_sentence, list};

/// The figures before and after, and their difference, if it is more than noise.
fn change(before: &Milestone, after: &Milestone, measure: usize) -> Option<[Figure; 3]> {
    let (before, after) = before.odds[measure].zip(after.odds[measure])?;
    let change = after.less(before).figure;
    (change.value.abs() > change.margin()).then(|| [before.figure(), after.figure(), change])
}

fn from_and_to([before, after, _]: [Figure; 3]) -> String {
    let [before, after] = [before, after].map(|figure| Shown::new(figure, None).in_words());
    if before == after { format!("by a hair from {before}") } else { format!("from {before} to {after}") }
}

/// "moves won from 60% to 48%".
fn moves(before: &Milestone, after: &Milestone, queries: &[Query]) -> Option<String> {
    let moved = |(measure, query): (usize, &Query)| {
        Some(format!("“{}” {}", in_sentence(&query.label), from_and_to(change(before, after, measure)?)))
    };
    let moved = Vec::from_iter(queries.iter().enumerate().filter_map(moved));
    (!moved.is_empty()).then(|| list(moved, "and"))
}

fn is_simulated(milestones: &[Milestone]) -> bool {
    milestones
        .iter()
        .flat_map(|milestone| milestone.odds.iter().flatten())
        .any(|summary| summary.figure().is_simulated())
}

fn rolls_between(before: &Milestone, after: &Milestone) -> String {
    if after.rolls == before.rolls + 1 {
        format!("roll {}", after.rolls)
    } else {
        format!("rolls {} to {}", before.rolls + 1, after.rolls)
    }
}

/// Each remark with the number of lines of the story that come before it.
pub fn remarks(milestones: &[Milestone], queries: &[Query], seed: u64) -> Vec<(usize, String)> {
    let mut remarks = Vec::new();
    for pair in milestones.windows(2) {
        let words = match moves(&pair[0], &pair[1], queries) {
            Some(moves) => format!("takes {moves}"),
            None if is_simulated(pair) => "makes no change that can be told from the noise".into(),
            None => "leaves the odds as they were".into(),
        };
        remarks.push((pair[1].lines, format!("[Your {}: this {words}.]", rolls_between(&pair[0], &pair[1]))));
    }
    let end = milestones.last().filter(|last| !last.is_over);
    remarks.extend(end.map(|last| (last.lines, format!("[Your rolls end here. The rest are those of seed {seed}.]"))));
    remarks
}

pub fn verdict(milestones: &[Milestone], queries: &[Query]) -> Option<String> {
    let [first, .., last] = milestones else { return None };
    let rolls = counted(last.rolls, "roll");
    let mut words = match moves(first, last, queries) {
        Some(moves) => format!("In all, your {rolls} took {moves}."),
        None => format!(
            "In all, your {rolls} left the odds {}as they were.",
            if is_simulated(milestones) { "about " } else { "" }
        ),
    };
    let measure = queries.len() - 1;
    let changes = milestones.windows(2).filter_map(|pair| Some((change(&pair[0], &pair[1], measure)?[2].value, pair)));
    if let Some((size, pair)) = changes.max_by(|a, b| a.0.abs().total_cmp(&b.0.abs())).filter(|_| milestones.len() > 2)
    {
        let kind = if size > 0.0 { "rise" } else { "fall" };
        words += &format!(
            " The greatest change in “{}” was a {kind}, at {}.",
            in_sentence(&queries[measure].label),
            rolls_between(&pair[0], &pair[1])
        );
    }
    if is_simulated(milestones) {
        words += " Odds that are only “about” so were simulated.";
    }
    Some(words)
}
