//! The answer to "what now?".

use std::sync::Arc;

use super::playbook::fact_in_words;
use super::shown::Shown;
use super::table::{Entry, Row, Table};
use crate::engine::{Advice, Alternative};
use crate::game::{Fact, Measure, Unit};
use crate::scenario::Grid;
use crate::statistics::{Basis, Figure, Odds};
use crate::words::in_sentence;

const MOST_MEASURES: usize = 5;

pub struct Counsels {
    pub grid: Grid,
    pub all: Vec<Counsel>,
}

/// The advice for one cell.
pub struct Counsel {
    pub cell: usize,
    pub aim: String,
    pub unit: Unit,
    pub measures: Arc<[Measure]>,
    pub firsts: Vec<Advice>,
}

impl Counsel {
    /// The places of the measures that tell what one choice does: whether it works, the headlines, and its cost.
    pub fn shown(&self) -> Vec<usize> {
        let named = |name: &str| self.measures.iter().position(|measure| measure.info.name == name);
        // After one choice these only repeat others.
        let repeats = ["success", "successes", "mp_left", "exhausted", "standing", "stunned"].map(named);
        let is_headline =
            |place: &usize| self.measures[*place].info.role.is_headline() && !repeats.contains(&Some(*place));
        let headlines = (0..self.measures.len()).filter(is_headline).take(MOST_MEASURES);
        named("success").into_iter().chain(headlines).chain(named("mp_left")).collect()
    }

    pub fn at_once(&self, alternative: &Alternative, measure: usize) -> Figure {
        Odds::from_chances(self.measures[measure].info.unit, alternative.at_once[measure].as_slice().into()).figure()
    }

    pub fn situation_in_words(&self, advice: &Advice) -> String {
        let mut words = Vec::new();
        for (index, (label, fact)) in advice.situation.facts.iter().enumerate() {
            // A 0 in every first situation only says that something has not happened yet.
            if self.firsts.iter().any(|other| other.situation.facts[index].1 != Fact::Number(0)) {
                words.push(format!("{} {}", in_sentence(label), fact_in_words(fact)));
            }
        }
        words.join("; ")
    }

    fn row(&self, alternative: &Alternative) -> Row {
        let at_once = self.shown().into_iter().map(|measure| self.at_once(alternative, measure));
        // A chance that is exactly 0 has had nothing added to it.
        let is_sure = self.unit == Unit::YesNo
            && alternative.aim >= 1.0
            && alternative.at_once.iter().all(|values| values.len() == 1);
        let basis = if alternative.aim == 0.0 || is_sure { Basis::Certain } else { Basis::Exact };
        let value = if self.unit == Unit::YesNo { alternative.aim.min(1.0) } else { alternative.aim };
        let aim =
            Shown::new(Figure { value, unit: self.unit, basis }, Some(if self.unit == Unit::YesNo { 1 } else { 3 }));
        let mut entries: Vec<_> =
            at_once.map(|figure| Shown::new(figure, None)).chain([aim]).map(Entry::Number).collect();
        entries.push(Entry::Text(if alternative.is_best { "← best" } else { "" }.into()));
        Row { labels: vec![alternative.words.clone()], entries }
    }
}

pub fn tables(Counsels { grid, all }: &Counsels) -> Vec<Table> {
    let mut tables = Vec::new();
    for counsel in all {
        let place = grid.describe(counsel.cell, &grid.varying());
        let opening = if place.is_empty() { "What now?".into() } else { format!("{place}: what now?") };
        let mut columns: Vec<_> =
            counsel.shown().into_iter().map(|measure| counsel.measures[measure].info.label.to_string()).collect();
        columns.extend([format!("In the end: {}", in_sentence(&counsel.aim)), String::new()]);
        let note = "Exact odds. The last figure is the aim over the whole trial, with best play after this choice; \
                    the others are as things stand when the next choice is due. Amounts are averages.";
        let frame = Table { stubs: vec!["Choice".into()], columns, notes: vec![note.into()], ..Table::default() };
        for advice in &counsel.firsts {
            let rows = advice.alternatives.iter().map(|alternative| counsel.row(alternative)).collect();
            let title = format!("{opening} ({})", counsel.situation_in_words(advice));
            let mut table = Table { title, rows, ..frame.clone() };
            if advice.is_opposed {
                table.notes.push("This is a foe's choice, so the best has the lowest last figure.".into());
            }
            tables.push(table);
        }
        if counsel.firsts.is_empty() {
            let rows =
                vec![Row { labels: vec!["Stop".into()], entries: vec![Entry::Text("no cast is possible".into())] }];
            tables.push(Table { title: opening, columns: vec![String::new()], rows, notes: Vec::new(), ..frame });
        }
    }
    tables
}
