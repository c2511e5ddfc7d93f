use std::path::{Path, PathBuf};

use super::console;
use super::input::{self, Disk};
use super::options::Changes;
use super::status::Status;
use crate::app::run;
use crate::problem::Result;
use crate::words::{counted, grouped};

/// Find the mistakes in scenario files and count their cells, without running them
#[derive(clap::Args)]
#[command(after_help = "Example:\n  spellodds check crypt.toml")]
pub struct CheckArgs {
    /// Scenario files, or folders of them
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    changes: Changes,
}

impl CheckArgs {
    pub fn run(self) -> Status {
        let mut status = Status::Done;
        for file in input::files(&self.paths) {
            status.worsen(file.and_then(|file| self.check(&file)));
        }
        status
    }

    fn check(&self, file: &Path) -> Result<Status> {
        let outline = console::heed(run::prepare(&Disk, file, &self.changes.overrides().read()?))?.outline();
        let forbidden = match outline.forbidden {
            0 => String::new(),
            count => format!(" ({} forbidden)", grouped(count)),
        };
        let (cells, tables, charts) =
            (counted(outline.cells, "cell"), counted(outline.tables, "table"), counted(outline.charts, "chart"));
        console::print(format!("{}: ok, {cells}{forbidden}, {tables} and {charts}\n", file.display()))?;
        Ok(Status::Done)
    }
}
