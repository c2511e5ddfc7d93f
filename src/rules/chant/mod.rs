//! Clerical Chant: a skill roll, some rounds of chanting, and one of nine effects.

mod boons;
mod by_level;
mod cleric;
pub(super) mod creature;
pub(super) mod crowd;
mod crypt;
pub(super) mod keys;
mod mending;
mod plan;
mod play;
mod read_undead;
pub(super) mod reduce;

pub(super) use cleric::Cleric;
pub use keys::SYSTEM;

use self::by_level::ByLevel;
use self::keys::ChantFor;
use self::plan::{Outlook, Plan};
use self::play::{Chant, Effect};
use crate::dice::Bounds;
use crate::game::measure::{ATTEMPTS, MP_LEFT, SUCCESS, SUCCESSES};
use crate::game::{Measure, Role, counters};
use crate::keys::{Blueprint, Choosing, Refusal, Settings, forbid_if};
use crate::problem::{Problem, Result};

counters! {
    enum Count { Worked, Tries, MpLeft, Rounds }
}

/// An effect as it is read from a cell, with the measures that are its own.
type Measured<E> = Result<(E, Vec<Measure>), Refusal>;

/// The keys that every effect shares. An effect reads its own, then calls `levels` before it works out any formula,
/// so that a forbidden level is reported as that and not as too many dice.
struct Common {
    plan: Plan,
    cleric: Cleric,
    /// To the target, in metres, if the effect has a range.
    distance: f64,
    tries: i64,
    offers_every_choice: bool,
}

impl Common {
    fn allow_fixed(&self, level: i64) -> Result<(), Refusal> {
        let Cleric { staff_pow, free_int, .. } = self.cleric;
        let distance = self.distance;
        let needed = level * level;
        let range = level * staff_pow;
        forbid_if(needed > staff_pow, || {
            format!("level {level} needs {needed} POW in the staff; this one has {staff_pow}")
        })?;
        forbid_if(level > free_int, || format!("level {level} needs {level} FREE INT; this chanter has {free_int}"))?;
        forbid_if(distance > range as f64, || {
            format!("level {level} reaches {range} metres with this staff; the undead are {distance} away")
        })
    }

    /// The levels that may be chanted. A fixed level that is not allowed is forbidden, while a plan only ends at one.
    fn levels(&self) -> Result<Vec<i64>, Refusal> {
        self.cleric.check_the_staff()?;
        if let Plan::Fixed(level) = self.plan {
            self.allow_fixed(level)?;
        }
        let mut levels = Vec::new();
        for level in self.plan.levels(self.cleric.highest_level(), self.offers_every_choice) {
            let is_in_range = self.distance <= (level * self.cleric.staff_pow) as f64;
            if matches!(self.plan, Plan::Fixed(own) if own == level)
                || (is_in_range && self.cleric.can_afford(level)?)
            {
                levels.push(level);
            }
        }
        Ok(levels)
    }

    /// Why some entry of `levels` is never chanted as it was typed.
    fn unused_level(&self, levels: &[i64]) -> Option<Problem> {
        let highest = self.cleric.highest_level();
        if let Some(level) = levels.iter().find(|&&level| level > highest) {
            let cause = format!("level {level} is chanted as {highest}, the most that the staff and FREE INT allow");
            return Some(Problem::new(cause, "lower the level, or raise `staff_pow` or `free_int`"));
        }
        let cause = format!("`levels` has {} entries, but `casts` allows only {}", levels.len(), self.tries);
        (levels.len() as i64 > self.tries).then(|| Problem::new(cause, "raise `casts`, which is the most tries"))
    }

    /// The measures of every chant, which follow those of its effect.
    fn measures(&self, mut measures: Vec<Measure>) -> Result<Vec<Measure>> {
        let one_more = self.cleric.cost.cost(if let Plan::Fixed(level) = self.plan { level } else { 1 })?;
        let headlines = measures.iter().filter(|measure| measure.info.role != Role::Detail).count();
        measures.extend([
            SUCCESS.any(Count::Worked).headline_if(headlines <= 3),
            self.cleric.purse.exhausted(Count::MpLeft, one_more).headline_if(self.tries > 1),
            SUCCESSES.counted(Count::Worked),
            self.cleric.purse.mp_spent(Count::MpLeft),
            keys::ROUNDS.counted(Count::Rounds),
            ATTEMPTS.counted(Count::Tries),
            MP_LEFT.counted(Count::MpLeft),
        ]);
        Ok(measures)
    }
}

fn read_effect(chant_for: ChantFor, settings: &mut Settings, common: &Common) -> Measured<Effect> {
    let boon = |(boon, measures)| (Effect::Boon(boon), measures);
    let mend = |(mending, measures)| (Effect::Mend(mending), measures);
    let reduce = |(crypt, measures)| (Effect::Reduce(crypt), measures);
    match chant_for {
        ChantFor::Cure => mending::cure(settings, common).map(mend),
        ChantFor::ReduceUndead => read_undead::read(settings, common).map(reduce),
        ChantFor::Bless => boons::bless(settings, common).map(boon),
        ChantFor::Protect => boons::protect(settings, common).map(boon),
        ChantFor::Trait => boons::personality_trait(settings, common).map(boon),
        ChantFor::Virtue => boons::virtue(settings, common).map(boon),
        ChantFor::Purify => mending::purify(settings, common).map(mend),
        ChantFor::CureDisease => boons::cure_disease(settings, common).map(boon),
        ChantFor::Regenerate => boons::regenerate(settings, common).map(boon),
    }
}

fn read(settings: &mut Settings) -> Result<Blueprint, Refusal> {
    let chant_for = settings.get(keys::EFFECT)?;
    let common = Common {
        plan: Plan::read(settings)?,
        cleric: Cleric::read(settings)?,
        distance: if chant_for == ChantFor::ReduceUndead { settings.get(keys::DISTANCE)? } else { 0.0 },
        tries: settings.get(keys::CASTS)?,
        offers_every_choice: settings.choosing != Choosing::AsPlanned,
    };
    let (effect, own_measures) = read_effect(chant_for, settings, &common)?;
    let levels = common.levels()?;
    let casts = ByLevel::new(&levels, |level| common.cleric.cast_at(level, settings))?;
    if let (Plan::Listed(listed), Some(place)) = (&common.plan, settings.place(keys::LEVELS)) {
        settings.findings.uses.push((place, common.unused_level(listed)));
    }
    let purse = common.cleric.purse;
    let tries = common.tries;
    let cheapest = levels.iter().map(|&level| casts[level].cost).min().unwrap_or(i64::MAX);
    let spare = purse.spare(purse.full);
    let outlook = Outlook { mp: Bounds::new(cheapest.min(spare), spare), tries, most_left: effect.most_left() };
    let measures = common.measures(own_measures)?;
    let policy = common.plan.policy(outlook, &measures, settings)?;
    let successes_seen = policy.highest_seen(plan::SUCCESSES);
    let chant =
        Chant { casts, effect, purse, tries, highest_allowed: common.cleric.highest_level(), cheapest, successes_seen };
    Ok(Blueprint::new(measures, || (chant, policy)))
}
