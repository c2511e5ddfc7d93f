use crate::limits;
use crate::rules::measure::{ATTEMPTS, MP_SPENT, SUCCESS, SUCCESSES};
use crate::rules::{Key, Kind, MeasureSpec, System};

pub const COLLAPSE: MeasureSpec = MeasureSpec::yes_no("collapse", "Collapse", "a cost felled the mage");
pub const EXHAUSTED: MeasureSpec = MeasureSpec::yes_no("exhausted", "Out of MP", "no MP are left, collapsed or not");
pub const MP_LEFT: MeasureSpec = MeasureSpec::amount("mp_left", "MP left", "magic points at the end");
pub const ALL_TASKS: MeasureSpec = MeasureSpec::yes_no("all_tasks", "Every task done", "every task succeeded");
pub const DICE_ROLLED: MeasureSpec = MeasureSpec::amount("dice_rolled", "Dice rolled", "dice rolled over all tasks");

const COST: Kind = Kind::Sum(&["score", "level", "dice"]);

const BOOST: Kind = Kind::Record(&[
    Key::new("name", "name", Kind::Text, "what it is called").optional(),
    Key::new("pa", "PA", Kind::Whole { least: 0, most: limits::DICE }, "added to PA, but brings no MP").or("0"),
    Key::new("mp", "MP", Kind::STATISTIC, "added to both MP and the maximum").or("0"),
    Key::new("regen", "regeneration", Kind::Roll(&[]), "MP regained before each task but the first").optional(),
]);

#[rustfmt::skip]
pub const SYSTEM: System = System {
    name: "plausible",
    title: "Plausible Magic",
    credit: "Matthew Hartley, \"Plausible Magic\"",
    keys: &[
        Key::new("caster.pa", "PA", Kind::Whole { least: 1, most: limits::DICE }, "power ability, in dice"),
        Key::new("caster.max_mp", "Maximum MP", Kind::STATISTIC, "the most MP; a necromancer has high PA and a low maximum").otherwise("PA × the die's sides, or `mp` if larger"),
        Key::new("caster.mp", "MP", Kind::STATISTIC, "magic points at the start").otherwise("`max_mp`"),
        Key::new("caster.boosts", "Boosts", Kind::list(&BOOST, 0), "magic items and sites").optional(),
        Key::new("target.level", "Level", Kind::RolledStatistic, "how implausible the task is; dice are rolled anew for each task")
            .required_for("without `levels`").excluding(&["target.levels"]),
        Key::new("target.levels", "Levels", Kind::List { of: &Kind::STATISTIC, least: 1, most: limits::CASTS as usize }, "one task for each entry, in order, in place of `level` and `spell.casts`")
            .optional().excluding(&["target.level"]),
        Key::new("spell.casts", "Tasks", Kind::CASTS, "tasks in the battle").or("1"),
        Key::new("spell.dice", "Dice", Kind::WordOrSum(&["max", "best", "optimal"], &["level", "mp", "pa"]), "how the mage picks the dice for a task").or("best"),
        Key::new("spell.collapse_penalty", "Collapse penalty", Kind::Number, "for `optimal`: how many successes a collapse is felt to cost").or("0"),
        Key::new("rules.die", "Sides of the die", Kind::Whole { least: 1, most: limits::SIDES }, "sides of each die").ruling("6", &[], "As in the article."),
        Key::new("rules.success_cost", "Cost of a success", COST, "MP paid when the score reaches the level").ruling("score", &[], "As in the article."),
        Key::new("rules.failure_cost", "Cost of a failure", COST, "MP paid when it does not").ruling("score", &[], "The article charges the score whatever the result."),
        Key::new("rules.collapse_at_zero", "Collapse at 0 MP", Kind::Flag, "whether a cost equal to the MP left also fells the mage")
            .ruling("false", &["true"], "The article fells a mage who has too few MP, and exactly enough is not too few."),
    ],
    measures: &[SUCCESS, SUCCESSES, COLLAPSE, MP_LEFT, MP_SPENT, EXHAUSTED, ALL_TASKS, ATTEMPTS, DICE_ROLLED],
    starter: &[("caster.name", "\"Calaf\""), ("caster.pa", "4"), ("caster.mp", "17"), ("spell.dice", "\"best\""), ("spell.casts", "1")],
    starter_sweep: ("target.level", "\"4..18 by 2\""),
    starter_variant: "rules.failure_cost = \"score/2\"",
};
