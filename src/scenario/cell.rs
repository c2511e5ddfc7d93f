//! One cell's keys, gathered from the layers of its scenario.

use std::collections::HashSet;

use indexmap::IndexMap;

use super::address::whereabouts;
use super::change::{self, Change, Given};
use super::sweep::Sweep;
use super::{BASE, Layer, NamedMeasure, Scenario, layout};
use crate::engine::{Game, Patience, Planning, Sampling, Stream};
use crate::game::Measure;
use crate::keys::{
    Absent, Blueprint, Findings, Key, Kind, NamedFormula, Refusal, Setting, Settings, System, Value, other_spelling,
};
use crate::problem::Problem;
use crate::words::{list, shorten};

pub const DEFAULT_TRIALS: u64 = 1_000_000;
const TRIALS_FOR_PRECISION: u64 = 1_000_000_000;

/// A ruling as the unchanged file has it.
#[derive(Debug, Clone)]
pub struct Ruling {
    pub system: &'static System,
    pub key: &'static Key,
    /// As typed; several, joined, if it is swept.
    pub value: String,
    pub default: String,
    pub is_default: bool,
    pub is_swept: bool,
}

pub(super) struct Parts<'a> {
    pub layers: [&'a Layer; 3],
    pub swept: Vec<(&'a Sweep, &'a Setting)>,
}

impl Scenario {
    pub(super) fn parts(&self, mut cell: usize) -> Parts<'_> {
        let mut next = |count: usize| {
            let position = cell % count;
            cell /= count;
            position
        };
        let swept = self.sweeps.iter().rev().map(|sweep| (sweep, &sweep.values[next(sweep.values.len())].1)).collect();
        let [target, caster, variant] = [&self.targets, &self.casters, &self.variants].map(|all| next(all.len()));
        let variant = &self.variants[variant];
        let [casters, targets] =
            variant.of_a_file.as_ref().map_or([&self.casters, &self.targets], |file| file.members.each_ref());
        Parts { layers: [variant, &casters[caster], &targets[target]], swept }
    }

    pub(super) fn given(&self, cell: usize) -> Given<'_> {
        let scenario = self.as_read_by(self.system_of(cell));
        let Parts { layers: [variant, caster, target], swept } = scenario.parts(cell);
        let mut given = Given::new();
        for change in [&caster.changes, &target.changes, &scenario.shared, &variant.changes].into_iter().flatten() {
            change.apply(&mut given);
        }
        swept.into_iter().rev().for_each(|(sweep, setting)| change::apply(&sweep.address, Some(setting), &mut given));
        given
    }

    fn settings(&self, cell: usize) -> (&'static System, Settings<'_>) {
        let system = self.system_of(cell);
        let [variant, caster, target] = self.as_read_by(system).parts(cell).layers;
        let mut places: Vec<_> = self.places.iter().map(|(table, place)| (*table, place)).collect();
        places.extend([("caster", &caster.place), ("target", &target.place)]);
        if variant.system.is_some() {
            // A key that only the variant's system needs belongs in the variant.
            places = vec![("variant", &variant.place)];
        }
        let mut settings = Settings::new(system.defaults(), self.given(cell), places);
        let amended = variant.changes.iter().map(|change| &change.address);
        let amended = amended.chain(self.overridden.iter().map(|set| &set.address));
        let amended = amended.chain(self.sweeps.iter().map(|sweep| &sweep.address));
        settings.amended = amended.filter(|address| !address.steps.is_empty()).map(|address| &*address.root).collect();
        settings.amounts = &self.amounts;
        settings.choosing = self.choosing;
        for NamedMeasure { name, formula } in &self.named_measures {
            settings.named.push(NamedFormula { name: &name.text, formula: &formula.text, place: &formula.place });
        }
        (system, settings)
    }

    /// Reads a cell's keys as its system does.
    pub fn read_cell(&self, cell: usize) -> (Result<Blueprint, Refusal>, Findings) {
        let (system, mut settings) = self.settings(cell);
        let blueprint = system.read_cell(&mut settings);
        (blueprint, Findings { steps: settings.budget.done(), ..settings.findings })
    }

    pub fn sampling(&self) -> Sampling {
        let default = if self.precision.is_some() { TRIALS_FOR_PRECISION } else { DEFAULT_TRIALS };
        Sampling { trials: self.trials.unwrap_or(default), precision: self.precision }
    }

    /// How a cell's plan is made, where no one is watching.
    pub fn planning(&self, cell: usize) -> Planning<'static> {
        Planning {
            stream: self.stream(cell),
            trials: self.sampling().trials,
            patience: Patience::Usual,
            advance: &|_| {},
        }
    }

    /// A cell, made ready for the engines.
    pub fn game(&self, cell: usize, planning: Planning) -> Result<Game, Refusal> {
        let mut game = self.read_cell(cell).0?.build();
        if let Some(pause) = self.story_so_far(cell).and_then(|story| story.pause.as_ref()) {
            game.start_at(pause);
        }
        game.make_a_plan(planning)?;
        Ok(game)
    }

    /// A cell of a rule that has no aim, with one more key.
    pub fn game_with(&self, cell: usize, path: &'static str, value: Value) -> Result<Game, Refusal> {
        let (system, mut settings) = self.settings(cell);
        settings.add(path, Setting { value, place: self.place().clone() });
        Ok(system.read_cell(&mut settings)?.build())
    }

    /// A cell's own measures, and none if it has no rule.
    pub fn measures_of(&self, cell: usize) -> Vec<Measure> {
        self.read_cell(cell).0.map(|blueprint| blueprint.measures).unwrap_or_default()
    }

    /// One of a cell's fixed numbers, such as `target.level`.
    pub fn number(&self, cell: usize, name: &str) -> Option<i64> {
        self.settings(cell).1.number(name)
    }

    /// The name and label of each key that may be such a number.
    pub fn number_keys(&self) -> IndexMap<String, String> {
        let mut keys = IndexMap::new();
        for address in self.addresses().filter(|address| address.key.label.is_empty()) {
            keys.insert(address.root.trim_start_matches("numbers.").to_owned(), address.label.clone());
            keys.insert(address.root.clone(), address.label.clone());
        }
        for key in self.systems().into_iter().flat_map(|system| system.keys) {
            if (key.kind.takes_whole_numbers() || matches!(key.kind, Kind::Flag)) && !key.label.is_empty() {
                for path in [key.path].into_iter().chain(other_spelling(key.path)) {
                    keys.entry(path.into()).or_insert(key.label.into());
                }
            }
        }
        keys
    }

    /// Depends only on the cell's own labels, so that adding a caster or reordering a sweep moves no other cell.
    pub fn stream(&self, cell: usize) -> Stream {
        let Parts { layers, swept } = self.parts(cell);
        let swept = swept.iter().map(|(sweep, setting)| format!("{}={}", sweep.address, setting.value.canonical()));
        let mut swept: Vec<_> = swept.collect();
        swept.sort();
        let mut names = layers.map(|layer| layer.name.as_str());
        // Renaming the unchanged file leaves its dice alone.
        if names[0] == self.base_name() && self.variants[0].changes.is_empty() {
            names[0] = BASE;
        }
        Stream::new(self.seed, names.into_iter().chain(swept.iter().map(String::as_str)))
    }

    pub(super) fn changes(&self) -> impl Iterator<Item = &Change> {
        let layers = [&self.casters, &self.targets, &self.variants].into_iter().flatten();
        self.shared.iter().chain(layers.flat_map(|layer| &layer.changes))
    }

    /// A warning for each key that is given and that no cell reads. `file_reads` tells whether the file as it was
    /// written reads a key, which excuses it unless the command sets it.
    pub fn idle_keys(&self, is_read: impl Fn(&str) -> bool, file_reads: impl Fn(&str) -> bool) -> Vec<Problem> {
        let is_set = |root: &str| self.overridden.iter().any(|set| set.address.root == root);
        let is_read = |root: &str| is_read(root) || (!is_set(root) && file_reads(root));
        let set =
            self.changes().filter(|change| change.setting.is_some()).map(|change| (&change.address, &change.place));
        let mut seen = HashSet::new();
        let all = self.sweeps.iter().map(|sweep| (&sweep.address, &sweep.place)).chain(set);
        let idle = all.filter(|(address, _)| !is_read(&address.root) && seen.insert(&address.root));
        let warning = |(address, place): (&super::Address, _)| {
            let name = address.root.rsplit('.').next().unwrap_or_default();
            let home = match name {
                "seed" | "trials" => layout::belongs_at_top(name),
                "casts" | "tries" if !address.root.starts_with("spell.") => whereabouts(self.system, name),
                _ => None,
            };
            let remedy = home.unwrap_or(format!("remove it, unless it should apply here ({})", address.key.about));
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

    /// Those of every system that `is_read` by some cell.
    pub fn rulings(&self, is_read: impl Fn(&System, &str) -> bool) -> Vec<Ruling> {
        let mut rulings = Vec::new();
        for system in self.systems() {
            let keys = system.keys.iter().filter(|key| key.is_ruling() && is_read(system, key.path));
            rulings.extend(keys.map(|key| self.as_read_by(system).ruling(key)));
        }
        rulings
    }

    pub fn system_of(&self, cell: usize) -> &'static System {
        self.variants[cell / (self.cells() / self.variants.len())].system.unwrap_or(self.system)
    }

    pub fn ruling(&self, key: &'static Key) -> Ruling {
        let default = self.default_of(key);
        if let Some(sweep) = self.sweeps.iter().find(|sweep| sweep.address.root == key.path) {
            let value = shorten(&list(sweep.values.iter().map(|value| &value.0), "or"), 100);
            return Ruling { system: self.system, key, value, default, is_default: false, is_swept: true };
        }
        let given = self.shared.iter().rfind(|change| change.address.root == key.path);
        let is_default = given.is_none_or(|change| key.kind.read(&default, &change.place).ok() == change.setting);
        let value = given.map_or(default.clone(), Change::typed);
        Ruling { system: self.system, key, value, default, is_default, is_swept: false }
    }

    /// What a variant changes, for programs. `None` for `base`, and past the last.
    pub fn variant_as_typed(&self, variant: usize) -> Option<String> {
        let Layer { name, changes, set_aside, system, .. } = self.variants.get(variant).filter(|_| variant > 0)?;
        let describe = |change: &Change| match change.setting {
            Some(_) => format!("{} = {}", change.address, shorten(&change.typed(), 120)),
            None => format!("no {}", change.address),
        };
        let system = system.map(|system| system.title.to_owned());
        let mut changes: Vec<_> = system.into_iter().chain(changes.iter().map(describe)).collect();
        for change in set_aside {
            changes.push(format!("{} does not apply here, where that is the key to find", describe(change)));
        }
        Some(format!("{name}: {}.", if changes.is_empty() { "no change".into() } else { changes.join("; ") }))
    }
}
