//! Pages as a PDF, with its fonts embedded and a bookmark for each heading.

use std::collections::HashMap;

use krilla::color::{luma, rgb};
use krilla::destination::XyzDestination;
use krilla::geom::{Path, PathBuilder, Point, Size, Transform};
use krilla::image::Image;
use krilla::metadata::Metadata;
use krilla::num::NormalizedF32;
use krilla::outline::{Outline, OutlineNode};
use krilla::page::PageSettings;
use krilla::paint::{Fill, LineJoin, Paint, Stroke};
use krilla::surface::Surface;
use krilla::text::{Font, GlyphId, KrillaGlyph};
use plotters::style::RGBColor;

use super::set_label;
use crate::report::draw::canvas::{BLACK, Drawing, Mark, OnPage, Spot};
use crate::report::draw::font::FILES;
use crate::report::draw::text::{Glyph, Line};
use crate::report::figure::{Pixels, PixelsFormat};

fn point((x, y): Spot) -> Point {
    Point::from_xy(x as f32, y as f32)
}

fn path(spots: &[Spot]) -> Option<Path> {
    let (&(x, y), rest) = spots.split_first()?;
    let mut path = PathBuilder::new();
    path.move_to(x as f32, y as f32);
    rest.iter().for_each(|&(x, y)| path.line_to(x as f32, y as f32));
    path.finish()
}

/// A press prints grey with black ink alone.
fn paint(RGBColor(red, green, blue): RGBColor) -> Paint {
    if red == green && green == blue { luma::Color::new(red).into() } else { rgb::Color::new(red, green, blue).into() }
}

fn fill_with(surface: &mut Surface, colour: RGBColor, opacity: f64) {
    let opacity = NormalizedF32::new(opacity as f32).unwrap_or(NormalizedF32::ONE);
    surface.set_stroke(None);
    surface.set_fill(Some(Fill { paint: paint(colour), opacity, ..Fill::default() }));
}

fn write_line(surface: &mut Surface, line: &Line, start: Point, fonts: &[Font]) {
    let convert = |glyph: &Glyph| {
        KrillaGlyph::new(GlyphId::new(glyph.id), glyph.advance, glyph.right, -glyph.down, 0.0, glyph.text.clone(), None)
    };
    for run in line.runs.iter().filter(|run| !run.glyphs.is_empty()) {
        let glyphs: Vec<_> = run.glyphs.iter().map(convert).collect();
        let start = Point::from_xy(start.x + run.left, start.y);
        surface.draw_glyphs(start, &glyphs, fonts[run.file].clone(), &line.text, run.size, false);
    }
}

/// The pictures so far, by where their pixels are in memory, so that each is decoded once.
type Images = HashMap<*const Pixels, Image>;

fn paste(surface: &mut Surface, pixels: &Pixels, [from, to]: [Point; 2], images: &mut Images) {
    let decode = || match pixels.format {
        PixelsFormat::Png => Image::from_png(pixels.bytes.clone().into(), true),
        PixelsFormat::Jpeg => Image::from_jpeg(pixels.bytes.clone().into(), true),
    };
    let image = images.entry(pixels).or_insert_with(|| decode().expect("the picture was encoded here"));
    let size = Size::from_wh(to.x - from.x, to.y - from.y).expect("a picture has some size");
    surface.push_transform(&Transform::from_translate(from.x, from.y));
    surface.draw_image(image.clone(), size);
    surface.pop();
}

fn draw(surface: &mut Surface, mark: &Mark, spots: &[Spot], fonts: &[Font], images: &mut Images) {
    match (mark, path(spots)) {
        (Mark::Line { colour, width }, Some(path)) => {
            let paint = paint(*colour);
            let width = *width as f32;
            surface.set_fill(None);
            surface.set_stroke(Some(Stroke { paint, width, line_join: LineJoin::Round, ..Stroke::default() }));
            surface.draw_path(&path);
        }
        (Mark::Fill { colour, opacity }, Some(path)) => {
            fill_with(surface, *colour, *opacity);
            surface.draw_path(&path);
        }
        (Mark::Text { text, font, colour, align }, _) => {
            let (lines, [a, b, c, d, x, y]) = set_label(text, spots[0], *font, *align);
            fill_with(surface, *colour, 1.0);
            surface.push_transform(&Transform::from_row(a, b, c, d, x, y));
            lines.iter().for_each(|line| write_line(surface, line, point((0.0, 0.0)), fonts));
            surface.pop();
        }
        (Mark::OnPage(OnPage::Prose(line)), _) => {
            fill_with(surface, BLACK, 1.0);
            write_line(surface, line, point(spots[0]), fonts);
        }
        (Mark::OnPage(OnPage::Picture(pixels)), _) => paste(surface, pixels, [spots[0], spots[1]].map(point), images),
        _ => {}
    }
}

/// Each heading goes under the last one of a higher rank.
fn outline(pages: &[Drawing]) -> Outline {
    let mut later: Vec<(u8, OutlineNode)> = Vec::new();
    for (index, page) in pages.iter().enumerate().rev() {
        for (heading, spot) in page.headings().rev() {
            let mut node = OutlineNode::new(heading.text.clone(), XyzDestination::new(index, point(spot)));
            while let Some((_, child)) = later.pop_if(|(level, _)| *level > heading.level) {
                node.push_child(child);
            }
            later.push((heading.level, node));
        }
    }
    let mut outline = Outline::new();
    later.into_iter().rev().for_each(|(_, node)| outline.push_child(node));
    outline
}

pub fn pdf(title: &str, pages: &[Drawing]) -> Vec<u8> {
    pdf_by(title, &[], "en", pages)
}

pub fn pdf_by(title: &str, authors: &[String], language: &str, pages: &[Drawing]) -> Vec<u8> {
    const SOUND: &str = "the built-in fonts are sound";
    let fonts = FILES.map(|file| Font::new(file.into(), 0).expect(SOUND));
    let mut document = krilla::Document::new();
    let metadata = Metadata::new().title(title.into()).language(language.into()).creator(env!("CARGO_PKG_NAME").into());
    document.set_metadata(if authors.is_empty() { metadata } else { metadata.authors(authors.to_vec()) });
    let mut images = Images::new();
    for drawing in pages {
        let size = Size::from_wh(drawing.width as f32, drawing.height as f32).expect("a page has some size");
        let mut page = document.start_page_with(PageSettings::new(size));
        let mut surface = page.surface();
        for (mark, spots) in &drawing.marks {
            draw(&mut surface, mark, spots, &fonts, &mut images);
        }
    }
    if pages.iter().any(|page| page.headings().next().is_some()) {
        document.set_outline(outline(pages));
    }
    document.finish().expect(SOUND)
}
