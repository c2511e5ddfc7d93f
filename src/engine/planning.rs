//! Works out the choices of a policy that has an aim: the best ones if that can be done, and otherwise learned ones.

use super::advice::Counsel;
use super::branches::Halt;
use super::game::Game;
use super::goal::Goal;
use super::learning::{Card, Learner};
use super::trial::Stream;
use crate::game::{Policy, Search};
use crate::problem::{Command, Hint, Problem, Result};

/// A run of fewer trials than this has its plan learned on fewer too.
const TRIALS_FOR_FULL_EFFORT: f64 = 100_000.0;
const LEAST_EFFORT: f64 = 0.005;

#[derive(Clone, Copy)]
pub struct Planning<'a> {
    pub stream: Stream,
    /// Those that the cell is to be played for.
    pub trials: u64,
    pub patience: Patience,
    /// It hears of each share of the learning as it is done.
    pub advance: &'a (dyn Fn(f64) + Sync),
}

/// What is done when best play proves hard to find.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Patience {
    /// A plan is learned at once.
    Hasty,
    /// A plan is learned if a long search fails.
    Usual,
    /// It is an error if a long search fails.
    Insistent,
}

/// Why a cell is played by a learned plan.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Learned {
    AsAsked,
    InPlaceOfTheBest,
}

impl Game {
    fn goal(&self) -> Option<Goal> {
        Some(Goal::new(self.player.policy().aim()?.clone(), self.measures.clone()))
    }

    fn learner<'a>(&'a self, goal: &'a Goal, planning: Planning) -> Learner<'a> {
        let effort = (planning.trials as f64 / TRIALS_FOR_FULL_EFFORT).clamp(LEAST_EFFORT, 1.0);
        Learner {
            rule: &*self.player,
            start: &self.start,
            goal,
            dilemmas: self.player.dilemmas(),
            stream: planning.stream,
            effort,
        }
    }

    /// It does nothing for a policy that has no aim.
    pub fn make_a_plan(&mut self, planning: Planning) -> Result<()> {
        let Some(goal) = self.goal() else { return Ok(()) };
        if let Policy::Best(_) = self.player.policy() {
            // Plans that are learned against each other are no stand-in for best play by both sides.
            let foes_choose = self.player.dilemmas().iter().any(|dilemma| dilemma.is_opposed);
            match self.player.solve(&self.start, &goal, planning.patience == Patience::Hasty && !foes_choose) {
                Ok(()) => return Ok(()),
                Err(Halt::Bad(problem)) => return Err(problem),
                Err(Halt::OverBudget) if foes_choose || planning.patience == Patience::Insistent => {
                    return Err(self.too_large(goal));
                }
                Err(Halt::OverBudget) => {}
            }
        }
        let plan = self.learner(&goal, planning).learn(planning.advance)?;
        self.player.follow(plan);
        Ok(())
    }

    fn too_large(&self, Goal { aim, .. }: Goal) -> Problem {
        let problem = match aim.search {
            Search::TooLong(problem) => problem,
            _ => Problem::new("finding the best play passes its limit of work or memory", self.player.to_shrink())
                .also(Hint::Use { command: Command::Tune, purpose: "to find the numbers of a plan that is a formula" })
                .at(aim.place.as_ref()),
        };
        problem.also("a plan that is \"learned\" can be had at any size")
    }

    pub fn learned(&self) -> Option<Learned> {
        let why = if let Policy::Best(_) = self.player.policy() { Learned::InPlaceOfTheBest } else { Learned::AsAsked };
        self.player.learned().map(|_| why)
    }

    /// The aim's label and the plan, if one was learned.
    pub fn card(&self, planning: Planning) -> Result<Option<(String, Card)>> {
        let Some((goal, plan)) = self.goal().zip(self.player.learned()) else { return Ok(None) };
        Ok(Some((goal.aim.label.clone(), self.learner(&goal, planning).card(plan)?)))
    }

    /// What each first choice is worth. It is `None` if best play has more than `most` situations to tell of.
    pub fn counsel(&self, planning: Planning, most: usize) -> Result<Option<Counsel>> {
        if let Some((goal, plan)) = self.goal().zip(self.player.learned()) {
            let advised = self.chooser_due.unwrap_or(0);
            return self.learner(&goal, planning).counsel(plan, advised, self.chooser_due.is_some()).map(Some);
        }
        let Some(mut advisor) = self.advisor() else { return Ok(None) };
        let Ok(Some(firsts)) = advisor.first_choices(most) else { return Ok(None) };
        let (aim, unit) = advisor.aim();
        Ok(Some(Counsel { aim: aim.into(), unit, firsts, is_partial: false }))
    }
}
