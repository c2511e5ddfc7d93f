//! A cell's keys as they were typed, before their formulas are bound.

use super::{keys, order};
use crate::keys::typed::{Formulas, Written};
use crate::keys::{Key, Settings};
use crate::problem::{Place, Result};

pub struct Draft {
    pub decks: Formulas,
    pub start: Formulas,
    pub condition: Option<Written>,
    pub rolls: Formulas,
    pub tallies: Formulas,
    pub outcomes: Vec<DraftOutcome>,
    pub after: Formulas,
}

pub struct DraftOutcome {
    pub name: String,
    pub place: Option<Place>,
    pub when: Option<Written>,
    pub set: Formulas,
    pub stop: bool,
}

impl Draft {
    pub fn read(settings: &mut Settings) -> Result<Self> {
        let mut formulas = |key: Key<Formulas>| {
            let formulas = settings.maybe(key).unwrap_or_default();
            if settings.amended.contains(&key.path) { order::readers_last(formulas) } else { formulas }
        };
        let start = formulas(keys::START);
        let rolls = formulas(keys::ROLL);
        let [tallies, after, decks] =
            [keys::TALLY, keys::AFTER, keys::DECK].map(|key| settings.maybe(key).unwrap_or_default());
        let outcomes = settings.each(keys::OUTCOMES, |outcome| {
            Ok(DraftOutcome {
                name: outcome.get(keys::OUTCOME_NAME)?,
                place: outcome.place(keys::OUTCOME_NAME),
                when: outcome.maybe(keys::OUTCOME_WHEN),
                set: outcome.maybe(keys::OUTCOME_SET).unwrap_or_default(),
                stop: outcome.get(keys::OUTCOME_STOP)?,
            })
        })?;
        if outcomes.is_empty() && start.0.is_empty() && tallies.0.is_empty() {
            return Err(settings.missing(keys::OUTCOMES.untyped()));
        }
        Ok(Self { decks, start, condition: settings.maybe(keys::WHILE), rolls, tallies, outcomes, after })
    }

    pub fn deck_names(&self) -> Vec<String> {
        self.decks.0.iter().map(|(name, _)| name.clone()).collect()
    }

    /// The formulas of one try.
    pub fn of_a_try(&self) -> Vec<&Written> {
        let tables = [&self.rolls, &self.tallies, &self.after].into_iter();
        let tables = tables.chain(self.outcomes.iter().map(|outcome| &outcome.set));
        let whens = self.outcomes.iter().flat_map(|outcome| &outcome.when);
        tables.flat_map(|formulas| &formulas.0).map(|(_, written)| written).chain(whens).collect()
    }
}
