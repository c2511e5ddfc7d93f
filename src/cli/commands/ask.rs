use crate::app::ask::{self, AskRequest};
use crate::cli::options::{After, Running, file_or_system};
use crate::cli::session::Output;
use crate::cli::show;
use crate::problem::Result;
use crate::scenario::Word;
use crate::words::comma_separated;

/// Answer one question, of a file or with none
#[derive(clap::Args)]
#[command(after_help = "Example:\n  spellodds ask plausible pa=4 mp=17 level=16 dice=4")]
pub struct AskArgs {
    /// A scenario file, or the rules to use; `spellodds rules` lists them
    #[arg(value_name = "FILE|SYSTEM")]
    subject: String,
    /// The keys; `mp` will do for `caster.mp`, and a range such as level=4..10 tries each value
    #[arg(value_name = "KEY=VALUE")]
    keys: Vec<String>,
    /// Show only these measures; each may be a formula, such as 'successes>=2' or 'mp_left given success'
    #[arg(long, value_name = "LIST")]
    measure: Vec<String>,
    #[command(flatten)]
    after: After,
    #[command(flatten)]
    running: Running,
}

impl AskArgs {
    pub fn run(self) -> Result<()> {
        self.running.start_threads()?;
        let scenario = file_or_system("ask", &self.subject, &self.keys, self.running.overrides()?)?;
        let measures = self.measure.iter().flat_map(|list| comma_separated(list));
        let measures = measures.map(|name| Word::argument("--measure", name)).collect();
        let session = self.running.session(Output::Nowhere);
        show::answer(
            &session.wait_for(ask::answer(AskRequest { scenario, measures, after: self.after.rolls()? }, &session))?,
            None,
        )
    }
}
