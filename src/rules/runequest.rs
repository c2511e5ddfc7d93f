//! RuneQuest's percentile rolls and magic points, which the three Mistworld systems share.

use std::hint::select_unpredictable;

use super::{Key, Kind, Settings};
use crate::dice::Play;
use crate::problem::Result;

pub const CREDIT: &str = "\"Additional Rules, Revised for Mistworld\" (unsigned), for RuneQuest III";

pub const MP: Key = Key::new("caster.mp", "MP", Kind::STATISTIC, "magic points at the start");
pub const RESERVE: Key =
    Key::new("caster.reserve", "MP held back", Kind::STATISTIC, "MP that the caster will not choose to spend").or("0");
pub const AUTOMATIC: Key = Key::new(
    "rules.automatic",
    "Automatic band (%)",
    Kind::Whole { least: 0, most: 50 },
    "this many low percentile rolls always succeed, and as many high ones always fail",
)
.ruling("5", &["0", "1"], "The usual 5–95 band; it is unconfirmed for RuneQuest III.");
pub const AUTOMATIC_RESISTANCE: Key = Key::new(
    "rules.automatic_resistance",
    "Resistance band (%)",
    AUTOMATIC.kind,
    "the same, for resistance rolls alone",
)
.ruling("", &["0"], "One band serves both kinds of roll, though Basic Roleplaying exempts resistance rolls.")
.following(&AUTOMATIC);

/// Holds chances away from certainty.
#[derive(Debug, Clone, Copy)]
pub struct Band(i64);

impl Band {
    pub fn read(settings: &mut Settings) -> Result<Self> {
        settings.get(AUTOMATIC.path).map(Self)
    }

    pub fn for_resistance(self, settings: &mut Settings) -> Self {
        settings.maybe(AUTOMATIC_RESISTANCE.path).map_or(self, Self)
    }

    #[inline(always)]
    fn hold(self, chance: i64) -> i64 {
        let raised = select_unpredictable(chance < self.0, self.0, chance);
        select_unpredictable(raised > 100 - self.0, 100 - self.0, raised)
    }

    pub fn skill(self, skill: i64) -> i64 {
        if skill == 0 { 0 } else { self.hold(skill) }
    }

    /// Whether the active side wins a resistance roll.
    #[inline(always)]
    pub fn overcomes(self, what: &str, active: i64, passive: i64, play: &mut impl Play) -> bool {
        play.roll_under(what, 100, self.hold(50 + 5 * (active - passive)))
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Purse {
    pub full: i64,
    reserve: i64,
}

impl Purse {
    pub fn read(settings: &mut Settings) -> Result<Self> {
        Ok(Self { full: settings.get(MP.path)?, reserve: settings.get(RESERVE.path)? })
    }

    /// The MP that the caster is willing to spend.
    #[inline(always)]
    pub fn spare(self, mp: i64) -> i64 {
        mp - self.reserve
    }

    #[inline(always)]
    pub fn can_pay(self, mp: i64, cost: i64) -> bool {
        self.spare(mp) >= cost
    }

    /// The two measures that are read off the MP left, when one more cast takes `cost`.
    pub fn measures(self, mp_left: crate::dice::Counter, cost: i64) -> [super::Measure; 2] {
        [
            super::measure::EXHAUSTED.derived(mp_left, move |mp| !self.can_pay(mp, cost)),
            super::measure::MP_SPENT.derived(mp_left, move |mp| self.full - mp),
        ]
    }
}

/// A cost that falls due after a roll may eat into the reserve, and takes at most what there is.
#[inline(always)]
pub fn pay(mp: &mut i64, cost: i64, play: &mut impl Play) {
    let paid = cost.min(*mp);
    *mp -= paid;
    if paid > 0 {
        play.say(|| format!("That costs {paid} MP, leaving {mp}."));
    }
}
