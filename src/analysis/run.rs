//! Plays every cell of a scenario.

use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use super::{Outcome, Played, Query, Results, Survey, in_cell};
use crate::engine::{Allowance, Game, Halt, Odds, Prepare, Sampling, Simulation, too_many_values};
use crate::limits;
use crate::problem::{Problem, Result};
use crate::rules::{Refusal, Unit};
use crate::scenario::Scenario;

const DEFAULT_TRIALS: u64 = 1_000_000;
const TRIALS_FOR_PRECISION: u64 = 1_000_000_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Engine {
    /// Each checks the other, wherever the exact one can run.
    Both,
    Simulate,
    Exact,
    /// Simulates only the cells that are too large to be exact: for questions that want an answer at once.
    ExactFirst,
}

impl Engine {
    /// For a command that shows only the best figure, and so has no use for a simulated one beside the exact.
    pub fn for_a_question(self) -> Self {
        if self == Self::Both { Self::ExactFirst } else { self }
    }
}

/// Hears how far a run has come.
pub trait Progress: Sync {
    fn begin(&self, work: u64);
    fn advance(&self, work: u64);
}

pub struct Silent;

impl Progress for Silent {
    fn begin(&self, _: u64) {}
    fn advance(&self, _: u64) {}
}

impl Scenario {
    pub fn sampling(&self) -> Sampling {
        let default = if self.precision.is_some() { TRIALS_FOR_PRECISION } else { DEFAULT_TRIALS };
        Sampling { trials: self.trials.unwrap_or(default), precision: self.precision }
    }
}

/// A run that can be taken one cell at a time, in any order. `Simulation` takes a cell batch by batch.
pub struct Runner<'a> {
    survey: &'a Survey,
    engine: Engine,
    sampling: Sampling,
    /// The thresholds that will be shown or judged.
    asked: Vec<Query>,
    progress: &'a dyn Progress,
    /// Distinct values kept so far, over all cells.
    values: AtomicUsize,
}

pub fn run(survey: Survey, engine: Engine, progress: &dyn Progress) -> Result<Results> {
    let (runner, count) = (Runner::new(&survey, engine, progress), survey.grid.cells());
    progress.begin(runner.sampling.most_trials() * (count - survey.forbidden()) as u64);
    let cells = (0..count).into_par_iter().with_max_len(64).map(|cell| runner.cell(cell)).collect::<Result<_>>()?;
    Ok(Results { survey, cells })
}

impl<'a> Runner<'a> {
    pub fn new(survey: &'a Survey, engine: Engine, progress: &'a dyn Progress) -> Self {
        let sampling = survey.scenario.sampling();
        Self { survey, engine, sampling, asked: survey.thresholds(), progress, values: AtomicUsize::new(0) }
    }

    pub fn cell(&self, cell: usize) -> Result<Outcome> {
        self.play(cell).map_err(|problem| in_cell(problem, &self.survey.grid, cell).at(self.survey.scenario.place()))
    }

    fn play(&self, cell: usize) -> Result<Outcome> {
        let game = match self.survey.scenario.read_cell(cell, Prepare).0 {
            Ok(game) => game,
            Err(Refusal::Forbidden(reason)) => return Ok(Outcome::Forbidden(reason)),
            Err(Refusal::Bad(problem)) => return Err(problem),
        };
        let exact = self.exact(&game)?;
        let is_over_exact_budget = exact.is_none() && self.engine != Engine::Simulate;
        let places: Vec<_> =
            game.measures.iter().filter_map(|measure| self.survey.measures.get_index_of(&measure.info.name)).collect();
        let margin = |odds: &[Odds]| self.widest_margin(&places, odds);
        let odds = match exact {
            Some(exact) if self.engine != Engine::Both => exact,
            _ => {
                let mut simulation = Simulation::new(&game, self.survey.scenario.stream(cell));
                simulation.play(self.sampling, margin, &|trials| self.progress.advance(trials))?;
                match exact {
                    Some(exact) => hold_against(exact, &simulation, &game)?,
                    None => simulation.odds(),
                }
            }
        };
        let trials = odds[0].trials();
        self.progress.advance(self.sampling.most_trials().saturating_sub(trials));
        self.count_values(&odds)?;
        let is_short_of_precision = self.sampling.precision.is_some_and(|reach| margin(&odds) > Some(reach));
        Ok(Outcome::Played(Played {
            odds: places.into_iter().zip(odds).collect(),
            trials,
            is_over_exact_budget,
            is_short_of_precision,
        }))
    }

    /// Among the yes/no measures and the thresholds that are asked for.
    fn widest_margin(&self, places: &[usize], odds: &[Odds]) -> Option<f64> {
        let of_threshold =
            |query: &Query| Some(query.read(&odds[places.iter().position(|&place| place == query.measure)?]).margin());
        let own = odds.iter().filter(|odds| odds.unit == Unit::YesNo).map(Odds::margin);
        own.chain(self.asked.iter().filter_map(of_threshold)).reduce(f64::max)
    }

    fn exact(&self, game: &Game) -> Result<Option<Vec<Odds>>> {
        let allowance = match self.engine {
            Engine::Simulate => return Ok(None),
            Engine::Exact => Allowance::LARGE,
            Engine::Both | Engine::ExactFirst => Allowance::beside(self.sampling.most_trials()),
        };
        match game.exact(allowance) {
            Ok(odds) => Ok(Some(odds)),
            Err(Halt::Bad(problem)) => Err(problem),
            Err(Halt::OverBudget) if self.engine == Engine::Exact => Err(Problem::new(
                "the cell passes the exact engine's limit of work or memory",
                "use `--engine both` or `--engine simulate`, or fewer casts, creatures or dice",
            )),
            Err(Halt::OverBudget) => Ok(None),
        }
    }

    fn count_values(&self, odds: &[Odds]) -> Result<()> {
        let values = odds.iter().map(|odds| odds.counts.len().max(odds.chances.len())).sum::<usize>();
        if self.values.fetch_add(values, Ordering::Relaxed) + values > limits::RESULT_VALUES {
            return Err(too_many_values());
        }
        Ok(())
    }
}

/// Puts a simulation's counts beside the exact odds, and fails if they are beyond all chance for those.
fn hold_against(mut exact: Vec<Odds>, simulation: &Simulation, game: &Game) -> Result<Vec<Odds>> {
    let direct = simulation.direct_odds().map(<[Odds]>::to_vec);
    for sample in direct.into_iter().chain([simulation.odds()]) {
        for ((odds, sampled), measure) in exact.iter_mut().zip(sample).zip(&game.measures) {
            odds.counts = sampled.counts;
            if odds.engines_disagree() {
                let (exact, estimate) = (odds.figure().value, odds.estimate().map_or(0.0, |estimate| estimate.mean));
                let cause =
                    format!("the engines disagree on `{}`: exact {exact}, simulated {estimate}", measure.info.name);
                return Err(
                    Problem::new(cause, "this is a fault in spellodds; please report it with the file").into_failure()
                );
            }
        }
    }
    Ok(exact)
}
