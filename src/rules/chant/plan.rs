//! Reads how the chanter picks the level of each try.

use super::keys::{self, LevelWord};
use crate::dice::Bounds;
use crate::formula::Tabulated;
use crate::game::{Aim, Measure, Policy};
use crate::keys::typed::{WordOr, Written};
use crate::keys::{Settings, aim};
use crate::problem::{Problem, Result};

/// The numbers of the chanter's sight. The first four are a formula's names, as the key lists them.
pub const MP: usize = 0;
pub const ATTEMPTS: usize = 1;
pub const SUCCESSES: usize = 2;
pub const LEFT: usize = 3;
pub const TRY: usize = 4;

/// `level` or `levels`, as the scenario gives it.
pub enum Plan {
    Fixed(i64),
    Listed(Vec<i64>),
    Formula(Written),
    Aimed(LevelWord),
}

/// The values that a formula's names can have.
pub struct Outlook {
    /// The MP beyond the reserve, at any time when a try can be paid for.
    pub mp: Bounds,
    pub tries: i64,
    /// What there is to work on at the start, if the effect has an end to it.
    pub most_left: Option<i64>,
}

impl Plan {
    pub fn read(settings: &mut Settings) -> Result<Self> {
        if let Some(levels) = settings.maybe(keys::LEVELS) {
            return Ok(Self::Listed(levels));
        }
        match settings.get(keys::LEVEL)? {
            WordOr::Word(word) => Ok(Self::Aimed(word)),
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
    pub fn levels(&self, highest: i64, offers_every_choice: bool) -> Vec<i64> {
        let mut levels: Vec<i64> = match self {
            _ if offers_every_choice => (1..=highest).collect(),
            Self::Fixed(level) => vec![*level],
            Self::Listed(levels) => levels.iter().map(|level| highest.min(*level)).collect(),
            Self::Formula(_) | Self::Aimed(_) => (1..=highest).collect(),
        };
        levels.sort_unstable();
        levels.dedup();
        levels.retain(|level| (1..=highest).contains(level));
        levels
    }

    pub fn policy(&self, outlook: Outlook, measures: &[Measure], settings: &mut Settings) -> Result<Policy> {
        Ok(match self {
            Self::Fixed(level) => Policy::Number(*level),
            Self::Listed(levels) => Policy::List { entries: levels.clone(), by: SUCCESSES },
            Self::Formula(written) => Policy::Formula(tabulate(written, outlook, settings)?),
            Self::Aimed(word) => {
                let aim = aim::read(settings, keys::AIM, measures)?.unwrap_or_else(|| Aim::first_of(measures));
                settings.findings.has_an_aim = true;
                let aim = Aim { place: settings.place(keys::LEVEL), ..aim };
                if *word == LevelWord::Learned { Policy::Learned(aim) } else { Policy::Best(aim) }
            }
        })
    }
}

fn tabulate(written: &Written, outlook: Outlook, settings: &mut Settings) -> Result<Tabulated<4>> {
    let expr = &written.formula.expr;
    if outlook.most_left.is_none() && expr.reads(LEFT) {
        let remedy = "`left` is the undead within reach, or what remains of `target.damage` or `target.siz`";
        return Err(written.blame(Problem::new("this chant has nothing for `left` to count", remedy)));
    }
    let earlier_tries = Bounds::new(0, outlook.tries - 1);
    let domain = [outlook.mp, earlier_tries, earlier_tries, Bounds::new(1, outlook.most_left.unwrap_or(1))];
    let possible = |[_, attempts, successes, _]: [Option<i64>; 4]| successes <= attempts || attempts.is_none();
    Tabulated::new(expr.clone(), domain, possible, &mut settings.budget).map_err(|fault| written.blame(fault))
}
