//! Dance Magic: a skill roll, a warm-up that costs fatigue, then cheap casts round after round.

mod keys;

pub use keys::SYSTEM;

use super::macros::counters;
use super::measure::{ATTEMPTS, EXHAUSTED, MP_LEFT, MP_SPENT, SUCCESS, SUCCESSES};
use super::runequest::{Band, Purse, pay};
use super::{Flow, Refusal, Rule, RuleUser, Settings};
use crate::dice::{Dice, Play};
use crate::words::counted;

counters! {
    enum Count { Casts, Tries, Rounds, FatigueLeft }
}

struct Dance {
    chance: i64,
    purse: Purse,
    fatigue: i64,
    points: i64,
    tries: i64,
    targets: i64,
    warm_up: Dice,
    recast_cost: i64,
    skill_round_fatigue: i64,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Dancer {
    fatigue: i64,
    tries: i64,
}

impl Dance {
    /// What follows a successful skill roll.
    fn dance(&self, dancer: &mut Dancer, play: &mut impl Play) {
        let warm_up = play.roll_amount("Rounds of warm-up", &self.warm_up);
        if warm_up > dancer.fatigue {
            play.say(|| format!("Fatigue runs out after {}, with no spell.", counted(dancer.fatigue, "round")));
            play.count(Count::Rounds, std::mem::take(&mut dancer.fatigue));
            return;
        }
        dancer.fatigue -= warm_up;
        play.say(|| format!("After {} of dancing, the first target is cast on.", counted(warm_up, "round")));
        let mut mp = self.purse.full;
        pay(&mut mp, self.points, play);

        let affordable = self.purse.spare(mp).checked_div(self.recast_cost).unwrap_or(i64::MAX);
        let recasts = dancer.fatigue.min(affordable).min(self.targets - 1);
        if recasts > 0 {
            play.say(|| format!("The dance goes on for {}, with a new target in each.", counted(recasts, "round")));
        }
        pay(&mut mp, recasts * self.recast_cost, play);
        dancer.fatigue -= recasts;
        play.count(Count::Casts, 1 + recasts);
        play.count(Count::Rounds, warm_up + recasts);
    }
}

impl Rule for Dance {
    type State = Dancer;

    fn no_counts(&self) -> impl AsMut<[i64]> {
        [0; Count::END]
    }

    fn start(&self) -> Dancer {
        Dancer { fatigue: self.fatigue, tries: 0 }
    }

    fn step(&self, dancer: &mut Dancer, play: &mut impl Play) -> Flow {
        if !self.purse.can_pay(self.purse.full, self.points) || dancer.fatigue < self.skill_round_fatigue {
            play.say(|| "The dancer lacks the MP or the fatigue to dance.".into());
            return Flow::Stop;
        }
        dancer.tries += 1;
        dancer.fatigue -= self.skill_round_fatigue;
        play.count(Count::Rounds, 1);
        if play.roll_under("Dance skill", 100, self.chance) {
            self.dance(dancer, play);
            return Flow::Stop;
        }
        Flow::stop_if(dancer.tries == self.tries)
    }

    fn finish(&self, dancer: &Dancer, play: &mut impl Play) {
        play.count(Count::Tries, dancer.tries);
        play.count(Count::FatigueLeft, dancer.fatigue);
    }
}

pub fn read<U: RuleUser>(settings: &mut Settings, user: U) -> Result<U::Output, Refusal> {
    let points = settings.get(keys::POINTS)?;
    let warm_up = settings.get(keys::WARM_UP)?;
    let dance = Dance {
        chance: Band::read(settings)?.skill(settings.get(keys::SKILL)?),
        purse: Purse::read(settings)?,
        fatigue: settings.get(keys::FATIGUE)?,
        points,
        tries: settings.get(keys::TRIES)?,
        targets: settings.get(keys::TARGETS)?,
        warm_up: settings.dice(&warm_up, points)?,
        recast_cost: settings.get(keys::RECAST_COST)?.cost(points)?,
        skill_round_fatigue: if settings.get(keys::SKILL_ROUNDS_TIRE)? { 1 } else { 0 },
    };
    let Dance { purse, fatigue, targets, recast_cost, .. } = dance;
    let spent = move |casts| if casts == 0 { 0 } else { points + (casts - 1) * recast_cost };
    let next_cost = move |casts| if casts == 0 { points } else { recast_cost };
    let measures = vec![
        SUCCESS.any(Count::Casts).headline(),
        keys::ALL_TARGETS.derived(Count::Casts, move |casts| casts == targets).headline_if(targets > 1),
        SUCCESSES.counted(Count::Casts).headline_if(targets > 1),
        keys::TIRED.derived(Count::FatigueLeft, |left| left == 0).headline(),
        keys::ROUNDS.counted(Count::Rounds).headline(),
        EXHAUSTED.derived(Count::Casts, move |casts| !purse.can_pay(purse.full - spent(casts), next_cost(casts))),
        MP_SPENT.derived(Count::Casts, spent),
        keys::FATIGUE_SPENT.derived(Count::FatigueLeft, move |left| fatigue - left),
        ATTEMPTS.counted(Count::Tries),
        MP_LEFT.derived(Count::Casts, move |casts| purse.full - spent(casts)),
    ];
    Ok(user.take(measures, || dance))
}
