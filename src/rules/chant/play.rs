//! The course of a chant, whatever it is for.

use std::hash::Hash;

use super::Count;
use crate::dice::{Dice, Play};
use crate::rules::runequest::{Purse, pay};
use crate::rules::{Flow, Rule};

/// What a successful chant does. The methods that share a name with `Rule`'s serve the same ends.
pub trait Effect: Send + Sync + 'static {
    type State: Clone + Eq + Hash + Send + Sync;

    /// With those that every chant has.
    fn counters(&self) -> usize;

    fn start(&self) -> Self::State;

    /// Whether something is still to be rolled before the first try.
    fn is_opening(&self, _: &Self::State) -> bool {
        false
    }

    /// Makes the next such roll.
    fn open(&self, _: &mut Self::State, _: &mut impl Play) {}

    /// Takes the effect one short step further.
    fn apply(&self, state: &mut Self::State, play: &mut impl Play) -> Headway;

    fn finish(&self, _: &Self::State, _: &mut impl Play) {}

    fn tidy(&self, _: &mut Self::State, _: &mut impl Play) {}

    fn heap_bytes(&self, _: &Self::State) -> usize {
        0
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Headway {
    UnderWay,
    Done,
    /// Done, and another chant would have nothing to do.
    AllDone,
}

pub struct Chant<E> {
    pub chance: i64,
    pub purse: Purse,
    pub casts: i64,
    pub rounds: Dice,
    pub cost: i64,
    pub failure_cost: i64,
    pub effect: E,
}

#[derive(PartialEq, Eq, Hash)]
pub struct Chanter<S> {
    mp: i64,
    tries: i64,
    /// A chant has worked, and its effect is not yet done.
    is_taking_effect: bool,
    effect: S,
}

impl<S: Clone> Clone for Chanter<S> {
    fn clone(&self) -> Self {
        Self { effect: self.effect.clone(), ..*self }
    }

    fn clone_from(&mut self, other: &Self) {
        let Self { mp, tries, is_taking_effect, effect } = other;
        (self.mp, self.tries, self.is_taking_effect) = (*mp, *tries, *is_taking_effect);
        self.effect.clone_from(effect);
    }
}

impl<E: Effect> Chant<E> {
    fn try_chant(&self, chanter: &mut Chanter<E::State>, play: &mut impl Play) -> Flow {
        if chanter.tries == self.casts || !self.purse.can_pay(chanter.mp, self.cost) {
            return Flow::Stop;
        }
        chanter.tries += 1;
        play.count(Count::Tries, 1);
        play.say(|| format!("Try {}, with {} MP.", chanter.tries, chanter.mp));
        if play.roll_under("Chant skill", 100, self.chance) {
            let rounds = play.roll_amount("Rounds of chanting", &self.rounds);
            play.count(Count::Rounds, 1 + rounds);
            play.count(Count::Worked, 1);
            pay(&mut chanter.mp, self.cost, play);
            chanter.is_taking_effect = true;
        } else {
            play.count(Count::Rounds, 1);
            pay(&mut chanter.mp, self.failure_cost, play);
        }
        Flow::Go
    }
}

impl<E: Effect> Rule for Chant<E> {
    type State = Chanter<E::State>;

    fn counters(&self) -> usize {
        self.effect.counters()
    }

    fn start(&self) -> Self::State {
        Chanter { mp: self.purse.full, tries: 0, is_taking_effect: false, effect: self.effect.start() }
    }

    fn step(&self, chanter: &mut Self::State, play: &mut impl Play) -> Flow {
        if self.effect.is_opening(&chanter.effect) {
            self.effect.open(&mut chanter.effect, play);
            Flow::Go
        } else {
            self.try_chant(chanter, play)
        }
    }

    fn is_midway(&self, chanter: &Self::State) -> bool {
        chanter.is_taking_effect
    }

    fn carry_on(&self, chanter: &mut Self::State, play: &mut impl Play) -> Flow {
        let headway = self.effect.apply(&mut chanter.effect, play);
        chanter.is_taking_effect = headway == Headway::UnderWay;
        Flow::stop_if(headway == Headway::AllDone)
    }

    fn finish(&self, chanter: &Self::State, play: &mut impl Play) {
        play.count(Count::MpLeft, chanter.mp);
        self.effect.finish(&chanter.effect, play);
    }

    fn tidy(&self, chanter: &mut Self::State, play: &mut impl Play) {
        self.effect.tidy(&mut chanter.effect, play);
    }

    /// An effect is finished before the states that it leads to try again, beside those whose try failed.
    fn stage(&self, chanter: &Self::State) -> i64 {
        2 * chanter.tries + if chanter.is_taking_effect { 0 } else { 1 }
    }

    fn heap_bytes(&self, chanter: &Self::State) -> usize {
        self.effect.heap_bytes(&chanter.effect)
    }
}
