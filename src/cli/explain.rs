use std::path::PathBuf;

use super::options::{Changes, top_level};
use super::{console, input};
use crate::engine::Prepare;
use crate::limits;
use crate::problem::{Place, Problem, Result};
use crate::rules::{Measure, Refusal, Unit, read_whole};
use crate::scenario::{CASTER, TARGET, VARIANT, Word};
use crate::words::counted;

/// Tell one trial step by step, with your own rolls if you like
#[derive(clap::Args)]
#[command(after_help = "Example:\n  spellodds explain crypt.toml --set spell.level=2 --rolls 9,41,3,2,4")]
pub struct Explain {
    /// The scenario; its first cell is told unless you pick another
    file: PathBuf,
    /// One total for each dice term, in order; the seed supplies any that are missing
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

impl Explain {
    pub fn run(self) -> Result<()> {
        let mut overrides = self.changes.assignments()?;
        overrides.extend(top_level("seed", self.seed.as_ref()));
        let scenario = input::load(&self.file, &overrides)?.sweeping_unset_solves()?;
        input::warnings(&scenario).iter().for_each(console::tell);
        let (grid, mut cell) = (scenario.grid(), 0);
        for (axis, name) in [(VARIANT, &self.variant), (CASTER, &self.caster), (TARGET, &self.target)] {
            let word = name.as_ref().map(|name| Word::argument(&format!("--{}", grid.axes[axis].name), name));
            cell += word.map_or(Ok(0), |word| grid.axes[axis].find(&word))? * grid.stride(axis);
        }
        let typed = Place::whole("--rolls", self.rolls.as_deref().unwrap_or(""));
        let rolls = typed.text().split([',', ' ']).filter(|roll| !roll.is_empty());
        let rolls =
            rolls.map(|roll| read_whole(roll, -limits::AMOUNT, limits::AMOUNT).map_err(|problem| problem.at(&typed)));
        let rolls = rolls.collect::<Result<Vec<_>>>()?;

        let game = scenario.read_cell(cell, Prepare).0.map_err(|refusal| match refusal {
            Refusal::Bad(problem) => problem,
            Refusal::Forbidden(reason) => {
                let remedy = "pick another cell with `--set`, `--caster`, `--target` or `--variant`";
                Problem::new(reason, remedy).about("this cast is forbidden").at(scenario.place())
            }
        })?;
        let story = game.explain(scenario.stream(cell), &rolls).map_err(|problem| problem.at(&typed))?;
        let place =
            grid.describe(cell, &(0..grid.axes.len()).filter(|&axis| grid.is_worth_naming(axis)).collect::<Vec<_>>());
        let heading = if place.is_empty() { scenario.title.clone() } else { format!("{}: {place}", scenario.title) };
        let result =
            |Measure { info, counter, from_count }: &Measure| match (info.unit, from_count(story.counts[counter.0])) {
                (Unit::YesNo, value) => format!("  {} = {}\n", info.name, if value == 1 { "yes" } else { "no" }),
                (Unit::Amount, value) => format!("  {} = {value}\n", info.name),
            };
        let results: String = game.measures.iter().map(result).collect();
        console::print(format!("{heading}\n\n{}\n\nIn the end:\n{results}", story.lines.join("\n")))?;
        if story.spare_rolls > 0 {
            let cause = format!("the trial ended with {} to spare", counted(story.spare_rolls, "roll"));
            console::tell(
                &Problem::new(cause, "give one total for each dice term, not each die").at(&typed).into_warning(),
            );
        }
        Ok(())
    }
}
