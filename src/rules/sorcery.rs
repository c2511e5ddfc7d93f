//! PenDragon Pass Sorcery: an opposed roll of skill against the points in the spell.

use super::measure::{ATTEMPTS, EXHAUSTED, MP_SPENT, SUCCESS, SUCCESSES};
use super::pendragon::{self, Verdict};
use super::rule::forbid_if;
use super::runequest::{self, Purse, pay};
use super::{Flow, Key, Kind, MeasureSpec, Refusal, Rule, RuleUser, Settings, System};
use crate::dice::{Counter, Opposed, Play};
use crate::limits;
use crate::words::counted;

const CAST: MeasureSpec = MeasureSpec::amount("cast", "Spells cast", "spells cast, whether resisted or not");
const CRITICALS: MeasureSpec = MeasureSpec::amount("criticals", "Criticals", "criticals that won the roll");
const FUMBLES: MeasureSpec = MeasureSpec::amount("fumbles", "Fumbles", "fumbled Sorcery rolls");
const CHECK: MeasureSpec = MeasureSpec::yes_no("experience_check", "Experience check", "a spell was cast");
const MINUTES: MeasureSpec = MeasureSpec::amount("minutes", "Minutes", "10, doubled for each MP of duration");
const METRES: MeasureSpec = MeasureSpec::amount("metres", "Metres", "10, doubled for each MP of range");
const LEARNING: MeasureSpec =
    MeasureSpec::amount("learning_cost", "Learning cost", "1 for each Low spell known and 2 for each High one");

const MANIPULATION: Kind = Kind::Whole { least: 0, most: limits::MANIPULATION };
const POINTS: &[&str] = &["spell.points"];

#[rustfmt::skip]
pub const SYSTEM: System = System {
    name: "sorcery",
    title: "PenDragon Pass Sorcery",
    credit: "David Dunham, \"PenDragon Pass Sorcery\", for Pendragon",
    keys: &[
        Key::new("caster.sorcery", "Sorcery skill", Kind::STATISTIC, "the Sorcery skill"),
        runequest::MP,
        runequest::RESERVE,
        Key::new("caster.intensity", "Intensity skill", Kind::STATISTIC, "the Intensity skill").or("0"),
        Key::new("caster.duration", "Duration skill", Kind::STATISTIC, "the Duration skill").or("0"),
        Key::new("caster.range", "Range skill", Kind::STATISTIC, "the Range skill").or("0"),
        Key::new("caster.multispell", "Multispell skill", Kind::STATISTIC, "the Multispell skill").or("0"),
        Key::new("caster.pow", "Caster's POW", Kind::STATISTIC, "the caster's POW").required_for("if the target resists"),
        Key::new("caster.memorize", "Memorize skill", Kind::STATISTIC, "the most spells that the caster can know").optional(),
        Key::new("caster.low_spells", "Low spells known", Kind::STATISTIC, "Low Magic spells known").or("0"),
        Key::new("caster.high_spells", "High spells known", Kind::STATISTIC, "High Magic spells known").or("0"),
        Key::new("target.pow", "Target's POW", Kind::STATISTIC, "the POW of a target that resists").optional(),
        Key::new("spell.intensity", "Intensity", Kind::Whole { least: 1, most: limits::MANIPULATION }, "MP put into intensity").or("1").excluding(POINTS),
        Key::new("spell.duration", "MP of duration", MANIPULATION, "MP put into duration").or("0").excluding(POINTS),
        Key::new("spell.range", "MP of range", MANIPULATION, "MP put into range").or("0").excluding(POINTS),
        Key::new("spell.multispell", "MP of multispell", MANIPULATION, "MP put into multispell, which only adds points").or("0").excluding(POINTS),
        Key::new("spell.points", "Spell points", Kind::POSITIVE, "the spell's MP, in place of the four manipulations and their limits")
            .otherwise("the sum of the four")
            .excluding(&["spell.intensity", "spell.duration", "spell.range", "spell.multispell"]),
        Key::new("spell.casts", "Tries allowed", Kind::CASTS, "the most tries").or("1"),
        Key::new("spell.stop_on_success", "Stops on success", Kind::Flag, "whether the first spell that works ends the trial").or("false"),
        Key::new("rules.halves", "Halves round", Kind::choice(&["up", "down"]), "how half of a manipulation skill is rounded")
            .ruling("up", &["down"], "The article's example gets Range 3 from a skill of 5."),
        Key::new("rules.first_intensity_counts", "First intensity counts", Kind::Flag, "whether the first point of intensity counts toward its limit; it costs 1 MP either way")
            .ruling("true", &["false"], "The example stops at intensity 5 with a skill of 10."),
        Key::new("rules.ties_win", "Ties win", Kind::Flag, "whether the caster wins on equal scores above 0, in both rolls")
            .ruling("false", &["true"], "The article asks for a win, and a tie is not one."),
        Key::new("rules.critical_cost", "Cost of a critical", Kind::SUM_OF_X, "MP paid for a winning critical; `X` is the points")
            .ruling("1", &[], "As in the article."),
        Key::new("rules.fumble_cost", "Cost of a fumble", Kind::SUM_OF_X, "MP paid for a fumble").ruling("X", &[], "As in the article."),
        Key::new("rules.failure_cost", "Cost of a failure", Kind::SUM_OF_X, "MP paid for any other try that casts nothing")
            .ruling("0", &["1"], "The article names no cost for it."),
    ],
    measures: &[SUCCESS, SUCCESSES, EXHAUSTED, MP_SPENT, ATTEMPTS, CAST, CRITICALS, FUMBLES, CHECK, MINUTES, METRES, LEARNING],
    starter: &[("caster.name", "\"Manakor\""), ("caster.sorcery", "12"), ("caster.mp", "14"), ("caster.pow", "14"), ("target.pow", "12"), ("spell.casts", "3")],
    starter_sweep: ("spell.points", "\"1..8\""),
    starter_variant: "rules.ties_win = true",
};

const WORKED: Counter = Counter(0);
const TRIES: Counter = Counter(1);
const MP_LEFT: Counter = Counter(2);
const SPELLS_CAST: Counter = Counter(3);
const CRITICAL_WINS: Counter = Counter(4);
const FUMBLED: Counter = Counter(5);

struct Sorcery {
    purse: Purse,
    points: i64,
    casts: i64,
    stop_on_success: bool,
    casting: Opposed<Verdict>,
    resistance: Option<Opposed<Verdict>>,
    /// By verdict.
    costs: [i64; 6],
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Sorcerer {
    mp: i64,
    tries: i64,
}

impl Rule for Sorcery {
    type State = Sorcerer;
    type Counters = [i64; 6];

    fn counters(&self) -> Self::Counters {
        [0; _]
    }

    #[inline(always)]
    fn start(&self) -> Sorcerer {
        Sorcerer { mp: self.purse.full, tries: 0 }
    }

    #[inline(always)]
    fn step<P: Play>(&self, sorcerer: &mut Sorcerer, play: &mut P) -> Flow {
        if (sorcerer.tries == self.casts) | !self.purse.can_pay(sorcerer.mp, self.points) {
            return Flow::Stop;
        }
        sorcerer.tries += 1;
        play.say(|| format!("Try {}: a spell of {} MP.", sorcerer.tries, self.points));
        let verdict = play.opposed(["Sorcery", "The spell's points"], &self.casting);
        play.say(|| narrate(verdict).into());
        play.count_if(SPELLS_CAST, verdict.wins());
        play.count_if(CRITICAL_WINS, verdict == Verdict::Critical);
        play.count_if(FUMBLED, verdict == Verdict::Fumble);
        pay(&mut sorcerer.mp, self.costs[verdict as usize], play);

        let mut works = verdict.wins();
        if let Some(resistance) = &self.resistance {
            let struggle = play.only_if(works, |play| play.opposed(["Caster's POW", "Target's POW"], resistance));
            works &= struggle.is_some_and(Verdict::wins);
            if struggle.is_some() {
                play.say(|| if works { "The spell overcomes the target." } else { "The target resists." }.into());
            }
        }
        play.count_if(WORKED, works);
        Flow::stop_if(self.stop_on_success && works)
    }

    #[inline(always)]
    fn finish(&self, sorcerer: &Sorcerer, play: &mut impl Play) {
        play.count(TRIES, sorcerer.tries);
        play.count(MP_LEFT, sorcerer.mp);
    }
}

fn narrate(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Critical => "A critical wins: the spell is cast.",
        Verdict::Win => "The caster wins: the spell is cast.",
        Verdict::Tie => "A tie: the spell is not cast.",
        Verdict::Loss => "The spell's roll is the better: it is not cast.",
        Verdict::Failure => "The roll is above the skill: the spell is not cast.",
        Verdict::Fumble => "A fumble: the spell is not cast.",
    }
}

/// The MP in intensity, duration, range and multispell, and the reason if a skill does not allow them.
fn manipulations(settings: &mut Settings) -> Result<([i64; 4], Option<String>), Refusal> {
    let names = ["Intensity", "Duration", "Range", "Multispell"];
    let spell_keys = ["spell.intensity", "spell.duration", "spell.range", "spell.multispell"];
    let skill_keys = ["caster.intensity", "caster.duration", "caster.range", "caster.multispell"];
    let rounding = settings.choice("rules.halves", &[1, 0])?;
    let first_counts: bool = settings.get("rules.first_intensity_counts")?;
    let (mut amounts, mut reason) = ([0; 4], None);
    for (index, name) in names.into_iter().enumerate() {
        let (mp, skill): (i64, i64) = (settings.get(spell_keys[index])?, settings.get(skill_keys[index])?);
        let limited = match name {
            "Intensity" if mp == 1 || !first_counts => mp - 1,
            _ => mp,
        };
        // The least skill whose half, rounded, is that many MP.
        let needed = 2 * limited - rounding;
        if skill < needed {
            reason.get_or_insert(format!("{mp} MP in {name} needs {name} {needed}; this caster has {skill}"));
        }
        amounts[index] = mp;
    }
    Ok((amounts, reason))
}

pub fn read<U: RuleUser>(settings: &mut Settings, user: U) -> Result<U::Output, Refusal> {
    let skill: i64 = settings.get("caster.sorcery")?;
    let purse = Purse::read(settings)?;
    let given_points: Option<i64> = settings.maybe("spell.points");
    let (amounts, overreach) = if given_points.is_some() { ([1, 0, 0, 0], None) } else { manipulations(settings)? };
    let points = given_points.unwrap_or(amounts.iter().sum());
    let (low, high): (i64, i64) = (settings.get("caster.low_spells")?, settings.get("caster.high_spells")?);
    let memorize = settings.maybe("caster.memorize").unwrap_or(i64::MAX);
    let pows = match settings.maybe("target.pow") {
        Some(theirs) => Some((settings.get("caster.pow")?, theirs)),
        None => None,
    };
    let ties_win = settings.get("rules.ties_win")?;
    let (casts, stop_on_success) = (settings.get("spell.casts")?, settings.get("spell.stop_on_success")?);
    let critical = settings.formula("rules.critical_cost")?;
    let fumble = settings.formula("rules.fumble_cost")?;
    let failure = settings.formula("rules.failure_cost")?;

    forbid_if(points > skill, || format!("a {points}-point spell needs Sorcery {points}; this caster has {skill}"))?;
    forbid_if(overreach.is_some(), || overreach.unwrap_or_default())?;
    forbid_if(low + high > memorize, || {
        format!("knowing {} needs Memorize {}; this caster has {memorize}", counted(low + high, "spell"), low + high)
    })?;

    let mut costs = [failure.cost(points)?; 6];
    costs[Verdict::Critical as usize] = critical.cost(points)?;
    costs[Verdict::Win as usize] = points;
    costs[Verdict::Fumble as usize] = fumble.cost(points)?;
    let [exhausted, mp_spent] = purse.measures(MP_LEFT, points);
    let measures = vec![
        SUCCESS.any(WORKED).headline(),
        if casts > 1 { SUCCESSES.counted(WORKED).headline() } else { SUCCESSES.counted(WORKED) },
        exhausted.headline(),
        mp_spent.headline(),
        ATTEMPTS.counted(TRIES),
        CAST.counted(SPELLS_CAST),
        CRITICALS.counted(CRITICAL_WINS),
        FUMBLES.counted(FUMBLED),
        CHECK.any(SPELLS_CAST),
        MINUTES.fixed(10 << amounts[1]),
        METRES.fixed(10 << amounts[2]),
        LEARNING.fixed(low + 2 * high),
    ];
    Ok(user.take(measures, || {
        let casting = pendragon::opposed(skill, points, ties_win);
        let resistance = pows.map(|(mine, theirs)| pendragon::opposed(mine, theirs, ties_win));
        Sorcery { purse, points, casts, stop_on_success, casting, resistance, costs }
    }))
}
