//! Each variant against `base`, in plain words.

use super::Shown;
use crate::analysis::{Movement, Query, Results, Survey};
use crate::engine::Caution;
use crate::rules::{Role, Unit};
use crate::scenario::VARIANT;
use crate::words::{counted, in_sentence, list};

/// Variants that are put into words; comparison.csv has them all.
const MOST_VARIANTS: usize = 40;
/// Measures that get a sentence each; the rest that moved are only named.
const MOST_SENTENCES: usize = 24;
/// Measures besides the headline ones that get a sentence when they move.
const MOST_DETAILS: usize = 3;
/// Measures that are named in one list.
const MOST_NAMED: usize = 7;

#[derive(Debug, Clone, serde::Serialize)]
pub struct Comparison {
    pub heading: String,
    pub findings: Vec<String>,
}

pub fn in_points(change: &Shown) -> String {
    if change.figure.unit == Unit::YesNo { format!("{} points", change.text) } else { change.text.clone() }
}

fn sentence(results: &Results, query: &Query, movement: &Movement) -> String {
    let grid = &results.survey.grid;
    let Movement { cell, before, after, largest, rises, falls, compared, .. } = *movement;
    let size = in_points(&Shown::size_of_change(largest));
    let [before, after] = [before, after].map(|figure| Shown::new(figure, None).text);
    let direction = if largest.value > 0.0 { "up" } else { "down" };
    if compared == 1 {
        return format!("{}: {direction} by {size}, from {before} to {after}.", query.label);
    }
    let spread = match (rises, falls) {
        (moved, 0) | (0, moved) if moved == compared => format!("{direction} in all {compared} cells"),
        (moved, 0) | (0, moved) => format!("{direction} in {moved} of {compared} cells"),
        _ => format!("up in {rises} and down in {falls} of {compared} cells"),
    };
    let axes: Vec<_> = grid.varying().into_iter().filter(|&axis| axis != VARIANT).collect();
    format!("{}: {spread}; most at {}, by {size}, from {before} to {after}.", query.label, grid.describe(cell, &axes))
}

fn named(queries: &[&Query]) -> String {
    let mut labels: Vec<_> = queries.iter().map(|query| in_sentence(&query.label)).collect();
    if labels.len() > MOST_NAMED + 1 {
        labels.splice(MOST_NAMED.., [counted(queries.len() - MOST_NAMED, "other measure")]);
    }
    list(labels, "and")
}

/// Every measure, and whether it is only a detail. What the file asks for comes first, then the headlines, and those of
/// single list entries last.
fn subjects(survey: &Survey) -> Vec<(Query, bool)> {
    let mut subjects: Vec<_> = survey.thresholds().into_iter().map(|query| (query, false)).collect();
    let asked: Vec<_> = survey.scenario.measures_asked().filter_map(|word| survey.query(word).ok()).collect();
    let is_asked = |query: &Query| asked.iter().any(|other| other.name == query.name);
    for query in survey.queries(|_| true) {
        let is_detail = survey.measures[query.measure].role == Role::Detail && !is_asked(&query);
        subjects.push((query, is_detail));
    }
    subjects.sort_by_key(|(query, is_detail)| (!is_asked(query), *is_detail, query.name.contains('.')));
    subjects
}

fn comparison(results: &Results, variant: usize, subjects: &[(Query, bool)], caution: Caution) -> Comparison {
    let mut findings = Vec::new();
    let (mut others, mut respread, mut in_noise, mut unchanged) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    let mut details = 0;
    for (query, is_detail) in subjects {
        let Some(movement) = results.movement(variant, query, caution) else { continue };
        let has_room = match is_detail {
            true => details < MOST_DETAILS && findings.len() <= MOST_DETAILS,
            false => findings.len() < MOST_SENTENCES,
        };
        if movement.is_real() && has_room {
            details += usize::from(*is_detail);
            findings.push(sentence(results, query, &movement));
        } else if movement.is_real() {
            others.push(query);
        } else if movement.respread > 0 {
            respread.push(query);
        } else if movement.is_simulated {
            in_noise.push(query);
        } else {
            unchanged.push(query);
        }
    }
    let groups = [
        ("Also moved", others),
        ("Spread differently, though alike on average", respread),
        ("Within the noise", in_noise),
        ("Unchanged", unchanged),
    ];
    for (opening, group) in groups {
        if !group.is_empty() {
            findings.push(format!("{opening}: {}.", named(&group)));
        }
    }
    let flips = results.flips(variant);
    for (verb, count) in [("Forbids", flips.forbidden), ("Allows", flips.allowed)] {
        if count > 0 {
            findings.push(format!("{verb} {} that base does not.", counted(count, "cast")));
        }
    }
    let name = &results.survey.grid.axes[VARIANT].values[variant].label;
    Comparison { heading: format!("{name} against base"), findings }
}

pub fn comparisons(results: &Results) -> Vec<Comparison> {
    let variants = (results.survey.grid.axes[VARIANT].values.len() - 1).min(MOST_VARIANTS);
    if variants == 0 {
        return Vec::new();
    }
    let subjects = subjects(&results.survey);
    let caution = Caution::among(variants * subjects.len() * results.cells_a_variant());
    (1..=variants).map(|variant| comparison(results, variant, &subjects, caution)).collect()
}
