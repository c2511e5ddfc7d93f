use std::path::PathBuf;

use super::console::{self, Meter};
use super::folder::ReportFolder;
use super::lone_file::LoneFile;
use super::made_from::MadeFrom;
use super::options::{Colour, Formats};
use super::{input, terminal};
use crate::app::crib::{self, CribRequest};
use crate::problem::Result;
use crate::report::draw::Paper;
use crate::report::export;

/// Make a Plausible Magic referee's sheet: the level to set, and the dice to roll
#[derive(clap::Args)]
#[command(after_help = "Example:\n  spellodds crib --pa 1,4,6 --out crib.pdf")]
pub struct CribArgs {
    /// The power abilities to cover
    #[arg(long, value_name = "LIST", default_value = "1..6")]
    pa: String,
    /// The MP left that get a column, such as 1..24 [default: up to 12, evenly spaced]
    #[arg(long, value_name = "LIST")]
    mp: Option<String>,
    /// Decimal places in the grids
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = clap::value_parser!(u8).range(..=8))]
    decimals: u8,
    /// A file that ends in .pdf, or else a folder for the tables; without it the sheet is printed here
    #[arg(long, short, value_name = "PATH")]
    out: Option<PathBuf>,
    #[command(flatten)]
    formats: Formats,
    /// The size of a PDF's pages
    #[arg(long, default_value = "a4", ignore_case = true)]
    paper: Paper,
    #[command(flatten)]
    colour: Colour,
    /// Change a ruling, such as rules.die=8
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
}

impl CribArgs {
    pub fn run(self) -> Result<()> {
        let request = CribRequest { pa: &self.pa, mp: self.mp.as_deref(), decimals: self.decimals, set: &self.set };
        let job = console::heed(crib::prepare(&request))?;
        let crib = Meter::new(job.title(), false).during(|progress| job.play(progress))?;
        let out = match self.out {
            Some(path) => path,
            None if self.formats.are_given() => "reports".into(),
            None => return console::print(terminal::whole_tables(&crib.report.tables)),
        };
        let written = if input::has_extension(&out, "pdf") {
            LoneFile::open(&out)?.write(&crib.pdf(self.paper, self.colour.ink())?)?;
            out
        } else {
            let options = self.formats.file_options(self.colour.ink());
            ReportFolder::open(out.join("crib"))?.publish(MadeFrom::Crib, export::record(&crib.results), |folder| {
                export::write_tables_and_charts(&crib.report.tables, &[], &options, folder)
            })?
        };
        console::print(format!("The sheet is in {}\n", written.display()))
    }
}
