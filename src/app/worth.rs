//! A scenario's numbers, ranked by what one step more of each is worth.

use std::borrow::Cow;

use super::{Answer, Part, Shell};
use crate::analysis::worth::{self, Step, Worth};
use crate::analysis::{self, Query, Results, Survey};
use crate::keys::read_whole;
use crate::limits;
use crate::problem::{Problem, Result};
use crate::report::export::{self, CsvStyle};
use crate::report::figure;
use crate::scenario::{Assignment, Scenario, Word};

pub struct WorthRequest {
    pub scenario: Scenario,
    /// Without one, the first headline measure is used.
    pub measure: Option<Word>,
    /// Each gives a key its step, in place of the usual one.
    pub steps: Vec<Assignment>,
}

pub struct Worths {
    pub base: Results,
    pub query: Query,
    pub all: Vec<Worth>,
}

fn read_step(scenario: &Scenario, Assignment { key, value }: &Assignment, earlier: &[Step]) -> Result<Step> {
    let address = scenario.address(key)?;
    let size = read_whole(value.text()?.trim_end_matches('%'), -limits::STATISTIC, limits::STATISTIC)
        .map_err(|problem| problem.at(&value.place))?;
    let step = Step { address, size };
    let (cause, remedy) = if size == 0 {
        return Err(Problem::new("a step of 0 changes nothing", "give a step such as 1 or -1").at(&value.place));
    } else if !step.address.kind.takes_whole_numbers() {
        ("is not a number", "compare its values with [sweep] or a [[variant]]")
    } else if earlier.iter().any(|other| other.address.is(&step.address)) {
        ("has two steps", "keep one")
    } else if (0..scenario.cells().min(100)).all(|cell| step.taken_in(scenario, cell).is_none()) {
        ("has no value to step from", "give it one in the scenario")
    } else {
        return Ok(step);
    };
    Err(Problem::new(format!("`{}` {cause}", step.address), remedy).at(&key.place))
}

pub async fn answer(WorthRequest { scenario, measure, steps }: WorthRequest, shell: &dyn Shell) -> Result<Worths> {
    let survey = Survey::of(scenario.sweeping_unset_solves()?.asking(measure.clone()))?;
    shell.warn_of_all(survey.warnings.clone());
    let mut asked = Vec::new();
    for step in &steps {
        asked.push(read_step(&survey.scenario, step, &asked)?);
    }
    let steps = worth::steps(&survey.scenario, asked)?;
    let query = match &measure {
        Some(word) => survey.query(word)?,
        None => survey.headlines().swap_remove(0),
    };
    shell.begin(&survey.scenario.title)?;
    let engine = shell.engine().for_a_question();
    let base = analysis::run(survey, engine, shell.crew()).await?;
    let all = worth::worths(&base, &query, steps, engine, shell.crew()).await?;
    shell.warn_of_all(base.precision_warning());
    Ok(Worths { base, query, all })
}

impl Answer for Worths {
    fn parts(&self) -> Vec<Part<'_>> {
        let Self { base, query, all } = self;
        vec![
            Part::of_table(figure::worth::table(base, query, all)),
            Part::Chart(Cow::Owned(figure::worth::chart(base, query, all))),
        ]
    }

    fn csv(&self, style: CsvStyle) -> Option<Vec<u8>> {
        Some(export::worth_csv(&self.all, &self.base.survey.grid, style))
    }

    fn record(&self) -> Option<serde_json::Value> {
        Some(export::record(&self.base))
    }
}
