//! Bar charts, grouped or stacked. They lie on their side when the names are too long to stand under them.

use super::canvas::{Align, Area, BLACK, Drawing, Spot, WHITE};
use super::font::{LABEL, NOTE};
use super::legend;
use super::pages::Panel;
use super::pens::{Ink, Pen};
use super::scale::{Scale, SlotLabels, Tick, Upright, row_heading, row_names};
use crate::report::figure::{Plot, PlotStyle, Row, Table};

/// The share of its slot that a row's bars fill.
const FILL: f64 = 0.78;

struct Bar<'a> {
    series: usize,
    /// Its place among the bars that stand side by side.
    lane: usize,
    from: f64,
    to: f64,
    /// The ends of its interval.
    range: Option<(f64, f64)>,
    text: &'a str,
    is_dash: bool,
}

fn bars_of(row: &Row, style: PlotStyle) -> Vec<Bar<'_>> {
    let (mut above, mut below, mut bars) = (0.0, 0.0, Vec::new());
    for (series, entry) in row.entries.iter().enumerate() {
        let (figure, is_stacked) = (entry.figure(), style == PlotStyle::Stacked);
        let value = figure.map_or(0.0, |figure| figure.value);
        let end = if value < 0.0 { &mut below } else { &mut above };
        let from = if is_stacked { std::mem::replace(end, *end + value) } else { 0.0 };
        let range = figure.filter(|figure| !is_stacked && figure.interval().is_some()).map(|figure| figure.range());
        let lane = if is_stacked { 0 } else { series };
        bars.push(Bar { series, lane, from, to: from + value, range, text: entry.text(), is_dash: figure.is_none() });
    }
    if style == PlotStyle::Stacked {
        let is_all_dashes = bars.iter().all(|bar| bar.is_dash);
        bars.retain(|bar| !bar.is_dash || (is_all_dashes && bar.series == 0));
    }
    bars
}

impl Bar<'_> {
    fn far_end(&self) -> f64 {
        self.range.map_or(self.to, |range| range.1).max(0.0)
    }

    /// `spot` maps a distance across the bar, from -1 to 1, and a value to the page.
    fn draw(&self, drawing: &mut Drawing, ink: Ink, spot: impl Fn(f64, f64) -> Spot) -> Area {
        let area = Area::between(spot(-1.0, self.from), spot(1.0, self.to));
        if self.from != self.to {
            Pen::new(ink, self.series).bar(drawing, area);
        }
        let is_seen = |&(low, high): &(f64, f64)| {
            let (a, b) = (spot(0.0, low), spot(0.0, high));
            (a.0 - b.0).abs() + (a.1 - b.1).abs() > 1.0
        };
        if let Some((low, high)) = self.range.filter(is_seen) {
            for (colour, width) in [(WHITE, 1.4), (BLACK, 0.6)] {
                drawing.line([spot(0.0, low), spot(0.0, high)], colour, width);
                for end in [low, high] {
                    drawing.line([spot(-0.4, end), spot(0.4, end)], colour, width);
                }
            }
        }
        area
    }

    /// Writes the value inside one part of a stack, if there is room.
    fn label_inside(&self, drawing: &mut Drawing, area: Area) {
        let (x, y, half) =
            ((area.left + area.right) / 2.0, (area.top + area.bottom) / 2.0, NOTE.width(self.text) / 2.0 + 1.0);
        if area.right - area.left >= 2.0 * half + 2.0 && area.bottom - area.top >= 11.0 {
            drawing.fill(Area::between((x - half, y - 4.2), (x + half, y + 4.2)).outline(), WHITE, 1.0);
            drawing.text(self.text, (x, y), NOTE, Align::Centre);
        }
    }
}

struct Layout<'a> {
    table: &'a Table,
    plot: &'a Plot,
    rows: Vec<Vec<Bar<'a>>>,
    lanes: f64,
    width: f64,
    ink: Ink,
}

pub fn draw(table: &Table, plot: &Plot, width: f64, ink: Ink, notes: &mut Vec<String>) -> Panel {
    let rows = table.rows.iter().map(|row| bars_of(row, plot.style)).collect();
    let lanes = if plot.style == PlotStyle::Stacked { 1.0 } else { table.columns.len() as f64 };
    let layout = Layout { table, plot, rows, lanes, width, ink };
    let mut panel = layout.upright().unwrap_or_else(|| layout.sideways());
    if layout.rows.iter().flatten().any(|bar| bar.range.is_some()) {
        notes.push("Whiskers, where long enough to see, are 95% intervals.".into());
    }
    if table.columns.len() > 1 {
        panel.footer = legend::rows(table.span.as_deref(), &table.columns, width, |drawing, series, (x, y)| {
            Pen::new(ink, series).bar(drawing, Area::between((x - 7.0, y - 4.0), (x + 10.0, y + 4.0)));
        });
    }
    panel
}

impl Layout<'_> {
    fn scale(&self, most_steps: f64) -> Scale {
        let mut ends = Vec::new();
        for bar in self.rows.iter().flatten() {
            ends.extend([bar.to, bar.far_end()]);
            if let Some((low, _)) = bar.range
                && bar.to < 0.0
            {
                ends.push(low);
            }
        }
        Scale::of_values(ends, self.plot.unit, most_steps)
    }

    fn widest_value(&self) -> f64 {
        NOTE.widest(self.rows.iter().flatten().map(|bar| bar.text))
    }

    /// `None` if the names do not fit under the bars.
    fn upright(&self) -> Option<Panel> {
        let frame = Upright::new(self.scale(6.0), &self.plot.value_label, self.width);
        let slot = (frame.area.right - frame.area.left) / self.rows.len().max(1) as f64;
        let labels = SlotLabels::new(&row_names(self.table), slot);
        if !labels.key.is_empty() {
            return None;
        }
        let mut drawing = frame.draw(&row_heading(self.table), labels.height(), self.width, self.ink);
        labels.draw(&mut drawing, frame.area.left, slot, frame.area.bottom + 4.0);
        let lane = (slot * FILL / self.lanes).min(46.0);
        let has_room = self.widest_value() + 1.0 <= if self.lanes == 1.0 { slot } else { lane };
        for (bars, index) in self.rows.iter().zip(0..) {
            for bar in bars {
                let x = frame.area.left
                    + (f64::from(index) + 0.5) * slot
                    + (bar.lane as f64 + 0.5 - self.lanes / 2.0) * lane;
                let area = bar.draw(&mut drawing, self.ink, |across, value| (x + across * lane * 0.47, frame.y(value)));
                if self.plot.style == PlotStyle::Stacked && !bar.is_dash {
                    bar.label_inside(&mut drawing, area);
                } else if has_room || (bar.is_dash && lane >= 4.0) {
                    let (y, half) = (frame.y(bar.far_end()) - 6.0, NOTE.width(bar.text) / 2.0);
                    drawing.fill(Area::between((x - half, y - 3.5), (x + half, y + 3.5)).outline(), WHITE, 1.0);
                    drawing.text(bar.text, (x, y), NOTE, Align::Centre);
                }
            }
        }
        Some(Panel::of(vec![drawing]))
    }

    fn sideways(&self) -> Panel {
        let (names, is_stacked) = (row_names(self.table), self.plot.style == PlotStyle::Stacked);
        let left = LABEL.widest(&names).min(0.4 * self.width) + 6.0;
        let label_room = self.scale(5.0).widest_label();
        let right =
            self.width - if is_stacked { label_room / 2.0 } else { (self.widest_value() + 4.0).max(label_room / 2.0) };
        let scale = self.scale(((right - left) / (label_room + 12.0)).clamp(1.0, 5.0));
        let x = |value: f64| left + scale.share(value) * (right - left);

        let heading = LABEL.wrap(&self.plot.value_label, right - left);
        let mut header = Drawing::blank(self.width, (heading.len() + 1) as f64 * LABEL.line_height() + 3.0);
        header.text_lines(&heading, ((left + right) / 2.0, 0.0), LABEL, Align::Centre);
        for Tick { value, label } in &scale.ticks {
            header.text(label, (x(*value), header.height - 7.0), LABEL, Align::Centre);
        }

        let lane = if is_stacked {
            15.0
        } else if self.lanes == 1.0 {
            12.0
        } else {
            9.0
        };
        let mut rows = Vec::new();
        for (bars, name) in self.rows.iter().zip(&names) {
            let lines = LABEL.wrap(name, left - 6.0);
            let text_height = lines.len() as f64 * LABEL.line_height();
            let mut row = Drawing::blank(self.width, text_height.max(lane * self.lanes) + 5.0);
            row.text_lines(&lines, (left - 6.0, (row.height - text_height) / 2.0), LABEL, Align::Right);
            for Tick { value, .. } in &scale.ticks {
                row.line(
                    [(x(*value), 0.0), (x(*value), row.height)],
                    if *value == 0.0 { BLACK } else { self.ink.grid() },
                    0.5,
                );
            }
            for bar in bars {
                let y = row.height / 2.0 + (bar.lane as f64 + 0.5 - self.lanes / 2.0) * lane;
                let area = bar.draw(&mut row, self.ink, |across, value| (x(value), y + across * lane * 0.46));
                if is_stacked && !bar.is_dash {
                    bar.label_inside(&mut row, area);
                } else {
                    let start = x(bar.far_end()) + 3.0;
                    row.fill(
                        Area::between((start, y - 3.5), (start + NOTE.width(bar.text), y + 3.5)).outline(),
                        WHITE,
                        1.0,
                    );
                    row.text(bar.text, (start, y), NOTE, Align::Left);
                }
            }
            rows.push(row);
        }
        Panel { header, ..Panel::of(rows) }
    }
}
