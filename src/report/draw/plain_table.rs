//! A table that the author typed in Markdown. One that is too wide gets smaller type, and is then split.

use std::ops::Range;

use parley::Alignment;

use super::canvas::{BLACK, Drawing};
use super::font::{Font, NOTE};
use super::pages::Panel;
use super::rich::{RichText, Typesetting};
use crate::report::figure::Piece;

const CELL: Font = Font::serif(9.5);
/// Between columns, in sizes of the type.
const GUTTER: Range<f64> = 0.9..1.9;
/// A word that is wider than this share of the page, such as an address, may be broken.
const WIDEST_WORD: f64 = 0.45;

pub struct PlainTable {
    pub sides: Vec<Alignment>,
    /// The first is the header.
    pub rows: Vec<Vec<Vec<Piece>>>,
}

/// The table in type of one size.
struct Set<'a> {
    sides: &'a [Alignment],
    font: Font,
    page_width: f64,
    rows: Vec<Vec<RichText>>,
    /// For each column, from the width of its longest word to that of its longest cell.
    widths: Vec<Range<f64>>,
}

impl PlainTable {
    fn set(&self, font: Font, setting: Typesetting) -> Set<'_> {
        let mut widths = vec![1.0..1.0f64; self.sides.len()];
        let mut rows = Vec::new();
        for (index, row) in self.rows.iter().enumerate() {
            let cells =
                row.iter().map(|cell| RichText::new(cell, if index == 0 { font.bold() } else { font }, setting));
            let cells = Vec::from_iter(cells);
            for (cell, column) in cells.iter().zip(&mut widths) {
                let own = cell.words.widths();
                *column = column.start.max(own.start.min(WIDEST_WORD * setting.width))..column.end.max(own.end);
            }
            rows.push(cells);
        }
        Set { sides: &self.sides, font, page_width: setting.width, rows, widths }
    }

    pub fn panels(&self, setting: Typesetting) -> Vec<Panel> {
        let all = Vec::from_iter(0..self.sides.len());
        let mut set = self.set(CELL.scaled(setting.type_scale), setting);
        while !set.fits(&all) && set.font.size > NOTE.size {
            set = self.set(Font::serif((set.font.size - 0.5).max(NOTE.size)), setting);
        }
        let mut parts = set.split(all.len());
        let even = set.split(1 + (all.len() - 1).div_ceil(parts.len()));
        if even.len() == parts.len() {
            parts = even;
        }
        let mut panels = Vec::from_iter(parts.iter().map(|columns| set.panel(columns)));
        // The first column is in every part, but its footnotes belong to the first.
        for (panel, columns) in panels.iter_mut().zip(&parts).skip(1) {
            let notes_of_the_rest = set.panel(&columns[1..]);
            panel.header.footnotes = notes_of_the_rest.header.footnotes;
            panel.rows.iter_mut().zip(notes_of_the_rest.rows).for_each(|(row, own)| row.footnotes = own.footnotes);
        }
        panels
    }
}

impl Set<'_> {
    fn room_for(&self, columns: &[usize]) -> f64 {
        self.page_width - GUTTER.start * self.font.size * (columns.len() - 1) as f64
    }

    fn fits(&self, columns: &[usize]) -> bool {
        columns.iter().map(|&column| self.widths[column].start).sum::<f64>() <= self.room_for(columns)
    }

    /// The columns of each part. The first is in all of them, since it names the rows.
    fn split(&self, most_columns: usize) -> Vec<Vec<usize>> {
        let mut parts = vec![vec![0]];
        for column in 1..self.sides.len() {
            let last = parts.last_mut().expect("there is a first part");
            last.push(column);
            if last.len() > 2 && (last.len() > most_columns || !self.fits(last)) {
                last.pop();
                parts.push(vec![0, column]);
            }
        }
        parts
    }

    /// Each column has room for its longest word, and a share of the rest by what it lacks.
    fn widths_of(&self, columns: &[usize]) -> Vec<f64> {
        let own = || columns.iter().map(|&column| &self.widths[column]);
        let needed: f64 = own().map(|width| width.start).sum();
        let wanted: f64 = own().map(|width| width.end).sum();
        let room = self.room_for(columns);
        let share = if wanted > room && wanted > needed { ((room - needed) / (wanted - needed)).max(0.0) } else { 1.0 };
        own().map(|width| width.start + share * (width.end - width.start)).collect()
    }

    fn panel(&self, columns: &[usize]) -> Panel {
        let page_width = self.page_width;
        let widths = self.widths_of(columns);
        let gaps = (widths.len() - 1) as f64;
        let gutter = ((page_width - widths.iter().sum::<f64>()) / gaps.max(1.0)).min(GUTTER.end * self.font.size);
        let width = widths.iter().sum::<f64>() + gutter * gaps;
        let margin = (page_width - width) / 2.0;
        let row = |cells: &Vec<RichText>| {
            let mut row = Drawing::blank(page_width, self.font.line_height());
            let mut left = margin;
            for (&column, &width) in columns.iter().zip(&widths) {
                let lines = cells.get(column).map_or(Vec::new(), |cell| cell.lines(width, self.sides[column]));
                let lines = Drawing::stack(lines);
                row.height = row.height.max(lines.height + 2.0);
                row.place(lines, (left, 1.0));
                left += width + gutter;
            }
            row
        };
        let rule = |weight: f64| {
            let mut rule = Drawing::blank(page_width, 3.0);
            rule.line([(margin, 1.5), (margin + width, 1.5)], BLACK, weight);
            rule
        };
        // Markdown has no table without a header, so an exporter writes an empty one.
        let has_header = !self.rows[0].iter().all(RichText::is_blank);
        let header = if has_header { Drawing::stack([rule(0.8), row(&self.rows[0]), rule(0.4)]) } else { rule(0.8) };
        Panel { header, footer: vec![rule(0.8)], ..Panel::of(self.rows[1..].iter().map(row).collect()) }
    }
}
