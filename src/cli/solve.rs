use std::path::PathBuf;

use super::options::{PrintedCsv, Running};
use super::{console, input};
use crate::analysis::Question;
use crate::problem::Result;
use crate::report;
use crate::scenario::{Assignment, SolveSpec, Word};

/// Find the value of a key that brings a measure nearest to each goal
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  spellodds solve crypt.toml --for target.undead.skeleton.count=1..6 --measure 'destroyed>=1' --goal 75%,'>=50%'"
)]
pub struct Solve {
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

impl Solve {
    pub fn run(self) -> Result<()> {
        let scenario = input::load(&self.file, &self.running.start()?)?;
        let Assignment { key, value: over } = Assignment::read("--for", &self.unknown)?;
        let (measure, goals) =
            (Word::argument("--measure", &self.measure), self.goal.iter().map(|goal| Word::argument("--goal", goal)));
        let spec = SolveSpec {
            name: None,
            title: None,
            key: scenario.address(&key)?,
            over,
            measure,
            goals: goals.collect(),
            decimals: None,
        };
        let question = Question::new(&spec, &scenario)?;
        question.survey.warnings.iter().for_each(console::tell);
        let solution =
            question.solve(self.running.engine(), &console::Bar::new(&scenario.title, self.running.quiet))?;
        solution.results.precision_warning().iter().for_each(console::tell);
        console::print(if let Some(style) = self.csv.style() {
            report::solution_csv(&solution, style)
        } else {
            console::whole_table(&report::solution_table(&solution)).into()
        })
    }
}
