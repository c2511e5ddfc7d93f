//! Text as lines of glyphs. parley does the shaping, the line breaks and the order of right-to-left text.

use std::cell::RefCell;
use std::ops::Range;
use std::sync::Arc;

use parley::fontique::Blob;
use parley::{
    Alignment, FontContext, FontFamily, FontStyle, FontWeight, Layout, LayoutContext, OverflowWrap, StyleProperty,
};
use rustc_hash::FxHashMap;

use super::font::{FILES, Family, Font};

/// Widths that a thread remembers, since a table measures the same few numbers over and over.
const MOST_REMEMBERED: usize = 20_000;
/// Text that was measured to fit exactly must not wrap through rounding.
const SLACK: f64 = 0.01;

/// Text whose font may change along the way.
#[derive(Debug, Clone, Default)]
pub struct Words {
    pub text: String,
    fonts: Vec<(Range<usize>, Font)>,
}

/// Its lengths are shares of the font's size.
#[derive(Debug)]
pub struct Glyph {
    pub id: u32,
    pub advance: f32,
    pub right: f32,
    pub down: f32,
    /// What it stands for, in the line's text.
    pub text: Range<usize>,
}

/// Glyphs of one font, from left to right.
#[derive(Debug)]
pub struct Run {
    /// Its place in `FILES`.
    pub file: usize,
    pub size: f32,
    pub left: f32,
    pub glyphs: Vec<Glyph>,
}

#[derive(Debug)]
pub struct Line {
    pub text: String,
    /// Where that starts in the whole text.
    pub start: usize,
    pub runs: Vec<Run>,
}

impl Line {
    /// From where to where it shows some bytes of the whole text, if it shows any but a last space.
    pub fn stretch_of(&self, bytes: &Range<usize>) -> Option<Range<f64>> {
        let mut stretch: Option<Range<f64>> = None;
        let end = self.text.trim_end().len();
        for run in &self.runs {
            let mut left = f64::from(run.left);
            for glyph in &run.glyphs {
                let right = left + f64::from(glyph.advance * run.size);
                if glyph.text.start < end && bytes.contains(&(self.start + glyph.text.start)) {
                    stretch = Some(stretch.map_or(left, |known| known.start)..right);
                }
                left = right;
            }
        }
        stretch
    }
}

struct Shaper {
    fonts: FontContext,
    layouts: LayoutContext<()>,
}

thread_local! {
    static SHAPER: RefCell<Shaper> = RefCell::new(Shaper::new());
    static WIDTHS: RefCell<FxHashMap<(String, Family, bool, bool), f64>> = RefCell::default();
}

impl Shaper {
    fn new() -> Self {
        let mut fonts = FontContext::new();
        for file in FILES {
            fonts.collection.register_fonts(Blob::new(Arc::new(file)), None);
        }
        Self { fonts, layouts: LayoutContext::new() }
    }

    fn shape(&mut self, words: &Words) -> Layout<()> {
        let mut builder = self.layouts.ranged_builder(&mut self.fonts, &words.text, 1.0, false);
        builder.push_default(StyleProperty::OverflowWrap(OverflowWrap::BreakWord));
        for (range, font) in &words.fonts {
            let families = match font.family {
                Family::Sans => "DejaVu Sans",
                Family::Mono => "DejaVu Sans Mono, DejaVu Sans",
                Family::Serif => "Libertinus Serif, DejaVu Sans",
            };
            for property in [
                StyleProperty::FontFamily(FontFamily::Source(families.into())),
                StyleProperty::FontSize(font.size as f32),
                StyleProperty::FontWeight(if font.is_bold { FontWeight::BOLD } else { FontWeight::NORMAL }),
                StyleProperty::FontStyle(if font.is_italic { FontStyle::Italic } else { FontStyle::Normal }),
            ] {
                builder.push(property, range.clone());
            }
        }
        builder.build(&words.text)
    }
}

/// Keeps a range on its text when `length` bytes are put in at a place.
pub fn make_room(range: &mut Range<usize>, at: usize, length: usize) {
    for edge in [&mut range.start, &mut range.end].into_iter().filter(|edge| **edge >= at) {
        *edge += length;
    }
}

impl Words {
    pub fn new(text: &str, font: Font) -> Self {
        let mut words = Self::default();
        words.push(text, font);
        words
    }

    pub fn push(&mut self, text: &str, font: Font) {
        let start = self.text.len();
        self.text.push_str(text);
        match self.fonts.last_mut() {
            Some((range, last)) if *last == font => range.end = self.text.len(),
            _ => self.fonts.push((start..self.text.len(), font)),
        }
    }

    /// The new text has the font of what is before it.
    pub fn insert(&mut self, at: usize, text: &str) {
        self.text.insert_str(at, text);
        for (range, _) in &mut self.fonts {
            make_room(range, at, text.len());
        }
    }

    pub fn font_at(&self, byte: usize) -> Option<Font> {
        self.fonts.get(self.fonts.partition_point(|(range, _)| range.end <= byte)).map(|(_, font)| *font)
    }

    fn shaped(&self) -> Layout<()> {
        SHAPER.with_borrow_mut(|shaper| shaper.shape(self))
    }

    fn broken(&self, width: Option<f64>, alignment: Alignment) -> Layout<()> {
        let mut layout = self.shaped();
        layout.set_alignment(alignment, Default::default());
        layout.break_all_lines(width.map(|width| (width.max(0.0) + SLACK) as f32));
        layout
    }

    /// From the width of the longest word to that of the whole.
    pub fn widths(&self) -> Range<f64> {
        let widths = self.shaped().calculate_content_widths();
        widths.min.into()..widths.max.into()
    }

    /// With no width, only a new line in the text ends a line.
    pub fn lines(&self, width: Option<f64>, alignment: Alignment) -> Vec<Line> {
        self.broken(width, alignment).lines().map(|line| self.line(&line)).collect()
    }

    fn line(&self, line: &parley::Line<()>) -> Line {
        let start = line.text_range().start;
        let mut runs = Vec::new();
        let mut left = line.metrics().offset;
        for run in line.runs() {
            let is_own = |file: &&[u8]| std::ptr::eq(*file, run.font().data.data());
            let file = FILES.iter().position(is_own).unwrap_or(0);
            let size = run.font_size();
            let mut glyphs: Vec<Glyph> = Vec::new();
            for cluster in run.visual_clusters().filter(|cluster| !cluster.is_hard_line_break()) {
                // A ligature stands for the letters that follow its first.
                let mut end = cluster.text_range().end;
                let mut next = cluster.next_logical();
                while let Some(letter) = next.filter(|letter| letter.is_ligature_continuation()) {
                    (end, next) = (letter.text_range().end, letter.next_logical());
                }
                let text = cluster.text_range().start - start..end.min(line.text_range().end) - start;
                let rise = self.font_at(cluster.text_range().start).map_or(0.0, |font| font.rise as f32);
                for parley::Glyph { id, x, y, advance } in cluster.glyphs() {
                    glyphs.push(Glyph {
                        id,
                        advance: advance / size,
                        right: x / size,
                        down: (y - rise) / size,
                        text: text.clone(),
                    });
                }
            }
            let width: f32 = glyphs.iter().map(|glyph| glyph.advance * size).sum();
            runs.push(Run { file, size, left, glyphs });
            left += width;
        }
        Line { text: self.text[line.text_range()].into(), start, runs }
    }
}

impl Font {
    pub fn width(self, text: &str) -> f64 {
        const SIZE: f64 = 100.0;
        let measure = || Words::new(text, Self { size: SIZE, ..self }).broken(None, Alignment::Left).width().into();
        WIDTHS.with_borrow_mut(|widths| {
            if widths.len() > MOST_REMEMBERED {
                widths.clear();
            }
            let key = (text.into(), self.family, self.is_bold, self.is_italic);
            *widths.entry(key).or_insert_with(measure) * self.size / SIZE
        })
    }

    pub fn widest(self, texts: impl IntoIterator<Item = impl AsRef<str>>) -> f64 {
        texts.into_iter().map(|text| self.width(text.as_ref())).fold(0.0, f64::max)
    }

    pub fn longest_word(self, text: &str) -> f64 {
        self.widest(text.split(' '))
    }

    /// At least one line. A word is broken only at a hyphen, or if it is wider than a whole line.
    pub fn wrap(self, text: &str, width: f64) -> Vec<String> {
        if text.is_empty() || self.width(text) <= width + SLACK {
            return vec![text.into()];
        }
        let layout = Words::new(text, self).broken(Some(width), Alignment::Left);
        layout.lines().map(|line| text[line.text_range()].trim().to_owned()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::super::font::{BODY, LABEL};
    use super::*;

    #[test]
    fn only_a_word_wider_than_a_line_is_broken() {
        let width = LABEL.width("0000");
        assert_eq!(LABEL.wrap("1 2 345 0123456789 1", width), ["1 2", "345", "0123", "4567", "89 1"]);
        assert_eq!(LABEL.wrap("", width), [""]);
    }

    #[test]
    fn letters_are_kerned() {
        assert!(BODY.width("AV") < BODY.width("A") + BODY.width("V") - 0.3);
    }

    #[test]
    fn hebrew_in_an_english_sentence_runs_from_right_to_left() {
        let line = Words::new("a אב c", BODY).lines(None, Alignment::Start).remove(0);
        let glyphs = line.runs.iter().flat_map(|run| &run.glyphs);
        assert_eq!(glyphs.map(|glyph| &line.text[glyph.text.clone()]).collect::<String>(), "a בא c");
    }
}
