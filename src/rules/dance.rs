//! Dance Magic: a skill roll, a warm-up that costs fatigue, then cheap casts round after round.

use super::measure::{ATTEMPTS, EXHAUSTED, MP_SPENT, SUCCESS, SUCCESSES};
use super::runequest::{self, Band, Purse, pay};
use super::{Flow, Key, Kind, MeasureSpec, Refusal, Rule, RuleUser, Settings, System};
use crate::dice::{Counter, Dice, Play};
use crate::words::counted;

const ALL_TARGETS: MeasureSpec = MeasureSpec::yes_no("all_targets", "Everyone reached", "every target was cast on");
const ROUNDS: MeasureSpec = MeasureSpec::amount("rounds", "Rounds danced", "melee rounds, skill rolls included");
const FATIGUE_SPENT: MeasureSpec = MeasureSpec::amount("fatigue_spent", "Fatigue spent", "fatigue points lost");
const TIRED: MeasureSpec = MeasureSpec::yes_no("tired", "Out of fatigue", "no fatigue is left");

#[rustfmt::skip]
pub const SYSTEM: System = System {
    name: "dance",
    title: "Dance Magic",
    credit: runequest::CREDIT,
    keys: &[
        Key::new("caster.skill", "Dance skill (%)", Kind::Percent, "the dance skill"),
        runequest::MP,
        runequest::RESERVE,
        Key::new("caster.fatigue", "Fatigue points", Kind::STATISTIC, "fatigue points at the start"),
        Key::new("target.count", "People to cast on", Kind::POSITIVE, "people to cast on").or("1"),
        Key::new("spell.points", "Spell points", Kind::POSITIVE, "the points of the spell; `X` in formulas"),
        Key::new("spell.tries", "Tries allowed", Kind::CASTS, "skill rolls before the dancer gives up").or("100"),
        Key::new("rules.warm_up", "Warm-up", Kind::ROLL_OF_X, "rounds of dancing after the skill roll")
            .ruling("Xd3", &["X*d3"], "In the example, a 3-point spell takes 3d3 rounds."),
        Key::new("rules.recast_cost", "Cost of a recast", Kind::SUM_OF_X, "MP for each cast after the first").ruling("1", &[], "As in the article."),
        Key::new("rules.skill_rounds_tire", "Skill rounds tire", Kind::Flag, "whether a round spent on a skill roll costs fatigue")
            .ruling("true", &["false"], "In the example, Harrick is already dancing while he rolls."),
        runequest::AUTOMATIC,
    ],
    measures: &[SUCCESS, ALL_TARGETS, SUCCESSES, TIRED, ROUNDS, EXHAUSTED, MP_SPENT, FATIGUE_SPENT, ATTEMPTS],
    starter: &[("caster.name", "\"Harrick\""), ("caster.skill", "65"), ("caster.mp", "12"), ("target.count", "4"), ("spell.points", "3")],
    starter_sweep: ("caster.fatigue", "\"4..16 by 2\""),
    starter_variant: "rules.warm_up = \"Xd2\"",
};

const CASTS: Counter = Counter(0);
const TRIES: Counter = Counter(1);
const DANCED: Counter = Counter(2);
const FATIGUE_LEFT: Counter = Counter(3);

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
    #[inline(always)]
    fn dance(&self, dancer: &mut Dancer, play: &mut impl Play) {
        let warm_up = play.roll_amount("Rounds of warm-up", &self.warm_up);
        if warm_up > dancer.fatigue {
            play.say(|| format!("Fatigue runs out after {}, with no spell.", counted(dancer.fatigue, "round")));
            play.count(DANCED, std::mem::take(&mut dancer.fatigue));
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
        play.count(CASTS, 1 + recasts);
        play.count(DANCED, warm_up + recasts);
    }
}

impl Rule for Dance {
    type State = Dancer;
    type Counters = [i64; 4];

    fn counters(&self) -> Self::Counters {
        [0; _]
    }

    #[inline(always)]
    fn start(&self) -> Dancer {
        Dancer { fatigue: self.fatigue, tries: 0 }
    }

    #[inline(always)]
    fn step<P: Play>(&self, dancer: &mut Dancer, play: &mut P) -> Flow {
        if !self.purse.can_pay(self.purse.full, self.points) || dancer.fatigue < self.skill_round_fatigue {
            play.say(|| "The dancer lacks the MP or the fatigue to dance.".into());
            return Flow::Stop;
        }
        dancer.tries += 1;
        dancer.fatigue -= self.skill_round_fatigue;
        play.count(DANCED, 1);
        if play.roll_under("Dance skill", 100, self.chance) {
            self.dance(dancer, play);
            return Flow::Stop;
        }
        Flow::stop_if(dancer.tries == self.tries)
    }

    #[inline(always)]
    fn finish(&self, dancer: &Dancer, play: &mut impl Play) {
        play.count(TRIES, dancer.tries);
        play.count(FATIGUE_LEFT, dancer.fatigue);
    }
}

pub fn read<U: RuleUser>(settings: &mut Settings, user: U) -> Result<U::Output, Refusal> {
    let points = settings.get("spell.points")?;
    let warm_up = settings.formula("rules.warm_up")?;
    let dance = Dance {
        chance: Band::read(settings)?.skill(settings.get("caster.skill")?),
        purse: Purse::read(settings)?,
        fatigue: settings.get("caster.fatigue")?,
        points,
        tries: settings.get("spell.tries")?,
        targets: settings.get("target.count")?,
        warm_up: settings.dice(&warm_up, points)?,
        recast_cost: settings.formula("rules.recast_cost")?.cost(points)?,
        skill_round_fatigue: i64::from(settings.get::<bool>("rules.skill_rounds_tire")?),
    };
    let Dance { purse, fatigue, targets, recast_cost, .. } = dance;
    let spent = move |casts| if casts == 0 { 0 } else { points + (casts - 1) * recast_cost };
    let next_cost = move |casts| if casts == 0 { points } else { recast_cost };
    let if_several = |measure: super::Measure| if targets > 1 { measure.headline() } else { measure };
    let measures = vec![
        SUCCESS.any(CASTS).headline(),
        if_several(ALL_TARGETS.derived(CASTS, move |casts| casts == targets)),
        if_several(SUCCESSES.counted(CASTS)),
        TIRED.derived(FATIGUE_LEFT, |left| left == 0).headline(),
        ROUNDS.counted(DANCED).headline(),
        EXHAUSTED.derived(CASTS, move |casts| !purse.can_pay(purse.full - spent(casts), next_cost(casts))),
        MP_SPENT.derived(CASTS, spent),
        FATIGUE_SPENT.derived(FATIGUE_LEFT, move |left| fatigue - left),
        ATTEMPTS.counted(TRIES),
    ];
    Ok(user.take(measures, || dance))
}
