//! What one step more of each of a scenario's numbers is worth.

use super::cell::Task;
use super::run::play_all;
use super::{Crew, Engine, Outcome, Query, Results, Survey};
use crate::keys::Kind;
use crate::problem::{Hint, Problem, Result};
use crate::scenario::{Address, Scenario};
use crate::statistics::{Figure, Summary};

/// Each cell is a column of the answer.
const MOST_CELLS: usize = 12;
const MOST_NUMBERS: usize = 200;
const PERCENT_STEP: i64 = 5;

pub struct Step {
    pub address: Address,
    pub size: i64,
}

pub struct Worth {
    pub step: Step,
    /// For each cell, what the step does, or why it cannot be taken.
    pub gains: Vec<Result<Gain, String>>,
}

pub struct Gain {
    /// The key's value before the step, as it was typed.
    pub before: String,
    pub after: Summary,
    pub change: Figure,
}

impl Worth {
    /// The mean size of its changes.
    fn size(&self) -> f64 {
        let sizes = Vec::from_iter(self.gains.iter().flatten().map(|gain| gain.change.value.abs()));
        if sizes.is_empty() { -1.0 } else { sizes.iter().sum::<f64>() / sizes.len() as f64 }
    }
}

/// The steps that are `asked` for, and the usual one for each other number that the scenario gives.
pub fn steps(scenario: &Scenario, mut asked: Vec<Step>) -> Result<Vec<Step>> {
    if scenario.cells() > MOST_CELLS {
        let cause =
            format!("{} cells are too many to weigh each number in; the limit is {MOST_CELLS}", scenario.cells());
        return Err(Problem::new(cause, Hint::Narrow).at(scenario.place()));
    }
    for key in (0..scenario.cells()).flat_map(|cell| scenario.flat_keys(cell)) {
        // A foe's scene is a place in the day, and no quantity.
        let is_a_quantity = key.number.is_some() && !key.path.ends_with(".scene");
        if let Some(address) = scenario.address_of(&key).filter(|_| is_a_quantity)
            && asked.iter().all(|step| !step.address.is(&address))
        {
            let is_percent = matches!(address.kind, Kind::Percent) && !address.key.is_ruling();
            asked.push(Step { address, size: if is_percent { PERCENT_STEP } else { 1 } });
        }
    }
    match asked.len() {
        0 => Err(Problem::new("the scenario has no plain number to weigh", "give one a name under [numbers]")
            .at(scenario.place())),
        1..=MOST_NUMBERS => Ok(asked),
        _ => Err(Problem::new(
            format!("the scenario has more than {MOST_NUMBERS} numbers to weigh"),
            "use fewer entries",
        )
        .at(scenario.place())),
    }
}

impl Step {
    /// The key's value in a cell, and that value after the step. `None` if it has none to step from.
    pub fn taken_in(&self, scenario: &Scenario, cell: usize) -> Option<[String; 2]> {
        let is_this = |key: &_| scenario.address_of(key).is_some_and(|address| address.is(&self.address));
        let given = scenario.flat_keys(cell).into_iter().find(is_this);
        let number = given.as_ref().and_then(|key| key.number);
        let typed = given.map(|key| key.typed).or(self.address.default().map(String::from))?;
        let stepped = match number.or(typed.parse().ok()) {
            Some(number) => (number + self.size as f64).to_string(),
            None => format!("({typed}) {:+}", self.size),
        };
        Some([typed, stepped])
    }
}

/// Plays each cell again with each step taken, on the cell's own dice. The step that does most is first.
pub async fn worths(
    base: &Results,
    query: &Query,
    steps: Vec<Step>,
    engine: Engine,
    crew: Crew<'_>,
) -> Result<Vec<Worth>> {
    let scenario = &base.survey.scenario;
    let usual = Task::usual(&base.survey, engine, 0);
    crew.begin((usual.sampling.most_trials() + usual.planning_work) * (steps.len() * base.cells.len()) as u64);
    let mut all = Vec::new();
    for step in steps {
        let mut gains = Vec::new();
        for cell in 0..base.cells.len() {
            gains.push(match (base.summary(cell, query), stepped(scenario, cell, &step)) {
                (Err(gap), _) => Err(gap.reason().into()),
                (_, Err(reason)) => Err(reason),
                (Ok(old), Ok((before, survey))) => {
                    let task =
                        Task { stream: scenario.stream(cell), ..Task::usual(&survey, engine, 0).for_odds_alone() };
                    let cells = play_all(&survey, vec![task], crew, |_, outcome: Outcome| Ok(outcome)).await?;
                    summary_in(&Results { survey, cells }, query).map(|after| Gain {
                        before,
                        after,
                        change: after.less(old).figure,
                    })
                }
            });
        }
        all.push(Worth { step, gains });
    }
    all.sort_by(|a, b| b.size().total_cmp(&a.size()));
    Ok(all)
}

/// The key's value before the step, and the cell after it.
fn stepped(scenario: &Scenario, cell: usize, step: &Step) -> Result<(String, Survey), String> {
    let [before, after] = step.taken_in(scenario, cell).ok_or("the key has no value here")?;
    let survey = scenario.only(cell).with_value(&step.address, &after).and_then(Survey::even_if_all_forbidden);
    Ok((before, survey.map_err(|problem| problem.cause().to_owned())?))
}

fn summary_in(results: &Results, query: &Query) -> Result<Summary, String> {
    results.played(0).map_err(|gap| gap.reason().to_owned())?;
    let query = results.survey.same_query(query).ok_or("the measure is no longer of the same kind")?;
    results.summary(0, &query).map_err(|gap| gap.reason().into())
}
