//! A choice of cells and measures, laid out down and across, before there are results to fill it.

use super::footnote::Footnote;
use super::table::{Entry, Row};
use super::{Shown, Table};
use crate::analysis::{Query, Results, Survey};
use crate::engine::Basis;
use crate::problem::Result;
use crate::scenario::{Grid, Word};
use crate::words::{fold, in_sentence, list};

/// Something that a table can run along.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Dimension {
    Axis(usize),
    Measures,
}

impl Dimension {
    pub fn find(word: &Word, survey: &Survey) -> Result<Self> {
        let is_measures = ["measure", "measures"].contains(&fold(&word.text).as_str());
        survey
            .grid
            .find(word)
            .map(Self::Axis)
            .or_else(|problem| if is_measures { Ok(Self::Measures) } else { Err(problem) })
    }

    pub fn axis(self) -> Option<usize> {
        if let Self::Axis(axis) = self { Some(axis) } else { None }
    }
}

pub fn along(axes: &[usize]) -> Vec<Dimension> {
    axes.iter().copied().map(Dimension::Axis).collect()
}

#[derive(Debug, Clone, Default)]
pub struct Slice {
    pub name: String,
    pub title: String,
    pub measures: Vec<Query>,
    pub down: Vec<Dimension>,
    pub across: Vec<Dimension>,
    /// The top left cell. It fixes the axes that run neither down nor across.
    pub origin: usize,
    pub decimals: Option<usize>,
}

/// A row or a column. A row's cell and measure are added to a column's to find an entry.
#[derive(Clone, Default)]
pub struct Line {
    pub cell: usize,
    pub measure: usize,
    pub labels: Vec<String>,
}

impl Slice {
    pub fn axes(&self) -> Vec<usize> {
        self.down.iter().chain(&self.across).filter_map(|dimension| dimension.axis()).collect()
    }

    /// The axes that vary in the scenario but not here.
    pub fn fixed_axes(&self, grid: &Grid) -> Vec<usize> {
        grid.varying().into_iter().filter(|axis| !self.axes().contains(axis)).collect()
    }

    pub fn count(&self, dimensions: &[Dimension], grid: &Grid) -> usize {
        dimensions.iter().map(|d| d.axis().map_or(self.measures.len(), |axis| grid.axes[axis].values.len())).product()
    }

    pub fn lines(&self, dimensions: &[Dimension], grid: &Grid) -> Vec<Line> {
        dimensions.iter().fold(vec![Line::default()], |lines, dimension| {
            let steps: Vec<_> = match dimension.axis() {
                Some(axis) => {
                    grid.along(&[axis]).into_iter().map(|cell| (cell, 0, &grid.value(cell, axis).label)).collect()
                }
                None => self.measures.iter().enumerate().map(|(measure, query)| (0, measure, &query.label)).collect(),
            };
            let further = |line: &Line, &(cell, measure, label): &(usize, usize, &String)| Line {
                cell: line.cell + cell,
                measure: line.measure + measure,
                labels: line.labels.iter().chain([label]).cloned().collect(),
            };
            lines.iter().flat_map(|line| steps.iter().map(|step| further(line, step))).collect()
        })
    }

    /// "Success by level and PA".
    pub fn natural_title(&self, grid: &Grid) -> String {
        let subject = match self.measures.len() {
            ..=3 => {
                crate::words::capitalised(&list(self.measures.iter().map(|query| in_sentence(&query.label)), "and"))
            }
            _ => "Outcomes".into(),
        };
        let axes = self.axes().into_iter().filter(|&axis| grid.axes[axis].values.len() > 1);
        match list(axes.map(|axis| in_sentence(&grid.axes[axis].label)), "and") {
            axes if axes.is_empty() => subject,
            axes => format!("{subject} by {axes}"),
        }
    }

    /// Everything but the rows and notes.
    pub fn frame(&self, grid: &Grid) -> Table {
        let heading = |dimension: &Dimension| dimension.axis().map(|axis| grid.axes[axis].label.clone());
        let mut stubs: Vec<_> =
            self.down.iter().map(|dimension| heading(dimension).unwrap_or("Measure".into())).collect();
        stubs.resize(stubs.len().max(1), String::new());
        let span = self.across.iter().filter_map(heading).collect::<Vec<_>>().join(" · ");
        let column = |line: Line| match line.labels.as_slice() {
            [] if !self.down.contains(&Dimension::Measures) => self.measures[0].label.clone(),
            [] => "Result".into(),
            labels => labels.join(" · "),
        };
        let columns = self.lines(&self.across, grid).into_iter().map(column).collect();
        let span = Some(span).filter(|span| !span.is_empty());
        Table { name: self.name.clone(), title: self.title.clone(), stubs, span, columns, ..Table::default() }
    }

    pub fn table(&self, results: &Results) -> Table {
        let grid = &results.survey.grid;
        let (down, across) = (self.lines(&self.down, grid), self.lines(&self.across, grid));
        let mut footnote = Footnote::new(results, self.axes());
        // An amount that is certain everywhere, such as the dice to roll, needs no decimals.
        let mut is_whole = vec![true; self.measures.len()];
        let mut figures = Vec::new();
        for (row, column) in down.iter().flat_map(|row| across.iter().map(move |column| (row, column))) {
            let (cell, measure) = (self.origin + row.cell + column.cell, row.measure + column.measure);
            let figure = footnote.look_up(cell, &self.measures[measure]);
            is_whole[measure] &= figure.is_none_or(|figure| figure.basis == Basis::Certain);
            figures.push(figure.map(|figure| (figure, measure)));
        }
        let entry = |found: &Option<_>| {
            found.map_or(Entry::Dash, |(figure, measure): (_, usize)| {
                Entry::Number(Shown::new(figure, is_whole[measure].then_some(0).or(self.decimals)))
            })
        };
        let row = |(line, figures): (Line, &[_])| {
            let labels = if line.labels.is_empty() { vec![String::new()] } else { line.labels };
            Row { labels, entries: figures.iter().map(entry).collect() }
        };
        let rows = down.into_iter().zip(figures.chunks(across.len())).map(row).collect();
        Table { rows, notes: footnote.notes(), ..self.frame(grid) }
    }
}
