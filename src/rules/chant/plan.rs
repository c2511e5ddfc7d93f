//! How the chanter picks the level of each try.

use std::ops::RangeInclusive;

use super::keys::{self, LevelWord};
use super::level::Level;
use crate::dice::{Bounds, Budget, Expr, Tabulated};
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
    /// By successes so far. The last repeats.
    Listed(Vec<i64>),
    Formula {
        tabulated: Tabulated<4>,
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
                let tabulated =
                    Tabulated::new(expr.clone(), domain, possible, budget).map_err(|fault| written.blame(fault))?;
                Plan::Formula {
                    tabulated,
                    highest,
                    counts_successes: expr.contains(&|expr| *expr == Expr::Name(SUCCESSES)),
                }
            }
        })
    }
}

pub trait Picking: Send + Sync + 'static {
    fn pick(&self, outlook: Outlook) -> Level;

    /// A level that it has picked, from its number.
    fn recall(&self, number: i64) -> Level;

    /// Counts a success, if that makes a difference to it. States merge where it does not.
    fn one_more(&self, successes: i64) -> i64;
}

pub struct FixedLevel;

impl Picking for FixedLevel {
    fn pick(&self, _: Outlook) -> Level {
        Level::Only
    }

    fn recall(&self, _: i64) -> Level {
        Level::Only
    }

    fn one_more(&self, _: i64) -> i64 {
        0
    }
}

impl Picking for Plan {
    fn pick(&self, Outlook { mp, attempts, successes, left }: Outlook) -> Level {
        Level::Picked(match self {
            Self::Listed(levels) => levels[successes as usize],
            Self::Formula { tabulated, highest, .. } => tabulated.get([mp, attempts, successes, left]).min(*highest),
        })
    }

    fn recall(&self, number: i64) -> Level {
        Level::Picked(number)
    }

    fn one_more(&self, successes: i64) -> i64 {
        match self {
            Self::Listed(levels) => (successes + 1).min(levels.len() as i64 - 1),
            Self::Formula { counts_successes: true, .. } => successes + 1,
            Self::Formula { .. } => 0,
        }
    }
}
