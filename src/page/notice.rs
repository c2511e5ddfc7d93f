//! A mistake or a warning, as the page shows it.

use serde::Serialize;

use crate::problem::{Command, Hint, Home, Place, Problem, Severity};

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Notice {
    pub is_warning: bool,
    pub cause: String,
    pub remedy: String,
    /// The name of a file, or of anything else that was typed.
    pub source: Option<String>,
    pub span: Option<Span>,
}

/// Counted as JavaScript counts, in UTF-16.
#[derive(Debug, Clone, Copy, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Span {
    pub from: usize,
    pub to: usize,
}

impl Span {
    pub fn of(place: &Place) -> Self {
        let from = place.before().encode_utf16().count();
        Self { from, to: from + place.text().encode_utf16().count() }
    }
}

impl Notice {
    pub fn of(problem: &Problem) -> Self {
        Self {
            is_warning: problem.severity() == Severity::Warning,
            cause: problem.cause().into(),
            remedy: problem.remedy(in_words),
            source: problem.place().map(|place| place.source_name().into()),
            span: problem.place().map(Span::of),
        }
    }
}

/// The wording for someone who has a form and buttons.
pub fn in_words(hint: &Hint) -> String {
    match hint {
        Hint::Text(text) => text.clone(),
        Hint::FillIn { home: Home::SheetRow, .. } => hint.to_string(),
        Hint::FillIn { path, .. } => format!("fill in `{path}`"),
        Hint::Use { command, purpose } => {
            let question = match command {
                Command::Run => "Odds",
                Command::Odds => "Dice",
                Command::Solve => "Level to set",
                Command::Tune => "Tuning",
                Command::Explain => "Step by step",
            };
            format!("use “{question}” {purpose}")
        }
        Hint::SeeKeys(_) => "the form has all the keys".into(),
        Hint::Sweep => "to try several, type them in the key's own field, as in 8..12".into(),
        Hint::Narrow => "use fewer casters, targets, variants or ranges".into(),
        Hint::PickAnotherCell => "pick another in the menus above, or change the form".into(),
        Hint::AddChangeToVariant => "pick what it changes with “Change something”, in the form".into(),
        Hint::AddKeyToTune => "under “Values to tune”, choose what may change, and give it a range".into(),
        Hint::AddGoal => "under “Balance goals”, add a goal: a measure, and the value that it should be near".into(),
        Hint::StartAfresh(_) => "press Undo, or start afresh from the first screen".into(),
    }
}
