//! The Plausible Magic referee's sheet. It is a few ordinary scenarios, whose tables are gathered into one report.
//! They are built in code and not from text, so that a message can quote only what the user typed.

use std::path::PathBuf;

use super::folder::ReportFolder;
use super::job::{Finished, Job};
use super::lone_file::LoneFile;
use super::options::{Colour, Formats};
use super::source::Source;
use super::{console, input};
use crate::analysis::Engine;
use crate::limits;
use crate::problem::{Place, Problem, Result};
use crate::report::{self, Booklet, Paper, Report};
use crate::rules::{System, read_whole};
use crate::scenario::{Assignment, Node, Scenario, SolveSpec, TableSpec, Word};
use crate::words::grouped;

const MOST_PA: i64 = 50;
const MOST_SIDES: i64 = 20;
const MOST_COLUMNS: i64 = 12;
const DICE_NOTE: &str = "The dice are those most likely to reach the level without a collapse; with 0 the mage passes.";

/// Make a Plausible Magic referee's sheet: the level to set, and the dice to roll
#[derive(clap::Args)]
#[command(after_help = "Example:\n  spellodds crib --pa 1,4,6 --out crib.pdf")]
pub struct Crib {
    /// The power abilities to cover
    #[arg(long, value_name = "LIST", default_value = "1..6")]
    pa: String,
    /// The MP left that get a column, such as 1..24 [default: up to 12, evenly spaced]
    #[arg(long, value_name = "LIST")]
    mp: Option<String>,
    /// Decimal places in the grids
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = clap::value_parser!(u8).range(..=8))]
    decimals: u8,
    /// A file that ends in .pdf, or else a folder for the tables; without it the sheet is printed here
    #[arg(long, short, value_name = "PATH")]
    out: Option<PathBuf>,
    #[command(flatten)]
    formats: Formats,
    /// The size of a PDF's pages
    #[arg(long, default_value = "a4", ignore_case = true)]
    paper: Paper,
    #[command(flatten)]
    colour: Colour,
    /// Change a ruling, such as rules.die=8
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
}

impl Crib {
    /// The options that decide the sheet's size, for messages to point at.
    fn place(&self) -> Place {
        let mut text = format!("--pa {}", self.pa);
        if let Some(mp) = &self.mp {
            text += &format!(" --mp {mp}");
        }
        for change in &self.set {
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
        for text in &self.set {
            let change = Assignment::read("--set", text)?;
            if !scenario.address(&change.key)?.key.is_ruling() {
                let remedy = "use `--pa` and `--mp`, or write a scenario with a [[solve]] block for a particular mage";
                return Err(Problem::new("a sheet can change only keys of [rules]", remedy).at(&change.key.place));
            }
            changes.push(change);
        }
        scenario.with(&changes)
    }

    /// A cell for each PA, under the rulings.
    fn mages(&self) -> Result<Scenario> {
        self.sweeping(self.with_rulings(self.blank()?)?, "caster.pa", &Node::of_list("--pa", &self.pa))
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
                return Err(Problem::new(cause, "use `solve` for so strong a mage").at(&self.place()));
            }
            // At each level within reach, each score has its own MP left and MP spent.
            let (levels, scores) = (pa * sides, pa * (sides - 1) + 1);
            values += (levels * scores * 2) as usize * cells_a_mage;
        }
        if values > limits::RESULT_VALUES {
            let cause = format!("this sheet passes the limit of {} results", grouped(limits::RESULT_VALUES));
            let remedy = "list only the PAs in your game, such as `--pa 4,6,12`, or use a smaller die";
            return Err(Problem::new(cause, remedy).at(&self.place()));
        }
        Ok(())
    }

    fn levels(&self, mages: Scenario, top_score: i64) -> Result<Job> {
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
        Job::new(scenario)
    }

    fn grid(&self, pa: i64, full_mp: i64) -> Result<Job> {
        let step = (full_mp + MOST_COLUMNS - 1) / MOST_COLUMNS;
        let columns = match &self.mp {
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
        Job::new(scenario)
    }

    pub fn run(self) -> Result<()> {
        let mages = self.mages()?;
        let (axes, sides) = (mages.grid(), self.sides(&mages)?);
        let mut pas = Vec::new();
        for value in &axes.axes[axes.axes.len() - 1].values {
            pas.extend(value.number.map(|pa| pa as i64));
        }
        self.check_size(&pas, sides, axes.cells() / pas.len())?;
        // Every part is checked before any is played, so that a mistake costs no time.
        let mut grids = Vec::new();
        for &pa in &pas {
            grids.push(self.grid(pa, pa * sides)?);
        }
        let top_score = pas.iter().max().unwrap_or(&1) * sides;
        let Finished { report: levels, results, .. } =
            self.levels(mages, top_score)?.play(Engine::ExactFirst, false)?;
        let mut tables = levels.answers.clone();
        for grid in grids {
            for mut table in grid.play(Engine::ExactFirst, false)?.report.tables {
                table.notes.push(DICE_NOTE.into());
                tables.push(table);
            }
        }
        let sheet = Report { tables, answers: Vec::new(), charts: Vec::new(), ..levels };
        let (out, ink) = (self.out.or(self.formats.are_given().then(|| "reports".into())), self.colour.ink());
        let written = match out {
            None => {
                return console::print(sheet.tables.iter().map(console::whole_table).collect::<Vec<_>>().join("\n"));
            }
            Some(path) if input::has_extension(&path, "pdf") => {
                let booklet = Booklet { title: None, reports: &[sheet], paper: self.paper, ink, is_imposed: false };
                LoneFile::open(&path)?.write(&booklet.pdf()?).map(|()| path)?
            }
            Some(path) => {
                ReportFolder::open(path.join("crib"))?.publish(Source::Crib, report::record(&results), |folder| {
                    report::write_figures(sheet.tables.iter(), &[], &self.formats.output(ink), folder)
                })?
            }
        };
        console::print(format!("The sheet is in {}\n", written.display()))
    }
}
