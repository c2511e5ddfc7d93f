//! The Plausible Magic referee's sheet. It is a few ordinary scenarios, whose tables are gathered into one report.

use std::path::PathBuf;

use super::folder::{LoneFile, ReportFolder};
use super::job::{Finished, Job};
use super::options::{Colour, Formats};
use super::{console, input};
use crate::analysis::Engine;
use crate::problem::{Problem, Result};
use crate::report::{self, Booklet, Paper, Report};
use crate::scenario::{Assignment, Scenario, Word};

const MOST_PA: f64 = 50.0;
const MOST_COLUMNS: i64 = 12;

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

/// A scenario in which `key` takes the values of a list such as `1,4,6..8`.
fn sweeping(scenario: &Scenario, key: &str, source: &str, list: &str) -> Result<Scenario> {
    scenario.sweeping(&scenario.address(&Word::argument(source, key))?, &crate::scenario::Node::of_list(source, list))
}

fn numbers(scenario: &Scenario) -> Vec<f64> {
    scenario.grid().axes.last().into_iter().flat_map(|axis| &axis.values).filter_map(|value| value.number).collect()
}

fn play(scenario: Scenario) -> Result<Finished> {
    Job::new(scenario)?.play(Engine::ExactFirst, false)
}

impl Crib {
    fn scenario(&self, body: &str) -> Result<Scenario> {
        let text = format!("system = 'plausible'\ntitle = \"Plausible Magic: the referee's sheet\"\n{body}");
        let scenario = Scenario::parse("crib", &text, &[])?;
        let changes = self.set.iter().map(|text| Assignment::read("--set", text)).collect::<Result<Vec<_>>>()?;
        for Assignment { key, .. } in &changes {
            if !scenario.address(key)?.key.is_ruling() {
                let remedy = "use `--pa` and `--mp`, or write a scenario with a [[solve]] block for a particular mage";
                return Err(Problem::new("a sheet can change only keys of [rules]", remedy).at(&key.place));
            }
        }
        scenario.with(&changes)
    }

    fn levels(&self, top_score: i64) -> Result<Finished> {
        let solve = format!(
            "target.level = 1\n[[solve]]\ntitle = 'The level to set, for a mage with full MP'\nname = 'levels'\nfor = 'target.level'\n\
             over = '1..{top_score}'\nmeasure = 'success'\ngoals = ['90%', '75%', '50%', '25%', '10%']"
        );
        play(sweeping(&self.scenario(&solve)?, "caster.pa", "--pa", &self.pa)?)
    }

    fn grid(&self, pa: i64, full_mp: i64) -> Result<Finished> {
        let body = format!(
            "caster.pa = {pa}\nsweep.target.level = '1..{full_mp}'\n[[table]]\nname = 'PA {pa}'\n\
             title = 'PA {pa}: the dice to roll, by level and MP left'\nmeasures = ['dice_rolled', 'success', 'collapse']\n\
             rows = 'target.level'\ncolumns = 'caster.mp'\ndecimals = {}",
            self.decimals
        );
        let step = (full_mp + MOST_COLUMNS - 1) / MOST_COLUMNS;
        let spaced = format!("{}..{full_mp} by {step}", (full_mp - 1) % step + 1);
        let mut finished =
            play(sweeping(&self.scenario(&body)?, "caster.mp", "--mp", self.mp.as_ref().unwrap_or(&spaced))?)?;
        let note = "The dice are those most likely to reach the level without a collapse; with 0 the mage passes.";
        finished.report.tables.iter_mut().for_each(|table| table.notes.push(note.into()));
        Ok(finished)
    }

    pub fn run(self) -> Result<()> {
        let bare = self.scenario("")?;
        let pas = numbers(&sweeping(&bare, "caster.pa", "--pa", &self.pa)?);
        let highest = pas.iter().copied().fold(0.0, f64::max);
        if highest > MOST_PA {
            return Err(Problem::new(
                format!("PA {highest} passes a sheet's limit of {MOST_PA}"),
                "use `solve` for so strong a mage",
            ));
        }
        let die = bare.ruling(bare.address(&Word::argument("crib", "rules.die"))?.key).value;
        let sides = crate::rules::read_whole(&die, 1, 20).map_err(|problem| problem.about("a sheet's `rules.die`"))?;
        let Finished { report: levels, results, .. } = self.levels(highest as i64 * sides)?;
        let mut tables = levels.answers.clone();
        for pa in pas {
            tables.extend(self.grid(pa as i64, pa as i64 * sides)?.report.tables);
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
            Some(path) => ReportFolder::open(path.join("crib"))?.publish(report::record(&results), |folder| {
                report::write_figures(sheet.tables.iter(), &[], &self.formats.chosen(), ink, folder)
            })?,
        };
        console::print(format!("The sheet is in {}\n", written.display()))
    }
}
