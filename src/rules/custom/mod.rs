//! A designer's own system: state, rolls, tallies and outcomes, all written as formulas.
//!
//! The keys are read into a script, and the script is laid out twice as a program: once as it is written, for dice
//! that are really rolled, and once for the engines that follow every branch. So each checks the other.
//!
//! # An example
//!
//! ```toml
//! start = { mana = 10 }
//! roll = { pool = "6d6", luck = "d100" }
//! outcome = [
//!   { name = "backlash", when = "count(pool == 1) >= 3", stop = true },
//!   { name = "hit", when = "count(pool >= 4) >= 3 and luck > 50", set = { mana = "mana - 2" } },
//! ]
//! ```
//!
//! 1. `resolve` and `scope` give every name a slot, which is a place in the trial's list of values: `mana` has slot 0,
//!    `pool` slot 1 and `luck` slot 2. Only `mana` is carried from one try to the next.
//! 2. `prepare` sees that the dice of `pool` are read one by one, so it stays a pool. `d100` is only a number, and its
//!    odds are worked out beforehand.
//! 3. `layout` writes the steps. For real dice they are in file order: hold the faces of `pool`, roll `luck`, and then
//!    test each outcome.
//! 4. To follow every branch of those steps would take 462 sets of faces times 100 rolls of luck. So for branching,
//!    `shortcuts` has the pool give just its two counts, in slots 3 and 4, and `layout` puts off rolling `luck` until
//!    the test for `hit` needs it.
//! 5. Before that roll, `layout` makes a pause, where an engine may merge trials that have the same future. `gist`
//!    finds what that future depends on: only `mana`, and whether slot 4 is at least 3. So for each value of `mana`,
//!    two trials go on to roll `luck`.

mod choosing;
mod cues;
mod decks;
mod draft;
mod gist;
mod keys;
mod layout;
mod lookups;
mod measures;
mod names;
mod order;
mod play;
mod prepare;
mod program;
mod resolve;
mod scope;
mod script;
mod shortcuts;
mod totals;
mod traps;
mod trial;

use indexmap::IndexMap;

use self::draft::Draft;
use self::layout::{Purpose, lay_out};
use self::lookups::Table;
use self::program::Program;
use self::scope::Scope;
use self::script::{Roll, Script};
use crate::formula::Dice;
use crate::game::{Aim, Measure, Policy};
use crate::keys::{Blueprint, Refusal, Settings, Value, aim};
use crate::problem::{Problem, Result};

pub use keys::SYSTEM;

/// Steps charged for each part of `after`, which is copied for every outcome.
const COPY_STEPS: usize = 1_000;

struct Custom {
    script: Script,
    dice: Vec<Dice>,
    tables: IndexMap<String, Table>,
    as_written: Program,
    for_branching: Program,
    /// The slots of the state that are only added to.
    totals: Vec<usize>,
}

impl Custom {
    fn new(script: Script, dice: Vec<Dice>, tables: IndexMap<String, Table>) -> Self {
        // Best play files its decisions under the steps of one program, so every engine must take those.
        let purposes =
            if script.has_choices() { [Purpose::Choosing; 2] } else { [Purpose::Playing, Purpose::Branching] };
        let [as_written, for_branching] = purposes.map(|purpose| lay_out(&script, &dice, purpose));
        Self { totals: totals::of(&script), script, dice, tables, as_written, for_branching }
    }
}

fn read(settings: &mut Settings) -> Result<Blueprint, Refusal> {
    let mut draft = Draft::read(settings)?;
    let tables = lookups::read(settings)?;
    names::check(&draft)?;
    decks::hoist_draws(&mut draft);
    let mut scope = Scope::new(settings, tables, draft.deck_names());
    let mut script = resolve::script(&draft, &mut scope)?;
    let tables = scope.tables;
    for line in script.after_lines() {
        let copies = [line.expr.size(), script.outcomes.len(), COPY_STEPS];
        settings.budget.set_aside(copies).map_err(|fault| line.source.written.blame(fault))?;
    }
    traps::note(&draft, &script, &tables, settings);
    let dice = prepare::prepare(&mut script, settings)?;
    let measures = measures::measures(&script, settings.amounts);
    settings.findings.has_an_aim = script.has_choices();
    let policy = if script.has_choices() { read_policy(&script, &measures, settings)? } else { Policy::NONE };
    Ok(Blueprint::new(measures, || (Custom::new(script, dice, tables), policy)))
}

fn read_policy(script: &Script, measures: &[Measure], settings: &mut Settings) -> Result<Policy> {
    let aim = read_aim(script, measures, settings)?;
    let is_a_word = matches!(settings.value_at(keys::CHOICES.path), Some(Value::Choice(_)));
    let is_learned = is_a_word && settings.get(keys::CHOICES)? == keys::Choices::Learned;
    Ok(if is_learned { Policy::Learned(aim) } else { Policy::Best(aim) })
}

fn read_aim(script: &Script, measures: &[Measure], settings: &mut Settings) -> Result<Aim> {
    if let Some(Value::Text(_)) = settings.value_at(keys::AIM.path)
        && let Some(aim) = aim::read(settings, keys::AIM, measures)?
    {
        return Ok(aim);
    }
    let remedy = format!(
        "under [spell], name the measure to make largest, such as `aim = \"{}\"`; with a minus in front, it is made smallest",
        measures[0].info.name
    );
    let choice = script.rolls.iter().find(|roll| matches!(roll, Roll::Choice { .. })).expect("it has a choice");
    Err(choice.lines()[0].source.written.blame(Problem::new("`choose` needs to know what the caster wants", remedy)))
}
