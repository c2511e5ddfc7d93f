//! The figures of one side, as they are in the course of a fight.

use std::hash::{Hash, Hasher};

use super::entry::Entry;
use super::keys::Picks;
use crate::game::Play;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Fate {
    Standing,
    Routed,
    Stunned,
    Destroyed,
    Slain,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Figure {
    /// Its place among the encounter's entries.
    pub entry: u16,
    pub number: Number,
    pub fate: Fate,
    /// Both are 0 until they are rolled.
    pub hp: i64,
    pub full_hp: i64,
    pub pow: i64,
    pub mp: i64,
    pub fatigue: i32,
    pub doing: Doing,
    /// A bit for each line of its plan that is spent.
    pub spent_lines: u32,
    pub blessing: Boon,
    pub protection: Boon,
    pub has_parried: bool,
}

/// Which of an entry's figures this is, from 1. Only the story tells them apart, so all numbers count as equal.
#[derive(Clone, Copy, Eq)]
pub struct Number(pub u16);

impl PartialEq for Number {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Hash for Number {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Doing {
    Nothing,
    /// The skill roll has succeeded, and the spell lands in the last of the turns.
    WindingUp {
        line: u8,
        strength: i32,
        turns_left: u16,
    },
    /// The dance's spell landed in its last turn, and can be cast again at once.
    Dancing {
        line: u8,
        strength: i32,
    },
}

/// Its level is 0 if there is none.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Boon {
    pub level: u16,
    /// After the present one.
    pub rounds_left: u16,
}

impl Boon {
    fn wear_off(&mut self) {
        *self = self.rounds_left.checked_sub(1).map_or(Self::default(), |rounds_left| Self { rounds_left, ..*self });
    }
}

impl Figure {
    /// If its hit points or its POW are dice, both are left to be rolled.
    pub fn new(entry: &Entry, place: usize, number: i64) -> Self {
        let pow = entry.pow.as_ref().map_or(Some(0), |pow| Some(pow.fixed()?.max(1)));
        let (hp, pow) = entry.hp.fixed().map(|hp| hp.max(1)).zip(pow).unwrap_or((0, 0));
        let mut figure = Self {
            entry: place as u16,
            number: Number(number as u16),
            fate: Fate::Standing,
            hp,
            full_hp: hp,
            pow,
            mp: entry.caster.as_ref().map_or(0, |caster| caster.purse.full),
            fatigue: 0,
            doing: Doing::Nothing,
            spent_lines: 0,
            blessing: Boon::default(),
            protection: Boon::default(),
            has_parried: false,
        };
        figure.freshen(entry);
        figure
    }

    /// Forgets all that lasts only for a scene.
    pub fn freshen(&mut self, entry: &Entry) {
        self.fatigue = entry.caster.as_ref().map_or(0, |caster| caster.fatigue as i32);
        self.doing = Doing::Nothing;
        self.spent_lines = 0;
        self.blessing = Boon::default();
        self.protection = Boon::default();
        self.has_parried = false;
    }

    pub fn end_the_round(&mut self) {
        self.blessing.wear_off();
        self.protection.wear_off();
        self.has_parried = false;
    }

    pub fn wounds(&self) -> i64 {
        self.full_hp - self.hp
    }

    /// A skill with a weapon, which a blessing raises.
    pub fn blessed(&self, skill: i64) -> i64 {
        skill + 5 * i64::from(self.blessing.level)
    }

    /// Its POW in a roll of POW against POW.
    pub fn warded_pow(&self) -> i64 {
        self.pow + i64::from(self.protection.level)
    }
}

/// The two lists hold places among the figures, in listed order. They spare each blow a search of the whole side.
#[derive(Default, PartialEq, Eq, Hash)]
pub struct Side {
    pub figures: Vec<Figure>,
    pub standing: Vec<u16>,
    /// Those whom a weapon can pick.
    pub exposed: Vec<u16>,
}

impl Clone for Side {
    fn clone(&self) -> Self {
        Self { figures: self.figures.clone(), standing: self.standing.clone(), exposed: self.exposed.clone() }
    }

    fn clone_from(&mut self, other: &Self) {
        self.figures.clone_from(&other.figures);
        self.standing.clone_from(&other.standing);
        self.exposed.clone_from(&other.exposed);
    }
}

impl Side {
    /// The figures of the entries that `is_here`.
    pub fn of(entries: &[Entry], is_here: impl Fn(&Entry) -> bool) -> Self {
        let mut side = Self::default();
        for (place, entry) in entries.iter().enumerate().filter(|(_, entry)| is_here(entry)) {
            side.figures.extend((1..=entry.count).map(|number| Figure::new(entry, place, number)));
        }
        side.line_up(entries, 1);
        side
    }

    pub fn standing_figures(&self) -> impl Iterator<Item = &Figure> {
        self.standing.iter().map(|&place| &self.figures[usize::from(place)])
    }

    /// Makes both lists anew, as they are in that round.
    pub fn line_up(&mut self, entries: &[Entry], round: i64) {
        self.standing.clear();
        self.standing.extend(
            (0..).zip(&self.figures).filter(|(_, figure)| figure.fate == Fate::Standing).map(|(place, _)| place),
        );
        self.expose(entries, round);
    }

    fn expose(&mut self, entries: &[Entry], round: i64) {
        let entry_at = |place: &u16| &entries[usize::from(self.figures[usize::from(*place)].entry)];
        let arrived = self.standing.iter().filter(|place| entry_at(place).arrives <= round);
        self.exposed.clear();
        self.exposed.extend(arrived.clone().filter(|place| !entry_at(place).is_behind));
        if self.exposed.is_empty() {
            self.exposed.extend(arrived);
        }
    }

    pub fn slay(&mut self, place: usize, entries: &[Entry], round: i64) {
        self.figures[place].fate = Fate::Slain;
        remove(&mut self.standing, place);
        remove(&mut self.exposed, place);
        if self.exposed.is_empty() {
            self.expose(entries, round);
        }
    }

    /// Gives a place in `among`, which is one of the side's two lists and is not empty.
    #[inline(always)]
    pub fn pick(&self, among: &[u16], picks: Picks, play: &mut impl Play) -> usize {
        match picks {
            Picks::Random => play.pick(among.len()),
            Picks::Listed => 0,
            Picks::Weakest => {
                (0..among.len()).min_by_key(|&place| self.figures[usize::from(among[place])].hp).unwrap_or(0)
            }
        }
    }

    /// The place of the first of the standing figures that have lost most, unless none is wounded.
    pub fn worst_wounded(&self) -> Option<usize> {
        let places = self.standing.iter().map(|&place| usize::from(place));
        places.min_by_key(|&place| -self.figures[place].wounds()).filter(|&place| self.figures[place].wounds() > 0)
    }

    pub fn bytes(&self) -> usize {
        // A fixed figure, so that every machine gives up at the same point. It allows for the three lists' own memory.
        96 + 72 * self.figures.len()
    }
}

/// It has no branch on where the place stands, which no processor could predict.
fn remove(places: &mut Vec<u16>, gone: usize) {
    let mut kept = 0;
    for index in 0..places.len() {
        let place = places[index];
        places[kept] = place;
        kept += usize::from(usize::from(place) != gone);
    }
    places.truncate(kept);
}
