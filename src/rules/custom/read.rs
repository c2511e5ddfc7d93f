//! Reads a custom rule, and checks the names in its formulas.

use super::line::Line;
use super::{Assignment, Count, Custom, Outcome, keys};
use crate::dice::{Bounds, Expr, is_free_name};
use crate::limits;
use crate::problem::{Place, Problem, Result};
use crate::rules::measure::ATTEMPTS;
use crate::rules::typed::{Formulas, Written};
use crate::rules::{Measure, Refusal, RuleUser, Settings, Value};
use crate::words::{capitalised, fold, suggest};

/// The names declared so far. Those in `readable` are the trial's values, in order.
struct Scope {
    readable: Vec<String>,
    taken: Vec<String>,
    /// Every state and roll name, for telling a misspelling from a name that is read too soon.
    all: Vec<String>,
}

impl Scope {
    fn declare(&mut self, name: &str, place: Option<&Place>) -> Result<()> {
        let folded = fold(name);
        let cause = if self.taken.contains(&folded) {
            format!("the name `{name}` is already in use")
        } else if !is_free_name(&folded) {
            format!("`{name}` cannot be a name: a formula would not read it as one")
        } else {
            self.taken.push(folded);
            return Ok(());
        };
        let remedy = "choose another name: letters, digits and `_`, starting with a letter, and not dice or `attempts`";
        Err(Problem::new(cause, remedy).at(place))
    }

    fn position(&self, name: &str) -> Option<usize> {
        self.readable.iter().position(|known| known == name)
    }

    fn resolve(&self, name: &str, place: &Place, settings: &mut Settings) -> Result<Expr> {
        if let Some(index) = self.position(name) {
            return Ok(Expr::Name(index));
        } else if self.all.iter().any(|known| known == name) {
            let remedy = "`start` and `roll` read only earlier names, and `while` cannot read the rolls";
            return Err(
                Problem::new(format!("`{name}` has no value yet at this point"), remedy).at(&place.around_name(name))
            );
        }
        match settings.number(name) {
            Some(number) => Ok(Expr::Number(number)),
            None => Err(settings.no_such_number(name, self.readable.iter().map(String::as_str), place)),
        }
    }

    fn line(&self, name: &str, written: Written, settings: &mut Settings) -> Result<Line> {
        let mut meanings = Vec::new();
        for name in &written.formula.names {
            let place = written.place.as_ref().expect("no formula here has a default");
            meanings.push(self.resolve(name, place, settings).map_err(|problem| written.blame(problem))?);
        }
        let expr = written.formula.expr.substitute(&|index| meanings[index].clone());
        if !expr.has_names() && !expr.has_dice() {
            expr.plain_value(&[]).map_err(|fault| written.blame(fault))?;
        }
        let any_value = vec![Bounds::new(-limits::CUSTOM_VALUE, limits::CUSTOM_VALUE); self.readable.len()];
        settings.findings.may_fail_in_play |= expr.bounds(&any_value).is_none();
        Line::new(name, &expr, self.readable.len(), written, &mut settings.budget)
    }

    fn test(&self, name: &str, written: Option<Written>, settings: &mut Settings) -> Result<Option<Line>> {
        written.map(|written| self.line(name, written, settings)).transpose()
    }

    /// Each formula's name can be read by those after it.
    fn define(&mut self, formulas: Formulas, settings: &mut Settings) -> Result<Vec<Line>> {
        let mut lines = Vec::new();
        for (name, written) in formulas.0 {
            self.declare(&name, written.place.as_ref())?;
            lines.push(self.line(&name, written, settings)?);
            self.readable.push(name);
        }
        Ok(lines)
    }

    fn outcome(&self, listed: Listed, state: &[Line], settings: &mut Settings) -> Result<Outcome> {
        let when = self.test(&listed.name, listed.when, settings)?;
        let mut set = Vec::new();
        for (name, written) in listed.set.0 {
            let Some(index) = state.iter().position(|line| line.name == name) else {
                let remedy = suggest(&name, state.iter().map(|line| line.name.as_str()));
                return Err(written.blame(Problem::new(format!("`{name}` is not a name in `rules.start`"), remedy)));
            };
            set.push(Assignment { state: index, line: self.line(&name, written, settings)? });
        }
        Ok(Outcome { name: listed.name, when, set, stop: listed.stop })
    }
}

/// An outcome as it is written.
struct Listed {
    name: String,
    when: Option<Written>,
    set: Formulas,
    stop: bool,
}

fn measures(custom: &Custom) -> Vec<Measure> {
    let label = |name: &str| capitalised(&name.replace('_', " "));
    let mut measures = Vec::new();
    for (index, Outcome { name, .. }) in custom.outcomes.iter().enumerate() {
        let measure = keys::OUTCOME_COUNT.counted(custom.counter(Count::Outcome(index)));
        measures.push(measure.renamed(name.clone(), label(name)).headline());
    }
    for (index, Line { name, .. }) in custom.start.iter().enumerate() {
        let measure = keys::FINAL_VALUE.counted(custom.counter(Count::Final(index)));
        measures.push(measure.renamed(name.clone(), label(name) + " at the end").headline());
    }
    measures.push(ATTEMPTS.counted(custom.counter(Count::Tries)));
    measures
}

/// `spell.tries` means `spell.casts`, unless the file has a use of its own for it. Call this after the formulas are read.
fn most_tries(settings: &mut Settings) -> Result<i64> {
    const TRIES: &str = "spell.tries";
    let is_in_a_formula = settings.findings.keys_read.iter().any(|path| path == TRIES || path == keys::CASTS.path);
    let is_free = !is_in_a_formula && settings.place(keys::CASTS).is_none();
    match settings.value_at(TRIES) {
        Some(&Value::Whole(tries @ 1..=limits::CASTS)) if is_free => {
            settings.findings.keys_read.push(TRIES.into());
            Ok(tries)
        }
        _ => settings.get(keys::CASTS),
    }
}

pub fn read<U: RuleUser>(settings: &mut Settings, user: U) -> Result<U::Output, Refusal> {
    let start = settings.maybe(keys::START).unwrap_or_default();
    let rolls = settings.maybe(keys::ROLL).unwrap_or_default();
    let all = start.0.iter().chain(&rolls.0).map(|(name, _)| name.clone()).collect();
    let mut scope = Scope { readable: Vec::new(), taken: vec![ATTEMPTS.name.into()], all };
    let start = scope.define(start, settings)?;
    let condition = scope.test("while", settings.maybe(keys::WHILE), settings)?;
    let rolls = scope.define(rolls, settings)?;
    let listed = settings.each(keys::OUTCOMES, |outcome| {
        let name = outcome.get(keys::OUTCOME_NAME)?;
        scope.declare(&name, outcome.place(keys::OUTCOME_NAME).as_ref())?;
        let set = outcome.maybe(keys::OUTCOME_SET).unwrap_or_default();
        Ok(Listed { name, when: outcome.maybe(keys::OUTCOME_WHEN), set, stop: outcome.get(keys::OUTCOME_STOP)? })
    })?;
    if listed.is_empty() && start.is_empty() {
        return Err(settings.missing(keys::OUTCOMES.untyped()).into());
    }
    let mut outcomes = Vec::new();
    for outcome in listed {
        outcomes.push(scope.outcome(outcome, &start, settings)?);
    }
    let custom = Custom { start, condition, rolls, outcomes, casts: most_tries(settings)? };
    Ok(user.take(measures(&custom), || custom))
}
