//! The keys that every scenario file has, whatever its system. The schema and the manual's tables come from here.

pub use crate::keys::NUMBER;
use crate::keys::{Key, Kind};
use crate::limits;

/// The tables that hold a cell's keys.
pub const TABLES: [&str; 6] = ["caster", "target", "spell", "field", "rules", "numbers"];

/// The keys of a cell that stand at the top of a file. Each is a list of entries, or names a spreadsheet of them.
pub const ROSTERS: [&str; 2] = ["party", "foes"];

pub const TRIALS: Kind = Kind::Whole { least: 1, most: limits::TRIALS };
pub const SEED: Kind = Kind::Whole { least: 0, most: i64::MAX };
const WORDS: Kind = Kind::list(&Kind::Text, 0);
/// A table that is read by other means than its kind.
const OWN: Kind = Kind::Record(&[]);

const fn key(name: &'static str, kind: Kind, about: &'static str) -> Key {
    Key::new(name, name, kind, about)
}

pub const NAMES: [Key; 2] = [
    Key::new("caster.name", "Caster", Kind::Text, "what tables and charts call the caster").otherwise("`caster`"),
    Key::new("target.name", "Target", Kind::Text, "what tables and charts call the target").otherwise("`target`"),
];

pub const TOP: &[Key] = &[
    key("system", Kind::Text, "the rules to use, as listed by `spellodds rules`"),
    key("title", Kind::Text, "the report's title").otherwise("the system's title"),
    key("notes", Kind::Text, "Markdown for the report and the booklet; a blank line starts a paragraph").optional(),
    key("trials", TRIALS, "trials for each cell; with `precision`, the most").otherwise("1,000,000"),
    key("precision", Kind::Text, "such as `\"0.1%\"`: simulate until every chance is known this closely").optional(),
    key("seed", SEED, "picks the random dice").or("1"),
    key("base", Kind::Text, "what to call the unchanged file beside its variants").otherwise("`base`"),
    key("caster", OWN, "one `[caster]`, several named `[[caster]]`, or a spreadsheet: `\"mages.csv\"`").optional(),
    key("target", OWN, "one `[target]`, several named `[[target]]`, or a spreadsheet").optional(),
    key("party", OWN, "in an encounter, several named `[[party]]`, or a spreadsheet").optional(),
    key("foes", OWN, "in an encounter, several named `[[foes]]`, or a spreadsheet").optional(),
    key("spell", OWN, "what is cast").optional(),
    key("field", OWN, "the map").optional(),
    key("rules", OWN, "rulings and house rules").optional(),
    key("numbers", OWN, "whole numbers of your own naming, which any formula can read").optional(),
    key("measures", OWN, "measures of your own naming, each with its formula").optional(),
    key("variant", OWN, "a named set of changes, run beside the unchanged file").optional(),
    key("sweep", OWN, "keys, each with the values to try").optional(),
    key("tune", OWN, "keys, each with the values for `tune` to try").optional(),
    key("table", Kind::list(&Kind::Record(TABLE), 0), "a table to make").optional(),
    key("chart", Kind::list(&Kind::Record(CHART), 0), "a chart to draw").optional(),
    key("solve", Kind::list(&Kind::Record(SOLVE), 0), "a question of the form \"which value gives this?\"").optional(),
    key("expect", Kind::list(&Kind::Record(EXPECT), 0), "a balance goal that must hold").optional(),
];

const NAME: Key = key("name", Kind::Text, "gives the file its name").otherwise("made from the title");
const TITLE: Key = key("title", Kind::Text, "the heading").otherwise("made from the measures and axes");
const MEASURES: Key = key("measures", WORDS, "one or a list; each may be a formula, such as `destroyed>=3`")
    .otherwise("the headline ones");
const DECIMALS: Key =
    key("decimals", Kind::Whole { least: 0, most: 8 }, "decimal places").otherwise("1 for a chance, 2 for an amount");

pub const TABLE: &[Key] = &[
    NAME,
    TITLE,
    key("kind", Kind::choice(&["odds", "plan"]), "`plan` prints best play or a learned plan, for a player")
        .otherwise("`odds`"),
    MEASURES,
    key("rows", WORDS, "the axis, or axes, down the side").otherwise("those that vary"),
    key("columns", WORDS, "the axis, or axes, across the top").otherwise("the measures"),
    DECIMALS,
];

pub const CHART: &[Key] = &[
    NAME,
    TITLE,
    key("kind", Kind::choice(&["line", "bar", "stacked", "heatmap", "distribution", "course"]), "the kind of chart")
        .otherwise("`line` along numbers, else `bar`"),
    MEASURES,
    key("x", Kind::Text, "the axis along the bottom; a `distribution` has the measure's values there")
        .otherwise("the longest"),
    key("series", WORDS, "the axis, or axes, with a line or bar for each value; a heat map's rows").optional(),
];

pub const SOLVE: &[Key] = &[
    NAME,
    TITLE,
    key("for", Kind::Text, "the key to find, such as `target.level`"),
    key("over", WORDS, "the values to try, such as `\"1..30\"`"),
    key("measure", Kind::Text, "the measure that should meet the goals"),
    key("goals", WORDS, "one or a list, such as `\"75%\"`, `\">=90%\"` or `2.5`"),
    DECIMALS,
];

pub const EXPECT: &[Key] = &[
    key("measure", Kind::Text, "the measure to judge"),
    key("min", Kind::Text, "the least allowed, such as `\"60%\"` or `2.5`").optional(),
    key("max", Kind::Text, "the most allowed").optional(),
    key("near", WORDS, "the value to come near; with `along`, a list of them").optional(),
    key("along", Kind::Text, "the axis that has one `near` for each of its values").optional(),
    key(
        "within",
        Kind::Text,
        "how near will do: points of chance, or for an amount a plain number or a share of the goal (of 1, if the goal is smaller)",
    )
    .otherwise("`\"5%\"`"),
    key("best", Kind::choice(&["highest", "lowest"]), "for `tune`: which is best, of the candidates that meet the other goals").optional(),
    key("where", OWN, "axes, each with the value, list or range to judge").otherwise("every cell"),
];

/// The remedy for a top-level key that was typed under some table's heading.
pub fn belongs_at_top(folded: &str) -> Option<String> {
    let is_single = |key: &&Key| !matches!(key.kind, Kind::Record(_) | Kind::List { .. });
    let key = TOP.iter().filter(is_single).find(|key| key.path == folded)?;
    Some(format!("`{}` belongs at the top of the file, above the first heading in brackets", key.path))
}
