//! One cell's keys, gathered from the layers of its scenario.

use std::collections::HashSet;

use super::change::{self, Change, Given};
use super::sweep::Sweep;
use super::{Layer, Scenario};
use crate::engine::Stream;
use crate::problem::Problem;
use crate::rules::{Absent, Findings, Key, Refusal, RuleUser, Setting, Settings};
use crate::words::{list, shorten};

/// A ruling as the unchanged file has it.
#[derive(Debug, Clone)]
pub struct Ruling {
    pub key: &'static Key,
    /// As typed; several, joined, if it is swept.
    pub value: String,
    pub default: String,
    pub is_default: bool,
    pub is_swept: bool,
}

struct Parts<'a> {
    layers: [&'a Layer; 3],
    swept: Vec<(&'a Sweep, &'a Setting)>,
}

impl Scenario {
    fn parts(&self, mut cell: usize) -> Parts<'_> {
        let mut next = |count: usize| {
            let position = cell % count;
            cell /= count;
            position
        };
        let swept = self.sweeps.iter().rev().map(|sweep| (sweep, &sweep.values[next(sweep.values.len())].1)).collect();
        let [target, caster, variant] = [&self.targets, &self.casters, &self.variants].map(|all| &all[next(all.len())]);
        Parts { layers: [variant, caster, target], swept }
    }

    /// Makes a cell's rule and hands it to `user`.
    pub fn read_cell<U: RuleUser>(&self, cell: usize, user: U) -> (Result<U::Output, Refusal>, Findings) {
        let Parts { layers: [variant, caster, target], swept } = self.parts(cell);
        let mut given = Given::new();
        for change in [&caster.changes, &target.changes, &self.shared, &variant.changes].into_iter().flatten() {
            change.apply(&mut given);
        }
        swept.into_iter().rev().for_each(|(sweep, setting)| change::apply(&sweep.address, Some(setting), &mut given));
        let shared_places = self.places.iter().map(|(table, place)| (*table, place));
        let places = shared_places.chain([("caster", &caster.place), ("target", &target.place)]).collect();
        let mut settings = Settings::new(self.system.defaults(), given, places);
        let rule = self.system.read(&mut settings, user);
        (rule, Findings { steps: settings.budget.done(), ..settings.findings })
    }

    /// Depends only on the cell's own labels, so that adding a caster or reordering a sweep moves no other cell.
    pub fn stream(&self, cell: usize) -> Stream {
        let Parts { layers, swept } = self.parts(cell);
        let swept = swept.iter().map(|(sweep, setting)| format!("{}={}", sweep.address, setting.value.canonical()));
        let mut swept: Vec<_> = swept.collect();
        swept.sort();
        Stream::new(self.seed, layers.iter().map(|layer| &layer.name).chain(&swept).map(String::as_str))
    }

    pub(super) fn changes(&self) -> impl Iterator<Item = &Change> {
        let layers = [&self.casters, &self.targets, &self.variants].into_iter().flatten();
        self.shared.iter().chain(layers.flat_map(|layer| &layer.changes))
    }

    /// A warning for each key that is given and that no cell reads.
    pub fn idle_keys(&self, is_read: impl Fn(&str) -> bool) -> Vec<Problem> {
        let set =
            self.changes().filter(|change| change.setting.is_some()).map(|change| (&change.address, &change.place));
        let mut seen = HashSet::new();
        let all = self.sweeps.iter().map(|sweep| (&sweep.address, &sweep.place)).chain(set);
        let idle = all.filter(|(address, _)| !is_read(&address.root) && seen.insert(&address.root));
        let warning = |(address, place): (&super::Address, _)| {
            let remedy = format!("remove it, unless it should apply here ({})", address.key.about);
            Problem::new(format!("`{}` has no bearing on any cell", address.root), remedy).at(place).into_warning()
        };
        idle.map(warning).collect()
    }

    /// What a ruling is when the file leaves it out.
    pub(super) fn default_of(&self, key: &Key) -> String {
        match key.absent {
            Absent::Follows(leader) => self.ruling(leader).value,
            _ => key.default().unwrap_or_default().into(),
        }
    }

    pub fn ruling(&self, key: &'static Key) -> Ruling {
        let default = self.default_of(key);
        if let Some(sweep) = self.sweeps.iter().find(|sweep| sweep.address.root == key.path) {
            let value = shorten(&list(sweep.values.iter().map(|value| &value.0), "or"), 100);
            return Ruling { key, value, default, is_default: false, is_swept: true };
        }
        let given = self.shared.iter().rfind(|change| change.address.root == key.path);
        let is_default = given.is_none_or(|change| key.kind.read(&default, &change.place).ok() == change.setting);
        let value = given.map_or(&default, |change| &change.typed).clone();
        Ruling { key, value, default, is_default, is_swept: false }
    }

    /// What a variant changes. `None` for `base`, and past the last.
    pub fn variant_in_words(&self, variant: usize) -> Option<String> {
        let Layer { name, changes, set_aside, .. } = self.variants.get(variant).filter(|_| variant > 0)?;
        let describe = |change: &Change| match change.setting {
            Some(_) => format!("{} = {}", change.address, shorten(&change.typed, 120)),
            None => format!("no {}", change.address),
        };
        let mut changes: Vec<_> = changes.iter().map(describe).collect();
        for change in set_aside {
            changes.push(format!("{} does not apply here, where that is the key to find", describe(change)));
        }
        Some(format!("{name}: {}.", if changes.is_empty() { "no change".into() } else { changes.join("; ") }))
    }
}
