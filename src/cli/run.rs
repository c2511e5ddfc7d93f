use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::folder::ReportFolder;
use super::job::{Finished, Job};
use super::lone_file::LoneFile;
use super::options::{Colour, Formats, Running};
use super::source::Source;
use super::{Status, console, input, watch};
use crate::problem::{Problem, Result};
use crate::report::{self, Format, Publication};
use crate::scenario::Assignment;
use crate::words::shorten;

const MOST_LINES: usize = 60;
const MOST_TABLES: usize = 9;

/// Run scenario files, print the headline table and write a report for each
#[derive(clap::Args)]
#[command(after_help = "Example:\n  spellodds run crypt.toml --set caster.skill=85 --format csv,png,html,pdf")]
pub struct Run {
    /// Scenario files, or folders of them
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Where reports go, each in a folder named after its file
    #[arg(long, short, value_name = "DIR", default_value = "reports")]
    out: PathBuf,
    #[command(flatten)]
    formats: Formats,
    #[command(flatten)]
    colour: Colour,
    #[command(flatten)]
    running: Running,
    /// Run again each time a scenario is saved, until Ctrl-C
    #[arg(long)]
    watch: bool,
}

impl Run {
    pub(super) fn run(self) -> Result<Status> {
        let overrides = self.running.start()?;
        if self.watch {
            watch::on_each_save(&self.paths, || self.run_all(&overrides))
        } else {
            Ok(self.run_all(&overrides))
        }
    }

    fn run_all(&self, overrides: &[Assignment]) -> Status {
        let (mut status, mut links, mut names) = (Status::Done, Vec::new(), HashSet::new());
        for file in input::files(&self.paths) {
            status = status.min(Status::of(file.and_then(|file| {
                let name = input::report_name(&file);
                if !names.insert(name.to_lowercase()) {
                    let cause =
                        format!("{} would share the report folder `{name}` with another scenario", file.display());
                    return Err(Problem::new(cause, "rename one of them, or run it with another `--out`"));
                }
                let (Finished { report, .. }, status) = self.run_one(&file, &name, overrides)?;
                links.push([
                    name,
                    report.title,
                    report.notes.first().map(|first| shorten(first, 300)).unwrap_or_default(),
                ]);
                Ok(status)
            })));
        }
        let is_several = links.len() > 1 || self.paths.iter().any(|path| path.is_dir());
        if is_several && !links.is_empty() && self.formats.chosen().contains(&Format::Html) {
            status = status.min(Status::of(self.write_index(&links)));
        }
        status
    }

    fn run_one(&self, file: &Path, name: &str, overrides: &[Assignment]) -> Result<(Finished, Status)> {
        let job = Job::new(input::load(file, overrides)?)?;
        let folder = ReportFolder::open(self.out.join(name))?;
        let finished = job.play(self.running.engine(), self.running.quiet)?;
        let Finished { report, results, .. } = &finished;
        let publication = Publication { report, results, output: &self.formats.output(self.colour.ink()) };
        let written =
            folder.publish(Source::Scenario(file), report::record(results), |folder| publication.write(folder))?;
        let (status, verdict) = finished.judge();
        if self.running.quiet {
            return console::print(if status == Status::Done { "" } else { &verdict }).map(|()| (finished, status));
        }
        let mut text =
            format!("{}\n{}\n", report.title, "═".repeat(report.title.chars().count().min(console::width())));
        for table in report.tables[..report.headlines.min(MOST_TABLES)].iter().chain(&report.answers) {
            text += &(report::terminal(table, console::width(), MOST_LINES) + "\n");
        }
        for comparison in &report.comparisons {
            let findings = comparison.findings.iter().map(|finding| console::paragraph(&format!("- {finding}")));
            text += &format!("{}\n{}\n", comparison.heading, findings.collect::<String>());
        }
        console::print(format!("{text}{verdict}The report is in {}\n\n", written.display()))?;
        Ok((finished, status))
    }

    fn write_index(&self, links: &[[String; 3]]) -> Result<Status> {
        let path = self.out.join("index.html");
        if path.exists() && !std::fs::read_to_string(&path).is_ok_and(|page| report::is_own_index(&page)) {
            let cause = format!("{} was left alone, since spellodds did not write it", path.display());
            console::tell(&Problem::new(cause, "move it to get a page that links the reports").into_warning());
            return Ok(Status::Done);
        }
        LoneFile::open(&path)?.write(report::html_index(links).as_bytes())?;
        console::print(if self.running.quiet {
            String::new()
        } else {
            format!("Open {} to see them all.\n", path.display())
        })?;
        Ok(Status::Done)
    }
}
