//! The CSV that `odds` and `solve` print.

use super::csv_writer::{CsvField, CsvStyle, CsvWriter};
use crate::analysis::{Answer, Solution};
use crate::report::figure::dice::FormulaOdds;
use crate::report::figure::number::precise;

pub fn dice_csv(formulas: &[FormulaOdds], style: CsvStyle) -> Vec<u8> {
    let mut writer = CsvWriter::new(style);
    writer.row(["formula", "value", "exactly", "at_least", "at_most"].map(CsvField::Text));
    for odds in formulas {
        for chances in odds.by_value() {
            writer.row([
                CsvField::Text(&odds.formula),
                CsvField::Number(&chances.value.to_string()),
                CsvField::Number(&precise(chances.exactly.value)),
                CsvField::Number(&precise(chances.at_least.value)),
                CsvField::Number(&precise(chances.at_most.value)),
            ]);
        }
    }
    writer.into_bytes()
}

pub fn solution_csv(solution: &Solution, style: CsvStyle) -> Vec<u8> {
    let (grid, last) = (&solution.results.survey.grid, solution.axis());
    let mut writer = CsvWriter::new(style);
    let axes = grid.axes[..last].iter().map(|axis| axis.name.as_str());
    writer.row(axes.chain(["goal", "value", "achieved", "method"]).map(CsvField::Text));
    for case in solution.cases() {
        for goal in &solution.goals {
            let mut fields = CsvField::place(grid, case);
            fields.truncate(last);
            fields.push(CsvField::Number(&goal.typed));
            let Some(Answer { cell, figure }) = solution.answer(case, goal) else {
                fields.extend(["", "", "none"].map(CsvField::Text));
                writer.row(fields);
                continue;
            };
            let achieved = precise(figure.value);
            let method = if figure.is_simulated() { "simulated" } else { "exact" };
            fields.extend([CsvField::place(grid, cell)[last], CsvField::Number(&achieved), CsvField::Text(method)]);
            writer.row(fields);
        }
    }
    writer.into_bytes()
}
