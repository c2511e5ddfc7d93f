use crate::analysis::Engine;
use crate::app::advise::{self, AdviseRequest};
use crate::cli::options::{After, Changes, PrintedCsv, file_or_system};
use crate::cli::session::{Output, Session};
use crate::cli::show;
use crate::engine::Patience;
use crate::problem::Result;

/// Answer "what now?": the odds of each first choice, and which is best
#[derive(clap::Args)]
#[command(after_help = "Example:\n  spellodds advise plausible pa=4 mp=11 levels=8,5,10")]
pub struct AdviseArgs {
    /// A scenario file, or the rules to use
    #[arg(value_name = "FILE|SYSTEM")]
    subject: String,
    /// How things stand now, such as mp=11; aim=… names what to make largest
    #[arg(value_name = "KEY=VALUE")]
    keys: Vec<String>,
    #[command(flatten)]
    after: After,
    #[command(flatten)]
    changes: Changes,
    #[command(flatten)]
    csv: PrintedCsv,
}

impl AdviseArgs {
    pub fn run(self) -> Result<()> {
        let scenario = file_or_system("advise", &self.subject, &self.keys, self.changes.overrides()?)?;
        let request = AdviseRequest { scenario, after: self.after.rolls()?, patience: Patience::Usual };
        let session = Session::new(Engine::ExactFirst, false, Output::Nowhere);
        show::answer(&session.wait_for(async { advise::answer(request, &session) })?, self.csv.style())
    }
}
