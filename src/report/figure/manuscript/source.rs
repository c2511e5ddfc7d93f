//! An author's text, and what is found wrong with it.

use std::ops::Range;

use crate::limits;
use crate::problem::{Place, Problem};
use crate::scenario::Word;
use crate::words::one_line;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Genre {
    /// It has a title, and may cite scenarios.
    Article,
    Notes,
}

pub struct Source<'a> {
    pub text: &'a str,
    pub genre: Genre,
    /// Where the text stands in its file. A scenario's notes may have escapes there, and then no part can be found.
    whole: Place,
    pub warnings: Vec<Problem>,
    /// Slips that would otherwise go to print as they were typed.
    pub mistakes: Vec<Problem>,
}

impl<'a> Source<'a> {
    pub fn new(word: &'a Word, genre: Genre) -> Self {
        let whole = word.place.within(&word.text, 0..word.text.len());
        Self { text: &word.text, genre, whole, warnings: Vec::new(), mistakes: Vec::new() }
    }

    pub fn place(&self, Range { start, end }: Range<usize>) -> Place {
        let is_verbatim = self.whole.text().len() == self.text.len();
        if is_verbatim {
            self.whole.at(self.whole.start() + start..self.whole.start() + end)
        } else {
            self.whole.clone()
        }
    }

    /// A stretch of the text on one line, without the backslashes that an exporter puts before punctuation.
    pub fn word(&self, range: Range<usize>) -> Word {
        let mut text = one_line(&self.text[range.clone()].replace("\n>", "\n"));
        for sign in ["_", "*", "#", "=", "-", "+", "<", ">", "[", "]", "\"", "'", "&", "!"] {
            text = text.replace(&format!("\\{sign}"), sign);
        }
        Word { text, place: self.place(range) }
    }

    /// Only the start of a long stretch is quoted.
    fn problem(&self, range: Range<usize>, cause: String, remedy: &str) -> Problem {
        let first_line = self.text[range.clone()].lines().next().unwrap_or_default();
        Problem::new(cause, remedy.to_owned())
            .at(&self.place(range.start..range.start + first_line.floor_char_boundary(80)))
    }

    pub fn warn(&mut self, range: Range<usize>, cause: impl Into<String>, remedy: &str) {
        if self.warnings.len() < limits::ARTICLE_WARNINGS {
            self.warnings.push(self.problem(range, cause.into(), remedy).into_warning());
        } else if self.warnings.len() == limits::ARTICLE_WARNINGS {
            let problem =
                self.problem(range, "there are more warnings".into(), "mend those above, and the next will be named");
            self.warnings.push(problem.into_warning());
        }
    }

    pub fn refuse(&mut self, range: Range<usize>, cause: impl Into<String>, remedy: &str) {
        if self.mistakes.len() < limits::MISTAKES {
            self.mistakes.push(self.problem(range, cause.into(), remedy));
        }
    }
}
