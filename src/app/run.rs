//! A scenario taken from its checks to its report.

use std::borrow::Cow;
use std::io;
use std::path::Path;

use super::goals::{self, Judgement};
use super::{Answer, Part, Pictures, Shell, load};
use crate::analysis::{self, Crew, Engine, Expectation, Results, Solving, Survey, at_once};
use crate::limits;
use crate::problem::{Problem, Result};
use crate::report::export::{self, Destination, FileOptions};
use crate::report::figure::{self, Prose, Report};
use crate::report::plan::Plan;
use crate::scenario::{Assignment, Scenario};
use crate::words::{fold, grouped};

/// Tables that make up the headline answer, at most.
const MOST_HEADLINES: usize = 9;

/// A scenario of which everything that can be checked before play has been.
pub struct Job {
    pub(super) survey: Survey,
    notes: Prose,
    plan: Plan,
    solvings: Vec<Solving>,
    expectations: Vec<Expectation>,
}

/// How much a job will play and show.
pub struct Outline {
    pub cells: usize,
    pub forbidden: usize,
    pub tables: usize,
    pub charts: usize,
}

pub struct Finished {
    pub results: Results,
    pub report: Report,
    pub(super) judgement: Judgement,
}

pub async fn answer(file: &Path, overrides: &[Assignment], shell: &dyn Shell) -> Result<Finished> {
    prepare(file, overrides, &mut Pictures::default(), shell)?.play(shell.engine(), shell).await
}

/// This is the whole of `check`. The chapters of a booklet share their `pictures`.
pub fn prepare(file: &Path, overrides: &[Assignment], pictures: &mut Pictures, shell: &dyn Shell) -> Result<Job> {
    with_its_notes(load::file(shell.files(), file, overrides)?, file, pictures, shell)
}

/// The like cells of two files, side by side.
pub async fn against(new: &Path, old: &Path, overrides: &[Assignment], shell: &dyn Shell) -> Result<Finished> {
    let [old_name, new_name] = [old, new].map(|file| file.file_stem().unwrap_or_default().to_string_lossy());
    let names = if fold(&old_name) == fold(&new_name) { ["old", "new"] } else { [&*old_name, &*new_name] };
    let read = |file| load::file(shell.files(), file, overrides)?.sweeping_unset_solves();
    let both = read(new)?.against(read(old)?, names)?;
    with_its_notes(both, new, &mut Pictures::default(), shell)?.play(shell.engine(), shell).await
}

fn with_its_notes(scenario: Scenario, file: &Path, pictures: &mut Pictures, shell: &dyn Shell) -> Result<Job> {
    let mut job = Job::new(scenario, shell)?;
    if let Some(text) = &job.survey.scenario.notes {
        job.notes = pictures.notes(file, text, shell);
    }
    Ok(job)
}

/// Plays the cells and makes no report, so a mistake in a table or a goal does not matter.
pub fn cells_only(scenario: Scenario, engine: Engine) -> Result<Results> {
    let survey = Survey::of(scenario.sweeping_unset_solves()?)?;
    measures_left_out(&survey)?;
    at_once(analysis::run(survey, engine, Crew::SILENT))
}

/// A named measure that cannot be read is an error. If `--set` may have taken away what it reads, it is a warning.
fn measures_left_out(survey: &Survey) -> Result<Vec<Problem>> {
    let mut warnings = Vec::new();
    for (_, problem) in &survey.unreadable {
        if !survey.scenario.has_overrides() {
            return Err(problem.clone());
        }
        warnings.push(problem.clone().about("this run leaves a measure out").into_warning());
    }
    Ok(warnings)
}

fn solvings(scenario: &Scenario) -> Result<Vec<Solving>> {
    let mut solvings = Vec::new();
    let mut cells = 0;
    for spec in &scenario.solves {
        let solving = Solving::new(spec, scenario)?;
        cells += solving.survey.grid.cells();
        if cells > limits::CELLS {
            let cause = format!("the [[solve]] blocks together pass the limit of {} cells", grouped(limits::CELLS));
            return Err(Problem::new(cause, "try fewer values").at(&spec.over.place));
        }
        solvings.push(solving);
    }
    Ok(solvings)
}

impl Job {
    pub(super) fn new(scenario: Scenario, shell: &dyn Shell) -> Result<Self> {
        // A column that was passed over may be why a key is missing.
        let of_sheets = scenario.sheet_warnings.clone();
        let survey =
            Survey::for_a_report(scenario.sweeping_unset_solves()?).inspect_err(|_| shell.warn_of_all(of_sheets))?;
        shell.warn_of_all(measures_left_out(&survey)?);
        let plan = Plan::new(&survey)?;
        let solvings = solvings(&survey.scenario)?;
        let mut expectations = Vec::new();
        for spec in &survey.scenario.expects {
            expectations.extend(Some(Expectation::new(spec, &survey)?).filter(|_| spec.has_a_limit()));
        }
        shell.warn_of_all(survey.warnings.clone());
        Ok(Self { survey, notes: Prose::default(), plan, solvings, expectations })
    }

    pub fn outline(&self) -> Outline {
        Outline {
            cells: self.survey.grid.cells(),
            forbidden: if self.survey.measures.is_empty() { 0 } else { self.survey.forbidden() },
            tables: self.plan.table_count(),
            charts: self.plan.chart_count(),
        }
    }

    pub(super) async fn play(self, engine: Engine, shell: &dyn Shell) -> Result<Finished> {
        shell.begin(&self.survey.scenario.title)?;
        let results = analysis::run(self.survey, engine, shell.crew()).await?;
        shell.warn_of_all(results.precision_warning());
        let mut solutions = Vec::new();
        for solving in self.solvings {
            let solution = solving.solve(engine, shell.crew()).await?;
            shell.warn_of_all(solution.results.precision_warning());
            solutions.push(solution);
        }
        let report = self.plan.report(&results, &solutions, self.notes);
        Ok(Finished { judgement: goals::judge(&self.expectations, &results), results, report })
    }
}

impl Finished {
    /// Only the parts that call for the user's attention.
    pub fn troubles(&self) -> Vec<Part<'_>> {
        self.judgement.troubles()
    }
}

impl Answer for Finished {
    fn parts(&self) -> Vec<Part<'_>> {
        let Report { notes, tables, headlines, answers, charts, comparisons, systems, .. } = &self.report;
        let (headlines, details) = tables.split_at(MOST_HEADLINES.min(*headlines));
        let mut parts = Vec::from_iter(headlines.iter().chain(answers).map(Part::Headline));
        parts.extend(comparisons.iter().map(Part::Comparison));
        parts.extend(self.judgement.parts());
        parts.push(Part::Notes(notes));
        parts.extend(details.iter().map(Part::Detail));
        parts.extend(charts.iter().map(|chart| Part::Chart(Cow::Borrowed(chart))));
        parts.push(Part::Credits(figure::credits(systems).join(" ")));
        parts
    }

    fn write(&self, options: &FileOptions, destination: &dyn Destination) -> io::Result<Vec<Problem>> {
        export::write_report(&self.report, &self.results, options, destination)
    }

    fn record(&self) -> Option<serde_json::Value> {
        Some(export::record(&self.results))
    }

    fn misses_a_goal(&self) -> bool {
        self.judgement.has_misses()
    }
}
