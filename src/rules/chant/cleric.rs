//! What every chant of one cleric shares: her skill, her staff and her MP.

use super::keys;
use crate::keys::typed::Written;
use crate::keys::{Refusal, Settings, forbid_if};
use crate::problem::Result;
use crate::rules::runequest::{Band, Cast, Purse, SkillRoll};

pub struct Cleric {
    pub staff_pow: i64,
    pub free_int: i64,
    pub band: Band,
    pub purse: Purse,
    pub cost: Written,
    attuned: bool,
    skill: SkillRoll,
    rounds: Written,
    failure_cost: Written,
}

impl Cleric {
    pub fn read(settings: &mut Settings) -> Result<Self> {
        let band = Band::read(settings)?;
        Ok(Self {
            staff_pow: settings.get(keys::STAFF_POW)?,
            attuned: settings.get(keys::ATTUNED)?,
            free_int: settings.maybe(keys::FREE_INT).unwrap_or(i64::MAX),
            band,
            skill: band.skill_roll("Chant skill", settings.get(keys::SKILL)?),
            purse: Purse::read(settings)?,
            rounds: settings.get(keys::CHANT_ROUNDS)?,
            cost: settings.get(keys::COST)?,
            failure_cost: settings.get(keys::FAILURE_COST)?,
        })
    }

    pub fn check_the_staff(&self) -> Result<(), Refusal> {
        forbid_if(!self.attuned, || "the staff is not attuned to the chanter".into())
    }

    pub fn highest_level(&self) -> i64 {
        self.staff_pow.isqrt().min(self.free_int)
    }

    /// Whether she could pay for that level with all her MP.
    pub fn can_afford(&self, level: i64) -> Result<bool> {
        Ok(self.purse.can_pay(self.purse.full, self.cost.cost(level)?))
    }

    pub fn cast_at(&self, level: i64, settings: &mut Settings) -> Result<Cast> {
        Ok(Cast {
            skill: self.skill,
            wind_up: Some(("Rounds of chanting", settings.dice(&self.rounds, level)?)),
            cost: self.cost.cost(level)?,
            failure_cost: self.failure_cost.cost(level)?,
        })
    }
}
