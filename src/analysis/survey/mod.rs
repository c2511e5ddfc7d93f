//! Reads every cell before any is played, so that bad input is found at once.

mod amounts;
mod asked;
mod cells;
mod maps;
mod measures;
mod query;
mod traps;

use std::borrow::Cow;
use std::cell::LazyCell;
use std::collections::HashSet;

use rayon::prelude::*;

use self::cells::CellNotes;
use self::measures::MeasureList;
use crate::game::{Map, Pace, Target};
use crate::keys::{Refusal, System, Vocabulary, path_of_number};
use crate::limits;
use crate::problem::{Command, Hint, Home, Problem, Result};
use crate::scenario::{ChartKind, Grid, Ruling, Scenario};

pub use self::asked::{Asked, Bound};
pub use self::maps::MappedCast;
pub use self::query::Query;

/// With more fights than this, their courses are not charted unless the scenario asks.
const MOST_COURSES: usize = 8;

/// A scenario whose cells all make sense.
pub struct Survey {
    pub scenario: Scenario,
    pub grid: Grid,
    /// Those of all cells, most telling first, and then the formulas. Those of one name and kind are one measure.
    pub measures: MeasureList,
    pub(super) vocabulary: Vocabulary,
    pub(super) asked: Vec<Asked>,
    /// Each named measure that has a mistake in it.
    pub unreadable: Vec<(String, Problem)>,
    /// For each cell, the place in that list of its most telling measure; `None` if it is forbidden.
    pub leads: Vec<Option<usize>>,
    /// Those that bear on some cell.
    pub rulings: Vec<Ruling>,
    pub maps: Vec<MappedCast>,
    /// The cells whose choices are left to best play or to a learned plan.
    pub with_an_aim: Vec<usize>,
    /// The cells that have a course, if they are to be told, and what they are all told by.
    pub fights: Vec<usize>,
    pub pace: Pace,
    pub warnings: Vec<Problem>,
}

impl Survey {
    pub fn of(scenario: Scenario) -> Result<Self> {
        Ok(Self { fights: Vec::new(), ..Self::even_if_all_forbidden(scenario)?.with_something_allowed()? })
    }

    /// A map of where to cast is a report in itself, though its cells have no numbers.
    pub fn for_a_report(scenario: Scenario) -> Result<Self> {
        let mut survey = Self::even_if_all_forbidden(scenario)?;
        let is_wanted = match &survey.scenario.charts {
            Some(charts) => charts.iter().any(|chart| chart.kind == Some(ChartKind::Course)),
            None => survey.fights.len() <= MOST_COURSES,
        };
        if !is_wanted {
            survey.fights.clear();
        }
        if survey.maps.iter().any(MappedCast::lacks_a_target) { Ok(survey) } else { survey.with_something_allowed() }
    }

    fn with_something_allowed(self) -> Result<Self> {
        if let Some(MappedCast { map: Map { target: Target::Anywhere { key, .. }, .. }, .. }) = self.maps.first()
            && self.measures.is_empty()
        {
            let fill_in = Hint::FillIn { path: key.to_string(), home: Home::Table };
            let map = Hint::Use { command: Command::Run, purpose: "without it for a map of where the caster can cast" };
            let problem = Problem::new(format!("`{key}` is missing"), fill_in).also("it takes `[x, y]`");
            return Err(problem.also(map).at(self.scenario.place()));
        }
        let Self { scenario, grid, .. } = &self;
        if self.forbidden() == grid.cells()
            && let Err(Refusal::Forbidden(reason)) = scenario.read_cell(0).0
        {
            let subject =
                if grid.cells() == 1 { "this cast is forbidden" } else { "every cast is forbidden; the first" };
            let problem = Problem::new(reason, "change the caster or the spell so that the rules allow it");
            return Err(problem.about(subject).at(scenario.place()));
        }
        Ok(self)
    }

    /// How many cells the rules forbid.
    pub fn forbidden(&self) -> usize {
        self.leads.iter().filter(|lead| lead.is_none()).count()
    }

    /// The measures of one cell, by their places in the list; none if it is forbidden.
    pub fn measures_in(&self, cell: usize) -> Vec<usize> {
        let measures = self.scenario.measures_of(cell);
        let applies =
            |asked: &&Asked| !measures.is_empty() && !matches!(self.bind(asked, cell, &measures), Bound::NotMeasured);
        let infos = measures
            .iter()
            .map(|measure| &measure.info)
            .chain(self.asked.iter().filter(applies).map(|asked| &asked.info));
        infos.filter_map(|info| self.place_of(info)).collect()
    }

    pub(super) fn even_if_all_forbidden(scenario: Scenario) -> Result<Self> {
        let grid = scenario.grid();
        let notes = CellNotes::of(&scenario, &grid)?;
        let (measures, leads) = measures::list(&notes.measure_sets, &notes.set_of_cell);
        let is_read = |system: &System, path: &str| notes.keys_read.contains(&(system.name, path.to_owned().into()));
        let mut survey = Self {
            rulings: scenario.rulings(is_read),
            warnings: scenario.warnings.clone(),
            vocabulary: Vocabulary::default(),
            asked: Vec::new(),
            unreadable: Vec::new(),
            maps: notes.maps,
            with_an_aim: notes.with_an_aim,
            pace: if notes.fights.iter().any(|&(_, pace)| pace == Pace::Scenes) { Pace::Scenes } else { Pace::Rounds },
            fights: notes.fights.iter().map(|&(cell, _)| cell).collect(),
            scenario,
            grid,
            measures,
            leads,
        };
        if !survey.measures.is_empty() {
            survey.add_formulas()?;
        }
        let amounts = survey.chances_used_as_amounts();
        if amounts.iter().any(|name| !survey.scenario.amounts.contains(name)) {
            survey.scenario.amounts.extend(amounts);
            return Self::even_if_all_forbidden(survey.scenario);
        }
        survey.warnings.extend(notes.traps.warnings(&survey.scenario, &survey.grid, !survey.with_an_aim.is_empty()));
        survey.warnings.extend(survey.idle_keys(notes.keys_read.into_iter().map(|(_, path)| path.into()).collect()));
        survey.warnings.extend(survey.shares_of_small_goals());
        Ok(survey)
    }

    /// A warning for each key that is given, and that neither the cells nor the formulas read.
    fn idle_keys(&self, mut keys_read: HashSet<String>) -> Vec<Problem> {
        keys_read.extend(self.numbers_asked().into_iter().map(path_of_number));
        let read_by_the_file = LazyCell::new(|| self.scenario.as_written().map(keys_read_by).unwrap_or_default());
        self.scenario.idle_keys(|path| keys_read.contains(path), |path| read_by_the_file.contains(path))
    }
}

fn keys_read_by(scenario: &Scenario) -> HashSet<Cow<'static, str>> {
    let cells = (0..scenario.grid().cells().min(limits::CELLS)).into_par_iter();
    cells.flat_map_iter(|cell| scenario.read_cell(cell).1.keys_read).collect()
}
