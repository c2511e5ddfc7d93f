//! One cell's keys, as a system reads them.

use std::borrow::Cow;
use std::sync::Arc;

use super::{Key, Kind, Map, Point, Setting, Value};
use crate::dice::{Budget, Dice, Expr, Fault, Formula};
use crate::limits;
use crate::problem::{Place, Problem, Result};
use crate::words::grouped;

/// A system should read a key only if it bears on the cell, since a key that no cell reads earns a warning.
pub struct Settings<'a> {
    keys: &'static [Key],
    given: Vec<(&'a str, Cow<'a, Setting>)>,
    /// Where each table stands in the file, for a missing key. The first entry serves for any other table.
    tables: Vec<(&'static str, &'a Place)>,
    pub budget: Budget,
    pub findings: Findings,
}

/// What reading a cell showed, apart from its rule.
#[derive(Debug, Default)]
pub struct Findings {
    pub keys_read: Vec<Cow<'static, str>>,
    pub map: Option<Map>,
    /// Only playing the rule can show whether one of its formulas fails.
    pub may_fail_in_play: bool,
    /// The work that its formulas took.
    pub steps: u64,
}

/// A formula, with its key and place for errors.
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

/// A Rust type that one kind of key is read into.
pub trait FromValue: Sized {
    fn from_value(value: &Value) -> Option<Self>;
}

macro_rules! from_value {
    ($($type:ty: $pattern:pat => $result:expr;)*) => {$(
        impl FromValue for $type {
            fn from_value(value: &Value) -> Option<Self> {
                if let $pattern = value { Some($result) } else { None }
            }
        }
    )*};
}

from_value! {
    i64: Value::Whole(whole) => *whole;
    f64: Value::Number(number) => *number;
    bool: Value::Flag(flag) => *flag;
    String: Value::Text(text) => text.clone();
    &'static str: Value::Choice(choice) => choice;
    Point: Value::Point(point) => *point;
    Arc<Formula>: Value::Formula(formula) => formula.clone();
}

impl FromValue for Value {
    fn from_value(value: &Value) -> Option<Self> {
        Some(value.clone())
    }
}

impl<T: FromValue> FromValue for Vec<T> {
    fn from_value(value: &Value) -> Option<Self> {
        let Value::List(items) = value else { return None };
        items.iter().map(|item| T::from_value(&item.value)).collect()
    }
}

impl<'a> Settings<'a> {
    pub fn new(
        keys: &'static [Key],
        given: Vec<(&'a str, Cow<'a, Setting>)>,
        tables: Vec<(&'static str, &'a Place)>,
    ) -> Self {
        Self { keys, given, tables, budget: Budget::for_preparation(), findings: Findings::default() }
    }

    fn key(&self, path: &str) -> &'static Key {
        self.keys.iter().find(|key| key.path == path).expect("a system reads only keys that it describes")
    }

    fn given(&self, path: &str) -> Option<&Setting> {
        self.given.iter().find(|(given, _)| *given == path).map(|(_, setting)| &**setting)
    }

    pub fn place(&self, path: &str) -> Option<Place> {
        self.given(path).map(|setting| setting.place.clone())
    }

    /// The value as given, or the default if there is one.
    pub fn maybe<T: FromValue>(&mut self, path: &'static str) -> Option<T> {
        self.findings.keys_read.push(path.into());
        let typed = |setting: &Setting| T::from_value(&setting.value).expect("a key is read as the kind that it is");
        self.given(path).map(typed).or_else(|| {
            let key = self.key(path);
            Some(typed(&key.kind.read(key.default()?, self.tables[0].1).expect("a default suits its kind")))
        })
    }

    pub fn get<T: FromValue>(&mut self, path: &'static str) -> Result<T> {
        self.maybe(path).ok_or_else(|| self.missing(path))
    }

    pub fn missing(&self, path: &str) -> Problem {
        let key = self.key(path);
        let (table, name) = path.split_once('.').unwrap_or_default();
        let add = if table.is_empty() {
            format!("`{path} = …` to this entry")
        } else {
            format!("`{name} = …` under [{table}], or `{path}=…` on the command line")
        };
        let place = self.tables.iter().find(|(known, _)| *known == table).unwrap_or(&self.tables[0]).1;
        let remedy = format!("add {add}; it takes {}", key.kind.describe());
        Problem::new(format!("`{path}` is missing ({})", key.about), remedy).at(place)
    }

    /// The one of `options` that stands where the given choice does in its key's list.
    pub fn choice<T: Copy>(&mut self, path: &'static str, options: &[T]) -> Result<T> {
        let chosen: &str = self.get(path)?;
        let Kind::Choice(choices, _) = self.key(path).kind else { unreachable!("`{path}` is not a choice") };
        Ok(options[choices.iter().position(|&choice| choice == chosen).unwrap_or_default()])
    }

    /// A key of the user's own naming.
    pub fn own_number(&mut self, path: &str) -> Option<i64> {
        self.findings.keys_read.push(path.to_owned().into());
        i64::from_value(&self.given(path)?.value)
    }

    pub fn given_numbers(&self) -> impl Iterator<Item = &str> {
        self.given.iter().filter(|(_, setting)| matches!(setting.value, Value::Whole(_))).map(|(path, _)| *path)
    }

    pub fn formula(&mut self, path: &'static str) -> Result<Written> {
        Ok(Written { key: path.into(), formula: self.get(path)?, place: self.place(path) })
    }

    pub fn maybe_formula(&mut self, path: &'static str) -> Option<Written> {
        self.formula(path).ok()
    }

    /// The formulas of a table of them, by name and in file order.
    pub fn formulas(&mut self, path: &'static str) -> Vec<(String, Written)> {
        let Some(Value::Record(fields)) = self.maybe(path) else { return Vec::new() };
        let written = |(name, setting): (String, Setting)| {
            let formula = FromValue::from_value(&setting.value)?;
            Some((name.clone(), Written { key: format!("{path}.{name}"), formula, place: Some(setting.place) }))
        };
        fields.into_iter().filter_map(written).collect()
    }

    /// Reads a record, or each record of a list, with `read`.
    pub fn each<T>(&mut self, path: &'static str, mut read: impl FnMut(&mut Settings) -> Result<T>) -> Result<Vec<T>> {
        self.findings.keys_read.push(path.into());
        let (Kind::Record(keys) | Kind::List { of: &Kind::Record(keys), .. }) = self.key(path).kind else {
            unreachable!("`{path}` holds no records")
        };
        let records = match self.given(path) {
            Some(Setting { value: Value::List(items), .. }) => items.as_slice(),
            other => other.map(std::slice::from_ref).unwrap_or_default(),
        };
        let one = |record: &Setting| {
            let fields = if let Value::Record(fields) = &record.value { fields.as_slice() } else { &[] };
            let given = fields.iter().map(|(name, setting)| (name.as_str(), Cow::Borrowed(setting))).collect();
            read(&mut Settings::new(keys, given, vec![("", &record.place)]))
        };
        records.iter().map(one).collect()
    }

    /// Makes a formula of `X` ready to roll.
    pub fn dice(&mut self, written: &Written, x: i64) -> Result<Dice> {
        self.dice_from(written, written.formula.with_x(x), limits::AMOUNT)
    }

    pub fn rolled_statistic(&mut self, written: &Written) -> Result<Dice> {
        let dice = self.dice_from(written, written.formula.with_x(0), limits::STATISTIC)?;
        written.keep_within(dice.bounds().low.saturating_neg(), limits::STATISTIC)?;
        Ok(dice)
    }

    fn dice_from(&mut self, written: &Written, expr: Expr, most: i64) -> Result<Dice> {
        let dice = Dice::new(expr, &mut self.budget).map_err(|fault: Fault| written.blame(fault))?;
        written.keep_within(dice.bounds().high, most)?;
        Ok(dice)
    }
}
