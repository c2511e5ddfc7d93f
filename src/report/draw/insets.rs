//! Figures as they stand among running text.

use parley::Alignment;
use plotters::style::RGBColor;

use super::canvas::{Area, BLACK, Drawing, Mark, OnPage};
use super::fit::Fit;
use super::font::Font;
use super::frame::{chart_panels, table_panels};
use super::pages::{Panel, Placeable};
use super::pens::{Ink, Look};
use super::rich::{RichText, Typesetting, pixels};
use super::text::Words;
use crate::report::figure::{Chart, Example, Inset, Picture, Piece, Placed, Width};

/// A small picture is not blown up past this coarseness.
const LEAST_DPI: f64 = 150.0;
/// As a share of the page's width.
const TALLEST_PICTURE: f64 = 0.75;
/// Tables and charts have words in them, which need this many points.
const NARROWEST: f64 = 144.0;
const LEAST_STRETCH: f64 = 0.55;
const CAPTION: Font = Font::serif(10.0).bold();
const EXAMPLE: Font = Font::serif(9.5);
const BOX_PAD: f64 = 7.0;

fn caption(pieces: &[Piece], width: f64, setting: Typesetting) -> Drawing {
    let text = RichText::new(pieces, CAPTION.scaled(setting.type_scale), setting);
    if text.is_blank() { Drawing::default() } else { Drawing::stack(text.lines(width, Alignment::Start)).padded(3.0) }
}

/// The caption, and the same for any further page.
fn captions(placed: &Placed, width: f64, setting: Typesetting) -> [Drawing; 2] {
    let title = match &placed.inset {
        Inset::Table(table) | Inset::Chart(Chart { table, .. }) => &table.title,
        Inset::Picture(Picture { caption: title, .. }) | Inset::Example(Example { title, .. }) => title,
    };
    let plain = [Piece::text(title)];
    let pieces = if placed.caption.is_empty() { &plain[..] } else { &placed.caption };
    let continued = caption(&[pieces, &[Piece::text(" (continued)")]].concat(), width, setting);
    [caption(pieces, width, setting), Drawing { footnotes: Vec::new(), ..continued }]
}

pub fn figure(placed: &Placed, setting: Typesetting) -> Placeable<'_> {
    let asked = placed.width.map(|width| match width {
        Width::Share(share) => share * setting.width,
        Width::Points(points) => points.min(setting.width),
    });
    let is_a_picture = matches!(placed.inset, Inset::Picture(_));
    let width = asked.filter(|_| !is_a_picture).map_or(setting.width, |width| width.max(NARROWEST));
    let look = move |stretch: f64| Look {
        width,
        ink: setting.ink,
        stretch: (stretch * setting.figure_scale).max(LEAST_STRETCH),
    };
    let [title, continued] = captions(placed, width, setting);
    let centred = move |panels: Vec<Panel>| {
        panels.into_iter().map(|panel| panel.indented((setting.width - width) / 2.0)).collect()
    };
    let captioned = move |mut panels: Vec<Panel>| {
        for (index, panel) in panels.iter_mut().enumerate() {
            panel.title = if index == 0 { &title } else { &continued }.clone();
            panel.continued = continued.clone();
        }
        centred(panels)
    };
    match &placed.inset {
        Inset::Table(table) => {
            let fit = Fit::new(table, width);
            Placeable::new(move |stretch| captioned(table_panels(table, &fit, look(stretch))))
        }
        Inset::Chart(chart) => Placeable::new(move |stretch| captioned(chart_panels(chart, look(stretch)))),
        Inset::Picture(picture) => {
            Placeable::new(move |stretch| captioned(vec![picture_panel(picture, asked, look(stretch), setting)]))
        }
        Inset::Example(example) => {
            let panel = example_panel(example, captions(placed, width - 2.0 * BOX_PAD, setting), look(1.0), setting);
            Placeable::new(move |_| centred(vec![panel.clone()]))
        }
    }
}

/// A width that the author `asked` for gives way only to the page's height, and to a number of pages.
fn picture_panel(picture: &Picture, asked: Option<f64>, look: Look, setting: Typesetting) -> Panel {
    let across = f64::from(picture.width);
    let down = f64::from(picture.height);
    let natural = (72.0 / LEAST_DPI).min(TALLEST_PICTURE * look.width / down).min(look.width / across);
    let wanted = asked.map_or(natural * look.stretch.min(1.2), |width| width / across * setting.figure_scale.min(1.0));
    let zoom = wanted.min(look.width / across).min(0.85 * setting.height / down).max(0.1 / across.min(down));
    let left = (look.width - zoom * across) / 2.0;
    let mut drawing = Drawing::blank(look.width, zoom * down);
    let mark = Mark::OnPage(OnPage::Picture(pixels(picture, look.ink).clone()));
    drawing.marks.push((mark, vec![(left, 0.0), (look.width - left, drawing.height)]));
    Panel::of(vec![drawing])
}

/// Each line has its own strip of the box, so that a page can end between any two.
fn example_panel(
    example: &Example,
    captions: [Drawing; 2],
    Look { width, ink, .. }: Look,
    setting: Typesetting,
) -> Panel {
    let font = EXAMPLE.scaled(setting.type_scale);
    let strip = |content: Drawing| {
        let mut strip = Drawing::blank(width, content.height);
        if ink == Ink::Colour {
            // It runs a little under the next, so that no seam shows.
            strip.fill(Area::between((0.0, 0.0), (width, strip.height + 0.3)).outline(), RGBColor(237, 242, 247), 1.0);
        }
        for x in [0.25, width - 0.25] {
            strip.line([(x, 0.0), (x, strip.height + 0.25)], BLACK, 0.5);
        }
        strip.place(content, (BOX_PAD, 0.0));
        strip
    };
    let edge = |y: f64| {
        let mut edge = strip(Drawing::blank(0.0, BOX_PAD - 2.0));
        edge.line([(0.0, y * edge.height), (width, y * edge.height)], BLACK, 0.5);
        edge
    };
    let [title, continued] = captions.map(|caption| edge(0.0).above(strip(caption.padded(-3.0))));
    let mut rows = Vec::new();
    for paragraph in &example.paragraphs {
        let mut lines = Drawing::prose(&Words::new(paragraph, font), font, width - 2.0 * BOX_PAD, Alignment::Start);
        lines[0] = Drawing::blank(0.0, 2.5).above(std::mem::take(&mut lines[0]));
        rows.extend(lines.into_iter().map(strip));
    }
    Panel { title, continued, footer: vec![edge(1.0)], ..Panel::of(rows) }
}
