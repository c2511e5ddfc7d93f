//! An aim, in terms of a rule's counters.

use std::sync::Arc;

use crate::game::{Aim, Counter, Measure};
use crate::problem::{Problem, Result};
use crate::statistics::{Trial, counters_of};

#[derive(Clone)]
pub struct Goal {
    pub aim: Aim,
    pub measures: Arc<[Measure]>,
    /// The counters that the aim's formula reads. Their counts so far are a part of each position.
    pub kept: Vec<Counter>,
    /// The counters that the aim reads in any way, and those of the headline measures, which advice shows.
    pub wanted: Vec<Counter>,
}

impl Goal {
    pub fn new(aim: Aim, measures: Arc<[Measure]>) -> Self {
        let kept = counters_of(aim.formula.iter(), &measures);
        let mut wanted = kept.clone();
        wanted.extend(aim.weights.iter().map(|&(counter, _)| counter));
        wanted.extend(measures.iter().filter(|measure| measure.info.role.is_headline()).map(|measure| measure.counter));
        Self { aim, measures, kept, wanted }
    }

    /// What a step with these counts adds to the weighted part of the aim.
    pub fn gain(&self, counts: &[i64]) -> f64 {
        self.aim.weights.iter().map(|&(counter, weight)| weight * counts[counter.0] as f64).sum()
    }

    /// The value of the aim's formula, from the counts that were `kept` before a trial's last step and those of that step.
    pub fn at_the_end(&self, kept: &[i64], last_counts: &[i64]) -> Result<f64> {
        let Some(formula) = &self.aim.formula else { return Ok(0.0) };
        let count = |(index, counter): (usize, &Counter)| kept.get(index).unwrap_or(&0) + last_counts[counter.0];
        let counts = Vec::from_iter(self.kept.iter().enumerate().map(count));
        match formula.evaluate(&mut Trial { measures: &self.measures, counters: &self.kept, counts: &counts }) {
            Ok(value) => Ok(value as f64),
            Err(fault) => Err(Problem::from(fault).about("the aim").at(self.aim.place.as_ref())),
        }
    }

    /// What the aim comes to in a trial that ended with these counts.
    pub fn value(&self, counts: &[i64]) -> Result<f64> {
        Ok(self.gain(counts) + self.at_the_end(&[], counts)?)
    }
}
