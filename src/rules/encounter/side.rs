//! The figures of one side, and how those that are standing can strike and be struck.

use std::hash::{Hash, Hasher};

use super::entry::Entry;
use super::figure::{Fate, Figure};
use super::keys::Picks;
use crate::game::{Pickable, Play};
use crate::rules::runequest::Band;

/// All that a blow needs to know of a standing figure. Looking it up afresh for each blow makes the fight of
/// benches/workloads take over a tenth longer.
#[derive(Clone, Copy)]
#[repr(align(16))]
pub struct Stance {
    place: u16,
    pub entry: u16,
    /// The chances in percent. Each is 0 if the figure cannot try.
    pub attack: u8,
    pub parry: u8,
    pub armour: i32,
    pub picks: Picks,
    pub is_caster: bool,
    pub must_concentrate: bool,
}

impl Stance {
    /// Its figure's place among those of the side.
    #[inline(always)]
    pub fn place(self) -> usize {
        self.place.into()
    }
}

/// What decides a figure's stance, apart from the figure and the round.
pub struct Drill {
    /// The party's come first.
    pub entries: Vec<Entry>,
    pub band: Band,
    pub blows_from_behind: bool,
}

/// The two lists are in listed order, and follow from the figures.
#[derive(Default)]
pub struct Side {
    pub figures: Vec<Figure>,
    pub standing: Vec<Stance>,
    /// Those whom a weapon can pick.
    pub exposed: Vec<Stance>,
}

impl PartialEq for Side {
    fn eq(&self, other: &Self) -> bool {
        self.figures == other.figures
    }
}

impl Eq for Side {}

impl Hash for Side {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.figures.hash(hasher);
    }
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
    pub fn of(drill: &Drill, is_here: impl Fn(&Entry) -> bool) -> Self {
        let mut side = Self::default();
        for (place, entry) in drill.entries.iter().enumerate().filter(|(_, entry)| is_here(entry)) {
            side.figures.extend((1..=entry.count).map(|number| Figure::new(entry, place, number)));
        }
        side.line_up(drill, 1);
        side
    }

    pub fn standing_figures(&self) -> impl Iterator<Item = &Figure> {
        self.standing.iter().map(|stance| &self.figures[stance.place()])
    }

    /// Makes both lists anew, as they are in that round. Call it whenever a boon or the round may have changed them.
    #[inline(never)]
    pub fn line_up(&mut self, drill: &Drill, round: i64) {
        let entry_of = |figure: &Figure| &drill.entries[usize::from(figure.entry)];
        let is_there = |figure: &Figure| figure.fate == Fate::Standing && entry_of(figure).arrives <= round;
        let has_a_front = self.figures.iter().any(|figure| is_there(figure) && !entry_of(figure).is_behind);
        self.standing.clear();
        self.exposed.clear();
        for (place, figure) in (0..).zip(&self.figures).filter(|(_, figure)| figure.fate == Fate::Standing) {
            let entry = entry_of(figure);
            let is_shielded = entry.is_behind && has_a_front;
            let can_strike = is_there(figure) && (drill.blows_from_behind || !is_shielded);
            let attack = entry.weapon.as_ref().filter(|_| can_strike).map_or(0, |weapon| weapon.attack);
            let stance = Stance {
                place,
                entry: figure.entry,
                must_concentrate: entry.caster.as_ref().is_some_and(|caster| caster.concentration.is_some()),
                attack: drill.band.chance_of(figure.blessed(attack)) as u8,
                parry: drill.band.chance_of(figure.blessed(entry.parry)) as u8,
                picks: entry.picks,
                is_caster: entry.caster.is_some(),
                armour: entry.armour as i32 + i32::from(figure.protection.level),
            };
            self.standing.push(stance);
            if is_there(figure) && !is_shielded {
                self.exposed.push(stance);
            }
        }
    }

    /// Call it once a figure has a fate other than standing.
    #[inline(never)]
    pub fn drop_the_fallen(&mut self, drill: &Drill, round: i64) {
        let are_all_exposed = self.exposed.len() == self.standing.len();
        keep_those_standing(&mut self.standing, &self.figures);
        if are_all_exposed {
            return self.exposed.clone_from(&self.standing);
        }
        keep_those_standing(&mut self.exposed, &self.figures);
        // Those behind are now exposed.
        if self.exposed.is_empty() && !self.standing.is_empty() {
            self.line_up(drill, round);
        }
    }

    /// `among` is one of the side's two lists, and is not empty.
    #[inline(always)]
    pub fn pick(
        &self,
        among: &[Stance],
        picks: Picks,
        describe: impl Fn(&Figure) -> Pickable,
        play: &mut impl Play,
    ) -> Stance {
        if picks == Picks::Random {
            return among[play.pick(among.len(), |one| describe(&self.figures[among[one].place()]))];
        }
        let weakest = || among.iter().min_by_key(|stance| self.figures[stance.place()].hp);
        *if picks == Picks::Weakest { weakest() } else { among.first() }.expect("there is one")
    }

    /// The place of the first of the standing figures that have lost most, unless none is wounded.
    pub fn worst_wounded(&self) -> Option<usize> {
        let places = self.standing.iter().map(|stance| stance.place());
        places.min_by_key(|&place| -self.figures[place].wounds()).filter(|&place| self.figures[place].wounds() > 0)
    }

    pub fn bytes(&self) -> usize {
        // A fixed figure, so that every machine gives up at the same point. It allows for the three lists' own memory.
        96 + 88 * self.figures.len()
    }
}

/// It has no branch on which figures have fallen, since no processor could predict that. With `Vec::retain` or
/// `remove`, the fight of benches/workloads takes 1.1 times as long.
fn keep_those_standing(stances: &mut Vec<Stance>, figures: &[Figure]) {
    let all = stances.as_mut_slice();
    let mut kept = 0;
    for index in 0..all.len() {
        let stance = all[index];
        all[kept] = stance;
        kept += usize::from(figures[stance.place()].fate == Fate::Standing);
    }
    stances.truncate(kept);
}
