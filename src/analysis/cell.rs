//! Plays one cell: exactly where it can, and by simulation where it must.

use super::crew::{Crew, Progress};
use super::survey::{Asked, Bound};
use super::{Outcome, Playbook, Played, Survey};
use crate::engine::{Allowance, Exact, Game, Halt, Patience, Planning, Sampling, Simulation, Stream};
use crate::game::{Pace, Unit};
use crate::keys::Refusal;
use crate::problem::{Problem, Result};
use crate::scenario::DEFAULT_TRIALS;
use crate::statistics::{Finding, Lack, Odds, Truth};

/// On a progress bar, making a plan counts as this many times the trials.
const PLANNING_WORK: u64 = 15;
/// With more cells that have an aim than this, their plans are not written out.
pub const MOST_PLANS: usize = 12;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Engine {
    /// Each checks the other, wherever the exact one can run.
    Both,
    Simulate,
    Exact,
    /// Simulates only the cells that are too large to be exact: for questions that want an answer at once.
    ExactFirst,
}

impl Engine {
    /// For a command that shows only the best figure, and so has no use for a simulated one beside the exact.
    pub fn for_a_question(self) -> Self {
        if self == Self::Both { Self::ExactFirst } else { self }
    }
}

/// A cell, and how to play it.
#[derive(Clone, Copy)]
pub struct Task {
    pub cell: usize,
    pub engine: Engine,
    pub allowance: Allowance,
    pub sampling: Sampling,
    pub stream: Stream,
    pub patience: Patience,
    /// The part of the progress bar that stands for making its plan.
    pub planning_work: u64,
    pub writes_the_plan: bool,
    /// What its course is told by, if that is wanted.
    pub pace: Option<Pace>,
}

impl Task {
    pub fn usual(survey: &Survey, engine: Engine, cell: usize) -> Self {
        let sampling = survey.scenario.sampling();
        Self {
            cell,
            engine,
            allowance: if engine == Engine::Exact {
                Allowance::LARGE
            } else {
                Allowance::beside(sampling.most_trials())
            },
            sampling,
            stream: survey.scenario.stream(cell),
            patience: if engine == Engine::Exact { Patience::Insistent } else { Patience::Usual },
            planning_work: survey
                .with_an_aim
                .binary_search(&cell)
                .map_or(0, |_| PLANNING_WORK * sampling.most_trials().min(DEFAULT_TRIALS)),
            writes_the_plan: survey.with_an_aim.len() <= MOST_PLANS,
            pace: survey.fights.contains(&cell).then_some(survey.pace),
        }
    }

    /// The same, with no plan written out and no course.
    pub fn for_odds_alone(self) -> Self {
        Self { writes_the_plan: false, pace: None, ..self }
    }

    fn planning<'a>(self, advance: &'a (dyn Fn(f64) + Sync)) -> Planning<'a> {
        Planning { stream: self.stream, trials: self.sampling.trials, patience: self.patience, advance }
    }
}

/// A task whose game has been built.
pub struct ReadyCell {
    task: Task,
    pub game: Game,
    /// For each of the game's measures and questions, its place in the survey's list.
    places: Vec<usize>,
    /// The places of the formulas that read a key with no fixed number here.
    unfixed: Vec<usize>,
    /// The places among the game's measures of those that show its course.
    course: Vec<usize>,
}

impl ReadyCell {
    /// A formula in `asked` that is not in the survey's list is given the place after its end.
    pub fn new(survey: &Survey, asked: &[Asked], task: Task, progress: &dyn Progress) -> Result<Self, Refusal> {
        let advance = |share: f64| progress.advance((share * task.planning_work as f64) as u64);
        let mut game = survey.scenario.game(task.cell, task.planning(&advance))?;
        if game.learned().is_none() {
            advance(1.0);
        }
        let mut places: Vec<_> = game.measures.iter().filter_map(|measure| survey.place_of(&measure.info)).collect();
        let mut unfixed = Vec::new();
        for asked in asked {
            let place = survey.place_of(&asked.info).unwrap_or(survey.measures.len());
            match survey.bind(asked, task.cell, &game.measures) {
                Bound::Question(question) => {
                    game.questions.push(question);
                    places.push(place);
                }
                Bound::NotFixed => unfixed.push(place),
                Bound::NotMeasured => {}
            }
        }
        let place_of = |name: &&str| game.measures.iter().position(|measure| measure.info.name == *name);
        let course = survey.scenario.system_of(task.cell).course.iter().filter_map(place_of).collect();
        Ok(Self { task, game, places, unfixed, course })
    }

    /// It keeps the plan that was made for it.
    pub fn played_as(self, task: Task) -> Self {
        Self { task, ..self }
    }

    /// Finds all that can be known with no simulation.
    pub fn study(&self) -> Result<Known> {
        let Task { engine, allowance, sampling, stream, .. } = self.task;
        let exact = exact(&self.game, engine, allowance)?;
        let scouted = (!exact.is_whole()).then(|| self.game.scout(stream, sampling.most_trials()));
        Ok(Known { exact, scouted })
    }

    pub fn needs_trials(&self, known: &Known) -> bool {
        self.task.engine == Engine::Both || !known.exact.is_whole()
    }

    pub async fn finish(&self, known: Known, crew: Crew<'_>) -> Result<Outcome> {
        let Task { engine, sampling, stream, writes_the_plan, pace, .. } = self.task;
        let mut simulation = Simulation::new(&self.game, stream);
        let mut is_short_of_precision = false;
        while self.needs_trials(&known) && simulation.trials() < sampling.trials {
            play_round(&mut simulation, sampling, crew).await?;
            let Some(reach) = sampling.precision else { break };
            let margin = widest_margin(&self.game, &known, &simulation);
            is_short_of_precision = margin > Some(reach);
            // With no chance there is nothing to test, and the first count would be too few.
            if margin.map_or(simulation.trials() >= DEFAULT_TRIALS, |margin| margin <= reach) {
                break;
            }
        }
        crew.pass_over(sampling.most_trials().saturating_sub(simulation.trials()));
        let found = self.places.iter().copied().zip(findings(&self.game, &known, &simulation)?);
        let lacking = self.unfixed.iter().map(|&place| (place, Finding::Lacking(Lack::UnfixedKey)));
        Ok(Outcome::Played(Played {
            findings: found.chain(lacking).collect(),
            trials: simulation.trials(),
            was_exact_tried: engine != Engine::Simulate,
            is_short_of_precision,
            course: pace
                .map(|pace| self.game.course(pace, &self.course, stream, sampling.most_trials()))
                .transpose()?,
            learned: self.game.learned(),
            playbook: if writes_the_plan { self.playbook()?.map(Box::new) } else { None },
        }))
    }

    fn playbook(&self) -> Result<Option<Playbook>> {
        let card = self.game.card(self.task.planning(&|_| {}))?;
        Ok(card.map(|(aim, card)| Playbook::of_card(aim, card)).or_else(|| self.game.advisor().map(Playbook::of)))
    }
}

async fn play_round(simulation: &mut Simulation<'_>, sampling: Sampling, crew: Crew<'_>) -> Result<()> {
    let before = simulation.trials();
    let goal = sampling.after_next_round(before);
    let units = simulation.plan(goal, crew.units_wanted())?;
    crew.progress.advance(units.first().map_or(goal, |unit| unit.start) - before);
    crew.do_own(&units, |unit| simulation.play(unit.clone(), &|trials| crew.progress.advance(trials)))?;
    let tallies = crew.exchange(simulation.take_unmerged()).await;
    simulation.merge(tallies)
}

/// Its odds are empty if the exact engine did not run, or gave up.
fn exact(game: &Game, engine: Engine, allowance: Allowance) -> Result<Exact> {
    let found = if engine == Engine::Simulate { Err(Halt::OverBudget) } else { game.exact(allowance) };
    let is_whole = found.as_ref().is_ok_and(Exact::is_whole);
    match found {
        Err(Halt::Bad(problem)) => Err(problem),
        _ if engine == Engine::Exact && !is_whole => Err(Problem::new(
            "the cell passes the exact engine's limit of work or memory",
            "use `--engine both` or `--engine simulate`, or fewer casts, creatures or dice",
        )),
        Ok(exact) => Ok(exact),
        Err(Halt::OverBudget) => {
            let truths = game.questions.iter().map(|question| question.fixed_truth()).collect::<Result<_>>()?;
            Ok(Exact { odds: Vec::new(), truths })
        }
    }
}

/// What is known of a cell without simulating it.
#[derive(serde::Serialize, serde::Deserialize)]
pub struct Known {
    exact: Exact,
    /// `None` if the exact odds say it all.
    scouted: Option<Exact>,
}

impl Known {
    /// The values that a measure can have.
    fn possible(&self, measure: usize) -> &[(i64, f64)] {
        let scouted = || self.scouted.as_ref().map(|scouted| &scouted.odds[measure]);
        self.exact.odds.get(measure).or_else(scouted).map_or(&[], |odds| &odds.chances)
    }

    fn possible_answers(&self, question: usize) -> Option<&Truth> {
        self.exact.truths[question].as_ref().or_else(|| self.scouted.as_ref()?.truths[question].as_ref())
    }
}

/// Among the yes/no measures and the questions.
fn widest_margin(game: &Game, known: &Known, simulation: &Simulation) -> Option<f64> {
    let mut margins = Vec::new();
    for odds in simulation.odds().iter().filter(|odds| odds.unit == Unit::YesNo) {
        margins.extend(odds.summary().imprecision());
    }
    for (index, (question, sample)) in game.questions.iter().zip(simulation.samples()).enumerate() {
        let truth = known.exact.truths[index].as_ref();
        let has_no_value = truth.is_some() && question.finding(&[], truth, None).summary().is_err();
        match question.finding(sample, None, known.possible_answers(index)).summary() {
            _ if has_no_value || question.formula.names().is_empty() => {}
            Ok(summary) => margins.extend(summary.imprecision()),
            // What has not come up by the usual number of trials is given up on, and its row says so.
            Err(_) if simulation.trials() < DEFAULT_TRIALS => margins.push(1.0),
            Err(_) => {}
        }
    }
    margins.into_iter().reduce(f64::max)
}

/// For each measure and then each question. Fails if the simulation is beyond all chance for the exact odds.
fn findings(game: &Game, known: &Known, simulation: &Simulation) -> Result<Vec<Finding>> {
    let mut odds = known.exact.odds.clone();
    if odds.is_empty() {
        odds = simulation.odds();
    } else if simulation.trials() > 0 {
        let direct = simulation.direct_odds().map(<[Odds]>::to_vec);
        for sample in direct.into_iter().chain([simulation.odds()]) {
            for ((odds, sampled), measure) in odds.iter_mut().zip(sample).zip(game.measures.iter()) {
                odds.counts = sampled.counts;
                check_agreement(odds, &measure.info.name)?;
            }
        }
    }
    for (index, odds) in odds.iter_mut().enumerate() {
        odds.allow_for(known.possible(index));
    }
    let mut findings: Vec<_> = odds.into_iter().map(Finding::Odds).collect();
    for (index, (question, truth)) in game.questions.iter().zip(&known.exact.truths).enumerate() {
        let sample = simulation.samples().get(index).map_or(&[][..], Vec::as_slice);
        for side in question.sides(sample, truth.as_ref()) {
            check_agreement(&side, question.place.text()).map_err(|problem| problem.at(&question.place))?;
        }
        findings.push(question.finding(sample, truth.as_ref(), known.possible_answers(index)));
    }
    Ok(findings)
}

fn check_agreement(odds: &Odds, what: &str) -> Result<()> {
    if odds.engines_disagree() {
        let exact = odds.figure().value;
        let estimate = odds.estimate().map_or(0.0, |estimate| estimate.mean);
        let cause = format!("the engines disagree on `{what}`: exact {exact}, simulated {estimate}");
        return Err(Problem::new(cause, "this is a fault in spellodds; please report it with the file").into_failure());
    }
    Ok(())
}
