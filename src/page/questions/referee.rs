//! What is asked at the games table.

use super::{measures, paper, scenario};
use crate::analysis::{Engine, Survey};
use crate::app::advise::{self, AdviseRequest};
use crate::app::crib::{self, CribRequest};
use crate::app::explain::{Ending, ExplainJob, Explanation};
use crate::app::solve::{self, SolveRequest};
use crate::app::{Overrides, odds};
use crate::page::asking::{Asking, Choice};
use crate::page::form;
use crate::page::parts::Part;
use crate::problem::{Problem, Result};
use crate::report::draw::Paper;
use crate::report::figure;
use crate::rules::Unit;
use crate::scenario::{Grid, TARGET, Word};
use crate::words::{capitalised, comma_separated};

pub fn dice(asking: &mut Asking) -> Result<()> {
    let help = "One to a line, such as 3d6, 4d6kh3 (keep the highest 3), 2d6! (exploding) or count(6d10 >= 7).";
    let formulas = asking.lines("Rolls", help, "3d6\n4d6kh3");
    asking.show_controls();
    if formulas.is_empty() {
        return Err(Problem::new("there is no roll yet", "type one, such as `3d6`"));
    }
    let formulas = asking.heed(odds::work_out(&formulas))?;
    asking.parts.push(Part::chart(odds::chart(&formulas)?));
    for (formula, number) in formulas.iter().zip(1..) {
        let name = format!("dice-{}", u32::to_string(&number));
        let mut table = figure::Table { name, ..formula.table() };
        // Its last column is a bar made of letters, for a terminal that has no chart.
        table.columns.pop();
        table.rows.iter_mut().for_each(|row| row.entries.truncate(table.columns.len()));
        asking.parts.push(Part::Table(table));
    }
    asking.offer_figures();
    Ok(())
}

pub fn level(asking: &mut Asking) -> Result<()> {
    let survey = Survey::of(scenario(asking)?)?;
    let key = asking.menu("Find the", form::numbers_of(&survey.scenario));
    let swept = survey.grid.axes.iter().find(|axis| axis.name == key && axis.values.len() > 1 && axis.is_numeric());
    let ends = swept.map(|axis| format!("{}..{}", axis.values[0].typed, axis.values[axis.values.len() - 1].typed));
    let values = asking.text("Among", "A range, such as 1..20.", ends.as_deref().unwrap_or("1..20"));
    let is_a_chance = |name: &str| survey.query(&Word::argument("", name)).is_ok_and(|query| query.unit == Unit::YesNo);
    let mut choices = measures(&survey);
    choices.sort_by_key(|choice| !is_a_chance(&choice.value));
    let measure = asking.menu("That brings", choices);
    let goals = if is_a_chance(&measure) {
        asking.text("Nearest to these chances", "Write >=80% for the nearest that is no lower.", "90%, 75%, 50%, 25%")
    } else {
        asking.text("Nearest to these averages", "Write >=2 for the nearest that is no lower.", "1, 2, 3")
    };
    asking.show_controls();
    let goals = Vec::from_iter(comma_separated(&goals).map(String::from));
    if goals.is_empty() {
        return Err(Problem::new("there is nothing to come near", "type a goal, such as `75%` or `2`"));
    }
    let (unknown, overrides) = (&format!("{key}={values}"), Overrides::default());
    let request = SolveRequest { file: asking.path(), unknown, measure: &measure, goals: &goals, overrides };
    let job = asking.heed(solve::prepare(asking.files, &request))?;
    let solution = asking.heed(job.play(Engine::ExactFirst, asking.progress))?;
    asking.parts.push(Part::Table(figure::solve::table(&solution)));
    Ok(())
}

/// Returns the value as it was typed.
pub fn pick_along(asking: &mut Asking, grid: &Grid, axis: usize) -> String {
    let values = grid.axes[axis].values.iter().take(1000);
    asking.menu(&grid.axes[axis].label, values.map(|value| Choice::new(&value.typed, &value.label)).collect())
}

pub fn what_now(asking: &mut Asking) -> Result<()> {
    let (grid, mut keys) = (scenario(asking)?.at_its_best()?.grid(), Vec::new());
    for axis in grid.varying().into_iter().filter(|&axis| axis > TARGET) {
        keys.push(format!("{}={}", grid.axes[axis].name, pick_along(asking, &grid, axis)));
    }
    asking.show_controls();
    let request = AdviseRequest { subject: &asking.request.file, keys: &keys, overrides: Overrides::default() };
    let counsels = asking.heed(advise::advise(asking.files, &request))?;
    asking.parts.extend(figure::advice::tables(&counsels).into_iter().map(Part::Table));
    Ok(())
}

pub fn trial(asking: &mut Asking) -> Result<()> {
    let mut scenario = scenario(asking)?;
    let (grid, mut names) = (scenario.grid(), Vec::new());
    for axis in grid.varying() {
        names.push((axis, Word::argument(&grid.axes[axis].label, &pick_along(asking, &grid, axis))));
    }
    let help = "In order: a total for each roll, or its faces as [3,4,6]. Any that you leave out are rolled for you.";
    let rolls = Word::argument("Your rolls", &asking.text("Your rolls", help, ""));
    let throws = (0..20).map(|throw: u32| Choice::new(throw.to_string(), (throw + 1).to_string()));
    scenario.seed += asking.menu("Random trial", throws.collect()).parse::<u64>().unwrap_or(0);
    asking.show_controls();
    let Explanation { heading, steps, endings } = asking.heed(ExplainJob::new(scenario, &names, rolls)?.play())?;
    let paragraph = |lines: &Vec<String>| Vec::from_iter(lines.iter().map(|line| capitalised(line))).join("\n");
    let ending = |Ending { measure, value }: &Ending| format!("{}: {value}", measure.label);
    asking.parts.extend([
        Part::Heading(heading),
        Part::Steps(steps.iter().filter(|lines| !lines.is_empty()).map(paragraph).collect()),
        Part::Heading("In the end".into()),
        Part::List(endings.iter().map(ending).collect()),
    ]);
    Ok(())
}

pub fn crib(asking: &mut Asking) -> Result<()> {
    let pa = asking.text("Power abilities", "A list or a range, such as 1, 4, 6 or 1..6.", "1..4");
    let mp = asking.text("MP left", "Those that get a column. Leave it empty for even steps.", "");
    let changes = asking.lines("House rules", "One to a line, such as die=8.", "");
    let (paper, ink) = (paper(asking, Paper::A4), asking.request.ink);
    asking.show_controls();
    let request =
        CribRequest { pa: &pa, mp: Some(mp.as_str()).filter(|mp| !mp.is_empty()), decimals: 0, set: &changes };
    let job = asking.heed(crib::prepare(&request))?;
    let crib = asking.heed(job.play(asking.progress))?;
    asking.offer("Sheet (PDF)", "crib.pdf", || crib.pdf(paper, ink))?;
    asking.parts.extend(crib.report.tables.into_iter().map(Part::Table));
    asking.offer_figures();
    Ok(())
}
