use std::collections::HashSet;
use std::path::{Path, PathBuf};

use crate::app::Answer;
use crate::app::run;
use crate::cli::console;
use crate::cli::input;
use crate::cli::options::{Formats, Running};
use crate::cli::saving::made_from::MadeFrom;
use crate::cli::saving::{interrupt, lone_file};
use crate::cli::session::Output;
use crate::cli::status::Status;
use crate::cli::{show, terminal, watch};
use crate::problem::{Problem, Result};
use crate::report::export::{self, FileOptions, Format, IndexLink};
use crate::scenario::Assignment;
use crate::words::shorten;

/// Run scenario files, print the headline table and write a report for each
#[derive(clap::Args)]
#[command(after_help = "Example:\n  spellodds run crypt.toml --set caster.skill=85 --format csv,png,html,pdf")]
pub struct RunArgs {
    /// Scenario files, or folders of them
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Set an older file's like cells beside these, and list the keys that differ
    #[arg(long, value_name = "OLD")]
    against: Option<PathBuf>,
    /// Where reports go, each in a folder named after its file
    #[arg(long, short, value_name = "DIR", default_value = "reports")]
    out: PathBuf,
    #[command(flatten)]
    formats: Formats,
    #[command(flatten)]
    running: Running,
    /// Run again each time a scenario is saved, until Ctrl-C
    #[arg(long)]
    watch: bool,
}

impl RunArgs {
    pub fn run(self) -> Result<Status> {
        self.running.start_threads()?;
        let overrides = self.running.overrides()?;
        if self.watch {
            watch::on_each_save(&self.paths, &|_| Vec::from_iter(self.against.clone()), || self.run_all(&overrides))
        } else {
            Ok(self.run_all(&overrides))
        }
    }

    fn run_all(&self, overrides: &[Assignment]) -> Status {
        let mut status = Status::Done;
        let mut written = ReportsSoFar::default();
        let files = input::files(&self.paths);
        let is_several = files.len() > 1 || self.paths.iter().any(|path| path.is_dir());
        let has_index = input::ordinary_text(&self.out.join("index.html")).map(|page| export::is_own_index(&page));
        written.is_listed = has_index.unwrap_or(is_several);
        for file in files {
            status.worsen(file.and_then(|file| self.run_one(&file, overrides, &mut written)));
        }
        let links = written.links;
        if is_several && !links.is_empty() && self.formats.chosen().contains(&Format::Html) {
            status.worsen(self.write_index(&links));
        }
        status
    }

    fn run_one(&self, file: &Path, overrides: &[Assignment], written: &mut ReportsSoFar) -> Result<Status> {
        let name = written.claim_folder(file)?;
        let session = self.running.session(Output::Folder(self.out.join(&name)));
        let finished = match &self.against {
            Some(old) => session.wait_for(run::against(file, old, overrides, &session))?,
            None => session.wait_for(run::answer(file, overrides, &session))?,
        };
        let options = FileOptions { is_listed: written.is_listed, ..self.formats.file_options() };
        let folder = session.publish(&finished, MadeFrom::Scenario(file), &options)?;
        let report = &finished.report;
        if self.running.quiet {
            show::parts(&finished.troubles(), "")?;
        } else {
            let underline = "═".repeat(report.title.chars().count().min(terminal::width()));
            console::print(format!("{}\n{underline}\n", report.title))?;
            show::parts(&finished.parts(), &format!("The report is in {}\n\n", folder.display()))?;
        }
        let about = shorten(&report.notes.first_paragraph(), 300);
        written.links.push(IndexLink { folder: name, title: report.title.clone(), about });
        Ok(Status::of_answer(&finished))
    }

    fn write_index(&self, links: &[IndexLink]) -> Result<Status> {
        let path = self.out.join("index.html");
        let is_own = !path.is_symlink() && input::ordinary_text(&path).is_some_and(|page| export::is_own_index(&page));
        if path.symlink_metadata().is_ok() && !is_own {
            let cause = format!("{} was left alone, since spellodds did not write it", path.display());
            console::tell(&Problem::new(cause, "move it to get a page that links the reports").into_warning());
            return Ok(Status::Done);
        }
        let guard = interrupt::hold_off();
        lone_file::replace(&path, export::html_index(links).as_bytes())?;
        drop(guard);
        if !self.running.quiet {
            console::print(format!("Open {} to see them all.\n", path.display()))?;
        }
        Ok(Status::Done)
    }
}

/// The reports of one pass over the files.
#[derive(Default)]
struct ReportsSoFar {
    /// In lower case, since some disks do not tell the cases apart.
    folders: HashSet<String>,
    links: Vec<IndexLink>,
    /// Whether a page that links the reports stands beside them, or soon will.
    is_listed: bool,
}

impl ReportsSoFar {
    fn claim_folder(&mut self, file: &Path) -> Result<String> {
        let name = input::report_name(file);
        if !self.folders.insert(name.to_lowercase()) {
            let cause = format!("{} would share the report folder `{name}` with another scenario", file.display());
            return Err(Problem::new(cause, "rename one of them, or run it with another `--out`"));
        }
        Ok(name)
    }
}
