use std::path::PathBuf;

use crate::app::Answer;
use crate::app::worth::{self, WorthRequest};
use crate::cli::options::{Formats, Running, assignments};
use crate::cli::saving::made_from::MadeFrom;
use crate::cli::session::Output;
use crate::cli::{input, show};
use crate::problem::Result;
use crate::scenario::Word;

/// Rank a scenario's numbers by what one step more of each is worth
#[derive(clap::Args)]
#[command(after_help = "Example:\n  spellodds worth crypt.toml --set level=4 --measure cleared --step skill=10")]
pub struct WorthArgs {
    /// The scenario; each of its cells gets a column
    file: PathBuf,
    /// The measure to rank by [default: the first headline one]
    #[arg(long, value_name = "NAME")]
    measure: Option<String>,
    /// Other steps for some keys, such as skill=10,mp=-1 [default: 5 for a percentage, 1 for the rest]
    #[arg(long, value_name = "KEY=STEP", value_delimiter = ',')]
    step: Vec<String>,
    /// Print CSV in place of the table, and write no files
    #[arg(long)]
    csv: bool,
    /// Where the table and chart go, in a folder named FILE-worth
    #[arg(long, short, value_name = "DIR", default_value = "reports")]
    out: PathBuf,
    #[command(flatten)]
    formats: Formats,
    #[command(flatten)]
    running: Running,
}

impl WorthArgs {
    pub fn run(self) -> Result<()> {
        self.running.start_threads()?;
        let request = WorthRequest {
            scenario: self.running.load(&self.file)?,
            measure: self.measure.map(|name| Word::argument("--measure", &name)),
            steps: assignments("--step", &self.step)?,
        };
        let folder = self.out.join(input::report_name(&self.file) + "-worth");
        let session = self.running.session(if self.csv { Output::Nowhere } else { Output::Folder(folder) });
        let worths = session.wait_for(worth::answer(request, &session))?;
        let options = self.formats.file_options();
        if self.csv {
            return show::answer(&worths, Some(options.csv_style));
        }
        let folder = session.publish(&worths, MadeFrom::Scenario(&self.file), &options)?;
        show::parts(&worths.parts(), &format!("The table and chart are in {}\n", folder.display()))
    }
}
