//! Ties each kind of key to the Rust type that it is read as, so that the compiler checks every read.

use std::sync::Arc;

use super::key::takes;
use super::{Key, Kind, Setting, Value};
use crate::formula::Formula;
use crate::game::Point;
use crate::limits;
use crate::problem::{Place, Problem, Result};
use crate::words::grouped;

pub use super::key::Takes;

pub const STATISTIC: Takes<i64> = whole(0, limits::STATISTIC);
pub const POSITIVE: Takes<i64> = whole(1, limits::STATISTIC);
pub const SIGNED: Takes<i64> = whole(-limits::STATISTIC, limits::STATISTIC);
pub const CAST_COUNT: Takes<i64> = whole(1, limits::CASTS);
pub const PERCENT: Takes<i64> = takes(Kind::Percent);
pub const NUMBER: Takes<f64> = takes(Kind::Number);
pub const FLAG: Takes<bool> = takes(Kind::Flag);
pub const TEXT: Takes<String> = takes(Kind::Text);
pub const POINT: Takes<Point> = takes(Kind::Point);
pub const ROLL_OF_X: Takes<Written> = roll_of(&["X"]);
pub const SUM_OF_X: Takes<Written> = sum_of(&["X"]);
pub const ROLLED_STATISTIC: Takes<Written> = takes(Kind::RolledStatistic);
pub const OPEN_FORMULA: Takes<Written> = takes(Kind::OpenFormula);
pub const FORMULAS: Takes<Formulas> = takes(Kind::Formulas);
pub const LOOKUPS: Takes<Lookups> = takes(Kind::Lookups);
/// These two may hold values of other types, so look before reading one.
pub const OWN_VALUE: Takes<i64> = takes(Kind::OwnValue);
pub const TEXT_OR_WHOLE: Takes<String> = takes(Kind::TextOrWhole);

pub const fn whole(least: i64, most: i64) -> Takes<i64> {
    takes(Kind::Whole { least, most })
}

pub const fn roll_of(names: &'static [&'static str]) -> Takes<Written> {
    takes(Kind::Roll(names))
}

pub const fn sum_of(names: &'static [&'static str]) -> Takes<Written> {
    takes(Kind::Sum(names))
}

pub const fn choice<C: NamedByWords>() -> Takes<C> {
    choice_also_spelt(&[])
}

/// Each pair is another spelling, and the choice that it means.
pub const fn choice_also_spelt<C: NamedByWords>(aliases: &'static [(&'static str, &'static str)]) -> Takes<C> {
    takes(Kind::Choice(C::WORDS, aliases))
}

pub const fn word_or_sum_of<C: NamedByWords>(names: &'static [&'static str]) -> Takes<WordOr<C>> {
    takes(Kind::WordOrSum(C::WORDS, names))
}

/// It may hold a value of another type, so look before reading it.
pub const fn word_or_own<C: NamedByWords>() -> Takes<C> {
    takes(Kind::WordOrOwn(C::WORDS))
}

pub const fn chance_or<T>(other: &'static Takes<T>) -> Takes<ChanceOr<T>> {
    takes(Kind::ChanceOr(&other.kind))
}

pub const fn list<T>(of: &'static Takes<T>, least: usize, most: i64) -> Takes<Vec<T>> {
    takes(Kind::List { of: &of.kind, least, most: most as usize })
}

pub const fn record(keys: &'static [Key]) -> Takes<Records> {
    takes(Kind::Record(keys))
}

pub const fn records(of: &'static Takes<Records>, least: usize) -> Takes<Records> {
    takes(Kind::list(&of.kind, least))
}

pub const fn records_within(of: &'static Takes<Records>, least: usize, most: usize) -> Takes<Records> {
    takes(Kind::List { of: &of.kind, least, most })
}

/// An enum from `choices!`.
pub trait NamedByWords: Sized {
    const WORDS: &[&str];

    fn named(word: &str) -> Option<Self>;
}

pub enum WordOr<C> {
    Word(C),
    Formula(Written),
}

pub enum ChanceOr<T> {
    /// From 0 to 1.
    Chance(f64),
    Other(T),
}

/// Formulas under the user's own names, in file order.
#[derive(Default)]
pub struct Formulas(pub Vec<(String, Written)>);

/// Tables under the user's own names. The names of a table's formulas are ranges.
#[derive(Default)]
pub struct Lookups(pub Vec<(String, Place, Formulas)>);

/// One record or a list of them, which `Settings::each` reads.
pub struct Records;

/// A formula, with its key and place for errors.
#[derive(Clone)]
pub struct Written {
    pub key: String,
    pub formula: Arc<Formula>,
    pub place: Option<Place>,
}

impl Written {
    pub fn blame(&self, problem: impl Into<Problem>) -> Problem {
        problem.into().about(format!("`{}`", self.key)).at(self.place.as_ref())
    }

    /// Refuses a formula whose value can pass `most`.
    pub fn keep_within(&self, high: i64, most: i64) -> Result<()> {
        if high > most {
            let cause = format!("the formula can reach {}, past the limit of {}", grouped(high), grouped(most));
            return Err(self.blame(Problem::new(cause, "use smaller numbers")));
        }
        Ok(())
    }

    /// The value of a cost that has no dice, which is never below 0.
    pub fn cost(&self, x: i64) -> Result<i64> {
        let value = self.formula.with_x(x).plain_value(&[]).map_err(|fault| self.blame(fault))?;
        self.keep_within(value, limits::AMOUNT)?;
        Ok(value.max(0))
    }
}

/// A key's value in one cell.
#[derive(Clone, Copy)]
pub struct Found<'a> {
    pub path: &'a str,
    pub value: &'a Value,
    /// `None` for a default.
    pub place: Option<&'a Place>,
}

impl<'a> Found<'a> {
    pub fn given(path: &'a str, setting: &'a Setting) -> Self {
        Self { path, value: &setting.value, place: Some(&setting.place) }
    }
}

/// A Rust type that a kind of key is read as.
pub trait FromValue: Sized {
    /// `None` for a value of another kind.
    fn from_value(found: Found) -> Option<Self>;
}

macro_rules! from_value {
    ($($type:ty: $variant:ident),*) => {$(
        impl FromValue for $type {
            fn from_value(found: Found) -> Option<Self> {
                if let Value::$variant(value) = found.value { Some(value.to_owned()) } else { None }
            }
        }
    )*};
}

from_value!(i64: Whole, f64: Number, bool: Flag, String: Text, Point: Point);

impl<C: NamedByWords> FromValue for C {
    fn from_value(found: Found) -> Option<Self> {
        if let Value::Choice(word) = found.value { Self::named(word) } else { None }
    }
}

impl FromValue for Written {
    fn from_value(found: Found) -> Option<Self> {
        let Value::Formula(formula) = found.value else { return None };
        Some(Self { key: found.path.into(), formula: formula.clone(), place: found.place.cloned() })
    }
}

impl<C: NamedByWords> FromValue for WordOr<C> {
    fn from_value(found: Found) -> Option<Self> {
        match C::from_value(found) {
            Some(word) => Some(Self::Word(word)),
            None => Written::from_value(found).map(Self::Formula),
        }
    }
}

impl<T: FromValue> FromValue for ChanceOr<T> {
    fn from_value(found: Found) -> Option<Self> {
        match found.value {
            Value::Chance(percent) => Some(Self::Chance(percent / 100.0)),
            _ => T::from_value(found).map(Self::Other),
        }
    }
}

impl<T: FromValue> FromValue for Vec<T> {
    fn from_value(found: Found) -> Option<Self> {
        let Value::List(items) = found.value else { return None };
        items.iter().map(|item| T::from_value(Found::given(found.path, item))).collect()
    }
}

impl FromValue for Formulas {
    fn from_value(found: Found) -> Option<Self> {
        let Value::Record(fields) = found.value else { return None };
        let mut formulas = Vec::new();
        for (name, setting) in fields {
            let path = format!("{}.{name}", found.path);
            formulas.push((name.clone(), Written::from_value(Found::given(&path, setting))?));
        }
        Some(Self(formulas))
    }
}

impl FromValue for Lookups {
    fn from_value(found: Found) -> Option<Self> {
        let Value::Record(fields) = found.value else { return None };
        let mut tables = Vec::new();
        for (name, setting) in fields {
            let rows = Formulas::from_value(Found::given(&format!("{}.{name}", found.path), setting))?;
            let as_one_key =
                |(range, row): (String, Written)| (range, Written { key: format!("{}.{name}", found.path), ..row });
            tables.push((name.clone(), setting.place.clone(), Formulas(rows.0.into_iter().map(as_one_key).collect())));
        }
        Some(Self(tables))
    }
}
