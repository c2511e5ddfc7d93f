//! An entry's magic, and the spells that its plan can lead to.

use std::sync::Arc;

use super::keys::Picks;
use crate::formula::{Dice, Tabulated};
use crate::game::Policy;
use crate::problem::Place;
use crate::rules::chant::keys::Order;
use crate::rules::chant::reduce::Reduce;
use crate::rules::runequest::{Band, Cast, Purse, SkillRoll};
use crate::rules::{plausible, sorcery};

/// What a line's formulas read: `mp`, `hp`, `round`, `scene`, `enemies`, `allies` and `wounds`.
pub type Seen = [i64; 7];

pub const MP: usize = 0;
pub const ROUND: usize = 2;
pub const WOUNDS: usize = 6;

pub struct Caster {
    pub purse: Purse,
    /// It is 0 for all but a dancer.
    pub fatigue: i64,
    pub concentration: Option<SkillRoll>,
    pub resistance: Resistance,
    pub lines: Vec<Line>,
    /// In the order of the lines, and within a line from the weakest.
    pub offers: Vec<Offer>,
    /// Its number among those who choose. Any other caster takes the first offer that is open.
    pub chooser: Option<usize>,
    /// Whether its choices are left to a learned plan, and not to best play.
    pub learns: bool,
}

/// How a target that has POW resists this caster.
#[derive(Clone, Copy)]
pub enum Resistance {
    Never,
    /// A sorcerer's harmful spells.
    Opposed {
        ties_win: bool,
    },
    /// All of a smith's spells.
    Percentile(Band),
}

/// A line, with whatever it leaves to the chooser settled.
#[derive(Clone, Copy)]
pub struct Offer {
    pub line: usize,
    pub strength: Option<i64>,
    pub dice: Option<i64>,
}

pub struct Line {
    pub place: Place,
    pub when: Option<Tabulated<7>>,
    /// `None` if it is left to the chooser.
    pub strength: Option<Tabulated<7>>,
    /// A greater strength is held to this.
    pub highest: i64,
    pub is_once: bool,
    pub need: Need,
    /// The strength of the first of the spells.
    pub lowest: i64,
    /// A strength that the caster could never pay for has none.
    pub spells: Vec<Option<Spell>>,
}

/// Whom a spell must have to work on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Need {
    Anyone,
    UndeadEnemy,
    WoundedAlly,
}

pub struct Spell {
    pub method: Method,
    pub effect: Effect,
}

/// Each holds the cast of its own system.
pub enum Method {
    Chant(Cast),
    Dance { cast: Cast, recast_cost: i64, skill_round_fatigue: i64 },
    Smith(Cast),
    Sorcery { cast: sorcery::cast::Cast, points: i64 },
    Plausible(Arc<Mage>),
}

pub struct Mage {
    pub cast: plausible::cast::Cast,
    pub pa: i64,
    /// `None` if the dice are left to the chooser.
    pub picking: Option<Policy>,
}

pub enum Effect {
    Harm(Dice, Picks),
    Fell(Picks),
    Heal(Dice),
    Boon { kind: BoonKind, people: Dice, duration: Dice },
    Reduce(Arc<Reduce>, Order),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BoonKind {
    Bless,
    Protect,
}

impl Line {
    #[inline]
    pub fn spell(&self, strength: i64) -> Option<&Spell> {
        self.spells.get((strength - self.lowest) as usize)?.as_ref()
    }

    pub fn strengths(&self) -> impl Iterator<Item = i64> {
        (self.lowest..).zip(&self.spells).filter(|(_, spell)| spell.is_some()).map(|(strength, _)| strength)
    }

    /// It is 0 if the strength is left to the chooser.
    #[inline]
    pub fn strength_by_formula(&self, seen: Seen) -> i64 {
        self.strength.as_ref().map_or(0, |formula| formula.get(seen).min(self.highest))
    }

    pub fn reads(&self, name: usize) -> bool {
        self.when.iter().chain(&self.strength).any(|formula| formula.reads(name))
    }
}

impl Mage {
    /// The dice that he picks if they are not left to the chooser, and otherwise the fewest.
    pub fn dice(&self, level: i64, mp: i64) -> i64 {
        let picked = self.picking.as_ref().and_then(|policy| policy.choice(|| [level, mp, self.pa, 0]));
        picked.unwrap_or(1).clamp(0, self.pa)
    }
}

impl Spell {
    /// Whether so many MP beyond the reserve are enough to begin it.
    #[inline]
    pub fn can_begin(&self, strength: i64, mp: i64) -> bool {
        match &self.method {
            Method::Chant(cast) | Method::Dance { cast, .. } | Method::Smith(cast) => mp >= cast.cost,
            Method::Sorcery { points, .. } => mp >= *points,
            Method::Plausible(mage) => mp > 0 && mage.dice(strength, mp) > 0,
        }
    }
}
