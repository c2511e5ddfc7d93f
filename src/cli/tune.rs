use std::path::PathBuf;

use super::console::{self, Meter};
use super::folder::ReportFolder;
use super::input::{self, Disk};
use super::made_from::MadeFrom;
use super::options::{Colour, Formats, Running};
use super::status::Status;
use super::terminal;
use crate::app::tune::{self, Tuned};
use crate::problem::Result;
use crate::report::{export, figure};

/// Search the keys under [tune] for the house rule that meets the file's goals
#[derive(clap::Args)]
#[command(after_help = "Example:\n  spellodds tune scenarios/even-undead.toml --trials 20000")]
pub struct TuneArgs {
    /// The scenario, with [tune] and at least one [[expect]]; its variants are left out
    file: PathBuf,
    /// Where the table and charts go, in a folder named FILE-tune
    #[arg(long, short, value_name = "DIR", default_value = "reports")]
    out: PathBuf,
    /// Print CSV in place of the table, and write no files
    #[arg(long)]
    csv: bool,
    #[command(flatten)]
    formats: Formats,
    #[command(flatten)]
    colour: Colour,
    #[command(flatten)]
    running: Running,
}

impl TuneArgs {
    pub fn run(self) -> Result<Status> {
        self.running.start_threads()?;
        let job = console::heed(tune::prepare(&Disk, &self.file, &self.running.overrides()))?;
        let folder = self.out.join(input::report_name(&self.file) + "-tune");
        let folder = if self.csv { None } else { Some(ReportFolder::open(folder)?) };
        let Tuned { tuning, variant } =
            Meter::new(job.title(), self.running.quiet).during(|progress| job.play(self.running.engine, progress))?;
        let (options, verdict) = (self.formats.file_options(self.colour.ink()), figure::tune::verdict(&tuning));
        let status = if tuning.leaders[0].meets { Status::Done } else { Status::MissedGoal };
        let Some(folder) = folder else {
            verdict.iter().for_each(|line| console::remark(line));
            return console::print(export::tuning_csv(&tuning, options.csv_style)).map(|()| status);
        };
        let table = figure::tune::table(&tuning);
        let record = export::record_of(
            &tuning.search.survey,
            tuning.leaders.iter().filter(|score| score.is_simulated()).map(|score| score.trials).max().unwrap_or(0),
        );
        let written = folder.publish(MadeFrom::Scenario(&self.file), record, |folder| {
            export::write_tables_and_charts([&table], &figure::tune::charts(&tuning), &options, folder)
        })?;
        let mut text = terminal::whole_table(&table) + "\n";
        text.extend(verdict.iter().map(|line| terminal::paragraph(line)));
        if let Some(variant) = variant {
            text += &format!("To try the first, add this to the end of the file:\n\n{variant}\n");
        }
        console::print(format!("{text}The table and charts are in {}\n", written.display()))?;
        Ok(status)
    }
}
