//! One trial, told step by step.

use crate::game::MeasureInfo;
use crate::problem::Problem;
use crate::words::capitalised;

pub struct Explanation {
    pub heading: String,
    /// The lines of each turn.
    pub turns: Vec<Vec<String>>,
    /// There are none if the story stops where the user's rolls do.
    pub endings: Vec<Ending>,
    /// What his rolls did to the odds, or what is due next.
    pub afterword: Option<String>,
    pub warnings: Vec<Problem>,
}

/// What one measure came to.
pub struct Ending {
    pub measure: MeasureInfo,
    pub value: String,
}

impl Explanation {
    /// A text for each turn, with `gap` between its sentences.
    pub fn paragraphs(&self, gap: &str) -> Vec<String> {
        let paragraph = |lines: &Vec<String>| Vec::from_iter(lines.iter().map(|line| capitalised(line))).join(gap);
        self.turns.iter().filter(|lines| !lines.is_empty()).map(paragraph).collect()
    }
}
