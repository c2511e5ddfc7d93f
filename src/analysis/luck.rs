//! How each of the user's rolls moved the odds.

use super::cell::{ReadyCell, Task};
use super::{Crew, Engine, Outcome, Query, Survey, at_once};
use crate::engine::{Allowance, Due, Extent, Game, GivenRoll, Sampling, Stream};
use crate::keys::Refusal;
use crate::problem::Result;
use crate::statistics::Summary;

/// Later rolls are not weighed one by one.
const MOST_ROLLS: usize = 100;
/// For each point of the story that is too large to be exact. They know a chance to about half a point.
const TRIALS: u64 = 40_000;

/// One cell, whose odds can be found from any point of its story.
pub struct Luck {
    cell: ReadyCell,
    stream: Stream,
}

/// The odds after some of the rolls.
pub struct Milestone {
    pub rolls: usize,
    /// The lines of the story up to there.
    pub lines: usize,
    pub is_over: bool,
    /// For each query. `None` if the measure has no value from there.
    pub odds: Vec<Option<Summary>>,
}

impl Luck {
    /// `survey` has one cell, and `stream` is its dice.
    pub fn new(survey: &Survey, stream: Stream) -> Result<Self, Refusal> {
        let usual = Task { stream, ..Task::usual(survey, Engine::ExactFirst, 0).for_odds_alone() };
        let sampling = Sampling { trials: usual.sampling.trials.min(TRIALS), precision: None };
        let cell = ReadyCell::new(survey, &survey.asked, usual, Crew::SILENT.progress)?;
        Ok(Self {
            cell: cell.played_as(Task { sampling, allowance: Allowance::for_an_early_look(2), ..usual }),
            stream,
        })
    }

    pub fn game(&self) -> &Game {
        &self.cell.game
    }

    /// The first is before any roll, and the last is after them all. One that ends among a pool's faces is passed over.
    pub fn milestones(mut self, rolls: &[GivenRoll], queries: &[Query]) -> Result<Vec<Milestone>> {
        let mut stories = Vec::new();
        for count in (0..rolls.len().min(MOST_ROLLS)).chain([rolls.len()]) {
            let story = self.game().explain(self.stream, &rolls[..count], Extent::AsFarAsTheRolls);
            stories.extend(
                story
                    .ok()
                    .flatten()
                    .and_then(|story| Some((count - story.spare_rolls, story.lines.len(), story.pause?))),
            );
        }
        stories.dedup_by_key(|(count, ..)| *count);
        let mut milestones = Vec::new();
        for (rolls, lines, pause) in stories {
            self.cell.game.start_at(&pause);
            let Outcome::Played(played) = at_once(self.cell.finish(self.cell.study()?, Crew::SILENT))? else {
                continue;
            };
            let odds = queries.iter().map(|query| played.find(query.measure)?.summary().ok()).collect();
            milestones.push(Milestone { rolls, lines, is_over: matches!(pause.due, Due::Nothing), odds });
        }
        Ok(milestones)
    }
}
