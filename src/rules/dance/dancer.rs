//! What every dance of one dancer shares.

use super::keys;
use crate::keys::Settings;
use crate::keys::typed::Written;
use crate::problem::Result;
use crate::rules::runequest::{Band, Cast, Purse, SkillRoll};

pub struct Dancer {
    pub purse: Purse,
    pub fatigue: i64,
    /// The fatigue that a round spent on a skill roll costs.
    pub skill_round_fatigue: i64,
    pub recast_cost: Written,
    skill: SkillRoll,
    warm_up: Written,
}

impl Dancer {
    pub fn read(settings: &mut Settings) -> Result<Self> {
        Ok(Self {
            warm_up: settings.get(keys::WARM_UP)?,
            skill: Band::read(settings)?.skill_roll("Dance skill", settings.get(keys::SKILL)?),
            purse: Purse::read(settings)?,
            fatigue: settings.get(keys::FATIGUE)?,
            recast_cost: settings.get(keys::RECAST_COST)?,
            skill_round_fatigue: if settings.get(keys::SKILL_ROUNDS_TIRE)? { 1 } else { 0 },
        })
    }

    pub fn cast_at(&self, points: i64, settings: &mut Settings) -> Result<Cast> {
        let wind_up = Some(("Rounds of warm-up", settings.dice(&self.warm_up, points)?));
        Ok(Cast { skill: self.skill, wind_up, cost: points, failure_cost: 0 })
    }
}
