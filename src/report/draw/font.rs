//! The embedded font, and the measuring and wrapping of text in it.

use std::sync::LazyLock;

use ttf_parser::Face;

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

pub fn has_glyph(character: char) -> bool {
    FACES.iter().all(|face| face.glyph_index(character).is_some())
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
        let (mut lines, mut line, mut used, width) = (Vec::new(), String::new(), 0.0, width + 0.01);
        for word in text.split(' ') {
            let gap = self.advance(' ');
            if !line.is_empty() && used + gap + self.width(word) <= width {
                line.push(' ');
                used += gap;
            } else if !line.is_empty() {
                lines.push(std::mem::take(&mut line));
                used = 0.0;
            }
            for character in word.chars() {
                if !line.is_empty() && used + self.advance(character) > width {
                    lines.push(std::mem::take(&mut line));
                    used = 0.0;
                }
                line.push(character);
                used += self.advance(character);
            }
        }
        lines.push(line);
        lines
    }
}
