//! Reads every cell before any is played, so that bad input is found at once.

use std::borrow::Cow;
use std::collections::HashSet;

use indexmap::IndexMap;
use rayon::prelude::*;

use crate::engine::{Allowance, Halt, Prepare};
use crate::limits;
use crate::problem::{Problem, Result};
use crate::rules::{Aim, Choosing, Findings, Map, Measure, MeasureInfo, Refusal, Role, Rule, RuleUser};
use crate::scenario::{Grid, Ruling, Scenario};
use crate::words::grouped;

/// Cells of a scenario that are tried for a faulty formula, at most.
const PROBES: usize = 256;

/// A scenario whose cells all make sense.
pub struct Survey {
    pub scenario: Scenario,
    pub grid: Grid,
    /// Those of all cells, by name, most telling first.
    pub measures: IndexMap<Cow<'static, str>, MeasureInfo>,

    /// For each cell, the place in that list of its most telling measure; `None` if it is forbidden.
    pub leads: Vec<Option<usize>>,
    /// Those that bear on some cell.
    pub rulings: Vec<Ruling>,
    /// Each different map, with the first cell that has it.
    pub maps: Vec<(usize, Map)>,
    pub warnings: Vec<Problem>,
}

struct ListMeasures;

impl RuleUser for ListMeasures {
    type Output = Vec<Measure>;

    fn take<R: Rule>(self, measures: Vec<Measure>, _: impl FnOnce() -> R) -> Vec<Measure> {
        measures
    }

    fn take_at_its_best<R: Choosing>(self, measures: Vec<Measure>, _: Aim, _: impl FnOnce() -> R) -> Vec<Measure> {
        measures
    }
}

/// Says which cell a problem arose in.
pub fn in_cell(problem: Problem, grid: &Grid, cell: usize) -> Problem {
    match grid.describe(cell, &grid.varying()) {
        description if description.is_empty() => problem,
        description => problem.about(format!("for {description}")),
    }
}

fn look_at(scenario: &Scenario, cell: usize, should_probe: bool) -> (Result<Vec<Measure>, Refusal>, Findings) {
    let (measures, findings) = scenario.read_cell(cell, ListMeasures);
    if should_probe
        && findings.may_fail_in_play
        && let Ok(game) = scenario.read_cell(cell, Prepare).0
        && let Err(Halt::Bad(problem)) = game.exact(Allowance::PROBE)
    {
        return (Err(problem.into()), findings);
    }
    (measures, findings)
}

impl Survey {
    pub fn of(scenario: Scenario) -> Result<Self> {
        let survey = Self::even_if_all_forbidden(scenario)?;
        let Self { scenario, grid, .. } = &survey;
        if survey.forbidden() == grid.cells()
            && let Err(Refusal::Forbidden(reason)) = scenario.read_cell(0, ListMeasures).0
        {
            let subject =
                if grid.cells() == 1 { "this cast is forbidden" } else { "every cast is forbidden; the first" };
            let problem = Problem::new(reason, "change the caster or the spell so that the rules allow it");
            return Err(problem.about(subject).at(scenario.place()));
        }
        Ok(survey)
    }

    /// How many cells the rules forbid.
    pub fn forbidden(&self) -> usize {
        self.leads.iter().filter(|lead| lead.is_none()).count()
    }

    /// The measures of one cell, by their places in the list; none if it is forbidden.
    pub fn measures_in(&self, cell: usize) -> Vec<usize> {
        let measures = self.scenario.read_cell(cell, ListMeasures).0.unwrap_or_default();
        measures.iter().filter_map(|measure| self.measures.get_index_of(&measure.info.name)).collect()
    }

    pub(super) fn even_if_all_forbidden(scenario: Scenario) -> Result<Self> {
        let grid = scenario.grid();
        let (cells, mut keys_read) = (grid.cells(), HashSet::new());
        let (mut measures, mut maps) = (IndexMap::<_, MeasureInfo>::new(), Vec::new());
        let (mut done, mut most_measures, mut steps, mut leads) = (0, 0, 0, vec![None; cells]);
        while done < cells {
            // Growing runs report the first bad cell without waiting for the others.
            let run = done..cells.min(done + (done + 1).min(512));
            let look = |cell: usize| look_at(&scenario, cell, cell.is_multiple_of(cells.div_ceil(PROBES)));
            for (cell, (found, findings)) in run.clone().zip(run.clone().into_par_iter().map(look).collect::<Vec<_>>())
            {
                keys_read.extend(findings.keys_read);
                steps += findings.steps;
                let is_new = |map: &Map| maps.len() < limits::MAPS && maps.iter().all(|(_, known)| known != map);
                maps.extend(findings.map.filter(is_new).map(|map| (cell, map)));
                match found {
                    Ok(found) => {
                        most_measures = most_measures.max(found.len());
                        let lead = found[0].info.name.clone();
                        found.into_iter().for_each(|measure| note_measure(&mut measures, measure.info));
                        leads[cell] = measures.get_index_of(&lead);
                    }
                    Err(Refusal::Forbidden(_)) => {}
                    Err(Refusal::Bad(problem)) if cell == 0 => return Err(problem.at(scenario.place())),
                    Err(Refusal::Bad(problem)) => return Err(in_cell(problem, &grid, cell).at(scenario.place())),
                }
            }
            check_totals(cells, most_measures, steps, run.end).map_err(|problem| problem.at(scenario.place()))?;
            done = run.end;
        }
        let is_read = |path: &str| keys_read.contains(path);
        let rulings = scenario.system.keys.iter().filter(|key| key.is_ruling() && is_read(key.path));
        let rulings = rulings.map(|key| scenario.ruling(key)).collect();
        let warnings = [scenario.warnings.clone(), scenario.idle_keys(is_read)].concat();
        Ok(Self { scenario, grid, measures, leads, rulings, maps, warnings })
    }
}

/// Refuses a scenario whose first `seen` cells, which took `steps`, show that all of them would be too much.
fn check_totals(cells: usize, measures: usize, steps: u64, seen: usize) -> Result<()> {
    if measures * cells > limits::RESULT_MEASURES {
        let (cells, limit) = (grouped(cells), grouped(limits::RESULT_MEASURES));
        let cause = format!("{cells} cells of {} measures pass the limit of {limit} results", grouped(measures));
        return Err(Problem::new(cause, "use fewer cells or fewer list entries"));
    }
    if steps > limits::PREPARATION / 2 && steps / seen as u64 * cells as u64 > limits::CHECKING {
        let (cells, limit) = (grouped(cells), grouped(limits::CHECKING));
        let cause = format!("working out the formulas of {cells} such cells passes the limit of {limit} steps");
        return Err(Problem::new(cause, "use fewer cells, or simpler formulas"));
    }
    Ok(())
}

fn note_measure(measures: &mut IndexMap<Cow<'static, str>, MeasureInfo>, info: MeasureInfo) {
    match measures.get_mut(&info.name) {
        Some(known) if known.role == Role::Detail => known.role = info.role,
        Some(_) => {}
        None => drop(measures.insert(info.name.clone(), info)),
    }
}
