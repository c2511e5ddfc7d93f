//! Clerical Chant: a skill roll, some rounds of chanting, and one of nine effects.

mod boons;
mod keys;
mod mending;
mod undead;

use std::hash::Hash;

pub use keys::SYSTEM;

use super::measure::{ATTEMPTS, SUCCESS, SUCCESSES};
use super::rule::forbid_if;
use super::runequest::{Band, Purse, pay};
use super::settings::Written;
use super::{Flow, Measure, Refusal, Rule, RuleUser, Settings};
use crate::dice::{Counter, Dice, Play};
use crate::words::fold;

const WORKED: Counter = Counter(0);
const TRIES: Counter = Counter(1);
const MP_LEFT: Counter = Counter(2);
const ROUNDS: Counter = Counter(3);
/// An effect numbers its own counters from here.
const OWN_COUNTERS: usize = 4;

/// What a successful chant does.
trait Effect: Send + Sync + 'static {
    type State: Clone + Eq + Hash;
    type Counters: AsMut<[i64]>;

    fn counters(&self) -> Self::Counters;

    fn start(&self) -> Self::State;

    #[inline(always)]
    fn restart(&self, state: &mut Self::State) {
        *state = self.start();
    }

    /// Makes the next opening roll, if one is still to be made.
    #[inline(always)]
    fn open(&self, _: &mut Self::State, _: &mut impl Play) -> Progress {
        Progress::Done
    }

    /// Takes the effect one short step further.
    fn apply(&self, state: &mut Self::State, play: &mut impl Play) -> Progress;

    #[inline(always)]
    fn finish(&self, _: &Self::State, _: &mut impl Play) {}

    fn tidy(&self, _: &mut Self::State) {}

    fn heap_bytes(&self, _: &Self::State) -> usize {
        0
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Progress {
    UnderWay,
    Done,
    /// Done, and another chant would have nothing to do.
    AllDone,
}

/// What every chant has in common.
struct Chanting {
    chance: i64,
    purse: Purse,
    casts: i64,
    rounds: Dice,
    cost: i64,
    failure_cost: i64,
}

struct Chant<E> {
    chanting: Chanting,
    effect: E,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Phase {
    Opening,
    Trying,
    TakingEffect,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Chanter<S> {
    mp: i64,
    tries: i64,
    phase: Phase,
    effect: S,
}

impl<E: Effect> Rule for Chant<E> {
    type State = Chanter<E::State>;
    type Counters = E::Counters;

    fn counters(&self) -> Self::Counters {
        self.effect.counters()
    }

    #[inline(always)]
    fn start(&self) -> Self::State {
        Chanter { mp: self.chanting.purse.full, tries: 0, phase: Phase::Opening, effect: self.effect.start() }
    }

    #[inline(always)]
    fn restart(&self, chanter: &mut Self::State) {
        (chanter.mp, chanter.tries, chanter.phase) = (self.chanting.purse.full, 0, Phase::Opening);
        self.effect.restart(&mut chanter.effect);
    }

    #[inline(always)]
    fn step<P: Play>(&self, chanter: &mut Self::State, play: &mut P) -> Flow {
        let chant = &self.chanting;
        if chanter.phase == Phase::Opening {
            if self.effect.open(&mut chanter.effect, play) == Progress::UnderWay {
                return Flow::Go;
            }
            chanter.phase = Phase::Trying;
        }
        if chanter.phase == Phase::Trying {
            if (chanter.tries == chant.casts) | !chant.purse.can_pay(chanter.mp, chant.cost) {
                return Flow::Stop;
            }
            chanter.tries += 1;
            play.count(TRIES, 1);
            play.say(|| format!("Try {}, with {} MP.", chanter.tries, chanter.mp));
            if !play.roll_under("Chant skill", 100, chant.chance) {
                play.count(ROUNDS, 1);
                pay(&mut chanter.mp, chant.failure_cost, play);
                return Flow::Go;
            }
            let rounds = play.roll_amount("Rounds of chanting", &chant.rounds);
            play.count(ROUNDS, 1 + rounds);
            play.count(WORKED, 1);
            pay(&mut chanter.mp, chant.cost, play);
            if P::WANTS_SHORT_STEPS {
                chanter.phase = Phase::TakingEffect;
                return Flow::Go;
            }
        }
        loop {
            match self.effect.apply(&mut chanter.effect, play) {
                Progress::UnderWay if P::WANTS_SHORT_STEPS => return Flow::Go,
                Progress::UnderWay => {}
                progress => {
                    chanter.phase = Phase::Trying;
                    return Flow::stop_if(progress == Progress::AllDone);
                }
            }
        }
    }

    #[inline(always)]
    fn finish(&self, chanter: &Self::State, play: &mut impl Play) {
        play.count(MP_LEFT, chanter.mp);
        self.effect.finish(&chanter.effect, play);
    }

    fn tidy(&self, chanter: &mut Self::State) {
        self.effect.tidy(&mut chanter.effect);
    }

    fn stage(&self, chanter: &Self::State) -> i64 {
        match chanter.phase {
            Phase::Opening => -1,
            Phase::Trying => 2 * chanter.tries + 1,
            Phase::TakingEffect => 2 * chanter.tries,
        }
    }

    fn heap_bytes(&self, chanter: &Self::State) -> usize {
        self.effect.heap_bytes(&chanter.effect)
    }
}

/// The keys that every effect shares. An effect reads its own, then calls `allow` before it works out any formula,
/// so that a forbidden level is reported as that and not as too many dice.
struct Common {
    level: i64,
    staff_pow: i64,
    attuned: bool,
    free_int: i64,
    band: Band,
    skill: i64,
    purse: Purse,
    casts: i64,
    rounds: Written,
    cost: Written,
    failure_cost: Written,
}

impl Common {
    fn allow(&self) -> Result<(), Refusal> {
        let Self { level, staff_pow, free_int, .. } = *self;
        let needed = level * level;
        forbid_if(!self.attuned, || "the staff is not attuned to the chanter".into())?;
        forbid_if(needed > staff_pow, || {
            format!("level {level} needs {needed} POW in the staff; this one has {staff_pow}")
        })?;
        forbid_if(level > free_int, || format!("level {level} needs {level} FREE INT; this chanter has {free_int}"))
    }

    fn hand_over<U: RuleUser>(
        &self,
        effect: impl Effect,
        mut measures: Vec<Measure>,
        settings: &mut Settings,
        user: U,
    ) -> Result<U::Output, Refusal> {
        let chanting = Chanting {
            chance: self.band.skill(self.skill),
            purse: self.purse,
            casts: self.casts,
            rounds: settings.dice(&self.rounds, self.level)?,
            cost: self.cost.cost(self.level)?,
            failure_cost: self.failure_cost.cost(self.level)?,
        };
        let [exhausted, mp_spent] = self.purse.measures(MP_LEFT, chanting.cost);
        let crowded = measures.iter().filter(|measure| measure.info.role != super::Role::Detail).count() > 3;
        measures.extend([
            if crowded { SUCCESS.any(WORKED) } else { SUCCESS.any(WORKED).headline() },
            if self.casts > 1 { exhausted.headline() } else { exhausted },
            SUCCESSES.counted(WORKED),
            mp_spent,
            keys::ROUNDS.counted(ROUNDS),
            ATTEMPTS.counted(TRIES),
        ]);
        Ok(user.take(measures, || Chant { chanting, effect }))
    }
}

/// The reason, if the patron does not grant the trait or virtue that is chanted for.
fn patron_objects(settings: &mut Settings, effect: &str) -> Result<Option<String>, Refusal> {
    let quality: Option<String> = settings.maybe("spell.quality");
    let objections = settings.each("caster.patron", |patron| {
        let granted: Vec<String> = match effect {
            "trait" => patron.maybe("traits").unwrap_or_default(),
            _ => patron.maybe("virtue").into_iter().collect(),
        };
        let name = patron.maybe("name").unwrap_or("the patron".to_owned());
        let refused = quality.as_ref().filter(|quality| granted.iter().all(|granted| fold(granted) != fold(quality)));
        Ok(refused.map(|quality| format!("{quality} is not a {effect} that {name} grants")))
    })?;
    Ok(objections.into_iter().flatten().next())
}

pub fn read<U: RuleUser>(settings: &mut Settings, user: U) -> Result<U::Output, Refusal> {
    let effect: &str = settings.get("spell.effect")?;
    let common = Common {
        level: settings.get("spell.level")?,
        staff_pow: settings.get("caster.staff_pow")?,
        attuned: settings.get("caster.attuned")?,
        free_int: settings.maybe("caster.free_int").unwrap_or(i64::MAX),
        band: Band::read(settings)?,
        skill: settings.get("caster.skill")?,
        purse: Purse::read(settings)?,
        casts: settings.get("spell.casts")?,
        rounds: settings.formula("rules.chant_rounds")?,
        cost: settings.formula("rules.cost")?,
        failure_cost: settings.formula("rules.failure_cost")?,
    };
    if effect == "reduce-undead" {
        let (reduce, measures) = undead::read(settings, &common)?;
        return common.hand_over(reduce, measures, settings, user);
    }
    if effect == "cure" || effect == "purify" {
        let (mending, measures) = if effect == "cure" { mending::cure } else { mending::purify }(settings, &common)?;
        return common.hand_over(mending, measures, settings, user);
    }
    let (boon, measures) = match effect {
        "bless" => boons::bless,
        "protect" => boons::protect,
        "trait" => boons::personality_trait,
        "virtue" => boons::virtue,
        "cure-disease" => boons::cure_disease,
        _ => boons::regenerate,
    }(settings, &common)?;
    common.hand_over(boon, measures, settings, user)
}
