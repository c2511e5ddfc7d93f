use super::console::{self, Meter};
use super::options::Running;
use super::terminal;
use crate::app::ask::{self, AskRequest};
use crate::problem::Result;

/// Answer one question, with no file
#[derive(clap::Args)]
#[command(after_help = "Example:\n  spellodds ask plausible pa=4 mp=17 level=16 dice=4")]
pub struct AskArgs {
    /// The rules to use; `spellodds rules` lists them
    system: String,
    /// The keys; `mp` will do for `caster.mp`, and a range such as level=4..10 tries each value
    #[arg(value_name = "KEY=VALUE")]
    keys: Vec<String>,
    /// Show only these measures; each may be a formula, such as 'successes>=2' or 'mp_left given success'
    #[arg(long, value_name = "LIST")]
    measure: Vec<String>,
    #[command(flatten)]
    running: Running,
}

impl AskArgs {
    pub fn run(self) -> Result<()> {
        self.running.start_threads()?;
        let request = AskRequest {
            system: &self.system,
            keys: &self.keys,
            measures: &self.measure,
            overrides: self.running.overrides(),
        };
        let job = console::heed(ask::prepare(&request))?;
        let tables =
            Meter::new("ask", self.running.quiet).during(|progress| job.play(self.running.engine, progress))?;
        console::print(terminal::whole_tables(&tables))
    }
}
