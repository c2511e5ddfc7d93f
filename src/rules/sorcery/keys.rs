use crate::game::MeasureSpec;
use crate::game::measure::{ATTEMPTS, EXHAUSTED, MP_LEFT, MP_SPENT, SUCCESS, SUCCESSES};
use crate::keys::typed::*;
use crate::keys::{Key, System, choices, declare_keys};
use crate::limits;
use crate::rules::runequest;

pub const CAST: MeasureSpec = MeasureSpec::amount("cast", "Spells cast", "spells cast, whether resisted or not");
pub const CRITICALS: MeasureSpec = MeasureSpec::amount("criticals", "Criticals", "criticals that won the roll");
pub const FUMBLES: MeasureSpec = MeasureSpec::amount("fumbles", "Fumbles", "fumbled Sorcery rolls");
pub const CHECK: MeasureSpec = MeasureSpec::yes_no("experience_check", "Experience check", "a spell was cast");
pub const MINUTES: MeasureSpec = MeasureSpec::amount("minutes", "Minutes", "10, doubled for each MP of duration");
pub const METRES: MeasureSpec = MeasureSpec::amount("metres", "Metres", "10, doubled for each MP of range");
pub const LEARNING: MeasureSpec =
    MeasureSpec::amount("learning_cost", "Learning cost", "1 for each Low spell known and 2 for each High one");

choices! {
    pub enum Rounding { Up = "up", Down = "down" }
}

const MANIPULATION: Takes<i64> = whole(0, limits::MANIPULATION);
const NOT_WITH_POINTS: &[&str] = &["spell.points"];

declare_keys! {
    KEYS:
    SORCERY: i64 = Key::typed("caster.sorcery", "Sorcery skill", STATISTIC, "the Sorcery skill");
    MP: i64 = runequest::MP;
    RESERVE: i64 = runequest::RESERVE;
    INTENSITY_SKILL: i64 = Key::typed("caster.intensity", "Intensity skill", STATISTIC, "the Intensity skill").or("0");
    DURATION_SKILL: i64 = Key::typed("caster.duration", "Duration skill", STATISTIC, "the Duration skill").or("0");
    RANGE_SKILL: i64 = Key::typed("caster.range", "Range skill", STATISTIC, "the Range skill").or("0");
    MULTISPELL_SKILL: i64 = Key::typed("caster.multispell", "Multispell skill", STATISTIC, "the Multispell skill").or("0");
    CASTER_POW: i64 = Key::typed("caster.pow", "Caster's POW", STATISTIC, "the caster's POW").required_for("if the target resists");
    MEMORIZE: i64 = Key::typed("caster.memorize", "Memorize skill", STATISTIC, "the most spells that the caster can know").optional();
    LOW_SPELLS: i64 = Key::typed("caster.low_spells", "Low spells known", STATISTIC, "Low Magic spells known").or("0");
    HIGH_SPELLS: i64 = Key::typed("caster.high_spells", "High spells known", STATISTIC, "High Magic spells known").or("0");
    TARGET_POW: i64 = Key::typed("target.pow", "Target's POW", STATISTIC, "the POW of a target that resists").optional();
    INTENSITY: i64 = Key::typed("spell.intensity", "Intensity", whole(1, limits::MANIPULATION), "MP put into intensity").or("1").excluding(NOT_WITH_POINTS);
    DURATION: i64 = Key::typed("spell.duration", "MP of duration", MANIPULATION, "MP put into duration").or("0").excluding(NOT_WITH_POINTS);
    RANGE: i64 = Key::typed("spell.range", "MP of range", MANIPULATION, "MP put into range").or("0").excluding(NOT_WITH_POINTS);
    MULTISPELL: i64 = Key::typed("spell.multispell", "MP of multispell", MANIPULATION, "MP put into multispell, which only adds points").or("0").excluding(NOT_WITH_POINTS);
    POINTS: i64 = Key::typed("spell.points", "Spell points", POSITIVE, "the spell's MP, in place of the four manipulations and their limits")
        .otherwise("the sum of the four")
        .excluding(&["spell.intensity", "spell.duration", "spell.range", "spell.multispell"]);
    CASTS: i64 = Key::typed("spell.casts", "Tries allowed", CAST_COUNT, "the most tries").or("1");
    STOP_ON_SUCCESS: bool = Key::typed("spell.stop_on_success", "Stops on success", FLAG, "whether the first spell that works ends the trial").or("false");
    HALVES: Rounding = Key::typed("rules.halves", "Halves round", choice(), "how half of a manipulation skill is rounded")
        .ruling("up", &["down"], "The article's example gets Range 3 from a skill of 5.");
    FIRST_INTENSITY_COUNTS: bool = Key::typed("rules.first_intensity_counts", "First intensity counts", FLAG, "whether the first point of intensity counts toward its limit; it costs 1 MP either way")
        .ruling("true", &["false"], "The example stops at intensity 5 with a skill of 10.");
    TIES_WIN: bool = Key::typed("rules.ties_win", "Ties win", FLAG, "whether the caster wins on equal scores above 0, in both rolls")
        .ruling("false", &["true"], "The article asks for a win, and a tie is not one.");
    CRITICAL_COST: Written = Key::typed("rules.critical_cost", "Cost of a critical", SUM_OF_X, "MP paid for a winning critical; `X` is the points")
        .ruling("1", &[], "As in the article.");
    FUMBLE_COST: Written = Key::typed("rules.fumble_cost", "Cost of a fumble", SUM_OF_X, "MP paid for a fumble").ruling("X", &[], "As in the article.");
    FAILURE_COST: Written = Key::typed("rules.failure_cost", "Cost of a failure", SUM_OF_X, "MP paid for any other try that casts nothing")
        .ruling("0", &["1"], "The article names no cost for it.");
}

#[rustfmt::skip]
pub const SYSTEM: System = System {
    name: "sorcery",
    title: "PenDragon Pass Sorcery",
    credit: "David Dunham, \"PenDragon Pass Sorcery\", for Pendragon",
    keys: KEYS,
    measures: &[SUCCESS, SUCCESSES, EXHAUSTED, MP_SPENT, MP_LEFT, ATTEMPTS, CAST, CRITICALS, FUMBLES, CHECK, MINUTES, METRES, LEARNING],
    read: super::read,
    worked_out: None,
    choice_key: None,
    course: &[],
    starter: &[("caster.name", "\"Manakor\""), ("caster.sorcery", "12"), ("caster.mp", "14"), ("caster.pow", "14"), ("target.pow", "12"), ("spell.casts", "3")],
    starter_sweep: ("spell.points", "\"1..8\""),
    starter_variant: "rules.ties_win = true",
};
