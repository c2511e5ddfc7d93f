//! What went wrong, where, and what to do about it.

mod hint;
mod place;

use std::fmt;

use annotate_snippets::{Level, Renderer};

pub use self::hint::{Command, Hint, Home};
pub use self::place::Place;
use crate::limits;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Severity {
    Warning,
    /// The user can mend it in the input.
    BadInput,
    /// The run itself failed.
    Failure,
}

/// An error or a warning. Boxed, so that a `Result` stays small.
#[derive(Debug, Clone)]
pub struct Problem(Box<ProblemParts>);

#[derive(Debug, Clone)]
struct ProblemParts {
    severity: Severity,
    cause: String,
    /// The clauses of one sentence.
    hints: Vec<Hint>,
    /// Lines that follow the hints.
    more_help: String,
    place: Option<Place>,
    /// Other mistakes that were found in the same pass. They are told before this one.
    earlier: Vec<Problem>,
}

pub type Result<T, E = Problem> = std::result::Result<T, E>;

impl Problem {
    pub fn new(cause: impl Into<String>, hint: impl Into<Hint>) -> Self {
        Self(Box::new(ProblemParts {
            severity: Severity::BadInput,
            cause: cause.into(),
            hints: vec![hint.into()],
            more_help: String::new(),
            place: None,
            earlier: Vec::new(),
        }))
    }

    /// All the values, or else one error that stands for all the mistakes, since a user wants to hear of many at once.
    pub fn all_of<T>(results: impl IntoIterator<Item = Result<T>>) -> Result<Vec<T>> {
        let mut values = Vec::new();
        let mut mistakes = Vec::new();
        for result in results {
            match result {
                Ok(value) => values.push(value),
                Err(mistake) if mistakes.len() + 1 == limits::MISTAKES => {
                    let more = format!("these are the first {} mistakes, and there may be more", limits::MISTAKES);
                    mistakes.push(mistake.with_more_help(&more));
                    break;
                }
                Err(mistake) => mistakes.push(mistake),
            }
        }
        let Some(mut last) = mistakes.pop() else { return Ok(values) };
        last.0.earlier.splice(..0, mistakes);
        Err(last)
    }

    /// Each mistake that this error stands for.
    pub fn each(&self) -> Vec<&Self> {
        self.0.earlier.iter().flat_map(Self::each).chain([self]).collect()
    }

    /// Adds a clause to the remedy.
    pub fn also(mut self, hint: impl Into<Hint>) -> Self {
        self.0.hints.push(hint.into());
        self
    }

    pub fn into_warning(mut self) -> Self {
        self.0.severity = Severity::Warning;
        self
    }

    pub fn into_failure(mut self) -> Self {
        self.0.severity = Severity::Failure;
        self
    }

    /// Gives the problem a place, unless it already has a nearer one.
    pub fn at<'a>(mut self, place: impl Into<Option<&'a Place>>) -> Self {
        self.0.place = self.0.place.or_else(|| place.into().cloned());
        self
    }

    /// Whether it quotes what the user wrote.
    pub fn has_a_place(&self) -> bool {
        self.0.place.is_some()
    }

    /// Says what the problem concerns, in front of its cause.
    pub fn about(mut self, subject: impl fmt::Display) -> Self {
        self.0.cause = format!("{subject}: {}", self.0.cause);
        self
    }

    pub fn with_more_help(mut self, more: &str) -> Self {
        self.0.more_help += &format!("\n{more}");
        self
    }

    /// It is the same for a problem that several cells have.
    pub fn identity(&self) -> (String, usize) {
        (self.0.cause.clone(), self.0.place.as_ref().map_or(0, Place::start))
    }

    #[cfg(any(feature = "cli", feature = "page"))]
    pub fn severity(&self) -> Severity {
        self.0.severity
    }

    /// The hints as one text, each in the words that `wording` gives it.
    pub fn remedy(&self, wording: impl Fn(&Hint) -> String) -> String {
        Vec::from_iter(self.0.hints.iter().map(wording)).join("; ") + &self.0.more_help
    }

    /// Each mistake as a terminal shows it.
    pub fn render(&self, renderer: &Renderer) -> String {
        let render_one = |problem: &Self| {
            let ProblemParts { severity, cause, place, .. } = &*problem.0;
            let level = if *severity == Severity::Warning { Level::WARNING } else { Level::ERROR };
            let help = Level::HELP.message(problem.remedy(Hint::to_string));
            renderer.render(&[level.primary_title(cause).elements(place.as_ref().map(Place::snippet)).element(help)])
        };
        Vec::from_iter(self.each().into_iter().map(render_one)).join("\n\n")
    }
}

/// For a front end that lays a problem out for itself.
impl Problem {
    pub fn cause(&self) -> &str {
        &self.0.cause
    }

    #[cfg(feature = "page")]
    pub fn place(&self) -> Option<&Place> {
        self.0.place.as_ref()
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(&Renderer::plain()))
    }
}
