//! The embedded font, and the measuring and wrapping of text in it.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use textwrap::core::Fragment;
use textwrap::wrap_algorithms::wrap_first_fit;
use ttf_parser::Face;

use crate::problem::Problem;
use crate::words::list;

static FACES: LazyLock<[Face; 2]> =
    LazyLock::new(|| files().map(|file| Face::parse(file, 0).expect("the embedded font is sound")));

/// Regular, then bold.
pub fn files() -> [&'static [u8]; 2] {
    [dejavu::sans::regular(), dejavu::sans::bold()]
}

#[derive(Debug, Clone, Copy)]
pub struct Font {
    pub size: f64,
    pub is_bold: bool,
}

/// Nothing is set smaller.
pub const NOTE: Font = Font { size: 7.0, is_bold: false };
pub const LABEL: Font = Font { size: 8.0, is_bold: false };
pub const HEADING: Font = Font { size: 7.5, is_bold: true };
pub const BODY: Font = Font { size: 8.5, is_bold: false };
pub const TITLE: Font = Font { size: 9.5, is_bold: true };

/// A warning that names each character which pictures of these texts would show as an empty box.
pub fn missing_characters(texts: &[&str]) -> Option<Problem> {
    let mut missing: BTreeSet<char> = texts.iter().flat_map(|text| text.chars()).filter(|c| !c.is_ascii()).collect();
    missing.retain(|&character| FACES.iter().any(|face| face.glyph_index(character).is_none()));
    if missing.is_empty() {
        return None;
    }
    let named = missing.into_iter().take(30).map(|character| format!("{character} (U+{:04X})", u32::from(character)));
    let remedy = "pictures and PDFs show an empty box there; use other characters, or a text format";
    Some(Problem::new(format!("the font lacks {}", list(named, "and")), remedy).into_warning())
}

/// A word, or as much of a long one as a line holds, measured for textwrap.
#[derive(Debug)]
struct Piece<'a> {
    text: &'a str,
    width: f64,
    space: f64,
}

impl Fragment for Piece<'_> {
    fn width(&self) -> f64 {
        self.width
    }

    fn whitespace_width(&self) -> f64 {
        self.space
    }

    fn penalty_width(&self) -> f64 {
        0.0
    }
}

impl Font {
    pub const fn bold(size: f64) -> Self {
        Self { size, is_bold: true }
    }

    pub fn line_height(self) -> f64 {
        self.size * 1.3
    }

    fn advance(self, character: char) -> f64 {
        let face = &FACES[usize::from(self.is_bold)];
        let advance = face.glyph_hor_advance(face.glyph_index(character).unwrap_or_default()).unwrap_or_default();
        f64::from(advance) / f64::from(face.units_per_em()) * self.size
    }

    pub fn width(self, text: &str) -> f64 {
        text.chars().map(|character| self.advance(character)).sum()
    }

    pub fn widest(self, texts: impl IntoIterator<Item = impl AsRef<str>>) -> f64 {
        texts.into_iter().map(|text| self.width(text.as_ref())).fold(0.0, f64::max)
    }

    pub fn longest_word(self, text: &str) -> f64 {
        self.widest(text.split(' '))
    }

    /// At least one line. A word is broken only if it is wider than a whole line.
    pub fn wrap(self, text: &str, width: f64) -> Vec<String> {
        // Text that was measured to fit exactly must not wrap through rounding.
        let width = width + 0.01;
        let pieces = self.pieces(text, width);
        let mut lines = Vec::new();
        for line in wrap_first_fit(&pieces, &[width]) {
            lines.push(line.iter().map(|piece| piece.text).collect::<Vec<_>>().join(" "));
        }
        lines
    }

    fn pieces(self, text: &str, line_width: f64) -> Vec<Piece<'_>> {
        let (mut pieces, space) = (Vec::new(), self.advance(' '));
        for word in text.split(' ').filter(|word| !word.is_empty()) {
            let (mut start, mut width) = (0, 0.0);
            for (index, character) in word.char_indices() {
                let advance = self.advance(character);
                if index > start && width + advance > line_width {
                    // It claims the whole width, so that it gets a line to itself.
                    pieces.push(Piece { text: &word[start..index], width: line_width, space });
                    (start, width) = (index, 0.0);
                }
                width += advance;
            }
            pieces.push(Piece { text: &word[start..], width, space });
        }
        pieces
    }
}

#[cfg(test)]
mod tests {
    use super::LABEL;

    #[test]
    fn only_a_word_wider_than_a_line_is_broken() {
        let width = LABEL.width("0000");
        assert_eq!(LABEL.wrap("1 2 345 0123456789 1", width), ["1 2", "345", "0123", "4567", "89 1"]);
        assert_eq!(LABEL.wrap("", width), [""]);
    }
}
