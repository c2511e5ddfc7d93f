//! The words of one paragraph, heading, caption or cell, with their styles, icons and footnotes.

use std::ops::Range;
use std::sync::Arc;

use hypher::Lang;
use parley::Alignment;
use plotters::style::RGBColor;
use pulldown_cmark::{Event, LinkType, Tag, TagEnd};

use super::canvas::{Area, BLACK, Drawing, Mark, OnPage};
use super::font::{Family, Font, NOTE};
use super::hyphens::hyphenate;
use super::pens::Ink;
use super::text::{Line, Words, make_room};
use crate::report::figure::{Picture, Piece, Pixels, Style};

const FOOTNOTE: Font = Font::serif(8.5);
/// It holds an icon's place in a line, in a size that makes it as wide as the icon.
const PLACEHOLDER: &str = "█";
/// No line may end beside it.
const JOINER: char = '\u{2060}';

/// What all the running text of a document has in common.
#[derive(Clone, Copy)]
pub struct Typesetting {
    pub ink: Ink,
    /// Of a column.
    pub width: f64,
    pub height: f64,
    /// Its type is this many times the usual size, and likewise its figures.
    pub type_scale: f64,
    pub figure_scale: f64,
    pub hyphens: Option<Lang>,
}

/// What is drawn with some of the words.
enum Extra {
    Styled(Style),
    Icon(Arc<Pixels>, f64),
    Footnote(Vec<Drawing>),
}

pub struct RichText {
    pub words: Words,
    font: Font,
    extras: Vec<(Range<usize>, Extra)>,
}

pub fn pixels(picture: &Picture, ink: Ink) -> &Arc<Pixels> {
    match ink {
        Ink::Colour => &picture.colour,
        Ink::Mono => &picture.mono,
    }
}

fn styled(mut font: Font, styles: &[(Style, usize)]) -> Font {
    let size = font.size;
    for (style, _) in styles {
        match style {
            Style::Italic => font.is_italic = !font.is_italic,
            Style::Bold => font.is_bold = true,
            Style::Raised => (font.size, font.rise) = (0.68 * size, 0.34 * size),
            Style::Lowered => (font.size, font.rise) = (0.68 * size, -0.14 * size),
            Style::Struck | Style::Underlined | Style::Highlighted => {}
        }
    }
    font
}

/// Keeps such as `4–6` and `1/6` on one line.
fn with_numbers_joined(text: &str) -> String {
    let mut joined = String::new();
    for letter in text.chars() {
        let mut before = joined.chars().rev();
        let follows_a_dash = before.next().is_some_and(|sign| "–/".contains(sign));
        if letter.is_ascii_digit()
            && follows_a_dash
            && before.next().is_some_and(|end| end.is_ascii_digit() || end == '%')
        {
            joined.push(JOINER);
        }
        joined.push(if matches!(letter, '\r' | '\n' | '\t') { ' ' } else { letter });
    }
    joined
}

impl RichText {
    /// It passes over any piece that cannot stand in a line.
    pub fn new(pieces: &[Piece], font: Font, setting: Typesetting) -> Self {
        let mut rich = Self { words: Words::default(), font, extras: Vec::new() };
        // Each with the place at which it began.
        let mut styles: Vec<(Style, usize)> = Vec::new();
        // On paper, an address must be written out after its link.
        let mut address = None;
        for piece in pieces {
            let here = rich.words.text.len();
            let own = styled(font, &styles);
            match piece {
                Piece::Markdown(Event::Text(text)) => {
                    let starts_a_line = here == 0 || rich.words.text.ends_with(['\n', ' ']);
                    rich.words.push(
                        &with_numbers_joined(if starts_a_line { text.trim_start_matches(' ') } else { text }),
                        own,
                    );
                }
                Piece::Markdown(Event::Code(text)) => {
                    rich.words.push(
                        text,
                        Font { family: Family::Mono, size: (0.8 * own.size).max(NOTE.size.min(own.size)), ..own },
                    );
                }
                Piece::Markdown(Event::SoftBreak) if here > 0 => rich.words.push(" ", own),
                Piece::Markdown(Event::HardBreak) => rich.words.push("\n", own),
                Piece::Markdown(Event::Start(Tag::Link { link_type, dest_url, .. })) => {
                    let is_written = matches!(link_type, LinkType::Autolink | LinkType::Email);
                    address = Some(dest_url).filter(|address| !is_written && address.contains("://"));
                }
                Piece::Markdown(Event::End(TagEnd::Link)) => {
                    if let Some(address) = address.take().filter(|address| !rich.words.text.ends_with(&***address)) {
                        rich.words.push(&format!(" ({address})"), own);
                    }
                }
                Piece::Open(style) => styles.push((*style, here)),
                Piece::Close(style) => {
                    if let Some(place) = styles.iter().rposition(|(open, _)| open == style) {
                        rich.extras.push((styles.remove(place).1..here, Extra::Styled(*style)));
                    }
                }
                Piece::Icon(picture) => rich.add_icon(picture, setting),
                Piece::Footnote { number, text } => rich.add_footnote(*number, text, setting),
                _ => {}
            }
        }
        rich
    }

    fn add(&mut self, text: &str, font: Font, extra: Extra) {
        let start = self.words.text.len();
        self.words.push(text, font);
        self.extras.push((start..self.words.text.len(), extra));
    }

    fn add_icon(&mut self, picture: &Picture, setting: Typesetting) {
        let shape = f64::from(picture.width) / f64::from(picture.height);
        let width = shape.clamp(0.1, 4.0) * self.font.size;
        let icon = Extra::Icon(pixels(picture, setting.ink).clone(), (width / shape).min(self.font.size));
        self.add(PLACEHOLDER, Font::sans(width / Font::sans(1.0).width(PLACEHOLDER)), icon);
    }

    fn add_footnote(&mut self, number: usize, text: &[Piece], setting: Typesetting) {
        let mark = [
            Piece::Open(Style::Raised),
            Piece::text(number.to_string()),
            Piece::Close(Style::Raised),
            Piece::text("\u{a0}"),
        ];
        let note = Self::new(&[&mark, text].concat(), FOOTNOTE.scaled(setting.type_scale), setting);
        let lines = if text.is_empty() { Vec::new() } else { note.lines(setting.width, Alignment::Start) };
        let follows_one =
            matches!(self.extras.last(), Some((range, Extra::Footnote(_))) if range.end == self.words.text.len());
        let label = format!("{}{number}", if follows_one { "," } else { "" });
        self.add(&label, styled(self.font, &[(Style::Raised, 0)]), Extra::Footnote(lines));
    }

    pub fn is_blank(&self) -> bool {
        self.words.text.trim().is_empty()
    }

    /// Without its icons and the marks of its footnotes.
    pub fn plain(&self) -> String {
        let is_a_mark = |at: usize| {
            self.extras.iter().any(|(range, extra)| !matches!(extra, Extra::Styled(_)) && range.contains(&at))
        };
        self.words
            .text
            .char_indices()
            .filter(|(at, letter)| !is_a_mark(*at) && *letter != JOINER)
            .map(|(_, letter)| letter)
            .collect()
    }

    pub fn justified(mut self, width: f64, setting: Typesetting) -> Vec<Drawing> {
        for at in setting.hyphens.map_or(Vec::new(), |rules| hyphenate(&mut self.words, width, rules)) {
            self.extras.iter_mut().for_each(|(range, _)| make_room(range, at, 1));
        }
        self.lines(width, Alignment::Justify)
    }

    /// One drawing for each line, so that a page can end between any two.
    pub fn lines(&self, width: f64, alignment: Alignment) -> Vec<Drawing> {
        self.words.lines(Some(width), alignment).into_iter().map(|line| self.draw(line, width)).collect()
    }

    fn draw(&self, mut line: Line, width: f64) -> Drawing {
        let (size, baseline) = (self.font.size, self.font.baseline());
        let mut drawing = Drawing::blank(width, self.font.line_height());
        let bytes = line.start..line.start + line.text.len();
        for (range, extra) in self.extras.iter().filter(|(range, _)| range.start < bytes.end && bytes.start < range.end)
        {
            let Some(Range { start: left, end: right }) = line.stretch_of(range) else { continue };
            let mut rule = |y: f64| drawing.line([(left, y), (right, y)], BLACK, 0.045 * size);
            match extra {
                Extra::Styled(Style::Struck) => rule(baseline - 0.25 * size),
                Extra::Styled(Style::Underlined) => rule(baseline + 0.12 * size),
                Extra::Styled(Style::Highlighted) => {
                    let area = Area::between((left, baseline - 0.8 * size), (right, baseline + 0.25 * size));
                    drawing.fill(area.outline(), RGBColor(221, 221, 221), 1.0);
                }
                Extra::Icon(pixels, height) => {
                    let bottom = baseline + 0.18 * size;
                    drawing.marks.push((
                        Mark::OnPage(OnPage::Picture(pixels.clone())),
                        vec![(left, bottom - height), (right, bottom)],
                    ));
                }
                Extra::Footnote(lines) if bytes.contains(&range.start) => {
                    drawing.footnotes.extend(lines.iter().cloned())
                }
                Extra::Styled(_) | Extra::Footnote(_) => {}
            }
        }
        let is_an_icon = |at: usize| {
            self.extras.iter().any(|(range, extra)| matches!(extra, Extra::Icon(..)) && range.contains(&at))
        };
        line.runs.retain(|run| !run.glyphs.iter().all(|glyph| is_an_icon(bytes.start + glyph.text.start)));
        drawing.place(Drawing::of_line(line, self.font, width), (0.0, 0.0));
        drawing
    }
}
