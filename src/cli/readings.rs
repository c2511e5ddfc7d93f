use std::path::PathBuf;

use super::folder::ReportFolder;
use super::options::{Colour, Formats, Running};
use super::source::Source;
use super::{console, input};
use crate::analysis::{self, Survey};
use crate::problem::Result;
use crate::report;
use crate::scenario::Word;

/// Rank the rulings by how far reading each another way moves the result
#[derive(clap::Args)]
#[command(after_help = "Example:\n  spellodds readings crypt.toml --measure destroyed")]
pub struct Readings {
    /// The scenario; its variants are left out
    file: PathBuf,
    /// The measure to rank by [default: the first headline one]
    #[arg(long, value_name = "NAME")]
    measure: Option<String>,
    /// Where the table and chart go, in a folder named FILE-readings
    #[arg(long, short, value_name = "DIR", default_value = "reports")]
    out: PathBuf,
    #[command(flatten)]
    formats: Formats,
    #[command(flatten)]
    colour: Colour,
    #[command(flatten)]
    running: Running,
}

impl Readings {
    pub fn run(self) -> Result<()> {
        let asked = self.measure.as_ref().map(|name| Word::argument("--measure", name));
        let scenario = input::load(&self.file, &self.running.start()?)?.sweeping_unset_solves()?;
        input::warnings(&scenario).iter().for_each(console::tell);
        let survey = Survey::of(scenario.without_variants().asking(asked.clone()))?;
        let query = match &asked {
            Some(word) => survey.query(word)?,
            None => survey.headlines().swap_remove(0),
        };
        let folder = ReportFolder::open(self.out.join(input::report_name(&self.file) + "-readings"))?;
        let (engine, bar) =
            (self.running.engine().for_a_question(), console::Bar::new(&survey.scenario.title, self.running.quiet));
        let base = analysis::run(survey, engine, &bar)?;
        let effects = analysis::readings(&base, &query, engine, &bar)?;
        drop(bar);
        base.precision_warning().iter().for_each(console::tell);
        if effects.is_empty() {
            return console::print("No ruling that has another reading bears on this scenario.\n");
        }
        let (table, chart) =
            (report::readings_table(&base, &query, &effects), report::readings_chart(&base, &query, &effects));
        let write = |folder: &ReportFolder| {
            report::write_figures([&table].into_iter(), &[chart], &self.formats.output(self.colour.ink()), folder)
        };
        let written = folder.publish(Source::Scenario(&self.file), report::record(&base), write)?;
        console::print(format!("{}\nThe table and chart are in {}\n", console::whole_table(&table), written.display()))
    }
}
