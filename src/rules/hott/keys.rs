use super::strike::TROOP_NAMES;
use crate::limits;
use crate::rules::measure::{ATTEMPTS, SUCCESS, SUCCESSES};
use crate::rules::{Key, Kind, MeasureSpec, System};

pub const DISRUPTED: MeasureSpec =
    MeasureSpec::amount("disrupted", "Tries disrupted", "tries that failed; not for Strike");
pub const PIPS_SPENT: MeasureSpec =
    MeasureSpec::amount("pips_spent", "PIPs spent", "the spell's PIPs plus aid, for each try");
pub const DESTROYED: MeasureSpec = MeasureSpec::yes_no("destroyed", "Destroyed", "Strike: the target was destroyed");
pub const ENSORCELLED: MeasureSpec =
    MeasureSpec::yes_no("ensorcelled", "Ensorcelled", "Strike: the target was ensorcelled");
pub const FLED: MeasureSpec = MeasureSpec::yes_no("fled", "Fled", "Strike: the target fled");
pub const RECOILS: MeasureSpec = MeasureSpec::amount("recoils", "Recoils", "Strike: how often the target recoiled");
pub const CASTER_LOST: MeasureSpec = MeasureSpec::yes_no("caster_lost", "Caster lost", "Strike: the caster was lost");

const CLERIC: Kind = Kind::Record(&[
    Key::new("name", "name", Kind::Text, "what to call the cleric or paladin").optional(),
    Key::new("at", "position", Kind::Point, "where the element stands"),
    Key::new("hostile", "hostile", Kind::Flag, "whether it is on the other side").or("true"),
]);

const WATER: Kind = Kind::Record(&[
    Key::new("name", "name", Kind::Text, "what to call the water").optional(),
    Key::new("kind", "kind", Kind::choice(&["running", "still"]), "whether it flows"),
    Key::new("path", "path", Kind::list(&Kind::Point, 2), "the line that it follows"),
]);

const CLASS: Kind = Kind::Choice(&["magus", "magician", "hedge-wizard"], &[("magi", "magus")]);
const ARTICLE: &str = "As in the article.";

#[rustfmt::skip]
pub const SYSTEM: System = System {
    name: "hott",
    title: "Hordes of the Things sorcery",
    credit: "Timothy C. Bateson, \"An Inadvertent Omission\", for Hordes of the Things (Wargames Research Group)",
    keys: &[
        Key::new("caster.class", "Class", CLASS, "a magus casts any spell, a magician up to 2 PIPs, a hedge wizard 1"),
        Key::new("caster.aides", "Aides", Kind::STATISTIC, "assisting sorcerers").or("0"),
        Key::new("caster.bad_going", "Caster in bad going", Kind::Flag, "Strike: whether the caster stands in bad going").or("false"),
        Key::new("caster.at", "Caster at", Kind::Point, "the caster's position, in paces").required_for("with a map"),
        Key::new("target.at", "Target at", Kind::Point, "the target's position; with both, the range is checked").required_for("with a map"),
        Key::new("target.cleric_near", "Cleric near", Kind::Flag, "one more hostile cleric or paladin covers the spell").or("false"),
        Key::new("target.water", "Water", Kind::choice(&["none", "running", "still"]), "water between caster and target, besides any on the map").or("none"),
        Key::new("target.troop", "Troop", Kind::choice(&TROOP_NAMES), "the troop type; a cleric or paladin also covers any spell cast at it").required_for("for Strike"),
        Key::new("target.terrain", "Terrain", Kind::choice(&["open", "rough", "wood", "built-up"]), "Strike: rough is bad going; a wood or a built-up area is bad going and cover").or("open"),
        Key::new("target.general", "General", Kind::Flag, "Strike: whether the target is a general").or("false"),
        Key::new("target.near_stronghold", "Near its stronghold", Kind::Flag, "Strike: whether a target magician is near its stronghold").or("false"),
        Key::new("field.clerics", "Clerics", Kind::list(&CLERIC, 0), "clerics and paladins on the map").optional(),
        Key::new("field.waters", "Waters", Kind::list(&WATER, 0), "rivers, marshes and lakes on the map").optional(),
        Key::new("spell.strike", "Strike", Kind::Flag, "the Strike spell, as opposed to any other").or("false"),
        Key::new("spell.pips", "PIPs", Kind::POSITIVE, "the spell's cost in PIPs").otherwise("2 for Strike, else 1"),
        Key::new("spell.range", "Range (paces)", Kind::Number, "the spell's range in paces, checked if both `at` are given").or("600"),
        Key::new("spell.radius", "Radius (paces)", Kind::Number, "on a map, the area of effect around the target; not for Strike").or("0"),
        Key::new("spell.casts", "Bounds", Kind::Whole { least: 1, most: limits::CASTS }, "bounds, with one try in each").or("1"),
        Key::new("rules.needs", "Score needed", Kind::STATISTIC, "the score that gets past a cleric").ruling("5", &[], ARTICLE),
        Key::new("rules.ward", "Cleric's reach (paces)", Kind::Number, "a cleric's reach, in paces").ruling("600", &[], ARTICLE),
        Key::new("rules.max_aid", "Most aid", Kind::STATISTIC, "the most aides that count").ruling("2", &[], ARTICLE),
        Key::new("rules.magus", "Magus's modifier", Kind::SIGNED, "added to a magus's roll against a cleric").ruling("1", &[], ARTICLE),
        Key::new("rules.magician", "Magician's modifier", Kind::SIGNED, "added to a magician's roll").ruling("0", &[], ARTICLE),
        Key::new("rules.hedge_wizard", "Hedge wizard's modifier", Kind::SIGNED, "added to a hedge wizard's roll").ruling("-1", &[], ARTICLE),
        Key::new("rules.friendly_clerics_cover", "Friendly clerics cover", Kind::Flag, "whether the caster's own clerics hinder spells other than Strike")
            .ruling("false", &["true"], "The rule names any cleric, but the sentences after it speak of hostile ones."),
        Key::new("rules.roll_per_cleric", "A roll for each cleric", Kind::Flag, "whether each covering cleric calls for a roll of its own")
            .ruling("false", &["true"], "The article describes one roll."),
        Key::new("rules.roll_pips", "Roll for PIPs", Kind::Flag, "whether each bound's d6 must reach the PIPs plus aid before there is a try")
            .ruling("false", &["true"], "The odds are those of a spell once it is tried."),
        Key::new("rules.still_water_hinders_strike", "Still water hinders Strike", Kind::Flag, "whether still water also gives a Strike's target +2")
            .ruling("false", &["true"], "The article frees spells from still water; the base game's sheets do not say which water."),
        Key::new("rules.cover_stacks", "Cover stacks", Kind::Flag, "whether the +2 for water or a cleric adds to the +2 for a wood or buildings")
            .ruling("true", &["false"], "They are listed apart, but this is unconfirmed: two fan sheets merge them."),
    ],
    measures: &[SUCCESS, SUCCESSES, DISRUPTED, DESTROYED, ENSORCELLED, FLED, RECOILS, CASTER_LOST, PIPS_SPENT, ATTEMPTS],
    starter: &[("caster.class", "\"magician\""), ("target.cleric_near", "true"), ("spell.pips", "1"), ("spell.casts", "1")],
    starter_sweep: ("caster.aides", "\"0..2\""),
    starter_variant: "rules.needs = 4",
};
