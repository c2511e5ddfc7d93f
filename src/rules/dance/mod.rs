//! Dance Magic: a skill roll, a warm-up that costs fatigue, then cheap casts round after round.

mod dancer;
pub(super) mod keys;

pub(super) use dancer::Dancer;
pub use keys::SYSTEM;

use super::runequest::{Cast, Purse, pay};
use crate::game::measure::{ATTEMPTS, EXHAUSTED, MP_LEFT, MP_SPENT, SUCCESS, SUCCESSES};
use crate::game::{Flow, Play, Policy, Rule, Situation, counters};
use crate::keys::{Blueprint, Refusal, Settings};
use crate::words::counted;

counters! {
    enum Count { Casts, Tries, Rounds, FatigueLeft }
}

struct Dance {
    cast: Cast,
    purse: Purse,
    fatigue: i64,
    tries: i64,
    targets: i64,
    recast_cost: i64,
    skill_round_fatigue: i64,
}

impl Dance {
    /// Dances the warm-up, and then casts on as many targets as the fatigue and the MP allow.
    fn dance(&self, warm_up: i64, fatigue: &mut i64, play: &mut impl Play) {
        if warm_up > *fatigue {
            play.say(|| format!("Fatigue runs out after {}, with no spell.", counted(*fatigue, "round")));
            play.count(Count::Rounds, std::mem::take(fatigue));
            return;
        }
        *fatigue -= warm_up;
        play.say(|| format!("After {} of dancing, the first target is cast on.", counted(warm_up, "round")));
        let mut mp = self.purse.full;
        pay(&mut mp, self.cast.cost, play);

        let affordable = self.purse.spare(mp).checked_div(self.recast_cost).unwrap_or(i64::MAX);
        let recasts = affordable.min(*fatigue).min(self.targets - 1);
        if recasts > 0 {
            play.say(|| format!("The dance goes on for {}, with a new target in each.", counted(recasts, "round")));
        }
        pay(&mut mp, recasts * self.recast_cost, play);
        *fatigue -= recasts;
        play.count(Count::Casts, 1 + recasts);
        play.count(Count::Rounds, warm_up + recasts);
    }
}

impl Rule for Dance {
    /// The fatigue that is left. A failed roll costs no MP, so those need not be kept.
    type State = i64;

    fn counters(&self) -> usize {
        Count::END
    }

    fn turns(&self) -> i64 {
        self.tries
    }

    fn start(&self) -> i64 {
        self.fatigue
    }

    fn situation(&self, fatigue: &i64, turn: i64) -> Situation {
        Situation::of_a_try(turn, [("Fatigue points", *fatigue)])
    }

    fn step(&self, fatigue: &mut i64, _: i64, play: &mut impl Play) -> Flow {
        let mut mp = self.purse.full;
        if !self.purse.can_pay(mp, self.cast.cost) || *fatigue < self.skill_round_fatigue {
            play.say(|| "The dancer lacks the MP or the fatigue to dance.".into());
            return Flow::Stop;
        }
        *fatigue -= self.skill_round_fatigue;
        play.count(Count::Tries, 1);
        play.count(Count::Rounds, 1);
        let Some(warm_up) = self.cast.begin(&mut mp, play) else { return Flow::EndTurn };
        self.dance(warm_up, fatigue, play);
        Flow::Stop
    }

    fn finish(&self, fatigue: &mut i64, play: &mut impl Play) -> Flow {
        play.count(Count::FatigueLeft, *fatigue);
        Flow::Stop
    }
}

fn read(settings: &mut Settings) -> Result<Blueprint, Refusal> {
    let points = settings.get(keys::POINTS)?;
    let dancer = Dancer::read(settings)?;
    let dance = Dance {
        purse: dancer.purse,
        fatigue: dancer.fatigue,
        tries: settings.get(keys::TRIES)?,
        targets: settings.get(keys::TARGETS)?,
        cast: dancer.cast_at(points, settings)?,
        recast_cost: dancer.recast_cost.cost(points)?,
        skill_round_fatigue: dancer.skill_round_fatigue,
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
    Ok(Blueprint::new(measures, || (dance, Policy::NONE)))
}
