//! Rolls a formula that has no names, die by die.

use super::{Die, Inputs, Lookup, Throw};
use crate::dice::{Faces, Fault, Handful};
use crate::limits;

pub struct Rolling<'a, F> {
    faces: &'a mut F,
    /// Scratch space, so that keeping dice does not allocate.
    held: &'a mut Vec<i64>,
    rolls_left: i64,
}

impl<'a, F: Faces> Rolling<'a, F> {
    pub fn new(faces: &'a mut F, held: &'a mut Vec<i64>) -> Self {
        Self { faces, held, rolls_left: limits::ROLLS }
    }

    /// For a formula that is known to end in good time.
    pub(super) fn without_limit(self) -> Self {
        Self { rolls_left: i64::MAX, ..self }
    }

    fn spend(&mut self) -> Result<(), Fault> {
        self.rolls_left -= 1;
        if self.rolls_left < 0 { Err(Fault::TooManyRolls) } else { Ok(()) }
    }

    pub fn die(&mut self, die: &Die) -> Result<i64, Fault> {
        self.spend()?;
        match die {
            Die::Numbered(one) => Ok(one.roll(self.faces, self.held)),
            Die::Listed(faces) | Die::Card(faces) => Ok(faces[self.faces.face(faces.len() as i64) as usize - 1]),
            Die::Formula(formula) => formula.evaluate(self),
        }
    }
}

impl<F: Faces> Inputs for Rolling<'_, F> {
    fn name(&mut self, _: usize) -> i64 {
        unreachable!("names are substituted before a formula is rolled")
    }

    fn roll(&mut self, handful: &Handful) -> i64 {
        self.rolls_left -= handful.count;
        handful.roll(self.faces, self.held)
    }

    fn throw(&mut self, throw: Throw) -> Result<Vec<i64>, Fault> {
        throw.read(throw.pool.roll(&mut |die| self.die(die))?)
    }

    fn look_up(&mut self, lookup: &Lookup, args: Vec<i64>) -> Result<i64, Fault> {
        self.spend()?;
        lookup.closed_row(&args)?.evaluate(self)
    }
}
