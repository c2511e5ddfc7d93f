//! The exact odds of bare dice formulas.

use std::borrow::Cow;

use super::{Answer, Part, Shell};
use crate::dice::Budget;
use crate::formula::{Formula, Names};
use crate::limits;
use crate::problem::{Place, Problem, Result};
use crate::report::export::{self, CsvStyle};
use crate::report::figure::dice::{self, FormulaOdds};
use crate::report::figure::{Chart, Table};
use crate::words::one_line;

pub struct DiceRequest {
    pub formulas: Vec<String>,
    pub wants_a_chart: bool,
}

pub struct DiceOdds {
    pub formulas: Vec<FormulaOdds>,
    pub chart: Option<Chart>,
}

pub fn answer(request: &DiceRequest, shell: &dyn Shell) -> Result<DiceOdds> {
    let mut budget = Budget::for_preparation();
    let mut formulas = Vec::new();
    for text in &request.formulas {
        let place = Place::whole("formula", text);
        let formula = Formula::parse(text, &place, Names::None)?;
        let distribution = formula.expr.distribution(&mut budget).map_err(|fault| Problem::from(fault).at(&place))?;
        shell.warn_of_all(formula.doubts_given(&distribution).into_iter().map(|doubt| doubt.at(&place)));
        formulas.push(FormulaOdds { formula: one_line(text), distribution });
    }
    if request.wants_a_chart && formulas.len() > limits::SERIES {
        let cause = format!("a chart has a limit of {} formulas", limits::SERIES);
        return Err(Problem::new(cause, "draw fewer at a time"));
    }
    Ok(DiceOdds { chart: request.wants_a_chart.then(|| dice::chart(&formulas)), formulas })
}

impl Answer for DiceOdds {
    fn parts(&self) -> Vec<Part<'_>> {
        let mut parts = Vec::from_iter(self.chart.iter().map(|chart| Part::Chart(Cow::Borrowed(chart))));
        for (index, odds) in self.formulas.iter().enumerate() {
            parts.push(Part::Histogram(Table { name: format!("dice-{}", index + 1), ..odds.table() }, odds.bars()));
        }
        parts
    }

    fn csv(&self, style: CsvStyle) -> Option<Vec<u8>> {
        Some(export::dice_csv(&self.formulas, style))
    }
}
