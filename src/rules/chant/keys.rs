use crate::limits;
use crate::rules::measure::{ATTEMPTS, EXHAUSTED, MP_SPENT, SUCCESS, SUCCESSES};
use crate::rules::{Key, Kind, MeasureSpec as Spec, System, runequest};

pub const ROUNDS: Spec = Spec::amount("rounds", "Rounds", "melee rounds of skill rolls and chanting");
pub const HEALED: Spec = Spec::amount("healed", "Points healed", "Cure: points healed, up to the damage");
pub const HEALING_ROUNDS: Spec =
    Spec::amount("healing_rounds", "Rounds of healing", "Cure: for each chant, points healed ÷ CON, rounded up");
pub const FULLY_HEALED: Spec = Spec::yes_no("fully_healed", "Fully healed", "Cure, if `damage` is given: none is left");
pub const DESTROYED: Spec = Spec::amount(
    "destroyed",
    "Undead destroyed",
    "Reduce Undead: creatures destroyed; `destroyed.NAME` counts one entry",
);
pub const STUNNED: Spec =
    Spec::amount("stunned", "Undead stunned", "Reduce Undead: creatures stunned; also `stunned.NAME`");
pub const ROUTED: Spec = Spec::amount("routed", "Undead routed", "Reduce Undead: creatures routed; also `routed.NAME`");
pub const STANDING: Spec =
    Spec::amount("standing", "Undead standing", "Reduce Undead: all the others; also `standing.NAME`");
pub const CLEARED: Spec = Spec::yes_no("cleared", "None standing", "Reduce Undead: no creature is left standing");
pub const STUN_ROUNDS: Spec =
    Spec::amount("stun_rounds", "Rounds stunned", "Reduce Undead: if any is stunned, `attention` plus one roll");
pub const AFFECTED: Spec =
    Spec::amount("affected", "People affected", "Bless and Protect: people reached, up to `count`");
pub const DURATION: Spec =
    Spec::amount("duration", "Duration (rounds)", "Bless, Protect and Virtue: rounds that it lasts");
pub const BONUS: Spec = Spec::amount("bonus", "Bonus", "X for Bless and Protect, 2X for Trait, X² for Virtue");
pub const BONUS_PERCENT: Spec = Spec::amount("bonus_percent", "Bonus in percent", "Bless and Virtue: 5X");
pub const HOURS: Spec = Spec::amount("hours", "Hours", "Trait: X, the hours of the full bonus");
pub const LATER_BONUS: Spec = Spec::amount("later_bonus", "Later bonus", "Trait: X, the bonus after those hours");
pub const DAYS: Spec = Spec::amount("days", "Days", "Trait: X, the days of the later bonus");
pub const PURIFIED: Spec = Spec::amount("purified", "SIZ purified", "Purify: SIZ purified, up to `siz`");
pub const FULLY_PURIFIED: Spec =
    Spec::yes_no("fully_purified", "Fully purified", "Purify, if `siz` is given: none is left");
pub const CURED: Spec =
    Spec::yes_no("cured", "Cured", "Cure Disease: a chant worked at a level that reaches the severity");
pub const REGENERATED: Spec =
    Spec::amount("regenerated", "Points regenerated", "Regenerate: points restored in a season");
pub const POW_LOST: Spec = Spec::amount("pow_lost", "POW lost", "Regenerate: half the patient's cost, rounded up");
pub const CON_LOST: Spec = Spec::amount("con_lost", "CON lost", "Regenerate: the rest of that cost");

const PATRON: Kind = Kind::Record(&[
    Key::new("name", "name", Kind::Text, "the saint, angel or hero").optional(),
    Key::new("traits", "traits", Kind::List { of: &Kind::Text, least: 0, most: 5 }, "up to five traits").optional(),
    Key::new("virtue", "virtue", Kind::Text, "the one virtue, attribute or skill").optional(),
]);

const UNDEAD: Kind = Kind::Record(&[
    Key::new("name", "name", Kind::Text, "what these creatures are called"),
    Key::new("count", "count", Kind::Whole { least: 1, most: limits::CREATURES }, "how many there are").or("1"),
    Key::new("pow", "POW", Kind::RolledStatistic, "rolled for each creature at the start, and at least 1"),
]);

const EFFECT: Kind = Kind::choice(&[
    "cure",
    "reduce-undead",
    "bless",
    "protect",
    "trait",
    "virtue",
    "purify",
    "cure-disease",
    "regenerate",
]);
const ARTICLE: &str = "As in the article.";
const FOR_UNDEAD: &str = "for Reduce Undead";

#[rustfmt::skip]
pub const SYSTEM: System = System {
    name: "chant",
    title: "Clerical Chant",
    credit: runequest::CREDIT,
    keys: &[
        Key::new("caster.skill", "Chant skill (%)", Kind::Percent, "the chanting skill"),
        runequest::MP,
        runequest::RESERVE,
        Key::new("caster.staff_pow", "POW in the staff", Kind::STATISTIC, "POW bound into the staff; a level needs its own square"),
        Key::new("caster.pow", "Chanter's POW", Kind::STATISTIC, "the POW that undead must overcome to stand").required_for(FOR_UNDEAD),
        Key::new("caster.free_int", "FREE INT", Kind::STATISTIC, "the highest level that the chanter can hold in mind").optional(),
        Key::new("caster.attuned", "Staff attuned", Kind::Flag, "whether the staff is attuned to the chanter").or("true"),
        Key::new("caster.patron", "Patron", PATRON, "limits what Trait and Virtue can be chanted for").optional(),
        Key::new("target.con", "CON", Kind::POSITIVE, "points that the patient can heal in a round").required_for("for Cure"),
        Key::new("target.damage", "Damage", Kind::POSITIVE, "Cure: the points to heal").optional(),
        Key::new("target.count", "People present", Kind::POSITIVE, "Bless and Protect: the people present").optional(),
        Key::new("target.siz", "SIZ", Kind::POSITIVE, "Purify: the SIZ that is tainted").optional(),
        Key::new("target.severity", "Severity", Kind::choice(&["mild", "acute", "serious", "terminal", "incurable"]), "Cure Disease: these need levels 2 to 6, in that order").required_for("for Cure Disease"),
        Key::new("target.undead", "Undead", Kind::list(&UNDEAD, 1), "the creatures").required_for(FOR_UNDEAD),
        Key::new("target.distance", "Distance (metres)", Kind::Number, "Reduce Undead: metres to the creatures; the range is level × POW in the staff").or("0"),
        Key::new("spell.effect", "Effect", EFFECT, "what is chanted for"),
        Key::new("spell.level", "Level", Kind::POSITIVE, "the level of effect; `X` in formulas"),
        Key::new("spell.casts", "Tries allowed", Kind::CASTS, "the most tries").or("1"),
        Key::new("spell.attention", "Attention (rounds)", Kind::STATISTIC, "rounds for which the chant is kept up afterwards").or("0"),
        Key::new("spell.quality", "Quality", Kind::Text, "the trait or virtue chanted for").optional(),
        Key::new("spell.order", "Order", Kind::choice(&["random", "listed", "weakest", "strongest"]), "Reduce Undead: whom a chant reaches first, by present POW; ties go in listed order").or("random"),
        Key::new("rules.chant_rounds", "Rounds of chanting", Kind::ROLL_OF_X, "rounds of chanting after the skill roll").ruling("Xd2", &["X*d2"], "The article gives a d2 for each level."),
        Key::new("rules.cost", "Cost of a chant", Kind::SUM_OF_X, "MP for a chant that succeeds").ruling("X", &[], ARTICLE),
        Key::new("rules.failure_cost", "Cost of a failure", Kind::SUM_OF_X, "MP for a failed skill roll").ruling("0", &["1"], "The article has MP paid only at the end of a chant."),
        Key::new("rules.cure", "Cure roll", Kind::ROLL_OF_X, "points healed").ruling("Xd(2*X)", &[], ARTICLE),
        Key::new("rules.reduction", "POW lost", Kind::ROLL_OF_X, "POW that a creature loses").ruling("XdX", &[], ARTICLE),
        Key::new("rules.undead_targets", "Undead reached", Kind::ROLL_OF_X, "creatures that a chant reaches").ruling("dX", &[], ARTICLE),
        Key::new("rules.sharing", "Sharing", Kind::choice(&["one-roll", "roll-each", "pool"]), "each creature loses the one roll, or a roll of its own, or an even share of one roll")
            .ruling("one-roll", &["roll-each", "pool"], "The article names one roll and does not speak of dividing it."),
        Key::new("rules.drain_lasts", "Drain lasts", Kind::Flag, "whether lost POW stays lost for the next chant")
            .ruling("true", &["false"], "The article has even a creature that stands left with less POW."),
        Key::new("rules.routed_leave", "The routed leave", Kind::Flag, "whether routed creatures are beyond later chants")
            .ruling("true", &["false"], "The article sends them out of range."),
        Key::new("rules.destroyed_at_zero", "Destroyed at 0 POW", Kind::Flag, "whether exactly 0 POW destroys, and does not stun")
            .ruling("false", &["true"], "The article stuns at 0."),
        Key::new("rules.stun_rounds", "Rounds of stun", Kind::ROLL_OF_X, "rounds that a stun outlasts the chanter's attention").ruling("XdX", &[], ARTICLE),
        Key::new("rules.bless_targets", "People blessed", Kind::ROLL_OF_X, "people blessed").ruling("dX", &[], ARTICLE),
        Key::new("rules.protect_targets", "People protected", Kind::ROLL_OF_X, "people protected").ruling("XdX", &[], ARTICLE),
        Key::new("rules.duration", "Duration roll", Kind::ROLL_OF_X, "rounds that Bless and Protect last").ruling("XdX", &[], ARTICLE),
        Key::new("rules.purify", "Purify amount", Kind::ROLL_OF_X, "SIZ purified").ruling("X*X", &[], ARTICLE),
        Key::new("rules.regenerate", "Points regenerated", Kind::ROLL_OF_X, "points regenerated")
            .ruling("X-1", &["X"], "The article's rule; its example restores 6 at level 6, which would be `X`."),
        Key::new("rules.regenerate_cost", "Cost of regenerating", Kind::ROLL_OF_X, "POW and CON that the patient loses").ruling("X-3", &[], ARTICLE),
        runequest::AUTOMATIC,
        runequest::AUTOMATIC_RESISTANCE,
    ],
    measures: &[
        SUCCESS, SUCCESSES, EXHAUSTED, MP_SPENT, ROUNDS, ATTEMPTS, HEALED, HEALING_ROUNDS, FULLY_HEALED, DESTROYED, STUNNED, ROUTED, STANDING,
        CLEARED, STUN_ROUNDS, AFFECTED, DURATION, BONUS, BONUS_PERCENT, HOURS, LATER_BONUS, DAYS, PURIFIED, FULLY_PURIFIED, CURED, REGENERATED,
        POW_LOST, CON_LOST,
    ],
    starter: &[
        ("caster.name", "\"Sister Maud\""), ("caster.skill", "70"), ("caster.pow", "16"), ("caster.mp", "16"), ("caster.staff_pow", "25"),
        ("target.undead", "[\n  { name = \"skeleton\", count = 3, pow = 4 },\n  { name = \"ghoul\", pow = \"2d6+6\" },\n]"),
        ("spell.effect", "\"reduce-undead\""), ("spell.casts", "2"),
    ],
    starter_sweep: ("spell.level", "\"1..5\""),
    starter_variant: "rules.reduction = \"Xd6\"",
};
