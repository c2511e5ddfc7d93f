//! The house rule that comes nearest to a scenario's goals.

use std::path::Path;

use super::load::{self, FileReader, Overrides};
use super::warned::Warned;
use crate::analysis::tune::{Search, Tuning};
use crate::analysis::{Engine, Progress};
use crate::problem::Result;
use crate::scenario::Scenario;

pub struct TuneJob {
    scenario: Scenario,
    search: Search,
}

pub struct Tuned {
    pub tuning: Tuning,
    /// The best candidate as a `[[variant]]`. `None` if every candidate forbids a cell that has a goal.
    pub variant: Option<String>,
}

pub fn prepare(files: &dyn FileReader, path: &Path, overrides: &Overrides) -> Warned<Result<TuneJob>> {
    Warned::gather(|warnings| {
        let scenario = load::file(files, path, &overrides.read()?)?;
        let search = Search::new(&scenario)?;
        warnings.extend_from_slice(&search.survey.warnings);
        Ok(TuneJob { scenario, search })
    })
}

impl TuneJob {
    pub fn title(&self) -> &str {
        &self.scenario.title
    }

    pub fn play(self, engine: Engine, progress: &dyn Progress) -> Warned<Result<Tuned>> {
        Warned::gather(|_| {
            let tuning = self.search.run(engine, progress)?;
            let (search, winner) = (&tuning.search, &tuning.leaders[0]);
            let values = search.survey.grid.typed(winner.candidate).skip(search.first_tuned_axis);
            let variant = winner.miss.map(|_| self.scenario.variant_as_toml(values));
            Ok(Tuned { tuning, variant })
        })
    }
}
