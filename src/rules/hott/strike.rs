//! The Strike spell, which is the base game's bespelling.

use super::field::Between;
use super::{Turns, WORKED, keys};
use crate::dice::{Counter, Play};
use crate::problem::Result;
use crate::rules::{Flow, Measure, Rule, Settings};

const DESTROYED: Counter = Counter(2);
const ENSORCELLED: Counter = Counter(3);
const FLED: Counter = Counter(4);
const RECOILS: Counter = Counter(5);
const CASTER_LOST: Counter = Counter(6);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Effect {
    Nothing,
    Recoils,
    Flees,
    Ensorcelled,
    Destroyed,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Going {
    Hindered,
    /// Not hindered by bad going.
    AtHome,
    /// Destroyed when beaten in bad going.
    Mounted,
    Aerial,
}

/// Each troop type's name, its factor against magic, what befalls it when beaten, and how it takes bad going.
const TROOPS: [(&str, i64, Effect, Going); 21] = [
    ("god", 6, Effect::Flees, Going::Aerial),
    ("dragon", 6, Effect::Flees, Going::Aerial),
    ("airboat", 5, Effect::Flees, Going::Aerial),
    ("sneakers", 5, Effect::Flees, Going::Hindered),
    ("behemoth", 4, Effect::Flees, Going::Hindered),
    ("flyers", 2, Effect::Flees, Going::Aerial),
    ("lurkers", 2, Effect::Flees, Going::AtHome),
    ("hero", 5, Effect::Ensorcelled, Going::Hindered),
    ("aerial-hero", 5, Effect::Ensorcelled, Going::Aerial),
    ("magician", 4, Effect::Ensorcelled, Going::Hindered),
    ("paladin", 6, Effect::Nothing, Going::Hindered),
    ("artillery", 4, Effect::Nothing, Going::Hindered),
    ("knights", 3, Effect::Recoils, Going::Mounted),
    ("riders", 3, Effect::Recoils, Going::Mounted),
    ("blades", 5, Effect::Recoils, Going::Hindered),
    ("cleric", 4, Effect::Recoils, Going::Hindered),
    ("spears", 4, Effect::Recoils, Going::Hindered),
    ("beasts", 3, Effect::Recoils, Going::AtHome),
    ("shooters", 3, Effect::Recoils, Going::AtHome),
    ("warband", 3, Effect::Recoils, Going::AtHome),
    ("hordes", 2, Effect::Recoils, Going::Hindered),
];

pub const TROOP_NAMES: [&str; TROOPS.len()] = {
    let (mut names, mut index) = ([""; TROOPS.len()], 0);
    while index < names.len() {
        names[index] = TROOPS[index].0;
        index += 1;
    }
    names
};

pub struct Strike {
    turns: Turns,
    caster_factor: i64,
    target_factor: i64,
    if_beaten: Effect,
    /// A magician or a god, which undoes a caster that it outscores.
    strikes_back: bool,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Duel {
    bound: i64,
    natural_ones: i64,
}

impl Rule for Strike {
    type State = Duel;
    type Counters = [i64; 7];

    fn counters(&self) -> Self::Counters {
        [0; _]
    }

    #[inline(always)]
    fn start(&self) -> Duel {
        Duel { bound: 0, natural_ones: 0 }
    }

    #[inline(always)]
    fn step<P: Play>(&self, duel: &mut Duel, play: &mut P) -> Flow {
        duel.bound += 1;
        let last_bound = duel.bound == self.turns.count;
        if !self.turns.brings_a_try(duel.bound, play) {
            return Flow::stop_if(last_bound);
        }
        let die = play.roll("Caster", &self.turns.d6);
        let (caster, target) = (die + self.caster_factor, play.roll("Target", &self.turns.d6) + self.target_factor);
        let effect = if target >= caster {
            Effect::Nothing
        } else if 2 * target <= caster {
            Effect::Destroyed
        } else {
            self.if_beaten
        };
        duel.natural_ones += i64::from(die == 1);
        let lost = (duel.natural_ones == 2) | (self.strikes_back & (caster < target));
        play.say(|| {
            let fate = ["suffers nothing", "recoils", "flees", "is ensorcelled", "is destroyed"][effect as usize];
            let cost = if lost { " The caster is lost." } else { "" };
            format!("The caster scores {caster} and the target {target}: the target {fate}.{cost}")
        });
        play.count_if(WORKED, effect != Effect::Nothing);
        play.count_if(RECOILS, effect == Effect::Recoils);
        play.count_if(FLED, effect == Effect::Flees);
        play.count_if(ENSORCELLED, effect == Effect::Ensorcelled);
        play.count_if(DESTROYED, effect == Effect::Destroyed);
        play.count_if(CASTER_LOST, lost);
        Flow::stop_if(last_bound | lost | !matches!(effect, Effect::Nothing | Effect::Recoils))
    }

    fn finish(&self, _: &Duel, _: &mut impl Play) {}
}

impl Strike {
    pub(super) fn read(settings: &mut Settings, turns: Turns, aid: i64, between: &Between) -> Result<Self> {
        let (troop, factor, if_beaten, going) = settings.choice("target.troop", &TROOPS)?;
        let terrain = if going == Going::Aerial { "open" } else { settings.get("target.terrain")? };
        let (in_bad_going, in_cover) = (terrain != "open", matches!(terrain, "wood" | "built-up"));
        let water =
            between.running_water || (between.still_water && settings.get("rules.still_water_hinders_strike")?);
        let warded = water || between.hostile_clerics + between.friendly_clerics > 0;
        let covers = i64::from(warded) + i64::from(in_cover);
        let covers = if settings.get("rules.cover_stacks")? { covers } else { covers.min(1) };
        let hindered = in_bad_going && going != Going::AtHome;
        let general: bool = settings.get("target.general")?;
        let at_stronghold = troop == "magician" && settings.get("target.near_stronghold")?;
        let caster_in_bad_going: bool = settings.get("caster.bad_going")?;
        Ok(Self {
            turns,
            caster_factor: 4 - 2 * i64::from(caster_in_bad_going) - 2 * i64::from(at_stronghold),
            target_factor: factor - aid + i64::from(general) + 2 * covers - 2 * i64::from(hindered),
            if_beaten: if going == Going::Mounted && in_bad_going { Effect::Destroyed } else { if_beaten },
            strikes_back: matches!(troop, "magician" | "god"),
        })
    }

    pub(super) fn measures(&self) -> Vec<Measure> {
        self.turns.measures(vec![
            keys::DESTROYED.counted(DESTROYED).headline(),
            keys::CASTER_LOST.counted(CASTER_LOST).headline(),
            keys::ENSORCELLED.counted(ENSORCELLED),
            keys::FLED.counted(FLED),
            keys::RECOILS.counted(RECOILS),
        ])
    }
}
