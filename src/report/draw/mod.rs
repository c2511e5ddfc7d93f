//! Tables and charts as pictures. Everything is laid out in points from measured text, drawn once as SVG, and
//! rendered from that.

mod bars;
mod booklet;
mod canvas;
mod fit;
mod font;
mod frame;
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
pub use fit::Fit;
pub use font::missing_characters;
pub use pens::Ink;
pub use render::pdf;

use self::frame::{chart_panels, footnote, table_panels};
use self::pages::Pages;
use super::figure::{Chart, Table};

/// Five and a half inches: the width of a chart that stands alone.
const CHART_WIDTH: f64 = 396.0;
const MARGIN: f64 = 8.0;
/// The most that one picture of a table may take: an A4 page within its margins.
const TABLE_WIDTH: f64 = 520.0;
const TABLE_HEIGHT: f64 = 760.0;

fn with_margin(content: Drawing) -> Drawing {
    let mut page = Drawing::blank(content.width + 2.0 * MARGIN, content.height + 2.0 * MARGIN);
    page.place(content, (MARGIN, MARGIN));
    page
}

pub fn chart(chart: &Chart, ink: Ink) -> Drawing {
    let mut pages = Pages::new(CHART_WIDTH - 2.0 * MARGIN, f64::INFINITY);
    pages.add(chart_panels(chart, pages.width, ink));
    with_margin(pages.finish().swap_remove(0))
}

/// One picture, or several if the table is too large for a page.
pub fn table(table: &Table, ink: Ink) -> Vec<Drawing> {
    let fit = Fit::new(table, TABLE_WIDTH);
    let mut pages = Pages::new(fit.width().max(220.0), TABLE_HEIGHT);
    pages.add(table_panels(table, &fit, pages.width, ink));
    let (width, mut pictures) = (pages.width, pages.finish());
    // Each picture may be placed alone, so each carries the footnote.
    for picture in pictures.iter_mut().rev().skip(1) {
        *picture = footnote(&table.notes, width).fold(std::mem::take(picture), Drawing::above);
    }
    pictures.into_iter().map(with_margin).collect()
}
