//! A scenario taken from its checks to its report, for `run`, `check` and `zine`.

use std::fmt::Write;

use super::{Status, console};
use crate::analysis::{self, Engine, Expectation, Question, Results, Survey};
use crate::limits;
use crate::problem::{Problem, Result};
use crate::report::{Plan, Report, Shown};
use crate::scenario::Scenario;
use crate::words::{counted, grouped};

const MOST_MISSES_SHOWN: usize = 20;

/// Everything about a scenario that can be checked before it is played has been.
pub struct Job {
    pub survey: Survey,
    pub plan: Plan,
    questions: Vec<Question>,
    expectations: Vec<Expectation>,
}

pub struct Finished {
    pub results: Results,
    pub report: Report,
    expectations: Vec<Expectation>,
}

impl Job {
    pub fn new(scenario: Scenario) -> Result<Self> {
        let survey = Survey::of(scenario.sweeping_unset_solves()?)?;
        let (scenario, plan) = (&survey.scenario, Plan::new(&survey)?);
        let (mut questions, mut cells) = (Vec::new(), 0);
        for spec in &scenario.solves {
            let question = Question::new(spec, scenario)?;
            cells += question.survey.grid.cells();
            if cells > limits::CELLS {
                let cause = format!("the [[solve]] blocks together pass the limit of {} cells", grouped(limits::CELLS));
                return Err(Problem::new(cause, "try fewer values").at(&spec.over.place));
            }
            questions.push(question);
        }
        let expectations =
            scenario.expects.iter().map(|spec| Expectation::new(spec, &survey)).collect::<Result<_>>()?;
        survey.warnings.iter().for_each(console::tell);
        Ok(Self { survey, plan, questions, expectations })
    }

    pub fn play(self, engine: Engine, is_quiet: bool) -> Result<Finished> {
        let bar = console::Bar::new(&self.survey.scenario.title, is_quiet);
        let results = analysis::run(self.survey, engine, &bar)?;
        let solutions =
            self.questions.into_iter().map(|question| question.solve(engine, &bar)).collect::<Result<Vec<_>>>()?;
        drop(bar);
        let runs = [&results].into_iter().chain(solutions.iter().map(|solution| &solution.results));
        runs.filter_map(Results::precision_warning).for_each(|warning| console::tell(&warning));
        Ok(Finished { report: Report::new(&self.plan, &results, &solutions), results, expectations: self.expectations })
    }
}

impl Finished {
    /// The status that the `[[expect]]` blocks earn, and what to say of them.
    pub fn judge(&self) -> (Status, String) {
        let (grid, mut text) = (&self.results.survey.grid, String::new());
        for expectation in &self.expectations {
            let misses = expectation.misses(&self.results);
            if !misses.is_empty() {
                let (cells, name) = (counted(misses.len(), "cell"), &expectation.query.name);
                let _ = writeln!(text, "Missed: the goal for `{name}` at {}, in {cells}", expectation.place);
            }
            for miss in misses.iter().take(MOST_MISSES_SHOWN) {
                let place = Some(grid.describe(miss.cell, &grid.varying())).filter(|place| !place.is_empty());
                let _ = writeln!(
                    text,
                    "  {}: {}, {}",
                    place.unwrap_or("the one cell".into()),
                    Shown::new(miss.figure, Some(3)).text,
                    miss.how
                );
            }
            if misses.len() > MOST_MISSES_SHOWN {
                let _ = writeln!(text, "  … and {} more", grouped(misses.len() - MOST_MISSES_SHOWN));
            }
        }
        match self.expectations.len() {
            _ if !text.is_empty() => (Status::MissedGoal, text),
            0 => (Status::Done, text),
            count => (Status::Done, format!("{} met.\n", counted(count, "balance goal"))),
        }
    }
}
