//! Reads what best play or a learned plan is to make largest.

use super::settings::NamedFormula;
use super::typed::TEXT;
use super::{Key, Meaning, Settings, Understood, Vocabulary};
use crate::formula::{Expr, Statistic};
use crate::game::{Aim, Measure};
use crate::problem::{Problem, Result};

pub const fn key(default: &'static str) -> Key<String> {
    Key::typed(
        "spell.aim",
        "Aim",
        TEXT,
        "for best play or a learned plan: the measure or formula whose average it makes largest",
    )
    .otherwise(default)
}

/// `None` if the cell gives no aim.
pub fn read(settings: &mut Settings, key: Key<String>, measures: &[Measure]) -> Result<Option<Aim>> {
    let Some((text, place)) = settings.maybe(key).zip(settings.place(key)) else { return Ok(None) };
    let vocabulary = vocabulary(settings, measures);
    let blame = |problem: Problem| problem.about(format!("`{}`", key.path)).at(&place);
    let Understood { formula, unit, label, .. } = vocabulary.read(&text, &place).map_err(blame)?;
    if formula.statistic != Statistic::Mean || formula.condition.is_some() {
        let remedy =
            "give a formula of one trial, such as `success and mp_left >= 4`, with no `per`, `given` or percentile";
        return Err(blame(Problem::new("a plan can only make an average largest", remedy)));
    }
    let mut meanings = vec![Expr::Number(0); vocabulary.terms.len()];
    for index in formula.names() {
        let name = &vocabulary.terms[index].name;
        let unfixed = || blame(Problem::new(format!("`{name}` is not a fixed whole number here"), "give it one"));
        meanings[index] = if index < measures.len() {
            Expr::Name(index)
        } else {
            Expr::Number(settings.number(name).ok_or_else(unfixed)?)
        };
    }
    let formula = formula.value.substitute(&|index| meanings[index].clone());
    Ok(Some(Aim { place: Some(place), ..Aim::of(formula, label, unit, measures) }))
}

/// The measures come first, in their own order.
fn vocabulary(settings: &Settings, measures: &[Measure]) -> Vocabulary {
    let mut vocabulary = Vocabulary::default();
    for Measure { info, .. } in measures {
        vocabulary.add(&info.name, &info.label, Meaning::Measure(info.unit));
    }
    for (path, _) in &settings.given {
        for name in [*path].into_iter().chain(path.strip_prefix("numbers.")) {
            vocabulary.add(name, name, Meaning::Number);
        }
    }
    for NamedFormula { name, formula, place } in &settings.named {
        // One that is about another spell cannot be read here, and then is simply unknown.
        if let Ok(named) = vocabulary.read(formula, place) {
            vocabulary.add(name, name, Meaning::Named(named.formula));
        }
    }
    vocabulary
}
