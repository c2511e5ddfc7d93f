use crate::game::MeasureSpec;
use crate::game::measure::ATTEMPTS;
use crate::keys::typed::*;
use crate::keys::{Key, System, choices, declare_keys};

pub const OUTCOME_COUNT: MeasureSpec =
    MeasureSpec::amount("OUTCOME", "each outcome", "for each outcome, how often it was taken");
pub const TALLY_SUM: MeasureSpec =
    MeasureSpec::amount("TALLY", "each tally", "for each name in `tally`, what all the tries added to it");
pub const FINAL_VALUE: MeasureSpec =
    MeasureSpec::amount("STATE", "each state name", "for each name in `start`, its final value");

/// Another spelling of `spell.casts`, unless the file has a use of its own for it.
pub const TRIES: &str = "spell.tries";

choices! {
    pub enum Choices { Optimal = "optimal", Learned = "learned" }
}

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
    CASTER_OWN: i64 = Key::typed("caster.*", "", OWN_VALUE, "a value of your own naming, which formulas read as `caster.NAME`").optional();
    TARGET_OWN: i64 = Key::typed("target.*", "", OWN_VALUE, "a value of your own naming, which formulas read as `target.NAME`").optional();
    SPELL_OWN: i64 = Key::typed("spell.*", "", OWN_VALUE, "a value of your own naming, which formulas read as `spell.NAME`").optional();
    AIM: String = Key::typed("spell.aim", "", TEXT_OR_WHOLE, "the measure or formula whose average `choose` makes largest").required_for("with `choose`");
    CHOICES: Choices = Key::typed("spell.choices", "", word_or_own(), "whether `choose` is left to best play or to a learned plan").otherwise("`optimal`");
    CASTS: i64 = Key::typed("spell.casts", "Tries allowed", CAST_COUNT, "the most tries").or("1");
    START: Formulas = Key::typed("rules.start", "Start", FORMULAS, "the state, worked out once a trial in file order").optional();
    WHILE: Written = Key::typed("rules.while", "While", OPEN_FORMULA, "tested before each try; it cannot read the rolls").optional();
    ROLL: Formulas = Key::typed("rules.roll", "Roll", FORMULAS, "rolled for each try in file order; each may read earlier ones").optional();
    TALLY: Formulas = Key::typed("rules.tally", "Tally", FORMULAS, "measures to which every try adds its formula").optional();
    OUTCOMES: Records = Key::typed("rules.outcome", "Outcomes", records(&record(OUTCOME_KEYS), 0), "the first whose `when` holds is taken; if none does, nothing changes").required_for("without `start` or `tally`");
    AFTER: Formulas = Key::typed("rules.after", "After", FORMULAS, "new values for the state at the end of every try, after the outcome's `set`").optional();
    DECK: Formulas = Key::typed("rules.deck", "Decks", FORMULAS, "decks for `draw`, such as `d{1..13:4}`, whose cards stay drawn from one try to the next").optional();
    LOOKUP: Lookups = Key::typed("rules.lookup", "Lookup", LOOKUPS, "tables that formulas call like functions; in a row, `it` is the number looked up").optional();
}

#[rustfmt::skip]
pub const SYSTEM: System = System {
    name: "custom",
    title: "Custom rules",
    credit: "the scenario's own author",
    keys: KEYS,
    measures: &[OUTCOME_COUNT, TALLY_SUM, FINAL_VALUE, ATTEMPTS],
    read: super::read,
    worked_out: None,
    choice_key: None,
    course: &[],
    starter: &[
        ("caster.mana", "10"), ("caster.dice", "5"), ("spell.casts", "6"),
        ("rules.start", "{ mana = \"caster.mana\" }"), ("rules.while", "\"mana >= 2\""),
        ("rules.roll", "{ pool = \"(caster.dice)d6\", hits = \"count(pool >= 4)\" }"),
        ("rules.outcome", "[\n  { name = \"backlash\", when = \"count(pool == 1) >= 3\", stop = true },\n  { name = \"hit\", when = \"hits >= target.ward\", set = { mana = \"mana - 2\" } },\n  { name = \"miss\", set = { mana = \"mana - 1\" } },\n]"),
    ],
    starter_sweep: ("target.ward", "\"1..5\""),
    starter_variant: "rules.roll.hits = \"count(pool >= 4) + count(pool == 6)\"",
};
