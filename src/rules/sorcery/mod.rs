//! PenDragon Pass Sorcery: an opposed roll of skill against the points in the spell.

pub(super) mod cast;
pub(super) mod keys;

pub use keys::SYSTEM;

use self::cast::{Cast, Sorcerer, overcomes};
use self::keys::Rounding;
use super::pendragon::{self, Verdict};
use super::runequest::Purse;
use crate::dice::Opposed;
use crate::game::measure::{ATTEMPTS, MP_LEFT, SUCCESS, SUCCESSES};
use crate::game::{Flow, Play, Policy, Rule, Situation, counters};
use crate::keys::{Blueprint, Key, Refusal, Settings, forbid_if};
use crate::problem::Result;
use crate::words::counted;

counters! {
    enum Count { Worked, Tries, MpLeft, Cast, Criticals, Fumbles }
}

struct Sorcery {
    cast: Cast,
    purse: Purse,
    points: i64,
    tries: i64,
    stop_on_success: bool,
    /// The roll of POW against POW, if the target resists.
    resistance: Option<&'static Opposed<Verdict>>,
}

impl Rule for Sorcery {
    /// The MP that are left.
    type State = i64;

    fn counters(&self) -> usize {
        Count::END
    }

    fn turns(&self) -> i64 {
        self.tries
    }

    fn start(&self) -> i64 {
        self.purse.full
    }

    fn situation(&self, mp: &i64, turn: i64) -> Situation {
        Situation::of_a_try(turn, [("MP", *mp)])
    }

    fn step(&self, mp: &mut i64, _: i64, play: &mut impl Play) -> Flow {
        if !self.purse.can_pay(*mp, self.points) {
            return Flow::Stop;
        }
        play.announce(|number| format!("Try {number}: a spell of {} MP.", self.points));
        let verdict = self.cast.attempt(mp, play);
        play.count(Count::Tries, 1);
        play.count_if(Count::Cast, verdict.wins());
        play.count_if(Count::Criticals, verdict == Verdict::Critical);
        play.count_if(Count::Fumbles, verdict == Verdict::Fumble);

        let resistance = self.resistance;
        let works = play.only_if(verdict.wins(), |play| resistance.is_none_or(|pows| overcomes(pows, play)));
        play.count_if(Count::Worked, works);
        Flow::end_turn_or_stop(self.stop_on_success && works)
    }

    fn finish(&self, mp: &mut i64, play: &mut impl Play) -> Flow {
        play.count(Count::MpLeft, *mp);
        Flow::Stop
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
        let intensity = settings.get(keys::INTENSITY)?;
        let multispell = settings.get(keys::MULTISPELL)?;
        let duration = settings.get(keys::DURATION)?;
        let range = settings.get(keys::RANGE)?;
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

fn read(settings: &mut Settings) -> Result<Blueprint, Refusal> {
    let sorcerer = Sorcerer::read(settings)?;
    let Sorcerer { skill, purse, ties_win, .. } = sorcerer;
    let Spell { points, duration, range, overreach } = Spell::read(settings)?;
    let low = settings.get(keys::LOW_SPELLS)?;
    let high = settings.get(keys::HIGH_SPELLS)?;
    let memorize = settings.maybe(keys::MEMORIZE).unwrap_or(i64::MAX);
    let pows = match settings.maybe(keys::TARGET_POW) {
        Some(theirs) => Some((settings.get(keys::CASTER_POW)?, theirs)),
        None => None,
    };
    let tries = settings.get(keys::CASTS)?;
    let stop_on_success = settings.get(keys::STOP_ON_SUCCESS)?;

    forbid_if(points > skill, || format!("a {points}-point spell needs Sorcery {points}; this caster has {skill}"))?;
    forbid_if(overreach.is_some(), || overreach.unwrap_or_default())?;
    forbid_if(low + high > memorize, || {
        format!("knowing {} needs Memorize {}; this caster has {memorize}", counted(low + high, "spell"), low + high)
    })?;

    let cast = sorcerer.cast_at(points)?;
    let measures = vec![
        SUCCESS.any(Count::Worked).headline(),
        SUCCESSES.counted(Count::Worked).headline_if(tries > 1),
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
    Ok(Blueprint::new(measures, move || {
        let resistance = pows.map(|(mine, theirs)| pendragon::opposed(mine, theirs, ties_win));
        (Sorcery { cast, purse, points, tries, stop_on_success, resistance }, Policy::NONE)
    }))
}
