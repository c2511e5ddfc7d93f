//! The rolls that the table has made so far, and trials that start where those leave off.

use std::fmt;
use std::sync::Arc;

use super::{Scenario, Word};
use crate::engine::{Due, Extent, GivenRoll, Story};
use crate::keys::{Choosing, Refusal, read_whole};
use crate::limits;
use crate::problem::{Command, Hint, Problem, Result};
use crate::words::counted;

const GAPS: [char; 3] = [',', ' ', '\n'];
const CHOOSE: &str = "choose";
/// The rolls are told for each cell in turn.
const MOST_CELLS: usize = 200;

pub struct GivenRolls {
    pub typed: Word,
    pub rolls: Vec<GivenRoll>,
}

/// For each cell that is not forbidden.
#[derive(Clone)]
pub(super) struct Stories {
    typed: String,
    by_cell: Arc<[Option<Story>]>,
}

impl fmt::Debug for Stories {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.typed.fmt(f)
    }
}

fn numbers(text: &str, gaps: &[char]) -> Result<Vec<i64>> {
    let words = text.split(gaps).filter(|word| !word.is_empty());
    words.map(|word| read_whole(word, -limits::AMOUNT, limits::AMOUNT)).collect()
}

/// Reads the roll at the start of `text`, and gives its length too.
fn first_roll(text: &str) -> Result<(GivenRoll, usize)> {
    if let Some(inside) = text.strip_prefix(['[', '(', '{']) {
        let unclosed = || Problem::new("this bracket is never closed", "write a pool's faces as `[3,4,6]`");
        let end = inside.find([']', ')', '}']).ok_or_else(unclosed)?;
        return Ok((GivenRoll::Faces(numbers(&inside[..end], &[',', ' ', '+'])?), end + 2));
    } else if let Some((name, _)) = text.strip_prefix('"').and_then(|inside| inside.split_once('"')) {
        return Ok((GivenRoll::Name(name.into()), name.len() + 2));
    }
    let word = text.split(GAPS).next().unwrap_or_default();
    // Words may have spaces between them, so they run to the next comma.
    let phrase = text.split([',', '\n']).next().unwrap_or_default();
    if word.eq_ignore_ascii_case(CHOOSE) {
        let chosen = phrase[word.len()..].trim_start();
        let first = chosen.split(GAPS).next().unwrap_or_default();
        if first.is_empty() {
            return Err(Problem::new("this `choose` does not say what was chosen", "write it as `choose 4`"));
        }
        let own = if first.parse::<i64>().is_ok() { first } else { chosen };
        Ok((GivenRoll::Choice(own.trim_end().into()), phrase.len() - chosen.len() + own.len()))
    } else if word.starts_with(char::is_alphabetic) {
        Ok((GivenRoll::Name(phrase.trim_end().into()), phrase.len()))
    } else if word.trim_matches('+').contains('+') && !word.contains(['e', 'E']) {
        Ok((GivenRoll::Faces(numbers(word, &['+'])?), word.len()))
    } else {
        Ok((GivenRoll::Number(read_whole(word, -limits::AMOUNT, limits::AMOUNT)?), word.len()))
    }
}

impl GivenRolls {
    /// Reads such as `choose 4, 9, [3,4,6], ghoul 2`. A pool's faces may also be written `3+4+6`.
    pub fn read(typed: Word) -> Result<Self> {
        let mut rolls = Vec::new();
        let mut rest = typed.text.trim_start_matches(GAPS);
        while !rest.is_empty() {
            let (roll, length) = first_roll(rest).map_err(|problem| problem.at(&typed.place))?;
            rolls.push(roll);
            rest = rest[length..].trim_start_matches(GAPS);
        }
        Ok(Self { typed, rolls })
    }

    pub fn has_a_choice(&self) -> bool {
        self.rolls.iter().any(|roll| matches!(roll, GivenRoll::Choice(_)))
    }
}

impl Scenario {
    /// This scenario with its trials starting where the rolls leave them. A choice that is not given is the plan's.
    pub fn after(mut self, given: &GivenRolls) -> Result<Self> {
        if self.cells() > MOST_CELLS {
            let cause = format!("rolls can be followed in at most {MOST_CELLS} cells");
            return Err(Problem::new(cause, Hint::Narrow).at(&given.typed.place));
        }
        self.choosing = Choosing::Freely;
        let grid = self.grid();
        let mut by_cell = Vec::new();
        for cell in 0..self.cells() {
            by_cell.push(match self.follow(given, cell) {
                Ok(story) => Some(story),
                Err(Refusal::Forbidden(_)) => None,
                Err(Refusal::Bad(problem)) => return Err(grid.blame(cell, problem)),
            });
        }
        Ok(Self { stories: Some(Stories { typed: given.typed.text.clone(), by_cell: by_cell.into() }), ..self })
    }

    fn follow(&self, GivenRolls { typed, rolls }: &GivenRolls, cell: usize) -> Result<Story, Refusal> {
        let mut game = self.read_cell(cell).0?.build();
        // A plan may take seconds to make, and is not needed if every choice is given.
        let story = loop {
            let told = game.explain(self.stream(cell), rolls, Extent::AsFarAsTheRolls);
            match told.map_err(|problem| problem.at(&typed.place))? {
                Some(story) => break story,
                None => game.make_a_plan(self.planning(cell))?,
            }
        };
        if story.spare_rolls > 0 && story.pause.as_ref().is_some_and(|pause| matches!(pause.due, Due::Nothing)) {
            let used = rolls.len() - story.spare_rolls;
            let cause = format!(
                "roll {} is one too many: the trial is over after {}, and nothing is due",
                used + 1,
                counted(used, "roll")
            );
            let remedy =
                Hint::Use { command: Command::Explain, purpose: "with these rolls, to see what each was taken for" };
            return Err(Problem::new(cause, remedy).at(&typed.place).into());
        }
        Ok(story)
    }

    /// `None` unless the trials start after some rolls.
    pub fn story_so_far(&self, cell: usize) -> Option<&Story> {
        self.stories.as_ref()?.by_cell[cell].as_ref()
    }

    /// Those that the trials start after, as they were typed.
    pub fn rolls_so_far(&self) -> Option<&str> {
        self.stories.as_ref().map(|stories| &*stories.typed)
    }
}
