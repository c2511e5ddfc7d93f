//! RuneQuest's percentile rolls, casts and magic points, which the three Mistworld systems share.

use crate::formula::Dice;
use crate::game::measure::{EXHAUSTED, MP_SPENT};
use crate::game::{Counter, Measure, Play};
use crate::keys::typed::{STATISTIC, Takes, whole};
use crate::keys::{Key, Settings};
use crate::problem::Result;

pub const CREDIT: &str = "\"Additional Rules, Revised for Mistworld\" (unsigned), for RuneQuest III";

const BAND: Takes<i64> = whole(0, 50);

pub const MP: Key<i64> = Key::typed("caster.mp", "MP", STATISTIC, "magic points at the start");
pub const RESERVE: Key<i64> =
    Key::typed("caster.reserve", "MP held back", STATISTIC, "MP that the caster will not choose to spend").or("0");
pub const AUTOMATIC: Key<i64> = Key::typed(
    "rules.automatic",
    "Automatic band (%)",
    BAND,
    "this many low percentile rolls always succeed, and as many high ones always fail",
)
.ruling("5", &["0", "1"], "The usual 5–95 band; it is unconfirmed for RuneQuest III.");
pub const AUTOMATIC_RESISTANCE: Key<i64> =
    Key::typed("rules.automatic_resistance", "Resistance band (%)", BAND, "the same, for resistance rolls alone")
        .ruling("", &["0"], "One band serves both kinds of roll, though Basic Roleplaying exempts resistance rolls.")
        .following(&AUTOMATIC.untyped());

/// Holds chances away from certainty.
#[derive(Debug, Clone, Copy)]
pub struct Band(i64);

impl Band {
    pub fn read(settings: &mut Settings) -> Result<Self> {
        settings.get(AUTOMATIC).map(Self)
    }

    pub fn for_resistance(self, settings: &mut Settings) -> Self {
        settings.maybe(AUTOMATIC_RESISTANCE).map_or(self, Self)
    }

    fn hold(self, chance: i64) -> i64 {
        chance.max(self.0).min(100 - self.0)
    }

    /// A percentile roll against a skill. `name` is what `explain` calls it.
    pub fn skill_roll(self, name: &'static str, skill: i64) -> SkillRoll {
        SkillRoll { name, sides: 100, chance: self.chance_of(skill) }
    }

    /// The chance of a skill roll, in percent.
    pub fn chance_of(self, skill: i64) -> i64 {
        if skill == 0 { 0 } else { self.hold(skill) }
    }

    /// Whether the active side wins a resistance roll.
    pub fn overcomes(self, what: &str, active: i64, passive: i64, play: &mut impl Play) -> bool {
        play.roll_under(what, 100, self.hold(50 + 5 * (active - passive)))
    }
}

#[derive(Clone, Copy)]
pub struct SkillRoll {
    name: &'static str,
    sides: i64,
    chance: i64,
}

impl SkillRoll {
    /// The same roll on a smaller die, as at a good forge.
    pub fn on_die(self, sides: i64) -> Self {
        Self { sides, ..self }
    }

    pub fn succeeds(self, play: &mut impl Play) -> bool {
        play.roll_under(self.name, self.sides, self.chance)
    }
}

/// A spell of one strength: a skill roll, perhaps some rounds of chanting or dancing, and then the cost.
pub struct Cast {
    pub skill: SkillRoll,
    /// What `explain` calls the rounds between the skill roll and the spell, and their dice.
    pub wind_up: Option<(&'static str, Dice)>,
    /// The MP that are paid when the spell lands.
    pub cost: i64,
    pub failure_cost: i64,
}

impl Cast {
    /// Makes the skill roll. A success gives the rounds until the spell lands, and a failure is paid for at once.
    #[inline(always)]
    pub fn begin(&self, mp: &mut i64, play: &mut impl Play) -> Option<i64> {
        if !self.skill.succeeds(play) {
            pay(mp, self.failure_cost, play);
            return None;
        }
        Some(self.wind_up.as_ref().map_or(0, |(name, dice)| play.roll_amount(name, dice)))
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Purse {
    pub full: i64,
    reserve: i64,
}

impl Purse {
    pub fn read(settings: &mut Settings) -> Result<Self> {
        Ok(Self { full: settings.get(MP)?, reserve: settings.get(RESERVE)? })
    }

    pub fn with_no_reserve(full: i64) -> Self {
        Self { full, reserve: 0 }
    }

    /// The MP that the caster is willing to spend.
    pub fn spare(self, mp: i64) -> i64 {
        mp - self.reserve
    }

    pub fn can_pay(self, mp: i64, cost: i64) -> bool {
        self.spare(mp) >= cost
    }

    /// Read off the MP left, when one more cast takes `cost`.
    pub fn exhausted(self, mp_left: impl Into<Counter>, cost: i64) -> Measure {
        EXHAUSTED.derived(mp_left, move |mp| !self.can_pay(mp, cost))
    }

    pub fn mp_spent(self, mp_left: impl Into<Counter>) -> Measure {
        MP_SPENT.derived(mp_left, move |mp| self.full - mp)
    }
}

/// A cost that falls due after a roll may eat into the reserve, and takes at most what there is.
pub fn pay(mp: &mut i64, cost: i64, play: &mut impl Play) {
    let paid = cost.min(*mp);
    *mp -= paid;
    if paid > 0 {
        play.say(|| format!("That costs {paid} MP, leaving {mp}."));
    }
}
