use super::console;
use super::options::Running;
use crate::analysis::{self, Survey};
use crate::problem::{Place, Result};
use crate::report;
use crate::rules::System;
use crate::scenario::{Assignment, Scenario, Word};

/// Answer one question, with no file
#[derive(clap::Args)]
#[command(after_help = "Example:\n  spellodds ask plausible pa=4 mp=17 level=16 dice=4")]
pub struct Ask {
    /// The rules to use; `spellodds rules` lists them
    system: String,
    /// The keys; `mp` will do for `caster.mp`, and a range such as level=4..10 tries each value
    #[arg(value_name = "KEY=VALUE")]
    keys: Vec<String>,
    /// Show only these measures; a threshold such as 'successes>=2' is one too
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    measure: Vec<String>,
    #[command(flatten)]
    running: Running,
}

impl Ask {
    pub fn run(self) -> Result<()> {
        let mut keys = self.keys.iter().map(|text| Assignment::read("ask", text)).collect::<Result<Vec<_>>>()?;
        keys.extend(self.running.start()?);
        let question = Place::whole("ask", &format!("{} {}", self.system, self.keys.join(" ")));
        let asked: Vec<_> = self.measure.iter().map(|name| Word::argument("--measure", name)).collect();
        let survey = Survey::of(
            Scenario::of_system(System::named(&self.system)?, &question).with(&keys)?.asking(asked.clone()),
        )?;
        survey.warnings.iter().for_each(console::tell);
        let measures = asked.iter().map(|word| survey.query(word)).collect::<Result<_>>()?;
        let results = analysis::run(
            survey,
            self.running.engine().for_a_question(),
            &console::Bar::new("ask", self.running.quiet),
        )?;
        results.precision_warning().iter().for_each(console::tell);
        console::print(
            report::quick_tables(&results, measures).iter().map(console::whole_table).collect::<Vec<_>>().join("\n"),
        )
    }
}
