//! Reads how the mage picks dice, and refuses a way that would take too long to prepare.

use super::best_dice::BestDice;
use super::keys::{self, DiceWord};
use super::terms::Terms;
use crate::dice::{Bounds, Budget, Fault};
use crate::formula::Tabulated;
use crate::game::{Aim, Policy, Search};
use crate::keys::typed::{ChanceOr, WordOr, Written};
use crate::keys::{Refusal, Settings, forbid_if};
use crate::limits;
use crate::problem::{Problem, Result};
use crate::words::grouped;

/// Steps charged for a number that is stored, so that the budget bounds memory too.
const STORED: usize = 20;
/// Steps charged for a state that best play stores.
const STATE: usize = 200;

/// Makes the policy. A check of the scenario leaves this undone, since the table of the best dice is slow to fill.
pub type MakePolicy = Box<dyn FnOnce(&Terms) -> Policy>;

pub type Picking = ChanceOr<WordOr<DiceWord>>;

/// `read_aim` is called if the dice are left to best play or to a learned plan.
pub fn read(
    settings: &mut Settings,
    picking: Picking,
    terms: &Terms,
    read_aim: impl FnOnce(&mut Settings) -> Result<Aim>,
) -> Result<MakePolicy, Refusal> {
    let policy = match picking {
        ChanceOr::Chance(enough) => return Ok(best_dice(settings, terms, enough)?),
        ChanceOr::Other(WordOr::Word(DiceWord::Best)) => return Ok(best_dice(settings, terms, 1.0)?),
        ChanceOr::Other(WordOr::Word(DiceWord::Max)) => Policy::Number(terms.powers.pa),
        ChanceOr::Other(WordOr::Word(DiceWord::Learned)) => Policy::Learned(read_aim(settings)?),
        ChanceOr::Other(WordOr::Word(DiceWord::Optimal)) => {
            let aim = read_aim(settings)?;
            let search = match afford_optimal(terms, &mut Budget::for_preparation()) {
                Err(_) => Search::TooLong(too_long("optimal", settings)),
                // An aim that is a formula makes best play remember more than was foreseen.
                Ok(()) if aim.formula.is_some() => Search::Unforeseen,
                Ok(()) => Search::Affordable,
            };
            Policy::Best(Aim { search, ..aim })
        }
        ChanceOr::Other(WordOr::Formula(written)) => match written.formula.literal() {
            Some(count) => {
                forbid_if(count > terms.powers.pa, || {
                    format!("{count} dice need PA {count}; this mage has {}", terms.powers.pa)
                })?;
                Policy::Number(count)
            }
            None => Policy::Formula(tabulate(&written, terms, &mut settings.budget)?),
        },
    };
    settings.findings.has_an_aim = policy.aim().is_some();
    Ok(Box::new(|_| policy))
}

/// The fewest dice that give a chance that is `enough`, or else the best chance.
fn best_dice(settings: &mut Settings, terms: &Terms, enough: f64) -> Result<MakePolicy> {
    afford_best(terms, &mut settings.budget).map_err(|_| too_long("best", settings))?;
    Ok(Box::new(move |terms| {
        let table = BestDice::new(terms, enough);
        Policy::Table(Box::new(move |[level, mp, ..]| table.dice(level, mp)))
    }))
}

fn tabulate(written: &Written, terms: &Terms, budget: &mut Budget) -> Result<Tabulated<4>> {
    let domain =
        [terms.levels.bounds(), terms.mp_reachable(), Bounds::new(terms.powers.pa, terms.powers.pa), Bounds::new(0, 0)];
    let levels = terms.levels.possible(budget);
    let possible = |[level, mp, ..]: [Option<i64>; 4]| level.is_none_or(|level| levels.has(level)) && mp != Some(0);
    Tabulated::new(written.formula.expr.clone(), domain, possible, budget).map_err(|fault| written.blame(fault))
}

fn too_long(word: &str, settings: &Settings) -> Problem {
    let cause = format!("planning the `{word}` dice passes the limit of {} steps", grouped(limits::PREPARATION));
    let remedy =
        "use fewer MP, tasks, levels or dice, or set `dice` to a number or a formula, which `tune` can improve";
    Problem::new(cause, remedy).at(settings.place(keys::DICE).or(settings.place(keys::PA)).as_ref())
}

/// Pays for the odds of every number of dice, and returns how many scores they have in all.
fn afford_scores(terms: &Terms, budget: &mut Budget) -> Result<usize, Fault> {
    let pa = terms.powers.pa as usize;
    let sides = terms.cast.sides as usize;
    if pa * sides > limits::DISTINCT_VALUES {
        return Err(Fault::TooManyValues);
    }
    let scores = pa * (pa + 1) / 2 * (sides - 1) + pa;
    budget.set_aside([scores, STORED])?;
    Ok(scores)
}

fn afford_best(terms: &Terms, budget: &mut Budget) -> Result<(), Fault> {
    let scores = afford_scores(terms, budget)?;
    let rows = terms.levels.kinds.iter().map(|kind| kind.bounds().span()).sum();
    budget.set_aside([rows, scores, terms.cast.costs.work()])?;
    budget.set_aside([rows, terms.powers.pa as usize, BestDice::mp_that_matter(terms).span(), STORED])
}

/// Foresees the branches that best play will follow, so that no time is lost on a search that must fail.
fn afford_optimal(terms: &Terms, budget: &mut Budget) -> Result<(), Fault> {
    let scores = afford_scores(terms, budget)?;
    let mps = terms.mp_reachable().span();
    for kind in &terms.levels.kinds {
        kind.distribution(budget)?;
    }
    let levels_of = |tasks: u32| (0..tasks).map(|task| terms.levels.of_task(task).bounds().span()).sum::<usize>();
    budget.set_aside([
        levels_of(terms.tasks),
        scores + STORED * terms.powers.pa as usize,
        mps + terms.cast.costs.work(),
    ])?;
    budget.set_aside([levels_of(terms.levels.settled_from() + 1), mps, STATE])?;
    for regen in &terms.powers.regens {
        budget.set_aside([terms.tasks as usize, mps, regen.dice.bounds().span()])?;
        regen.dice.distribution(budget)?;
    }
    Ok(())
}
