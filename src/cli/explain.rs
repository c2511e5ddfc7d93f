use std::path::PathBuf;

use super::console;
use super::input::Disk;
use super::options::Changes;
use crate::app::explain::{self, Ending, ExplainRequest, Explanation};
use crate::app::{Overrides, Warned};
use crate::problem::Result;

/// Tell one trial step by step, with your own rolls if you like
#[derive(clap::Args)]
#[command(after_help = "Example:\n  spellodds explain crypt.toml --set spell.level=2 --rolls 9,41,3,2,4")]
pub struct ExplainArgs {
    /// The scenario; its first cell is told unless you pick another
    file: PathBuf,
    /// For each dice term in order, its total, or its faces as [3,4,6]; the seed supplies any that are missing
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    rolls: Option<String>,
    /// The caster to tell of
    #[arg(long, value_name = "NAME")]
    caster: Option<String>,
    /// The target to tell of
    #[arg(long, value_name = "NAME")]
    target: Option<String>,
    /// The variant to play
    #[arg(long, value_name = "NAME")]
    variant: Option<String>,
    #[command(flatten)]
    changes: Changes,
    /// Pick other random dice
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<String>,
}

impl ExplainArgs {
    pub fn run(self) -> Result<()> {
        let request = ExplainRequest {
            file: &self.file,
            rolls: self.rolls.as_deref().unwrap_or(""),
            variant: self.variant.as_deref(),
            caster: self.caster.as_deref(),
            target: self.target.as_deref(),
            overrides: Overrides { seed: self.seed.as_deref(), ..self.changes.overrides() },
        };
        let job = console::heed(explain::prepare(&Disk, &request))?;
        let Warned { value, warnings } = job.play();
        let Explanation { heading, steps, endings } = value?;
        let lines = steps.concat();
        let mut text = format!("{heading}\n\n{}\n\nIn the end:\n", lines.join("\n"));
        for Ending { measure, value } in endings {
            let measure = measure.name;
            text += &format!("  {measure} = {value}\n");
        }
        console::print(text)?;
        // After the story, where a long one cannot push them off the screen.
        console::tell_all(&warnings);
        Ok(())
    }
}
