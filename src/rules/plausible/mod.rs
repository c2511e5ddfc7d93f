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
const PAID: Counter = Counter(4);
const DICE: Counter = Counter(5);

struct Battle<P> {
    terms: Terms,
    picker: P,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Mage {
    mp: i64,
    task: usize,
}

impl<K: Picker> Rule for Battle<K> {
    type State = Mage;
    type Counters = [i64; 6];

    fn counters(&self) -> Self::Counters {
        [0; _]
    }

    #[inline(always)]
    fn start(&self) -> Mage {
        Mage { mp: self.terms.mp, task: 0 }
    }

    #[inline(always)]
    fn step<P: Play>(&self, mage: &mut Mage, play: &mut P) -> Flow {
        let (terms, task) = (&self.terms, mage.task);
        mage.task += 1;
        if !terms.regens.is_empty() && task > 0 {
            for (name, regen) in &terms.regens {
                mage.mp = terms.max_mp.min(mage.mp + play.roll_amount(name, regen));
            }
        }
        let level = match &terms.levels {
            Levels::Drawn(level) => play.roll_unless_fixed("Level", level),
            Levels::Listed(levels) => levels[task],
        };
        play.say(|| format!("Task {}: level {level}, with {} MP.", task + 1, mage.mp));

        let (count, dice) = self.picker.pick(task, level, mage.mp);
        let rolls = (mage.mp > 0) & (count > 0);
        let score = play.only_if(rolls, |play| play.roll("Score", dice)).unwrap_or(0);
        let cost = terms.costs.of(rolls, score, level, count);
        let collapses = rolls & terms.fells(cost, mage.mp);
        let works = rolls & (score >= level) & !collapses;
        let paid = cost.min(mage.mp);
        play.say(|| match (rolls, collapses, works) {
            (false, ..) => "The mage passes.".into(),
            (_, true, _) => format!("That costs {cost} MP, with {} left: the spell fails, and the mage collapses.", mage.mp),
            (.., true) => format!("The spell works. That costs {cost} MP, leaving {}.", mage.mp - paid),
            (.., false) => format!("The spell fails. That costs {cost} MP, leaving {}.", mage.mp - paid),
        });
        mage.mp -= paid;
        play.count_if(TRIES, rolls);
        play.count_if(WORKED, works);
        play.count_if(COLLAPSED, collapses);
        play.count(PAID, paid);
        play.count(DICE, count * i64::from(rolls));
        Flow::stop_if(collapses | (mage.task == terms.tasks))
    }

    #[inline(always)]
    fn finish(&self, mage: &Mage, play: &mut impl Play) {
        play.count(MP_AT_END, mage.mp);
    }
}

fn measures(tasks: usize) -> Vec<Measure> {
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
        keys::DICE_ROLLED.counted(DICE),
    ]
}

pub fn read<U: RuleUser>(settings: &mut Settings, user: U) -> Result<U::Output, Refusal> {
    let terms = Terms::read(settings)?;
    let style = Style::read(settings, &terms)?;
    forbid_if(terms.mp > terms.max_mp, || format!("{} MP is above this mage's maximum of {}", terms.mp, terms.max_mp))?;
    let measures = measures(terms.tasks);
    if let Style::Fixed(count) = style {
        forbid_if(count > terms.pa, || format!("{count} dice need PA {count}; this mage has {}", terms.pa))?;
        return Ok(user.take(measures, || Battle { picker: picking::Fixed::new(count, &terms), terms }));
    }
    Ok(user.take(measures, || Battle { picker: picking::Varying::new(style, &terms), terms }))
}
