//! The names that a custom rule may give to its state, rolls, tallies and outcomes.

use std::collections::HashSet;

use super::draft::Draft;
use crate::formula::{Formula, Names, is_free_name};
use crate::game::measure::ATTEMPTS;
use crate::problem::{Place, Problem, Result};
use crate::words::fold;

const REMEDY: &str = "choose another name: letters, digits and `_`, starting with a letter, and not dice or `attempts`";

fn claim(name: &str, is_allowed: bool, place: Option<&Place>, taken: &mut HashSet<String>) -> Result<()> {
    let cause = if !taken.insert(fold(name)) {
        format!("the name `{name}` is already in use")
    } else if !is_allowed {
        format!("`{name}` cannot be a name: a formula would not read it as one")
    } else {
        return Ok(());
    };
    Err(Problem::new(cause, REMEDY).at(place))
}

/// A measure may be called `12-13` or `10+`, though the rule's own formulas cannot then read it.
fn suits_a_measure(name: &str) -> bool {
    let folded = fold(name);
    let is_a_reserved_word = folded.chars().all(|letter| letter.is_ascii_alphabetic());
    let is_dice = || Formula::parse(name, &Place::whole("", name), Names::None).is_ok_and(|dice| dice.expr.has_dice());
    is_free_name(&folded) || !(is_a_reserved_word || is_dice())
}

pub fn check(draft: &Draft) -> Result<()> {
    let mut taken = HashSet::from([ATTEMPTS.name.to_owned()]);
    for (name, written) in draft.start.0.iter().chain(&draft.decks.0) {
        claim(name, is_free_name(name), written.place.as_ref(), &mut taken)?;
    }
    // A tally may share a roll's name, as in `damage = "damage"`. Formulas then mean the roll.
    let mut measures = taken.clone();
    for (name, written) in &draft.tallies.0 {
        claim(name, suits_a_measure(name), written.place.as_ref(), &mut measures)?;
    }
    for (name, written) in &draft.rolls.0 {
        claim(name, is_free_name(name), written.place.as_ref(), &mut taken)?;
    }
    taken.extend(measures);
    for outcome in &draft.outcomes {
        claim(&outcome.name, suits_a_measure(&outcome.name), outcome.place.as_ref(), &mut taken)?;
    }
    Ok(())
}
