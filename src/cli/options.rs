//! Options that several commands share.

use std::collections::BTreeSet;
use std::path::Path;

use clap::Args;

use super::input::Disk;
use super::session::{Output, Session};
use crate::analysis::Engine;
use crate::app::{FileReader, load};
use crate::keys::System;
use crate::problem::{Place, Problem, Result};
use crate::report::draw::Ink;
use crate::report::export::{CsvStyle, FileOptions, Format};
use crate::scenario::{Assignment, GivenRolls, Node, Scenario, Word};

#[derive(Args)]
pub struct Changes {
    /// Act as if the file said so, such as caster.mp=12; this narrows a swept key to one value
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
}

impl Changes {
    pub fn overrides(&self) -> Result<Vec<Assignment>> {
        assignments("--set", &self.set)
    }
}

/// Reads arguments that are each `KEY=VALUE`. `source` is what errors call them.
pub fn assignments(source: &str, arguments: &[String]) -> Result<Vec<Assignment>> {
    arguments.iter().map(|text| Assignment::read(source, text)).collect()
}

/// The scenario of a command that takes either a file or the name of a system, with these `keys` on top.
pub fn file_or_system(command: &str, subject: &str, keys: &[String], overrides: Vec<Assignment>) -> Result<Scenario> {
    let all = [assignments(command, keys)?, overrides].concat();
    let file = Path::new(subject);
    match System::named(subject) {
        Ok(system) => {
            Scenario::of_system(system, &Place::whole(command, &format!("{subject} {}", keys.join(" ")))).with(&all)
        }
        Err(problem) if !subject.contains(['.', '/', '\\']) && Disk.read(file).is_err() => Err(problem),
        Err(_) => load::file(&Disk, file, &all),
    }
}

#[derive(Args)]
pub struct After {
    /// Start where these rolls leave the trial; they are as for `explain`, such as "choose 4, 41, 6, ghoul 2"
    #[arg(long, value_name = "ROLLS", allow_hyphen_values = true)]
    after: Option<String>,
}

impl After {
    pub fn rolls(&self) -> Result<Option<GivenRolls>> {
        self.after.as_ref().map(|rolls| GivenRolls::read(Word::argument("--after", rolls))).transpose()
    }
}

/// A flag such as `--seed`, as if it were the key of that name.
pub fn flag_as_key(key: &str, value: Option<&str>) -> Option<Assignment> {
    let Word { text, place } = Word::argument(&format!("--{key}"), value?);
    Some(Assignment { value: Node::single(&text, &place), key: Word { text: key.into(), place } })
}

#[derive(Args)]
pub struct Running {
    #[command(flatten)]
    changes: Changes,
    /// Trials for each cell [default: the file's, or 1,000,000]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    trials: Option<String>,
    /// Simulate each cell until every chance is known this closely, such as 0.1%
    #[arg(long, value_name = "PERCENT")]
    precision: Option<String>,
    /// Pick other random dice [default: the file's, or 1]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<String>,
    /// Threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    /// How to find the odds; `both` gives exact odds where it can, and simulated ones elsewhere
    #[arg(long, default_value = "both", ignore_case = true)]
    engine: Engine,
    /// Show no progress bar; with `run`, print nothing but warnings and errors
    #[arg(long, short)]
    pub quiet: bool,
}

impl Running {
    pub fn start_threads(&self) -> Result<()> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.unwrap_or(0).into());
        // The main thread is one of them, which spares a short run the cost of waking another.
        let started = pool.use_current_thread().build_global();
        started.map_err(|error| {
            Problem::new(format!("cannot start threads: {error}"), "use fewer `--threads`").into_failure()
        })
    }

    pub fn overrides(&self) -> Result<Vec<Assignment>> {
        let mut overrides = self.changes.overrides()?;
        for (key, value) in [("trials", &self.trials), ("precision", &self.precision), ("seed", &self.seed)] {
            overrides.extend(flag_as_key(key, value.as_deref()));
        }
        Ok(overrides)
    }

    pub fn load(&self, file: &Path) -> Result<Scenario> {
        load::file(&Disk, file, &self.overrides()?)
    }

    pub fn session(&self, output: Output) -> Session {
        Session::new(self.engine, self.quiet, output)
    }
}

#[derive(Args)]
pub struct Colour {
    /// Use dashes, markers and hatching in place of colour, for a photocopier
    #[arg(long)]
    mono: bool,
}

impl Colour {
    pub fn ink(&self) -> Ink {
        if self.mono { Ink::Mono } else { Ink::Colour }
    }
}

#[derive(Args)]
pub struct Formats {
    /// The kinds of file to write, with commas between them [default: csv,png,html]
    #[arg(long, value_name = "LIST", value_delimiter = ',', ignore_case = true)]
    format: Vec<Format>,
    /// How to write CSV files [default: plain]
    #[arg(long, value_name = "STYLE", ignore_case = true)]
    csv_style: Option<CsvStyle>,
    #[command(flatten)]
    pub colour: Colour,
}

impl Formats {
    pub fn are_given(&self) -> bool {
        !self.format.is_empty() || self.csv_style.is_some()
    }

    pub fn chosen(&self) -> BTreeSet<Format> {
        if self.format.is_empty() {
            [Format::Csv, Format::Png, Format::Html].into()
        } else {
            self.format.iter().copied().collect()
        }
    }

    pub fn file_options(&self) -> FileOptions {
        let ink = self.colour.ink();
        FileOptions { formats: self.chosen(), ink, csv_style: self.csv_style.unwrap_or_default(), is_listed: false }
    }
}

#[derive(Args)]
pub struct PrintedCsv {
    /// Print CSV in place of tables
    #[arg(long)]
    csv: bool,
    /// Print CSV in this style [default with --csv: plain]
    #[arg(long, value_name = "STYLE", ignore_case = true)]
    csv_style: Option<CsvStyle>,
}

impl PrintedCsv {
    /// `None` if tables are wanted.
    pub fn style(&self) -> Option<CsvStyle> {
        if self.csv { Some(self.csv_style.unwrap_or_default()) } else { self.csv_style }
    }
}
