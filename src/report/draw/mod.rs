//! Tables, charts and articles as pictures. Everything is laid out in points from measured text, as a `Drawing`, and
//! each format is made from that.

mod bars;
mod booklet;
mod canvas;
mod fit;
mod fitting;
mod font;
mod frame;
mod heatmap;
mod hyphens;
mod insets;
mod legend;
mod line_labels;
mod lines;
mod map;
mod pages;
mod pens;
mod plain_table;
mod plane;
mod printing;
mod prose;
mod recorder;
mod render;
mod rich;
mod scale;
mod table;
mod text;
mod upright;

pub use canvas::Drawing;
pub use fit::Fit;
pub use font::missing_characters;
pub use pens::Ink;
pub use printing::{Paper, Printing};
pub use render::{pdf, pdf_by};
pub use rich::pixels;

use self::frame::{chart_panels, footnote, table_panels};
use self::pages::{Pages, Placeable};
use self::pens::Look;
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
    chart_of_width(chart, CHART_WIDTH, ink)
}

pub fn chart_of_width(chart: &Chart, width: f64, ink: Ink) -> Drawing {
    let look = Look { width: width - 2.0 * MARGIN, ink, stretch: 1.0 };
    with_margin(Drawing { width: look.width, ..chart_panels(chart, look).remove(0).whole() })
}

/// One picture, or several if the table is too large for a page.
pub fn table(table: &Table, ink: Ink) -> Vec<Drawing> {
    let fit = Fit::new(table, TABLE_WIDTH);
    let width = fit.width().max(220.0);
    let mut pages = Pages::new(width, TABLE_HEIGHT, Vec::new());
    pages.fix(Placeable::new(|_| table_panels(table, &fit, Look { width, ink, stretch: 1.0 })));
    let mut pictures = pages.finish();
    // Each picture may be placed alone, so each carries the footnote.
    for picture in pictures.iter_mut().rev().skip(1) {
        *picture = footnote(&table.notes, width).fold(std::mem::take(picture), Drawing::above);
    }
    pictures.into_iter().map(with_margin).collect()
}
