//! RuneQuest's percentile rolls and magic points, which the three Mistworld systems share.

use super::measure::{EXHAUSTED, MP_SPENT};
use super::typed::{STATISTIC, Takes, whole};
use super::{Key, Measure, Settings};
use crate::dice::{Counter, Play};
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

    pub fn skill(self, skill: i64) -> i64 {
        if skill == 0 { 0 } else { self.hold(skill) }
    }

    /// The active side's chance in a resistance roll.
    pub fn resistance(self, active: i64, passive: i64) -> i64 {
        self.hold(50 + 5 * (active - passive))
    }

    /// Whether the active side wins a resistance roll.
    pub fn overcomes(self, what: &str, active: i64, passive: i64, play: &mut impl Play) -> bool {
        play.roll_under(what, 100, self.resistance(active, passive))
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
