//! The rulings, ranked by how far reading each another way moves the result.

use std::path::Path;

use super::load::{self, FileReader, Overrides};
use super::warned::Warned;
use crate::analysis::{self, Engine, Progress, Query, Results, Survey};
use crate::problem::{Problem, Result};
use crate::report::figure::{self, Chart, Table};
use crate::scenario::Word;

pub struct ReadingsRequest<'a> {
    pub file: &'a Path,
    /// Without one, the first headline measure is used.
    pub measure: Option<&'a str>,
    pub overrides: Overrides<'a>,
}

pub struct ReadingsJob {
    survey: Survey,
    query: Query,
}

pub struct Ranking {
    /// Those of the file as it stands.
    pub base: Results,
    pub table: Table,
    pub chart: Chart,
}

pub fn prepare(files: &dyn FileReader, request: &ReadingsRequest) -> Warned<Result<ReadingsJob>> {
    Warned::gather(|warnings| {
        let scenario = load::file(files, request.file, &request.overrides.read()?)?.sweeping_unset_solves()?;
        warnings.extend(load::warnings_of(&scenario));
        if scenario.systems().len() > 1 {
            let cause =
                format!("only the rulings of `{}` are tried, since the variants are left out", scenario.system.name);
            warnings
                .push(Problem::new(cause, "give another system a file of its own to try its rulings").into_warning());
        }
        let measure = request.measure.map(|name| Word::argument("--measure", name));
        let survey = Survey::of(scenario.without_variants().asking(measure.clone()))?;
        let query = match &measure {
            Some(word) => survey.query(word)?,
            None => survey.headlines().swap_remove(0),
        };
        Ok(ReadingsJob { survey, query })
    })
}

impl ReadingsJob {
    pub fn title(&self) -> &str {
        &self.survey.scenario.title
    }

    /// `None` if no ruling that has another reading bears on the scenario.
    pub fn play(self, engine: Engine, progress: &dyn Progress) -> Warned<Result<Option<Ranking>>> {
        Warned::gather(|warnings| {
            let engine = engine.for_a_question();
            let base = analysis::run(self.survey, engine, progress)?;
            let others = analysis::readings(&base, &self.query, engine, progress)?;
            warnings.extend(base.precision_warning());
            if others.is_empty() {
                return Ok(None);
            }
            let table = figure::readings::table(&base, &self.query, &others);
            let chart = figure::readings::chart(&base, &self.query, &others);
            Ok(Some(Ranking { base, table, chart }))
        })
    }
}
