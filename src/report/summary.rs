//! Each variant against `base`, in plain words.

use super::Shown;
use crate::analysis::{Movement, Query, Results};
use crate::rules::{Role, Unit};
use crate::scenario::VARIANT;
use crate::words::{counted, in_sentence, list};

/// Variants that are put into words; comparison.csv has them all.
const MOST_VARIANTS: usize = 40;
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

fn comparison(results: &Results, variant: usize) -> Comparison {
    let (survey, mut findings) = (&results.survey, Vec::new());
    let (mut in_noise, mut unchanged, mut others) = (Vec::new(), Vec::new(), Vec::new());
    let mut details = 0;
    let mut queries = survey.queries(|_| true);
    // The headlines come first, and those of single list entries last.
    queries.sort_by_key(|query| (survey.measures[query.measure].role == Role::Detail, query.name.contains('.')));
    for query in queries.iter().take(24) {
        let Some(movement) = results.movement(variant, query) else { continue };
        let is_detail = survey.measures[query.measure].role == Role::Detail;
        match movement.is_real() {
            true if is_detail && (details == MOST_DETAILS || findings.len() > MOST_DETAILS) => others.push(query),
            true => {
                details += usize::from(is_detail);
                findings.push(sentence(results, query, &movement));
            }
            false if movement.is_simulated => in_noise.push(query),
            false => unchanged.push(query),
        }
    }
    for (opening, group) in [("Also moved", others), ("Within the noise", in_noise), ("Unchanged", unchanged)] {
        let mut labels: Vec<_> = group.iter().map(|query| in_sentence(&query.label)).collect();
        if labels.len() > MOST_NAMED + 1 {
            labels.splice(MOST_NAMED.., [counted(group.len() - MOST_NAMED, "other measure")]);
        }
        let labels = list(labels, "and");
        findings.extend((!group.is_empty()).then(|| format!("{opening}: {labels}.")));
    }
    for (count, verb) in results.changes_in_what_is_allowed(variant).into_iter().zip(["Forbids", "Allows"]) {
        findings.extend((count > 0).then(|| format!("{verb} {} that base does not.", counted(count, "cast"))));
    }
    Comparison { heading: format!("{} against base", survey.grid.axes[VARIANT].values[variant].label), findings }
}

pub fn comparisons(results: &Results) -> Vec<Comparison> {
    (1..results.survey.grid.axes[VARIANT].values.len())
        .take(MOST_VARIANTS)
        .map(|variant| comparison(results, variant))
        .collect()
}
