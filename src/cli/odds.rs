use std::path::PathBuf;

use super::lone_file::LoneFile;
use super::options::{Colour, PrintedCsv};
use super::{console, input};
use crate::dice::{Budget, Formula};
use crate::limits;
use crate::problem::{Place, Problem, Result};
use crate::report::{self, Format};
use crate::words::one_line;

/// Show the exact odds of dice formulas
#[derive(clap::Args)]
#[command(after_help = "Example:\n  spellodds odds 3d6 4d6kh3 '2d6! + 3' --chart dice.png\n\n\
    Quote a formula that has spaces or any of ! < > * ( ). If one starts with a minus sign, put -- before it.")]
pub struct Odds {
    /// Such as 3d6, 4d6kh3, '2d6!' or '6d10cs>=7'
    #[arg(value_name = "FORMULA", required = true, allow_negative_numbers = true)]
    formulas: Vec<String>,
    #[command(flatten)]
    csv: PrintedCsv,
    /// Also draw them, in a file that ends in .png, .svg or .pdf
    #[arg(long, value_name = "FILE")]
    chart: Option<PathBuf>,
    #[command(flatten)]
    colour: Colour,
}

impl Odds {
    pub fn run(self) -> Result<()> {
        let (mut formulas, mut budget) = (Vec::new(), Budget::for_preparation());
        for text in &self.formulas {
            let place = Place::whole("formula", text);
            let odds = Formula::parse(text, &place, Some(&[]))?.expr.distribution(&mut budget);
            formulas.push((one_line(text), odds.map_err(|fault| Problem::from(fault).at(&place))?));
        }
        if let Some(path) = &self.chart {
            let formats = [("png", Format::Png), ("svg", Format::Svg), ("pdf", Format::Pdf)];
            let format = formats.into_iter().find(|(extension, _)| input::has_extension(path, extension));
            if formulas.len() > limits::SERIES {
                return Err(Problem::new(
                    format!("a chart has a limit of {} formulas", limits::SERIES),
                    "draw fewer at a time",
                ));
            }
            let chart = format
                .and_then(|(_, format)| report::chart_file(&report::dice_chart(&formulas), format, self.colour.ink()));
            let unknown = || {
                Problem::new(format!("{} is not the name of a picture", path.display()), "end it in .png, .svg or .pdf")
            };
            let bytes = chart.ok_or_else(unknown)?.bytes;
            LoneFile::open(path)?.write(&bytes)?;
        }
        if let Some(style) = self.csv.style() {
            return console::print(report::dice_csv(&formulas, style));
        }
        console::print(
            report::dice_tables(&formulas).map(|table| console::whole_table(&table)).collect::<Vec<_>>().join("\n"),
        )
    }
}
