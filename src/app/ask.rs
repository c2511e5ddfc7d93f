//! A few measures of a scenario, with no report.

use std::borrow::Cow;

use super::{Answer, Part, Shell, explain};
use crate::analysis::{self, Survey};
use crate::problem::Result;
use crate::report::figure::{Explanation, Table};
use crate::report::plan::quick_tables;
use crate::scenario::{GivenRolls, Scenario, Word};

pub struct AskRequest {
    pub scenario: Scenario,
    /// With none, the usual ones are shown.
    pub measures: Vec<Word>,
    /// The rolls so far, if the trial has begun.
    pub after: Option<GivenRolls>,
}

pub struct Reply {
    so_far: Option<Explanation>,
    tables: Vec<Table>,
}

pub async fn answer(AskRequest { scenario, measures, after }: AskRequest, shell: &dyn Shell) -> Result<Reply> {
    let mut scenario = scenario.sweeping_unset_solves()?.asking(measures.clone());
    if let Some(rolls) = &after {
        scenario = scenario.after(rolls)?;
    }
    let survey = Survey::of(scenario)?;
    shell.warn_of_all(survey.warnings.clone());
    let so_far = after.and_then(|rolls| explain::so_far(&survey.scenario, &rolls, shell));
    let queries: Vec<_> = measures.iter().map(|word| survey.query(word)).collect::<Result<_>>()?;
    shell.begin(&survey.scenario.title)?;
    let results = analysis::run(survey, shell.engine().for_a_question(), shell.crew()).await?;
    shell.warn_of_all(results.precision_warning());
    Ok(Reply { so_far, tables: quick_tables(&results, &queries) })
}

impl Answer for Reply {
    fn parts(&self) -> Vec<Part<'_>> {
        let tables = self.tables.iter().map(|table| Part::Table(Cow::Borrowed(table)));
        self.so_far.iter().map(Part::Story).chain(tables).collect()
    }
}
