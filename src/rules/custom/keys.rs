use crate::rules::macros::declare_keys;
use crate::rules::measure::ATTEMPTS;
use crate::rules::typed::*;
use crate::rules::{Key, MeasureSpec, System};

pub const OUTCOME_COUNT: MeasureSpec =
    MeasureSpec::amount("OUTCOME", "each outcome", "for each outcome, how often it was taken");
pub const FINAL_VALUE: MeasureSpec =
    MeasureSpec::amount("STATE", "each state name", "for each name in `start`, its final value");

declare_keys! {
    OUTCOME_KEYS:
    OUTCOME_NAME: String = Key::typed("name", "name", TEXT, "the outcome, and the measure that counts it");
    OUTCOME_WHEN: Written = Key::typed("when", "when", OPEN_FORMULA, "the test; without one, the outcome always holds").optional();
    OUTCOME_SET: Formulas = Key::typed("set", "set", FORMULAS, "new values for the state, each worked out from the state before the try")
        .optional();
    OUTCOME_STOP: bool = Key::typed("stop", "stop", FLAG, "whether the trial ends, after `set`").or("false");
}

declare_keys! {
    KEYS:
    CASTER_NUMBER: i64 = Key::typed("caster.*", "", SIGNED, "a number of your own naming, which formulas read as `caster.NAME`").optional();
    TARGET_NUMBER: i64 = Key::typed("target.*", "", SIGNED, "a number of your own naming, which formulas read as `target.NAME`").optional();
    SPELL_NUMBER: i64 = Key::typed("spell.*", "", SIGNED, "a number of your own naming, which formulas read as `spell.NAME`").optional();
    CASTS: i64 = Key::typed("spell.casts", "Tries allowed", CAST_COUNT, "the most tries").or("1");
    START: Formulas = Key::typed("rules.start", "Start", FORMULAS, "the state, worked out once a trial in file order").optional();
    WHILE: Written = Key::typed("rules.while", "While", OPEN_FORMULA, "tested before each try; it cannot read the rolls").optional();
    ROLL: Formulas = Key::typed("rules.roll", "Roll", FORMULAS, "rolled for each try in file order; each may read earlier ones").optional();
    OUTCOMES: Records = Key::typed("rules.outcome", "Outcomes", records(&record(OUTCOME_KEYS), 0), "the first whose `when` holds is taken; if none does, nothing changes").required_for("without `start`");
}

#[rustfmt::skip]
pub const SYSTEM: System = System {
    name: "custom",
    title: "Custom rules",
    credit: "the scenario's own author",
    keys: KEYS,
    measures: &[OUTCOME_COUNT, FINAL_VALUE, ATTEMPTS],
    worked_out: None,
    choice_key: None,
    starter: &[
        ("caster.mana", "10"), ("caster.skill", "2"), ("spell.casts", "6"),
        ("rules.start", "{ mana = \"caster.mana\" }"), ("rules.while", "\"mana >= 2\""), ("rules.roll", "{ score = \"2d6 + caster.skill\" }"),
        ("rules.outcome", "[\n  { name = \"hit\", when = \"score >= target.ward\", set = { mana = \"mana - 2\" } },\n  { name = \"backlash\", when = \"score <= 4\", stop = true },\n  { name = \"miss\", set = { mana = \"mana - 1\" } },\n]"),
    ],
    starter_sweep: ("target.ward", "\"7..12\""),
    starter_variant: "rules.roll.score = \"3d6kh2 + caster.skill\"",
};
