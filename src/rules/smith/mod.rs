//! Smith Magic: four rolls forge a spell into an item, which discharges it on contact.

mod forge;
pub(super) mod keys;

pub(super) use forge::Smith;
pub use keys::SYSTEM;

use self::keys::Medium;
use super::runequest::{Band, Cast, Purse, SkillRoll, pay};
use crate::game::measure::{ATTEMPTS, MP_LEFT, SUCCESSES};
use crate::game::{Flow, Play, Policy, Rule, Situation, State, counters};
use crate::keys::{Blueprint, Refusal, Settings, forbid_if};
use crate::words::counted;

counters! {
    enum Count { Forged, Tries, MpLeft, Hours, PointsPassed, Discharges, Overcame }
}

/// One of the three rolls that make an item ready for its spell.
struct Craft {
    roll: SkillRoll,
    hours: i64,
}

struct Smithy {
    /// There are none when the spell is cast into the air.
    crafts: Vec<Craft>,
    sorcery: Cast,
    donor: Option<SkillRoll>,
    resistance: Band,
    purse: Purse,
    intensity: i64,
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
    Forging { mp: i64 },
    Wielding { contacts: i64, fresh_spell: bool, permanent: bool },
}

impl State for Work {}

impl Smithy {
    /// Makes one try, and gives whether the spell is forged in.
    fn forge(&self, mp: &mut i64, play: &mut impl Play) -> bool {
        play.count(Count::Tries, 1);
        play.announce(|number| format!("Try {number}: a spell of intensity {}.", self.intensity));
        for craft in &self.crafts {
            play.count(Count::Hours, craft.hours);
            if !craft.roll.succeeds(play) {
                return false;
            }
        }
        if self.sorcery.begin(mp, play).is_none() {
            return false;
        }
        play.say(|| "The spell is forged in.".into());
        pay(mp, self.sorcery.cost, play);
        play.count(Count::Forged, 1);
        true
    }

    /// Gives the item's permanent intensity afterwards.
    fn sacrifice(&self, play: &mut impl Play) -> i64 {
        let passed = if self.donor.is_none_or(|donor| donor.succeeds(play)) { self.sacrifice } else { 0 };
        let lasting = self.existing + passed;
        play.count(Count::PointsPassed, passed);
        if self.sacrifice > 0 {
            play.say(|| format!("The item takes {}; its permanent intensity is {lasting}.", counted(passed, "point")));
        }
        lasting
    }
}

impl Rule for Smithy {
    type State = Work;

    fn counters(&self) -> usize {
        Count::END
    }

    fn turns(&self) -> i64 {
        self.tries
    }

    fn start(&self) -> Work {
        Work::Forging { mp: self.purse.full }
    }

    fn situation(&self, work: &Work, turn: i64) -> Situation {
        match *work {
            Work::Forging { mp } => Situation::of_a_try(turn, [("MP", mp)]),
            Work::Wielding { .. } => Situation { turn: turn + 1, facts: Vec::new() },
        }
    }

    fn step(&self, work: &mut Work, _: i64, play: &mut impl Play) -> Flow {
        let Work::Forging { mp } = work else { return Flow::Stop };
        if !self.purse.can_pay(*mp, self.sorcery.cost) {
            return Flow::Stop;
        }
        if !self.forge(mp, play) {
            return Flow::EndTurn;
        }
        play.count(Count::MpLeft, *mp);
        *work = Work::Wielding { contacts: 0, fresh_spell: true, permanent: self.sacrifice(play) > 0 };
        Flow::Stop
    }

    /// The item is wielded once the forging is over, whether that worked or not.
    fn finish(&self, work: &mut Work, play: &mut impl Play) -> Flow {
        *work = match *work {
            Work::Forging { mp } => {
                play.count(Count::MpLeft, mp);
                Work::Wielding { contacts: 0, fresh_spell: false, permanent: self.existing > 0 }
            }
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
}

fn read(settings: &mut Settings) -> Result<Blueprint, Refusal> {
    let smith = Smith::read(settings)?;
    let Smith { band, purse, forge_die, other_die, .. } = smith;
    let in_air = settings.get(keys::MEDIUM)? == Medium::Air;
    let mut crafts = Vec::new();
    if !in_air {
        for (name, sides, skill, hours) in [
            ("Smithing", forge_die, keys::SMITHING, keys::SMITHING_HOURS),
            ("Ceremony", other_die, keys::CEREMONY, keys::CEREMONY_HOURS),
            ("Enchant", other_die, keys::ENCHANT, keys::ENCHANT_HOURS),
        ] {
            let roll = band.skill_roll(name, settings.get(skill)?).on_die(sides);
            crafts.push(Craft { roll, hours: settings.get(hours)? });
        }
    }
    let smith_pow = settings.get(keys::SMITH_POW)?;
    let sacrifice = settings.get(keys::SACRIFICE)?;
    let donor = if sacrifice > 0 { settings.maybe(keys::DONOR_CEREMONY) } else { None };
    let intensity = settings.get(keys::INTENSITY)?;
    let existing = settings.get(keys::EXISTING)?;
    let pays_all = existing == 0 || settings.get(keys::REFORGING_PAYS_ALL)?;
    let smithy = Smithy {
        crafts,
        sorcery: Cast {
            cost: if pays_all { intensity } else { (intensity - existing).max(1) },
            ..smith.cast_at(intensity)?
        },
        donor: donor.map(|skill| band.skill_roll("Donor's ceremony", skill)),
        resistance: band.for_resistance(settings),
        purse,
        intensity,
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
    forbid_if(in_air && forge_die == 100, || "only a properly hearthed forge can take a spell into its air".into())?;
    forbid_if(in_air && lasting > 0, || "a spell cast into the air cannot be made permanent or reforged".into())?;

    let measures = vec![
        keys::SUCCESS.counted(Count::Forged).headline(),
        keys::HOURS.counted(Count::Hours).headline(),
        keys::EFFECTIVE.counted(Count::Overcame).headline(),
        keys::DISCHARGES.counted(Count::Discharges),
        keys::PERMANENT.derived(Count::PointsPassed, move |passed| existing + passed),
        keys::POINTS_LOST.counted(Count::PointsPassed),
        smithy.purse.exhausted(Count::MpLeft, smithy.sorcery.cost),
        smithy.purse.mp_spent(Count::MpLeft),
        ATTEMPTS.counted(Count::Tries),
        MP_LEFT.counted(Count::MpLeft),
        SUCCESSES.counted(Count::Forged),
    ];
    Ok(Blueprint::new(measures, || (smithy, Policy::NONE)))
}
