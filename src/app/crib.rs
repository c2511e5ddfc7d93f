//! The Plausible Magic referee's sheet. It is a few ordinary scenarios, whose tables are gathered into one report.
//! They are built in code and not from text, so that a message can quote only what the user typed.

use super::run::{Finished, Job};
use super::warned::Warned;
use crate::analysis::{Engine, Progress, Results};
use crate::limits;
use crate::problem::{Place, Problem, Result};
use crate::report::draw::{Ink, Paper, Printing};
use crate::report::figure::{Inset, Piece, Prose, Report};
use crate::rules::{System, read_whole};
use crate::scenario::{Assignment, Node, Scenario, SolveSpec, TableSpec, Word};
use crate::words::{command_or_page, grouped};

const MOST_PA: i64 = 50;
const MOST_SIDES: i64 = 20;
const MOST_COLUMNS: i64 = 12;
const DICE_NOTE: &str = "The dice are those most likely to reach the level without a collapse; with 0 the mage passes.";

pub struct CribRequest<'a> {
    /// The power abilities to cover, as a list or a range.
    pub pa: &'a str,
    /// The MP left that get a column. Without it they are evenly spaced.
    pub mp: Option<&'a str>,
    pub decimals: u8,
    /// Changes to rulings, each as `KEY=VALUE`.
    pub set: &'a [String],
}

pub struct CribJob {
    levels: Job,
    /// One for each PA.
    grids: Vec<Job>,
}

pub struct Crib {
    /// It has only tables.
    pub report: Report,
    /// Those behind the table of levels.
    pub results: Results,
}

pub fn prepare(request: &CribRequest) -> Warned<Result<CribJob>> {
    Warned::gather(|warnings| {
        let mages = request.mages()?;
        let (grid, sides) = (mages.grid(), request.sides(&mages)?);
        let mut pas = Vec::new();
        for value in &grid.axes[grid.axes.len() - 1].values {
            pas.extend(value.number.map(|pa| pa as i64));
        }
        request.check_size(&pas, sides, grid.cells() / pas.len())?;
        let mut grids = Vec::new();
        for &pa in &pas {
            grids.push(Job::new(request.grid(pa, pa * sides)?, warnings)?);
        }
        let top_score = pas.iter().max().unwrap_or(&1) * sides;
        Ok(CribJob { levels: Job::new(request.levels(mages, top_score)?, warnings)?, grids })
    })
}

impl CribJob {
    pub fn title(&self) -> &str {
        self.levels.title()
    }

    pub fn play(self, progress: &dyn Progress) -> Warned<Result<Crib>> {
        Warned::gather(|warnings| {
            let mut play = |job: Job| {
                let played = job.play(Engine::ExactFirst, progress);
                warnings.extend(played.warnings);
                played.value
            };
            let Finished { report: levels, results, .. } = play(self.levels)?;
            let mut tables = levels.answers;
            for grid in self.grids {
                for mut table in play(grid)?.report.tables {
                    table.notes.push(DICE_NOTE.into());
                    tables.push(table);
                }
            }
            Ok(Crib { report: Report { tables, answers: Vec::new(), charts: Vec::new(), ..levels }, results })
        })
    }
}

impl Crib {
    pub fn pdf(&self, paper: Paper, ink: Ink) -> Result<Vec<u8>> {
        let Report { title, tables, .. } = &self.report;
        let mut sheet = Prose { pieces: vec![Piece::Chapter(title.clone())] };
        tables.iter().for_each(|table| sheet.add_inset(Inset::Table(table.clone())));
        Printing { paper, ink, has_cover: false, has_contents: false, is_imposed: false }.pdf(title, &sheet)
    }
}

impl CribRequest<'_> {
    /// The options that decide the sheet's size, for messages to point at.
    fn place(&self) -> Place {
        let mut text = format!("--pa {}", self.pa);
        if let Some(mp) = self.mp {
            text += &format!(" --mp {mp}");
        }
        for change in self.set {
            text += &format!(" --set {change}");
        }
        Place::whole("crib", &text)
    }

    fn word(&self, text: &str) -> Word {
        Word { text: text.into(), place: self.place() }
    }

    fn node(&self, text: &str) -> Node {
        Node::single(text, &self.place())
    }

    fn setting(&self, scenario: Scenario, key: &str, value: i64) -> Result<Scenario> {
        scenario.with(&[Assignment { key: self.word(key), value: self.node(&value.to_string()) }])
    }

    fn sweeping(&self, scenario: Scenario, key: &str, values: &Node) -> Result<Scenario> {
        scenario.sweeping(&scenario.address(&self.word(key))?, values)
    }

    fn blank(&self) -> Result<Scenario> {
        let mut scenario = Scenario::of_system(System::named("plausible")?, &self.place());
        scenario.title = "Plausible Magic: the referee's sheet".into();
        Ok(scenario)
    }

    fn with_rulings(&self, scenario: Scenario) -> Result<Scenario> {
        let mut changes = Vec::new();
        for text in self.set {
            let change = Assignment::read("--set", text)?;
            if !scenario.address(&change.key)?.key.is_ruling() {
                let remedy = command_or_page(
                    "use `--pa` and `--mp`, or write a scenario with a [[solve]] block for a particular mage",
                    "for a particular mage, open a scenario and use “Level to set”",
                );
                return Err(Problem::new("a sheet can change only keys of [rules]", remedy).at(&change.key.place));
            }
            changes.push(change);
        }
        scenario.with(&changes)
    }

    /// A cell for each PA, under the rulings.
    fn mages(&self) -> Result<Scenario> {
        self.sweeping(self.with_rulings(self.blank()?)?, "caster.pa", &Node::of_list("--pa", self.pa))
    }

    fn sides(&self, mages: &Scenario) -> Result<i64> {
        let die = mages.ruling(mages.address(&self.word("rules.die"))?.key);
        if die.is_swept {
            return Err(Problem::new("a sheet is for one die", "make a sheet for each").at(&self.place()));
        }
        read_whole(&die.value, 1, MOST_SIDES)
            .map_err(|problem| problem.about("a sheet's `rules.die`").at(&self.place()))
    }

    /// Foresees the limit on results, which the table of levels would otherwise meet only after long work.
    fn check_size(&self, pas: &[i64], sides: i64, cells_a_mage: usize) -> Result<()> {
        let mut values = 0;
        for &pa in pas {
            if pa > MOST_PA {
                let cause = format!("PA {pa} passes a sheet's limit of {MOST_PA}");
                return Err(Problem::new(
                    cause,
                    command_or_page("use `solve` for so strong a mage", "use “Level to set” for so strong a mage"),
                )
                .at(&self.place()));
            }
            // At each level within reach, each score has its own MP left and MP spent.
            let (levels, scores) = (pa * sides, pa * (sides - 1) + 1);
            values += (levels * scores * 2) as usize * cells_a_mage;
        }
        if values > limits::RESULT_VALUES {
            let cause = format!("this sheet passes the limit of {} results", grouped(limits::RESULT_VALUES));
            let remedy = command_or_page(
                "list only the PAs in your game, such as `--pa 4,6,12`, or use a smaller die",
                "list only the power abilities in your game, or use a smaller die",
            );
            return Err(Problem::new(cause, remedy).at(&self.place()));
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
        let columns = match self.mp {
            Some(list) => Node::of_list("--mp", list),
            None => self.node(&format!("{}..{full_mp} by {step}", (full_mp - 1) % step + 1)),
        };
        let mut scenario = self.setting(self.blank()?, "caster.pa", pa)?;
        scenario = self.sweeping(scenario, "target.level", &self.node(&format!("1..{full_mp}")))?;
        scenario = self.sweeping(self.with_rulings(scenario)?, "caster.mp", &columns)?;
        scenario.tables.get_or_insert_default().push(TableSpec {
            name: Some(self.word(&format!("PA {pa}"))),
            title: Some(self.word(&format!("PA {pa}: the dice to roll, by level and MP left"))),
            measures: ["dice_rolled", "success", "collapse"].map(|name| self.word(name)).into(),
            rows: vec![self.word("target.level")],
            columns: vec![self.word("caster.mp")],
            decimals: Some(self.decimals.into()),
            place: self.place(),
        });
        Ok(scenario)
    }
}
