//! How the chanter picks the level of each try.

use std::ops::{Index, RangeInclusive};

use super::keys::{self, LevelWord};
use crate::dice::{Bounds, Budget, Expr, Lookup};
use crate::problem::{Problem, Result};
use crate::rules::Settings;
use crate::rules::typed::{WordOr, Written};

/// The places of two of a formula's names, as the key lists them.
const SUCCESSES: usize = 2;
const LEFT: usize = 3;

/// As the scenario gives it.
pub enum Intent {
    Fixed(i64),
    Listed(Vec<i64>),
    Formula(Written),
    Optimal,
}

pub enum Plan {
    /// By successes so far. The last repeats, so a fixed level is a list of one.
    Listed(Vec<i64>),
    Formula {
        lookup: Lookup<4>,
        highest: i64,
        counts_successes: bool,
    },
}

/// What a plan may go by.
#[derive(Clone, Copy)]
pub struct Outlook<T = i64> {
    /// Less the reserve.
    pub mp: T,
    pub attempts: T,
    pub successes: T,
    pub left: T,
}

impl Intent {
    pub fn read(settings: &mut Settings) -> Result<Self> {
        if let Some(levels) = settings.maybe(keys::LEVELS) {
            return Ok(Self::Listed(levels));
        }
        match settings.get(keys::LEVEL)? {
            WordOr::Word(LevelWord::Optimal) => Ok(Self::Optimal),
            WordOr::Formula(written) => match written.formula.literal() {
                Some(level) if level < 1 => {
                    Err(written.blame(Problem::new(format!("{level} is too low"), "use 1 or more")))
                }
                Some(level) => Ok(Self::Fixed(level)),
                None => Ok(Self::Formula(written)),
            },
        }
    }

    /// The levels that it may pick, when the staff and FREE INT allow up to `highest`.
    pub fn levels(&self, highest: i64) -> Vec<i64> {
        let mut levels: Vec<i64> = match self {
            Self::Fixed(level) => vec![*level],
            Self::Listed(levels) => levels.iter().map(|level| highest.min(*level)).collect(),
            Self::Formula(_) | Self::Optimal => (1..=highest).collect(),
        };
        levels.sort_unstable();
        levels.dedup();
        levels.retain(|level| (1..=highest).contains(level));
        levels
    }

    /// Fails if the formula reads `left`.
    pub fn check_without_left(&self) -> Result<()> {
        match self {
            Self::Formula(written) if written.formula.expr.contains(&|expr| *expr == Expr::Name(LEFT)) => {
                let remedy = "`left` is the undead within reach, or what remains of `target.damage` or `target.siz`";
                Err(written.blame(Problem::new("this chant has nothing for `left` to count", remedy)))
            }
            _ => Ok(()),
        }
    }

    pub fn plan(&self, highest: i64, ranges: Outlook<RangeInclusive<i64>>, budget: &mut Budget) -> Result<Plan> {
        Ok(match self {
            Self::Fixed(level) => Plan::Listed(vec![*level]),
            Self::Listed(levels) => Plan::Listed(levels.iter().map(|level| highest.min(*level)).collect()),
            // Best play picks in the chanter's place.
            Self::Optimal => Plan::Listed(vec![0]),
            Self::Formula(written) => {
                let Outlook { mp, attempts, successes, left } = ranges;
                let domain = [mp, attempts, successes, left].map(|range| Bounds::new(*range.start(), *range.end()));
                let possible =
                    |[_, attempts, successes, _]: [Option<i64>; 4]| successes <= attempts || attempts.is_none();
                let expr = &written.formula.expr;
                let lookup =
                    Lookup::new(expr.clone(), domain, possible, budget).map_err(|fault| written.blame(fault))?;
                Plan::Formula {
                    lookup,
                    highest,
                    counts_successes: expr.contains(&|expr| *expr == Expr::Name(SUCCESSES)),
                }
            }
        })
    }
}

impl Plan {
    pub fn level(&self, Outlook { mp, attempts, successes, left }: Outlook) -> i64 {
        match self {
            Self::Listed(levels) => levels[successes as usize],
            Self::Formula { lookup, highest, .. } => lookup.get([mp, attempts, successes, left]).min(*highest),
        }
    }

    /// More successes than this make no difference to it, so they need not be remembered.
    pub fn most_successes(&self) -> i64 {
        match self {
            Self::Listed(levels) => levels.len() as i64 - 1,
            Self::Formula { counts_successes: true, .. } => i64::MAX,
            Self::Formula { .. } => 0,
        }
    }
}

/// Something for each level that can be chanted.
pub struct ByLevel<T>(Vec<Option<T>>);

impl<T> ByLevel<T> {
    /// `levels` are in ascending order.
    pub fn new(levels: &[i64], mut make: impl FnMut(i64) -> Result<T>) -> Result<Self> {
        let mut entries = Vec::new();
        for &level in levels {
            entries.resize_with(level as usize, || None);
            entries.push(Some(make(level)?));
        }
        Ok(Self(entries))
    }

    pub fn get(&self, level: i64) -> Option<&T> {
        self.0.get(usize::try_from(level).ok()?)?.as_ref()
    }

    pub fn highest(&self) -> i64 {
        (self.0.len() as i64 - 1).max(0)
    }
}

impl<T> Index<i64> for ByLevel<T> {
    type Output = T;

    fn index(&self, level: i64) -> &T {
        self.get(level).expect("only a level that was made ready is chanted")
    }
}
