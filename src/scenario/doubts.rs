//! Formulas that can be read, but probably do not mean what they say.

use std::collections::HashSet;

use super::Scenario;
use crate::dice::{Binary, Budget, Expr, Formula, doubts_about_arithmetic};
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

/// Older games write 3d6 as "3-18", which here is a subtraction.
fn range_read_as_a_sum(formula: &Formula) -> Option<Problem> {
    let Expr::Binary(Binary::Subtract, sides) = &formula.expr else { return None };
    let [Expr::Number(low), Expr::Number(high)] = **sides else { return None };
    let remedy = "for a random number write dice, such as \"3d6\"; to try each value, put the range under [sweep]";
    let cause = || format!("`{low}-{high}` is read as a subtraction, which makes {}", low - high);
    (low < high).then(|| Problem::new(cause(), remedy).into_warning())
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
                let own = range_read_as_a_sum(formula).into_iter().chain(formula.doubts(&mut budget));
                doubts.extend(own.map(|doubt| doubt.at(place)));
            }
        }
        for word in self.named_measures.iter().map(|named| &named.formula).chain(self.measures_asked()) {
            doubts.extend(doubts_about_arithmetic(&word.text).into_iter().map(|doubt| doubt.at(&word.place)));
        }
        doubts
    }
}
