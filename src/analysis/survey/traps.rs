//! Warnings that come from looking over all the cells, and playing a few.

use std::collections::HashSet;

use indexmap::IndexMap;

use crate::engine::{Allowance, Game};
use crate::keys::{CutShort, Findings, OutcomeWatch};
use crate::problem::{Place, Problem};
use crate::scenario::{Grid, Scenario};

/// Cells that are played to see whether an outcome can happen. With more in doubt, it is taken that it can.
const MOST_PLAYED: usize = 256;
/// These mostly show every outcome, and spare working out the exact odds.
const FIRST_TRIALS: u64 = 64;
/// Cells that are played to see whether trials are cut short.
const MOST_TIMED: usize = 8;
/// Tries that may be simulated for that, in a cell that is too large to be exact at once.
const SIMULATED_TRIES: u64 = 400_000;
/// A smaller share of trials moves no printed chance.
const NEGLIGIBLE: f64 = 0.0005;

#[derive(Default)]
pub struct Traps {
    doubts: Vec<Problem>,
    told: HashSet<(String, usize)>,
    /// For each thing that was typed, why some of it goes unused, unless a cell has used it all.
    uses: IndexMap<(String, usize), Option<Problem>>,
    outcomes: IndexMap<String, Suspect>,
    /// The first of the cells in which an outcome may happen.
    open_cells: Vec<usize>,
    limits: Vec<(usize, CutShort)>,
}

/// An outcome that has not yet been seen to happen.
struct Suspect {
    place: Option<Place>,
    /// The outcome that comes before it and always holds, if there is one in every cell.
    shut_out_by: Option<String>,
}

fn game(scenario: &Scenario, cell: usize) -> Option<(Game, Findings)> {
    let (blueprint, findings) = scenario.read_cell(cell);
    Some((blueprint.ok()?.build(), findings))
}

impl Traps {
    pub fn note(&mut self, cell: usize, findings: &mut Findings) {
        for doubt in findings.doubts.drain(..) {
            if self.told.insert(doubt.identity()) {
                self.doubts.push(doubt);
            }
        }
        for (place, unused) in findings.uses.drain(..) {
            let known = self.uses.entry((place.text().into(), place.start()));
            match unused {
                Some(problem) => _ = known.or_insert(Some(problem.at(&place).into_warning())),
                None => _ = known.insert_entry(None),
            }
        }
        if !findings.outcomes.is_empty() && self.open_cells.len() <= MOST_PLAYED {
            self.open_cells.push(cell);
        }
        for OutcomeWatch { name, place, shut_out_by, .. } in findings.outcomes.drain(..) {
            let is_open = shut_out_by.is_none();
            let suspect = self.outcomes.entry(name).or_insert(Suspect { place, shut_out_by });
            if is_open {
                suspect.shut_out_by = None;
            }
        }
        self.limits.extend(findings.cut_short.take().map(|limit| (cell, limit)));
    }

    /// Cells that have an aim are not played here: making their plan may take long, and it shuns some outcomes.
    pub fn warnings(mut self, scenario: &Scenario, grid: &Grid, has_an_aim: bool) -> Vec<Problem> {
        let mut warnings = std::mem::take(&mut self.doubts);
        warnings.extend(self.uses.values().flatten().cloned());
        if has_an_aim || self.open_cells.len() > MOST_PLAYED || self.clear_those_that_happen(scenario).is_none() {
            self.outcomes.retain(|_, suspect| suspect.shut_out_by.is_some());
        }
        for (name, Suspect { place, shut_out_by }) in &self.outcomes {
            let remedy = match shut_out_by {
                Some(earlier) => format!("`{earlier}` comes first and always holds, so move `{name}` above it"),
                None => "only the first outcome that holds is taken, so put the rarer ones first; \
                         and see that the dice can meet its `when`"
                    .into(),
            };
            let cause = format!("the outcome `{name}` can never happen");
            warnings.push(Problem::new(cause, remedy).at(place.as_ref()).into_warning());
        }
        if !has_an_aim {
            warnings.extend(self.cut_short(scenario, grid));
        }
        warnings
    }

    /// `None` if some cell is too large to tell.
    fn clear_those_that_happen(&mut self, scenario: &Scenario) -> Option<()> {
        // The two ends of a sweep mostly show every outcome.
        for &cell in self.open_cells.last().into_iter().chain(&self.open_cells) {
            if self.outcomes.values().all(|suspect| suspect.shut_out_by.is_some()) {
                break;
            }
            let (game, findings) = game(scenario, cell)?;
            let seen = game.shares_moving(scenario.stream(cell), FIRST_TRIALS).ok()?;
            let mut happens: Vec<_> = findings.outcomes.iter().map(|outcome| seen[outcome.counter.0] > 0.0).collect();
            if happens.contains(&false) {
                let chances = game.chances_of_moving(Allowance::PROBE).ok()?;
                happens = findings.outcomes.iter().map(|outcome| chances[outcome.counter.0] > 0.0).collect();
            }
            for (outcome, _) in findings.outcomes.iter().zip(happens).filter(|(_, happens)| *happens) {
                self.outcomes.shift_remove(&outcome.name);
            }
        }
        Some(())
    }

    fn cut_short(&self, scenario: &Scenario, grid: &Grid) -> Option<Problem> {
        // A file that tries several limits is asking what they do.
        if self.limits.iter().any(|(_, limit)| limit.turns != self.limits[0].1.turns) {
            return None;
        }
        let spread = self.limits.iter().step_by(self.limits.len().div_ceil(MOST_TIMED).max(1));
        let shares = spread.chain(self.limits.last()).filter_map(|(cell, limit)| {
            share_cut_short(scenario, *cell, limit).map(|(share, how)| (share, how, *cell, limit))
        });
        let (share, how, cell, limit) =
            shares.max_by(|a, b| a.0.total_cmp(&b.0)).filter(|worst| worst.0 >= NEGLIGIBLE)?;
        let amount = match 100.0 * share {
            99.5.. => "all or nearly all".into(),
            percent @ ..1.0 => format!("about {percent:.1}% of"),
            percent => format!("about {percent:.0}% of"),
        };
        let cause = format!("{amount} {how} are still going when {}", limit.ending);
        Some(grid.blame(cell, Problem::new(cause, limit.remedy.as_str())).at(&limit.place).into_warning())
    }
}

/// Also gives what the share is of.
fn share_cut_short(scenario: &Scenario, cell: usize, limit: &CutShort) -> Option<(f64, &'static str)> {
    let (game, _) = game(scenario, cell)?;
    if let Ok(chances) = game.chances_of_moving(Allowance::PROBE) {
        return Some((chances[limit.counter.0], "trials"));
    }
    let trials = (SIMULATED_TRIES / limit.turns as u64).min(2_000);
    let share = game.shares_moving(scenario.stream(cell), trials).ok()?[limit.counter.0];
    Some((share, "simulated trials"))
}
