//! Each variant against `base`, in plain words.

use super::shown::{Shown, Sign};
use crate::analysis::{Movement, Query, Results, Survey};
use crate::game::Role;
use crate::scenario::VARIANT;
use crate::statistics::Caution;
use crate::words::{counted, in_sentence, list};

/// Variants that are put into words; comparison.csv has them all.
const MOST_VARIANTS: usize = 40;
/// Measures that get a sentence each; the rest that moved are only named.
const MOST_SENTENCES: usize = 24;
/// Measures besides the headline ones that get a sentence when they move.
const MOST_DETAILS: usize = 3;
/// Sentences on single measures that go to print.
const MOST_IN_BRIEF: usize = 3;
/// Measures that are named in one list.
const MOST_NAMED: usize = 8;

#[derive(Debug, Clone, serde::Serialize)]
pub struct VariantSummary {
    pub heading: String,
    pub findings: Vec<String>,
    /// The few that matter most, for print.
    #[serde(skip)]
    pub in_brief: Vec<String>,
}

/// A measure that is compared.
struct Subject {
    query: Query,
    /// Details get fewer sentences than the measures that a reader wants first.
    is_detail: bool,
}

fn sentence(results: &Results, query: &Query, movement: &Movement) -> String {
    let grid = &results.survey.grid;
    let Movement { cell, before, after, largest, rises, falls, compared, .. } = *movement;
    let before = Shown::new(before, None).in_words();
    let after = Shown::new(after, None).in_words();
    let (direction, noun) = if largest.value > 0.0 { ("higher", "rise") } else { ("lower", "fall") };
    let amount = format!("from {before} to {after}, a {noun} of {}", Shown::change(largest, Sign::Absent).in_words());
    if compared == 1 {
        return format!("{}: {amount}.", query.label);
    }
    let spread = match (rises, falls) {
        (moved, 0) | (0, moved) if moved == compared => format!("always {direction}"),
        (moved, 0) | (0, moved) if 2 * moved > compared => format!("usually {direction}"),
        (_, 0) | (0, _) => format!("sometimes {direction}"),
        _ => "sometimes higher and sometimes lower".into(),
    };
    let axes: Vec<_> = grid.varying().into_iter().filter(|&axis| axis != VARIANT).collect();
    format!("{}: {spread}. The greatest change ({}) is {amount}.", query.label, grid.describe(cell, &axes))
}

fn named(queries: &[&Query]) -> String {
    let labels = queries.iter().map(|query| in_sentence(&query.label));
    if queries.len() > MOST_NAMED {
        format!("{}, among others", list(labels.take(MOST_NAMED), "and"))
    } else {
        list(labels, "and")
    }
}

/// Every measure. What the file asks for comes first, then the headlines, and those of
/// single list entries last.
fn subjects(survey: &Survey) -> Vec<Subject> {
    let asked: Vec<_> = survey.scenario.measures_asked().filter_map(|word| survey.query(word).ok()).collect();
    let is_only_asked = |&measure: &usize| match survey.measures[measure].role {
        // Those of a course only repeat others at its end.
        Role::Minor => {
            asked.iter().any(|query| query.measure == measure && !survey.scenario.system.course.contains(&&*query.name))
        }
        role => role == Role::Asked,
    };
    let only_asked = (0..survey.measures.len()).filter(is_only_asked);
    let mut subjects: Vec<_> =
        only_asked.map(|measure| Subject { query: survey.query_at(measure), is_detail: false }).collect();
    let is_asked = |query: &Query| {
        survey.measures[query.measure].role == Role::Named || asked.iter().any(|other| other.name == query.name)
    };
    for query in survey.queries(|_| true) {
        let is_detail = survey.measures[query.measure].role == Role::Detail && !is_asked(&query);
        if !survey.has_another_name(&query) {
            subjects.push(Subject { query, is_detail });
        }
    }
    subjects.sort_by_key(|Subject { query, is_detail }| (!is_asked(query), *is_detail, query.name.contains('.')));
    subjects
}

/// The first few sentences, but for one that gives another's figures under a new name. `more` measures have none.
fn brief(sentences: &[String], more: usize) -> Vec<String> {
    let figures = |sentence: &str| sentence.rsplit("from ").next().map(String::from);
    let mut kept: Vec<String> = Vec::new();
    for sentence in sentences {
        if kept.len() < MOST_IN_BRIEF && kept.iter().all(|other| figures(other) != figures(sentence)) {
            kept.push(sentence.clone());
        }
    }
    let rest = sentences.len() - kept.len() + more;
    if rest > 0 && !kept.is_empty() {
        kept.push(format!("It also changes {}.", counted(rest, "other measure")));
    }
    kept
}

fn comparison(results: &Results, variant: usize, subjects: &[Subject], caution: Caution) -> VariantSummary {
    let mut findings = Vec::new();
    let mut others = Vec::new();
    let mut respread = Vec::new();
    let mut in_noise = Vec::new();
    let mut unchanged = Vec::new();
    let mut details = 0;
    for Subject { query, is_detail } in subjects {
        let Some(movement) = results.movement(variant, query, caution) else { continue };
        let has_room = if *is_detail {
            details < MOST_DETAILS && findings.len() <= MOST_DETAILS
        } else {
            findings.len() < MOST_SENTENCES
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
    let mut in_brief = brief(&findings, others.len());
    // The last group that has any measures may be summed up, since every other measure has been told of by then.
    let groups = [
        ("There are also changes in", "Everything else changes too", others),
        (
            "The average holds but the spread changes for",
            "Everything else keeps its average but not its spread",
            respread,
        ),
        ("No change can be told from chance in", "No other change can be told from chance", in_noise),
        ("There is no change in", "Nothing else changes", unchanged),
    ];
    let groups: Vec<_> = groups.into_iter().filter(|(.., group)| !group.is_empty()).collect();
    for (index, (opening, for_the_rest, group)) in groups.iter().enumerate() {
        let is_the_rest = index + 1 == groups.len() && group.len() > MOST_NAMED && !findings.is_empty();
        findings.push(if is_the_rest { format!("{for_the_rest}.") } else { format!("{opening} {}.", named(group)) });
    }
    if in_brief.is_empty() {
        in_brief.clone_from(&findings);
    }
    let names = &results.survey.grid.axes[VARIANT].values;
    let base = &names[results.survey.scenario.twin_of(variant).unwrap_or(0)].label;
    let flips = results.flips(variant);
    for (verb, count) in [("forbids", flips.forbidden), ("allows", flips.allowed)] {
        if count > 0 {
            findings.push(format!("It {verb} {} that {base} does not.", counted(count, "cast")));
            in_brief.extend(findings.last().cloned());
        }
    }
    let name = &names[variant].label;
    VariantSummary { heading: format!("{name} against {base}"), findings, in_brief }
}

pub fn comparisons(results: &Results) -> Vec<VariantSummary> {
    let variants = (results.survey.grid.axes[VARIANT].values.len() - 1).min(MOST_VARIANTS);
    if variants == 0 || results.survey.measures.is_empty() {
        return Vec::new();
    }
    let subjects = subjects(&results.survey);
    let caution = Caution::among(variants * subjects.len() * results.cells_a_variant());
    let has_a_twin = |&variant: &usize| results.survey.scenario.twin_of(variant).is_some();
    (1..=variants).filter(has_a_twin).map(|variant| comparison(results, variant, &subjects, caution)).collect()
}
