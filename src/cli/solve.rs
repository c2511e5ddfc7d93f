use std::path::PathBuf;

use super::console::{self, Meter};
use super::input::Disk;
use super::options::{PrintedCsv, Running};
use super::terminal;
use crate::app::solve::{self, SolveRequest};
use crate::problem::Result;
use crate::report::{export, figure};

/// Find the value of a key that brings a measure nearest to each goal
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  spellodds solve crypt.toml --for target.undead.skeleton.count=1..6 --measure 'destroyed>=1' --goal 75%,'>=50%'"
)]
pub struct SolveArgs {
    /// The scenario; each of its cells gets its own answer
    file: PathBuf,
    /// The key to find and the values to try, such as target.level=1..30
    #[arg(long = "for", value_name = "KEY=RANGE")]
    unknown: String,
    /// The measure that should meet the goals
    #[arg(long, value_name = "NAME")]
    measure: String,
    /// Such as 90%,50%; '>=90%' or '<=5%' takes the nearest on that side
    #[arg(
        long,
        alias = "goals",
        value_name = "LIST",
        value_delimiter = ',',
        required = true,
        allow_hyphen_values = true
    )]
    goal: Vec<String>,
    #[command(flatten)]
    csv: PrintedCsv,
    #[command(flatten)]
    running: Running,
}

impl SolveArgs {
    pub fn run(self) -> Result<()> {
        self.running.start_threads()?;
        let request = SolveRequest {
            file: &self.file,
            unknown: &self.unknown,
            measure: &self.measure,
            goals: &self.goal,
            overrides: self.running.overrides(),
        };
        let job = console::heed(solve::prepare(&Disk, &request))?;
        let solution =
            Meter::new(job.title(), self.running.quiet).during(|progress| job.play(self.running.engine, progress))?;
        match self.csv.style() {
            Some(style) => console::print(export::solution_csv(&solution, style)),
            None => console::print(terminal::whole_table(&figure::solve::table(&solution))),
        }
    }
}
