use super::console;
use super::input::Disk;
use super::options::{Changes, PrintedCsv};
use super::terminal;
use crate::app::advise::{self, AdviseRequest};
use crate::problem::Result;
use crate::report::{export, figure};

/// Answer "what now?": the odds of each first choice, and which is best
#[derive(clap::Args)]
#[command(after_help = "Example:\n  spellodds advise plausible pa=4 mp=11 levels=8,5,10")]
pub struct AdviseArgs {
    /// A scenario file, or the rules to use
    #[arg(value_name = "FILE|SYSTEM")]
    subject: String,
    /// How things stand now, such as mp=11; aim=… names what to make largest
    #[arg(value_name = "KEY=VALUE")]
    keys: Vec<String>,
    #[command(flatten)]
    changes: Changes,
    #[command(flatten)]
    csv: PrintedCsv,
}

impl AdviseArgs {
    pub fn run(self) -> Result<()> {
        let request = AdviseRequest { subject: &self.subject, keys: &self.keys, overrides: self.changes.overrides() };
        let counsels = console::heed(advise::advise(&Disk, &request))?;
        match self.csv.style() {
            Some(style) => console::print(export::advice_csv(&counsels, style)),
            None => console::print(terminal::whole_tables(&figure::advice::tables(&counsels))),
        }
    }
}
