//! One figure between paragraphs: `![Caption](crypt.toml#table:NAME)`.

use super::part_of;
use crate::app::explain::{ExplainRequest, tell};
use crate::app::pictures::unescaped;
use crate::app::{Shell, odds};
use crate::problem::{Problem, Result};
use crate::report::figure::dice::{self, DiceView, FormulaOdds};
use crate::report::figure::{Ending, Example, Explanation, Inset, Report, Table, rulings, typographic};
use crate::report::plan::file_stem;
use crate::scenario::{Assignment, CASTER, GivenRolls, Node, Scenario, TARGET, VARIANT, Word};
use crate::words::{fold, suggest};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    Table,
    Chart,
    Example,
    Rulings,
    Plan,
    Picture,
    /// A table or a chart of an AnyDice program.
    Program {
        is_a_chart: bool,
    },
}

const KINDS: [(&str, Wanted); 5] = [
    ("table", Wanted::Table),
    ("chart", Wanted::Chart),
    ("example", Wanted::Example),
    ("rulings", Wanted::Rulings),
    ("plan", Wanted::Plan),
];

#[derive(Clone)]
pub struct Reference {
    pub whole: Word,
    pub file: Word,
    pub wanted: Wanted,
    /// What follows the `:` or `?`. It may be empty.
    detail: Word,
}

impl Reference {
    pub fn file(whole: &Word) -> Word {
        let file = part_of(whole, whole.text.split('#').next().unwrap_or_default());
        Word { text: unescaped(&file.text), ..file }
    }

    pub fn read(whole: &Word) -> Result<Self> {
        let file = Self::file(whole);
        let fragment = whole.text.split_once('#').map(|(_, fragment)| fragment);
        let (kind, detail) = fragment.map_or(("", ""), |text| text.split_once([':', '?']).unwrap_or((text, "")));
        let is_a_program = file.text.to_lowercase().ends_with(".anydice");
        let wanted = match KINDS.iter().find(|(name, _)| *name == fold(kind)) {
            Some((_, wanted @ (Wanted::Table | Wanted::Chart))) if is_a_program => {
                Wanted::Program { is_a_chart: *wanted == Wanted::Chart }
            }
            _ if is_a_program => {
                return Err(Problem::new(
                    "a program has a table and a chart",
                    "put `#table` or `#chart` after its name",
                )
                .at(&whole.place));
            }
            Some(&(_, wanted)) => wanted,
            None if !file.text.to_lowercase().ends_with(".toml") => Wanted::Picture,
            None if kind.is_empty() => {
                let remedy = "add `#table`, `#chart`, `#example`, `#rulings` or `#plan` after its name";
                return Err(Problem::new("this does not say what to take from the scenario", remedy).at(&whole.place));
            }
            None => {
                let problem =
                    Problem::new(format!("a scenario has no `{kind}`"), suggest(kind, KINDS.map(|(name, _)| name)));
                return Err(problem.at(&part_of(whole, kind).place));
            }
        };
        Ok(Self { whole: whole.clone(), file, wanted, detail: part_of(whole, detail) })
    }

    pub fn in_report(&self, report: &Report) -> Result<Vec<Inset>> {
        match self.wanted {
            Wanted::Table => {
                let tables = Vec::from_iter(report.all_tables());
                Ok(vec![Inset::Table(tables[self.among(&tables, "table")?].clone())])
            }
            Wanted::Plan if report.plans.is_empty() => {
                Err(self.lacks("plan to print", "leave a choice to `\"learned\"` or `\"optimal\"`, in a few cells"))
            }
            Wanted::Plan => {
                let plans = Vec::from_iter(&report.plans);
                Ok(vec![Inset::Table(plans[self.among(&plans, "plan")?].clone())])
            }
            Wanted::Chart => {
                let tables = Vec::from_iter(report.charts.iter().map(|chart| &chart.table));
                Ok(vec![Inset::Chart(report.charts[self.among(&tables, "chart")?].clone())])
            }
            _ => {
                let tables = report.systems.iter().filter_map(|system| rulings::table(system, &[report]));
                let insets: Vec<_> = tables.map(Inset::Table).collect();
                if insets.is_empty() { Err(self.lacks("rulings", "remove this line")) } else { Ok(insets) }
            }
        }
    }

    fn lacks(&self, what: &str, remedy: &str) -> Problem {
        Problem::new(format!("{} has no {what}", self.file.text), remedy).at(&self.whole.place)
    }

    /// A figure is found by its file's name or by its title.
    fn among(&self, figures: &[&Table], kind: &str) -> Result<usize> {
        let name = unescaped(&self.detail.text);
        if figures.is_empty() {
            return Err(self.lacks(kind, &format!("give it a [[{kind}]] block")));
        } else if name.is_empty() {
            return Ok(0);
        }
        let stem = file_stem(&name);
        let by_title = || figures.iter().position(|figure| file_stem(&figure.title) == stem);
        figures.iter().position(|figure| figure.name == stem).or_else(by_title).ok_or_else(|| {
            let remedy = suggest(&stem, figures.iter().map(|figure| figure.name.as_str()));
            Problem::new(format!("{} has no {kind} called `{name}`", self.file.text), remedy).at(&self.detail.place)
        })
    }

    pub fn of_outputs(&self, outputs: &[FormulaOdds], is_a_chart: bool, shell: &dyn Shell) -> Result<Inset> {
        let name = file_stem(&unescaped(&self.detail.text));
        let view = DiceView::ALL.into_iter().find(|view| view.name() == name || self.detail.text.is_empty());
        match (view, outputs) {
            (Some(view), _) if is_a_chart => Ok(Inset::Chart(odds::chart(outputs, view, shell))),
            (Some(_), [only]) if self.detail.text.is_empty() => Ok(Inset::Table(only.table())),
            (Some(view), _) if odds::fit_side_by_side(outputs) => Ok(Inset::Table(dice::side_by_side(outputs, view))),
            (Some(_), _) => {
                Err(self
                    .lacks("table that is small enough to print", "take `#table:summary`, or give it fewer outputs"))
            }
            (None, _) if name == "summary" && !is_a_chart => Ok(Inset::Table(dice::summary(outputs))),
            (None, _) => {
                Err(self
                    .lacks(&format!("`{name}`"), "take `exactly`, `at-least` or `at-most`, or for a table `summary`"))
            }
        }
    }

    pub fn example(&self, scenario: &Scenario, shell: &dyn Shell) -> Result<Inset> {
        let mut assignments = Vec::new();
        let mut names = Vec::new();
        let mut rolls = part_of(&self.whole, "");
        for pair in self.detail.text.split('&').filter(|pair| !pair.trim().is_empty()) {
            let Some((key, value)) = pair.split_once('=') else {
                let remedy = "write it like `#example?level=4&rolls=41,6`";
                return Err(Problem::new(format!("`{pair}` has no `=`"), remedy).at(&part_of(&self.detail, pair).place));
            };
            let [key, value] = [key, value].map(|part| part_of(&part_of(&self.detail, pair), part));
            let value = Word { text: unescaped(&value.text), ..value };
            match fold(&key.text).as_str() {
                "rolls" => rolls = value,
                "variant" => names.push((VARIANT, value)),
                "caster" => names.push((CASTER, value)),
                "target" => names.push((TARGET, value)),
                _ => assignments.push(Assignment { key, value: Node::single(&value.text, &value.place) }),
            }
        }
        names.sort_by_key(|(axis, _)| *axis);
        names.dedup_by_key(|(axis, _)| *axis);
        let scenario = scenario.clone().with(&assignments)?.sweeping_unset_solves()?;
        let cited_here =
            |problem: Problem| problem.with_more_help(&format!("this is for the example at {}", self.whole.place));
        let explanation =
            tell(&ExplainRequest { scenario, picks: names, rolls: GivenRolls::read(rolls)? }).map_err(cited_here)?;
        shell.warn_of_all(explanation.warnings.clone());
        Ok(Inset::Example(in_a_box(&explanation)))
    }
}

fn in_a_box(explanation: &Explanation) -> Example {
    let mut paragraphs = explanation.paragraphs(" ");
    let in_words = |Ending { measure, value }: &Ending| format!("{}: {value}.", measure.label);
    let chief: Vec<_> =
        explanation.endings.iter().filter(|ending| ending.measure.role.is_headline()).map(in_words).collect();
    paragraphs.push(chief.join(" "));
    Example { title: "Example".into(), paragraphs: paragraphs.iter().map(|text| typographic(text)).collect() }
}
