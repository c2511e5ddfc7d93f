//! A scenario taken from its checks to its report, for `run`, `check` and `zine`.

use std::fmt::Write;

use super::{Status, console};
use crate::analysis::{self, Engine, Expectation, Limit, Question, Results, Survey, Verdict};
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
        let (mut text, mut met, mut unclear) = (String::new(), 0, 0);
        for expectation in &self.expectations {
            let (name, place) = (&expectation.query.name, &expectation.place);
            let (missed, close): (Vec<_>, Vec<_>) =
                expectation.verdicts(&self.results).into_iter().partition(|verdict| verdict.is_missed);
            if !expectation.has_cells() {
                let cause = format!("the goal for `{name}` is not judged, since this run has none of its cells");
                console::tell(&Problem::new(cause, "run the file as it is to judge it").at(place).into_warning());
            } else if !missed.is_empty() {
                let opening = if missed.iter().all(|miss| miss.is_too_close) { "Perhaps missed" } else { "Missed" };
                let cells = counted(missed.len(), "cell");
                let _ =
                    write!(text, "{opening}: the goal for `{name}` at {place}, in {cells}\n{}", self.lines(&missed));
            } else if close.is_empty() {
                met += 1;
            } else {
                unclear += 1;
            }
            if !close.is_empty() {
                let (cells, lines) = (counted(close.len(), "cell"), self.lines(&close));
                let cause = format!("the goal for `{name}` is too close to call in {cells}\n{}", lines.trim_end());
                console::tell(&Problem::new(cause, "raise `trials` to narrow the intervals").at(place).into_warning());
            }
        }
        let met_goals = counted(met, "balance goal");
        match (met, unclear) {
            _ if !text.is_empty() => (Status::MissedGoal, text),
            (0, 0) => (Status::Done, text),
            (_, 0) => (Status::Done, format!("{met_goals} met.\n")),
            (0, _) => (Status::Done, format!("{} too close to call.\n", counted(unclear, "balance goal"))),
            _ => (Status::Done, format!("{met_goals} met, and {unclear} too close to call.\n")),
        }
    }

    fn lines(&self, verdicts: &[Verdict]) -> String {
        let (grid, mut text) = (&self.results.survey.grid, String::new());
        for &Verdict { cell, figure, goal, is_missed, is_too_close } in verdicts.iter().take(MOST_MISSES_SHOWN) {
            let place = Some(grid.describe(cell, &grid.varying())).filter(|place| !place.is_empty());
            let side = match (is_missed, goal.limit) {
                (true, Limit::Min) => "below",
                (true, Limit::Max) => "above",
                (false, _) => "against",
            };
            let doubt = if is_missed && is_too_close { ", but too close to call" } else { "" };
            let (place, shown) = (place.unwrap_or("the one cell".into()), Shown::beside(figure, goal.level).text);
            let _ = writeln!(text, "  {place}: {shown}, {side} {}{doubt}", goal.typed);
        }
        if verdicts.len() > MOST_MISSES_SHOWN {
            let _ = writeln!(text, "  … and {} more", grouped(verdicts.len() - MOST_MISSES_SHOWN));
        }
        text
    }
}
