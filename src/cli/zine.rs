use std::path::PathBuf;

use super::console::{self, Meter};
use super::input::{self, Disk};
use super::lone_file::LoneFile;
use super::options::{Colour, Running};
use super::status::Status;
use crate::app::run;
use crate::app::zine::{self, ZineRequest};
use crate::problem::{Problem, Result};
use crate::report::draw::Paper;

/// Make one PDF booklet of scenarios, with their notes, tables and charts
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  spellodds zine crypt.toml --out odds.pdf --title 'Odds for the Faithful' --mono --booklet"
)]
pub struct ZineArgs {
    /// Scenario files, or folders of them, in the order of the chapters
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// The booklet to write; its name ends in .pdf
    #[arg(long, short, value_name = "FILE")]
    out: PathBuf,
    /// The title on the cover [default: a lone scenario's, or "Spell odds"]
    #[arg(long)]
    title: Option<String>,
    /// The size of a page
    #[arg(long, default_value = "a5", ignore_case = true)]
    paper: Paper,
    /// Put two pages on each side of a sheet, in the order for folding
    #[arg(long)]
    booklet: bool,
    #[command(flatten)]
    colour: Colour,
    #[command(flatten)]
    running: Running,
}

impl ZineArgs {
    pub fn run(self) -> Result<Status> {
        if !input::has_extension(&self.out, "pdf") {
            return Err(Problem::new(format!("{} is not the name of a PDF", self.out.display()), "end it in .pdf"));
        }
        let zine = zine::prepare(&ZineRequest {
            title: self.title.as_deref(),
            paper: self.paper,
            ink: self.colour.ink(),
            is_imposed: self.booklet,
        })?;
        self.running.start_threads()?;
        let overrides = self.running.overrides().read()?;
        let (mut jobs, mut status) = (Vec::new(), Status::Done);
        for file in input::files(&self.paths) {
            match file.and_then(|file| console::heed(run::prepare(&Disk, &file, &overrides))) {
                Ok(job) => jobs.push(job),
                Err(problem) => status.worsen(Err(problem)),
            }
        }
        // A booklet with a chapter missing might be printed unnoticed.
        if status != Status::Done {
            return Ok(status);
        }
        let file = LoneFile::open(&self.out)?;
        let mut chapters = Vec::new();
        for job in jobs {
            let meter = Meter::new(job.title(), self.running.quiet);
            let finished = meter.during(|progress| zine::play_chapter(job, self.running.engine, progress))?;
            let judgement = console::heed(finished.judge());
            if judgement.has_misses() {
                console::print(judgement.text())?;
                status = Status::MissedGoal;
            }
            chapters.push(finished.report);
        }
        file.write(&console::heed(zine.pdf(&chapters))?)?;
        console::print(format!("The booklet is {}\n", self.out.display()))?;
        Ok(status)
    }
}
