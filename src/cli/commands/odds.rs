use std::path::{Path, PathBuf};

use crate::app::odds::DiceRequest;
use crate::app::{load, odds};
use crate::cli::options::{Colour, PrintedCsv};
use crate::cli::saving::lone_file::LoneFile;
use crate::cli::session::Session;
use crate::cli::{input, show};
use crate::problem::{Problem, Result};
use crate::report::export::{self, Format};
use crate::report::figure::Chart;
use crate::report::figure::dice::DiceView;

/// Show the exact odds of dice formulas, or of an AnyDice program
#[derive(clap::Args)]
#[command(after_help = "Example:\n  spellodds odds 3d6 4d6kh3 '2d6! + 3' --chart dice.png\n\n\
    Quote a formula that has spaces or any of ! < > * ( ). If one starts with a minus sign, put -- before it.")]
pub struct OddsArgs {
    /// Such as 3d6, 4d6kh3, '2d6!' or '6d10cs>=7'
    #[arg(value_name = "FORMULA", required_unless_present = "file", allow_negative_numbers = true)]
    formulas: Vec<String>,
    /// An AnyDice program
    #[arg(long, value_name = "FILE")]
    file: Option<PathBuf>,
    #[command(flatten)]
    csv: PrintedCsv,
    /// Also draw them, in a file that ends in .png, .svg or .pdf
    #[arg(long, value_name = "FILE")]
    chart: Option<PathBuf>,
    /// Which chance of each result the chart shows
    #[arg(long, default_value = "exactly", requires = "chart")]
    show: DiceView,
    #[command(flatten)]
    colour: Colour,
}

impl OddsArgs {
    pub fn run(self) -> Result<()> {
        let request = DiceRequest {
            formulas: self.formulas.clone(),
            program: self.file.as_deref().map(|file| load::program(&input::Disk, file)).transpose()?,
            charts: self.chart.iter().map(|_| self.show).collect(),
        };
        let odds = odds::answer(&request, &Session::brief())?;
        if let (Some(chart), Some(path)) = (odds.charts.first(), &self.chart) {
            self.write_chart(chart, path)?;
        }
        show::answer(&odds, self.csv.style())
    }

    fn write_chart(&self, chart: &Chart, path: &Path) -> Result<()> {
        for format in Format::PICTURES {
            if input::has_extension(path, format.extension())
                && let Some(bytes) = export::chart_picture(chart, format, self.colour.ink())
            {
                return LoneFile::open(path)?.write(&bytes);
            }
        }
        Err(Problem::new(format!("{} is not the name of a picture", path.display()), "end it in .png, .svg or .pdf"))
    }
}
