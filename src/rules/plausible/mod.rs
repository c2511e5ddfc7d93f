//! Plausible Magic: roll some of your dice against a level of implausibility, and pay the score.

mod keys;
mod picking;
mod terms;

pub use keys::SYSTEM;

use self::picking::{Picker, Style};
use self::terms::{Levels, Terms};
use super::measure::{ATTEMPTS, MP_SPENT, SUCCESS, SUCCESSES};
use super::rule::forbid_if;
use super::{Flow, Measure, Refusal, Rule, RuleUser, Settings};
use crate::dice::{Counter, Play};

const WORKED: Counter = Counter(0);
const TRIES: Counter = Counter(1);
const COLLAPSED: Counter = Counter(2);
const MP_AT_END: Counter = Counter(3);
/// What was regained, and then how far the MP fell in all.
const PAID: Counter = Counter(4);
const DICE: Counter = Counter(5);

/// `STEADY` is `Terms::is_steady`, made a constant so that such a battle is compiled without the tests for what it lacks.
struct Battle<K, const STEADY: bool> {
    terms: Terms,
    picker: K,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Mage {
    mp: i64,
    task: usize,
    collapsed: bool,
}

impl<K: Picker, const STEADY: bool> Rule for Battle<K, STEADY> {
    type State = Mage;
    type Counters = [i64; 6];

    fn counters(&self) -> Self::Counters {
        [0; _]
    }

    #[inline(always)]
    fn start(&self) -> Mage {
        Mage { mp: self.terms.mp, task: 0, collapsed: false }
    }

    #[inline(always)]
    fn step<P: Play>(&self, mage: &mut Mage, play: &mut P) -> Flow {
        let (terms, task) = (&self.terms, mage.task);
        if !STEADY && task > 0 {
            for (name, regen) in &terms.regens {
                let regained = play.roll_amount(name, regen).min(terms.max_mp - mage.mp);
                mage.mp += regained;
                play.count(PAID, regained);
            }
        }
        let level = match &terms.levels {
            _ if STEADY => terms.lowest_level,
            Levels::Drawn(level) => play.roll_unless_fixed("Level", level),
            Levels::Listed(levels) => levels[task],
        };
        play.say(|| format!("Task {}: level {level}, with {} MP.", task + 1, mage.mp));

        let (count, dice) = self.picker.pick(task, level, mage.mp);
        if mage.mp == 0 || count == 0 {
            play.say(|| "The mage passes.".into());
            mage.task += 1;
            return Flow::stop_if(mage.task == terms.tasks);
        }

        let score = play.roll("Score", dice);
        let cost = if STEADY { score } else { terms.costs.of(score, level, count) };
        let collapses = terms.fells(cost, mage.mp);
        let works = (score >= level) & !collapses;
        let left = (mage.mp - cost).max(0);
        play.say(|| match (collapses, works) {
            (true, _) => {
                format!("That costs {cost} MP, with {} left: the spell fails, and the mage collapses.", mage.mp)
            }
            (_, true) => format!("The spell works. That costs {cost} MP, leaving {left}."),
            (_, false) => format!("The spell fails. That costs {cost} MP, leaving {left}."),
        });
        play.count(TRIES, 1);
        play.count_if(WORKED, works);
        if K::VARIES {
            play.count(DICE, count);
        }

        // With no MP and none to come, the mage would pass every task that is left.
        let is_finished = if STEADY { left == 0 } else { collapses };
        *mage = Mage { mp: left, task: task + 1, collapsed: collapses };
        Flow::stop_if(mage.task == terms.tasks || is_finished)
    }

    #[inline(always)]
    fn finish(&self, mage: &Mage, play: &mut impl Play) {
        play.count_if(COLLAPSED, mage.collapsed);
        play.count(MP_AT_END, mage.mp);
        play.count(PAID, self.terms.mp - mage.mp);
    }
}

fn measures(tasks: usize, dice_rolled: Measure) -> Vec<Measure> {
    let (success, successes) = (SUCCESS.any(WORKED), SUCCESSES.counted(WORKED));
    let (first, other) = if tasks == 1 { (success, successes) } else { (successes, success) };
    vec![
        first.headline(),
        keys::COLLAPSE.counted(COLLAPSED).headline(),
        keys::MP_LEFT.counted(MP_AT_END).headline(),
        other,
        keys::ALL_TASKS.derived(WORKED, move |worked| worked == tasks as i64),
        keys::EXHAUSTED.derived(MP_AT_END, |mp| mp == 0),
        MP_SPENT.counted(PAID),
        ATTEMPTS.counted(TRIES),
        dice_rolled,
    ]
}

fn hand_over<U: RuleUser, K: Picker>(
    user: U,
    terms: Terms,
    dice_rolled: Measure,
    picker: impl FnOnce(&Terms) -> K,
) -> U::Output {
    let measures = measures(terms.tasks, dice_rolled);
    if terms.is_steady() {
        user.take(measures, || Battle::<K, true> { picker: picker(&terms), terms })
    } else {
        user.take(measures, || Battle::<K, false> { picker: picker(&terms), terms })
    }
}

pub fn read<U: RuleUser>(settings: &mut Settings, user: U) -> Result<U::Output, Refusal> {
    let terms = Terms::read(settings)?;
    let style = Style::read(settings, &terms)?;
    forbid_if(terms.mp > terms.max_mp, || format!("{} MP is above this mage's maximum of {}", terms.mp, terms.max_mp))?;
    if let Style::Fixed(count) = style {
        forbid_if(count > terms.pa, || format!("{count} dice need PA {count}; this mage has {}", terms.pa))?;
        let dice_rolled = keys::DICE_ROLLED.derived(TRIES, move |tries| tries * count);
        return Ok(hand_over(user, terms, dice_rolled, |terms| picking::Fixed::new(count, terms)));
    }
    Ok(hand_over(user, terms, keys::DICE_ROLLED.counted(DICE), |terms| picking::Varying::new(style, terms)))
}
