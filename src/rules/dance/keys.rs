use crate::game::MeasureSpec;
use crate::game::measure::{ATTEMPTS, EXHAUSTED, MP_LEFT, MP_SPENT, SUCCESS, SUCCESSES};
use crate::keys::typed::*;
use crate::keys::{Key, System, declare_keys};
use crate::rules::runequest;

pub const ALL_TARGETS: MeasureSpec = MeasureSpec::yes_no("all_targets", "Everyone reached", "every target was cast on");
pub const ROUNDS: MeasureSpec = MeasureSpec::amount("rounds", "Rounds danced", "melee rounds, skill rolls included");
pub const FATIGUE_SPENT: MeasureSpec = MeasureSpec::amount("fatigue_spent", "Fatigue spent", "fatigue points lost");
pub const TIRED: MeasureSpec = MeasureSpec::yes_no("tired", "Out of fatigue", "no fatigue is left");

declare_keys! {
    KEYS:
    SKILL: i64 = Key::typed("caster.skill", "Dance skill (%)", PERCENT, "the dance skill");
    MP: i64 = runequest::MP;
    RESERVE: i64 = runequest::RESERVE;
    FATIGUE: i64 = Key::typed("caster.fatigue", "Fatigue points", STATISTIC, "fatigue points at the start");
    TARGETS: i64 = Key::typed("target.count", "People to cast on", POSITIVE, "people to cast on").or("1");
    POINTS: i64 = Key::typed("spell.points", "Spell points", POSITIVE, "the points of the spell; `X` in formulas");
    TRIES: i64 = Key::typed("spell.tries", "Tries allowed", CAST_COUNT, "skill rolls before the dancer gives up").or("100");
    WARM_UP: Written = Key::typed("rules.warm_up", "Warm-up", ROLL_OF_X, "rounds of dancing after the skill roll")
        .ruling("Xd3", &["X*d3"], "In the example, a 3-point spell takes 3d3 rounds.");
    RECAST_COST: Written = Key::typed("rules.recast_cost", "Cost of a recast", SUM_OF_X, "MP for each cast after the first").ruling("1", &[], "As in the article.");
    SKILL_ROUNDS_TIRE: bool = Key::typed("rules.skill_rounds_tire", "Skill rounds tire", FLAG, "whether a round spent on a skill roll costs fatigue")
        .ruling("true", &["false"], "In the example, Harrick is already dancing while he rolls.");
    AUTOMATIC: i64 = runequest::AUTOMATIC;
}

#[rustfmt::skip]
pub const SYSTEM: System = System {
    name: "dance",
    title: "Dance Magic",
    credit: runequest::CREDIT,
    keys: KEYS,
    measures: &[SUCCESS, ALL_TARGETS, SUCCESSES, TIRED, ROUNDS, EXHAUSTED, MP_SPENT, MP_LEFT, FATIGUE_SPENT, ATTEMPTS],
    read: super::read,
    worked_out: None,
    choice_key: None,
    course: &[],
    starter: &[("caster.name", "\"Harrick\""), ("caster.skill", "65"), ("caster.mp", "12"), ("target.count", "4"), ("spell.points", "3")],
    starter_sweep: ("caster.fatigue", "\"4..16 by 2\""),
    starter_variant: "rules.warm_up = \"Xd2\"",
};
