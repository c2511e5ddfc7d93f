//! One question, with no file.

use super::load::Overrides;
use super::warned::Warned;
use crate::analysis::{self, Engine, Progress, Query, Survey};
use crate::problem::{Place, Result};
use crate::report::figure::Table;
use crate::report::plan::quick_tables;
use crate::rules::System;
use crate::scenario::{Assignment, Scenario, Word};
use crate::words::comma_separated;

pub struct AskRequest<'a> {
    pub system: &'a str,
    /// Each is `KEY=VALUE`.
    pub keys: &'a [String],
    /// Each may be several, with commas between them. With none, the usual ones are shown.
    pub measures: &'a [String],
    pub overrides: Overrides<'a>,
}

pub struct AskJob {
    survey: Survey,
    queries: Vec<Query>,
}

pub fn prepare(request: &AskRequest) -> Warned<Result<AskJob>> {
    Warned::gather(|warnings| {
        let mut assignments = Vec::new();
        for text in request.keys {
            assignments.push(Assignment::read("ask", text)?);
        }
        assignments.extend(request.overrides.read()?);
        let place = Place::whole("ask", &format!("{} {}", request.system, request.keys.join(" ")));
        let scenario = Scenario::of_system(System::named(request.system)?, &place).with(&assignments)?;
        let measures: Vec<_> = request
            .measures
            .iter()
            .flat_map(|list| comma_separated(list))
            .map(|name| Word::argument("--measure", name))
            .collect();
        let survey = Survey::of(scenario.asking(measures.clone()))?;
        warnings.extend_from_slice(&survey.warnings);
        let queries = measures.iter().map(|word| survey.query(word)).collect::<Result<_>>()?;
        Ok(AskJob { survey, queries })
    })
}

impl AskJob {
    pub fn play(self, engine: Engine, progress: &dyn Progress) -> Warned<Result<Vec<Table>>> {
        Warned::gather(|warnings| {
            let results = analysis::run(self.survey, engine.for_a_question(), progress)?;
            warnings.extend(results.precision_warning());
            Ok(quick_tables(&results, &self.queries))
        })
    }
}
