//! The whole numbers that are read off a trial.

use std::borrow::Cow;

use super::Counter;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub enum Unit {
    /// 0 or 1, so that the mean is a probability.
    YesNo,
    Amount,
    /// One mean divided by another. This and the next are never read off a single trial.
    Ratio,
    Percentile,
}

/// A system's description of one of its measures.
#[derive(Debug, Clone, Copy)]
pub struct MeasureSpec {
    pub name: &'static str,
    pub label: &'static str,
    pub unit: Unit,
    pub about: &'static str,
}

/// What default tables and charts make of a measure.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Role {
    /// It only repeats another measure here, or cannot move, and is shown only where it is asked for.
    Minor,
    Detail,
    Headline,
    /// A headline, and one of several that add up to a whole.
    Part,
    /// Headlines of a custom rule.
    Outcome,
    Tally,
    /// The scenario's own, from `[measures]`.
    Named,
    /// A formula that is shown only where it was asked for.
    Asked,
}

impl Role {
    pub fn is_headline(self) -> bool {
        !matches!(self, Self::Minor | Self::Detail)
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct MeasureInfo {
    pub name: Cow<'static, str>,
    pub label: Cow<'static, str>,
    pub unit: Unit,
    pub role: Role,
}

/// A measure of one cell. Several may share a counter, which is then tallied only once.
pub struct Measure {
    pub info: MeasureInfo,
    pub counter: Counter,
    /// Whether it is the count itself.
    pub is_count: bool,
    pub from_count: Box<dyn Fn(i64) -> i64 + Send + Sync>,
}

impl MeasureSpec {
    pub const fn yes_no(name: &'static str, label: &'static str, about: &'static str) -> Self {
        Self { name, label, unit: Unit::YesNo, about }
    }

    pub const fn amount(name: &'static str, label: &'static str, about: &'static str) -> Self {
        Self { name, label, unit: Unit::Amount, about }
    }

    pub fn counted(self, counter: impl Into<Counter>) -> Measure {
        Measure { is_count: true, ..self.derived(counter, |count| count) }
    }

    pub fn derived<T: Into<i64>>(
        self,
        counter: impl Into<Counter>,
        read: impl Fn(i64) -> T + Send + Sync + 'static,
    ) -> Measure {
        let info =
            MeasureInfo { name: self.name.into(), label: self.label.into(), unit: self.unit, role: Role::Detail };
        Measure {
            info,
            counter: counter.into(),
            is_count: false,
            from_count: Box::new(move |count| read(count).into()),
        }
    }

    /// Whether the counter ever moved.
    pub fn any(self, counter: impl Into<Counter>) -> Measure {
        self.derived(counter, |count| count > 0)
    }

    pub fn fixed(self, value: i64) -> Measure {
        self.derived(Counter(0), move |_| value)
    }
}

impl Measure {
    pub fn with_role(mut self, role: Role) -> Self {
        self.info.role = role;
        self
    }

    pub fn headline(self) -> Self {
        self.with_role(Role::Headline)
    }

    pub fn headline_if(self, is_headline: bool) -> Self {
        if is_headline { self.headline() } else { self }
    }

    pub fn minor_if(self, is_minor: bool) -> Self {
        if is_minor { self.with_role(Role::Minor) } else { self }
    }

    pub fn renamed(mut self, name: String, label: String) -> Self {
        (self.info.name, self.info.label) = (name.into(), label.into());
        self
    }
}

pub const SUCCESS: MeasureSpec = MeasureSpec::yes_no("success", "Success", "at least one spell worked");
pub const SUCCESSES: MeasureSpec = MeasureSpec::amount("successes", "Spells that work", "how many spells worked");
pub const ATTEMPTS: MeasureSpec = MeasureSpec::amount("attempts", "Tries", "tries that the caster made");
pub const MP_LEFT: MeasureSpec = MeasureSpec::amount("mp_left", "MP left", "magic points at the end");
pub const MP_SPENT: MeasureSpec = MeasureSpec::amount("mp_spent", "MP spent", "magic points paid");
pub const EXHAUSTED: MeasureSpec =
    MeasureSpec::yes_no("exhausted", "Out of MP", "at the end there are too few MP to cast or try again");
