//! PenDragon Pass Sorcery: an opposed roll of skill against the points in the spell.

mod keys;

pub use keys::SYSTEM;

use self::keys::Rounding;
use super::macros::counters;
use super::measure::{ATTEMPTS, MP_LEFT, SUCCESS, SUCCESSES};
use super::pendragon::{self, Verdict};
use super::rule::forbid_if;
use super::runequest::{Purse, pay};
use super::{Flow, Key, Refusal, Rule, RuleUser, Settings};
use crate::dice::{Opposed, Play};
use crate::problem::Result;
use crate::words::counted;

counters! {
    enum Count { Worked, Tries, MpLeft, Cast, Criticals, Fumbles }
}

struct Sorcery {
    purse: Purse,
    points: i64,
    casts: i64,
    stop_on_success: bool,
    /// Each verdict with its cost.
    casting: Opposed<(Verdict, i64)>,
    resistance: Option<Opposed<Verdict>>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Sorcerer {
    mp: i64,
    tries: i64,
}

impl Sorcery {
    fn overcomes_target(&self, play: &mut impl Play) -> bool {
        let Some(resistance) = &self.resistance else { return true };
        let overcomes = play.opposed(["Caster's POW", "Target's POW"], resistance).wins();
        play.say(|| if overcomes { "The spell overcomes the target." } else { "The target resists." }.into());
        overcomes
    }
}

impl Rule for Sorcery {
    type State = Sorcerer;

    fn no_counts(&self) -> impl AsMut<[i64]> {
        [0; Count::END]
    }

    fn start(&self) -> Sorcerer {
        Sorcerer { mp: self.purse.full, tries: 0 }
    }

    fn step(&self, sorcerer: &mut Sorcerer, play: &mut impl Play) -> Flow {
        if sorcerer.tries == self.casts || !self.purse.can_pay(sorcerer.mp, self.points) {
            return Flow::Stop;
        }
        sorcerer.tries += 1;
        play.say(|| format!("Try {}: a spell of {} MP.", sorcerer.tries, self.points));
        let (verdict, cost) = play.opposed(["Sorcery", "The spell's points"], &self.casting);
        play.say(|| narrate(verdict).into());
        play.count_if(Count::Cast, verdict.wins());
        play.count_if(Count::Criticals, verdict == Verdict::Critical);
        play.count_if(Count::Fumbles, verdict == Verdict::Fumble);
        pay(&mut sorcerer.mp, cost, play);

        let works = play.only_if(verdict.wins(), |play| self.overcomes_target(play));
        play.count_if(Count::Worked, works);
        if self.stop_on_success {
            // Without the hint the compiler tests `works` first, which no processor can predict.
            std::hint::cold_path();
            return Flow::stop_if(works);
        }
        Flow::Go
    }

    fn finish(&self, sorcerer: &Sorcerer, play: &mut impl Play) {
        play.count(Count::Tries, sorcerer.tries);
        play.count(Count::MpLeft, sorcerer.mp);
    }
}

fn narrate(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Critical => "A critical wins: the spell is cast.",
        Verdict::Win => "The caster wins: the spell is cast.",
        Verdict::Tie => "A tie: the spell is not cast.",
        Verdict::Loss => "The spell's roll is the better: it is not cast.",
        Verdict::Failure => "The roll is above the skill: the spell is not cast.",
        Verdict::Fumble => "A fumble: the spell is not cast.",
    }
}

/// The MP that are put into a spell.
struct Spell {
    points: i64,
    duration: i64,
    range: i64,
    /// The reason, if a skill does not allow them.
    overreach: Option<String>,
}

impl Spell {
    fn read(settings: &mut Settings) -> Result<Self> {
        if let Some(points) = settings.maybe(keys::POINTS) {
            return Ok(Self { points, duration: 0, range: 0, overreach: None });
        }
        let rounding = settings.get(keys::HALVES)?;
        let first_counts = settings.get(keys::FIRST_INTENSITY_COUNTS)?;
        let (intensity, multispell) = (settings.get(keys::INTENSITY)?, settings.get(keys::MULTISPELL)?);
        let (duration, range) = (settings.get(keys::DURATION)?, settings.get(keys::RANGE)?);
        let mut overreach = None;
        let mut limit = |name: &str, mp: i64, free: i64, skill: Key<i64>| -> Result<()> {
            let skill = settings.get(skill)?;
            // The least skill whose half, rounded, is that many MP.
            let needed = 2 * (mp - free) - if rounding == Rounding::Up { 1 } else { 0 };
            if skill < needed {
                overreach.get_or_insert(format!("{mp} MP in {name} needs {name} {needed}; this caster has {skill}"));
            }
            Ok(())
        };
        limit("Intensity", intensity, if intensity == 1 || !first_counts { 1 } else { 0 }, keys::INTENSITY_SKILL)?;
        limit("Duration", duration, 0, keys::DURATION_SKILL)?;
        limit("Range", range, 0, keys::RANGE_SKILL)?;
        limit("Multispell", multispell, 0, keys::MULTISPELL_SKILL)?;
        Ok(Self { points: intensity + duration + range + multispell, duration, range, overreach })
    }
}

pub fn read<U: RuleUser>(settings: &mut Settings, user: U) -> Result<U::Output, Refusal> {
    let skill = settings.get(keys::SORCERY)?;
    let purse = Purse::read(settings)?;
    let Spell { points, duration, range, overreach } = Spell::read(settings)?;
    let (low, high) = (settings.get(keys::LOW_SPELLS)?, settings.get(keys::HIGH_SPELLS)?);
    let memorize = settings.maybe(keys::MEMORIZE).unwrap_or(i64::MAX);
    let pows = match settings.maybe(keys::TARGET_POW) {
        Some(theirs) => Some((settings.get(keys::CASTER_POW)?, theirs)),
        None => None,
    };
    let ties_win = settings.get(keys::TIES_WIN)?;
    let (casts, stop_on_success) = (settings.get(keys::CASTS)?, settings.get(keys::STOP_ON_SUCCESS)?);
    let critical = settings.get(keys::CRITICAL_COST)?;
    let fumble = settings.get(keys::FUMBLE_COST)?;
    let failure = settings.get(keys::FAILURE_COST)?;

    forbid_if(points > skill, || format!("a {points}-point spell needs Sorcery {points}; this caster has {skill}"))?;
    forbid_if(overreach.is_some(), || overreach.unwrap_or_default())?;
    forbid_if(low + high > memorize, || {
        format!("knowing {} needs Memorize {}; this caster has {memorize}", counted(low + high, "spell"), low + high)
    })?;

    let (failure_cost, critical_cost, fumble_cost) =
        (failure.cost(points)?, critical.cost(points)?, fumble.cost(points)?);
    let measures = vec![
        SUCCESS.any(Count::Worked).headline(),
        SUCCESSES.counted(Count::Worked).headline_if(casts > 1),
        purse.exhausted(Count::MpLeft, points).headline(),
        purse.mp_spent(Count::MpLeft).headline(),
        ATTEMPTS.counted(Count::Tries),
        keys::CAST.counted(Count::Cast),
        keys::CRITICALS.counted(Count::Criticals),
        keys::FUMBLES.counted(Count::Fumbles),
        keys::CHECK.any(Count::Cast),
        keys::MINUTES.fixed(10 << duration),
        keys::METRES.fixed(10 << range),
        keys::LEARNING.fixed(low + 2 * high),
        MP_LEFT.counted(Count::MpLeft),
    ];
    Ok(user.take(measures, || {
        let casting = pendragon::opposed(skill, points, ties_win).map(|verdict| match verdict {
            Verdict::Critical => (verdict, critical_cost),
            Verdict::Win => (verdict, points),
            Verdict::Fumble => (verdict, fumble_cost),
            Verdict::Tie | Verdict::Loss | Verdict::Failure => (verdict, failure_cost),
        });
        let resistance = pows.map(|(mine, theirs)| pendragon::opposed(mine, theirs, ties_win));
        Sorcery { purse, points, casts, stop_on_success, casting, resistance }
    }))
}
