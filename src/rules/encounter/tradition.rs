//! Has each magic system read its own caster from an entry, and make its own casts.

use std::sync::Arc;

use super::caster::{Mage, Method, Resistance};
use super::keys::Magic;
use crate::keys::typed::{ChanceOr, WordOr};
use crate::keys::{Refusal, Settings};
use crate::problem::Result;
use crate::rules::chant::Cleric;
use crate::rules::dance::Dancer;
use crate::rules::plausible::keys::DiceWord;
use crate::rules::plausible::levels::Levels;
use crate::rules::plausible::picking::{self, Picking};
use crate::rules::plausible::terms::{Powers, Terms};
use crate::rules::runequest::Purse;
use crate::rules::smith::Smith;
use crate::rules::sorcery::cast::Sorcerer;

pub enum Tradition {
    Chant(Cleric),
    Dance(Dancer),
    Smith(Smith, Resistance),
    Sorcery(Sorcerer),
    Plausible(Powers),
}

impl Tradition {
    pub fn read(magic: Magic, settings: &mut Settings) -> Result<Self> {
        Ok(match magic {
            Magic::Chant => Self::Chant(Cleric::read(settings)?),
            Magic::Dance => Self::Dance(Dancer::read(settings)?),
            Magic::Sorcery => Self::Sorcery(Sorcerer::read(settings)?),
            Magic::Plausible => Self::Plausible(Powers::read(settings)?),
            Magic::Smith => {
                let smith = Smith::read(settings)?;
                let resistance = Resistance::Percentile(smith.band.for_resistance(settings));
                Self::Smith(smith, resistance)
            }
        })
    }

    /// Forbids a caster whom his own system would.
    pub fn check(&self) -> Result<(), Refusal> {
        match self {
            Self::Chant(cleric) => cleric.check_the_staff(),
            Self::Plausible(powers) => powers.check_the_maximum(),
            _ => Ok(()),
        }
    }

    pub fn purse(&self) -> Purse {
        match self {
            Self::Chant(Cleric { purse, .. })
            | Self::Dance(Dancer { purse, .. })
            | Self::Smith(Smith { purse, .. }, _)
            | Self::Sorcery(Sorcerer { purse, .. }) => *purse,
            Self::Plausible(powers) => Purse::with_no_reserve(powers.mp),
        }
    }

    pub fn resistance(&self) -> Resistance {
        match self {
            Self::Smith(_, resistance) => *resistance,
            Self::Sorcery(sorcerer) => Resistance::Opposed { ties_win: sorcerer.ties_win },
            _ => Resistance::Never,
        }
    }

    /// The strength to which a greater one is held, and what sets it.
    pub fn ceiling(&self) -> Option<(i64, &'static str)> {
        match self {
            Self::Chant(cleric) => Some((cleric.highest_level(), "the staff and FREE INT allow")),
            Self::Sorcery(sorcerer) => Some((sorcerer.skill, "the caster's `sorcery` allows")),
            _ => None,
        }
    }

    /// No greater strength can be paid for or, for a mage, be reached with the dice.
    pub fn strongest(&self) -> i64 {
        let spare = self.purse().spare(self.purse().full);
        match self {
            Self::Chant(cleric) => cleric.highest_level(),
            Self::Sorcery(sorcerer) => sorcerer.skill.min(spare),
            Self::Dance(_) | Self::Smith(..) => spare,
            Self::Plausible(powers) => powers.pa * powers.sides,
        }
    }

    /// One for each of the strengths. `picking` is for a mage.
    pub fn methods(
        &self,
        strengths: &[i64],
        picking: Option<Picking>,
        settings: &mut Settings,
    ) -> Result<Vec<Method>, Refusal> {
        let mage =
            picking.filter(|_| !strengths.is_empty()).map(|picking| mage(strengths, picking, settings)).transpose()?;
        let mut methods = Vec::new();
        for &strength in strengths {
            methods.push(match self {
                Self::Chant(cleric) => Method::Chant(cleric.cast_at(strength, settings)?),
                Self::Dance(dancer) => Method::Dance {
                    cast: dancer.cast_at(strength, settings)?,
                    recast_cost: dancer.recast_cost.cost(strength)?,
                    skill_round_fatigue: dancer.skill_round_fatigue,
                },
                Self::Smith(smith, _) => Method::Smith(smith.cast_at(strength)?),
                Self::Sorcery(sorcerer) => Method::Sorcery { cast: sorcerer.cast_at(strength)?, points: strength },
                Self::Plausible(_) => Method::Plausible(mage.clone().expect("a mage's line has its dice")),
            });
        }
        Ok(methods)
    }
}

pub fn leaves_dice_to_the_chooser(picking: &Picking) -> bool {
    matches!(picking, ChanceOr::Other(WordOr::Word(DiceWord::Optimal | DiceWord::Learned)))
}

fn mage(levels: &[i64], picking: Picking, settings: &mut Settings) -> Result<Arc<Mage>, Refusal> {
    let mut terms = Terms::read(settings, |settings| Levels::any_of(levels, &mut settings.budget))?;
    // A fight has no set number of tasks, so he may come to have any MP.
    terms.tasks = u32::MAX;
    terms.powers.regens.clear();
    let picking = if leaves_dice_to_the_chooser(&picking) {
        None
    } else {
        Some(picking::read(settings, picking, &terms, |_| unreachable!("only best play has an aim"))?(&terms))
    };
    Ok(Arc::new(Mage { cast: terms.cast, pa: terms.powers.pa, picking }))
}
