//! Tables and charts as pictures. Everything is laid out in points from measured text, drawn once as SVG, and
//! rendered from that.

mod bars;
mod booklet;
mod canvas;
mod font;
mod heatmap;
mod legend;
mod line_labels;
mod lines;
mod map;
mod pages;
mod pens;
mod render;
mod scale;
mod table;

pub use booklet::{Booklet, Paper};
pub use canvas::Drawing;
pub use font::has_glyph;
pub use pens::Ink;
pub use render::pdf;
pub use table::Fit;

use self::font::{NOTE, TITLE};
use self::pages::{Block, Pages};
use super::chart::{Body, Style};
use super::{Chart, Table};

/// Five and a half inches: the width of a chart that stands alone.
const CHART_WIDTH: f64 = 396.0;
const MARGIN: f64 = 8.0;
/// The most that one picture of a table may take: an A4 page within its margins.
const TABLE_PAGE: (f64, f64) = (520.0, 760.0);

fn footnote(notes: &[String], width: f64) -> impl Iterator<Item = Drawing> {
    [Drawing::blank(width, 4.0)].into_iter().chain(notes.iter().flat_map(move |note| Drawing::lines(note, NOTE, width)))
}

/// Gives a figure its title and footnote.
fn framed(mut blocks: Vec<Block>, title: &str, notes: &[String], width: f64) -> Vec<Block> {
    let heading = |text: &str| Drawing::paragraph(text, TITLE, width).padded(5.0);
    for (index, block) in blocks.iter_mut().enumerate() {
        block.continued = heading(&format!("{title} (continued)"));
        block.title = if index == 0 { heading(title) } else { block.continued.clone() };
    }
    if let Some(last) = blocks.last_mut() {
        last.footer.extend(footnote(notes, width));
    }
    blocks
}

fn chart_blocks(chart: &Chart, width: f64, ink: Ink) -> Vec<Block> {
    let (table, mut notes) = (&chart.table, chart.table.notes.clone());
    let block = match &chart.body {
        Body::Map(field) => map::draw(field, width, ink),
        Body::Plot(plot) => match plot.style {
            Style::Lines => lines::draw(table, plot, width, ink, &mut notes),
            Style::Bars | Style::Stacked => bars::draw(table, plot, width, ink, &mut notes),
            Style::Heatmap => heatmap::draw(table, plot, width, ink, &mut notes),
        },
    };
    framed(vec![Block { is_chart: true, ..block }], &table.title, &notes, width)
}

fn with_margin(content: Drawing) -> Drawing {
    let mut page = Drawing::blank(content.width + 2.0 * MARGIN, content.height + 2.0 * MARGIN);
    page.place(content, (MARGIN, MARGIN));
    page
}

pub fn chart(chart: &Chart, ink: Ink) -> Drawing {
    let mut pages = Pages::new(CHART_WIDTH - 2.0 * MARGIN, f64::INFINITY);
    pages.add(chart_blocks(chart, pages.width, ink));
    with_margin(pages.finish().swap_remove(0))
}

/// One picture, or several if the table is too large for a page.
pub fn table(table: &Table, ink: Ink) -> Vec<Drawing> {
    let fit = Fit::new(table, TABLE_PAGE.0);
    let mut pages = Pages::new(fit.width().max(220.0), TABLE_PAGE.1);
    pages.add(table::blocks(table, &fit, pages.width, ink));
    let (width, mut pictures) = (pages.width, pages.finish());
    // Each picture may be placed alone, so each carries the footnote.
    for picture in pictures.iter_mut().rev().skip(1) {
        *picture = footnote(&table.notes, width).fold(std::mem::take(picture), Drawing::above);
    }
    pictures.into_iter().map(with_margin).collect()
}
