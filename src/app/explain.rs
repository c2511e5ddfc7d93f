//! One trial, told step by step.

use super::{Answer, Part, Shell, load};
use crate::analysis::{Luck, Survey};
use crate::engine::{Due, Extent, Game, Story};
use crate::game::{Measure, Unit};
use crate::keys::{Choosing, Refusal};
use crate::limits;
use crate::problem::{Hint, Problem, Result};
use crate::report::figure::{Ending, Explanation, luck};
use crate::scenario::{GivenRolls, Grid, Scenario, Word};
use crate::words::{counted, grouped, list};

/// Guesses of the seed that a warning lists.
const MOST_GUESSES: usize = 3;

pub struct ExplainRequest {
    pub scenario: Scenario,
    /// Each is an axis and one of its values. Any other axis stands at its first value.
    pub picks: Vec<(usize, Word)>,
    /// The seed supplies any that are missing.
    pub rolls: GivenRolls,
}

/// Each given roll is weighed by the `measure`, or else by the chief ones.
pub fn answer(mut request: ExplainRequest, measure: Option<Word>, shell: &dyn Shell) -> Result<Explanation> {
    request.scenario = request.scenario.sweeping_unset_solves()?;
    shell.warn_of_all(load::warnings_of(&request.scenario));
    let (scenario, cell) = request.cell()?;
    let GivenRolls { typed, rolls } = &request.rolls;
    if rolls.is_empty() {
        let idle =
            measure.map(|word| Problem::new("there are no rolls of yours to weigh", "give some").at(&word.place));
        shell.warn_of_all(idle.map(Problem::into_warning));
        return tell(&request);
    }
    // A cell that is forbidden or wrong is refused in the same words, with rolls or without.
    scenario.read_cell(cell).0.map_err(|refusal| refused(refusal, &scenario))?;
    let survey = Survey::of(scenario.only(cell).asking(measure.clone()))?;
    let queries = if let Some(word) = &measure { vec![survey.query(word)?] } else { survey.chief_measures() };
    let luck = Luck::new(&survey, scenario.stream(cell)).map_err(|refusal| refused(refusal, &scenario))?;
    let mut story = whole_story(luck.game(), &scenario, cell, &request.rolls)?;
    let endings = endings(&luck.game().measures, &story);
    let milestones = luck.milestones(rolls, &queries)?;
    for (place, remark) in luck::remarks(&milestones, &queries, scenario.seed).into_iter().rev() {
        // A line such as "Ghoul 2:" or "Try 2." belongs to the roll that is due.
        let place = place.min(story.lines.len());
        let starts_a_turn = |line: &str| story.breaks.contains(&(place - 1)) && line.split(' ').count() == 2;
        let is_an_opening = |line: &String| line.ends_with(':') || starts_a_turn(line);
        let place = place - usize::from(story.lines[..place].last().is_some_and(is_an_opening));
        story.lines.insert(place, remark);
        story.breaks.iter_mut().filter(|end| **end >= place).for_each(|end| *end += 1);
    }
    let afterword = luck::verdict(&milestones, &queries);
    Ok(Explanation { endings, afterword, warnings: warnings(&story, typed), ..unfinished(&scenario, cell, &story) })
}

impl ExplainRequest {
    /// The scenario, ready for the choices that are given, and the cell that is picked.
    fn cell(&self) -> Result<(Scenario, usize)> {
        let grid = self.scenario.grid();
        let mut cell = 0;
        for (axis, value) in &self.picks {
            cell += grid.axes[*axis].find(value)? * grid.stride(*axis);
        }
        let mut scenario = self.scenario.clone();
        scenario.choosing = if self.rolls.has_a_choice() { Choosing::Freely } else { Choosing::AsPlanned };
        Ok((scenario, cell))
    }
}

pub fn refused(refusal: Refusal, scenario: &Scenario) -> Problem {
    match refusal {
        Refusal::Bad(problem) => problem,
        Refusal::Forbidden(reason) => {
            Problem::new(reason, Hint::PickAnotherCell).about("this cast is forbidden").at(scenario.place())
        }
    }
}

fn whole_story(
    game: &Game,
    scenario: &Scenario,
    cell: usize,
    GivenRolls { typed, rolls }: &GivenRolls,
) -> Result<Story> {
    let story =
        game.explain(scenario.stream(cell), rolls, Extent::Whole).map_err(|problem| problem.at(&typed.place))?;
    Ok(story.expect("the game has its plan"))
}

/// The story alone, with no word on the odds.
pub(super) fn tell(request: &ExplainRequest) -> Result<Explanation> {
    let (scenario, cell) = request.cell()?;
    let game = scenario.game(cell, scenario.planning(cell)).map_err(|refusal| refused(refusal, &scenario))?;
    let story = whole_story(&game, &scenario, cell, &request.rolls)?;
    let warnings = warnings(&story, &request.rolls.typed);
    Ok(Explanation { endings: endings(&game.measures, &story), warnings, ..unfinished(&scenario, cell, &story) })
}

pub fn unfinished(scenario: &Scenario, cell: usize, story: &Story) -> Explanation {
    let ends = [&[0], &story.breaks[..], &[story.lines.len()]].concat();
    Explanation {
        heading: heading(&scenario.title, &scenario.grid(), cell),
        turns: ends.windows(2).map(|ends| story.lines[ends[0]..ends[1]].to_vec()).collect(),
        endings: Vec::new(),
        afterword: None,
        warnings: Vec::new(),
    }
}

/// For a scenario whose trials start after some rolls. It warns of what the seed had to guess, and gives the story so
/// far if there is only one.
pub fn so_far(scenario: &Scenario, rolls: &GivenRolls, shell: &dyn Shell) -> Option<Explanation> {
    let stories = Vec::from_iter((0..scenario.cells()).filter_map(|cell| Some((cell, scenario.story_so_far(cell)?))));
    if let Some((_, Story { guesses, .. })) = stories.iter().find(|(_, story)| !story.guesses.is_empty()) {
        let more = (guesses.len() > MOST_GUESSES).then(|| "so on".to_owned());
        let cause = format!(
            "the seed has guessed that {}",
            list(guesses.iter().take(MOST_GUESSES).cloned().chain(more), "and")
        );
        let remedy = "name whom each random pick reached, as in `ghoul 2`, and give a pool's faces, as in `[3,4,6]`";
        shell.warn(Problem::new(cause, remedy).at(&rolls.typed.place).into_warning());
    }
    let (cell, story) = *stories.first()?;
    let is_the_only_one = stories.iter().all(|(_, other)| other.lines == story.lines);
    let afterword = story.pause.as_ref().map(|pause| due_in_words(&pause.due));
    is_the_only_one.then(|| Explanation { heading: "So far".into(), afterword, ..unfinished(scenario, cell, story) })
}

fn due_in_words(due: &Due) -> String {
    match due {
        Due::Choice { .. } => "A choice is due next.".into(),
        Due::Roll { what, dice, .. } => format!("Due next: {dice} ({what})."),
        Due::Pick { .. } => "Due next: the name of whoever is picked at random.".into(),
        Due::Nothing => "The trial is over.".into(),
    }
}

pub fn endings(measures: &[Measure], story: &Story) -> Vec<Ending> {
    let mut endings = Vec::new();
    for measure in measures {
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
