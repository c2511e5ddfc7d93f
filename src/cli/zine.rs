use std::path::PathBuf;

use super::job::Job;
use super::lone_file::LoneFile;
use super::options::{Colour, Running};
use super::{Status, console, input};
use crate::problem::{Place, Problem, Result};
use crate::report::{self, Booklet, Paper, Report};
use crate::rules::Kind;

/// Make one PDF booklet of scenarios, with their notes, tables and charts
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  spellodds zine crypt.toml --out odds.pdf --title 'Odds for the Faithful' --mono --booklet"
)]
pub struct Zine {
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

impl Zine {
    pub(super) fn run(self) -> Result<Status> {
        if !input::has_extension(&self.out, "pdf") {
            return Err(Problem::new(format!("{} is not the name of a PDF", self.out.display()), "end it in .pdf"));
        }
        let title =
            self.title.as_ref().map(|title| Kind::Text.read(title, &Place::whole("--title", title))).transpose()?;
        let (overrides, mut jobs, mut status) = (self.running.start()?, Vec::new(), Status::Done);
        for file in input::files(&self.paths) {
            let job = file.and_then(|file| Job::new(input::load(&file, &overrides)?));
            status = status.min(Status::of(job.map(|job| jobs.push(job)).map(|()| Status::Done)));
        }
        // A booklet with a chapter missing might be printed unnoticed.
        if status != Status::Done {
            return Ok(status);
        }
        let (file, mut reports) = (LoneFile::open(&self.out)?, Vec::new());
        for job in jobs {
            let finished = job.play(self.running.engine().for_a_question(), self.running.quiet)?;
            if let (Status::MissedGoal, verdict) = finished.judge() {
                status = console::print(verdict).map(|()| Status::MissedGoal)?;
            }
            reports.push(finished.report);
        }
        let natural = if let [only] = reports.as_slice() { &only.title } else { "Spell odds" };
        let title = title.as_ref().and_then(|title| title.value.as_text()).unwrap_or(natural);
        report::missing_characters(reports.iter().flat_map(Report::texts).chain([title]))
            .iter()
            .for_each(console::tell);
        let booklet = Booklet {
            title: Some(title),
            reports: &reports,
            paper: self.paper,
            ink: self.colour.ink(),
            is_imposed: self.booklet,
        };
        file.write(&booklet.pdf()?)?;
        console::print(format!("The booklet is {}\n", self.out.display())).map(|()| status)
    }
}
