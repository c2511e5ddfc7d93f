//! What the page can be asked, by who would ask it.

mod designer;
mod editor;
mod referee;
mod table;

use serde::Serialize;

use super::asking::{Asking, Response};
use super::controls::Choice;
use super::protocol::QuestionId;
use crate::analysis::Survey;
use crate::problem::Result;
use crate::report::draw::Paper;
use crate::scenario::{Grid, Scenario};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Question {
    id: QuestionId,
    role: Role,
    name: &'static str,
    about: &'static str,
    subject: Subject,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
enum Role {
    Referee,
    Designer,
    Editor,
    /// It helps with another question, and is in no menu.
    Helper,
}

/// The file that stands beside a question.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Subject {
    Scenario,
    Article,
    Nothing,
}

#[rustfmt::skip]
pub const QUESTIONS: &[Question] = &[
    Question { id: QuestionId::Odds, role: Role::Referee, name: "Odds", subject: Subject::Scenario,
        about: "How this will go. Change anything in the form, and the odds follow." },
    Question { id: QuestionId::Table, role: Role::Referee, name: "At the table", subject: Subject::Scenario,
        about: "" },
    Question { id: QuestionId::Dice, role: Role::Referee, name: "Dice", subject: Subject::Nothing,
        about: "The exact odds of any roll." },
    Question { id: QuestionId::Level, role: Role::Referee, name: "Level to set", subject: Subject::Scenario,
        about: "Which value of one number comes nearest to the odds that you want?" },
    Question { id: QuestionId::Now, role: Role::Referee, name: "What now?", subject: Subject::Scenario,
        about: "What each choice is worth, from the start or after the rolls so far." },
    Question { id: QuestionId::Trial, role: Role::Referee, name: "Step by step", subject: Subject::Scenario,
        about: "One trial told in full, with the rolls from your table if you like." },
    Question { id: QuestionId::Crib, role: Role::Referee, name: "Crib sheet", subject: Subject::Nothing,
        about: "For Plausible Magic: the level to set and the dice to roll, to keep behind the screen." },
    Question { id: QuestionId::Variants, role: Role::Designer, name: "Variants", subject: Subject::Scenario,
        about: "What each house rule changes." },
    Question { id: QuestionId::Readings, role: Role::Designer, name: "Readings", subject: Subject::Scenario,
        about: "Where the rules can be read in more than one way, how much does it matter?" },
    Question { id: QuestionId::Worth, role: Role::Designer, name: "Worth", subject: Subject::Scenario,
        about: "What is one step more of each number worth?" },
    Question { id: QuestionId::Against, role: Role::Designer, name: "Old and new", subject: Subject::Scenario,
        about: "This scenario beside an older one, with the keys that differ." },
    Question { id: QuestionId::Tune, role: Role::Designer, name: "Tuning", subject: Subject::Scenario,
        about: "Which of the values to tune come nearest to the balance goals?" },
    Question { id: QuestionId::Article, role: Role::Editor, name: "Article", subject: Subject::Article,
        about: "Your words, with numbers and figures that come from your scenarios." },
    Question { id: QuestionId::Booklet, role: Role::Editor, name: "Booklet", subject: Subject::Nothing,
        about: "Whole scenarios as chapters, with a cover and contents." },
    Question { id: QuestionId::Insert, role: Role::Helper, name: "Insert", subject: Subject::Nothing,
        about: "What an article can take from a scenario." },
];

pub fn subject_of(id: QuestionId) -> Subject {
    QUESTIONS.iter().find(|question| question.id == id).map_or(Subject::Nothing, |question| question.subject)
}

/// Each question reads its controls, makes a request of them, and hands that to `app/`.
pub async fn ask(asking: &mut Asking<'_>) -> Result<Response> {
    match asking.session.request.question {
        QuestionId::Odds | QuestionId::Variants => referee::odds(asking).await,
        QuestionId::Dice => referee::dice(asking),
        QuestionId::Level => referee::level(asking).await,
        QuestionId::Now => referee::what_now(asking),
        QuestionId::Table => table::at_the_table(asking).await,
        QuestionId::Trial => referee::trial(asking),
        QuestionId::Crib => referee::crib(asking).await,
        QuestionId::Readings => designer::readings(asking).await,
        QuestionId::Worth => designer::worth(asking).await,
        QuestionId::Against => designer::against(asking).await,
        QuestionId::Tune => designer::tune(asking).await,
        QuestionId::Article => editor::article(asking).await,
        QuestionId::Booklet => editor::booklet(asking).await,
        QuestionId::Insert => editor::insertions(asking).await,
    }
}

/// Gives the position that is picked along an axis.
fn pick_along(asking: &mut Asking, grid: &Grid, axis: usize) -> usize {
    let axis = &grid.axes[axis];
    let options = axis.values.iter().take(1000).map(|value| Choice::new(&value.typed, &value.label)).collect();
    let picked = asking.menu(&format!("axis:{}", axis.name), &axis.label, options);
    axis.values.iter().position(|value| value.typed == picked).unwrap_or(0)
}

/// The scenario, with only the cell that the user picks.
fn one_cell(asking: &mut Asking, scenario: Scenario) -> Scenario {
    let grid = scenario.grid();
    scenario
        .narrowed_to(grid.varying().into_iter().map(|axis| pick_along(asking, &grid, axis) * grid.stride(axis)).sum())
}

/// The most telling is first.
fn measures(survey: &Survey) -> Vec<Choice> {
    let queries = survey.headlines().into_iter().chain((0..survey.measures.len()).map(|place| survey.query_at(place)));
    let mut choices: Vec<Choice> = Vec::new();
    for query in queries {
        if choices.iter().all(|known| known.value != query.name) {
            choices.push(Choice::new(query.name, query.label));
        }
    }
    choices
}

fn paper(asking: &mut Asking, usual: Paper) -> Paper {
    let mut papers =
        [(Paper::A5, "A5"), (Paper::A4, "A4"), (Paper::Letter, "Letter"), (Paper::HalfLetter, "Half letter")];
    papers.sort_by_key(|(paper, _)| *paper != usual);
    let chosen = asking.menu("paper", "Paper", papers.iter().map(|(_, name)| Choice::new(*name, *name)).collect());
    papers.iter().find(|(_, name)| *name == chosen).map_or(usual, |(paper, _)| *paper)
}
