//! The six effects that end the trial at their first success.

use super::{Common, Effect, OWN_COUNTERS, Progress, WORKED, keys, patron_objects};
use crate::dice::{Counter, Dice, Play};
use crate::rules::rule::forbid_if;
use crate::rules::{Measure, MeasureSpec, Refusal, Settings};

const FIRST_ROLL: Counter = Counter(OWN_COUNTERS);
const SECOND_ROLL: Counter = Counter(OWN_COUNTERS + 1);

type Read = Result<(Boon, Vec<Measure>), Refusal>;

pub struct Boon {
    /// At most two, each with its name and a number that is added to it.
    rolls: Vec<(&'static str, Dice, i64)>,
    story: String,
}

impl Effect for Boon {
    /// Rolls made.
    type State = usize;
    type Counters = [i64; OWN_COUNTERS + 2];

    fn counters(&self) -> Self::Counters {
        [0; _]
    }

    fn start(&self) -> usize {
        0
    }

    #[inline(always)]
    fn apply(&self, made: &mut usize, play: &mut impl Play) -> Progress {
        let Some((name, dice, extra)) = self.rolls.get(*made) else {
            play.say(|| self.story.clone());
            return Progress::AllDone;
        };
        let rolled = play.roll_amount(name, dice);
        play.count([FIRST_ROLL, SECOND_ROLL][*made], rolled + extra);
        *made += 1;
        Progress::UnderWay
    }
}

/// A measure that is `value` if the chant worked, and otherwise 0.
fn granted(spec: MeasureSpec, value: i64) -> Measure {
    spec.derived(WORKED, move |worked| worked * value)
}

fn unrolled(story: String, measures: Vec<Measure>) -> Read {
    Ok((Boon { rolls: Vec::new(), story }, measures))
}

/// Bless or Protect: some people, for some rounds.
fn on_people(settings: &mut Settings, common: &Common, people_key: &'static str, kept_up: i64, story: String) -> Read {
    let (people, duration) = (settings.formula(people_key)?, settings.formula("rules.duration")?);
    let present = settings.maybe("target.count").unwrap_or(i64::MAX);
    common.allow()?;
    let rolls = vec![
        ("People reached", settings.dice(&people, common.level)?, 0),
        ("Rounds that it lasts", settings.dice(&duration, common.level)?, kept_up),
    ];
    let measures = vec![
        keys::AFFECTED.derived(FIRST_ROLL, move |reached| reached.min(present)).headline(),
        keys::DURATION.counted(SECOND_ROLL).headline(),
        granted(keys::BONUS, common.level),
    ];
    Ok((Boon { rolls, story }, measures))
}

pub(super) fn bless(settings: &mut Settings, common: &Common) -> Read {
    let x = common.level;
    let story = format!("They gain +{x} (or {}%) to attack and parry, or to two related skills.", 5 * x);
    let (boon, mut measures) = on_people(settings, common, "rules.bless_targets", 0, story)?;
    measures.push(granted(keys::BONUS_PERCENT, 5 * x));
    Ok((boon, measures))
}

pub(super) fn protect(settings: &mut Settings, common: &Common) -> Read {
    let (story, kept_up) =
        (format!("They gain +{} to POW and armour.", common.level), settings.get("spell.attention")?);
    on_people(settings, common, "rules.protect_targets", kept_up, story)
}

fn allow_by_patron(settings: &mut Settings, common: &Common, effect: &str) -> Result<(), Refusal> {
    let objection = patron_objects(settings, effect)?;
    common.allow()?;
    forbid_if(objection.is_some(), || objection.unwrap_or_default())
}

pub(super) fn personality_trait(settings: &mut Settings, common: &Common) -> Read {
    allow_by_patron(settings, common, "trait")?;
    let x = common.level;
    let story =
        format!("The trait gains +{} for {x} hours and +{x} for {x} days, and its owner may try to change it.", 2 * x);
    let later = [keys::HOURS, keys::LATER_BONUS, keys::DAYS].map(|spec| granted(spec, x));
    unrolled(story, [granted(keys::BONUS, 2 * x).headline()].into_iter().chain(later).collect())
}

pub(super) fn virtue(settings: &mut Settings, common: &Common) -> Read {
    let (x, kept_up) = (common.level, settings.get("spell.attention")?);
    allow_by_patron(settings, common, "virtue")?;
    let story =
        format!("One person gains +{} (or {}%) to the patron's virtue while the chant is kept up.", x * x, 5 * x);
    let bonus = granted(keys::BONUS, x * x).headline();
    unrolled(story, vec![bonus, granted(keys::BONUS_PERCENT, 5 * x), granted(keys::DURATION, kept_up)])
}

pub(super) fn cure_disease(settings: &mut Settings, common: &Common) -> Read {
    let needed = settings.choice("target.severity", &[2, 3, 4, 5, 6])?;
    common.allow()?;
    let cured = common.level >= needed;
    let story =
        if cured { "The disease is cured.".into() } else { format!("This disease needs level {needed}, so it stays.") };
    unrolled(story, vec![granted(keys::CURED, cured.into()).headline()])
}

pub(super) fn regenerate(settings: &mut Settings, common: &Common) -> Read {
    let (points, cost) = (settings.formula("rules.regenerate")?, settings.formula("rules.regenerate_cost")?);
    common.allow()?;
    let rolls = vec![
        ("Points regenerated", settings.dice(&points, common.level)?, 0),
        ("Cost in POW and CON", settings.dice(&cost, common.level)?, 0),
    ];
    let measures = vec![
        keys::REGENERATED.counted(FIRST_ROLL).headline(),
        keys::POW_LOST.derived(SECOND_ROLL, |cost| (cost + 1) / 2).headline(),
        keys::CON_LOST.derived(SECOND_ROLL, |cost| cost / 2).headline(),
    ];
    Ok((Boon { rolls, story: "It takes a season, and it is the patient who loses the POW and CON.".into() }, measures))
}
