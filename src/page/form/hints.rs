//! What a form can learn only by reading the cells, which may take too long to do while the user types.

use std::borrow::Cow;
use std::collections::BTreeSet;

use indexmap::IndexMap;
use serde::Serialize;

use super::ranges::address;
use crate::keys::{Absent, Refusal};
use crate::page::controls::Choice;
use crate::scenario::Scenario;

/// Cells that are read, at most.
const SAMPLE: usize = 50;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Hints {
    pub keys_read: BTreeSet<Cow<'static, str>>,
    /// False if a mistake stopped the reading, so that more keys may bear.
    pub is_whole: bool,
    measures: Vec<Choice>,
    axes: Vec<Choice>,
}

pub fn hints(scenario: &Scenario) -> Hints {
    let scenario = &scenario.clone().sweeping_unset_solves().unwrap_or_else(|_| scenario.clone());
    let grid = scenario.grid();
    let mut keys_read = BTreeSet::new();
    let mut measures = IndexMap::new();
    let mut is_whole = true;
    // The first cell and its neighbours along each axis meet every value that could bring in other keys.
    let neighbours = (0..grid.axes.len()).flat_map(|axis| grid.along(&[axis]).into_iter().skip(1).take(SAMPLE / 4));
    for cell in [0].into_iter().chain(neighbours).take(SAMPLE) {
        let (found, findings) = scenario.read_cell(cell);
        is_whole &= !matches!(found, Err(Refusal::Bad(_)));
        keys_read.extend(findings.keys_read);
        let own = found.map(|blueprint| blueprint.measures).unwrap_or_default();
        measures.extend(own.into_iter().map(|measure| (measure.info.name, measure.info.label)));
    }
    if !is_whole {
        // The reading stops at the first key that is missing, and the user should see them all at once.
        let keys = scenario.systems().into_iter().flat_map(|system| system.keys);
        keys_read.extend(keys.filter(|key| matches!(key.absent, Absent::Required)).map(|key| key.path.into()));
    }
    // Of keys that exclude each other only one is read, and the user must be able to turn to the others.
    let keys = scenario.systems().into_iter().flat_map(|system| system.keys);
    let rivals = Vec::from_iter(keys.filter(|key| key.excludes.iter().any(|other| keys_read.contains(*other))));
    keys_read.extend(rivals.into_iter().map(|key| key.path.into()));
    let named = scenario.named_measures.iter().map(|named| Choice::new(&named.name.text, &named.formula.text));
    Hints {
        keys_read,
        is_whole,
        measures: measures.into_iter().map(|(name, label)| Choice::new(name, label)).chain(named).collect(),
        axes: grid.axes.iter().map(|axis| Choice::new(&axis.name, &axis.label)).collect(),
    }
}

/// The keys that take a number and bear on the scenario. Those that it sweeps are first, and its rulings last.
pub fn numbers_of(scenario: &Scenario) -> Vec<Choice> {
    let grid = scenario.grid();
    let read = hints(scenario).keys_read;
    let swept = grid.axes.iter().rev().map(|axis| axis.name.clone());
    let given = scenario.addresses().map(ToString::to_string);
    let mut addresses = Vec::from_iter(
        swept
            .chain(given)
            .chain(read.iter().map(ToString::to_string))
            .filter_map(|name| address(scenario.system, &name)),
    );
    addresses.retain(|address| address.kind.takes_whole_numbers());
    addresses.sort_by_key(|address| address.key.is_ruling());
    let labels: IndexMap<_, _> = addresses.iter().map(|address| (address.to_string(), &address.label)).collect();
    labels.into_iter().map(|(name, label)| Choice::new(name, label)).collect()
}
