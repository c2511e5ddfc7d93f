//! Balance goals.

use super::{Query, Results, Survey};
use crate::engine::Figure;
use crate::problem::{Place, Problem, Result};
use crate::scenario::{ExpectSpec, Word, read_level};

/// A value this close to a bound meets it, so that rounding cannot turn exactly 50% into a miss.
const SLACK: f64 = 1e-11;

pub struct Expectation {
    pub query: Query,
    pub place: Place,
    min: Option<(f64, String)>,
    max: Option<(f64, String)>,
    /// Axes, each with whether each position on it counts.
    only: Vec<(usize, Vec<bool>)>,
}

pub struct Miss {
    pub cell: usize,
    pub figure: Figure,
    /// "below the least, 60%".
    pub how: String,
}

impl Expectation {
    pub fn new(spec: &ExpectSpec, survey: &Survey) -> Result<Self> {
        let query = survey.query(&spec.measure)?;
        let bound = |word: &Word| Ok((read_level(&word.text, query.unit, &word.place)?, word.text.clone()));
        let [min, max]: [Result<_>; 2] = [&spec.min, &spec.max].map(|word| word.as_ref().map(bound).transpose());
        let (min, max) = (min?, max?);
        if min.as_ref().zip(max.as_ref()).is_some_and(|(min, max)| min.0 > max.0) {
            return Err(Problem::new("`min` is above `max`, so nothing can meet this", "swap them").at(&spec.place));
        }
        let condition = |(name, values): &(Word, Vec<Word>)| {
            let axis = survey.grid.find(name)?;
            Ok((axis, survey.grid.axes[axis].select(values)?))
        };
        let only = spec.only.iter().map(condition).collect::<Result<_>>()?;
        let expectation = Self { query, place: spec.place.clone(), min, max, only };
        let is_measured = |&cell: &usize| survey.measures_in(cell).contains(&expectation.query.measure);
        if expectation.cells(survey).find(is_measured).is_none() {
            let remedy = "widen `where`: the cells that it names are forbidden, or lack the measure";
            return Err(Problem::new("this [[expect]] matches no cell", remedy).at(&spec.place));
        }
        Ok(expectation)
    }

    fn cells(&self, survey: &Survey) -> impl Iterator<Item = usize> {
        let counts = |&cell: &usize| self.only.iter().all(|(axis, at)| at[survey.grid.position(cell, *axis)]);
        (0..survey.grid.cells()).filter(counts)
    }

    pub fn misses(&self, results: &Results) -> Vec<Miss> {
        let judge = |cell| {
            let figure = results.figure(cell, &self.query).ok()?;
            let below = self.min.as_ref().filter(|(min, _)| figure.is_below(*min, SLACK));
            let above = self.max.as_ref().filter(|(max, _)| figure.is_above(*max, SLACK));
            let how = below.map(|min| format!("below {}", min.1)).or(above.map(|max| format!("above {}", max.1)))?;
            Some(Miss { cell, figure, how })
        };
        self.cells(&results.survey).filter_map(judge).collect()
    }
}
