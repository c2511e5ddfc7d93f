//! The terms of a battle: the mage, the tasks and the costs.

use super::cast::Cast;
use super::costs::Costs;
use super::keys;
use super::levels::Levels;
use crate::dice::{Bounds, Fault};
use crate::formula::Dice;
use crate::keys::typed::Written;
use crate::keys::{Refusal, Settings, forbid_if};
use crate::limits;
use crate::problem::{Problem, Result};

pub struct Terms {
    pub powers: Powers,
    pub tasks: u32,
    pub levels: Levels,
    pub cast: Cast,
}

/// What a mage brings to every task. The PA and both figures for MP include the boosts.
pub struct Powers {
    pub pa: i64,
    pub sides: i64,
    pub mp: i64,
    pub max_mp: i64,
    pub regens: Vec<Regen>,
}

pub struct Regen {
    pub name: String,
    pub dice: Dice,
}

/// A magic item or site.
struct Boost {
    name: Option<String>,
    pa: i64,
    mp: i64,
    regen: Option<Written>,
}

impl Boost {
    fn read(entry: &mut Settings) -> Result<Self> {
        Ok(Self {
            name: entry.maybe(keys::BOOST_NAME),
            pa: entry.get(keys::BOOST_PA)?,
            mp: entry.get(keys::BOOST_MP)?,
            regen: entry.maybe(keys::BOOST_REGEN),
        })
    }
}

impl Terms {
    pub fn highest_cost(&self) -> i64 {
        self.cast.costs.highest(self.powers.pa * self.cast.sides)
    }

    /// The MP that the mage can have when picking dice.
    pub fn mp_reachable(&self) -> Bounds {
        let highest_regen: i64 = self.powers.regens.iter().map(|regen| regen.dice.bounds().high.max(0)).sum();
        let over_battle = |each: i64| each.saturating_mul(i64::from(self.tasks) - 1);
        let most =
            self.powers.mp.saturating_add(over_battle(highest_regen)).min(self.powers.max_mp).max(self.powers.mp);
        Bounds::new((self.powers.mp - over_battle(self.highest_cost())).max(0), most)
    }

    pub fn read(settings: &mut Settings, levels: impl FnOnce(&mut Settings) -> Result<Levels>) -> Result<Self> {
        let powers = Powers::read(settings)?;
        let levels = levels(settings)?;
        let costs = Costs::read(settings, powers.pa, powers.sides, &levels)?;
        let must_keep = if settings.get(keys::COLLAPSE_AT_ZERO)? { 1 } else { 0 };
        Ok(Self { cast: Cast::new(powers.pa, powers.sides, costs, must_keep), tasks: levels.tasks(), powers, levels })
    }
}

impl Powers {
    pub fn read(settings: &mut Settings) -> Result<Self> {
        let own_pa = settings.get(keys::PA)?;
        let sides = settings.get(keys::DIE)?;
        let own_mp = settings.maybe(keys::MP);
        let own_max_mp = settings.maybe(keys::MAX_MP).unwrap_or(keys::usual_max_mp(own_pa, sides, own_mp));
        let boosts = settings.each(keys::BOOSTS, Boost::read)?;
        let pa = own_pa + boosts.iter().map(|boost| boost.pa).sum::<i64>();
        let extra_mp: i64 = boosts.iter().map(|boost| boost.mp).sum();
        if pa > limits::DICE {
            return Err(Problem::from(Fault::TooManyDice(pa)).at(settings.place(keys::BOOSTS).as_ref()));
        }
        let mut regens = Vec::new();
        for boost in boosts {
            if let Some(regen) = &boost.regen {
                let name = boost.name.map_or("Regeneration".into(), |name| format!("Regeneration ({name})"));
                regens.push(Regen { name, dice: settings.dice(regen, 0)? });
            }
        }
        Ok(Self { pa, sides, mp: own_mp.unwrap_or(own_max_mp) + extra_mp, max_mp: own_max_mp + extra_mp, regens })
    }

    pub fn check_the_maximum(&self) -> Result<(), Refusal> {
        forbid_if(self.mp > self.max_mp, || format!("{} MP is above this mage's maximum of {}", self.mp, self.max_mp))
    }
}
