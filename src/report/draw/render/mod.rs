//! A drawing as a file.

mod pdf;
mod png;
mod svg;

use parley::Alignment;

pub use self::pdf::{pdf, pdf_by};
use super::canvas::{Align, Spot};
use super::font::Font;
use super::text::{Line, Words};

/// How far a line's baseline lies from its middle, in font sizes. Level text is mostly digits and capitals, which look
/// centred a little lower.
const BASELINE: f64 = 0.32;
const UPWARD_BASELINE: f64 = 0.25;

/// Where a label's baseline meets its anchor.
fn on_baseline((x, y): Spot, font: Font, align: Align) -> Spot {
    if align == Align::Up { (x + font.size * UPWARD_BASELINE, y) } else { (x, y + font.size * BASELINE) }
}

/// A label's glyphs, and the matrix that puts them in their place.
fn set_label(text: &str, anchor: Spot, font: Font, align: Align) -> (Vec<Line>, [f32; 6]) {
    let (x, y) = on_baseline(anchor, font, align);
    let width = font.width(text);
    let matrix = match align {
        Align::Left => [1.0, 0.0, 0.0, 1.0, x, y],
        Align::Centre => [1.0, 0.0, 0.0, 1.0, x - width / 2.0, y],
        Align::Right => [1.0, 0.0, 0.0, 1.0, x - width, y],
        Align::Up => [0.0, -1.0, 1.0, 0.0, x, y + width / 2.0],
    };
    (Words::new(text, font).lines(None, Alignment::Left), matrix.map(|entry| entry as f32))
}
