//! The six effects that end the trial at their first success.

use super::keys::{self, Severity};
use super::play::{Effect, Headway};
use super::{Common, Count, Measured};
use crate::dice::{Dice, Play};
use crate::rules::macros::counters;
use crate::rules::rule::forbid_if;
use crate::rules::typed::Written;
use crate::rules::{Key, Measure, MeasureSpec, Refusal, Settings};
use crate::words::fold;

counters! {
    enum BoonCount after Count { People, Duration, Regenerated, PatientsCost }
}

pub struct Boon {
    rolls: Vec<Roll>,
    story: String,
}

struct Roll {
    name: &'static str,
    dice: Dice,
    /// Added to it.
    extra: i64,
    counter: BoonCount,
}

impl Effect for Boon {
    /// Rolls made.
    type State = usize;

    fn counters(&self) -> usize {
        BoonCount::END
    }

    fn start(&self) -> usize {
        0
    }

    fn apply(&self, made: &mut usize, play: &mut impl Play) -> Headway {
        let Some(roll) = self.rolls.get(*made) else {
            play.say(|| self.story.clone());
            return Headway::AllDone;
        };
        let rolled = play.roll_amount(roll.name, &roll.dice);
        play.count(roll.counter, rolled + roll.extra);
        *made += 1;
        Headway::UnderWay
    }
}

/// A measure that is `value` if the chant worked, and otherwise 0.
fn granted(spec: MeasureSpec, value: i64) -> Measure {
    spec.derived(Count::Worked, move |worked| worked * value)
}

fn unrolled(story: String, measures: Vec<Measure>) -> Measured<Boon> {
    Ok((Boon { rolls: Vec::new(), story }, measures))
}

/// Bless or Protect: some people, for some rounds.
fn on_people(
    settings: &mut Settings,
    common: &Common,
    people_key: Key<Written>,
    kept_up: i64,
    story: String,
) -> Measured<Boon> {
    let (people, duration) = (settings.get(people_key)?, settings.get(keys::DURATION_ROLL)?);
    let present = settings.maybe(keys::PEOPLE).unwrap_or(i64::MAX);
    common.allow()?;
    let rolls = vec![
        Roll {
            name: "People reached",
            dice: settings.dice(&people, common.level)?,
            extra: 0,
            counter: BoonCount::People,
        },
        Roll {
            name: "Rounds that it lasts",
            dice: settings.dice(&duration, common.level)?,
            extra: kept_up,
            counter: BoonCount::Duration,
        },
    ];
    let measures = vec![
        keys::AFFECTED.derived(BoonCount::People, move |reached| reached.min(present)).headline(),
        keys::DURATION.counted(BoonCount::Duration).headline(),
        granted(keys::BONUS, common.level),
    ];
    Ok((Boon { rolls, story }, measures))
}

pub(super) fn bless(settings: &mut Settings, common: &Common) -> Measured<Boon> {
    let x = common.level;
    let story = format!("They gain +{x} (or {}%) to attack and parry, or to two related skills.", 5 * x);
    let (boon, mut measures) = on_people(settings, common, keys::BLESS_TARGETS, 0, story)?;
    measures.push(granted(keys::BONUS_PERCENT, 5 * x));
    Ok((boon, measures))
}

pub(super) fn protect(settings: &mut Settings, common: &Common) -> Measured<Boon> {
    let (story, kept_up) = (format!("They gain +{} to POW and armour.", common.level), settings.get(keys::ATTENTION)?);
    on_people(settings, common, keys::PROTECT_TARGETS, kept_up, story)
}

#[derive(Clone, Copy)]
enum Quality {
    Trait,
    Virtue,
}

/// Forbids a chant for a trait or virtue that the patron does not grant.
fn allow_by_patron(settings: &mut Settings, common: &Common, kind: Quality) -> Result<(), Refusal> {
    let (wanted, mut objection) = (settings.maybe(keys::QUALITY), None);
    settings.each(keys::PATRON, |patron| {
        let (word, granted) = match kind {
            Quality::Trait => ("trait", patron.maybe(keys::PATRON_TRAITS).unwrap_or_default()),
            Quality::Virtue => ("virtue", Vec::from_iter(patron.maybe(keys::PATRON_VIRTUE))),
        };
        if let Some(wanted) = &wanted
            && !granted.iter().any(|granted| fold(granted) == fold(wanted))
        {
            let name = patron.maybe(keys::PATRON_NAME).unwrap_or("the patron".into());
            objection = Some(format!("{wanted} is not a {word} that {name} grants"));
        }
        Ok(())
    })?;
    common.allow()?;
    forbid_if(objection.is_some(), || objection.unwrap_or_default())
}

pub(super) fn personality_trait(settings: &mut Settings, common: &Common) -> Measured<Boon> {
    allow_by_patron(settings, common, Quality::Trait)?;
    let x = common.level;
    let story =
        format!("The trait gains +{} for {x} hours and +{x} for {x} days, and its owner may try to change it.", 2 * x);
    let later = [keys::HOURS, keys::LATER_BONUS, keys::DAYS].map(|spec| granted(spec, x));
    unrolled(story, [granted(keys::BONUS, 2 * x).headline()].into_iter().chain(later).collect())
}

pub(super) fn virtue(settings: &mut Settings, common: &Common) -> Measured<Boon> {
    let (x, kept_up) = (common.level, settings.get(keys::ATTENTION)?);
    allow_by_patron(settings, common, Quality::Virtue)?;
    let story =
        format!("One person gains +{} (or {}%) to the patron's virtue while the chant is kept up.", x * x, 5 * x);
    let bonus = granted(keys::BONUS, x * x).headline();
    unrolled(story, vec![bonus, granted(keys::BONUS_PERCENT, 5 * x), granted(keys::DURATION, kept_up)])
}

pub(super) fn cure_disease(settings: &mut Settings, common: &Common) -> Measured<Boon> {
    let needed = match settings.get(keys::SEVERITY)? {
        Severity::Mild => 2,
        Severity::Acute => 3,
        Severity::Serious => 4,
        Severity::Terminal => 5,
        Severity::Incurable => 6,
    };
    common.allow()?;
    let cured = common.level >= needed;
    let story =
        if cured { "The disease is cured.".into() } else { format!("This disease needs level {needed}, so it stays.") };
    unrolled(story, vec![granted(keys::CURED, cured.into()).headline()])
}

pub(super) fn regenerate(settings: &mut Settings, common: &Common) -> Measured<Boon> {
    let (points, cost) = (settings.get(keys::REGENERATE_ROLL)?, settings.get(keys::REGENERATE_COST)?);
    common.allow()?;
    let rolls = vec![
        Roll {
            name: "Points regenerated",
            dice: settings.dice(&points, common.level)?,
            extra: 0,
            counter: BoonCount::Regenerated,
        },
        Roll {
            name: "Cost in POW and CON",
            dice: settings.dice(&cost, common.level)?,
            extra: 0,
            counter: BoonCount::PatientsCost,
        },
    ];
    let measures = vec![
        keys::REGENERATED.counted(BoonCount::Regenerated).headline(),
        keys::POW_LOST.derived(BoonCount::PatientsCost, |cost| (cost + 1) / 2).headline(),
        keys::CON_LOST.derived(BoonCount::PatientsCost, |cost| cost / 2).headline(),
    ];
    Ok((Boon { rolls, story: "It takes a season, and it is the patient who loses the POW and CON.".into() }, measures))
}
