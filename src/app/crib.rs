//! The Plausible Magic referee's sheet. It is a few ordinary scenarios, whose tables are gathered into one report.
//! They are built in code and not from text, so that a message can quote only what the user typed.

use super::run::{Finished, Job};
use super::{Answer, Part, Shell};
use crate::analysis::{Engine, Results};
use crate::keys::{System, read_whole};
use crate::limits;
use crate::problem::{Command, Hint, Place, Problem, Result};
use crate::report::draw::{Ink, Paper, Printing};
use crate::report::export::{self, Document};
use crate::report::figure::{Inset, Piece, Prose, Table};
use crate::scenario::{Assignment, Node, Scenario, SolveSpec, TableSpec, Word};
use crate::words::grouped;

const MOST_PA: i64 = 50;
const MOST_SIDES: i64 = 20;
const MOST_COLUMNS: i64 = 12;
const DICE_NOTE: &str = "The dice are those most likely to reach the level without a collapse; with 0 the mage passes.";

pub struct CribRequest {
    /// The power abilities to cover, as a list or a range.
    pub pa: Node,
    /// The MP left that get a column. Without it they are evenly spaced.
    pub mp: Option<Node>,
    pub decimals: u8,
    /// Changes to rulings.
    pub changes: Vec<Assignment>,
    pub paper: Paper,
    pub ink: Ink,
    /// All that the user typed which decides the sheet's size, for messages to point at.
    pub place: Place,
}

pub struct Crib {
    tables: Vec<Table>,
    /// The results behind the table of levels.
    results: Results,
    sheet: Document,
}

pub async fn answer(request: &CribRequest, shell: &dyn Shell) -> Result<Crib> {
    let mages = request.mages()?;
    let sides = request.sides(&mages)?;
    let grid = mages.grid();
    let mut pas = Vec::new();
    for value in &grid.axes[grid.axes.len() - 1].values {
        pas.extend(value.number.map(|pa| pa as i64));
    }
    request.check_size(&pas, sides, grid.cells() / pas.len())?;
    let mut grids = Vec::new();
    for &pa in &pas {
        grids.push(Job::new(request.grid(pa, pa * sides)?, shell)?);
    }
    let top_score = pas.iter().max().unwrap_or(&1) * sides;
    let levels = Job::new(request.levels(mages, top_score)?, shell)?;

    let Finished { report, results, .. } = levels.play(Engine::ExactFirst, shell).await?;
    let mut tables = report.answers;
    for grid in grids {
        for mut table in grid.play(Engine::ExactFirst, shell).await?.report.tables {
            table.notes.push(DICE_NOTE.into());
            tables.push(table);
        }
    }
    Ok(Crib { sheet: request.sheet(report.title, &tables), tables, results })
}

impl Answer for Crib {
    fn parts(&self) -> Vec<Part<'_>> {
        self.tables.parts()
    }

    fn record(&self) -> Option<serde_json::Value> {
        Some(export::record(&self.results))
    }

    fn document(&self) -> Option<&Document> {
        Some(&self.sheet)
    }
}

impl CribRequest {
    fn sheet(&self, title: String, tables: &[Table]) -> Document {
        let mut prose = Prose { pieces: vec![Piece::Chapter(title.clone())], ..Prose::default() };
        tables.iter().for_each(|table| prose.add_inset(Inset::Table(table.clone())));
        let printing = Printing::plain(self.paper, self.ink);
        Document { title, prose, printing }
    }

    fn word(&self, text: &str) -> Word {
        Word { text: text.into(), place: self.place.clone() }
    }

    fn node(&self, text: &str) -> Node {
        Node::single(text, &self.place)
    }

    fn setting(&self, scenario: Scenario, key: &str, value: i64) -> Result<Scenario> {
        scenario.with(&[Assignment { key: self.word(key), value: self.node(&value.to_string()) }])
    }

    fn sweeping(&self, scenario: Scenario, key: &str, values: &Node) -> Result<Scenario> {
        scenario.sweeping(&scenario.address(&self.word(key))?, values)
    }

    fn blank(&self) -> Result<Scenario> {
        let mut scenario = Scenario::of_system(System::named("plausible")?, &self.place);
        scenario.title = "Plausible Magic: the referee's sheet".into();
        Ok(scenario)
    }

    fn with_rulings(&self, scenario: Scenario) -> Result<Scenario> {
        for change in &self.changes {
            if !scenario.address(&change.key)?.key.is_ruling() {
                let solve = Hint::Use { command: Command::Solve, purpose: "on a scenario, for a particular mage" };
                return Err(Problem::new("a sheet can change only keys of [rules]", solve).at(&change.key.place));
            }
        }
        scenario.with(&self.changes)
    }

    /// A cell for each PA, under the rulings.
    fn mages(&self) -> Result<Scenario> {
        self.sweeping(self.with_rulings(self.blank()?)?, "caster.pa", &self.pa)
    }

    fn sides(&self, mages: &Scenario) -> Result<i64> {
        let die = mages.ruling(mages.address(&self.word("rules.die"))?.key);
        if die.is_swept {
            return Err(Problem::new("a sheet is for one die", "make a sheet for each").at(&self.place));
        }
        read_whole(&die.value, 1, MOST_SIDES).map_err(|problem| problem.about("a sheet's `rules.die`").at(&self.place))
    }

    /// Foresees the limit on results, which the table of levels would otherwise meet only after long work.
    fn check_size(&self, pas: &[i64], sides: i64, cells_a_mage: usize) -> Result<()> {
        let mut values = 0;
        for &pa in pas {
            if pa > MOST_PA {
                let cause = format!("PA {pa} passes a sheet's limit of {MOST_PA}");
                let solve = Hint::Use { command: Command::Solve, purpose: "for so strong a mage" };
                return Err(Problem::new(cause, solve).at(&self.place));
            }
            // At each level within reach, each score has its own MP left and MP spent.
            let levels = pa * sides;
            let scores = pa * (sides - 1) + 1;
            values += (levels * scores * 2) as usize * cells_a_mage;
        }
        if values > limits::RESULT_VALUES {
            let cause = format!("this sheet passes the limit of {} results", grouped(limits::RESULT_VALUES));
            let remedy = "list only the power abilities in your game, such as `4,6,12`, or use a smaller die";
            return Err(Problem::new(cause, remedy).at(&self.place));
        }
        Ok(())
    }

    fn levels(&self, mages: Scenario, top_score: i64) -> Result<Scenario> {
        let mut scenario = self.setting(mages, "target.level", 1)?;
        scenario.solves.push(SolveSpec {
            name: Some(self.word("levels")),
            title: Some(self.word("The level to set, for a mage with full MP")),
            key: scenario.address(&self.word("target.level"))?,
            over: self.node(&format!("1..{top_score}")),
            measure: self.word("success"),
            goals: ["90%", "75%", "50%", "25%", "10%"].map(|goal| self.word(goal)).into(),
            decimals: None,
        });
        Ok(scenario)
    }

    fn grid(&self, pa: i64, full_mp: i64) -> Result<Scenario> {
        let step = (full_mp + MOST_COLUMNS - 1) / MOST_COLUMNS;
        let columns = match &self.mp {
            Some(list) => list.clone(),
            None => self.node(&format!("{}..{full_mp} by {step}", (full_mp - 1) % step + 1)),
        };
        let mut scenario = self.setting(self.blank()?, "caster.pa", pa)?;
        scenario = self.sweeping(scenario, "target.level", &self.node(&format!("1..{full_mp}")))?;
        scenario = self.sweeping(self.with_rulings(scenario)?, "caster.mp", &columns)?;
        scenario.tables.get_or_insert_default().push(TableSpec {
            is_plan: false,
            name: Some(self.word(&format!("PA {pa}"))),
            title: Some(self.word(&format!("PA {pa}: the dice to roll, by level and MP left"))),
            measures: ["dice_rolled", "success", "collapse"].map(|name| self.word(name)).into(),
            rows: vec![self.word("target.level")],
            columns: vec![self.word("caster.mp")],
            decimals: Some(self.decimals.into()),
            place: self.place.clone(),
        });
        Ok(scenario)
    }
}
