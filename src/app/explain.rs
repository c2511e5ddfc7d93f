//! One trial, told step by step.

use super::{Answer, Part, Shell, load};
use crate::engine::{Game, GivenRoll, Story};
use crate::game::Unit;
use crate::keys::{Refusal, read_whole};
use crate::limits;
use crate::problem::{Hint, Problem, Result};
use crate::report::figure::{Ending, Explanation};
use crate::scenario::{Grid, Scenario, Word};
use crate::words::{counted, grouped};

const GAPS: [char; 2] = [',', ' '];

pub struct ExplainRequest {
    pub scenario: Scenario,
    /// Each is an axis and one of its values. Any other axis stands at its first value.
    pub picks: Vec<(usize, Word)>,
    /// Totals, or faces in brackets, with commas or spaces between them. The seed supplies any that are missing.
    pub rolls: Word,
}

pub fn answer(mut request: ExplainRequest, shell: &dyn Shell) -> Result<Explanation> {
    request.scenario = request.scenario.sweeping_unset_solves()?;
    shell.warn_of_all(load::warnings_of(&request.scenario));
    tell(&request)
}

pub(super) fn tell(ExplainRequest { scenario, picks, rolls }: &ExplainRequest) -> Result<Explanation> {
    let grid = scenario.grid();
    let mut cell = 0;
    for (axis, value) in picks {
        cell += grid.axes[*axis].find(value)? * grid.stride(*axis);
    }
    let given = given_rolls(&rolls.text).map_err(|problem| problem.at(&rolls.place))?;
    let game = scenario.game(cell).map_err(|refusal| match refusal {
        Refusal::Bad(problem) => problem,
        Refusal::Forbidden(reason) => {
            Problem::new(reason, Hint::PickAnotherCell).about("this cast is forbidden").at(scenario.place())
        }
    })?;
    let story = game.explain(scenario.stream(cell), &given).map_err(|problem| problem.at(&rolls.place))?;
    let ends = [&[0], &story.breaks[..], &[story.lines.len()]].concat();
    Ok(Explanation {
        heading: heading(&scenario.title, &grid, cell),
        turns: ends.windows(2).map(|ends| story.lines[ends[0]..ends[1]].to_vec()).collect(),
        endings: endings(&game, &story),
        warnings: warnings(&story, rolls),
    })
}

/// Reads such as `9, [3,4,6], 2`. A pool's faces may also be written `3+4+6`.
fn given_rolls(text: &str) -> Result<Vec<GivenRoll>> {
    let numbers = |text: &str, gaps: &[char]| -> Result<Vec<i64>> {
        let words = text.split(gaps).filter(|word| !word.is_empty());
        words.map(|word| read_whole(word, -limits::AMOUNT, limits::AMOUNT)).collect()
    };
    let mut rolls = Vec::new();
    let mut rest = text.trim_start_matches(GAPS);
    while !rest.is_empty() {
        let length = if let Some(inside) = rest.strip_prefix(['[', '(', '{']) {
            let unclosed = || Problem::new("this bracket is never closed", "write a pool's faces as `[3,4,6]`");
            let end = inside.find([']', ')', '}']).ok_or_else(unclosed)?;
            rolls.push(GivenRoll::Faces(numbers(&inside[..end], &[',', ' ', '+'])?));
            end + 2
        } else {
            let word = rest.split(GAPS).next().unwrap_or_default();
            if word.trim_matches('+').contains('+') && !word.contains(['e', 'E']) {
                rolls.push(GivenRoll::Faces(numbers(word, &['+'])?));
            } else {
                rolls.extend(numbers(word, &[])?.into_iter().map(GivenRoll::Number));
            }
            word.len()
        };
        rest = rest[length..].trim_start_matches(GAPS);
    }
    Ok(rolls)
}

fn endings(game: &Game, story: &Story) -> Vec<Ending> {
    let mut endings = Vec::new();
    for measure in game.measures.iter() {
        let value = (measure.from_count)(story.counts[measure.counter.0]);
        let text = match measure.info.unit {
            Unit::YesNo if value == 1 => "yes".into(),
            Unit::YesNo => "no".into(),
            _ => value.to_string(),
        };
        endings.push(Ending { measure: measure.info.clone(), value: text });
    }
    endings
}

fn warnings(story: &Story, rolls: &Word) -> Vec<Problem> {
    let mut warnings = Vec::new();
    if story.spare_rolls > 0 {
        let cause = format!("the trial ended with {} to spare", counted(story.spare_rolls, "roll"));
        let remedy = "give one total for each dice term, or its faces in brackets, as in `[3,4,6]`";
        warnings.push(Problem::new(cause, remedy).at(&rolls.place).into_warning());
    }
    if story.is_cut_short {
        let cause = format!("the story stops at the limit of {} bytes", grouped(limits::STORY_BYTES));
        let remedy = "the figures at the end are those of the whole trial; to read it all, use fewer casts or dice";
        warnings.push(Problem::new(cause, remedy).into_warning());
    }
    warnings
}

fn heading(title: &str, grid: &Grid, cell: usize) -> String {
    let axes: Vec<_> = (0..grid.axes.len()).filter(|&axis| grid.is_worth_naming(axis)).collect();
    let place = grid.describe(cell, &axes);
    if place.is_empty() { title.into() } else { format!("{title}: {place}") }
}

impl Answer for Explanation {
    /// The warnings come after the story, where a long one cannot push them off the screen.
    fn parts(&self) -> Vec<Part<'_>> {
        [Part::Story(self)].into_iter().chain(self.warnings.iter().map(Part::Warning)).collect()
    }
}
