//! A smith at her forge, and the sorcery roll that ends every forging.

use super::keys::{self, Forge, ForgeHelps};
use crate::keys::Settings;
use crate::keys::typed::Written;
use crate::problem::Result;
use crate::rules::runequest::{Band, Cast, Purse, SkillRoll};

pub struct Smith {
    pub band: Band,
    pub purse: Purse,
    /// The sides of the die for the smithing roll.
    pub forge_die: i64,
    /// The sides of the die for her other rolls.
    pub other_die: i64,
    sorcery: SkillRoll,
    failure_cost: Written,
}

impl Smith {
    pub fn read(settings: &mut Settings) -> Result<Self> {
        let band = Band::read(settings)?;
        let forge_die = match settings.get(keys::FORGE)? {
            Forge::D100 => 100,
            Forge::D50 => 50,
            Forge::D20 => 20,
            Forge::D10 => 10,
        };
        let other_die = match settings.get(keys::FORGE_HELPS)? {
            ForgeHelps::Smithing => 100,
            ForgeHelps::All => forge_die,
        };
        Ok(Self {
            band,
            forge_die,
            other_die,
            sorcery: band.skill_roll("Sorcery", settings.get(keys::SORCERY)?).on_die(other_die),
            failure_cost: settings.get(keys::FAILURE_COST)?,
            purse: Purse::read(settings)?,
        })
    }

    pub fn cast_at(&self, intensity: i64) -> Result<Cast> {
        Ok(Cast {
            skill: self.sorcery,
            wind_up: None,
            cost: intensity,
            failure_cost: self.failure_cost.cost(intensity)?,
        })
    }
}
