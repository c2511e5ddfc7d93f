//! The numbers of a cell, which formulas read by name: `caster.pow`, or `bonus` from `[numbers]`.

use std::borrow::Cow;
use std::sync::Arc;

use super::key::other_spelling;
use super::{Key, Kind, Setting, Settings, Value};
use crate::dice::{Expr, Formula};
use crate::limits;
use crate::problem::{Place, Problem, Result};
use crate::words::{nearest, suggest};

/// Numbers that may be worked out from one another in a row. It stops those that go round in a circle.
pub(super) const MOST_HOPS: usize = 4;

fn borrows_a_number(setting: &Setting) -> bool {
    match &setting.value {
        Value::Formula(formula) => !formula.borrowed_names().is_empty(),
        Value::List(items) => items.iter().any(borrows_a_number),
        Value::Record(fields) => fields.iter().any(|(_, field)| borrows_a_number(field)),
        _ => false,
    }
}

/// The key that a name in a formula stands for.
pub fn path_of_number(name: &str) -> String {
    if name.contains('.') { name.into() } else { format!("numbers.{name}") }
}

impl Settings<'_> {
    /// `None` if the cell has no such key, or if its value is not one whole number.
    pub fn number(&mut self, name: &str) -> Option<i64> {
        self.number_after(name, 0)
    }

    fn number_after(&mut self, name: &str, hops: usize) -> Option<i64> {
        let mut path = path_of_number(name);
        if let Some(other) = other_spelling(&path)
            && self.value_at(&path).is_none()
        {
            path = other.into();
        }
        let Some(value) = self.value_at(&path).cloned() else { return (self.defaults.worked_out)(self, &path) };
        self.findings.keys_read.push(path.into());
        match value {
            Value::Whole(whole) => Some(whole),
            Value::Flag(flag) => Some(flag.into()),
            Value::Number(number) if number.fract() == 0.0 => Some(number as i64),
            Value::Formula(formula) if hops < MOST_HOPS => {
                let Expr::Number(number) = self.with_numbers(&formula, hops + 1).ok()? else { return None };
                (number.unsigned_abs() <= limits::CUSTOM_VALUE as u64).then_some(number)
            }
            _ => None,
        }
    }

    /// Fails with the first name that is no number.
    fn with_numbers<'f>(&mut self, formula: &'f Formula, hops: usize) -> Result<Expr, &'f str> {
        let formula = formula.as_meant(|name| self.value_at(&path_of_number(name)).is_some());
        let own = formula.own_names.unwrap_or(0);
        let mut numbers = Vec::new();
        for name in &formula.names[own..] {
            numbers.push(self.number_after(name, hops).ok_or(name.as_str())?);
        }
        Ok(formula.expr.substitute(&|index| match index.checked_sub(own) {
            Some(borrowed) => Expr::Number(numbers[borrowed]),
            None => Expr::Name(index),
        }))
    }

    /// Puts the cell's numbers into every formula that reads one, so that a system sees only the names that it supplies.
    pub(super) fn fill_in_numbers(&mut self, keys: &[Key]) -> Result<()> {
        for index in 0..self.given.len() {
            let (path, setting) = &self.given[index];
            if borrows_a_number(setting) {
                let (path, mut setting) = (*path, setting.clone().into_owned());
                let words = match keys.iter().find(|key| key.path == path) {
                    Some(Key {
                        kind: Kind::WordOrSum(words, _) | Kind::ChanceOr(Kind::WordOrSum(words, _)), ..
                    }) => *words,
                    _ => &[],
                };
                self.fill_in(&mut setting, words).map_err(|problem| problem.about(format!("`{path}`")))?;
                self.given[index].1 = Cow::Owned(setting);
            }
        }
        Ok(())
    }

    /// `words` are what the key takes in place of a formula.
    fn fill_in(&mut self, setting: &mut Setting, words: &[&str]) -> Result<()> {
        match &mut setting.value {
            Value::List(items) => items.iter_mut().try_for_each(|item| self.fill_in(item, words)),
            Value::Record(fields) => fields.iter_mut().try_for_each(|(_, field)| self.fill_in(field, words)),
            Value::Formula(formula) if !formula.borrowed_names().is_empty() => {
                let own = &formula.names[..formula.names.len() - formula.borrowed_names().len()];
                let own = own.iter().map(|name| if name == "x" { "X" } else { name });
                let expr = match self.with_numbers(formula, 0) {
                    Ok(expr) => expr,
                    Err(name) if !words.is_empty() && matches!(formula.expr, Expr::Name(_)) && !name.contains('.') => {
                        let remedy = suggest(name, words.iter().copied().chain(own).chain(self.own_numbers()));
                        return Err(Problem::new(format!("unknown choice `{name}`"), remedy).at(&setting.place));
                    }
                    Err(name) => {
                        let pasted = formula.as_from_another_roller(name, &setting.place);
                        return Err(pasted.unwrap_or_else(|| self.no_such_number(name, own, &setting.place)));
                    }
                };
                Arc::make_mut(formula).expr = expr;
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn own_numbers(&self) -> impl Iterator<Item = &str> {
        self.given.iter().filter_map(|(path, _)| path.strip_prefix("numbers."))
    }

    /// `others` are the other names that the formula at `place` could read.
    pub fn no_such_number<'a>(&'a self, name: &str, others: impl Iterator<Item = &'a str>, place: &Place) -> Problem {
        let place = place.around_name(name);
        if self.value_at(&path_of_number(name)).is_some() {
            let remedy = "a formula can read only a key whose value is one whole number, and not its own";
            return Problem::new(format!("`{name}` is not a fixed whole number here"), remedy).at(&place);
        }
        let whole_keys = self.given.iter().filter(|(_, setting)| matches!(setting.value, Value::Whole(_)));
        let whole_keys = whole_keys.map(|(path, _)| path.strip_prefix("numbers.").unwrap_or(path));
        let known: Vec<&str> = others.chain(whole_keys).collect();
        let typed = if place.text().eq_ignore_ascii_case(name) { place.text() } else { name };
        let remedy = match nearest(name, &known) {
            Some(near) => format!("did you mean `{near}`?"),
            None if name.contains('.') => format!("give `{name}` a value, or {}", suggest(name, known)),
            None if known.is_empty() => format!("add `{name} = …` under [numbers]"),
            None => format!("{}, or add `{name} = …` under [numbers]", suggest(name, known)),
        };
        Problem::new(format!("unknown name `{typed}` in the formula"), remedy).at(&place)
    }
}
