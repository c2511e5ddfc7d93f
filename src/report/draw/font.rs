//! The built-in fonts, and the sizes in which they are used.

use std::collections::BTreeSet;

use skrifa::{FontRef, MetadataProvider};

use crate::problem::Problem;
use crate::words::list;

/// The two for figures come first. They also stand in for whatever another face lacks.
pub static FILES: [&[u8]; 7] = [
    include_bytes!("../../../fonts/DejaVuSans.ttf"),
    include_bytes!("../../../fonts/DejaVuSans-Bold.ttf"),
    include_bytes!("../../../fonts/DejaVuSansMono.ttf"),
    include_bytes!("../../../fonts/LibertinusSerif-Regular.otf"),
    include_bytes!("../../../fonts/LibertinusSerif-Bold.otf"),
    include_bytes!("../../../fonts/LibertinusSerif-Italic.otf"),
    include_bytes!("../../../fonts/LibertinusSerif-BoldItalic.otf"),
];

pub fn face(file: usize) -> FontRef<'static> {
    FontRef::new(FILES[file]).expect("the built-in fonts are sound")
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Family {
    /// For tables and charts.
    Sans,
    /// For running text.
    Serif,
    /// For code.
    Mono,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Font {
    pub family: Family,
    pub size: f64,
    pub is_bold: bool,
    pub is_italic: bool,
    /// How far it stands above the line, in points.
    pub rise: f64,
}

/// Nothing is set smaller.
pub const NOTE: Font = Font::sans(7.0);
pub const LABEL: Font = Font::sans(8.0);
pub const HEADING: Font = Font::sans(7.5).bold();
pub const TITLE: Font = Font::sans(8.5).bold();
pub const BODY: Font = Font::serif(10.5);
pub const SMALL: Font = Font::serif(9.0);

impl Font {
    pub const fn sans(size: f64) -> Self {
        Self { family: Family::Sans, size, is_bold: false, is_italic: false, rise: 0.0 }
    }

    pub const fn serif(size: f64) -> Self {
        Self { family: Family::Serif, ..Self::sans(size) }
    }

    pub const fn bold(self) -> Self {
        Self { is_bold: true, ..self }
    }

    pub const fn italic(self) -> Self {
        Self { is_italic: true, ..self }
    }

    /// Made larger or smaller, but never smaller than a note.
    pub fn scaled(self, by: f64) -> Self {
        Self { size: (self.size * by).max(NOTE.size), ..self }
    }

    /// From the top of a line of running text.
    pub fn baseline(self) -> f64 {
        self.line_height() / 2.0 + 0.28 * self.size
    }

    pub fn line_height(self) -> f64 {
        self.size * if self.family == Family::Serif { 1.24 } else { 1.3 }
    }
}

/// A warning that names each character which pictures of these texts would show as an empty box.
pub fn missing_characters(texts: &[&str]) -> Option<Problem> {
    let mut missing: BTreeSet<char> = texts.iter().flat_map(|text| text.chars()).filter(|c| !c.is_ascii()).collect();
    missing.retain(|&character| (0..2).any(|file| face(file).charmap().map(character).is_none()));
    if missing.is_empty() {
        return None;
    }
    let named = missing.into_iter().take(30).map(|character| format!("{character} (U+{:04X})", u32::from(character)));
    let remedy = "pictures and PDFs show an empty box there; use other characters, or a text format";
    Some(Problem::new(format!("the font lacks {}", list(named, "and")), remedy).into_warning())
}
