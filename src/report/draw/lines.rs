//! Line charts.

use super::canvas::{Align, Area, BLACK, Drawing};
use super::font::LABEL;
use super::legend::{self, SAMPLE_WIDTH};
use super::line_labels::{Curve, EndLabels, along_lines};
use super::pages::Panel;
use super::pens::{Ink, Pen};
use super::scale::{Scale, SlotLabels, Tick, Upright, row_heading, row_names};
use crate::engine::Figure;
use crate::report::figure::{Plot, Table};
use crate::words::list;

const MOST_MARKERS: usize = 20;

/// For each series, the first that it cannot be told from on the page: often itself.
fn twins(all: &[Curve], frame: &Upright) -> Vec<usize> {
    let are_close = |pair: (&Option<Figure>, &Option<Figure>)| match pair {
        (Some(a), Some(b)) => (frame.y(a.value) - frame.y(b.value)).abs() < 1.0,
        (a, b) => a.is_none() && b.is_none(),
    };
    let first_like = |own: &Curve| all.iter().position(|other| other.iter().zip(own).all(are_close)).unwrap_or(0);
    all.iter().map(first_like).collect()
}

/// An empty chart.
struct Axes {
    drawing: Drawing,
    /// Where the points go, from left to right.
    xs: Vec<f64>,
}

impl Axes {
    fn along_numbers(positions: &[f64], table: &Table, frame: &Upright, width: f64, ink: Ink) -> Self {
        let Area { left, right, bottom, .. } = frame.area;
        let span = right - left;
        let inset = (Scale::of_positions(positions, span).widest_label() / 2.0 - 4.0).max(6.0);
        let scale = Scale::of_positions(positions, span - 2.0 * inset);
        let x = |value: f64| left + inset + scale.share(value) * (span - 2.0 * inset);
        let mut drawing = frame.draw(&row_heading(table), LABEL.line_height(), width, ink);
        for Tick { value, label } in &scale.ticks {
            drawing.line([(x(*value), bottom), (x(*value), bottom + 3.0)], BLACK, 0.5);
            drawing.text_lines(std::slice::from_ref(label), (x(*value), bottom + 4.0), LABEL, Align::Centre);
        }
        Self { drawing, xs: positions.iter().map(|&position| x(position)).collect() }
    }

    fn along_names(table: &Table, frame: &Upright, width: f64, ink: Ink, notes: &mut Vec<String>) -> Self {
        let Area { left, right, bottom, .. } = frame.area;
        let slot = (right - left) / table.rows.len() as f64;
        let labels = SlotLabels::new(&row_names(table), slot);
        let mut drawing = frame.draw(&row_heading(table), labels.height(), width, ink);
        labels.draw(&mut drawing, left, slot, bottom + 4.0);
        notes.splice(0..0, labels.key);
        Self { drawing, xs: (0..table.rows.len()).map(|row| left + (row as f64 + 0.5) * slot).collect() }
    }
}

pub fn draw(table: &Table, plot: &Plot, width: f64, ink: Ink, notes: &mut Vec<String>) -> Panel {
    let mut order = Vec::from_iter(0..table.rows.len());
    if let Some(positions) = &plot.positions {
        order.sort_by(|&a, &b| positions[a].total_cmp(&positions[b]));
    }
    let mut all: Vec<Curve> = Vec::new();
    for column in 0..table.columns.len() {
        all.push(order.iter().map(|&row| table.rows[row].entries[column].figure()).collect());
    }
    let extremes = all.iter().flatten().flatten().map(|figure| figure.furthest_from_zero());
    let mut frame = Upright::new(Scale::of_values(extremes, plot.unit, 6.0), &plot.value_label, width);
    let end_labels = if all.len() > 1 { EndLabels::new(table, &all, &frame, 0.24 * width) } else { None };
    frame.area.right -= end_labels.as_ref().map_or(0.0, EndLabels::room);

    let Axes { mut drawing, xs } = match &plot.positions {
        Some(positions) => {
            let sorted: Vec<_> = order.iter().map(|&row| positions[row]).collect();
            Axes::along_numbers(&sorted, table, &frame, width, ink)
        }
        None => Axes::along_names(table, &frame, width, ink, notes),
    };

    let twins = twins(&all, &frame);
    let pens: Vec<_> =
        (0..all.len()).map(|series| Pen { ink, series, hides_another: twins[series] != series }).collect();
    for (series, pen) in all.iter().zip(&pens) {
        draw_series(&mut drawing, &frame, &xs, series, *pen);
    }
    for (index, (series, pen)) in all.iter().zip(&pens).enumerate() {
        // Lines that coincide take turns to show their markers.
        let sharers: Vec<_> = (0..all.len()).filter(|&other| twins[other] == twins[index]).collect();
        let every = xs.len().div_ceil(MOST_MARKERS);
        let turn = sharers.iter().position(|&other| other == index).unwrap_or(0);
        let is_wanted = all.len() > 1 && (ink == Ink::Mono || all.len() > 8) || every == 1;
        for (point, figure) in series.iter().enumerate() {
            let Some(figure) = figure else { continue };
            let is_alone =
                [point.wrapping_sub(1), point + 1].iter().all(|&next| series.get(next).is_none_or(Option::is_none));
            if is_alone || (is_wanted && point % (every * sharers.len()) == turn * every) {
                pen.marker(&mut drawing, (xs[point], frame.y(figure.value)));
            }
        }
        if turn == 1 && series.iter().any(Option::is_some) {
            notes.push(format!(
                "These lines coincide: {}.",
                list(sharers.iter().map(|&other| &table.columns[other]), "and")
            ));
        }
    }
    if all.iter().flatten().flatten().any(|figure| figure.interval().is_some()) {
        notes.push("Bands, where wide enough to see, are 95% intervals.".into());
    }

    let mut footer = Vec::new();
    if let Some(labels) = end_labels {
        let mut ends = Vec::new();
        for curve in &all {
            if let (Some(&x), Some(Some(figure))) = (xs.last(), curve.last()) {
                ends.push((x, frame.y(figure.value)));
            }
        }
        labels.draw(&mut drawing, &ends, &pens);
    } else if all.len() > 1 {
        if ink == Ink::Mono {
            along_lines(&mut drawing, &frame, &xs, &all, &table.columns);
        }
        footer = legend::rows(table.span.as_deref(), &table.columns, width, |drawing, series, (x, y)| {
            pens[series].stroke(drawing, &[(x - SAMPLE_WIDTH / 2.0, y), (x + SAMPLE_WIDTH / 2.0, y)]);
            pens[series].marker(drawing, (x, y));
        });
    }
    Panel { footer, ..Panel::of(vec![drawing]) }
}

fn draw_series(drawing: &mut Drawing, frame: &Upright, xs: &[f64], series: &Curve, pen: Pen) {
    let points: Vec<_> = xs.iter().zip(series).map(|(&x, figure)| figure.map(|figure| (x, figure))).collect();
    for run in points.split(Option::is_none).filter(|run| !run.is_empty()) {
        let edge = |of: fn(Figure) -> f64| run.iter().flatten().map(move |&(x, figure)| (x, frame.y(of(figure))));
        if run.iter().flatten().any(|(_, figure)| figure.interval().is_some()) {
            let band: Vec<_> = edge(|figure| figure.range().1).chain(edge(|figure| figure.range().0).rev()).collect();
            if run.len() == 1 { drawing.line(band, pen.colour(), 0.6) } else { drawing.fill(band, pen.colour(), 0.2) }
        }
        pen.stroke(drawing, &edge(|figure| figure.value).collect::<Vec<_>>());
    }
}
