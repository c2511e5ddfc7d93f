//! The CSV that `odds`, `solve`, `advise`, `tune` and `worth` print.

use indexmap::IndexSet;

use super::csv_writer::{CsvField, CsvStyle, CsvWriter};
use crate::analysis::tune::{Merit, Tuning};
use crate::analysis::worth::{Gain, Worth};
use crate::analysis::{Attempt, Solution};
use crate::report::figure::advice::Counsels;
use crate::report::figure::dice::FormulaOdds;
use crate::report::figure::number::precise;
use crate::scenario::Grid;
use crate::statistics::Figure;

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
    let grid = &solution.results.survey.grid;
    let last = solution.axis();
    let mut writer = CsvWriter::new(style);
    let axes = grid.axes[..last].iter().map(|axis| axis.name.as_str());
    writer.row(axes.chain(["goal", "value", "achieved", "method"]).map(CsvField::Text));
    for case in solution.cases() {
        for goal in &solution.goals {
            let mut fields = CsvField::place(grid, case);
            fields.truncate(last);
            fields.push(CsvField::Number(&goal.typed));
            let Some(Attempt { cell, figure }) = solution.answer(case, goal) else {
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

pub fn advice_csv(Counsels { grid, all, .. }: &Counsels, style: CsvStyle) -> Vec<u8> {
    let mut names = IndexSet::new();
    for counsel in all {
        names.extend(counsel.shown().into_iter().map(|measure| &*counsel.measures[measure].info.name));
    }
    let mut writer = CsvWriter::new(style);
    let header = ["choice", "aim", "best"].into_iter().chain(names.iter().copied()).chain(["situation"]);
    let header = header.chain(grid.axes.iter().map(|axis| axis.name.as_str()));
    // Only simulated advice has these, so that exact advice keeps its columns.
    let is_simulated = all.iter().flat_map(|counsel| &counsel.counsel.firsts).any(|advice| advice.trials > 0);
    writer.row(header.chain(["low", "high"].into_iter().filter(|_| is_simulated)).map(CsvField::Text));
    for counsel in all {
        for advice in &counsel.counsel.firsts {
            let situation = counsel.situation_in_words(advice);
            for alternative in &advice.alternatives {
                let best = u8::from(alternative.is_best).to_string();
                let mut numbers = vec![alternative.choice.to_string(), precise(alternative.aim.value), best];
                for name in &names {
                    let measure = counsel.measures.iter().position(|measure| measure.info.name == *name);
                    numbers.push(measure.map_or(String::new(), |measure| precise(alternative.at_once[measure].value)));
                }
                let numbers = numbers.iter().map(|number| CsvField::Number(number));
                let ends = ends_of(alternative.aim);
                let ends = ends.iter().filter(|_| is_simulated).map(|end| CsvField::Number(end));
                writer.row(
                    numbers.chain([CsvField::Text(&situation)]).chain(CsvField::place(grid, counsel.cell)).chain(ends),
                );
            }
        }
    }
    writer.into_bytes()
}

pub fn tuning_csv(tuning: &Tuning, style: CsvStyle) -> Vec<u8> {
    let grid = &tuning.search.survey.grid;
    let first = tuning.search.first_tuned_axis;
    let mut writer = CsvWriter::new(style);
    let keys = grid.axes[first..].iter().map(|axis| axis.name.as_str());
    let merits = &tuning.leaders[0].merits;
    let measures = merits.iter().map(|merit| tuning.search.targets[merit.target].query.name.as_str());
    writer.row(["rank"].into_iter().chain(keys).chain(["miss", "meets", "method"]).chain(measures).map(CsvField::Text));
    for (score, rank) in tuning.leaders.iter().zip(1..) {
        let rank = u32::to_string(&rank);
        let miss = score.miss.map_or(String::new(), |miss| precise(miss.value));
        let method = match score.miss {
            Some(_) if score.is_simulated() => "simulated",
            Some(_) => "exact",
            None => "none",
        };
        let mut fields = vec![CsvField::Number(&rank)];
        fields.extend(&CsvField::place(grid, score.candidate)[first..]);
        fields.extend([
            CsvField::Number(&miss),
            CsvField::Number(if score.meets { "1" } else { "0" }),
            CsvField::Text(method),
        ]);
        let figure = |place| score.merits.get(place).map_or(String::new(), |merit: &Merit| precise(merit.figure.value));
        let figures = Vec::from_iter((0..merits.len()).map(figure));
        fields.extend(figures.iter().map(|figure| CsvField::Number(figure)));
        writer.row(fields);
    }
    writer.into_bytes()
}

/// They are empty unless the figure has an interval.
fn ends_of(figure: Figure) -> [String; 2] {
    figure.interval().map_or_else(Default::default, |interval| [interval.low, interval.high].map(precise))
}

pub fn worth_csv(worths: &[Worth], grid: &Grid, style: CsvStyle) -> Vec<u8> {
    let mut writer = CsvWriter::new(style);
    let header = ["key", "step", "change", "low", "high", "method", "note"].into_iter();
    writer.row(header.chain(grid.axes.iter().map(|axis| axis.name.as_str())).map(CsvField::Text));
    for Worth { step, gains } in worths {
        let key = step.address.to_string();
        for (cell, gain) in gains.iter().enumerate() {
            let (change, [low, high], method, note) = match gain {
                Ok(Gain { change, .. }) if change.is_simulated() => {
                    (precise(change.value), ends_of(*change), "simulated", "")
                }
                Ok(Gain { change, .. }) => (precise(change.value), [change.value; 2].map(precise), "exact", ""),
                Err(reason) => (String::new(), Default::default(), "none", reason.as_str()),
            };
            let numbers = [step.size.to_string(), change, low, high];
            let numbers = numbers.iter().map(|number| CsvField::Number(number));
            let fields = [CsvField::Text(&key)].into_iter().chain(numbers).chain([method, note].map(CsvField::Text));
            writer.row(fields.chain(CsvField::place(grid, cell)));
        }
    }
    writer.into_bytes()
}
