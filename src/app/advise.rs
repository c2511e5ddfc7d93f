//! What now? Each first choice, with its odds at once and its worth under the best plan that can be found.

use super::{Answer, Part, Shell, explain};
use crate::analysis::Survey;
use crate::engine::{Patience, Planning};
use crate::keys::{Choosing, Refusal};
use crate::problem::{Command, Hint, Problem, Result};
use crate::report::export::{self, CsvStyle};
use crate::report::figure::advice::{self, CellCounsel, Counsels};
use crate::scenario::{GivenRolls, Scenario};

/// Cells, and situations in each, that one answer can hold.
const MOST_SITUATIONS: usize = 40;
/// The parts of the progress bar for each cell.
const STEPS: u64 = 1_000;

pub struct AdviseRequest {
    pub scenario: Scenario,
    /// The rolls so far, if the trial has begun.
    pub after: Option<GivenRolls>,
    pub patience: Patience,
}

pub fn answer(AdviseRequest { scenario, after, patience }: AdviseRequest, shell: &dyn Shell) -> Result<Counsels> {
    // The choices so far were those of the file's own plan, if it has one.
    let mut scenario = match &after {
        Some(rolls) if scenario.has_one_plan() => scenario.after(rolls)?.at_its_best()?,
        Some(rolls) => scenario.at_its_best()?.after(rolls)?,
        None => scenario.at_its_best()?,
    };
    if after.is_some() {
        scenario.choosing = Choosing::WithAdvice;
    }
    let survey = Survey::of(scenario)?;
    let scenario = &survey.scenario;
    shell.warn_of_all(survey.warnings.clone());
    let too_many = |hint: Hint| {
        Problem::new(format!("there are more than {MOST_SITUATIONS} situations to advise on"), hint)
            .at(scenario.place())
    };
    if survey.with_an_aim.is_empty() {
        let remedy = "advice is for Plausible Magic, Clerical Chant, a custom rule with `choose`, and a figure of an \
 encounter that has `chooses = true`";
        let problem = Problem::new("these rules leave the caster no choice", remedy);
        return Err(problem.also(Hint::Use { command: Command::Run, purpose: "for their odds" }).at(scenario.place()));
    } else if survey.with_an_aim.len() > MOST_SITUATIONS {
        return Err(too_many(Hint::Narrow));
    }
    let so_far = after.as_ref().and_then(|rolls| explain::so_far(scenario, rolls, shell));
    shell.begin(&scenario.title)?;
    let progress = shell.crew().progress;
    progress.begin(STEPS * survey.with_an_aim.len() as u64);
    let advance = |share: f64| progress.advance((share * STEPS as f64) as u64);
    let mut all = Vec::new();
    for &cell in &survey.with_an_aim {
        let planning = Planning { patience, advance: &advance, ..scenario.planning(cell) };
        let game = match scenario.game(cell, planning) {
            Ok(game) => game,
            Err(Refusal::Forbidden(_)) => continue,
            Err(Refusal::Bad(problem)) => return Err(survey.grid.blame(cell, problem)),
        };
        let Some(counsel) = game.counsel(planning, MOST_SITUATIONS)? else {
            let remedy = "the choice comes after a roll, so give the rolls so far, or the number that was rolled in place of the dice";
            return Err(
                too_many(remedy.into()).also(Hint::Use { command: Command::Run, purpose: "for the whole plan" })
            );
        };
        all.push(CellCounsel { cell, measures: game.measures.clone(), counsel });
    }
    Ok(Counsels { seed: scenario.seed, grid: survey.grid, all, is_after_rolls: after.is_some(), so_far })
}

impl Answer for Counsels {
    fn parts(&self) -> Vec<Part<'_>> {
        self.so_far.iter().map(Part::Story).chain(advice::tables(self).into_iter().map(Part::of_table)).collect()
    }

    fn csv(&self, style: CsvStyle) -> Option<Vec<u8>> {
        Some(export::advice_csv(self, style))
    }
}
