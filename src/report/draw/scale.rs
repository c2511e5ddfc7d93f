//! The axes of a chart.

use super::canvas::{Align, Area, BLACK, Drawing};
use super::font::LABEL;
use super::pens::Ink;
use crate::report::figure::Table;
use crate::report::figure::number::tick;
use crate::rules::Unit;

/// A range of numbers, and round ones to mark in it.
pub struct Scale {
    pub low: f64,
    pub high: f64,
    pub ticks: Vec<Tick>,
}

pub struct Tick {
    pub value: f64,
    pub label: String,
}

/// The smallest of 1, 2 and 5 times a power of ten that is at least `least`.
pub fn round_step(least: f64) -> f64 {
    let steps = (-12..20).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10f64.powi(power)));
    steps.into_iter().find(|&step| step >= least * (1.0 - 1e-9)).unwrap_or(least)
}

impl Scale {
    /// Takes in 0 and all of `values`, and ends on ticks.
    pub fn of_values(values: impl IntoIterator<Item = f64>, unit: Unit, most_steps: f64) -> Self {
        let (low, high) =
            values.into_iter().fold((0.0f64, 0.0f64), |(low, high), value| (low.min(value), high.max(value)));
        let high = match unit {
            Unit::YesNo if high == 0.0 || high > 0.5 => high.max(1.0),
            _ if high == low => 1.0,
            _ => high.max(low + 1e-9),
        };
        let step = round_step((high - low) / most_steps);
        let (first, last) = ((low / step + 1e-9).floor() as i64, (high / step - 1e-9).ceil() as i64);
        let label = |value: f64| if unit == Unit::YesNo { tick(100.0 * value) + "%" } else { tick(value) };
        let ticks =
            (first..=last).map(|index| index as f64 * step).map(|value| Tick { value, label: label(value) }).collect();
        Self { low: first as f64 * step, high: last as f64 * step, ticks }
    }

    /// Runs just from the least position to the greatest, with as many ticks as `length` has room for.
    pub fn of_positions(positions: &[f64], length: f64) -> Self {
        let mut sorted = positions.to_vec();
        sorted.sort_by(f64::total_cmp);
        let (low, high) = (sorted[0], sorted[sorted.len() - 1]);
        let room =
            |labels: &[f64]| (LABEL.widest(labels.iter().map(|&value| tick(value))) + 6.0) * (high - low) / length;
        let least_gap = room(&sorted[sorted.len().saturating_sub(3)..]).max(room(&[low]));
        if sorted.windows(2).any(|pair| pair[1] - pair[0] < least_gap) {
            let is_whole = sorted.iter().all(|value| value.fract() == 0.0);
            let step = round_step((1.6 * least_gap).max(if is_whole { 1.0 } else { 0.0 }));
            sorted =
                ((low / step).ceil() as i64..=(high / step).floor() as i64).map(|index| index as f64 * step).collect();
        }
        Self { low, high, ticks: sorted.into_iter().map(|value| Tick { value, label: tick(value) }).collect() }
    }

    /// How far along a value is, from 0 to 1.
    pub fn share(&self, value: f64) -> f64 {
        if self.high > self.low { ((value - self.low) / (self.high - self.low)).clamp(0.0, 1.0) } else { 0.5 }
    }

    pub fn widest_label(&self) -> f64 {
        LABEL.widest(self.ticks.iter().map(|tick| &tick.label))
    }
}

/// Labels for evenly spaced slots.
pub struct SlotLabels {
    /// Each label's lines; none for one that is skipped.
    pub lines: Vec<Vec<String>>,
    /// What the labels stand for, if the names were too long and were numbered.
    pub key: Vec<String>,
}

impl SlotLabels {
    pub fn new(names: &[String], slot: f64) -> Self {
        let wrapped: Vec<_> = names.iter().map(|name| LABEL.wrap(name, slot - 3.0)).collect();
        if names.iter().all(|name| LABEL.longest_word(name) <= slot - 3.0)
            && wrapped.iter().all(|lines| lines.len() <= 3)
        {
            return Self { lines: wrapped, key: Vec::new() };
        }
        let (mut labels, mut key) = (names.to_vec(), Vec::new());
        if names.iter().any(|name| name.parse::<f64>().is_err()) {
            labels = (1..=names.len()).map(|number| number.to_string()).collect();
            let meanings: Vec<_> = labels.iter().zip(names).map(|(label, name)| format!("{label}: {name}.")).collect();
            key.push(meanings.join(" "));
        }
        let every = round_step(((LABEL.widest(&labels) + 7.0) / slot).max(1.0));
        let is_round = |label: &String| label.parse::<f64>().is_ok_and(|number| number % every == 0.0);
        let first = labels.iter().take(every as usize).position(is_round).unwrap_or(0);
        let mut lines = Vec::new();
        for (index, label) in labels.into_iter().enumerate() {
            lines.push(if index % every as usize == first { vec![label] } else { Vec::new() });
        }
        Self { lines, key }
    }

    pub fn height(&self) -> f64 {
        self.lines.iter().map(Vec::len).max().unwrap_or(0) as f64 * LABEL.line_height()
    }

    pub fn draw(&self, drawing: &mut Drawing, left: f64, slot: f64, top: f64) {
        for (lines, index) in self.lines.iter().zip(0..) {
            let half = LABEL.widest(lines) / 2.0;
            let centre = (left + (f64::from(index) + 0.5) * slot).min(drawing.width - half);
            drawing.text_lines(lines, (centre, top), LABEL, Align::Centre);
        }
    }
}

pub fn row_names(table: &Table) -> Vec<String> {
    table.rows.iter().map(|row| row.labels.join(" · ")).collect()
}

/// What a chart's rows are, unless that goes without saying.
pub fn row_heading(table: &Table) -> String {
    let has_only_measures = table.stubs.len() == 1 && table.measure_stub.is_some();
    if has_only_measures { String::new() } else { table.stubs.join(" · ") }
}

/// The frame of a chart whose values run upward.
pub struct Upright {
    pub area: Area,
    pub scale: Scale,
    value_label: Vec<String>,
}

impl Upright {
    pub fn new(scale: Scale, value_label: &str, width: f64) -> Self {
        // On a half-size page, two charts should fit.
        let height = if width < 360.0 { 130.0 } else { (0.44 * width).min(190.0) };
        let value_label = LABEL.wrap(value_label, height);
        let left = value_label.len() as f64 * LABEL.line_height() + scale.widest_label() + 8.0;
        Self { area: Area { left, top: 12.0, right: width - 6.0, bottom: 12.0 + height }, scale, value_label }
    }

    pub fn y(&self, value: f64) -> f64 {
        self.area.bottom - self.scale.share(value) * (self.area.bottom - self.area.top)
    }

    /// The grid and the headings, with `label_height` left free under the plot.
    pub fn draw(&self, heading: &str, label_height: f64, width: f64, ink: Ink) -> Drawing {
        let Area { left, top, right, bottom } = self.area;
        let heading = if heading.is_empty() { Vec::new() } else { LABEL.wrap(heading, right - left) };
        let mut drawing =
            Drawing::blank(width, bottom + 8.0 + label_height + heading.len() as f64 * LABEL.line_height());
        for Tick { value, label } in &self.scale.ticks {
            let (y, colour) = (self.y(*value), if *value == 0.0 { BLACK } else { ink.grid() });
            drawing.line([(left, y), (right, y)], colour, 0.5);
            drawing.text(label, (left - 4.0, y), LABEL, Align::Right);
        }
        drawing.text_lines(&self.value_label, (0.0, (top + bottom) / 2.0), LABEL, Align::Up);
        drawing.text_lines(&heading, ((left + right) / 2.0, bottom + 7.0 + label_height), LABEL, Align::Centre);
        drawing
    }
}
