//! How a caster's choices are made. A rule only offers them.

use super::{Counter, Measure, Unit};
use crate::dice::Unary;
use crate::formula::{Expr, Tabulated};
use crate::problem::{Place, Problem};

/// The first numbers that a chooser can see, in the order in which the key of the choice lists their names.
pub type Sight = [i64; 4];

pub enum Policy {
    Number(i64),
    /// The entry whose place is number `by` of the sight. The last entry serves for all higher places.
    List {
        entries: Vec<i64>,
        by: usize,
    },
    Formula(Tabulated<4>),
    /// Choices that were worked out before the trial.
    Table(Box<dyn Fn(Sight) -> i64 + Send + Sync>),
    /// Whatever serves the aim best over the rest of the trial.
    Best(Aim),
    /// A plan that the engine finds by simulation, from the rule's `dilemmas`.
    Learned(Aim),
}

impl Policy {
    /// For a rule that never offers a choice.
    pub const NONE: Self = Self::Number(0);

    /// `None` for a policy that has an aim, whose choices the engine must work out.
    #[inline(always)]
    pub fn choice(&self, sight: impl FnOnce() -> Sight) -> Option<i64> {
        if !matches!(self, Self::Number(_)) {
            // A number is the usual policy, so the compiler should make that one quickest.
            std::hint::cold_path();
        }
        match self {
            Self::Number(number) => Some(*number),
            Self::List { entries, by } => Some(entries[(sight()[*by] as usize).min(entries.len() - 1)]),
            Self::Formula(formula) => Some(formula.get(sight())),
            Self::Table(table) => Some(table(sight())),
            Self::Best(_) | Self::Learned(_) => None,
        }
    }

    pub fn aim(&self) -> Option<&Aim> {
        if let Self::Best(aim) | Self::Learned(aim) = self { Some(aim) } else { None }
    }

    /// The highest value of one number of the sight that can change a choice. A rule that keeps a count only for the
    /// policy to see need count no further, so more of its states merge.
    pub fn highest_seen(&self, number: usize) -> i64 {
        match self {
            Self::List { entries, by } if *by == number => entries.len() as i64 - 1,
            Self::Formula(formula) if formula.reads(number) => i64::MAX,
            Self::Table(_) => i64::MAX,
            _ => 0,
        }
    }
}

/// What a rule foresees of the work of finding its best play.
#[derive(Clone)]
pub enum Search {
    Unforeseen,
    Affordable,
    TooLong(Problem),
}

/// What best play or a learned plan makes largest on average.
#[derive(Clone)]
pub struct Aim {
    pub label: String,
    pub unit: Unit,
    /// The aim is the sum of these counters, each times its weight, and of the formula. Best play need not remember a
    /// weighted counter, so it is far quicker with those.
    pub weights: Vec<(Counter, f64)>,
    /// Its names are the rule's measures.
    pub formula: Option<Expr>,
    pub search: Search,
    pub place: Option<Place>,
}

impl Aim {
    pub fn weighing(label: String, weights: Vec<(Counter, f64)>) -> Self {
        Self { label, unit: Unit::Amount, weights, formula: None, search: Search::Unforeseen, place: None }
    }

    /// `formula` reads the `measures`.
    pub fn of(formula: Expr, label: String, unit: Unit, measures: &[Measure]) -> Self {
        let (inner, weight) = match &formula {
            Expr::Unary(Unary::Negate, inner) => (&**inner, -1.0),
            whole => (whole, 1.0),
        };
        match *inner {
            Expr::Name(index) if measures[index].is_count => {
                Self { unit, ..Self::weighing(label, vec![(measures[index].counter, weight)]) }
            }
            _ => Self { unit, formula: Some(formula), ..Self::weighing(label, Vec::new()) },
        }
    }

    /// The rule's most telling measure.
    pub fn first_of(measures: &[Measure]) -> Self {
        Self::of(Expr::Name(0), measures[0].info.label.to_string(), measures[0].info.unit, measures)
    }
}
