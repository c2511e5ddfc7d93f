//! Formulas that can be read, but probably do not mean what they say.

use std::collections::HashSet;

use super::Scenario;
use crate::dice::{Budget, Formula, doubts_about_arithmetic};
use crate::problem::{Place, Problem};
use crate::rules::{Setting, Value};

/// Steps to look for dice that make no difference, over a whole file.
const STEPS: u64 = 100_000_000;

fn formulas_in<'a>(setting: &'a Setting, found: &mut Vec<(&'a Formula, &'a Place)>) {
    match &setting.value {
        Value::List(items) => items.iter().for_each(|item| formulas_in(item, found)),
        Value::Record(fields) => fields.iter().for_each(|(_, field)| formulas_in(field, found)),
        Value::Formula(formula) => found.push((formula, &setting.place)),
        _ => {}
    }
}

impl Scenario {
    /// A formula that is typed in several places is told of once.
    pub(super) fn doubtful_formulas(&self) -> Vec<Problem> {
        let swept = self.sweeps.iter().chain(&self.tuned).flat_map(|sweep| &sweep.values).map(|(_, setting)| setting);
        let mut formulas = Vec::new();
        for setting in self.changes().flat_map(|change| &change.setting).chain(swept) {
            formulas_in(setting, &mut formulas);
        }
        let (mut doubts, mut seen, mut budget) = (Vec::new(), HashSet::new(), Budget::new(STEPS));
        for (formula, place) in formulas {
            if !formula.typed.is_empty() && seen.insert(&formula.typed) {
                doubts.extend(formula.doubts(&mut budget).into_iter().map(|doubt| doubt.at(place)));
            }
        }
        for word in self.named_measures.iter().map(|named| &named.formula).chain(self.measures_asked()) {
            doubts.extend(doubts_about_arithmetic(&word.text).into_iter().map(|doubt| doubt.at(&word.place)));
        }
        doubts
    }
}
