//! One dice term with all its numbers known, and how to roll it.

use std::convert::Infallible;
use std::fmt;

use super::{Comparison, Fault};
use crate::limits;

/// A source of fair faces.
pub trait Faces {
    /// A face from 1 to `sides`.
    fn face(&mut self, sides: i64) -> i64;

    fn sum(&mut self, count: i64, sides: i64) -> i64 {
        (0..count).map(|_| self.face(sides)).sum()
    }
}

/// The form of a dice term, apart from its numbers.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Shape {
    /// Faces read −1, 0 and +1.
    pub fudge: bool,
    pub reroll: Option<Comparison>,
    /// The most extra rolls that one die may make.
    pub explosions: u8,
    pub reading: Reading,
}

/// How the dice become one number.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Reading {
    #[default]
    Sum,
    Keep(End),
    Drop(End),
    Count(Comparison),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum End {
    Highest,
    Lowest,
}

/// The numbers in a dice term: values, or whatever stands for them.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Numbers<T> {
    pub count: T,
    pub sides: T,
    pub reroll_against: T,
    /// How many to keep or drop, or the number that counted dice are compared with.
    pub reading_number: T,
}

impl<T> Numbers<T> {
    /// In the order in which they are written.
    pub fn all(&self) -> [&T; 4] {
        [&self.count, &self.sides, &self.reroll_against, &self.reading_number]
    }

    /// Converts them in that order, and stops at the first that fails.
    pub fn try_map<U, E>(&self, mut convert: impl FnMut(&T) -> Result<U, E>) -> Result<Numbers<U>, E> {
        Ok(Numbers {
            count: convert(&self.count)?,
            sides: convert(&self.sides)?,
            reroll_against: convert(&self.reroll_against)?,
            reading_number: convert(&self.reading_number)?,
        })
    }

    pub fn map<U>(&self, mut convert: impl FnMut(&T) -> U) -> Numbers<U> {
        let Ok(numbers) = self.try_map(|number| Ok::<U, Infallible>(convert(number)));
        numbers
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Pool {
    pub shape: Shape,
    pub count: i64,
    pub sides: i64,
    reroll_against: i64,
    pub(super) reading_number: i64,
}

impl Pool {
    #[inline]
    pub fn new(shape: Shape, numbers: Numbers<i64>) -> Result<Self, Fault> {
        let Numbers { count, sides, reroll_against, reading_number } = numbers;
        if sides < 1 {
            Err(Fault::NoSides(sides))
        } else if sides > limits::SIDES {
            Err(Fault::TooManySides(sides))
        } else if count > limits::DICE {
            Err(Fault::TooManyDice(count))
        } else {
            Ok(Self { shape, count: count.max(0), sides, reroll_against, reading_number })
        }
    }

    /// What is added to a face of 1 to `sides` to read it.
    pub(super) fn face_offset(&self) -> i64 {
        if self.shape.fudge { -2 } else { 0 }
    }

    pub(super) fn rerolls(&self, face: i64) -> bool {
        self.shape.reroll.is_some_and(|test| test.holds(face + self.face_offset(), self.reroll_against))
    }

    /// Which end's dice are summed and how many of them, unless all are.
    pub(super) fn kept(&self) -> Option<(End, i64)> {
        let number = self.reading_number.clamp(0, self.count);
        match self.shape.reading {
            Reading::Keep(end) => Some((end, number)),
            Reading::Drop(End::Highest) => Some((End::Lowest, self.count - number)),
            Reading::Drop(End::Lowest) => Some((End::Highest, self.count - number)),
            Reading::Sum | Reading::Count(_) => None,
        }
        .filter(|&(_, kept)| kept < self.count)
    }

    #[inline]
    fn roll_die(&self, faces: &mut impl Faces) -> i64 {
        let mut face = faces.face(self.sides);
        if self.rerolls(face) {
            face = faces.face(self.sides);
        }
        let mut total = face + self.face_offset();
        for _ in 0..self.shape.explosions {
            if face != self.sides {
                break;
            }
            face = faces.face(self.sides);
            total += face + self.face_offset();
        }
        total
    }

    /// `held` is scratch space, so that keeping dice does not allocate.
    pub fn roll(&self, faces: &mut impl Faces, held: &mut Vec<i64>) -> i64 {
        if self.shape == Shape::default() {
            return faces.sum(self.count, self.sides);
        }
        let dice = (0..self.count).map(|_| self.roll_die(faces));
        match (self.shape.reading, self.kept()) {
            (Reading::Count(test), _) => dice.map(|die| i64::from(test.holds(die, self.reading_number))).sum(),
            (_, None) => dice.sum(),
            (_, Some((end, kept))) => {
                held.clear();
                held.extend(dice);
                held.sort_unstable();
                let first = if end == End::Lowest { 0 } else { (self.count - kept) as usize };
                held[first..][..kept as usize].iter().sum()
            }
        }
    }
}

impl fmt::Display for Pool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { shape, count, sides, reroll_against, reading_number } = self;
        if shape.fudge { write!(f, "{count}dF") } else { write!(f, "{count}d{sides}") }?;
        if let Some(test) = shape.reroll {
            write!(f, "ro{}{reroll_against}", test.sign())?;
        }
        f.write_str(["", "!o", "!"][usize::from(shape.explosions.min(2))])?;
        let letter = |end| if end == End::Highest { 'h' } else { 'l' };
        match shape.reading {
            Reading::Sum => Ok(()),
            Reading::Keep(end) => write!(f, "k{}{reading_number}", letter(end)),
            Reading::Drop(end) => write!(f, "d{}{reading_number}", letter(end)),
            Reading::Count(test) => write!(f, "cs{}{reading_number}", test.sign()),
        }
    }
}
