//! The course of a lone chanter's trial, whatever she chants for.

use std::ops::RangeInclusive;

use super::boons::Boon;
use super::by_level::ByLevel;
use super::crowd::Crowd;
use super::crypt::{Crypt, UndeadCount};
use super::mending::Mending;
use super::{Count, plan};
use crate::game::{Counter, Cue, Dilemma, Fact, Flow, Play, Rule, Situation, State};
use crate::rules::runequest::{Cast, Purse, pay};

pub struct Chant {
    pub casts: ByLevel<Cast>,
    pub effect: Effect,
    pub purse: Purse,
    pub tries: i64,
    /// The highest level that the staff and FREE INT allow. A plan that asks for more gets this.
    pub highest_allowed: i64,
    /// The least that any level costs.
    pub cheapest: i64,
    /// The chanter counts her successes only as far as her plan can tell them apart.
    pub successes_seen: i64,
}

/// What a successful chant does.
pub enum Effect {
    Mend(Mending),
    Reduce(Crypt),
    Boon(Boon),
}

#[derive(PartialEq, Eq, Hash)]
pub struct Chanter {
    phase: Phase,
    mp: i64,
    successes: i64,
    /// For Cure and Purify: the damage or the tainted SIZ that is left, if there is an end to it.
    harm: Option<i64>,
    /// For Reduce Undead.
    crowd: Crowd,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Phase {
    /// Before the first try, the POW of the undead is rolled one creature at a time.
    RollingPow {
        index: usize,
    },
    Ready,
    /// A chant has succeeded, and has still to take effect.
    Landing {
        level: i64,
        rolls_made: usize,
    },
}

impl Clone for Chanter {
    fn clone(&self) -> Self {
        Self { crowd: self.crowd.clone(), ..*self }
    }

    fn clone_from(&mut self, other: &Self) {
        self.crowd.clone_from(&other.crowd);
        (self.phase, self.mp, self.successes, self.harm) = (other.phase, other.mp, other.successes, other.harm);
    }
}

impl State for Chanter {
    fn heap_bytes(&self) -> usize {
        size_of_val(self.crowd.creatures())
    }
}

impl Effect {
    /// What there is to work on at the start, if the effect has an end to it.
    pub fn most_left(&self) -> Option<i64> {
        match self {
            Self::Mend(mending) => mending.harm,
            Self::Reduce(crypt) => Some(crypt.entry_at.len() as i64),
            Self::Boon(_) => None,
        }
    }
}

impl Chant {
    fn crypt(&self) -> Option<&Crypt> {
        if let Effect::Reduce(crypt) = &self.effect { Some(crypt) } else { None }
    }

    fn affordable(&self, chanter: &Chanter, level: i64) -> Option<&Cast> {
        self.casts.get(level).filter(|cast| self.purse.can_pay(chanter.mp, cast.cost))
    }

    #[inline(always)]
    fn try_chant(&self, chanter: &mut Chanter, level: i64, play: &mut impl Play) -> Flow {
        let Some(cast) = self.affordable(chanter, level) else {
            if self.purse.can_pay(chanter.mp, self.cheapest) {
                play.say(|| match level {
                    ..1 => "The chanter stops.".into(),
                    _ => format!("Level {level} is out of range or costs too much, so the chanter stops."),
                });
            }
            return Flow::Stop;
        };
        play.announce(|number| format!("Try {number}: level {level}, with {} MP.", chanter.mp));
        play.count(Count::Tries, 1);
        let wind_up = cast.begin(&mut chanter.mp, play);
        play.count(Count::Rounds, 1 + wind_up.unwrap_or(0));
        if wind_up.is_none() {
            return Flow::EndTurn;
        }
        play.count(Count::Worked, 1);
        pay(&mut chanter.mp, cast.cost, play);
        chanter.successes = self.successes_seen.min(chanter.successes + 1);
        chanter.phase = Phase::Landing { level, rolls_made: 0 };
        Flow::Go
    }

    #[inline(always)]
    fn land(&self, chanter: &mut Chanter, level: i64, rolls_made: usize, play: &mut impl Play) -> Flow {
        chanter.phase = Phase::Ready;
        match &self.effect {
            Effect::Mend(mending) => Flow::end_turn_or_stop(mending.land(level, &mut chanter.harm, play)),
            Effect::Reduce(crypt) => Flow::end_turn_or_stop(crypt.land(level, &mut chanter.crowd, play)),
            Effect::Boon(boon) => {
                if boon.roll_or_grant(level, rolls_made, play) {
                    return Flow::Stop;
                }
                chanter.phase = Phase::Landing { level, rolls_made: rolls_made + 1 };
                Flow::Go
            }
        }
    }
}

impl Rule for Chant {
    type State = Chanter;
    const TO_SHRINK: &str = "use fewer tries, MP or creatures, and no rolled POW";

    fn counters(&self) -> usize {
        match &self.effect {
            Effect::Mend(_) => Mending::COUNTERS,
            Effect::Reduce(crypt) => crypt.counters(),
            Effect::Boon(_) => Boon::COUNTERS,
        }
    }

    fn turns(&self) -> i64 {
        self.tries
    }

    fn start(&self) -> Chanter {
        let has_pow_to_roll = self.crypt().is_some_and(|crypt| !crypt.to_roll.is_empty());
        Chanter {
            phase: if has_pow_to_roll { Phase::RollingPow { index: 0 } } else { Phase::Ready },
            mp: self.purse.full,
            successes: 0,
            harm: if let Effect::Mend(mending) = &self.effect { mending.harm } else { None },
            crowd: self.crypt().map(|crypt| crypt.ready.clone()).unwrap_or_default(),
        }
    }

    #[inline(always)]
    fn step(&self, chanter: &mut Chanter, level: i64, play: &mut impl Play) -> Flow {
        match chanter.phase {
            Phase::Ready => self.try_chant(chanter, level.min(self.highest_allowed), play),
            Phase::Landing { level, rolls_made } => self.land(chanter, level, rolls_made, play),
            Phase::RollingPow { index } => {
                let is_last = self.crypt().is_none_or(|crypt| crypt.roll_pow(index, &mut chanter.crowd, play));
                chanter.phase = if is_last { Phase::Ready } else { Phase::RollingPow { index: index + 1 } };
                Flow::Go
            }
        }
    }

    #[inline(always)]
    fn finish(&self, chanter: &mut Chanter, play: &mut impl Play) -> Flow {
        play.count(Count::MpLeft, chanter.mp);
        if let Some(crypt) = self.crypt() {
            crypt.finish(&chanter.crowd, play);
        }
        Flow::Stop
    }

    fn tidy(&self, chanter: &mut Chanter, counts: &mut [i64]) {
        if let Some(crypt) = self.crypt() {
            crypt.tidy(&mut chanter.crowd, counts);
        }
    }

    /// The level, where 0 is to stop.
    fn options(&self, chanter: &Chanter) -> Option<RangeInclusive<i64>> {
        let can_try = chanter.phase == Phase::Ready && self.purse.can_pay(chanter.mp, self.cheapest);
        can_try.then(|| 0..=self.casts.highest_level())
    }

    fn allows(&self, chanter: &Chanter, level: i64) -> bool {
        level == 0 || self.affordable(chanter, level).is_some()
    }

    #[inline(always)]
    fn sight(&self, chanter: &Chanter, turn: i64, number: usize) -> i64 {
        match number {
            plan::MP => self.purse.spare(chanter.mp),
            plan::ATTEMPTS => turn,
            plan::SUCCESSES => chanter.successes,
            plan::LEFT if self.crypt().is_some() => chanter.crowd.unreached() as i64,
            plan::LEFT => chanter.harm.unwrap_or(1),
            _ => turn + 1,
        }
    }

    fn dilemmas(&self) -> Vec<Dilemma> {
        let mp = if self.purse.spare(0) == 0 { "MP" } else { "MP beyond the reserve" };
        let left = match &self.effect {
            Effect::Reduce(_) => Some("Undead in reach".into()),
            Effect::Mend(mending) => mending.harm.map(|harm| mending.fact(harm).0),
            Effect::Boon(_) => None,
        };
        let cues = [Cue::new(plan::MP, mp), Cue::new(plan::TRY, "Try")];
        Dilemma::only(cues.into_iter().chain(left.map(|label| Cue::new(plan::LEFT, label))).collect())
    }

    /// The level that stunned a creature bears only on how long the stun lasts.
    fn blurred(&self, chanter: &Chanter, wanted: &[Counter]) -> Option<Chanter> {
        let has_a_stun = chanter.crowd.creatures().iter().any(|creature| creature.stun_level() > 0);
        if !has_a_stun || wanted.contains(&UndeadCount::StunRounds.into()) {
            return None;
        }
        let mut blurred = chanter.clone();
        blurred.crowd.forget_stun_levels();
        Some(blurred)
    }

    fn situation(&self, chanter: &Chanter, turn: i64) -> Situation {
        let mut facts = vec![("Try".into(), Fact::Number(turn + 1))];
        match &self.effect {
            Effect::Mend(mending) => facts.extend(chanter.harm.map(|harm| mending.fact(harm))),
            Effect::Reduce(crypt) => facts.extend(crypt.facts(&chanter.crowd)),
            Effect::Boon(_) => {}
        }
        facts.push(("MP".into(), Fact::Number(chanter.mp)));
        Situation { turn: turn + 1, facts }
    }

    fn in_words(&self, _: &Chanter, level: i64) -> String {
        if level == 0 { "stop".into() } else { format!("chant level {level}") }
    }
}
