//! Bar charts, grouped or stacked. They lie on their side when the names are too long to stand under them.

use super::canvas::{Align, Area, BLACK, Drawing, Spot, WHITE};
use super::font::{LABEL, NOTE};
use super::legend;
use super::pages::Panel;
use super::pens::{Ink, Look, Pen};
use super::plane::{Datum, Plane};
use super::scale::{Scale, SlotLabels, row_heading, row_names};
use super::upright::Upright;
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
    let mut above = 0.0;
    let mut below = 0.0;
    let mut bars = Vec::new();
    for (series, entry) in row.entries.iter().enumerate() {
        let figure = entry.figure();
        let is_stacked = style == PlotStyle::Stacked;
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

    /// `datum` maps a distance across the bar, from -1 to 1, and a value to the plane.
    fn draw(&self, plane: &mut Plane, ink: Ink, datum: impl Fn(f64, f64) -> Datum) -> Area {
        let corners = [datum(-1.0, self.from), datum(1.0, self.to)];
        let area = Area::between(plane.spot(corners[0]), plane.spot(corners[1]));
        let pen = Pen::new(ink, self.series);
        if self.from != self.to {
            plane.block(corners, pen.fill());
            pen.hatch(&mut plane.by_hand(), area);
        }
        let is_seen = |&(low, high): &(f64, f64)| {
            let a = plane.spot(datum(0.0, low));
            let b = plane.spot(datum(0.0, high));
            (a.0 - b.0).abs() + (a.1 - b.1).abs() > 1.0
        };
        if let Some((low, high)) = self.range.filter(is_seen) {
            for (colour, width) in [(WHITE, 1.4), (BLACK, 0.6)] {
                plane.line([datum(0.0, low), datum(0.0, high)], colour, width, None);
                for end in [low, high] {
                    plane.line([datum(-0.4, end), datum(0.4, end)], colour, width, None);
                }
            }
        }
        area
    }

    /// Writes the value inside one part of a stack, if there is room.
    fn label_inside(&self, drawing: &mut Drawing, area: Area) {
        if area.right - area.left >= NOTE.width(self.text) + 6.0 && area.bottom - area.top >= 11.0 {
            let (x, y) = ((area.left + area.right) / 2.0, (area.top + area.bottom) / 2.0);
            // Hatching that came near would pass for a stroke of a digit.
            let half = NOTE.width(self.text) / 2.0 + 2.4;
            drawing.fill(Area::between((x - half, y - 5.0), (x + half, y + 5.0)).outline(), WHITE, 1.0);
            drawing.text(self.text, (x, y), NOTE, Align::Centre);
        }
    }
}

struct Layout<'a> {
    table: &'a Table,
    plot: &'a Plot,
    rows: Vec<Vec<Bar<'a>>>,
    lanes: f64,
    look: Look,
}

pub fn draw(table: &Table, plot: &Plot, look: Look, notes: &mut Vec<String>) -> Panel {
    let rows = table.rows.iter().map(|row| bars_of(row, plot.style)).collect();
    let lanes = if plot.style == PlotStyle::Stacked { 1.0 } else { table.columns.len() as f64 };
    let layout = Layout { table, plot, rows, lanes, look };
    let mut panel = layout.upright().unwrap_or_else(|| layout.sideways());
    if layout.rows.iter().flatten().any(|bar| bar.range.is_some()) {
        notes.push("Whiskers, where long enough to see, are 95% intervals.".into());
    }
    if table.columns.len() > 1 {
        // Beside others, a bar of no length still has its place, and its figure.
        let is_seen = |bar: &Bar| if plot.style == PlotStyle::Stacked { bar.from != bar.to } else { !bar.is_dash };
        let is_drawn = |series| layout.rows.iter().flatten().any(|bar| bar.series == series && is_seen(bar));
        let heading = table.span.as_deref();
        panel.footer = legend::rows(heading, &table.columns, is_drawn, look.width, |drawing, series, (x, y)| {
            let pen = Pen::new(look.ink, series);
            let area = Area::between((x - 7.0, y - 4.0), (x + 10.0, y + 4.0));
            drawing.fill(area.outline(), pen.fill(), 1.0);
            pen.hatch(drawing, area);
        });
    }
    panel
}

impl Layout<'_> {
    fn scale(&self, most_steps: usize) -> Scale {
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
        let frame = Upright::new(self.scale(6), &self.plot.value_label, self.look);
        let slot = frame.slot(self.rows.len());
        let labels = SlotLabels::new(&row_names(self.table), slot);
        if !labels.key.is_empty() {
            return None;
        }
        let mut plane = frame.plane_of_slots(&labels, &row_heading(self.table), self.look);
        // As a share of a slot.
        let lane = (FILL / self.lanes).min(46.0 / slot);
        let has_room = self.widest_value() + 1.0 <= if self.lanes == 1.0 { slot } else { lane * slot };
        for (bars, index) in self.rows.iter().zip(0..) {
            for bar in bars {
                let middle = f64::from(index) + 0.5 + (bar.lane as f64 + 0.5 - self.lanes / 2.0) * lane;
                let area = bar.draw(&mut plane, self.look.ink, |across, value| (middle + across * lane * 0.47, value));
                let (x, end) = plane.spot((middle, bar.far_end()));
                if self.plot.style == PlotStyle::Stacked && !bar.is_dash {
                    bar.label_inside(&mut plane.by_hand(), area);
                } else if has_room || (bar.is_dash && lane * slot >= 4.0) {
                    write_on_white(&mut plane.by_hand(), bar.text, (x, end - 6.0));
                }
            }
        }
        Some(Panel::of(vec![plane.finish()]))
    }

    fn sideways(&self) -> Panel {
        let Look { width, ink, stretch } = self.look;
        let names = row_names(self.table);
        let is_stacked = self.plot.style == PlotStyle::Stacked;
        let left = LABEL.widest(&names).min(0.4 * width) + 6.0;
        let label_room = self.scale(5).widest_label();
        let right =
            width - if is_stacked { label_room / 2.0 } else { (self.widest_value() + 4.0).max(label_room / 2.0) };
        let scale = self.scale((((right - left) / (label_room + 12.0)) as usize).clamp(1, 6));

        let heading = LABEL.wrap(&self.plot.value_label, right - left);
        let mut header = Drawing::blank(width, (heading.len() + 1) as f64 * LABEL.line_height() + 3.0);
        header.text_lines(&heading, ((left + right) / 2.0, 0.0), LABEL, Align::Centre);
        for &value in &scale.ticks {
            let at = (scale.place(value, left, right), header.height - 7.0);
            header.text(&scale.label(value), at, LABEL, Align::Centre);
        }

        let usual_lane = match (is_stacked, self.lanes) {
            (true, _) => 15.0,
            (false, 1.0) => 12.0,
            _ => 9.0,
        };
        let lane = usual_lane * stretch.max(0.9);
        let mut rows = Vec::new();
        // Each row is a plane of its own, so that a page can end between any two.
        for (bars, name) in self.rows.iter().zip(&names) {
            let lines = LABEL.wrap(name, left - 6.0);
            let text_height = lines.len() as f64 * LABEL.line_height();
            let height = text_height.max(lane * self.lanes) + 5.0;
            let area = Area { left, top: 0.0, right, bottom: height };
            let up = Scale::unmarked(0.0..height);
            let mut plane = Plane::new(Drawing::blank(width, height), area, scale.clone(), up);
            plane.by_hand().text_lines(&lines, (left - 6.0, (height - text_height) / 2.0), LABEL, Align::Right);
            plane.rule_down(ink);
            for bar in bars {
                let middle = height / 2.0 - (bar.lane as f64 + 0.5 - self.lanes / 2.0) * lane;
                let area = bar.draw(&mut plane, ink, |across, value| (value, middle + across * lane * 0.46));
                let (end, y) = plane.spot((bar.far_end(), middle));
                if is_stacked && !bar.is_dash {
                    bar.label_inside(&mut plane.by_hand(), area);
                } else {
                    write_on_white(&mut plane.by_hand(), bar.text, (end + 3.0 + NOTE.width(bar.text) / 2.0, y));
                }
            }
            rows.push(plane.finish());
        }
        Panel { header, ..Panel::of(rows) }
    }
}

/// The white keeps the grid out of the figure.
fn write_on_white(drawing: &mut Drawing, text: &str, (x, y): Spot) {
    let half = NOTE.width(text) / 2.0 + 0.7;
    drawing.fill(Area::between((x - half, y - 3.8), (x + half, y + 3.8)).outline(), WHITE, 1.0);
    drawing.text(text, (x, y), NOTE, Align::Centre);
}
