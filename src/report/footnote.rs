//! What a reader must know to trust a figure: how it was found, why there are dashes, and under what rulings.

use indexmap::IndexMap;

use super::number;
use crate::analysis::{Gap, Query, Results, Survey};
use crate::engine::{Basis, Figure};
use crate::rules::Unit;
use crate::scenario::VARIANT;
use crate::words::{capitalised, counted, grouped, list};

/// Reasons and variants past this many are only counted.
const MOST_LISTED: usize = 24;

/// Gathers its notes as a table's entries are looked up.
pub struct Footnote<'a> {
    results: &'a Results,
    axes: Vec<usize>,
    variants: std::collections::BTreeSet<usize>,
    has_exact: bool,
    has_average: bool,
    /// The fewest and the most, among simulated entries.
    trials: Option<(u64, u64)>,
    widest_chance: f64,
    /// Each reason, with a cell that has it and the axes on which all such cells agree.
    dashes: IndexMap<&'a str, (usize, Vec<usize>)>,
}

impl<'a> Footnote<'a> {
    pub fn new(results: &'a Results, axes: Vec<usize>) -> Self {
        let (variants, dashes) = Default::default();
        Self { results, axes, variants, has_exact: false, has_average: false, trials: None, widest_chance: 0.0, dashes }
    }

    pub fn look_up(&mut self, cell: usize, query: &Query) -> Option<Figure> {
        let grid = &self.results.survey.grid;
        self.variants.insert(grid.position(cell, VARIANT));
        let reason = match self.results.figure(cell, query) {
            Ok(figure) => return Some(self.saw(cell, figure)),
            Err(Gap::Forbidden(reason)) => reason,
            Err(Gap::NotMeasured) => "the measure does not apply to that spell",
        };
        let (first, axes) = self.dashes.entry(reason).or_insert_with(|| (cell, self.axes.clone()));
        axes.retain(|&axis| grid.position(cell, axis) == grid.position(*first, axis));
        None
    }

    fn saw(&mut self, cell: usize, figure: Figure) -> Figure {
        self.has_exact |= !figure.is_simulated();
        self.has_average |= figure.unit == Unit::Amount && figure.basis != Basis::Certain;
        if figure.is_simulated() {
            let trials = self.results.trials(cell);
            self.trials = Some(self.trials.map_or((trials, trials), |(low, high)| (low.min(trials), high.max(trials))));
            self.widest_chance = self.widest_chance.max(if figure.unit == Unit::YesNo { figure.margin() } else { 0.0 });
        }
        figure
    }

    /// For a figure that shows each value's chance, and no mean.
    pub fn without_averages(self) -> Self {
        Self { has_average: false, ..self }
    }

    fn method(&self) -> String {
        let simulated = self.trials.map(|(fewest, most)| {
            let trials = if fewest == most {
                counted(most, "trial")
            } else {
                format!("{} to {} trials", grouped(fewest), grouped(most))
            };
            let margin = match self.widest_chance {
                0.0 => String::new(),
                reach => format!("; each chance is within ±{} points (95%)", number::margin(100.0 * reach)),
            };
            format!("* Simulated: {trials} a cell, seed {}{margin}.", self.results.survey.scenario.seed)
        });
        let exact = self.has_exact.then_some(if simulated.is_some() { "The rest are exact." } else { "Exact odds." });
        let parts = [simulated.as_deref(), exact, self.has_average.then_some("Amounts are averages.")];
        parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    pub fn notes(self) -> Vec<String> {
        let Survey { grid, scenario, rulings, .. } = &self.results.survey;
        let constant =
            (0..grid.axes.len()).filter(|&axis| grid.axes[axis].values.len() == 1 && grid.is_worth_naming(axis));
        let setting = grid.describe(0, &constant.collect::<Vec<_>>());
        let mut notes = vec![if setting.is_empty() { self.method() } else { format!("{setting}. {}", self.method()) }];

        let dashes = self.dashes.iter().map(|(reason, (cell, axes))| {
            let is_named = |&axis: &usize| reason.split([' ', ';']).any(|word| word == grid.value(*cell, axis).label);
            if self.dashes.len() == 1 || axes.iter().all(is_named) {
                format!("– {}.", capitalised(reason))
            } else {
                format!("– {}: {reason}.", grid.describe(*cell, axes))
            }
        });
        notes.extend(first_few(dashes, "more reasons for dashes, each in results.csv"));
        let changed = rulings.iter().filter(|ruling| !ruling.is_default && !ruling.is_swept);
        let changed: Vec<_> = changed.map(|ruling| format!("{} = {}", ruling.key.path, ruling.value)).collect();
        notes.extend((!changed.is_empty()).then(|| format!("Rulings changed: {}.", list(changed, "and"))));
        let variants = self.variants.iter().filter_map(|&variant| scenario.variant_in_words(variant));
        notes.extend(first_few(variants, "more variants"));
        notes.retain(|note| !note.is_empty());
        notes
    }
}

fn first_few(mut all: impl Iterator<Item = String>, what_else: &str) -> Vec<String> {
    let mut few: Vec<_> = all.by_ref().take(MOST_LISTED).collect();
    few.extend(Some(all.count()).filter(|&rest| rest > 0).map(|rest| format!("And {} {what_else}.", grouped(rest))));
    few
}
