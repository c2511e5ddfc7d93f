//! What now? Each first choice, with its odds at once and its worth under best play afterwards.

use super::{Answer, Part, Shell};
use crate::analysis::Survey;
use crate::keys::Refusal;
use crate::problem::{Command, Hint, Problem, Result};
use crate::report::export::{self, CsvStyle};
use crate::report::figure::advice::{self, Counsel, Counsels};
use crate::scenario::Scenario;

/// Cells, and situations in each, that one answer can hold.
const MOST_SITUATIONS: usize = 40;

pub fn answer(scenario: Scenario, shell: &dyn Shell) -> Result<Counsels> {
    let survey = Survey::of(scenario.at_its_best()?)?;
    shell.warn_of_all(survey.warnings.clone());
    let too_many = |hint: Hint| {
        Problem::new(format!("there are more than {MOST_SITUATIONS} situations to advise on"), hint)
            .at(survey.scenario.place())
    };
    if survey.best_played.is_empty() {
        let remedy = "advice is for Plausible Magic, Clerical Chant, a custom rule with `choose`, and a figure of an \
 encounter that has `chooses = true`";
        let problem = Problem::new("these rules leave the caster no choice", remedy);
        return Err(problem
            .also(Hint::Use { command: Command::Run, purpose: "for their odds" })
            .at(survey.scenario.place()));
    } else if survey.best_played.len() > MOST_SITUATIONS {
        return Err(too_many(Hint::Narrow));
    }
    let mut all = Vec::new();
    for &cell in &survey.best_played {
        let game = match survey.scenario.game(cell) {
            Ok(game) => game,
            Err(Refusal::Forbidden(_)) => continue,
            Err(Refusal::Bad(problem)) => return Err(survey.grid.blame(cell, problem)),
        };
        let Some(mut advisor) = game.advisor() else { continue };
        let Ok(Some(firsts)) = advisor.first_choices(MOST_SITUATIONS) else {
            let remedy = "the first choice comes after a roll, so give the number that was rolled in place of the dice";
            return Err(
                too_many(remedy.into()).also(Hint::Use { command: Command::Run, purpose: "for the whole plan" })
            );
        };
        let (aim, unit) = advisor.aim();
        all.push(Counsel { cell, aim: aim.into(), unit, measures: game.measures.clone(), firsts });
    }
    Ok(Counsels { grid: survey.grid, all })
}

impl Answer for Counsels {
    fn parts(&self) -> Vec<Part<'_>> {
        advice::tables(self).into_iter().map(Part::of_table).collect()
    }

    fn csv(&self, style: CsvStyle) -> Option<Vec<u8>> {
        Some(export::advice_csv(self, style))
    }
}
