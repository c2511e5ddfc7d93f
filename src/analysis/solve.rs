//! Finds the value of a key that brings a measure nearest to a goal. Every value is tried, since a measure need not
//! rise or fall steadily.

use super::{Engine, Progress, Query, Results, Survey, run};
use crate::engine::Figure;
use crate::problem::Result;
use crate::scenario::{Goal, Scenario, Side, SolveSpec};

/// Results that agree to 9 digits are equal.
const EQUAL: f64 = 1e-9;

/// A `[[solve]]` block that is known to make sense. The key to find is its survey's last axis.
pub struct Question {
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

impl Question {
    pub fn new(spec: &SolveSpec, scenario: &Scenario) -> Result<Self> {
        let survey = Survey::of(scenario.sweeping(&spec.key, &spec.over)?.asking([spec.measure.clone()]))?;
        let query = survey.query(&spec.measure)?;
        let goals = spec.goals.iter().map(|word| Goal::read(word, query.unit)).collect::<Result<_>>()?;
        Ok(Self { spec: spec.clone(), survey, query, goals })
    }

    pub fn solve(self, engine: Engine, progress: &dyn Progress) -> Result<Solution> {
        let Self { spec, survey, query, goals } = self;
        Ok(Solution { spec, results: run(survey, engine.for_a_question(), progress)?, query, goals })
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

    /// The cell that comes nearest to the goal, if any is on the right side of it.
    pub fn answer(&self, case: usize, goal: &Goal) -> Option<(usize, Figure)> {
        let values = &self.results.survey.grid.axes[self.axis()].values;
        let gap = |figure: &Figure| figure.value - goal.level;
        let slack = EQUAL * goal.level.abs();
        let is_on_side = |figure: &Figure| match goal.side {
            Side::Either => true,
            Side::AtLeast => !figure.is_below(goal.level, EQUAL),
            Side::AtMost => !figure.is_above(goal.level, EQUAL),
        };
        let tried =
            (case..case + values.len()).filter_map(|cell| Some((cell, self.results.figure(cell, &self.query).ok()?)));
        let candidates: Vec<_> = tried.filter(|(_, figure)| is_on_side(figure)).collect();
        let least = candidates.iter().map(|(_, figure)| gap(figure).abs()).reduce(f64::min)?;
        let nearest =
            candidates.into_iter().filter(|(_, figure)| gap(figure).abs() <= least + slack.max(EQUAL * least));
        let number = |cell: usize| values[cell - case].number.unwrap_or(f64::INFINITY);
        nearest.min_by(|a, b| number(a.0).total_cmp(&number(b.0)))
    }

    /// Whether the noise of simulation leaves room for another answer.
    pub fn is_too_close_to_call(&self, case: usize, goal: &Goal) -> bool {
        let answer = self.answer(case, goal);
        let distance = |figure: Figure| (figure.value - goal.level).abs();
        let furthest = answer.map_or(f64::INFINITY, |(_, figure)| distance(figure) + figure.margin());
        for cell in case..case + self.results.survey.grid.axes[self.axis()].values.len() {
            let Ok(figure) = self.results.figure(cell, &self.query) else { continue };
            let may_change_sides = goal.side != Side::Either && figure.is_too_close_to(goal.level);
            let is_on_side = goal.side == Side::Either || (figure.value > goal.level) == (goal.side == Side::AtLeast);
            let is_rival = answer.is_some_and(|(chosen, best)| {
                chosen != cell && is_on_side && (best.is_simulated() || figure.is_simulated())
            });
            if may_change_sides || (is_rival && distance(figure) - figure.margin() < furthest) {
                return true;
            }
        }
        false
    }
}
