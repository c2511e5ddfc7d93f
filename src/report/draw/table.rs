//! Fits a table to a width, and draws it.

use std::ops::Range;

use plotters::style::RGBColor;

use super::canvas::{Align, Area, BLACK, Drawing};
use super::font::{Font, HEADING, LABEL};
use super::pages::Block;
use super::pens::Ink;
use crate::report::Table;

/// Space on each side of a cell's text.
const PAD: f64 = 3.5;
const ROW_PAD: f64 = 1.3;
/// Rows of one band that no page may part.
const MOST_JOINED: usize = 4;

/// The widths of a table's columns, without their padding, and the parts into which a wide table splits.
pub struct Fit {
    pub stubs: Vec<f64>,
    pub columns: Vec<f64>,
    pub parts: Vec<Range<usize>>,
}

/// The least width at which a column reads well, and the width at which nothing in it wraps.
fn needs<'a>(heading: &str, texts: impl Iterator<Item = &'a str>, is_wordy: bool) -> (f64, f64) {
    let (mut least, mut ideal) =
        (HEADING.longest_word(heading).max(HEADING.width(heading) / 4.0).min(90.0), HEADING.width(heading));
    for text in texts {
        let width = LABEL.width(text);
        least = least.max(if is_wordy { LABEL.longest_word(text).max(width / 3.0).min(90.0) } else { width });
        ideal = ideal.max(width);
    }
    (least, ideal.min(220.0).max(least))
}

fn padded(widths: &[f64]) -> f64 {
    widths.iter().map(|width| width + 2.0 * PAD).sum()
}

impl Fit {
    pub fn new(table: &Table, width: f64) -> Self {
        let stub =
            |(index, heading): (usize, &String)| needs(heading, table.rows.iter().map(|row| &*row.labels[index]), true);
        let column = |(index, heading): (usize, &String)| {
            needs(heading, table.rows.iter().map(|row| row.entries[index].text()), table.is_wordy(index))
        };
        let all: Vec<_> =
            table.stubs.iter().enumerate().map(stub).chain(table.columns.iter().enumerate().map(column)).collect();
        let (mut widths, count) = (all.iter().map(|need| need.0).collect::<Vec<_>>(), table.stubs.len());
        // Labels give way until the widest column fits beside them.
        let room = width - widths[count..].iter().fold(0.0, |a: f64, &b| a.max(b)) - 2.0 * PAD * (count + 1) as f64;
        let squeeze = (room / widths[..count].iter().sum::<f64>()).clamp(0.05, 1.0);
        widths[..count].iter_mut().for_each(|stub| *stub *= squeeze);

        let split = |most_columns: usize| {
            let mut parts: Vec<Range<usize>> = Vec::new();
            for column in 0..table.columns.len() {
                let fits = |part: &Range<usize>| {
                    padded(&widths[..count]) + padded(&widths[count + part.start..=count + column]) <= width
                };
                match parts.last_mut().filter(|part| part.len() < most_columns && fits(part)) {
                    Some(part) => part.end += 1,
                    None => parts.push(column..column + 1),
                }
            }
            parts
        };
        let fewest = split(usize::MAX);
        let parts = Some(split(table.columns.len().div_ceil(fewest.len())))
            .filter(|even| even.len() == fewest.len())
            .unwrap_or(fewest);

        // What is left over goes to unwrapping text: labels first, then the rest in proportion.
        for group in [0..count, count..all.len()] {
            let used = |part: &Range<usize>| padded(&widths[..count]) + padded(&widths[count..][part.clone()]);
            let spare = (width - parts.iter().map(used).fold(0.0, f64::max)).max(0.0);
            let wanted: f64 = group.clone().map(|index| all[index].1 - widths[index]).sum();
            let share = if wanted > spare { spare / wanted } else { 1.0 };
            group.for_each(|index| widths[index] += share * (all[index].1 - widths[index]));
        }
        Self { columns: widths.split_off(count), stubs: widths, parts }
    }

    /// Of the widest part.
    pub fn width(&self) -> f64 {
        self.parts.iter().map(|part| padded(&self.stubs) + padded(&self.columns[part.clone()])).fold(0.0, f64::max)
    }

    /// The lines of text that a row takes in one part.
    pub fn lines_in(&self, table: &Table, row: usize, part: &Range<usize>) -> usize {
        let row = &table.rows[row];
        let entries = part.clone().map(|column| (row.entries[column].text(), &self.columns[column]));
        let cells = row.labels.iter().map(String::as_str).zip(&self.stubs).chain(entries);
        cells.map(|(text, &width)| LABEL.wrap(text, width).len()).max().unwrap_or(1)
    }
}

/// The columns of one part: where each starts, its width and its alignment.
struct Ruler(Vec<(f64, f64, Align)>);

impl Ruler {
    fn new(table: &Table, fit: &Fit, part: &Range<usize>, width: f64) -> Self {
        let columns = part
            .clone()
            .map(|index| (fit.columns[index], if table.is_wordy(index) { Align::Left } else { Align::Right }));
        let all: Vec<_> = fit.stubs.iter().map(|&width| (width, Align::Left)).chain(columns).collect();
        let extra =
            ((width - padded(&fit.stubs) - padded(&fit.columns[part.clone()])) / all.len() as f64).clamp(0.0, 16.0);
        let next = |x: &mut f64, (width, align): (f64, Align)| {
            Some((std::mem::replace(x, *x + width + extra + 2.0 * PAD) + PAD, width + extra, align))
        };
        Self(all.into_iter().scan(0.0, next).collect())
    }

    fn width(&self) -> f64 {
        self.0.last().map_or(0.0, |(left, width, _)| left + width + PAD)
    }

    /// Headings stand at the foot of their row, and other text at the top.
    fn row<'a>(&self, texts: impl Iterator<Item = &'a str>, font: Font, shade: Option<RGBColor>) -> Drawing {
        let cells: Vec<_> = texts.zip(&self.0).map(|(text, (_, width, _))| font.wrap(text, *width)).collect();
        let tallest = cells.iter().map(Vec::len).max().unwrap_or(1);
        let mut row = Drawing::blank(self.width(), tallest as f64 * font.line_height() + 2.0 * ROW_PAD);
        if let Some(shade) = shade {
            row.fill(Area::between((0.0, 0.0), (row.width, row.height)).outline(), shade, 1.0);
        }
        for (lines, &(left, width, align)) in cells.iter().zip(&self.0) {
            let top = ROW_PAD + if font.is_bold { (tallest - lines.len()) as f64 * font.line_height() } else { 0.0 };
            row.text_lines(lines, (if align == Align::Left { left } else { left + width }, top), font, align);
        }
        row
    }

    fn rule(&self, from: f64, weight: f64) -> Drawing {
        let mut rule = Drawing::blank(self.width(), weight);
        rule.line([(from, weight / 2.0), (self.width(), weight / 2.0)], BLACK, weight);
        rule
    }

    fn header(&self, table: &Table, part: &Range<usize>) -> Drawing {
        let mut header = self.rule(0.0, 0.8);
        if let Some(span) = &table.span {
            let left = self.0[table.stubs.len()].0 - PAD;
            let lines = HEADING.wrap(span, (self.width() - left).max(HEADING.longest_word(span).min(self.width())));
            let mut row = Drawing::blank(self.width(), lines.len() as f64 * HEADING.line_height() + 2.0 * ROW_PAD);
            let centre = ((left + row.width) / 2.0).min(row.width - HEADING.widest(&lines) / 2.0);
            row.text_lines(&lines, (centre, ROW_PAD), HEADING, Align::Centre);
            header = header.above(row).above(self.rule(left, 0.3));
        }
        let headings = table.stubs.iter().chain(&table.columns[part.clone()]).map(String::as_str);
        header.above(self.row(headings, HEADING, None)).above(self.rule(0.0, 0.5))
    }
}

pub fn blocks(table: &Table, fit: &Fit, width: f64, ink: Ink) -> Vec<Block> {
    let block = |part: &Range<usize>| {
        let ruler = Ruler::new(table, fit, part, width);
        let (mut rows, mut first_rows, mut band, mut joined) = (Vec::<Drawing>::new(), Vec::new(), 0, 0);
        for (index, row) in table.rows.iter().enumerate() {
            let fresh = table.fresh_labels(index);
            // Rows that share all but their last label are shaded, or ruled off, as one band.
            let starts_band = index > 0 && (fresh.len() == 1 || !fresh[fresh.len() - 2].is_empty());
            band += usize::from(starts_band);
            let shade = (ink == Ink::Colour && band % 2 == 1).then_some(RGBColor(237, 242, 247));
            let entries = || row.entries[part.clone()].iter().map(|entry| entry.text());
            let mut drawn = ruler.row(fresh.iter().copied().chain(entries()), LABEL, shade);
            if ink == Ink::Mono && starts_band && (fresh.len() > 1 || band % 5 == 0) {
                drawn.line([(0.0, 0.0), (drawn.width, 0.0)], BLACK, 0.2);
            }
            if fresh.len() == 1 {
                rows.push(drawn);
            } else if index > 0 && !starts_band && joined < MOST_JOINED {
                joined += 1;
                for last in [rows.last_mut(), first_rows.last_mut()].into_iter().flatten() {
                    *last = std::mem::take(last).above(drawn.clone());
                }
            } else {
                joined = 1;
                rows.push(drawn);
                first_rows.push(ruler.row(row.labels.iter().map(String::as_str).chain(entries()), LABEL, shade));
            }
        }
        Block { header: ruler.header(table, part), first_rows, footer: vec![ruler.rule(0.0, 0.8)], ..Block::of(rows) }
    };
    super::framed(fit.parts.iter().map(block).collect(), &table.title, &table.notes, width)
}
