//! Mistakes that show only between the parts of a scenario, and slips that deserve a warning.

use std::collections::HashSet;

use super::address::Descent;
use super::change::{self, Change};
use super::fields::entry_name;
use super::sweep::{Sweep, too_many_cells};
use super::{Address, Layer, Scenario};
use crate::keys::{Setting, Value};
use crate::limits;
use crate::problem::{Hint, Problem, Result};
use crate::words::suggest;

impl Scenario {
    /// Checks that the layers agree with each other.
    pub(super) fn checked(mut self) -> Result<Self> {
        if self.cells() > limits::CELLS {
            return Err(too_many_cells(self.cells() as f64).at(self.place()));
        }
        self.check_sweeps()?;
        self.translate()?;
        let set = self.changes().map(|change| (&change.address, &change.place));
        let all = set.chain(self.sweeps.iter().map(|sweep| (&sweep.address, &sweep.place)));
        let mut seen = HashSet::new();
        let entries = all.filter(|(address, _)| !address.steps.is_empty() && seen.insert(address.to_string()));
        let warnings: Result<Vec<_>> = entries
            .map(|(address, place)| self.check_entry(address).map_err(|p| p.at(place)).map(|w| w.map(|w| w.at(place))))
            .collect();
        self.warnings = warnings?.into_iter().flatten().chain(self.idle_unsets()).chain(self.idle_variants()).collect();
        self.warnings.extend(self.doubtful_values());
        self.warnings.extend(self.unused_values());
        self.warnings.splice(..0, self.sheet_warnings.clone());
        if !self.translations.is_empty() {
            self.warnings.extend(self.changes_of_scale());
        }
        Ok(self)
    }

    pub(super) fn check_sweeps(&self) -> Result<()> {
        for (index, Sweep { address: swept, place, .. }) in self.sweeps.iter().enumerate() {
            if let Some(earlier) = self.sweeps[..index].iter().find(|earlier| swept.covers(&earlier.address)) {
                let cause = format!("the sweep of `{swept}` would undo that of `{}`", earlier.address);
                return Err(Problem::new(cause, "put the sweep of the whole list first").at(place));
            }
            for change in self.variants.iter().flat_map(|variant| &variant.changes) {
                if swept.covers(&change.address) || (swept.excludes(&change.address) && change.setting.is_some()) {
                    let cause =
                        format!("a variant sets `{}`, and the sweep of `{swept}` would undo it", change.address);
                    return Err(Problem::new(cause, "either sweep the key or set it in variants").at(&change.place));
                }
            }
        }
        Ok(())
    }

    /// An entry that no list has is an error, and one that some lists lack earns a warning.
    pub(super) fn check_entry(&self, address: &Address) -> Result<Option<Problem>> {
        let mut warning = None;
        for (depth, step) in address.steps.iter().enumerate() {
            let Descent::Entry(name) = step else { continue };
            let list = Address { steps: address.steps[..depth].to_vec(), ..address.clone() };
            let lists = self.lists_at(&list);
            let found = Vec::from_iter(lists.iter().map(|entries| change::places_of(entries, name)));
            if let Some(places) = found.iter().find(|places| places.len() > 1) {
                let remedy = format!("rename one, or reach it by its number, as in `{list}.{}`", places[0] + 1);
                return Err(Problem::new(format!("`{list}` has several entries named `{name}`"), remedy));
            } else if found.iter().all(Vec::is_empty) {
                let names = Vec::from_iter(lists.into_iter().flatten().filter_map(entry_name));
                let by_number = || format!("reach an entry by its number, as in `{list}.1`");
                let remedy = if names.is_empty() && depth > 0 { by_number() } else { suggest(name, names) };
                return Err(Problem::new(format!("`{list}` has no entry named `{name}`"), remedy));
            } else if found.iter().any(Vec::is_empty) {
                let cause = format!("not every `{list}` has an entry named `{name}`");
                warning = Some(Problem::new(cause, "the lists without one stay as they are").into_warning());
            }
        }
        Ok(warning)
    }

    /// Each value that is given for a list, on its own or as a part of something larger.
    fn lists_at(&self, list: &Address) -> Vec<&[Setting]> {
        let set = self.changes().filter_map(|change| Some((&change.address, change.setting.as_ref()?)));
        let swept = self.sweeps.iter().flat_map(|sweep| sweep.values.iter().map(|(_, value)| (&sweep.address, value)));
        let mut lists = Vec::new();
        for (address, whole) in set.chain(swept).filter(|(address, _)| address.covers(list)) {
            let part =
                list.steps[address.steps.len()..].iter().try_fold(whole, |whole, step| match (step, &whole.value) {
                    (Descent::Entry(name), Value::List(entries)) => {
                        entries.get(*change::places_of(entries, name).first()?)
                    }
                    (Descent::Field(name), value) => value.field(name),
                    _ => None,
                });
            if let Some(Setting { value: Value::List(entries), .. }) = part {
                lists.push(entries.as_slice());
            }
        }
        lists
    }

    fn idle_variants(&self) -> Vec<Problem> {
        let mut warnings = Vec::new();
        for Layer { name, place, changes, set_aside, system, of_a_file } in &self.variants[1..] {
            if changes.is_empty() && set_aside.is_empty() && system.is_none() && of_a_file.is_none() {
                let cause = format!("the variant `{name}` changes nothing");
                warnings.push(Problem::new(cause, Hint::AddChangeToVariant).at(place).into_warning());
            }
        }
        warnings
    }

    fn idle_unsets(&self) -> Vec<Problem> {
        let given: HashSet<_> =
            self.changes().filter(|change| change.setting.is_some()).map(|c| &c.address.root).collect();
        let warning = |Change { address, place, .. }: &Change| {
            Problem::new(format!("`{address}` is not set, so there is nothing to unset"), "remove it")
                .at(place)
                .into_warning()
        };
        self.changes().filter(|change| !given.contains(&change.address.root)).map(warning).collect()
    }
}
