use std::path::PathBuf;

use super::console::{self, Meter};
use super::folder::ReportFolder;
use super::input::{self, Disk};
use super::made_from::MadeFrom;
use super::options::{Colour, Formats, Running};
use super::terminal;
use crate::app::readings::{self, Ranking, ReadingsRequest};
use crate::problem::Result;
use crate::report::export;

/// Rank the rulings by how far reading each another way moves the result
#[derive(clap::Args)]
#[command(after_help = "Example:\n  spellodds readings crypt.toml --measure destroyed")]
pub struct ReadingsArgs {
    /// The scenario; its variants are left out
    file: PathBuf,
    /// The measure to rank by [default: the first headline one]
    #[arg(long, value_name = "NAME")]
    measure: Option<String>,
    /// Where the table and chart go, in a folder named FILE-readings
    #[arg(long, short, value_name = "DIR", default_value = "reports")]
    out: PathBuf,
    #[command(flatten)]
    formats: Formats,
    #[command(flatten)]
    colour: Colour,
    #[command(flatten)]
    running: Running,
}

impl ReadingsArgs {
    pub fn run(self) -> Result<()> {
        self.running.start_threads()?;
        let request =
            ReadingsRequest { file: &self.file, measure: self.measure.as_deref(), overrides: self.running.overrides() };
        let job = console::heed(readings::prepare(&Disk, &request))?;
        let folder = ReportFolder::open(self.out.join(input::report_name(&self.file) + "-readings"))?;
        let ranking =
            Meter::new(job.title(), self.running.quiet).during(|progress| job.play(self.running.engine, progress))?;
        let Some(Ranking { base, table, chart }) = ranking else {
            return console::print("No ruling that has another reading bears on this scenario.\n");
        };
        let options = self.formats.file_options(self.colour.ink());
        let written = folder.publish(MadeFrom::Scenario(&self.file), export::record(&base), |folder| {
            export::write_tables_and_charts([&table], &[chart], &options, folder)
        })?;
        console::print(format!("{}\nThe table and chart are in {}\n", terminal::whole_table(&table), written.display()))
    }
}
