//! Clerical Chant: a skill roll, some rounds of chanting, and one of nine effects.

mod boons;
mod crowd;
mod fate;
mod keys;
mod mending;
mod play;
mod read_undead;
mod undead;

pub use keys::SYSTEM;

use self::keys::ChantFor;
use self::play::{Chant, Effect};
use super::macros::counters;
use super::measure::{ATTEMPTS, MP_LEFT, SUCCESS, SUCCESSES};
use super::rule::forbid_if;
use super::runequest::{Band, Purse};
use super::typed::Written;
use super::{Measure, Refusal, Role, RuleUser, Settings};

counters! {
    enum Count { Worked, Tries, MpLeft, Rounds }
}

/// An effect as it is read from a cell, with the measures that are its own.
type Measured<E> = Result<(E, Vec<Measure>), Refusal>;

/// The keys that every effect shares. An effect reads its own, then calls `allow` before it works out any formula,
/// so that a forbidden level is reported as that and not as too many dice.
struct Common {
    level: i64,
    staff_pow: i64,
    attuned: bool,
    free_int: i64,
    band: Band,
    skill: i64,
    purse: Purse,
    casts: i64,
    rounds: Written,
    cost: Written,
    failure_cost: Written,
}

impl Common {
    fn allow(&self) -> Result<(), Refusal> {
        let Self { level, staff_pow, free_int, .. } = *self;
        let needed = level * level;
        forbid_if(!self.attuned, || "the staff is not attuned to the chanter".into())?;
        forbid_if(needed > staff_pow, || {
            format!("level {level} needs {needed} POW in the staff; this one has {staff_pow}")
        })?;
        forbid_if(level > free_int, || format!("level {level} needs {level} FREE INT; this chanter has {free_int}"))
    }

    fn hand_over<U: RuleUser>(
        &self,
        effect: Measured<impl Effect>,
        settings: &mut Settings,
        user: U,
    ) -> Result<U::Output, Refusal> {
        let (effect, mut measures) = effect?;
        let chant = Chant {
            chance: self.band.skill(self.skill),
            purse: self.purse,
            casts: self.casts,
            rounds: settings.dice(&self.rounds, self.level)?,
            cost: self.cost.cost(self.level)?,
            failure_cost: self.failure_cost.cost(self.level)?,
            effect,
        };
        let headlines = measures.iter().filter(|measure| measure.info.role != Role::Detail).count();
        measures.extend([
            SUCCESS.any(Count::Worked).headline_if(headlines <= 3),
            self.purse.exhausted(Count::MpLeft, chant.cost).headline_if(self.casts > 1),
            SUCCESSES.counted(Count::Worked),
            self.purse.mp_spent(Count::MpLeft),
            keys::ROUNDS.counted(Count::Rounds),
            ATTEMPTS.counted(Count::Tries),
            MP_LEFT.counted(Count::MpLeft),
        ]);
        Ok(user.take(measures, || chant))
    }
}

pub fn read<U: RuleUser>(settings: &mut Settings, user: U) -> Result<U::Output, Refusal> {
    let chant_for = settings.get(keys::EFFECT)?;
    let common = Common {
        level: settings.get(keys::LEVEL)?,
        staff_pow: settings.get(keys::STAFF_POW)?,
        attuned: settings.get(keys::ATTUNED)?,
        free_int: settings.maybe(keys::FREE_INT).unwrap_or(i64::MAX),
        band: Band::read(settings)?,
        skill: settings.get(keys::SKILL)?,
        purse: Purse::read(settings)?,
        casts: settings.get(keys::CASTS)?,
        rounds: settings.get(keys::CHANT_ROUNDS)?,
        cost: settings.get(keys::COST)?,
        failure_cost: settings.get(keys::FAILURE_COST)?,
    };
    match chant_for {
        ChantFor::Cure => common.hand_over(mending::cure(settings, &common), settings, user),
        ChantFor::ReduceUndead => common.hand_over(read_undead::read(settings, &common), settings, user),
        ChantFor::Bless => common.hand_over(boons::bless(settings, &common), settings, user),
        ChantFor::Protect => common.hand_over(boons::protect(settings, &common), settings, user),
        ChantFor::Trait => common.hand_over(boons::personality_trait(settings, &common), settings, user),
        ChantFor::Virtue => common.hand_over(boons::virtue(settings, &common), settings, user),
        ChantFor::Purify => common.hand_over(mending::purify(settings, &common), settings, user),
        ChantFor::CureDisease => common.hand_over(boons::cure_disease(settings, &common), settings, user),
        ChantFor::Regenerate => common.hand_over(boons::regenerate(settings, &common), settings, user),
    }
}
