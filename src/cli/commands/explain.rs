use std::path::PathBuf;

use crate::app::explain::{self, ExplainRequest};
use crate::app::load;
use crate::cli::input::Disk;
use crate::cli::options::{Changes, flag_as_key};
use crate::cli::session::Session;
use crate::cli::show;
use crate::problem::Result;
use crate::scenario::{CASTER, GivenRolls, TARGET, VARIANT, Word};

/// Tell one trial step by step, with your own rolls if you like
#[derive(clap::Args)]
#[command(after_help = "Example:\n  spellodds explain crypt.toml --set spell.level=2 --rolls 9,41,3,2,4")]
pub struct ExplainArgs {
    /// The scenario; its first cell is told unless you pick another
    file: PathBuf,
    /// For each dice term in order, its total, or its faces as [3,4,6]; also `choose 4` for a choice and a name for a random pick. The seed supplies any that are missing
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    rolls: Option<String>,
    /// The measure by which your rolls are weighed [default: the chief ones]
    #[arg(long, value_name = "NAME")]
    measure: Option<String>,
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
        let mut overrides = self.changes.overrides()?;
        overrides.extend(flag_as_key("seed", self.seed.as_deref()));
        let flags = [
            (VARIANT, "--variant", self.variant),
            (CASTER, "--caster", self.caster),
            (TARGET, "--target", self.target),
        ];
        let request = ExplainRequest {
            scenario: load::file(&Disk, &self.file, &overrides)?,
            picks: flags
                .into_iter()
                .filter_map(|(axis, flag, name)| Some((axis, Word::argument(flag, &name?))))
                .collect(),
            rolls: GivenRolls::read(Word::argument("--rolls", &self.rolls.unwrap_or_default()))?,
        };
        let measure = self.measure.map(|name| Word::argument("--measure", &name));
        show::answer(&explain::answer(request, measure, &Session::brief())?, None)
    }
}
