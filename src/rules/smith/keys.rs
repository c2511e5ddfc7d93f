use crate::game::MeasureSpec;
use crate::game::measure::{ATTEMPTS, EXHAUSTED, MP_LEFT, MP_SPENT, SUCCESSES};
use crate::keys::typed::*;
use crate::keys::{Key, System, choices, declare_keys};
use crate::limits;
use crate::rules::runequest;

pub const SUCCESS: MeasureSpec = MeasureSpec::yes_no("success", "Success", "the spell was forged in");
pub const HOURS: MeasureSpec = MeasureSpec::amount("hours", "Hours", "time at the forge");
pub const POINTS_LOST: MeasureSpec =
    MeasureSpec::amount("points_lost", "Points lost", "points that passed into the item");
pub const PERMANENT: MeasureSpec =
    MeasureSpec::amount("permanent", "Permanent intensity", "the item's lasting intensity");
pub const DISCHARGES: MeasureSpec =
    MeasureSpec::amount("discharges", "Discharges", "contacts that discharged the spell");
pub const EFFECTIVE: MeasureSpec =
    MeasureSpec::amount("effective", "Effective discharges", "discharges that overcame the target");

const PLACEHOLDER: &str = "A placeholder: the article gives no times.";

choices! {
    pub enum Forge { D100 = "d100", D50 = "d50", D20 = "d20", D10 = "d10" }
}

choices! {
    pub enum Medium { Item = "item", Air = "air" }
}

choices! {
    pub enum ForgeHelps { Smithing = "smithing", All = "all" }
}

const FORGE_SPELLINGS: &[(&str, &str)] =
    &[("d%", "d100"), ("1d100", "d100"), ("1d50", "d50"), ("1d20", "d20"), ("1d10", "d10")];

declare_keys! {
    KEYS:
    SMITHING: i64 = Key::typed("caster.smithing", "Smithing (%)", PERCENT, "the smithing skill").required_for("for an item");
    CEREMONY: i64 = Key::typed("caster.ceremony", "Ceremony (%)", PERCENT, "the ceremony skill").required_for("for an item");
    ENCHANT: i64 = Key::typed("caster.enchant", "Enchant (%)", PERCENT, "the enchant skill").required_for("for an item");
    SORCERY: i64 = Key::typed("caster.sorcery", "Sorcery (%)", PERCENT, "the chance of this spell at this intensity");
    SMITH_POW: i64 = Key::typed("caster.pow", "Smith's POW", STATISTIC, "the smith's POW, after any sacrifice of the smith's own");
    MP: i64 = runequest::MP;
    RESERVE: i64 = runequest::RESERVE;
    FORGE: Forge = Key::typed("caster.forge", "Forge", choice_also_spelt(FORGE_SPELLINGS),
        "the die for the smithing roll; any but `d100` is a properly hearthed forge").or("d100");
    TARGET_POW: i64 = Key::typed("target.pow", "Target's POW", STATISTIC, "the POW that each discharge must overcome");
    INTENSITY: i64 = Key::typed("spell.intensity", "Intensity", POSITIVE, "the spell's intensity, and its cost in MP");
    TRIES: i64 = Key::typed("spell.tries", "Tries allowed", CAST_COUNT, "the most tries").or("1");
    MEDIUM: Medium = Key::typed("spell.medium", "Medium", choice(), "an item, or the air and earth of the smith's own forge").or("item");
    EXISTING: i64 = Key::typed("spell.existing", "Existing intensity", STATISTIC, "permanent intensity already in an item that is reforged").or("0");
    SACRIFICE: i64 = Key::typed("spell.sacrifice", "Sacrifice", STATISTIC, "points of POW, CON and the like offered to make the spell last").or("0");
    DONOR_CEREMONY: i64 = Key::typed("spell.donor_ceremony", "Donor's ceremony (%)", PERCENT, "the ceremony skill of a donor other than the smith").optional();
    WIELDER_POW: i64 = Key::typed("spell.wielder_pow", "Wielder's POW", STATISTIC, "the POW behind every discharge but the smith's first").otherwise("`caster.pow`");
    CONTACTS: i64 = Key::typed("spell.contacts", "Contacts", whole(0, limits::CASTS), "hits that the item then makes").or("1");
    FORGE_HELPS: ForgeHelps = Key::typed("rules.forge_helps", "Forge helps", choice(), "whether the forge's die serves for the smithing roll or for all four")
        .ruling("smithing", &["all"], "The article mentions the smaller die only for the smithing roll.");
    FAILURE_COST: Written = Key::typed("rules.failure_cost", "Cost of a failure", SUM_OF_X, "MP for a failed sorcery roll; `X` is the intensity")
        .ruling("1", &["0", "X"], "The article is silent.");
    REFORGING_PAYS_ALL: bool = Key::typed("rules.reforging_pays_all", "Reforging pays all", FLAG, "whether a reforging needs and costs the whole intensity, or only what it adds (at least 1)")
        .ruling("true", &["false"], "The article has a sword reforged for the time and cost of the spell.");
    SMITHING_HOURS: i64 = Key::typed("rules.smithing_hours", "Smithing hours", STATISTIC, "hours for a smithing roll").ruling("8", &[], PLACEHOLDER);
    CEREMONY_HOURS: i64 = Key::typed("rules.ceremony_hours", "Ceremony hours", STATISTIC, "hours for a ceremony roll").ruling("1", &[], PLACEHOLDER);
    ENCHANT_HOURS: i64 = Key::typed("rules.enchant_hours", "Enchant hours", STATISTIC, "hours for an enchant roll").ruling("1", &[], PLACEHOLDER);
    AUTOMATIC: i64 = runequest::AUTOMATIC;
    AUTOMATIC_RESISTANCE: i64 = runequest::AUTOMATIC_RESISTANCE;
}

#[rustfmt::skip]
pub const SYSTEM: System = System {
    name: "smith",
    title: "Smith Magic",
    credit: runequest::CREDIT,
    keys: KEYS,
    measures: &[SUCCESS, HOURS, EFFECTIVE, DISCHARGES, PERMANENT, POINTS_LOST, EXHAUSTED, MP_SPENT, MP_LEFT, ATTEMPTS, SUCCESSES],
    read: super::read,
    worked_out: None,
    choice_key: None,
    course: &[],
    starter: &[
        ("caster.smithing", "40"), ("caster.ceremony", "60"), ("caster.enchant", "50"), ("caster.sorcery", "60"), ("caster.pow", "14"),
        ("caster.mp", "10"), ("target.pow", "12"), ("spell.intensity", "5"), ("spell.tries", "3"),
    ],
    starter_sweep: ("caster.forge", "[\"d100\", \"d50\", \"d20\", \"d10\"]"),
    starter_variant: "rules.forge_helps = \"all\"",
};
