use super::troops::Troop;
use crate::game::measure::{ATTEMPTS, SUCCESS, SUCCESSES};
use crate::game::{MeasureSpec, Point};
use crate::keys::typed::*;
use crate::keys::{Key, System, choices, declare_keys};
use crate::limits;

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

choices! {
    pub enum Class { Magus = "magus", Magician = "magician", HedgeWizard = "hedge-wizard" }
}

choices! {
    pub enum Terrain { Open = "open", Rough = "rough", Wood = "wood", BuiltUp = "built-up" }
}

choices! {
    pub enum WaterKind { Running = "running", Still = "still" }
}

choices! {
    pub enum WaterBetween { None = "none", Running = "running", Still = "still" }
}

declare_keys! {
    CLERIC_KEYS:
    CLERIC_NAME: String = Key::typed("name", "name", TEXT, "what to call the cleric or paladin").optional();
    CLERIC_AT: Point = Key::typed("at", "position", POINT, "where the element stands");
    CLERIC_HOSTILE: bool = Key::typed("hostile", "hostile", FLAG, "whether it is on the other side").or("true");
}

declare_keys! {
    WATER_KEYS:
    WATER_NAME: String = Key::typed("name", "name", TEXT, "what to call the water").optional();
    WATER_KIND: WaterKind = Key::typed("kind", "kind", choice(), "whether it flows");
    WATER_PATH: Vec<Point> = Key::typed("path", "path", list(&POINT, 2, limits::CREATURES), "the line that it follows");
}

const ARTICLE: &str = "As in the article.";

declare_keys! {
    KEYS:
    CLASS: Class = Key::typed("caster.class", "Class", choice_also_spelt(&[("magi", "magus")]), "a magus casts any spell, a magician up to 2 PIPs, a hedge wizard 1");
    AIDES: i64 = Key::typed("caster.aides", "Aides", STATISTIC, "assisting sorcerers").or("0");
    BAD_GOING: bool = Key::typed("caster.bad_going", "Caster in bad going", FLAG, "Strike: whether the caster stands in bad going").or("false");
    CASTER_AT: Point = Key::typed("caster.at", "Caster at", POINT, "the caster's position, in paces").required_for("with a map");
    TARGET_AT: Point = Key::typed("target.at", "Target at", POINT, "the target's position; with both, the range is checked. Leave it out of a field to see where the caster can cast").optional();
    CLERIC_NEAR: bool = Key::typed("target.cleric_near", "Cleric near", FLAG, "one more hostile cleric or paladin covers the spell").or("false");
    WATER_BETWEEN: WaterBetween = Key::typed("target.water", "Water", choice(), "water between caster and target, besides any on the map").or("none");
    TROOP: Troop = Key::typed("target.troop", "Troop", choice(), "the troop type; a cleric or paladin also covers any spell cast at it").required_for("for Strike");
    TERRAIN: Terrain = Key::typed("target.terrain", "Terrain", choice(), "Strike: rough is bad going; a wood or a built-up area is bad going and cover").or("open");
    GENERAL: bool = Key::typed("target.general", "General", FLAG, "Strike: whether the target is a general").or("false");
    NEAR_STRONGHOLD: bool = Key::typed("target.near_stronghold", "Near its stronghold", FLAG, "Strike: whether a target magician is near its stronghold").or("false");
    CLERICS: Records = Key::typed("field.clerics", "Clerics", records(&record(CLERIC_KEYS), 0), "clerics and paladins on the map").optional().superseding("target.cleric_near");
    WATERS: Records = Key::typed("field.waters", "Waters", records(&record(WATER_KEYS), 0), "rivers, marshes and lakes on the map").optional();
    STRIKE: bool = Key::typed("spell.strike", "Strike", FLAG, "the Strike spell, as opposed to any other").or("false");
    PIPS: i64 = Key::typed("spell.pips", "PIPs", POSITIVE, "the spell's cost in PIPs").otherwise("2 for Strike, else 1");
    RANGE: f64 = Key::typed("spell.range", "Range (paces)", NUMBER, "the spell's range in paces, checked if both `at` are given").or("600");
    RADIUS: f64 = Key::typed("spell.radius", "Radius (paces)", NUMBER, "on a map, the area of effect around the target; not for Strike").or("0");
    CASTS: i64 = Key::typed("spell.casts", "Bounds", whole(1, limits::CASTS), "bounds, with one try in each").or("1");
    NEEDS: i64 = Key::typed("rules.needs", "Score needed", STATISTIC, "the score that gets past a cleric").ruling("5", &[], ARTICLE);
    WARD: f64 = Key::typed("rules.ward", "Cleric's reach (paces)", NUMBER, "a cleric's reach, in paces").ruling("600", &[], ARTICLE);
    MAX_AID: i64 = Key::typed("rules.max_aid", "Most aid", STATISTIC, "the most aides that count").ruling("2", &[], ARTICLE);
    MAGUS: i64 = Key::typed("rules.magus", "Magus's modifier", SIGNED, "added to a magus's roll against a cleric").ruling("1", &[], ARTICLE);
    MAGICIAN: i64 = Key::typed("rules.magician", "Magician's modifier", SIGNED, "added to a magician's roll").ruling("0", &[], ARTICLE);
    HEDGE_WIZARD: i64 = Key::typed("rules.hedge_wizard", "Hedge wizard's modifier", SIGNED, "added to a hedge wizard's roll").ruling("-1", &[], ARTICLE);
    FRIENDLY_CLERICS_COVER: bool = Key::typed("rules.friendly_clerics_cover", "Friendly clerics cover", FLAG, "whether the caster's own clerics hinder spells other than Strike")
        .ruling("false", &["true"], "The rule names any cleric, but the sentences after it speak of hostile ones.");
    ROLL_PER_CLERIC: bool = Key::typed("rules.roll_per_cleric", "A roll for each cleric", FLAG, "whether each covering cleric calls for a roll of its own")
        .ruling("false", &["true"], "The article describes one roll.");
    ROLL_PIPS: bool = Key::typed("rules.roll_pips", "Roll for PIPs", FLAG, "whether each bound's d6 must reach the PIPs plus aid before there is a try")
        .ruling("false", &["true"], "The odds are those of a spell once it is tried.");
    STILL_WATER_HINDERS_STRIKE: bool = Key::typed("rules.still_water_hinders_strike", "Still water hinders Strike", FLAG, "whether still water also gives a Strike's target +2")
        .ruling("false", &["true"], "The article frees spells from still water; the base game's sheets do not say which water.");
    COVER_STACKS: bool = Key::typed("rules.cover_stacks", "Cover stacks", FLAG, "whether the +2 for water or a cleric adds to the +2 for a wood or buildings")
        .ruling("true", &["false"], "They are listed apart, but this is unconfirmed: two fan sheets merge them.");
}

#[rustfmt::skip]
pub const SYSTEM: System = System {
    name: "hott",
    title: "Hordes of the Things sorcery",
    credit: "Timothy C. Bateson, \"An Inadvertent Omission\", for Hordes of the Things (Wargames Research Group)",
    keys: KEYS,
    measures: &[SUCCESS, SUCCESSES, DISRUPTED, DESTROYED, ENSORCELLED, FLED, RECOILS, CASTER_LOST, PIPS_SPENT, ATTEMPTS],
    read: super::read,
    worked_out: None,
    choice_key: None,
    course: &[],
    starter: &[("caster.class", "\"magician\""), ("target.cleric_near", "true"), ("spell.pips", "1"), ("spell.casts", "1")],
    starter_sweep: ("caster.aides", "\"0..2\""),
    starter_variant: "rules.needs = 4",
};
