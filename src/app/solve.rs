//! The value of a key that brings a measure nearest to each goal.

use std::path::Path;

use super::load::{self, FileReader, Overrides};
use super::warned::Warned;
use crate::analysis::{Engine, Progress, Solution, Solving};
use crate::problem::Result;
use crate::scenario::{Assignment, SolveSpec, Word};

pub struct SolveRequest<'a> {
    pub file: &'a Path,
    /// The key to find and the values to try, as `KEY=RANGE`.
    pub unknown: &'a str,
    pub measure: &'a str,
    pub goals: &'a [String],
    pub overrides: Overrides<'a>,
}

pub struct SolveJob {
    solving: Solving,
}

pub fn prepare(files: &dyn FileReader, request: &SolveRequest) -> Warned<Result<SolveJob>> {
    Warned::gather(|warnings| {
        let scenario = load::file(files, request.file, &request.overrides.read()?)?;
        let unknown = Assignment::read("--for", request.unknown)?;
        let spec = SolveSpec {
            name: None,
            title: None,
            key: scenario.address(&unknown.key)?,
            over: unknown.value,
            measure: Word::argument("--measure", request.measure),
            goals: request.goals.iter().map(|goal| Word::argument("--goal", goal)).collect(),
            decimals: None,
        };
        let solving = Solving::new(&spec, &scenario)?;
        warnings.extend_from_slice(&solving.survey.warnings);
        Ok(SolveJob { solving })
    })
}

impl SolveJob {
    pub fn title(&self) -> &str {
        &self.solving.survey.scenario.title
    }

    pub fn play(self, engine: Engine, progress: &dyn Progress) -> Warned<Result<Solution>> {
        Warned::gather(|warnings| {
            let solution = self.solving.solve(engine, progress)?;
            warnings.extend(solution.results.precision_warning());
            Ok(solution)
        })
    }
}
