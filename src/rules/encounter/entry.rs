//! Some like figures of one side, as they are before the fight.

use std::ops::{Index, IndexMut};

use super::caster::Caster;
use super::keys::{self, Picks};
use crate::formula::Dice;
use crate::keys::Settings;
use crate::keys::typed::Written;
use crate::problem::{Place, Problem, Result};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Team {
    Party,
    Foes,
}

impl Team {
    pub const BOTH: [Self; 2] = [Self::Party, Self::Foes];

    pub fn other(self) -> Self {
        if self == Self::Party { Self::Foes } else { Self::Party }
    }
}

impl<T> Index<Team> for [T; 2] {
    type Output = T;

    fn index(&self, team: Team) -> &T {
        &self[team as usize]
    }
}

impl<T> IndexMut<Team> for [T; 2] {
    fn index_mut(&mut self, team: Team) -> &mut T {
        &mut self[team as usize]
    }
}

pub struct Entry {
    pub name: String,
    pub place: Place,
    pub team: Team,
    pub count: i64,
    /// From 1. It is 1 for the party.
    pub scene: i64,
    pub hp: Dice,
    pub pow: Option<Dice>,
    pub weapon: Option<Weapon>,
    pub parry: i64,
    pub armour: i64,
    pub is_undead: bool,
    pub picks: Picks,
    pub is_behind: bool,
    pub arrives: i64,
    /// It is read after all the entries, since a plan depends on whom it is for and against.
    pub caster: Option<Box<Caster>>,
}

pub struct Weapon {
    pub attack: i64,
    pub damage: Dice,
}

impl Entry {
    pub fn read(team: Team, settings: &mut Settings) -> Result<Self> {
        let attack = settings.get(keys::ATTACK)?;
        let damage = if attack > 0 { Some(settings.get(keys::DAMAGE)?) } else { None };
        let is_undead = settings.get(keys::UNDEAD)?;
        let pow = if is_undead { Some(settings.get(keys::POW)?) } else { settings.maybe(keys::POW) };
        let hp = settings.get(keys::HP)?;
        let entry = Self {
            name: settings.get(keys::NAME)?,
            place: settings.own_place(),
            team,
            count: settings.get(keys::COUNT)?,
            scene: if team == Team::Foes { settings.get(keys::SCENE)? } else { 1 },
            hp: at_least_one(&hp, settings)?,
            pow: pow.map(|pow| at_least_one(&pow, settings)).transpose()?,
            weapon: damage
                .map(|damage| settings.dice(&damage, 0).map(|damage| Weapon { attack, damage }))
                .transpose()?,
            parry: settings.get(keys::PARRY)?,
            armour: settings.get(keys::ARMOUR)?,
            is_undead,
            picks: settings.get(keys::PICKS)?,
            is_behind: settings.get(keys::BEHIND)?,
            arrives: settings.get(keys::ARRIVES)?,
            caster: None,
        };
        settings.expect_to_have_read(keys::ENTRY_KEYS);
        Ok(entry)
    }

    /// Whether figures of the two entries can ever be on the field together.
    pub fn meets(&self, other: &Self) -> bool {
        let is_always_there = self.team == Team::Party || other.team == Team::Party;
        other.count > 0 && (is_always_there || self.scene == other.scene)
    }
}

fn at_least_one(written: &Written, settings: &mut Settings) -> Result<Dice> {
    let dice = settings.rolled_statistic(written)?;
    if dice.bounds().high < 1 {
        let cause = format!("`{}` is taken as 1, since no figure can start with less", written.key);
        let doubt = Problem::new(cause, "to leave a figure out, give it `count = 0`");
        settings.findings.doubts.push(doubt.at(written.place.as_ref()).into_warning());
    }
    Ok(dice)
}
