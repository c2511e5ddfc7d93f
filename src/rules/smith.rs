//! Smith Magic: four rolls forge a spell into an item, which discharges it on contact.

use super::measure::{ATTEMPTS, EXHAUSTED, MP_SPENT};
use super::rule::forbid_if;
use super::runequest::{self, Band, Purse, pay};
use super::{Flow, Key, Kind, MeasureSpec, Refusal, Rule, RuleUser, Settings, System};
use crate::dice::{Counter, Play};
use crate::limits;
use crate::words::counted;

const SUCCESS: MeasureSpec = MeasureSpec::yes_no("success", "Success", "the spell was forged in");
const HOURS: MeasureSpec = MeasureSpec::amount("hours", "Hours", "time at the forge");
const POINTS_LOST: MeasureSpec = MeasureSpec::amount("points_lost", "Points lost", "points that passed into the item");
const PERMANENT: MeasureSpec = MeasureSpec::amount("permanent", "Permanent intensity", "the item's lasting intensity");
const DISCHARGES: MeasureSpec = MeasureSpec::amount("discharges", "Discharges", "contacts that discharged the spell");
const EFFECTIVE: MeasureSpec =
    MeasureSpec::amount("effective", "Effective discharges", "discharges that overcame the target");

const PLACEHOLDER: &str = "A placeholder: the article gives no times.";

#[rustfmt::skip]
pub const SYSTEM: System = System {
    name: "smith",
    title: "Smith Magic",
    credit: runequest::CREDIT,
    keys: &[
        Key::new("caster.smithing", "Smithing (%)", Kind::Percent, "the smithing skill").required_for("for an item"),
        Key::new("caster.ceremony", "Ceremony (%)", Kind::Percent, "the ceremony skill").required_for("for an item"),
        Key::new("caster.enchant", "Enchant (%)", Kind::Percent, "the enchant skill").required_for("for an item"),
        Key::new("caster.sorcery", "Sorcery (%)", Kind::Percent, "the chance of this spell at this intensity"),
        Key::new("caster.pow", "Smith's POW", Kind::STATISTIC, "the smith's POW, after any sacrifice of the smith's own"),
        runequest::MP,
        runequest::RESERVE,
        Key::new("caster.forge", "Forge", Kind::Choice(&["d100", "d50", "d20", "d10"], &[("d%", "d100"), ("1d100", "d100"), ("1d50", "d50"), ("1d20", "d20"), ("1d10", "d10")]),
            "the die for the smithing roll; any but `d100` is a properly hearthed forge").or("d100"),
        Key::new("target.pow", "Target's POW", Kind::STATISTIC, "the POW that each discharge must overcome"),
        Key::new("spell.intensity", "Intensity", Kind::POSITIVE, "the spell's intensity, and its cost in MP"),
        Key::new("spell.tries", "Tries allowed", Kind::CASTS, "the most tries").or("1"),
        Key::new("spell.medium", "Medium", Kind::choice(&["item", "air"]), "an item, or the air and earth of the smith's own forge").or("item"),
        Key::new("spell.existing", "Existing intensity", Kind::STATISTIC, "permanent intensity already in an item that is reforged").or("0"),
        Key::new("spell.sacrifice", "Sacrifice", Kind::STATISTIC, "points of POW, CON and the like offered to make the spell last").or("0"),
        Key::new("spell.donor_ceremony", "Donor's ceremony (%)", Kind::Percent, "the ceremony skill of a donor other than the smith").optional(),
        Key::new("spell.wielder_pow", "Wielder's POW", Kind::STATISTIC, "the POW behind every discharge but the smith's first").otherwise("`caster.pow`"),
        Key::new("spell.contacts", "Contacts", Kind::Whole { least: 0, most: limits::CASTS }, "hits that the item then makes").or("1"),
        Key::new("rules.forge_helps", "Forge helps", Kind::choice(&["smithing", "all"]), "whether the forge's die serves for the smithing roll or for all four")
            .ruling("smithing", &["all"], "The article mentions the smaller die only for the smithing roll."),
        Key::new("rules.failure_cost", "Cost of a failure", Kind::SUM_OF_X, "MP for a failed sorcery roll; `X` is the intensity")
            .ruling("1", &["0", "X"], "The article is silent."),
        Key::new("rules.reforging_pays_all", "Reforging pays all", Kind::Flag, "whether a reforging needs and costs the whole intensity, or only what it adds (at least 1)")
            .ruling("true", &["false"], "The article has a sword reforged for the time and cost of the spell."),
        Key::new("rules.smithing_hours", "Smithing hours", Kind::STATISTIC, "hours for a smithing roll").ruling("8", &[], PLACEHOLDER),
        Key::new("rules.ceremony_hours", "Ceremony hours", Kind::STATISTIC, "hours for a ceremony roll").ruling("1", &[], PLACEHOLDER),
        Key::new("rules.enchant_hours", "Enchant hours", Kind::STATISTIC, "hours for an enchant roll").ruling("1", &[], PLACEHOLDER),
        runequest::AUTOMATIC,
        runequest::AUTOMATIC_RESISTANCE,
    ],
    measures: &[SUCCESS, HOURS, EFFECTIVE, DISCHARGES, PERMANENT, POINTS_LOST, EXHAUSTED, MP_SPENT, ATTEMPTS],
    starter: &[
        ("caster.smithing", "40"), ("caster.ceremony", "60"), ("caster.enchant", "50"), ("caster.sorcery", "60"), ("caster.pow", "14"),
        ("caster.mp", "10"), ("target.pow", "12"), ("spell.intensity", "5"), ("spell.tries", "3"),
    ],
    starter_sweep: ("caster.forge", "[\"d100\", \"d50\", \"d20\", \"d10\"]"),
    starter_variant: "rules.forge_helps = \"all\"",
};

const FORGED: Counter = Counter(0);
const TRIES: Counter = Counter(1);
const MP_LEFT: Counter = Counter(2);
const TIME: Counter = Counter(3);
const PASSED: Counter = Counter(4);
const DISCHARGED: Counter = Counter(5);
const OVERCAME: Counter = Counter(6);

struct SkillRoll {
    name: &'static str,
    sides: i64,
    chance: i64,
    hours: i64,
}

impl SkillRoll {
    #[inline(always)]
    fn succeeds(&self, play: &mut impl Play) -> bool {
        play.count(TIME, self.hours);
        play.roll_under(self.name, self.sides, self.chance)
    }
}

struct Smithy {
    /// The rolls before the sorcery roll; none when casting into the air.
    craft: Vec<SkillRoll>,
    sorcery: SkillRoll,
    donor: Option<SkillRoll>,
    resistance: Band,
    purse: Purse,
    intensity: i64,
    cost: i64,
    failure_cost: i64,
    tries: i64,
    existing: i64,
    sacrifice: i64,
    contacts: i64,
    smith_pow: i64,
    wielder_pow: i64,
    target_pow: i64,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Work {
    Forging { mp: i64, tries: i64 },
    Wielding { contacts: i64, fresh_spell: bool, permanent: bool },
}

impl Smithy {
    #[inline(always)]
    fn forge(&self, mut mp: i64, tries: i64, play: &mut impl Play) -> Work {
        if tries == self.tries || !self.purse.can_pay(mp, self.cost) {
            play.count(MP_LEFT, mp);
            return Work::Wielding { contacts: 0, fresh_spell: false, permanent: self.existing > 0 };
        }
        play.count(TRIES, 1);
        play.say(|| format!("Try {}: a spell of intensity {}.", tries + 1, self.intensity));
        if !self.craft.iter().all(|roll| roll.succeeds(play)) {
            return Work::Forging { mp, tries: tries + 1 };
        }
        if !self.sorcery.succeeds(play) {
            pay(&mut mp, self.failure_cost, play);
            return Work::Forging { mp, tries: tries + 1 };
        }
        play.say(|| "The spell is forged in.".into());
        pay(&mut mp, self.cost, play);
        play.count(FORGED, 1);
        play.count(MP_LEFT, mp);
        let passed = if self.donor.as_ref().is_none_or(|donor| donor.succeeds(play)) { self.sacrifice } else { 0 };
        play.count(PASSED, passed);
        if self.sacrifice > 0 {
            let lasting = self.existing + passed;
            play.say(|| format!("The item takes {}; its permanent intensity is {lasting}.", counted(passed, "point")));
        }
        Work::Wielding { contacts: 0, fresh_spell: true, permanent: self.existing + passed > 0 }
    }
}

impl Rule for Smithy {
    type State = Work;
    type Counters = [i64; 7];

    fn counters(&self) -> Self::Counters {
        [0; _]
    }

    #[inline(always)]
    fn start(&self) -> Work {
        Work::Forging { mp: self.purse.full, tries: 0 }
    }

    #[inline(always)]
    fn step<P: Play>(&self, work: &mut Work, play: &mut P) -> Flow {
        *work = match *work {
            Work::Forging { mp, tries } => self.forge(mp, tries, play),
            Work::Wielding { contacts, fresh_spell, permanent } => {
                if contacts == self.contacts || !(fresh_spell || permanent) {
                    return Flow::Stop;
                }
                let (whose, pow) = if fresh_spell { ("smith", self.smith_pow) } else { ("wielder", self.wielder_pow) };
                play.say(|| format!("Contact {} discharges with the {whose}'s POW of {pow}.", contacts + 1));
                let overcomes = self.resistance.overcomes("POW against POW", pow, self.target_pow, play);
                play.count(DISCHARGED, 1);
                play.count_if(OVERCAME, overcomes);
                Work::Wielding { contacts: contacts + 1, fresh_spell: false, permanent }
            }
        };
        Flow::Go
    }

    fn finish(&self, _: &Work, _: &mut impl Play) {}

    fn stage(&self, work: &Work) -> i64 {
        i64::from(matches!(work, Work::Wielding { .. }))
    }
}

pub fn read<U: RuleUser>(settings: &mut Settings, user: U) -> Result<U::Output, Refusal> {
    let band = Band::read(settings)?;
    let forge = settings.choice("caster.forge", &[100, 50, 20, 10])?;
    let other_die = settings.choice("rules.forge_helps", &[100, forge])?;
    let in_air = settings.choice("spell.medium", &[false, true])?;
    let roll = |name, sides, skill, hours| SkillRoll { name, sides, chance: band.skill(skill), hours };
    let mut craft = Vec::new();
    if !in_air {
        for (name, sides, skill, hours) in [
            ("Smithing", forge, "caster.smithing", "rules.smithing_hours"),
            ("Ceremony", other_die, "caster.ceremony", "rules.ceremony_hours"),
            ("Enchant", other_die, "caster.enchant", "rules.enchant_hours"),
        ] {
            craft.push(roll(name, sides, settings.get(skill)?, settings.get(hours)?));
        }
    }
    let (smith_pow, sacrifice) = (settings.get("caster.pow")?, settings.get("spell.sacrifice")?);
    let donor = if sacrifice > 0 { settings.maybe("spell.donor_ceremony") } else { None };
    let (intensity, existing): (i64, i64) = (settings.get("spell.intensity")?, settings.get("spell.existing")?);
    let pays_all = existing == 0 || settings.get("rules.reforging_pays_all")?;
    let smithy = Smithy {
        craft,
        sorcery: roll("Sorcery", other_die, settings.get("caster.sorcery")?, 0),
        donor: donor.map(|skill| roll("Donor's ceremony", 100, skill, 0)),
        resistance: band.for_resistance(settings),
        purse: Purse::read(settings)?,
        intensity,
        cost: if pays_all { intensity } else { (intensity - existing).max(1) },
        failure_cost: settings.formula("rules.failure_cost")?.cost(intensity)?,
        tries: settings.get("spell.tries")?,
        existing,
        sacrifice,
        contacts: settings.get("spell.contacts")?,
        smith_pow,
        wielder_pow: settings.maybe("spell.wielder_pow").unwrap_or(smith_pow),
        target_pow: settings.get("target.pow")?,
    };
    let lasting = existing + sacrifice;
    forbid_if(lasting > intensity, || {
        format!("{existing} existing and {sacrifice} sacrificed make more than the spell's intensity of {intensity}")
    })?;
    forbid_if(in_air && forge == 100, || "only a properly hearthed forge can take a spell into its air".into())?;
    forbid_if(in_air && lasting > 0, || "a spell cast into the air cannot be made permanent or reforged".into())?;

    let [exhausted, mp_spent] = smithy.purse.measures(MP_LEFT, smithy.cost);
    let measures = vec![
        SUCCESS.counted(FORGED).headline(),
        HOURS.counted(TIME).headline(),
        EFFECTIVE.counted(OVERCAME).headline(),
        DISCHARGES.counted(DISCHARGED),
        PERMANENT.derived(PASSED, move |passed| existing + passed),
        POINTS_LOST.counted(PASSED),
        exhausted,
        mp_spent,
        ATTEMPTS.counted(TRIES),
    ];
    Ok(user.take(measures, || smithy))
}
