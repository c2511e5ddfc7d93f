//! Decides a scenario's tables and charts before it is run, so that a mistake in them costs no time.

use super::chart_plan::ChartPlan;
use super::map_plan::maps;
use super::names::{Names, check_distinct};
use super::slice::{Dimension, Slice, along};
use super::{Chart, defaults};
use crate::analysis::{Query, Survey};
use crate::limits;
use crate::problem::{Place, Problem, Result};

use crate::scenario::{Grid, TableSpec, Word};
use crate::words::grouped;

pub struct Plan {
    pub(super) tables: Vec<Slice>,
    /// How many of them make up the first answer.
    pub(super) headlines: usize,
    pub(super) charts: Vec<ChartPlan>,
    pub(super) maps: Vec<Chart>,
    /// The file names of the `[[solve]]` tables.
    pub(super) answers: Vec<String>,
}

/// What has been planned so far, against the limits.
#[derive(Default)]
pub(super) struct Room {
    figures: usize,
    entries: usize,
}

impl Room {
    /// One slice for each combination of the axes that it leaves out.
    pub fn split(&mut self, slice: Slice, grid: &Grid, place: &Place) -> Result<Vec<Slice>> {
        let fixed = slice.fixed_axes(grid);
        self.figures += grid.combinations(&fixed);
        self.entries += grid.cells() * slice.measures.len();
        if self.figures > limits::FIGURES {
            let (figures, limit) = (grouped(self.figures), grouped(limits::FIGURES));
            let remedy =
                "each axis that a table or chart leaves out multiplies it; show more axes in each, or sweep less";
            return Err(
                Problem::new(format!("{figures} tables and charts pass the limit of {limit}"), remedy).at(place)
            );
        } else if self.entries > limits::ENTRIES {
            let cause = format!("the tables and charts pass the limit of {} entries", grouped(limits::ENTRIES));
            return Err(Problem::new(cause, "ask for fewer measures; results.csv has them all").at(place));
        }
        Ok(grid.along(&fixed).into_iter().map(|origin| slice.at(origin, grid)).collect())
    }
}

/// A title, with where it stands on the axes that it leaves out.
pub(super) fn placed(title: &str, place: &str) -> String {
    match place {
        "" => title.into(),
        _ if place.contains(':') => format!("{title} ({place})"),
        _ => format!("{title}: {place}"),
    }
}

impl Slice {
    pub(super) fn at(&self, origin: usize, grid: &Grid) -> Self {
        let place = grid.describe(origin, &self.fixed_axes(grid));
        let extended = |text: &String| placed(text, &place);
        Self { name: extended(&self.name), title: extended(&self.title), origin, ..self.clone() }
    }

    pub(super) fn titled(mut self, name: Option<&Word>, title: Option<&Word>, natural: String) -> Self {
        self.title = title.map_or(natural, |title| title.text.clone());
        self.name = name.map_or(self.title.clone(), |name| name.text.clone());
        self
    }
}

pub(super) fn queries(words: &[Word], survey: &Survey) -> Result<Vec<Query>> {
    words.iter().map(|word| survey.query(word)).collect()
}

/// The dimensions that `words` name, none of which may be `taken` already.
pub(super) fn dimensions(words: &[Word], taken: &[Dimension], survey: &Survey) -> Result<Vec<Dimension>> {
    let mut found = Vec::new();
    for word in words {
        let dimension = Dimension::find(word, survey)?;
        if taken.contains(&dimension) || found.contains(&dimension) {
            return Err(Problem::new(format!("the axis `{}` is used twice", word.text), "name it once").at(&word.place));
        }
        found.push(dimension);
    }
    Ok(found)
}

fn table(spec: &TableSpec, survey: &Survey) -> Result<Slice> {
    let grid = &survey.grid;
    let measures = if spec.measures.is_empty() { survey.headlines() } else { queries(&spec.measures, survey)? };
    let mut down = dimensions(&spec.rows, &[], survey)?;
    let mut across = dimensions(&spec.columns, &down, survey)?;
    if down.is_empty() {
        down = along(&grid.varying()).into_iter().filter(|axis| !across.contains(axis)).collect();
    }
    if !down.iter().chain(&across).any(|&dimension| dimension == Dimension::Measures) {
        if across.is_empty() && !down.is_empty() {
            across.push(Dimension::Measures);
        } else if measures.len() > 1 || down.is_empty() {
            down.push(Dimension::Measures);
        }
    }
    let slice = Slice { measures, down, across, decimals: spec.decimals, ..Slice::default() };
    let natural = slice.natural_title(grid);
    Ok(slice.titled(spec.name.as_ref(), spec.title.as_ref(), natural))
}

impl Plan {
    pub fn new(survey: &Survey) -> Result<Self> {
        let (scenario, mut room) = (&survey.scenario, Room::default());
        let solves = scenario.solves.iter().map(|spec| &spec.name);
        check_distinct(scenario.tables.iter().flatten().map(|spec| &spec.name).chain(solves).flatten())?;
        check_distinct(scenario.charts.iter().flatten().filter_map(|spec| spec.name.as_ref()))?;
        let (mut tables, mut charts) = (Vec::new(), Vec::new());
        for spec in scenario.tables.iter().flatten() {
            tables.push(room.split(table(spec, survey)?, &survey.grid, &spec.place)?);
        }
        for spec in scenario.charts.iter().flatten() {
            charts.extend(ChartPlan::of(spec, survey, &mut room)?);
        }
        if scenario.tables.is_none() {
            tables = defaults::tables(survey, Vec::new());
        }
        let (headlines, mut tables) = (tables.first().map_or(0, Vec::len), tables.concat());
        if scenario.charts.is_none() {
            charts = defaults::charts(survey);
        }
        let mut maps = if scenario.charts.as_ref().is_some_and(Vec::is_empty) { Vec::new() } else { maps(survey) };
        let (mut table_names, mut chart_names) = (Names::default(), Names::default());
        let answer = |spec: &crate::scenario::SolveSpec| {
            let given = spec.name.as_ref().or(spec.title.as_ref());
            table_names.spare(&given.map_or_else(|| format!("solve {}", spec.key.label), |word| word.text.clone()))
        };
        let answers = scenario.solves.iter().map(answer).collect();
        tables.iter_mut().for_each(|table| table.name = table_names.spare(&table.name));
        let names =
            charts.iter_mut().map(|chart| &mut chart.slice.name).chain(maps.iter_mut().map(|map| &mut map.table.name));
        names.for_each(|name| *name = chart_names.spare(name));
        Ok(Self { tables, headlines, charts, maps, answers })
    }

    pub fn counts(&self) -> (usize, usize) {
        (self.tables.len() + self.answers.len(), self.charts.len() + self.maps.len())
    }
}
