//! The exact odds of bare dice formulas.

use super::warned::Warned;
use crate::dice::{Budget, Formula, Names};
use crate::limits;
use crate::problem::{Place, Problem, Result};
use crate::report::figure::Chart;
use crate::report::figure::dice::{self, FormulaOdds};
use crate::words::one_line;

pub fn work_out(formulas: &[String]) -> Warned<Result<Vec<FormulaOdds>>> {
    Warned::gather(|warnings| {
        let (mut all, mut budget) = (Vec::new(), Budget::for_preparation());
        for text in formulas {
            let place = Place::whole("formula", text);
            let formula = Formula::parse(text, &place, Names::None)?;
            let distribution =
                formula.expr.distribution(&mut budget).map_err(|fault| Problem::from(fault).at(&place))?;
            warnings.extend(formula.doubts_given(&distribution).into_iter().map(|doubt| doubt.at(&place)));
            all.push(FormulaOdds { formula: one_line(text), distribution });
        }
        Ok(all)
    })
}

pub fn chart(formulas: &[FormulaOdds]) -> Result<Chart> {
    if formulas.len() > limits::SERIES {
        let cause = format!("a chart has a limit of {} formulas", limits::SERIES);
        return Err(Problem::new(cause, "draw fewer at a time"));
    }
    Ok(dice::chart(formulas))
}
