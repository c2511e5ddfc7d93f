//! Hands out the faces that the user gave, one die at a time, and seeded ones after those.

use crate::dice::{Budget, Faces, Fault, Handful};
use crate::engine::trial::random::Generator;
use crate::formula::{Die, Rolling};

/// Steps to find out whether a roll can show a number.
pub const CHECKING_STEPS: u64 = 10_000_000;

pub struct Dealer<'a, 'g> {
    given: &'a [i64],
    generator: &'a mut Generator<'g>,
    /// How many faces the dice have asked for.
    pub wanted: usize,
    /// The first given face that its die cannot show.
    pub impossible: Option<i64>,
    /// The faces that the seed has supplied.
    pub seeded: Vec<i64>,
    /// What is added to a face of the present die to read it.
    offset: i64,
}

impl<'a, 'g> Dealer<'a, 'g> {
    pub fn new(given: &'a [i64], generator: &'a mut Generator<'g>) -> Self {
        Self { given, generator, wanted: 0, impossible: None, seeded: Vec::new(), offset: 0 }
    }

    fn next(&mut self, is_possible: impl FnOnce(i64) -> bool) -> Option<i64> {
        self.wanted += 1;
        let face = *self.given.get(self.wanted - 1)?;
        if !is_possible(face) {
            self.impossible.get_or_insert(face);
            return None;
        }
        Some(face)
    }

    pub fn handful(&mut self, handful: &Handful) -> i64 {
        self.offset = handful.face_offset();
        handful.roll(self, &mut Vec::new())
    }

    /// A die that is a formula takes one number: what the formula came to.
    pub fn die(&mut self, die: &Die) -> Result<i64, Fault> {
        if let Die::Numbered(one) = die {
            return Ok(self.handful(one));
        }
        let is_possible =
            |face| die.distribution(&mut Budget::new(CHECKING_STEPS)).map_or(true, |odds| odds.allows(face));
        match self.next(is_possible) {
            Some(face) => Ok(face),
            None => Rolling::new(self.generator, &mut Vec::new()).die(die).inspect(|&face| self.seeded.push(face)),
        }
    }
}

impl Faces for Dealer<'_, '_> {
    fn face(&mut self, sides: i64) -> i64 {
        let offset = self.offset;
        match self.next(|face| (1..=sides).contains(&(face - offset))) {
            Some(face) => face - offset,
            None => {
                let face = self.generator.face(sides);
                self.seeded.push(face + offset);
                face
            }
        }
    }

    fn lasting_face(&mut self, handful: &Handful) -> i64 {
        while self.wanted < self.given.len() {
            let face = self.face(handful.sides);
            if !handful.rerolls(face) {
                return face;
            }
        }
        self.wanted += 1;
        let face = self.generator.lasting_face(handful);
        self.seeded.push(face + self.offset);
        face
    }
}
