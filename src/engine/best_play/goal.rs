//! An aim, in terms of a rule's counters.

use std::sync::Arc;

use super::super::allowance::Halt;
use super::super::question::{Trial, counters_of};
use crate::dice::Counter;
use crate::problem::Problem;
use crate::rules::{Aim, Measure};

pub struct Goal {
    pub aim: Aim,
    pub measures: Arc<[Measure]>,
    /// Those that the aim's formula reads.
    pub kept: Vec<Counter>,
}

fn count(counts: &[i64], Counter(index): Counter) -> i64 {
    counts.get(index).copied().unwrap_or(0)
}

impl Goal {
    pub fn new(aim: Aim, measures: Arc<[Measure]>) -> Self {
        Self { kept: counters_of(aim.formula.iter(), &measures), aim, measures }
    }

    /// What a step with these counts adds to the weighted part of the aim.
    pub fn gain(&self, counts: &[i64]) -> f64 {
        self.aim.weights.iter().fold(0.0, |gain, &(counter, weight)| gain + weight * count(counts, counter) as f64)
    }

    /// Adds a step's counts to those that are kept.
    pub fn keep(&self, before: &[i64], counts: &[i64], after: &mut [i64]) {
        for (index, &counter) in self.kept.iter().enumerate() {
            after[index] = before[index] + count(counts, counter);
        }
    }

    pub fn at_the_end(&self, kept: &[i64]) -> Result<f64, Halt> {
        let Some(formula) = &self.aim.formula else { return Ok(0.0) };
        match formula.evaluate(&mut Trial { measures: &self.measures, counters: &self.kept, counts: kept }) {
            Ok(value) => Ok(value as f64),
            Err(fault) => Err(Halt::Bad(Problem::from(fault).about("the aim").at(self.aim.place.as_ref()))),
        }
    }
}
