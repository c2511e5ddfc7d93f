//! Finds the value of a key that brings a measure nearest to a goal. Every value is tried, since a measure need not
//! rise or fall steadily.

use super::{Crew, Engine, Query, Results, Survey, run};
use crate::problem::Result;
use crate::scenario::{Goal, Scenario, Side, SolveSpec};
use crate::statistics::Figure;

/// Results that agree to 9 digits are equal.
const EQUAL: f64 = 1e-9;

/// A `[[solve]]` block that is known to make sense. The key to find is its survey's last axis.
pub struct Solving {
    pub spec: SolveSpec,
    pub survey: Survey,
    pub query: Query,
    goals: Vec<Goal>,
}

pub struct Solution {
    pub spec: SolveSpec,
    pub results: Results,
    pub query: Query,
    pub goals: Vec<Goal>,
}

/// A cell that was tried for a goal, and what the measure comes to there.
#[derive(Clone, Copy)]
pub struct Attempt {
    pub cell: usize,
    pub figure: Figure,
}

impl Attempt {
    fn distance(self, goal: &Goal) -> f64 {
        (self.figure.value - goal.level).abs()
    }
}

impl Solving {
    pub fn new(spec: &SolveSpec, scenario: &Scenario) -> Result<Self> {
        let survey = Survey::of(scenario.sweeping(&spec.key, &spec.over)?.asking([spec.measure.clone()]))?;
        let query = survey.query(&spec.measure)?;
        let goals = spec.goals.iter().map(|word| Goal::read(word, query.unit)).collect::<Result<_>>()?;
        Ok(Self { spec: spec.clone(), survey, query, goals })
    }

    pub async fn solve(self, engine: Engine, crew: Crew<'_>) -> Result<Solution> {
        let Self { spec, survey, query, goals } = self;
        Ok(Solution { spec, results: run(survey, engine.for_a_question(), crew).await?, query, goals })
    }
}

impl Solution {
    pub fn axis(&self) -> usize {
        self.results.survey.grid.axes.len() - 1
    }

    /// The first cell of each set that differs only in the key to find.
    pub fn cases(&self) -> Vec<usize> {
        self.results.survey.grid.along(&(0..self.axis()).collect::<Vec<_>>())
    }

    /// Every value of the key that has a figure in this case.
    fn tried(&self, case: usize) -> Vec<Attempt> {
        let mut tried = Vec::new();
        for cell in case..case + self.results.survey.grid.axes[self.axis()].values.len() {
            if let Ok(figure) = self.results.figure(cell, &self.query) {
                tried.push(Attempt { cell, figure });
            }
        }
        tried
    }

    /// The cell that comes nearest to the goal, if any is on the right side of it. Among equals, the lowest value wins.
    pub fn answer(&self, case: usize, goal: &Goal) -> Option<Attempt> {
        let mut candidates = self.tried(case);
        candidates.retain(|answer| match goal.side {
            Side::Either => true,
            Side::AtLeast => !answer.figure.is_below(goal.level, EQUAL),
            Side::AtMost => !answer.figure.is_above(goal.level, EQUAL),
        });
        let least = candidates.iter().map(|answer| answer.distance(goal)).reduce(f64::min)?;
        let slack = EQUAL * goal.level.abs().max(least);
        candidates.retain(|answer| answer.distance(goal) <= least + slack);
        let grid = &self.results.survey.grid;
        let value = |answer: &Attempt| grid.value(answer.cell, self.axis()).number.unwrap_or(f64::INFINITY);
        candidates.into_iter().min_by(|a, b| value(a).total_cmp(&value(b)))
    }

    /// Whether some answer is the highest value that was tried, so that a higher one might come nearer.
    pub fn stops_at_the_top(&self) -> bool {
        let grid = &self.results.survey.grid;
        let is_the_last =
            |Attempt { cell, .. }: Attempt| grid.position(cell, self.axis()) + 1 == grid.axes[self.axis()].values.len();
        self.cases()
            .into_iter()
            .any(|case| self.goals.iter().any(|goal| self.answer(case, goal).is_some_and(is_the_last)))
    }

    /// Whether the noise of simulation leaves room for another answer.
    pub fn is_too_close_to_call(&self, case: usize, goal: &Goal) -> bool {
        let best = self.answer(case, goal);
        for other in self.tried(case) {
            let may_change_sides = goal.side != Side::Either && other.figure.is_too_close_to(goal.level);
            if may_change_sides {
                return true;
            }
            let Some(best) = best else { continue };
            let is_on_side =
                goal.side == Side::Either || (other.figure.value > goal.level) == (goal.side == Side::AtLeast);
            let has_noise = best.figure.is_simulated() || other.figure.is_simulated();
            let may_be_nearer =
                other.distance(goal) - other.figure.margin() < best.distance(goal) + best.figure.margin();
            if other.cell != best.cell && is_on_side && has_noise && may_be_nearer {
                return true;
            }
        }
        false
    }
}
