use std::path::{Path, PathBuf};

use super::job::Job;
use super::options::Changes;
use super::{Status, console, input};
use crate::problem::Result;
use crate::words::{counted, grouped};

/// Find the mistakes in scenario files and count their cells, without running them
#[derive(clap::Args)]
#[command(after_help = "Example:\n  spellodds check crypt.toml")]
pub struct Check {
    /// Scenario files, or folders of them
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    changes: Changes,
}

impl Check {
    pub(super) fn run(self) -> Status {
        let statuses =
            input::files(&self.paths).into_iter().map(|file| Status::of(file.and_then(|file| self.check(&file))));
        statuses.min().unwrap_or(Status::Done)
    }

    fn check(&self, file: &Path) -> Result<Status> {
        let Job { survey, plan, .. } = Job::new(input::load(file, &self.changes.assignments()?)?)?;
        let forbidden = match survey.forbidden() {
            0 => String::new(),
            count => format!(" ({} forbidden)", grouped(count)),
        };
        let (cells, (tables, charts)) = (counted(survey.grid.cells(), "cell"), plan.counts());
        let figures = format!("{} and {}", counted(tables, "table"), counted(charts, "chart"));
        console::print(format!("{}: ok, {cells}{forbidden}, {figures}\n", file.display()))?;
        Ok(Status::Done)
    }
}
