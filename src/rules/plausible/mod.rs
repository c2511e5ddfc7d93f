//! Plausible Magic: roll some of your dice against a level of implausibility, and pay the score.

mod best_dice;
pub(super) mod cast;
mod costs;
pub(super) mod keys;
pub(super) mod levels;
pub(super) mod picking;
pub(super) mod terms;

use std::ops::RangeInclusive;

pub use keys::SYSTEM;

use self::cast::Outcome;
use self::levels::Levels;
use self::terms::Terms;
use crate::game::measure::{ATTEMPTS, MP_LEFT, MP_SPENT, SUCCESS, SUCCESSES};
use crate::game::{Aim, Cue, Dilemma, Fact, Flow, Measure, Play, Rule, Situation, State, counters};
use crate::keys::{Blueprint, Refusal, Settings, aim};
use crate::problem::Result;

counters! {
    enum Count {
        Worked,
        Tries,
        Dice,
        /// With no regeneration, the MP that were paid are counted only at the end, which is quicker.
        Paid,
        Collapsed,
        MpLeft,
    }
}

struct Battle {
    terms: Terms,
    /// All tasks from this one on are alike, so a mage counts no further, and more of her states merge.
    last_distinct_task: u32,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Mage {
    mp: i64,
    /// Counted from 0.
    task: u32,
    /// The level of the task in hand. It is `None` between tasks.
    level: Option<i64>,
}

impl State for Mage {}

impl Battle {
    fn new(terms: Terms) -> Self {
        // The first task differs from the rest if there is regeneration, since none comes before it.
        let last_distinct_task = terms.levels.settled_from().max(u32::from(!terms.powers.regens.is_empty()));
        Self { last_distinct_task, terms }
    }

    #[inline(always)]
    fn begin_task(&self, mage: &mut Mage, play: &mut impl Play) {
        for regen in &self.terms.powers.regens {
            if mage.task > 0 {
                mage.mp = (mage.mp + play.roll_amount(&regen.name, &regen.dice)).min(self.terms.powers.max_mp);
            }
        }
        let level = play.roll_unless_fixed("Level", self.terms.levels.of_task(mage.task));
        play.announce(|task| format!("Task {task}: level {level}, with {} MP.", mage.mp));
        mage.level = Some(level);
    }

    /// Gives whether the mage collapses.
    #[inline(always)]
    fn cast(&self, level: i64, dice: i64, mp: &mut i64, play: &mut impl Play) -> bool {
        let mp_before = *mp;
        let outcome = self.terms.cast.attempt(level, dice, mp, play);
        play.count(Count::Tries, 1);
        play.count(Count::Dice, dice);
        play.count_if(Count::Worked, outcome == Outcome::Works);
        if outcome == Outcome::Collapses {
            play.count(Count::Collapsed, 1);
        }
        if !self.terms.powers.regens.is_empty() {
            play.count(Count::Paid, mp_before - *mp);
        }
        outcome == Outcome::Collapses
    }

    fn most_dice(&self, mage: &Mage) -> i64 {
        if mage.mp == 0 { 0 } else { self.terms.powers.pa }
    }
}

impl Rule for Battle {
    type State = Mage;
    const TO_SHRINK: &str = "use fewer tasks, MP or dice, or an aim that is a plain measure";

    fn counters(&self) -> usize {
        Count::END
    }

    fn turns(&self) -> i64 {
        self.terms.tasks.into()
    }

    fn start(&self) -> Mage {
        Mage { mp: self.terms.powers.mp, task: 0, level: None }
    }

    #[inline(always)]
    fn step(&self, mage: &mut Mage, dice: i64, play: &mut impl Play) -> Flow {
        let Some(level) = mage.level.take() else {
            self.begin_task(mage, play);
            return Flow::Go;
        };
        mage.task = self.last_distinct_task.min(mage.task + 1);
        let dice = dice.clamp(0, self.most_dice(mage));
        if dice == 0 {
            play.say(|| "The mage passes.".into());
        } else if self.cast(level, dice, &mut mage.mp, play) {
            return Flow::Stop;
        }
        Flow::end_turn_or_stop(mage.mp == 0 && self.terms.powers.regens.is_empty())
    }

    fn finish(&self, mage: &mut Mage, play: &mut impl Play) -> Flow {
        play.count(Count::MpLeft, mage.mp);
        if self.terms.powers.regens.is_empty() {
            play.count(Count::Paid, self.terms.powers.mp - mage.mp);
        }
        Flow::Stop
    }

    /// The number of dice, where 0 is to pass.
    fn options(&self, mage: &Mage) -> Option<RangeInclusive<i64>> {
        mage.level.map(|_| 0..=self.most_dice(mage))
    }

    /// The first three are a formula's names, as the key lists them.
    #[inline(always)]
    fn sight(&self, mage: &Mage, turn: i64, number: usize) -> i64 {
        [mage.level.unwrap_or(0), mage.mp, self.terms.powers.pa, turn + 1][number]
    }

    fn dilemmas(&self) -> Vec<Dilemma> {
        Dilemma::only(vec![Cue::new(0, "Level"), Cue::new(1, "MP"), Cue::new(3, "Task")])
    }

    fn situation(&self, mage: &Mage, turn: i64) -> Situation {
        let facts = [("Task", turn + 1), ("Level", mage.level.unwrap_or(0)), ("MP", mage.mp)];
        Situation { turn: turn + 1, facts: facts.map(|(label, number)| (label.into(), Fact::Number(number))).into() }
    }

    fn in_words(&self, _: &Mage, dice: i64) -> String {
        match dice {
            0 => "pass".into(),
            1 => "roll 1 die".into(),
            _ => format!("roll {dice} dice"),
        }
    }
}

fn measures(tasks: i64) -> Vec<Measure> {
    let success = SUCCESS.any(Count::Worked);
    let successes = SUCCESSES.counted(Count::Worked);
    let (first, other) = if tasks == 1 { (success, successes) } else { (successes, success) };
    vec![
        first.headline(),
        keys::COLLAPSE.counted(Count::Collapsed).headline(),
        MP_LEFT.counted(Count::MpLeft).headline(),
        other,
        keys::ALL_TASKS.derived(Count::Worked, move |worked| worked == tasks),
        keys::EXHAUSTED.derived(Count::MpLeft, |mp| mp == 0),
        MP_SPENT.counted(Count::Paid),
        ATTEMPTS.counted(Count::Tries),
        keys::DICE_ROLLED.counted(Count::Dice),
    ]
}

/// With no `aim`, best play wants the most successes, less a penalty for a collapse.
fn read_aim(settings: &mut Settings, measures: &[Measure]) -> Result<Aim> {
    if let Some(aim) = aim::read(settings, keys::AIM, measures)? {
        return Ok(aim);
    }
    let penalty = settings.get(keys::COLLAPSE_PENALTY)?;
    let less = if penalty == 0.0 { String::new() } else { format!(", less {penalty} for a collapse") };
    let weights = vec![(Count::Worked.into(), 1.0), (Count::Collapsed.into(), -penalty)];
    Ok(Aim::weighing(format!("{}{less}", SUCCESSES.label), weights))
}

fn read(settings: &mut Settings) -> Result<Blueprint, Refusal> {
    let terms = Terms::read(settings, Levels::read)?;
    let measures = measures(terms.tasks.into());
    let picking = settings.get(keys::DICE)?;
    let make_policy = picking::read(settings, picking, &terms, |settings| read_aim(settings, &measures))?;
    terms.powers.check_the_maximum()?;
    Ok(Blueprint::new(measures, || {
        let policy = make_policy(&terms);
        (Battle::new(terms), policy)
    }))
}
