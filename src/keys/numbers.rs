//! The numbers of a cell, which formulas read by name: `caster.pow`, or `bonus` from `[numbers]`.

use std::borrow::Cow;
use std::sync::Arc;

use super::key::other_spelling;
use super::{Key, Kind, Setting, Settings, Value};
use crate::formula::{Expr, Formula};
use crate::limits;
use crate::problem::{Place, Problem, Result};
use crate::words::{nearest, shorten, suggest};

/// Numbers that may be worked out from one another in a row. It stops those that go round in a circle.
pub const MOST_HOPS: usize = 4;

pub const NUMBER: Key = Key::new(
    "numbers.*",
    "",
    Kind::Whole { least: -limits::STATISTIC, most: limits::STATISTIC },
    "a number of your own naming, which any formula can read",
)
.optional();

/// Files could give this name to a number before it was a word, so such a number wins over the word.
const LEARNED: &str = "learned";

fn borrows_a_number(setting: &Setting) -> bool {
    match &setting.value {
        Value::Choice(word) => *word == LEARNED,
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
        if self.value_at(&path).is_some() {
            return self.stated_number(&path, hops);
        }
        (self.defaults.worked_out)(&path, &mut |other| self.stated_number(other, hops))
    }

    /// The value of a key that is given, or has a default of its own.
    fn stated_number(&mut self, path: &str, hops: usize) -> Option<i64> {
        let value = self.value_at(path)?.clone();
        self.findings.keys_read.push(path.to_owned().into());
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
                let path = *path;
                let mut setting = setting.clone().into_owned();
                // Of the keys that take any name, only those of [numbers] borrow.
                let kind = keys.iter().find(|key| key.path == path).unwrap_or(&NUMBER).kind;
                self.fill_in(&mut setting, kind).map_err(|problem| problem.about(format!("`{path}`")))?;
                self.given[index].1 = Cow::Owned(setting);
            }
        }
        Ok(())
    }

    fn fill_in(&mut self, setting: &mut Setting, kind: Kind) -> Result<()> {
        let place = &setting.place;
        match (&mut setting.value, kind) {
            (Value::List(items), Kind::List { of, .. }) => {
                items.iter_mut().try_for_each(|item| self.fill_in(item, *of))?
            }
            (Value::Record(fields), Kind::Record(keys)) => {
                for (name, field) in fields {
                    let key = keys.iter().find(|key| key.path == name).expect("an unknown field was refused");
                    self.fill_in(field, key.kind)?;
                }
            }
            (Value::Choice(LEARNED), Kind::WordOrSum(_, names) | Kind::ChanceOr(&Kind::WordOrSum(_, names)))
                if self.value_at(&path_of_number(LEARNED)).is_some() =>
            {
                setting.value = Kind::Sum(names).read_value(LEARNED, place)?;
                self.fill_in(setting, kind)?;
            }
            (Value::Formula(formula), _) if !formula.borrowed_names().is_empty() => {
                let expr = self.with_numbers(formula, 0).map_err(|name| self.unknown(name, formula, kind, place))?;
                if kind.is_one_number() {
                    let number = expr.plain_value(&[]).map_err(|fault| Problem::from(fault).at(place))?;
                    let blame = |problem: Problem| problem.about(format!("`{}` comes to {number}", formula.typed));
                    setting.value =
                        kind.read_value(&number.to_string(), place).map_err(|problem| blame(problem).at(place))?;
                } else {
                    Arc::make_mut(formula).expr = expr;
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// What to say of a formula whose `name` is none of the cell's numbers.
    fn unknown(&self, name: &str, formula: &Formula, kind: Kind, place: &Place) -> Problem {
        let own = &formula.names[..formula.names.len() - formula.borrowed_names().len()];
        let own = own.iter().map(|name| if name == "x" { "X" } else { name });
        let is_one_word = matches!(formula.expr, Expr::Name(_)) && !name.contains('.');
        let is_stated = self.value_at(&path_of_number(name)).is_some();
        match kind {
            Kind::WordOrSum(words, _) | Kind::ChanceOr(&Kind::WordOrSum(words, _)) if is_one_word => {
                let remedy = suggest(name, words.iter().copied().chain(own).chain(self.own_numbers()));
                Problem::new(format!("unknown choice `{name}`"), remedy).at(place)
            }
            // With no numbers in the file, a word such as `high` or `n/a` is hardly meant as a formula.
            _ if kind.is_one_number() && !is_stated && !name.contains('.') && self.own_numbers().next().is_none() => {
                let remedy = "write one number in digits, such as 12, or a formula of names under [numbers]";
                Problem::new(format!("`{}` is not a number", shorten(&formula.typed, 40)), remedy).at(place)
            }
            _ => formula.as_from_another_roller(name, place).unwrap_or_else(|| self.no_such_number(name, own, place)),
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
            None if name.contains('.') && known.is_empty() => format!("give `{name}` a value"),
            None if name.contains('.') => format!("give `{name}` a value, or {}", suggest(name, known)),
            None if known.is_empty() => format!("add `{name} = …` under [numbers]"),
            None => format!("{}, or add `{name} = …` under [numbers]", suggest(name, known)),
        };
        Problem::new(format!("unknown name `{typed}` in the formula"), remedy).at(&place)
    }
}
