//! Scenarios made from others: by `--set`, by `solve` and by `readings`.

use super::change::{Change, Leaf, exclusion};
use super::sampling::{read_precision, read_seed, read_trials};
use super::sweep::{self, Sweep};
use super::unused::Override;
use super::{Address, Layer, Node, Scenario, SolveSpec, Spelling, Word, node};
use crate::keys::{Absent, Key, Kind};
use crate::limits;
use crate::problem::{Place, Problem, Result};
use crate::words::fold;

/// `KEY=VALUE` from the command line.
#[derive(Debug, Clone)]
pub struct Assignment {
    pub key: Word,
    pub value: Node,
}

pub struct Readings {
    pub present: String,
    pub others: Vec<String>,
}

impl Assignment {
    /// `source` is what errors call the argument.
    pub fn read(source: &str, text: &str) -> Result<Self> {
        let place = Place::whole(source, text);
        let Some((key, _)) = text.split_once('=') else {
            let remedy = "write KEY=VALUE with no spaces, such as caster.mp=12";
            return Err(Problem::new(format!("`{text}` has no `=`"), remedy).at(&place));
        };
        let key = Word { text: key.trim().trim_matches('"').into(), place: place.at(0..key.len()) };
        Ok(Self { value: Node::of_argument(&place.at(key.place.text().len() + 1..text.len()))?, key })
    }
}

impl Scenario {
    /// Finds a key that was named on the command line, where the user's own keys may be bare too.
    pub fn address(&self, key: &Word) -> Result<Address> {
        Address::of(&self.systems(), key, Spelling::MayBeBare).or_else(|problem| {
            let ending = format!(".{}", fold(&key.text));
            let mut own = self.addresses().filter(|address| address.key.is_open() && address.root.ends_with(&ending));
            own.next()
                .filter(|first| own.all(|other| other.is(first)))
                .cloned()
                .or_else(|| self.in_a_roster(key))
                .ok_or(problem)
        })
    }

    /// `ghoul.count` will do for `foes.ghoul.count`, if only one side has a ghoul.
    fn in_a_roster(&self, key: &Word) -> Option<Address> {
        let mut found = super::layout::ROSTERS.into_iter().filter_map(|roster| {
            let in_full = Word { text: format!("{roster}.{}", key.text), place: key.place.clone() };
            Address::of(&self.systems(), &in_full, Spelling::Full)
                .ok()
                .filter(|address| self.check_entry(address).is_ok())
        });
        found.next().filter(|_| found.next().is_none())
    }

    pub fn with(mut self, overrides: &[Assignment]) -> Result<Self> {
        for Assignment { key, value } in overrides {
            match fold(&key.text).as_str() {
                "trials" => self.trials = Some(read_trials(value)?),
                "precision" => self.precision = Some(read_precision(value)?),
                "seed" => self.seed = read_seed(value)?,
                "title" => self.title = Word::of(value)?.text,
                _ => {
                    let address = self.address(key)?;
                    if let Some(other) = self.overridden.iter().find(|other| other.address.excludes(&address)) {
                        return Err(exclusion(&address, &other.address).at(&key.place));
                    }
                    self.remember_the_file();
                    self.overridden.push(Override { address: address.clone(), place: key.place.clone() });
                    self.set(Leaf { address, place: key.place.clone(), node: value })?;
                }
            }
        }
        self.checked()
    }

    fn set(&mut self, leaf: Leaf) -> Result<()> {
        let address = &leaf.address;
        if let Kind::List { of, .. } = address.kind {
            sweep::refuse_unclear_commas(*of, leaf.node)?;
        }
        self.sweeps.retain(|sweep| !address.excludes(&sweep.address));
        self.each_layer(|changes| changes.retain(|change| !address.excludes(&change.address)));
        let swept = self.sweeps.iter().position(|sweep| sweep.address.covers(address));
        if address.is_name() {
            let members = if address.root == "caster.name" { &mut self.casters } else { &mut self.targets };
            let [only] = members.as_mut_slice() else {
                return Err(
                    Problem::new("several cannot share one name", "change the names in the file").at(&leaf.place)
                );
            };
            only.name = Word::of(leaf.node)?.text;
        } else if let Some(index) = swept.filter(|&index| self.sweeps[index].address.is(address)) {
            let one = Node { place: leaf.node.place.clone(), shape: super::node::Shape::List(vec![leaf.node.clone()]) };
            let node = if sweep::is_several(address.kind, leaf.node) { leaf.node } else { &one };
            let others = self.cells() / self.sweeps[index].values.len();
            self.sweeps[index] = Sweep::of(Leaf { address: leaf.address, place: leaf.place, node }, others)?;
        } else if swept.is_some() || sweep::is_several(address.kind, leaf.node) {
            self.sweeps.push(Sweep::of(leaf, self.cells())?);
        } else {
            self.shared.push(Change::of(leaf)?);
        }
        Ok(())
    }

    /// Visits the keys of the unchanged file.
    fn each_layer(&mut self, visit: impl Fn(&mut Vec<Change>)) {
        self.casters.iter_mut().chain(&mut self.targets).for_each(|layer| visit(&mut layer.changes));
        visit(&mut self.shared);
    }

    /// This scenario with `key` as its last axis, in place of whatever else sets it.
    pub fn sweeping(&self, key: &Address, over: &Node) -> Result<Self> {
        if !key.kind.takes_whole_numbers() {
            let remedy = "solve for a key that takes a number, and compare others with [sweep]";
            return Err(Problem::new(format!("`{key}` does not take a number"), remedy).at(&over.place));
        }
        let mut scenario = self.clone();
        let yields = |other: &Address| key.covers(other) || key.excludes(other);
        scenario.remember_the_file();
        scenario.sweeps.retain(|sweep| !yields(&sweep.address));
        for variant in &mut scenario.variants {
            variant.set_aside.extend(variant.changes.extract_if(.., |change| yields(&change.address)));
        }
        let leaf = Leaf { address: key.clone(), place: over.place.clone(), node: over };
        scenario.sweeps.push(Sweep::of(leaf, scenario.cells())?);
        scenario.checked()
    }

    /// Sweeps each key that a `[[solve]]` is to find and that the file needs but does not give.
    pub fn sweeping_unset_solves(self) -> Result<Self> {
        self.solves.clone().iter().try_fold(self, |scenario, SolveSpec { key, over, .. }| {
            let is_needed = matches!(key.key.absent, Absent::Required | Absent::RequiredFor(_)) || key.key.is_open();
            let is_given = scenario.addresses().any(|given| given.root == key.root || given.excludes(key));
            if is_needed && !is_given { scenario.sweeping(key, over) } else { Ok(scenario) }
        })
    }

    pub fn addresses(&self) -> impl Iterator<Item = &Address> {
        self.changes().map(|change| &change.address).chain(self.sweeps.iter().map(|sweep| &sweep.address))
    }

    pub fn asking(mut self, measures: impl IntoIterator<Item = Word>) -> Self {
        self.asked.extend(measures);
        self
    }

    /// This scenario with best play wherever its system has any, in place of whatever else makes the choice.
    pub fn at_its_best(mut self) -> Result<Self> {
        self.remember_the_file();
        let place = Place::whole("advise", "optimal");
        for variant in &mut self.variants {
            let system = variant.system.unwrap_or(self.system);
            let Some(path) = system.choice_key else { continue };
            let address = Address::of(&[system], &Word::argument("advise", path), Spelling::Full)?;
            self.sweeps.retain(|sweep| !address.covers(&sweep.address) && !address.excludes(&sweep.address));
            let node = &Node::single(place.text(), self.places.first().map_or(&place, |(_, place)| place));
            variant.changes.push(Change::of(Leaf { address, place: node.place.clone(), node })?);
        }
        self.checked()
    }

    /// Whether every cell has a plan that `at_its_best` only replaces, so that the cells keep their numbers.
    pub fn has_one_plan(&self) -> bool {
        self.clone().at_its_best().is_ok_and(|best| best.cells() == self.cells())
            && (0..self.cells()).all(|cell| self.read_cell(cell).0.is_ok())
    }

    /// The unchanged file, with the keys of `[tune]` as its last axes.
    pub fn with_candidates(&self) -> Result<Self> {
        let mut scenario = self.without_variants();
        (scenario.tables, scenario.charts, scenario.solves) = (None, None, Vec::new());
        for tuned in &self.tuned {
            let clashes =
                |swept: &&Sweep| tuned.address.covers(&swept.address) || tuned.address.excludes(&swept.address);
            if let Some(swept) = self.sweeps.iter().find(clashes) {
                let cause =
                    format!("`{}` is tuned, and that would undo the sweep of `{}`", tuned.address, swept.address);
                return Err(Problem::new(cause, "either sweep the key or tune it").at(&tuned.place));
            }
            scenario.sweeps.push(tuned.clone());
            if scenario.cells() > limits::CELLS {
                let all = self.tuned.iter().map(|tuned| tuned.values.len() as f64).product::<f64>();
                return Err(sweep::too_many_cells(all * self.without_variants().cells() as f64).at(&tuned.place));
            }
        }
        scenario.checked()
    }

    /// This scenario with only one of the values of a swept axis.
    #[cfg(feature = "page")]
    pub fn narrowed(mut self, axis: usize, position: usize) -> Self {
        self.remember_the_file();
        let sweep = axis - super::TARGET - 1;
        for sweeps in self.translations.iter_mut().map(|other| &mut other.sweeps).chain([&mut self.sweeps]) {
            sweeps[sweep].values = vec![sweeps[sweep].values.swap_remove(position)];
        }
        self
    }

    /// This scenario with only one of its cells, which keeps its labels and its dice.
    #[cfg(feature = "page")]
    pub fn narrowed_to(mut self, cell: usize) -> Self {
        let grid = self.grid();
        for axis in super::TARGET + 1..grid.axes.len() {
            self = self.narrowed(axis, grid.position(cell, axis));
        }
        let mut narrowed =
            self.as_read_by(self.variants[grid.position(cell, super::VARIANT)].system.unwrap_or(self.system)).clone();
        narrowed.translations.clear();
        narrowed.remember_the_file();
        for (axis, layers) in
            [&mut narrowed.variants, &mut narrowed.casters, &mut narrowed.targets].into_iter().enumerate()
        {
            *layers = vec![Layer { system: None, ..layers.swap_remove(grid.position(cell, axis)) }];
        }
        Self { tables: None, charts: None, solves: Vec::new(), expects: Vec::new(), ..narrowed }
    }

    pub fn tuned_keys(&self) -> usize {
        self.tuned.len()
    }

    /// A `[[variant]]` that sets each tuned key to the value that was typed so.
    pub fn variant_as_toml<'a>(&self, values: impl Iterator<Item = &'a str>) -> String {
        let is_taken = |name: &String| self.variants.iter().any(|variant| variant.name.eq_ignore_ascii_case(name));
        let mut names = ["Tuned".into()].into_iter().chain((2..).map(|number| format!("Tuned {number}")));
        let mut text = format!("[[variant]]\nname = \"{}\"\n", names.find(|name| !is_taken(name)).unwrap_or_default());
        for (Sweep { address, node, .. }, typed) in self.tuned.iter().zip(values) {
            let listed = node.items().iter().find(|item| item.as_typed() == typed).cloned();
            let value = listed.unwrap_or_else(|| Node::single(typed, &node.place));
            text += &format!("{} = {}\n", node::key_as_toml(&address.to_string()), value.as_toml());
        }
        text
    }

    pub fn without_variants(&self) -> Self {
        let own = self.as_read_by(self.system);
        let as_written = self.as_written.clone().or_else(|| Some(self.clone().into()));
        Self { variants: self.variants[..1].to_vec(), warnings: self.warnings.clone(), as_written, ..own.clone() }
    }

    /// The reading of a ruling that is in force, and the others that are worth a try.
    pub fn readings_of(&self, key: &'static Key) -> Readings {
        let meaning = |text: &str| key.kind.read(text, self.place()).ok();
        let default = self.default_of(key);
        let mut all: Vec<String> = [default.as_str()].iter().chain(key.readings).map(|&text| text.into()).collect();
        let present = match self.sweeps.iter().find(|sweep| sweep.address.root == key.path) {
            Some(Sweep { values, .. }) => {
                all.extend(values.iter().map(|value| value.0.clone()));
                values.iter().find(|value| meaning(&value.0) == meaning(&default)).unwrap_or(&values[0]).0.clone()
            }
            None => self.ruling(key).value,
        };
        let mut known = vec![None, meaning(&present)];
        let mut others = Vec::new();
        for reading in all {
            if !known.contains(&meaning(&reading)) {
                known.push(meaning(&reading));
                others.push(reading);
            }
        }
        Readings { present, others }
    }

    /// The unchanged file, with one ruling read in just this way.
    pub fn reading(&self, key: &'static Key, value: &str) -> Result<Self> {
        let Word { text, place } = Word::argument("readings", key.path);
        let address = Address::of(&[self.system], &Word { text, place: place.clone() }, Spelling::Full)?;
        let mut scenario = self.clone();
        scenario.sweeps.retain(|sweep| !sweep.address.is(&address));
        let change = Change::of(Leaf { address, place: place.clone(), node: &Node::single(value, &place) })?;
        scenario.variants = vec![Layer::new(format!("{} = {value}", key.path), place, vec![change])];
        Ok(scenario)
    }

    /// Whether the command line may have taken values off this axis, or the axis away.
    pub fn has_overridden(&self, axis: &Word) -> bool {
        let ending = format!(".{}", axis.text.split('.').map(fold).collect::<Vec<_>>().join("."));
        let is_named = |path: &str| format!(".{}", fold(path)).ends_with(&ending);
        self.overridden.iter().any(|Override { address, .. }| match address.root.strip_suffix(".name") {
            Some(table) => is_named(table),
            None => is_named(&address.to_string()) || address.key.excludes.iter().any(|path| is_named(path)),
        })
    }

    pub fn has_overrides(&self) -> bool {
        !self.overridden.is_empty()
    }
}
