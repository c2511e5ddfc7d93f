//! Two files side by side, as the variants of one scenario.

use indexmap::IndexSet;

use super::change::Change;
use super::sweep::too_many_cells;
use super::{CASTER, Deeds, Layer, Scenario, TARGET, VARIANT, Word};
use crate::limits;
use crate::problem::{Place, Problem, Result};
use crate::words::{counted, fold, list};

/// A footnote tells of no more keys than this.
const MOST_TOLD: usize = 6;

#[derive(Debug, Clone)]
pub(super) struct OfAFile {
    /// The file's own casters and targets.
    pub members: [Vec<Layer>; 2],
    /// The variant that this one is compared with.
    pub twin: Option<usize>,
    pub in_words: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct KeyDifference {
    pub path: String,
    label: String,
    /// The old value and the new. `None` if that file does not give the key.
    pub values: [Option<String>; 2],
    /// The cells that it is first found in, unless it is found in the very first.
    pub place: String,
}

fn left_out(what: &str, place: &Place) -> Problem {
    let cause = format!("{what} is left out, since the other file has nothing like it");
    Problem::new(cause, "add it to the other file to compare it").at(place).into_warning()
}

/// Keeps the casters, or the targets, that both files have, in the new file's order. A lone one needs no like name.
fn keep_like(new: &mut Vec<Layer>, old: &mut Vec<Layer>, kind: &str, warnings: &mut Vec<Problem>) -> Result<()> {
    if new.len() == 1 && old.len() == 1 {
        return Ok(());
    }
    let place = new[0].place.clone();
    let mut unmatched = std::mem::take(old);
    for layer in std::mem::take(new) {
        match unmatched.iter().position(|other| fold(&other.name) == fold(&layer.name)) {
            Some(index) => {
                old.push(unmatched.remove(index));
                new.push(layer);
            }
            None => unmatched.push(layer),
        }
    }
    if new.is_empty() {
        return Err(
            Problem::new(format!("the two files have no {kind} in common"), "give like ones the same name").at(&place)
        );
    }
    warnings.extend(unmatched.iter().map(|layer| left_out(&format!("the {kind} `{}`", layer.name), &layer.place)));
    Ok(())
}

/// What some changes make of one key.
fn bearing_on(root: &str, changes: &[Change]) -> Vec<(String, Option<String>)> {
    let own = changes.iter().filter(|change| change.address.root == root);
    own.map(|change| (change.address.to_string(), change.setting.as_ref().map(|setting| setting.value.canonical())))
        .collect()
}

impl Scenario {
    /// The like cells of an older file and of this one. `names` are what the old and the new are called.
    pub fn against(mut self, mut old: Self, names: [&str; 2]) -> Result<Self> {
        if old.system.name != self.system.name || old.systems().len() > 1 || self.systems().len() > 1 {
            let remedy = "to compare systems, give one file a [[variant]] with a `system` of its own";
            return Err(
                Problem::new("two files can be compared only if both keep to one system", remedy).at(old.place())
            );
        }
        self.warnings.append(&mut old.warnings);
        keep_like(&mut self.casters, &mut old.casters, "caster", &mut self.warnings)?;
        keep_like(&mut self.targets, &mut old.targets, "target", &mut self.warnings)?;
        self.keep_like_sweeps(&old)?;
        self.warn_of_other_measures(&old);
        let new = self.clone();
        // A key that the files set alike stays where it is, so that footnotes tell of it as a house rule of both.
        let is_common = |change: &Change| {
            bearing_on(&change.address.root, &old.shared) == bearing_on(&change.address.root, &new.shared)
        };
        self.shared.retain(is_common);
        let mut variants = Vec::new();
        for (index, variant) in new.variants.iter().enumerate() {
            let is_alike = |other: &Layer| fold(&other.name) == fold(&variant.name);
            let in_old = if index == 0 {
                Some(0)
            } else {
                (1..old.variants.len()).find(|&other| is_alike(&old.variants[other]))
            };
            let twin = if in_old.is_some() { variants.len() } else { 1 };
            variants.extend(in_old.map(|other| self.variant_of(&old, other, names[0], None, &is_common)));
            variants.push(self.variant_of(&new, index, names[1], Some(twin), &is_common));
        }
        for Layer { name, place, .. } in &old.variants[1..] {
            if new.variants[1..].iter().all(|other| fold(&other.name) != fold(name)) {
                self.warnings.push(left_out(&format!("the variant `{name}`"), place));
            }
        }
        self.variants = variants;
        if self.cells() > limits::CELLS {
            return Err(too_many_cells(self.cells() as f64).at(self.place()));
        }
        self.judge_only(&new, names[1]);
        self.note_differences();
        Ok(self)
    }

    /// One variant of one of the files, with all of that file's own keys.
    fn variant_of(
        &self,
        file: &Self,
        variant: usize,
        name: &str,
        twin: Option<usize>,
        is_common: &dyn Fn(&Change) -> bool,
    ) -> Layer {
        let own = &file.variants[variant];
        let name = file.name_beside_another(variant, name);
        let is_swept = |change: &&Change| {
            self.sweeps
                .iter()
                .any(|sweep| sweep.address.covers(&change.address) || sweep.address.excludes(&change.address))
        };
        let changes = file
            .shared
            .iter()
            .filter(|change| !is_common(change))
            .chain(&own.changes)
            .filter(|change| !is_swept(change));
        let in_words = file.variant_in_words(variant).map(|words| words.replacen(&own.name, &name, 1));
        let of_a_file = OfAFile { members: [file.casters.clone(), file.targets.clone()], twin, in_words };
        Layer { of_a_file: Some(of_a_file), ..Layer::new(name, own.place.clone(), changes.cloned().collect()) }
    }

    fn name_beside_another(&self, variant: usize, file: &str) -> String {
        if variant == 0 { file.into() } else { format!("{} ({file})", self.variants[variant].name) }
    }

    /// An axis that both files have keeps the values that both have. One that only one file has serves for both.
    fn keep_like_sweeps(&mut self, old: &Self) -> Result<()> {
        let new = self.sweeps.clone();
        for (sweep, is_old) in
            new.iter().map(|sweep| (sweep, false)).chain(old.sweeps.iter().map(|sweep| (sweep, true)))
        {
            let address = &sweep.address;
            let Some(other) = (if is_old { &new } else { &old.sweeps }).iter().find(|other| other.address.is(address))
            else {
                let cause = format!("only this file sweeps `{address}`, and its values are tried in both");
                self.warnings
                    .push(Problem::new(cause, "sweep it in both files, or in neither").at(&sweep.place).into_warning());
                self.sweeps.extend(is_old.then(|| sweep.clone()));
                continue;
            };
            let (like, unlike): (Vec<_>, Vec<_>) =
                sweep.values.iter().cloned().partition(|(_, own)| other.values.iter().any(|(_, value)| value == own));
            if like.is_empty() {
                let cause = format!("the two files have no value of `{address}` in common");
                return Err(Problem::new(cause, "sweep the same values in both").at(&sweep.place));
            } else if !unlike.is_empty() {
                let values = list(unlike.iter().take(MOST_TOLD).map(|(typed, _)| typed), "or");
                let more = if unlike.len() > MOST_TOLD { ", among others," } else { "" };
                self.warnings.push(left_out(&format!("`{address}` at {values}{more}"), &sweep.place));
            }
            if let Some(own) = self.sweeps.iter_mut().find(|own| own.address.is(address)).filter(|_| !is_old) {
                own.values = like;
            }
        }
        Ok(())
    }

    fn warn_of_other_measures(&mut self, old: &Self) {
        for named in &old.named_measures {
            let own = self.named_measures.iter().find(|own| fold(&own.name.text) == fold(&named.name.text));
            if own.is_some_and(|own| own.formula.text != named.formula.text) {
                let cause = format!(
                    "`{}` means something else in the new file, and that meaning serves for both",
                    named.name.text
                );
                self.warnings
                    .push(Problem::new(cause, "give the two meanings two names").at(&named.name.place).into_warning());
            }
        }
    }

    /// The goals are the new file's, so the old one cannot miss them.
    fn judge_only(&mut self, new: &Self, file: &str) {
        let grid = new.grid();
        for spec in &mut self.expects {
            let mut variants = Vec::from_iter(0..new.variants.len());
            for (_, values) in spec.only.extract_if(.., |(axis, _)| grid.find(axis).is_ok_and(|axis| axis == VARIANT)) {
                variants.retain(|&variant| {
                    values.iter().any(|value| grid.axes[VARIANT].find(value).is_ok_and(|found| found == variant))
                });
            }
            let word = |text: String| Word { text, place: spec.place.clone() };
            let names = variants.into_iter().map(|variant| word(new.name_beside_another(variant, file))).collect();
            spec.only.push((word("variant".into()), names));
        }
    }

    fn note_differences(&mut self) {
        let grid = self.grid();
        let mut seen = IndexSet::new();
        let mut all = Vec::new();
        for cell in grid.along(&[VARIANT, CASTER, TARGET]) {
            let variant = grid.position(cell, VARIANT);
            let is_new = |twin: &usize| *twin + 1 == variant && self.twin_of(*twin).is_none();
            let Some(twin) = self.twin_of(variant).filter(is_new) else { continue };
            let keys = [cell - (variant - twin) * grid.stride(VARIANT), cell].map(|cell| self.flat_keys(cell));
            for key in keys.iter().rev().flatten() {
                let label = self.address_of(key).map_or(key.path.clone(), |address| address.label);
                let values = keys
                    .each_ref()
                    .map(|keys| keys.iter().find(|own| own.path == key.path).map(|own| own.typed.clone()));
                let bare = |value: &Option<String>| value.as_ref().map(|text| text.replace(' ', ""));
                if bare(&values[0]) != bare(&values[1]) && seen.insert((key.path.clone(), values.clone())) {
                    let mut axes = Vec::from_iter(
                        [CASTER, TARGET].into_iter().filter(|&axis| key.path.starts_with(&grid.axes[axis].name)),
                    );
                    axes.retain(|&axis| grid.axes[axis].values.len() > 1);
                    axes.extend((variant > 1).then_some(VARIANT));
                    all.push(KeyDifference {
                        path: key.path.clone(),
                        label,
                        values,
                        place: grid.describe(cell, &axes),
                    });
                }
            }
        }
        for side in [0, 1] {
            let words = Self::differences_in_words(&self.variants[side].name, &all, side);
            self.variants[side].of_a_file.iter_mut().for_each(|file| file.in_words = words.clone());
        }
        self.differences = Some(all);
    }

    fn differences_in_words(name: &str, all: &[KeyDifference], side: usize) -> Option<String> {
        if all.len() > MOST_TOLD || all.iter().any(|difference| !difference.place.is_empty()) {
            return (side == 1).then(|| format!("The two files differ in {}.", counted(all.len(), "key")));
        }
        let mut deeds = Deeds::default();
        all.iter().for_each(|difference| deeds.add(&difference.label, difference.values[side].as_deref()));
        (!all.is_empty()).then(|| format!("“{name}” {}.", deeds.clauses().join(", and ")))
    }
}
