//! Fits a table to a width.

use std::ops::Range;

use super::font::{HEADING, LABEL};
use crate::report::figure::Table;

/// Space on each side of a cell's text.
pub const PAD: f64 = 3.5;

/// The widths of a table's columns, without their padding, and the parts into which a wide table splits.
pub struct Fit {
    pub stubs: Vec<f64>,
    pub columns: Vec<f64>,
    pub parts: Vec<Range<usize>>,
}

/// The widths that a column would like.
struct Need {
    /// At which it still reads well.
    least: f64,
    /// At which nothing in it wraps.
    ideal: f64,
}

impl Need {
    fn new<'a>(heading: &str, texts: impl Iterator<Item = &'a str>, is_wordy: bool) -> Self {
        let mut least = HEADING.longest_word(heading).max(HEADING.width(heading) / 4.0).min(90.0);
        let mut ideal = HEADING.width(heading);
        for text in texts {
            let width = LABEL.width(text);
            least = least.max(if is_wordy { LABEL.longest_word(text).max(width / 3.0).min(90.0) } else { width });
            ideal = ideal.max(width);
        }
        Self { least, ideal: ideal.min(220.0).max(least) }
    }
}

pub fn padded(widths: &[f64]) -> f64 {
    widths.iter().map(|width| width + 2.0 * PAD).sum()
}

/// Shares out `spare` among columns, in proportion to what each lacks of its ideal.
fn widen(widths: &mut [f64], needs: &[Need], spare: f64) {
    let spare = spare.max(0.0);
    let wanted: f64 = needs.iter().zip(widths.iter()).map(|(need, width)| need.ideal - width).sum();
    let share = if wanted > spare { spare / wanted } else { 1.0 };
    for (width, need) in widths.iter_mut().zip(needs) {
        *width += share * (need.ideal - *width);
    }
}

impl Fit {
    pub fn new(table: &Table, width: f64) -> Self {
        let mut stub_needs = Vec::new();
        let mut column_needs = Vec::new();
        for (index, heading) in table.stubs.iter().enumerate() {
            stub_needs.push(Need::new(heading, table.rows.iter().map(|row| row.labels[index].as_str()), true));
        }
        let group_size = table.grouping.as_ref().map_or(1, |grouping| grouping.members.len());
        for index in 0..table.columns.len() {
            let texts = table.rows.iter().map(|row| row.entries[index].text());
            let mut need = Need::new(table.heading(index), texts, table.is_wordy(index));
            if let Some(grouping) = &table.grouping {
                let share = HEADING.longest_word(&grouping.groups[index / group_size]).min(120.0) / group_size as f64;
                need = Need { least: need.least.max(share), ideal: need.ideal.max(share) };
            }
            column_needs.push(need);
        }
        let least = |needs: &[Need]| needs.iter().map(|need| need.least).collect();
        let mut fit = Self { stubs: least(&stub_needs), columns: least(&column_needs), parts: Vec::new() };
        fit.squeeze_stubs(width);

        // As few parts as can be, and those as even as can be.
        let groups = (0..table.columns.len()).step_by(group_size);
        let do_groups_fit = groups.into_iter().all(|first| fit.width_of(first..first + group_size) <= width);
        let step = if do_groups_fit { group_size } else { 1 };
        let fewest = fit.split(usize::MAX, step, width);
        let even = fit.split(table.columns.len().div_ceil(fewest.len().max(1)), step, width);
        fit.parts = if even.len() == fewest.len() { even } else { fewest };

        // What is left over goes to unwrapping text: labels first, then the rest.
        let spare = width - fit.width();
        widen(&mut fit.stubs, &stub_needs, spare);
        let spare = width - fit.width();
        widen(&mut fit.columns, &column_needs, spare);
        fit
    }

    /// Labels give way until the widest column fits beside them.
    fn squeeze_stubs(&mut self, width: f64) {
        let widest_column = self.columns.iter().copied().fold(0.0, f64::max);
        let room = width - widest_column - 2.0 * PAD * (self.stubs.len() + 1) as f64;
        let squeeze = (room / self.stubs.iter().sum::<f64>()).clamp(0.05, 1.0);
        for stub in &mut self.stubs {
            *stub *= squeeze;
        }
    }

    /// Each run of `step` columns stays together.
    fn split(&self, most_columns: usize, step: usize, width: f64) -> Vec<Range<usize>> {
        let mut parts: Vec<Range<usize>> = Vec::new();
        for column in (0..self.columns.len()).step_by(step) {
            match parts.last_mut() {
                Some(part) if part.len() < most_columns && self.width_of(part.start..column + step) <= width => {
                    part.end += step
                }
                _ => parts.push(column..column + step),
            }
        }
        parts
    }

    /// Of the labels with these columns.
    fn width_of(&self, columns: Range<usize>) -> f64 {
        padded(&self.stubs) + padded(&self.columns[columns])
    }

    /// Of the widest part.
    pub fn width(&self) -> f64 {
        self.parts.iter().map(|part| self.width_of(part.clone())).fold(0.0, f64::max)
    }

    /// The lines of text that a row takes in one part.
    pub fn lines_in(&self, table: &Table, row: usize, part: &Range<usize>) -> usize {
        let row = &table.rows[row];
        let mut lines = 1;
        for (label, &width) in row.labels.iter().zip(&self.stubs) {
            lines = lines.max(LABEL.wrap(label, width).len());
        }
        for column in part.clone() {
            lines = lines.max(LABEL.wrap(row.entries[column].text(), self.columns[column]).len());
        }
        lines
    }
}
