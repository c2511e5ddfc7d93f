//! What now? Each first choice, with its odds at once and its worth under best play afterwards.

use std::path::Path;

use super::load::{self, FileReader, Overrides};
use super::warned::Warned;
use crate::analysis::{Survey, in_cell};
use crate::engine::Prepare;
use crate::problem::{Place, Problem, Result};
use crate::report::figure::advice::{Counsel, Counsels};
use crate::rules::{Refusal, System};
use crate::scenario::{Assignment, Scenario};
use crate::words::command_or_page;

/// Cells, and situations in each, that one answer can hold.
const MOST_SITUATIONS: usize = 40;

pub struct AdviseRequest<'a> {
    /// A system's name, or else a file's.
    pub subject: &'a str,
    /// Each is `KEY=VALUE`.
    pub keys: &'a [String],
    pub overrides: Overrides<'a>,
}

pub fn advise(files: &dyn FileReader, request: &AdviseRequest) -> Warned<Result<Counsels>> {
    Warned::gather(|warnings| {
        let survey = Survey::of(scenario(files, request)?.at_its_best()?)?;
        warnings.extend_from_slice(&survey.warnings);
        let too_many = |remedy| {
            Problem::new(format!("there are more than {MOST_SITUATIONS} situations to advise on"), remedy)
                .at(survey.scenario.place())
        };
        if survey.best_played.is_empty() {
            let remedy = command_or_page(
                "`advise` is for `plausible`, `chant`, and a custom rule with `choose`; try `ask`",
                "this is for Plausible Magic, Clerical Chant, and custom rules with `choose`; try “Odds”",
            );
            return Err(Problem::new("these rules leave the caster no choice", remedy).at(survey.scenario.place()));
        } else if survey.best_played.len() > MOST_SITUATIONS {
            return Err(too_many(command_or_page(
                "give each swept key one value, as in `caster.mp=11`",
                "use fewer casters, targets or variants",
            )));
        }
        let mut all = Vec::new();
        for &cell in &survey.best_played {
            let game = match survey.scenario.read_cell(cell, Prepare).0 {
                Ok(game) => game,
                Err(Refusal::Forbidden(_)) => continue,
                Err(Refusal::Bad(problem)) => return Err(in_cell(problem, &survey.grid, cell)),
            };
            let Some(advisor) = &game.advisor else { continue };
            let remedy = command_or_page(
                "the first choice comes after a roll, so give the number that was rolled in place of the dice; \
                          or use `run`, which tables the plan of best play",
                "the first choice comes after a roll, so put the number that was rolled in place of the dice; “Odds” has the whole plan",
            );
            let firsts = advisor.first_choices(MOST_SITUATIONS).ok().flatten().ok_or_else(|| too_many(remedy))?;
            let (aim, unit) = advisor.aim();
            all.push(Counsel { cell, aim: aim.into(), unit, measures: game.measures.clone(), firsts });
        }
        Ok(Counsels { grid: survey.grid, all })
    })
}

fn scenario(files: &dyn FileReader, request: &AdviseRequest) -> Result<Scenario> {
    let mut assignments = Vec::new();
    for text in request.keys {
        assignments.push(Assignment::read("advise", text)?);
    }
    assignments.extend(request.overrides.read()?);
    match System::named(request.subject) {
        Ok(system) => {
            let place = Place::whole("advise", &format!("{} {}", request.subject, request.keys.join(" ")));
            Scenario::of_system(system, &place).with(&assignments)
        }
        Err(problem)
            if !request.subject.contains(['.', '/', '\\']) && files.read(Path::new(request.subject)).is_err() =>
        {
            Err(problem)
        }
        Err(_) => load::file(files, Path::new(request.subject), &assignments),
    }
}
