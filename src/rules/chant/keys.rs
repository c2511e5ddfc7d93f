use crate::game::MeasureSpec as Spec;
use crate::game::measure::{ATTEMPTS, EXHAUSTED, MP_LEFT, MP_SPENT, SUCCESS, SUCCESSES};
use crate::keys::typed::*;
use crate::keys::{Key, System, aim, choices, declare_keys};
use crate::limits;
use crate::rules::runequest;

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
pub const STUN_ROUNDS: Spec = Spec::amount(
    "stun_rounds",
    "Rounds stunned",
    "Reduce Undead: if any is stunned, `attention` plus one roll at the highest level that stunned one of them",
);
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

choices! {
    pub enum ChantFor {
        Cure = "cure", ReduceUndead = "reduce-undead", Bless = "bless", Protect = "protect", Trait = "trait",
        Virtue = "virtue", Purify = "purify", CureDisease = "cure-disease", Regenerate = "regenerate",
    }
}

choices! {
    pub enum LevelWord { Optimal = "optimal", Learned = "learned" }
}

choices! {
    pub enum Severity {
        Mild = "mild", Acute = "acute", Serious = "serious", Terminal = "terminal", Incurable = "incurable",
    }
}

choices! {
    pub enum Order { Random = "random", Listed = "listed", Weakest = "weakest", Strongest = "strongest" }
}

choices! {
    pub enum Sharing { OneRoll = "one-roll", RollEach = "roll-each", Pool = "pool" }
}

declare_keys! {
    PATRON_KEYS:
    PATRON_NAME: String = Key::typed("name", "name", TEXT, "the saint, angel or hero").optional();
    PATRON_TRAITS: Vec<String> = Key::typed("traits", "traits", list(&TEXT, 0, 5), "up to five traits").optional();
    PATRON_VIRTUE: String = Key::typed("virtue", "virtue", TEXT, "the one virtue, attribute or skill").optional();
}

declare_keys! {
    UNDEAD_KEYS:
    UNDEAD_NAME: String = Key::typed("name", "name", TEXT, "what these creatures are called");
    UNDEAD_COUNT: i64 = Key::typed("count", "count", whole(1, limits::CREATURES), "how many there are").or("1");
    UNDEAD_POW: Written = Key::typed("pow", "POW", ROLLED_STATISTIC, "rolled for each creature at the start, and at least 1");
}

const ARTICLE: &str = "As in the article.";
const FOR_UNDEAD: &str = "for Reduce Undead";

declare_keys! {
    KEYS:
    SKILL: i64 = Key::typed("caster.skill", "Chant skill (%)", PERCENT, "the chanting skill");
    MP: i64 = runequest::MP;
    RESERVE: i64 = runequest::RESERVE;
    STAFF_POW: i64 = Key::typed("caster.staff_pow", "POW in the staff", STATISTIC, "POW bound into the staff; a level needs its own square");
    POW: i64 = Key::typed("caster.pow", "Chanter's POW", STATISTIC, "the POW that undead must overcome to stand").required_for(FOR_UNDEAD);
    FREE_INT: i64 = Key::typed("caster.free_int", "FREE INT", STATISTIC, "the highest level that the chanter can hold in mind").optional();
    ATTUNED: bool = Key::typed("caster.attuned", "Staff attuned", FLAG, "whether the staff is attuned to the chanter").or("true");
    PATRON: Records = Key::typed("caster.patron", "Patron", record(PATRON_KEYS), "limits what Trait and Virtue can be chanted for").optional();
    CON: i64 = Key::typed("target.con", "CON", POSITIVE, "points that the patient can heal in a round").required_for("for Cure");
    DAMAGE: i64 = Key::typed("target.damage", "Damage", POSITIVE, "Cure: the points to heal").optional();
    PEOPLE: i64 = Key::typed("target.count", "People present", POSITIVE, "Bless and Protect: the people present").optional();
    SIZ: i64 = Key::typed("target.siz", "SIZ", POSITIVE, "Purify: the SIZ that is tainted").optional();
    SEVERITY: Severity = Key::typed("target.severity", "Severity", choice(), "Cure Disease: these need levels 2 to 6, in that order").required_for("for Cure Disease");
    UNDEAD: Records = Key::typed("target.undead", "Undead", records(&record(UNDEAD_KEYS), 1), "the creatures").required_for(FOR_UNDEAD);
    DISTANCE: f64 = Key::typed("target.distance", "Distance (metres)", NUMBER, "Reduce Undead: metres to the creatures; the range is level × POW in the staff").or("0");
    EFFECT: ChantFor = Key::typed("spell.effect", "Effect", choice(), "what is chanted for");
    LEVEL: WordOr<LevelWord> = Key::typed("spell.level", "Level", word_or_sum_of(&["mp", "attempts", "successes", "left"]), "the level of effect, or how it is picked before each try; `X` in formulas")
        .required_for("without `levels`").excluding(&["spell.levels"]);
    LEVELS: Vec<i64> = Key::typed("spell.levels", "Levels", list(&POSITIVE, 1, limits::CASTS), "each is tried until it succeeds, and the last repeats")
        .optional().excluding(&["spell.level"]);
    AIM: String = aim::key("the effect's first measure");
    CASTS: i64 = Key::typed("spell.casts", "Tries allowed", CAST_COUNT, "the most tries").or("1");
    ATTENTION: i64 = Key::typed("spell.attention", "Attention (rounds)", STATISTIC, "rounds for which the chant is kept up afterwards").or("0");
    QUALITY: String = Key::typed("spell.quality", "Quality", TEXT, "the trait or virtue chanted for").optional();
    ORDER: Order = Key::typed("spell.order", "Order", choice(), "Reduce Undead: whom a chant reaches first, by present POW; ties go in listed order").or("random");
    STOP_WHEN_CLEARED: bool = Key::typed("spell.stop_when_cleared", "Stop when cleared", FLAG, "Reduce Undead: whether she stops once none is standing, and does not chant on at the stunned").or("false");
    CHANT_ROUNDS: Written = Key::typed("rules.chant_rounds", "Rounds of chanting", ROLL_OF_X, "rounds of chanting after the skill roll").ruling("Xd2", &["X*d2"], "The article gives a d2 for each level.");
    COST: Written = Key::typed("rules.cost", "Cost of a chant", SUM_OF_X, "MP for a chant that succeeds").ruling("X", &[], ARTICLE);
    FAILURE_COST: Written = Key::typed("rules.failure_cost", "Cost of a failure", SUM_OF_X, "MP for a failed skill roll").ruling("0", &["1"], "The article has MP paid only at the end of a chant.");
    CURE_ROLL: Written = Key::typed("rules.cure", "Cure roll", ROLL_OF_X, "points healed").ruling("Xd(2*X)", &[], ARTICLE);
    REDUCTION: Written = Key::typed("rules.reduction", "POW lost", ROLL_OF_X, "POW that a creature loses").ruling("XdX", &[], ARTICLE);
    UNDEAD_TARGETS: Written = Key::typed("rules.undead_targets", "Undead reached", ROLL_OF_X, "creatures that a chant reaches").ruling("dX", &[], ARTICLE);
    SHARING: Sharing = Key::typed("rules.sharing", "Sharing", choice(), "each creature loses the one roll, or a roll of its own, or an even share of one roll")
        .ruling("one-roll", &["roll-each", "pool"], "The article names one roll and does not speak of dividing it.");
    DRAIN_LASTS: bool = Key::typed("rules.drain_lasts", "Drain lasts", FLAG, "whether lost POW stays lost for the next chant")
        .ruling("true", &["false"], "The article has even a creature that stands left with less POW.");
    ROUTED_LEAVE: bool = Key::typed("rules.routed_leave", "The routed leave", FLAG, "whether routed creatures are beyond later chants")
        .ruling("true", &["false"], "The article sends them out of range.");
    DESTROYED_AT_ZERO: bool = Key::typed("rules.destroyed_at_zero", "Destroyed at 0 POW", FLAG, "whether exactly 0 POW destroys, and does not stun")
        .ruling("false", &["true"], "The article stuns at 0.");
    STUN_ROLL: Written = Key::typed("rules.stun_rounds", "Rounds of stun", ROLL_OF_X, "rounds that a stun outlasts the chanter's attention").ruling("XdX", &[], ARTICLE);
    BLESS_TARGETS: Written = Key::typed("rules.bless_targets", "People blessed", ROLL_OF_X, "people blessed").ruling("dX", &[], ARTICLE);
    PROTECT_TARGETS: Written = Key::typed("rules.protect_targets", "People protected", ROLL_OF_X, "people protected").ruling("XdX", &[], ARTICLE);
    DURATION_ROLL: Written = Key::typed("rules.duration", "Duration roll", ROLL_OF_X, "rounds that Bless and Protect last").ruling("XdX", &[], ARTICLE);
    PURIFY_ROLL: Written = Key::typed("rules.purify", "Purify amount", ROLL_OF_X, "SIZ purified").ruling("X*X", &[], ARTICLE);
    REGENERATE_ROLL: Written = Key::typed("rules.regenerate", "Points regenerated", ROLL_OF_X, "points regenerated")
        .ruling("X-1", &["X"], "The article's rule; its example restores 6 at level 6, which would be `X`.");
    REGENERATE_COST: Written = Key::typed("rules.regenerate_cost", "Cost of regenerating", ROLL_OF_X, "POW and CON that the patient loses").ruling("X-3", &[], ARTICLE);
    AUTOMATIC: i64 = runequest::AUTOMATIC;
    AUTOMATIC_RESISTANCE: i64 = runequest::AUTOMATIC_RESISTANCE;
}

#[rustfmt::skip]
pub const SYSTEM: System = System {
    name: "chant",
    title: "Clerical Chant",
    credit: runequest::CREDIT,
    keys: KEYS,
    measures: &[
        SUCCESS, SUCCESSES, EXHAUSTED, MP_SPENT, MP_LEFT, ROUNDS, ATTEMPTS, HEALED, HEALING_ROUNDS, FULLY_HEALED, DESTROYED, STUNNED, ROUTED, STANDING,
        CLEARED, STUN_ROUNDS, AFFECTED, DURATION, BONUS, BONUS_PERCENT, HOURS, LATER_BONUS, DAYS, PURIFIED, FULLY_PURIFIED, CURED, REGENERATED,
        POW_LOST, CON_LOST,
    ],
    read: super::read,
    worked_out: None,
    choice_key: Some(LEVEL.path),
    course: &[],
    starter: &[
        ("caster.name", "\"Sister Maud\""), ("caster.skill", "70"), ("caster.pow", "16"), ("caster.mp", "16"), ("caster.staff_pow", "25"),
        ("target.undead", "[\n  { name = \"skeleton\", count = 3, pow = 4 },\n  { name = \"ghoul\", pow = \"2d6+6\" },\n]"),
        ("spell.effect", "\"reduce-undead\""), ("spell.casts", "2"), ("spell.stop_when_cleared", "true"),
    ],
    starter_sweep: ("spell.level", "\"1..5\""),
    starter_variant: "rules.reduction = \"Xd6\"",
};
