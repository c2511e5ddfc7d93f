//! Sorcery for Hordes of the Things: clerics disrupt spells, and running water stops them.

mod field;
mod keys;
mod strike;

pub use keys::SYSTEM;

use self::field::{Between, within};
use super::measure::{ATTEMPTS, SUCCESS, SUCCESSES};
use super::rule::forbid_if;
use super::{Flow, Measure, Refusal, Rule, RuleUser, Settings};
use crate::dice::{Counter, Dice, Play};

const WORKED: Counter = Counter(0);
const TRIES: Counter = Counter(1);
const DISRUPTED: Counter = Counter(2);

/// The bounds of a trial, in each of which the caster may have the PIPs for a try.
struct Turns {
    count: i64,
    pips: i64,
    roll_pips: bool,
    d6: Dice,
}

impl Turns {
    #[inline(always)]
    fn brings_a_try(&self, bound: i64, play: &mut impl Play) -> bool {
        play.say(|| format!("Bound {bound}: a try takes {}.", crate::words::counted(self.pips, "PIP")));
        let enough = !self.roll_pips || play.roll("PIPs", &self.d6) >= self.pips;
        if !enough {
            play.say(|| "There are too few PIPs.".into());
        }
        play.count_if(TRIES, enough);
        enough
    }

    fn measures(&self, own: Vec<Measure>) -> Vec<Measure> {
        let pips = self.pips;
        let successes = SUCCESSES.counted(WORKED);
        let mut measures = vec![SUCCESS.any(WORKED).headline()];
        measures.extend(own);
        measures.push(if self.count > 1 { successes.headline() } else { successes });
        measures.extend([keys::PIPS_SPENT.derived(TRIES, move |tries| tries * pips), ATTEMPTS.counted(TRIES)]);
        measures
    }
}

/// Any spell but Strike.
struct Spell {
    turns: Turns,
    /// The rolls that must all get past a cleric; none if the spell is not covered.
    rolls: usize,
    modifier: i64,
    needs: i64,
}

impl Rule for Spell {
    /// Bounds played.
    type State = i64;
    type Counters = [i64; 3];

    fn counters(&self) -> Self::Counters {
        [0; _]
    }

    fn start(&self) -> i64 {
        0
    }

    #[inline(always)]
    fn step<P: Play>(&self, bound: &mut i64, play: &mut P) -> Flow {
        *bound += 1;
        if self.turns.brings_a_try(*bound, play) {
            let works = (0..self.rolls).all(|_| {
                let score = play.roll("Against the cleric", &self.turns.d6) + self.modifier;
                play.say(|| {
                    format!("With {:+} for class and aid that is {score}, and it needs {}.", self.modifier, self.needs)
                });
                score >= self.needs
            });
            play.say(|| if works { "The spell works." } else { "The spell is disrupted." }.into());
            play.count_if(WORKED, works);
            play.count_if(DISRUPTED, !works);
        }
        Flow::stop_if(*bound == self.turns.count)
    }

    fn finish(&self, _: &i64, _: &mut impl Play) {}
}

pub fn read<U: RuleUser>(settings: &mut Settings, user: U) -> Result<U::Output, Refusal> {
    let classes = [
        ("magus", i64::MAX, "rules.magus"),
        ("magician", 2, "rules.magician"),
        ("hedge wizard", 1, "rules.hedge_wizard"),
    ];
    let (class, most_pips, modifier_key) = settings.choice("caster.class", &classes)?;
    let is_strike: bool = settings.get("spell.strike")?;
    let pips = settings.maybe("spell.pips").unwrap_or(if is_strike { 2 } else { 1 });
    let aid = settings.get::<i64>("caster.aides")?.min(settings.get("rules.max_aid")?);
    let between = Between::read(settings, |settings| if is_strike { Ok(0.0) } else { settings.get("spell.radius") })?;
    let range: f64 = if between.distance.is_some() { settings.get("spell.range")? } else { 0.0 };
    let turns = Turns {
        count: settings.get("spell.casts")?,
        pips: pips + aid,
        roll_pips: settings.get("rules.roll_pips")?,
        d6: Dice::plain(1, 6),
    };
    let allowed = || {
        let distance = between.distance.unwrap_or(0.0);
        let paces = (distance * 100.0).ceil() / 100.0;
        forbid_if(pips > most_pips, || format!("a {class} cannot cast a {pips}-PIP spell"))?;
        forbid_if(!within(distance, range), || {
            format!("the target is {paces} paces away, beyond the range of {range}")
        })?;
        forbid_if(between.running_water && !is_strike, || "no spell but Strike can cross running water".into())
    };
    if is_strike {
        let strike = strike::Strike::read(settings, turns, aid, &between)?;
        allowed()?;
        return Ok(user.take(strike.measures(), || strike));
    }
    let friends_cover = between.friendly_clerics > 0 && settings.get("rules.friendly_clerics_cover")?;
    let covering = between.hostile_clerics + if friends_cover { between.friendly_clerics } else { 0 };
    let spell = Spell {
        turns,
        rolls: if settings.get("rules.roll_per_cleric")? { covering } else { covering.min(1) },
        modifier: settings.get::<i64>(modifier_key)? + aid,
        needs: settings.get("rules.needs")?,
    };
    allowed()?;
    Ok(user.take(spell.turns.measures(vec![keys::DISRUPTED.counted(DISRUPTED)]), || spell))
}
