//! Balance goals.

use super::{Query, Results, Survey};
use crate::engine::Figure;
use crate::problem::{Place, Problem, Result};
use crate::rules::Unit;
use crate::scenario::{ExpectSpec, Word, read_level};

/// A value this close to a bound meets it, so that rounding cannot turn exactly 50% into a miss.
const SLACK: f64 = 1e-11;

pub struct Expectation {
    pub query: Query,
    pub place: Place,
    goals: Vec<BalanceGoal>,
    /// The cells to judge. There are none only if the command line has taken them all away.
    cells: Vec<usize>,
}

/// The least or the most that is allowed.
pub struct BalanceGoal {
    pub limit: Limit,
    pub level: f64,
    pub typed: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Limit {
    Min,
    Max,
}

/// A cell that misses a goal, or that simulation cannot tell from one that does.
pub struct Verdict<'a> {
    pub cell: usize,
    pub figure: Figure,
    pub goal: &'a BalanceGoal,
    /// By the exact value or else the estimate.
    pub is_missed: bool,
    pub is_too_close: bool,
}

impl Expectation {
    pub fn new(spec: &ExpectSpec, survey: &Survey) -> Result<Self> {
        let query = survey.query(&spec.measure)?;
        let mut goals = Vec::new();
        for (limit, word) in [(Limit::Min, &spec.min), (Limit::Max, &spec.max)] {
            if let Some(Word { text, place }) = word {
                goals.push(BalanceGoal { limit, level: read_level(text, query.unit, place)?, typed: text.clone() });
            }
        }
        if let [min, max] = &goals[..]
            && min.level > max.level
        {
            return Err(Problem::new("`min` is above `max`, so nothing can meet this", "swap them").at(&spec.place));
        }
        let mut cells: Vec<usize> = (0..survey.grid.cells()).collect();
        for (axis, values) in &spec.only {
            narrow(&mut cells, axis, values, survey)?;
        }
        if !cells.iter().any(|&cell| survey.measures_in(cell).contains(&query.measure)) {
            if !survey.scenario.has_overrides() {
                let remedy = "widen `where`: the cells that it names are forbidden, or lack the measure";
                return Err(Problem::new("this [[expect]] matches no cell", remedy).at(&spec.place));
            }
            cells.clear();
        }
        Ok(Self { query, place: spec.place.clone(), goals, cells })
    }

    pub fn has_cells(&self) -> bool {
        !self.cells.is_empty()
    }

    pub fn verdicts(&self, results: &Results) -> Vec<Verdict<'_>> {
        let mut verdicts = Vec::new();
        for &cell in &self.cells {
            let Ok(figure) = results.figure(cell, &self.query) else { continue };
            let judged = self.goals.iter().map(|goal| goal.judge(cell, figure));
            let doubts = judged.filter(|verdict| verdict.is_missed || verdict.is_too_close);
            verdicts.extend(doubts.max_by_key(|verdict| verdict.is_missed));
        }
        verdicts
    }
}

impl BalanceGoal {
    fn judge(&self, cell: usize, figure: Figure) -> Verdict<'_> {
        let (is_missed, no_chance_misses) = match self.limit {
            Limit::Min => (figure.is_below(self.level, SLACK), self.level == 0.0),
            Limit::Max => (figure.is_above(self.level, SLACK), self.level == 1.0),
        };
        let is_too_close = figure.is_too_close_to(self.level) && !(figure.unit == Unit::YesNo && no_chance_misses);
        Verdict { cell, figure, goal: self, is_missed, is_too_close }
    }
}

/// Keeps the cells that have one of `values` on the axis. What `--set` took away is no mistake in the file.
fn narrow(cells: &mut Vec<usize>, axis: &Word, values: &[Word], survey: &Survey) -> Result<()> {
    let (grid, may_be_gone) = (&survey.grid, survey.scenario.has_overridden(axis));
    let axis = match grid.find(axis) {
        Err(_) if may_be_gone => {
            cells.clear();
            return Ok(());
        }
        found => found?,
    };
    let mut is_named = vec![false; grid.axes[axis].values.len()];
    for value in values {
        match grid.axes[axis].select(value) {
            Err(_) if may_be_gone => {}
            positions => {
                for position in positions? {
                    is_named[position] = true;
                }
            }
        }
    }
    cells.retain(|&cell| is_named[grid.position(cell, axis)]);
    Ok(())
}
