use crate::game::MeasureSpec;
use crate::game::measure::{ATTEMPTS, MP_LEFT, MP_SPENT, SUCCESS, SUCCESSES};
use crate::keys::typed::*;
use crate::keys::{Key, System, aim, choices, declare_keys};
use crate::limits;

pub const COLLAPSE: MeasureSpec = MeasureSpec::yes_no("collapse", "Collapse", "a cost felled the mage");
pub const EXHAUSTED: MeasureSpec = MeasureSpec::yes_no("exhausted", "Out of MP", "no MP are left, collapsed or not");
pub const ALL_TASKS: MeasureSpec = MeasureSpec::yes_no("all_tasks", "Every task done", "every task succeeded");
pub const DICE_ROLLED: MeasureSpec = MeasureSpec::amount("dice_rolled", "Dice rolled", "dice rolled over all tasks");

choices! {
    pub enum DiceWord { Max = "max", Best = "best", Optimal = "optimal", Learned = "learned" }
}

const PICKING: Takes<WordOr<DiceWord>> = word_or_sum_of(&["level", "mp", "pa"]);
const COST: Takes<Written> = sum_of(&["score", "level", "dice"]);

declare_keys! {
    BOOST_KEYS:
    BOOST_NAME: String = Key::typed("name", "name", TEXT, "what it is called").optional();
    BOOST_PA: i64 = Key::typed("pa", "PA", whole(0, limits::DICE), "added to PA, but brings no MP").or("0");
    BOOST_MP: i64 = Key::typed("mp", "MP", STATISTIC, "added to both MP and the maximum").or("0");
    BOOST_REGEN: Written = Key::typed("regen", "regeneration", roll_of(&[]), "MP regained before each task but the first").optional();
}

declare_keys! {
    KEYS:
    PA: i64 = Key::typed("caster.pa", "PA", whole(1, limits::DICE), "power ability, in dice");
    MAX_MP: i64 = Key::typed("caster.max_mp", "Maximum MP", STATISTIC, "the most MP; a necromancer has high PA and a low maximum").otherwise("PA × the die's sides, or `mp` if larger");
    MP: i64 = Key::typed("caster.mp", "MP", STATISTIC, "magic points at the start").otherwise("`max_mp`");
    BOOSTS: Records = Key::typed("caster.boosts", "Boosts", records(&record(BOOST_KEYS), 0), "magic items and sites").optional();
    LEVEL: Written = Key::typed("target.level", "Level", ROLLED_STATISTIC, "how implausible the task is; dice are rolled anew for each task")
        .required_for("without `levels`").excluding(&["target.levels"]);
    LEVELS: Vec<Written> = Key::typed("target.levels", "Levels", list(&ROLLED_STATISTIC, 1, limits::CASTS), "one task for each entry, in order, in place of `level` and `spell.casts`; dice are rolled when their task comes")
        .optional().excluding(&["target.level"]);
    CASTS: i64 = Key::typed("spell.casts", "Tasks", CAST_COUNT, "tasks in the battle").or("1");
    DICE: ChanceOr<WordOr<DiceWord>> = Key::typed("spell.dice", "Dice", chance_or(&PICKING), "how the mage picks the dice for a task").or("best");
    AIM: String = aim::key("`successes`, less the penalty for a collapse");
    COLLAPSE_PENALTY: f64 = Key::typed("spell.collapse_penalty", "Collapse penalty", NUMBER, "for `optimal` with no `aim`: how many successes a collapse is felt to cost").or("0");
    DIE: i64 = Key::typed("rules.die", "Sides of the die", whole(1, limits::SIDES), "sides of each die").ruling("6", &[], "As in the article.");
    SUCCESS_COST: Written = Key::typed("rules.success_cost", "Cost of a success", COST, "MP paid when the score reaches the level").ruling("score", &[], "As in the article.");
    FAILURE_COST: Written = Key::typed("rules.failure_cost", "Cost of a failure", COST, "MP paid when it does not").ruling("score", &[], "The article charges the score whatever the result.");
    COLLAPSE_AT_ZERO: bool = Key::typed("rules.collapse_at_zero", "Collapse at 0 MP", FLAG, "whether a cost equal to the MP left also fells the mage")
        .ruling("false", &["true"], "The article fells a mage who has too few MP, and exactly enough is not too few.");
}

#[rustfmt::skip]
pub const SYSTEM: System = System {
    name: "plausible",
    title: "Plausible Magic",
    credit: "Matthew Hartley, \"Plausible Magic\"",
    keys: KEYS,
    measures: &[SUCCESS, SUCCESSES, COLLAPSE, MP_LEFT, MP_SPENT, EXHAUSTED, ALL_TASKS, ATTEMPTS, DICE_ROLLED],
    read: super::read,
    worked_out: Some(mp_left_out),
    choice_key: Some(DICE.path),
    course: &[],
    starter: &[("caster.name", "\"Calaf\""), ("caster.pa", "4"), ("caster.mp", "17"), ("spell.dice", "\"best\""), ("spell.casts", "1")],
    starter_sweep: ("target.level", "\"4..18 by 2\""),
    starter_variant: "rules.failure_cost = \"score/2\"",
};

/// The maximum MP, without boosts, of a mage who is given none.
pub fn usual_max_mp(pa: i64, sides: i64, mp: Option<i64>) -> i64 {
    pa.saturating_mul(sides).max(mp.unwrap_or(0))
}

/// The value of `mp` or `max_mp` where the cell leaves it out.
fn mp_left_out(path: &str, number: &mut dyn FnMut(&str) -> Option<i64>) -> Option<i64> {
    if ![MP.path, MAX_MP.path].contains(&path) {
        return None;
    }
    number(MAX_MP.path).or_else(|| Some(usual_max_mp(number(PA.path)?, number(DIE.path)?, number(MP.path))))
}
