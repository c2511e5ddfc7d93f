//! What the page can be asked, by who would ask it.

mod designer;
mod editor;
mod referee;
mod report;

use serde::Serialize;

use super::asking::{Asking, Choice};
use crate::analysis::Survey;
use crate::app::load;
use crate::problem::Result;
use crate::report::draw::Paper;
use crate::scenario::Scenario;

#[derive(Serialize)]
pub struct Question {
    /// It is kept in links, so it must not change.
    pub id: &'static str,
    role: Role,
    name: &'static str,
    about: &'static str,
    pub subject: Subject,
    #[serde(skip)]
    pub answer: fn(&mut Asking) -> Result<()>,
}

#[derive(Serialize)]
enum Role {
    Referee,
    Designer,
    Editor,
    /// It helps with another question, and is in no menu.
    Helper,
}

/// The file that stands beside a question.
#[derive(PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Subject {
    Scenario,
    Article,
    Nothing,
}

#[rustfmt::skip]
pub const QUESTIONS: &[Question] = &[
    Question { id: "odds", role: Role::Referee, name: "Odds", subject: Subject::Scenario, answer: report::odds,
        about: "How this cast will go. Change anything in the form, and the odds follow." },
    Question { id: "dice", role: Role::Referee, name: "Dice", subject: Subject::Nothing, answer: referee::dice,
        about: "The exact odds of any roll." },
    Question { id: "level", role: Role::Referee, name: "Level to set", subject: Subject::Scenario, answer: referee::level,
        about: "Which value of one number comes nearest to the odds that you want?" },
    Question { id: "now", role: Role::Referee, name: "What now?", subject: Subject::Scenario, answer: referee::what_now,
        about: "Put the caster's present state in the form, and see what each choice is worth." },
    Question { id: "trial", role: Role::Referee, name: "Step by step", subject: Subject::Scenario, answer: referee::trial,
        about: "One trial told in full, with the rolls from your table if you like." },
    Question { id: "crib", role: Role::Referee, name: "Crib sheet", subject: Subject::Nothing, answer: referee::crib,
        about: "For Plausible Magic: the level to set and the dice to roll, to keep behind the screen." },
    Question { id: "variants", role: Role::Designer, name: "Variants", subject: Subject::Scenario, answer: report::variants,
        about: "What each house rule changes." },
    Question { id: "readings", role: Role::Designer, name: "Readings", subject: Subject::Scenario, answer: designer::readings,
        about: "Where the rules can be read in more than one way, how much does it matter?" },
    Question { id: "tune", role: Role::Designer, name: "Tuning", subject: Subject::Scenario, answer: designer::tune,
        about: "Which of the values to tune come nearest to the balance goals?" },
    Question { id: "article", role: Role::Editor, name: "Article", subject: Subject::Article, answer: editor::article,
        about: "Your words, with numbers and figures that come from your scenarios." },
    Question { id: "booklet", role: Role::Editor, name: "Booklet", subject: Subject::Nothing, answer: editor::booklet,
        about: "Whole scenarios as chapters, with a cover and contents." },
    Question { id: "insert", role: Role::Helper, name: "Insert", subject: Subject::Nothing, answer: editor::insertions,
        about: "What an article can take from a scenario." },
];

fn scenario(asking: &Asking) -> Result<Scenario> {
    load::file(asking.files, asking.path(), &[])?.sweeping_unset_solves()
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
    let chosen = asking.menu("Paper", papers.iter().map(|(_, name)| Choice::new(*name, *name)).collect());
    papers.iter().find(|(_, name)| *name == chosen).map_or(usual, |(paper, _)| *paper)
}
