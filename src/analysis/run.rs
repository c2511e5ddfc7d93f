//! Plays many cells of a scenario, with a whole crew.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::atomic::{AtomicUsize, Ordering};

use serde::{Deserialize, Serialize};

use super::cell::{Engine, Known, ReadyCell, Task};
use super::crew::{Crew, Portable, at_once, packed, unpacked};
use super::survey::Bound;
use super::{Outcome, Results, Survey};
use crate::engine::{Allowance, Patience, Sampling, too_many_values};
use crate::keys::Refusal;
use crate::limits;
use crate::problem::{Problem, Result};
use crate::scenario::Word;
use crate::statistics::Finding;

/// The trials that an early look gives a cell, at least.
const FEWEST_EARLY_TRIALS: u64 = 100;

pub async fn run(survey: Survey, engine: Engine, crew: Crew<'_>) -> Result<Results> {
    let values = AtomicUsize::new(0);
    let within_the_limit = |_: &Task, outcome: Outcome| {
        let own = outcome.distinct_values();
        let so_far = values.fetch_add(own, Ordering::Relaxed) + own;
        if so_far > limits::RESULT_VALUES { Err(too_many_values()) } else { Ok(outcome) }
    };
    let mut tasks: Vec<_> = (0..survey.grid.cells()).map(|cell| Task::usual(&survey, engine, cell)).collect();
    let trials = survey.scenario.sampling().most_trials() * (tasks.len() - survey.forbidden()) as u64;
    crew.begin(trials + tasks.iter().map(|task| task.planning_work).sum::<u64>());
    // If one cell is too large for best play the others mostly are too, and threads would try them all before refusing.
    let mut ahead = Vec::new();
    let mut place = 0;
    if let (Some(&cell), None) = (survey.with_an_aim.first(), crew.worker) {
        ahead = play_all(&survey, vec![tasks.remove(cell)], crew, within_the_limit).await?;
        place = cell;
    }
    let mut cells = play_all(&survey, tasks, crew, within_the_limit).await?;
    cells.splice(place..place, ahead);
    Ok(Results { survey, cells })
}

/// Plays each task, and gives what `keep` makes of its outcome.
pub(super) async fn play_all<T: Portable>(
    survey: &Survey,
    mut tasks: Vec<Task>,
    crew: Crew<'_>,
    keep: impl Fn(&Task, Outcome) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    let Some(worker) = crew.worker else { return Ok(share_out(survey, &tasks, crew, keep).await?.kept) };
    let run = name_of_run(survey, &tasks);
    if let Some(bytes) = worker.kept(&run) {
        return Ok(unpacked(bytes));
    }
    let trials_wanted = tasks.iter().map(|task| task.sampling.most_trials()).sum();
    if let Some(trials) = worker.early_trials() {
        tasks.iter_mut().for_each(|task| shorten(task, trials, survey.grid.cells()));
    }
    let SharedOut { kept, has_simulated } = share_out(survey, &tasks, crew, keep).await?;
    match worker.early_trials() {
        Some(_) if has_simulated => worker.note_cut_short(trials_wanted),
        Some(_) => {}
        None => worker.keep(&run, packed(&kept)),
    }
    Ok(kept)
}

/// An early look gives each of the cells its part of so many trials, and only a little exact work.
fn shorten(task: &mut Task, trials: u64, cells: usize) {
    let own_trials = (trials / cells as u64).max(FEWEST_EARLY_TRIALS).min(task.sampling.most_trials());
    task.sampling = Sampling { trials: own_trials, precision: None };
    task.allowance = Allowance::for_an_early_look(cells);
    task.patience = Patience::Hasty;
}

/// A question makes several scenarios of one text only by giving them other axes, measures or rolls.
fn name_of_run(survey: &Survey, tasks: &[Task]) -> String {
    let mut hasher = DefaultHasher::new();
    survey.scenario.place().source_text().hash(&mut hasher);
    survey.scenario.rolls_so_far().hash(&mut hasher);
    for axis in &survey.grid.axes {
        (&axis.name, Vec::from_iter(axis.values.iter().map(|value| &value.typed))).hash(&mut hasher);
    }
    Vec::from_iter(survey.measures.keys()).hash(&mut hasher);
    for task in tasks {
        (task.cell, task.engine, task.allowance, task.sampling.trials, task.stream, task.pace.is_some())
            .hash(&mut hasher);
    }
    format!("{:x}", hasher.finish())
}

struct SharedOut<T> {
    kept: Vec<T>,
    has_simulated: bool,
}

/// How far a cell came as one unit of work.
#[derive(Serialize, Deserialize)]
enum Begun<T> {
    Done {
        kept: T,
        owes_to_chance: bool,
    },
    /// Its batches are units of their own.
    NeedsTrials(Known),
}

/// Each cell is a unit. Threads share a cell's batches as they go. Workers cannot, so if the cells are too few to keep
/// them all busy, they share the batches afterwards.
async fn share_out<T: Portable>(
    survey: &Survey,
    tasks: &[Task],
    crew: Crew<'_>,
    keep: impl Fn(&Task, Outcome) -> Result<T> + Sync,
) -> Result<SharedOut<T>> {
    let are_few = tasks.len() < crew.workers();
    let blame = |task: &Task, problem: Problem| survey.grid.blame(task.cell, problem).at(survey.scenario.place());
    let begin = |task: &Task| {
        let outcome = match ReadyCell::new(survey, &survey.asked, *task, crew.progress) {
            Err(Refusal::Bad(problem)) => return Err(problem),
            Err(Refusal::Forbidden(reason)) => Outcome::Forbidden(reason),
            Ok(cell) => {
                let known = cell.study()?;
                // Each worker would have to make the plan anew, which takes longer than the trials.
                if are_few && task.planning_work == 0 && cell.needs_trials(&known) {
                    return Ok(Begun::NeedsTrials(known));
                }
                at_once(cell.finish(known, Crew::of_threads(crew.progress)))?
            }
        };
        Ok(Begun::Done { owes_to_chance: outcome.owes_to_chance(), kept: keep(task, outcome)? })
    };
    let all_begun = crew.share(tasks, |task| begin(task).map_err(|problem| blame(task, problem))).await?;
    let mut all = SharedOut { kept: Vec::new(), has_simulated: false };
    for (task, begun) in tasks.iter().zip(all_begun) {
        all.has_simulated |= !matches!(begun, Begun::Done { owes_to_chance: false, .. });
        all.kept.push(match begun {
            Begun::Done { kept, .. } => kept,
            Begun::NeedsTrials(known) => {
                let cell = ReadyCell::new(survey, &survey.asked, *task, crew.progress)
                    .expect("a worker has just made it ready");
                let outcome = cell.finish(known, crew).await;
                outcome.and_then(|outcome| keep(task, outcome)).map_err(|problem| blame(task, problem))?
            }
        });
    }
    Ok(all)
}

/// A measure that was not asked for before the run. If it reads several others, the cell is played again, with the
/// same dice.
pub fn answer_afterwards(results: &Results, engine: Engine, cell: usize, measure: &Word) -> Option<Finding> {
    let survey = &results.survey;
    let played = results.played(cell).ok()?;
    if let Ok(query) = survey.query(measure) {
        // Another system's measure of this name may be of another kind.
        let has_the_name = |(place, _): &&(usize, Finding)| survey.measures[*place].name == query.name;
        return played.findings.iter().find(has_the_name).map(|(_, finding)| finding.clone());
    }
    let asked = survey.read_formula(measure).ok()?;
    let measures = survey.scenario.measures_of(cell);
    let Bound::Question(question) = survey.bind(&asked, cell, &measures) else { return None };
    if let [only] = question.formula.names()[..] {
        return question.finding_from(played.findings[only].1.odds()?).ok();
    }
    let task = Task::usual(survey, engine, cell).for_odds_alone();
    let ready = ReadyCell::new(survey, &[asked], task, Crew::SILENT.progress).ok()?;
    let known = ready.study().ok()?;
    let Outcome::Played(mut again) = at_once(ready.finish(known, Crew::SILENT)).ok()? else { return None };
    again.findings.pop().map(|(_, finding)| finding)
}
