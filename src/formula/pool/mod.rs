//! Dice that are read one by one, and how to roll them.

mod odds;
mod reading;
mod sweep;

use std::fmt;

use super::tree::{Group, Test};
use super::{Die, Expr, Inputs, Pool, Reader, Reading, Throw};
use crate::dice::{End, Fault};
use crate::limits;
use crate::words::{counted, list};

/// Each set of values that the readings can have, with its chance.
pub type JointOdds = Vec<(Vec<i64>, f64)>;

struct OfDie<'a>(i64, &'a [i64]);

impl Inputs for OfDie<'_> {
    fn name(&mut self, index: usize) -> i64 {
        if index == 0 { self.0 } else { self.1[index - 1] }
    }
}

fn of_die(formula: &Expr, face: i64, numbers: &[i64]) -> Result<i64, Fault> {
    formula.evaluate(&mut OfDie(face, numbers))
}

fn passes(formula: &Expr, face: i64, numbers: &[i64]) -> Result<bool, Fault> {
    Ok(of_die(formula, face, numbers)? != 0)
}

impl Test {
    fn passes(&self, face: i64) -> Result<bool, Fault> {
        passes(&self.formula, face, &self.numbers)
    }
}

impl Die {
    /// The face that adds a die, unless the formula names another.
    pub(super) fn top(&self) -> i64 {
        match self {
            Self::Numbered(one) => one.sides + one.face_offset(),
            Self::Listed(faces) | Self::Card(faces) => faces.iter().copied().max().unwrap_or(0),
            Self::Formula(_) => i64::MAX,
        }
    }

    /// The die that this one adds, if that is of another kind. As with `!`, only the first roll is rerolled.
    fn added(&self) -> Option<Self> {
        match self {
            Self::Numbered(one) if one.shape.reroll.is_some() => Some(Self::Numbered(one.without_reroll())),
            _ => None,
        }
    }
}

/// Gives the face of one die.
type Deal<'a> = dyn FnMut(&Die) -> Result<i64, Fault> + 'a;

impl Group {
    fn adds_a_die(&self, face: i64) -> bool {
        self.adds.is_some_and(|(test, against)| test.holds(face, against))
    }

    /// In the order of the table: all the dice, then all that those add, and so on, and then the rerolls.
    fn roll(&self, faces: &mut Vec<i64>, deal: &mut Deal) -> Result<(), Fault> {
        if let Some(deck) = self.deck() {
            let mut left = deck.to_vec();
            for _ in 0..self.count {
                let card = deal(&Die::Card(left[..].into()))?;
                left.remove(left.partition_point(|&other| other < card));
                faces.push(card);
            }
            return Ok(());
        }
        let first = faces.len();
        let mut in_hand = self.count;
        let added_die = self.adds.and_then(|_| self.die.added());
        let mut die = &self.die;
        for _ in 0..=limits::CHAIN {
            let mut added = 0;
            for _ in 0..in_hand {
                let face = self.shown.map_or_else(|| deal(die), Ok)?;
                added += i64::from(self.adds_a_die(face));
                faces.push(face);
            }
            in_hand = added;
            die = added_die.as_ref().unwrap_or(die);
        }
        for test in &self.rerolls {
            for face in &mut faces[first..] {
                if test.passes(*face)? {
                    *face = deal(&self.die)?;
                }
            }
        }
        Ok(())
    }

    /// The deck from which its cards are still to be drawn.
    fn deck(&self) -> Option<&[i64]> {
        if let (Die::Card(deck), None) = (&self.die, self.shown) { Some(deck) } else { None }
    }

    fn is_settled(&self) -> bool {
        self.shown.is_some()
    }
}

impl Pool {
    pub fn of(count: i64, die: Die) -> Result<Self, Fault> {
        Self::check_count(count)?;
        let group = Group { count, die, shown: None, adds: None, rerolls: Vec::new() };
        Ok(Self { groups: if count > 0 { vec![group] } else { Vec::new() } })
    }

    pub(super) fn check_count(count: i64) -> Result<(), Fault> {
        if count > limits::DICE { Err(Fault::TooManyDice(count)) } else { Ok(()) }
    }

    /// Apart from any dice that they will add.
    pub fn count(&self) -> i64 {
        self.groups.iter().map(|group| group.count).sum()
    }

    pub fn groups(&self) -> usize {
        self.groups.len()
    }

    /// What a story says that it does.
    pub fn verb(&self) -> &'static str {
        if self.groups.iter().all(|group| matches!(group.die, Die::Card(_))) && !self.groups.is_empty() {
            "shows"
        } else {
            "rolls"
        }
    }

    /// The highest face of any die.
    pub fn top(&self) -> i64 {
        self.groups.iter().map(|group| group.die.top()).max().unwrap_or(0)
    }

    /// The faces of all the dice.
    pub fn roll(&self, deal: &mut Deal) -> Result<Vec<i64>, Fault> {
        let mut faces = Vec::with_capacity(self.count() as usize);
        for group in &self.groups {
            group.roll(&mut faces, deal)?;
        }
        Ok(faces)
    }

    /// The faces of the dice that have been rolled.
    pub fn shown(&self) -> Vec<i64> {
        let of_group = |group: &Group| group.shown.map_or(Vec::new(), |face| vec![face; group.count as usize]);
        self.groups.iter().flat_map(of_group).collect()
    }

    /// A value for each reading, all of one roll.
    pub fn read(self, readings: Vec<Reading>, inputs: &mut impl Inputs) -> Result<Vec<i64>, Fault> {
        let throw = Throw { pool: self, readings };
        if throw.pool.groups.iter().all(Group::is_settled) {
            throw.read(throw.pool.shown())
        } else {
            inputs.throw(throw)
        }
    }

    /// Rolls whatever is still to roll, and keeps every face.
    pub fn settle(self, inputs: &mut impl Inputs) -> Result<Self, Fault> {
        let mut groups = Vec::new();
        for group in self.groups {
            let die = group.die.clone();
            let faces = Self { groups: vec![group] }.read(vec![Reading::plain(Reader::Faces)], inputs)?;
            for alike in faces.chunk_by(|a, b| a == b) {
                let count = alike.len() as i64;
                let shown = Some(alike[0]);
                groups.push(Group { count, die: die.clone(), shown, adds: None, rerolls: Vec::new() });
            }
        }
        groups.sort_by_key(|group| group.shown);
        Ok(Self { groups })
    }

    /// The dice nearest to one end, of a pool that has just been settled.
    pub(super) fn keep(mut self, end: End, kept: i64) -> Self {
        let mut dropping = self.count() - kept.clamp(0, self.count());
        let last = self.groups.len().saturating_sub(1);
        for step in 0..self.groups.len() {
            let group = &mut self.groups[if end == End::Highest { step } else { last - step }];
            let dropped = dropping.min(group.count);
            group.count -= dropped;
            dropping -= dropped;
        }
        self.groups.retain(|group| group.count > 0);
        self
    }

    pub(super) fn rerolling(self, test: &Test) -> Result<Self, Fault> {
        let mut groups: Vec<Group> = Vec::new();
        for mut group in self.groups {
            match group.shown {
                _ if matches!(group.die, Die::Card(_)) => return Err(Fault::RerolledCard),
                Some(face) if test.passes(face)? => group.shown = None,
                Some(_) => {}
                None => group.rerolls.push(test.clone()),
            }
            // Rerolled dice are alike whatever they showed, and as one group they are far less work.
            match groups.iter_mut().find(|known| **known == Group { count: known.count, ..group.clone() }) {
                Some(known) => known.count += group.count,
                None => groups.push(group),
            }
        }
        Ok(Self { groups })
    }
}

impl fmt::Display for Die {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Numbered(one) => f.write_str(&one.to_string()[1..]),
            Self::Listed(faces) if faces.len() > 20 => write!(f, "d{{{},…}}", faces[0]),
            Self::Listed(faces) => write!(f, "d{{{}}}", faces.iter().map(i64::to_string).collect::<Vec<_>>().join(",")),
            Self::Card(_) => f.write_str("a card"),
            Self::Formula(_) => f.write_str("its formula"),
        }
    }
}

/// The dice that are still to roll.
impl fmt::Display for Pool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |Group { count, die, adds, .. }: &Group| match die {
            Die::Formula(_) => format!("a set of {}", counted(count, "roll")),
            Die::Card(deck) => format!("a draw of {count} from {}", counted(deck.len(), "card")),
            _ => format!("{count}{die}{}", if adds.is_some() { "e" } else { "" }),
        };
        f.write_str(&list(self.groups.iter().filter(|group| group.shown.is_none()).map(name), "with"))
    }
}
