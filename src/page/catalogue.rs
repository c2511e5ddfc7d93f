//! What the page offers before anything is asked.

use serde::Serialize;

use super::protocol::QuestionId;
use super::questions::{QUESTIONS, Question};
use crate::keys::System;
use crate::problem::Result;
use crate::report::export::Format;
use crate::rules::SYSTEMS;
use crate::scenario::{self, FileKind};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Catalogue {
    questions: &'static [Question],
    starters: Vec<Starter>,
    openings: &'static [Opening],
    table_formats: &'static [Format],
    chart_formats: &'static [Format],
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Starter {
    name: &'static str,
    title: &'static str,
    credit: &'static str,
    text: String,
}

/// One of the plain questions with which the page opens.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Opening {
    label: &'static str,
    about: &'static str,
    /// A shipped file, or a system's name for its starter.
    source: Option<&'static str>,
    question: QuestionId,
}

#[rustfmt::skip]
const OPENINGS: &[Opening] = &[
    Opening { label: "Will this spell work?", about: "A cleric mends a wound. Change any number, and see the odds.", source: Some("cure.toml"), question: QuestionId::Odds },
    Opening { label: "Is this a fair fight?", about: "A party, its foes, and the chance of winning.", source: Some("encounter"), question: QuestionId::Odds },
    Opening { label: "What should we do now?", about: "Play a fight roll by roll, with the odds and the best choice at each turn.", source: Some("encounter"), question: QuestionId::Table },
    Opening { label: "What are the odds of these dice?", about: "Any roll, such as 4d6kh3.", source: None, question: QuestionId::Dice },
    Opening { label: "What does a house rule change?", about: "A spell as it is written, beside another way to play it.", source: Some("crypt.toml"), question: QuestionId::Variants },
    Opening { label: "How do I put odds in print?", about: "An article whose numbers and charts come from scenarios.", source: Some("reduce-undead.md"), question: QuestionId::Article },
];

pub fn catalogue() -> Catalogue {
    let starter = |system: &&'static System| Starter {
        name: system.name,
        title: system.title,
        credit: system.credit,
        text: scenario::starter(
            system,
            "# Change the values here or in the form. Text and dice go in straight quotes.",
        ),
    };
    Catalogue {
        questions: QUESTIONS,
        starters: SYSTEMS.iter().map(starter).collect(),
        openings: OPENINGS,
        table_formats: &Format::ALL,
        chart_formats: &Format::PICTURES,
    }
}

pub fn text_of(name: &str, bytes: &[u8]) -> Result<String> {
    let kind = match name.to_lowercase().rsplit('.').next() {
        Some("csv") => FileKind::Spreadsheet,
        Some("md") => FileKind::Article,
        _ => FileKind::Scenario,
    };
    scenario::decode(name, bytes, kind)
}
