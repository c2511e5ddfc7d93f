//! Puts a title above a table or chart, and its footnote below.

use super::canvas::Drawing;
use super::fit::Fit;
use super::font::{NOTE, TITLE};
use super::pages::Panel;
use super::pens::Look;
use super::{bars, heatmap, lines, map, table};
use crate::report::figure::{Body, Chart, PlotStyle, Table};

pub fn footnote(notes: &[String], width: f64) -> impl Iterator<Item = Drawing> {
    [Drawing::blank(width, 3.0)].into_iter().chain(notes.iter().flat_map(move |note| Drawing::lines(note, NOTE, width)))
}

pub fn framed(mut panels: Vec<Panel>, title: &str, notes: &[String], width: f64) -> Vec<Panel> {
    let heading = |text: &str| {
        if text.is_empty() { Drawing::default() } else { Drawing::paragraph(text, TITLE, width).padded(4.0) }
    };
    for (index, panel) in panels.iter_mut().enumerate() {
        panel.continued = heading(&format!("{title} (continued)"));
        panel.title = if index == 0 { heading(title) } else { panel.continued.clone() };
    }
    if let Some(last) = panels.last_mut() {
        last.footer.extend(footnote(notes, width));
    }
    panels
}

pub fn chart_panels(chart: &Chart, look: Look) -> Vec<Panel> {
    let table = &chart.table;
    let mut notes = chart.table.notes.clone();
    let panel = match &chart.body {
        Body::Map(field) => map::draw(field, look.width * look.stretch.min(1.0), look.ink, &mut notes),
        Body::Plot(plot) => match plot.style {
            PlotStyle::Lines => lines::draw(table, plot, look, &mut notes),
            PlotStyle::Bars | PlotStyle::Stacked => bars::draw(table, plot, look, &mut notes),
            PlotStyle::Heatmap => heatmap::draw(table, plot, look, &mut notes),
        },
    };
    framed(vec![panel], &table.title, &notes, look.width)
}

pub fn table_panels(table: &Table, fit: &Fit, look: Look) -> Vec<Panel> {
    let panels = fit.parts.iter().map(|part| table::draw(table, fit, part, look)).collect();
    framed(panels, &table.title, &table.notes, look.width)
}
