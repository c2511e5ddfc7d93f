//! What a formula can ask of a pool, answered from its faces.

use super::{of_die, passes};
use crate::dice::{End, Fault};
use crate::formula::{Reader, Reading, Throw};

fn sum(faces: &[i64]) -> Result<i64, Fault> {
    faces.iter().try_fold(0i64, |sum, &face| sum.checked_add(face)).ok_or(Fault::Overflow)
}

impl Reading {
    pub fn plain(reader: Reader) -> Self {
        Self { reader, numbers: Vec::new() }
    }

    fn of(&self, sorted: &[i64]) -> Result<i64, Fault> {
        let from_end = |end, count: usize| match end {
            End::Lowest => sum(&sorted[..count]),
            End::Highest => sum(&sorted[sorted.len() - count..]),
        };
        let number = || self.numbers[0].clamp(0, sorted.len() as i64) as usize;
        let sets = sorted.chunk_by(|a, b| a == b);
        match &self.reader {
            Reader::Total | Reader::Faces => sum(sorted),
            Reader::Count(test) => {
                sets.map(|set| Ok(if passes(test, set[0], &self.numbers)? { set.len() as i64 } else { 0 })).sum()
            }
            Reader::Sum(formula) => {
                sum(&sorted.iter().map(|&face| of_die(formula, face, &self.numbers)).collect::<Result<Vec<_>, _>>()?)
            }
            Reader::Nth => Ok(if (1..=sorted.len() as i64).contains(&self.numbers[0]) {
                sorted[sorted.len() - number()]
            } else {
                0
            }),
            Reader::Keep(end) => from_end(*end, number()),
            Reader::Drop(end) => from_end(end.other(), sorted.len() - number()),
            Reader::Matches => Ok(sets.map(<[i64]>::len).max().unwrap_or(0) as i64),
            Reader::Straight => {
                let runs = sorted.chunk_by(|a, b| a.abs_diff(*b) <= 1);
                Ok(runs.map(|run| run[run.len() - 1] - run[0] + 1).max().unwrap_or(0))
            }
            Reader::Covered => {
                let mut points = self.numbers[0];
                let mut covered = 0;
                for &face in sorted {
                    if face > points {
                        break;
                    }
                    points = points.saturating_sub(face);
                    covered += 1;
                }
                Ok(covered)
            }
        }
    }
}

impl Throw {
    pub(super) fn wants_faces(&self) -> bool {
        self.readings[0].reader == Reader::Faces
    }

    /// The readings, if the pool shows these faces.
    pub fn read(&self, mut faces: Vec<i64>) -> Result<Vec<i64>, Fault> {
        faces.sort_unstable();
        if self.wants_faces() { Ok(faces) } else { self.readings.iter().map(|reading| reading.of(&faces)).collect() }
    }

    /// Steps that it takes to put the throw together and to find it among those that are known.
    pub fn work(&self) -> usize {
        100 * (1 + self.pool.groups.len() + self.readings.len())
    }
}
