//! Reads each cell once, and keeps what the rest of the survey needs of it.

use std::borrow::Cow;
use std::collections::HashSet;

use indexmap::IndexSet;
use rayon::prelude::*;

use super::maps::{self, MappedCast};
use super::measures::MeasureSet;
use super::traps::Traps;
use crate::engine::{Allowance, Halt};
use crate::game::{MeasureInfo, Pace};
use crate::keys::{Findings, Refusal};
use crate::limits;
use crate::problem::{Problem, Result};
use crate::scenario::{Grid, Scenario};
use crate::words::grouped;

/// Cells of a scenario that are tried for a faulty formula, at most.
const PROBES: usize = 256;
/// Cells that are read side by side, at most.
const LONGEST_RUN: usize = 512;

#[derive(Default)]
pub struct CellNotes {
    /// Most cells have the same measures, so each list of them is kept once.
    pub measure_sets: IndexSet<MeasureSet>,
    /// For each cell, its place among those sets; `None` if it is forbidden.
    pub set_of_cell: Vec<Option<usize>>,
    /// Each key after the name of the system that read it.
    pub keys_read: HashSet<(&'static str, Cow<'static, str>)>,
    pub maps: Vec<MappedCast>,
    pub with_an_aim: Vec<usize>,
    pub fights: Vec<(usize, Pace)>,
    pub traps: Traps,
    /// The work that the cells' formulas took.
    steps: u64,
}

impl CellNotes {
    /// Fails at the first cell that makes no sense.
    pub fn of(scenario: &Scenario, grid: &Grid) -> Result<Self> {
        let cells = grid.cells();
        let read = |cell: usize| read_and_probe(scenario, cell, cell.is_multiple_of(cells.div_ceil(PROBES)));
        let mut notes = Self::default();
        let mut done = 0;
        while done < cells {
            // Runs that start short report the first bad cell without waiting for the others.
            let end = cells.min(done + (done + 1).min(LONGEST_RUN));
            let run: Vec<_> = (done..end).into_par_iter().map(read).collect();
            for (cell, (found, findings)) in (done..).zip(run) {
                let measures = match found {
                    Ok(measures) => Some(measures),
                    Err(Refusal::Forbidden(_)) => None,
                    Err(Refusal::Bad(problem)) if cell == 0 => return Err(problem.at(scenario.place())),
                    Err(Refusal::Bad(problem)) => return Err(grid.blame(cell, problem).at(scenario.place())),
                };
                notes.add(scenario, grid, measures, findings);
            }
            let most_measures = notes.measure_sets.iter().map(|set| set.measures.len()).max().unwrap_or(0);
            check_totals(cells, most_measures, notes.steps, end).map_err(|problem| problem.at(scenario.place()))?;
            done = end;
        }
        Ok(notes)
    }

    /// Adds the next cell, which has no `measures` if it is forbidden.
    fn add(&mut self, scenario: &Scenario, grid: &Grid, measures: Option<Vec<MeasureInfo>>, mut findings: Findings) {
        let cell = self.set_of_cell.len();
        let system = scenario.system_of(cell);
        self.traps.note(cell, &mut findings);
        self.keys_read.extend(findings.keys_read.into_iter().map(|path| (system.name, path)));
        self.steps += findings.steps;
        if findings.has_an_aim {
            self.with_an_aim.push(cell);
        }
        self.fights.extend(findings.pace.map(|pace| (cell, pace)));
        if let Some(map) = findings.map {
            maps::note_cast(&mut self.maps, MappedCast { cell, map, is_ever_allowed: measures.is_some() }, grid);
        }
        let set = measures.map(|measures| MeasureSet { system_title: system.title, measures });
        self.set_of_cell.push(set.map(|set| self.measure_sets.insert_full(set).0));
    }
}

/// To probe a cell is to play its first few steps, which finds a formula that fails only in play.
fn read_and_probe(scenario: &Scenario, cell: usize, may_probe: bool) -> (Result<Vec<MeasureInfo>, Refusal>, Findings) {
    let (blueprint, findings) = scenario.read_cell(cell);
    let measures = blueprint.and_then(|blueprint| {
        let measures = blueprint.measures.iter().map(|measure| measure.info.clone()).collect();
        if may_probe
            && findings.may_fail_in_play
            && !findings.has_an_aim
            && let Err(Halt::Bad(problem)) = blueprint.build().exact(Allowance::PROBE)
        {
            return Err(problem.into());
        }
        Ok(measures)
    });
    (measures, findings)
}

/// Refuses a scenario whose first `seen` cells, which took `steps`, show that all of them would be too much.
fn check_totals(cells: usize, measures: usize, steps: u64, seen: usize) -> Result<()> {
    if measures * cells > limits::RESULT_MEASURES {
        let cells = grouped(cells);
        let limit = grouped(limits::RESULT_MEASURES);
        let cause = format!("{cells} cells of {} measures pass the limit of {limit} results", grouped(measures));
        return Err(Problem::new(cause, "use fewer cells or fewer list entries"));
    }
    if steps > limits::PREPARATION / 2 && steps / seen as u64 * cells as u64 > limits::CHECKING {
        let cells = grouped(cells);
        let limit = grouped(limits::CHECKING);
        let cause = format!("working out the formulas of {cells} such cells passes the limit of {limit} steps");
        return Err(Problem::new(cause, "use fewer cells, or simpler formulas"));
    }
    Ok(())
}
