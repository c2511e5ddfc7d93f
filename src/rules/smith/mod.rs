//! Smith Magic: four rolls forge a spell into an item, which discharges it on contact.

mod keys;

pub use keys::SYSTEM;

use self::keys::{Forge, ForgeHelps, Medium};
use super::macros::counters;
use super::measure::{ATTEMPTS, MP_LEFT, SUCCESSES};
use super::rule::forbid_if;
use super::runequest::{Band, Purse, pay};
use super::{Flow, Refusal, Rule, RuleUser, Settings};
use crate::dice::Play;
use crate::words::counted;

counters! {
    enum Count { Forged, Tries, MpLeft, Hours, PointsPassed, Discharges, Overcame }
}

struct SkillRoll {
    name: &'static str,
    sides: i64,
    chance: i64,
    hours: i64,
}

impl SkillRoll {
    fn succeeds(&self, play: &mut impl Play) -> bool {
        play.count(Count::Hours, self.hours);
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
    fn forge(&self, mut mp: i64, tries: i64, play: &mut impl Play) -> Work {
        if tries == self.tries || !self.purse.can_pay(mp, self.cost) {
            play.count(Count::MpLeft, mp);
            return Work::Wielding { contacts: 0, fresh_spell: false, permanent: self.existing > 0 };
        }
        play.count(Count::Tries, 1);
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
        play.count(Count::Forged, 1);
        play.count(Count::MpLeft, mp);
        let passed = if self.donor.as_ref().is_none_or(|donor| donor.succeeds(play)) { self.sacrifice } else { 0 };
        play.count(Count::PointsPassed, passed);
        if self.sacrifice > 0 {
            let lasting = self.existing + passed;
            play.say(|| format!("The item takes {}; its permanent intensity is {lasting}.", counted(passed, "point")));
        }
        Work::Wielding { contacts: 0, fresh_spell: true, permanent: self.existing + passed > 0 }
    }
}

impl Rule for Smithy {
    type State = Work;

    fn no_counts(&self) -> impl AsMut<[i64]> {
        [0; Count::END]
    }

    fn start(&self) -> Work {
        Work::Forging { mp: self.purse.full, tries: 0 }
    }

    fn step(&self, work: &mut Work, play: &mut impl Play) -> Flow {
        *work = match *work {
            Work::Forging { mp, tries } => self.forge(mp, tries, play),
            Work::Wielding { contacts, fresh_spell, permanent } => {
                if contacts == self.contacts || !(fresh_spell || permanent) {
                    return Flow::Stop;
                }
                let (whose, pow) = if fresh_spell { ("smith", self.smith_pow) } else { ("wielder", self.wielder_pow) };
                play.say(|| format!("Contact {} discharges with the {whose}'s POW of {pow}.", contacts + 1));
                let overcomes = self.resistance.overcomes("POW against POW", pow, self.target_pow, play);
                play.count(Count::Discharges, 1);
                play.count_if(Count::Overcame, overcomes);
                Work::Wielding { contacts: contacts + 1, fresh_spell: false, permanent }
            }
        };
        Flow::Go
    }

    fn stage(&self, work: &Work) -> i64 {
        i64::from(matches!(work, Work::Wielding { .. }))
    }
}

pub fn read<U: RuleUser>(settings: &mut Settings, user: U) -> Result<U::Output, Refusal> {
    let band = Band::read(settings)?;
    let forge = match settings.get(keys::FORGE)? {
        Forge::D100 => 100,
        Forge::D50 => 50,
        Forge::D20 => 20,
        Forge::D10 => 10,
    };
    let other_die = match settings.get(keys::FORGE_HELPS)? {
        ForgeHelps::Smithing => 100,
        ForgeHelps::All => forge,
    };
    let in_air = settings.get(keys::MEDIUM)? == Medium::Air;
    let roll = |name, sides, skill, hours| SkillRoll { name, sides, chance: band.skill(skill), hours };
    let mut craft = Vec::new();
    if !in_air {
        for (name, sides, skill, hours) in [
            ("Smithing", forge, keys::SMITHING, keys::SMITHING_HOURS),
            ("Ceremony", other_die, keys::CEREMONY, keys::CEREMONY_HOURS),
            ("Enchant", other_die, keys::ENCHANT, keys::ENCHANT_HOURS),
        ] {
            craft.push(roll(name, sides, settings.get(skill)?, settings.get(hours)?));
        }
    }
    let (smith_pow, sacrifice) = (settings.get(keys::SMITH_POW)?, settings.get(keys::SACRIFICE)?);
    let donor = if sacrifice > 0 { settings.maybe(keys::DONOR_CEREMONY) } else { None };
    let (intensity, existing) = (settings.get(keys::INTENSITY)?, settings.get(keys::EXISTING)?);
    let pays_all = existing == 0 || settings.get(keys::REFORGING_PAYS_ALL)?;
    let smithy = Smithy {
        craft,
        sorcery: roll("Sorcery", other_die, settings.get(keys::SORCERY)?, 0),
        donor: donor.map(|skill| roll("Donor's ceremony", 100, skill, 0)),
        resistance: band.for_resistance(settings),
        purse: Purse::read(settings)?,
        intensity,
        cost: if pays_all { intensity } else { (intensity - existing).max(1) },
        failure_cost: settings.get(keys::FAILURE_COST)?.cost(intensity)?,
        tries: settings.get(keys::TRIES)?,
        existing,
        sacrifice,
        contacts: settings.get(keys::CONTACTS)?,
        smith_pow,
        wielder_pow: settings.maybe(keys::WIELDER_POW).unwrap_or(smith_pow),
        target_pow: settings.get(keys::TARGET_POW)?,
    };
    let lasting = existing + sacrifice;
    forbid_if(lasting > intensity, || {
        format!("{existing} existing and {sacrifice} sacrificed make more than the spell's intensity of {intensity}")
    })?;
    forbid_if(in_air && forge == 100, || "only a properly hearthed forge can take a spell into its air".into())?;
    forbid_if(in_air && lasting > 0, || "a spell cast into the air cannot be made permanent or reforged".into())?;

    let measures = vec![
        keys::SUCCESS.counted(Count::Forged).headline(),
        keys::HOURS.counted(Count::Hours).headline(),
        keys::EFFECTIVE.counted(Count::Overcame).headline(),
        keys::DISCHARGES.counted(Count::Discharges),
        keys::PERMANENT.derived(Count::PointsPassed, move |passed| existing + passed),
        keys::POINTS_LOST.counted(Count::PointsPassed),
        smithy.purse.exhausted(Count::MpLeft, smithy.cost),
        smithy.purse.mp_spent(Count::MpLeft),
        ATTEMPTS.counted(Count::Tries),
        MP_LEFT.counted(Count::MpLeft),
        SUCCESSES.counted(Count::Forged),
    ];
    Ok(user.take(measures, || smithy))
}
