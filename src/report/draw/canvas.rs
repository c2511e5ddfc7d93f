//! A drawing in points, with y running down.

use std::sync::Arc;

use parley::Alignment;
use plotters::style::RGBColor;

use super::font::Font;
use super::text::{Line, Words};
use crate::report::figure::Pixels;

pub type Spot = (f64, f64);

pub const BLACK: RGBColor = RGBColor(0, 0, 0);
pub const WHITE: RGBColor = RGBColor(255, 255, 255);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Align {
    Left,
    Centre,
    Right,
    /// Centred, and reading upward.
    Up,
}

#[derive(Debug, Clone)]
pub enum Mark {
    Line {
        colour: RGBColor,
        width: f64,
    },
    Fill {
        colour: RGBColor,
        opacity: f64,
    },
    /// Its one spot is at the middle of the line's height.
    Text {
        text: String,
        font: Font,
        colour: RGBColor,
        align: Align,
    },
    OnPage(OnPage),
}

/// What a page has, and a lone table or chart does not.
#[derive(Debug, Clone)]
pub enum OnPage {
    /// Its one spot is where its baseline starts.
    Prose(Arc<Line>),
    /// Its two spots are opposite corners.
    Picture(Arc<Pixels>),
    /// Unseen. Bookmarks, running heads and the contents are made from these.
    Heading(Heading),
}

#[derive(Debug, Clone)]
pub struct Heading {
    /// 0 for the title, 1 for a chapter, and more for a lesser heading.
    pub level: u8,
    pub text: String,
}

#[derive(Debug, Clone, Default)]
pub struct Drawing {
    pub width: f64,
    pub height: f64,
    pub marks: Vec<(Mark, Vec<Spot>)>,
    /// The lines of the footnotes that are mentioned in it. They go to the foot of its page.
    pub footnotes: Vec<Drawing>,
}

#[derive(Debug, Clone, Copy)]
pub struct Area {
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
}

impl Area {
    pub fn between(a: Spot, b: Spot) -> Self {
        Self { left: a.0.min(b.0), top: a.1.min(b.1), right: a.0.max(b.0), bottom: a.1.max(b.1) }
    }

    /// Closed: the first corner comes again last.
    pub fn outline(self) -> Vec<Spot> {
        let Self { left, top, right, bottom } = self;
        vec![(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]
    }

    pub fn holds(self, other: Self) -> bool {
        self.left <= other.left && other.right <= self.right && self.top <= other.top && other.bottom <= self.bottom
    }

    pub fn distance_to(self, (x, y): Spot) -> f64 {
        length((x - x.clamp(self.left, self.right), y - y.clamp(self.top, self.bottom)))
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.left < other.right && other.left < self.right && self.top < other.bottom && other.top < self.bottom
    }
}

/// A closed circle, made by bisecting the sides of a square, since sines differ between platforms.
pub fn circle((x, y): Spot, radius: f64) -> Vec<Spot> {
    let mut ring = vec![(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0), (1.0, 0.0f64)];
    for _ in 0..if radius < 5.0 { 2 } else { 5 } {
        let halved = ring.windows(2).flat_map(|side| {
            let mx = side[0].0 + side[1].0;
            let my = side[0].1 + side[1].1;
            [side[0], (mx / length((mx, my)), my / length((mx, my)))]
        });
        ring = halved.chain([(1.0, 0.0)]).collect();
    }
    ring.into_iter().map(|(dx, dy)| (x + radius * dx, y + radius * dy)).collect()
}

pub fn length((dx, dy): Spot) -> f64 {
    (dx * dx + dy * dy).sqrt()
}

impl Drawing {
    pub fn blank(width: f64, height: f64) -> Self {
        Self { width, height, ..Self::default() }
    }

    /// One drawing for each line, so that a page can end between any two.
    pub fn lines(text: &str, font: Font, width: f64) -> Vec<Self> {
        let line = |text: String| {
            let mut line = Self::blank(width, font.line_height());
            line.text(&text, (0.0, line.height / 2.0), font, Align::Left);
            line
        };
        font.wrap(text, width).into_iter().map(line).collect()
    }

    /// `lines`, for running text. `font` gives the spacing.
    pub fn prose(words: &Words, font: Font, width: f64, alignment: Alignment) -> Vec<Self> {
        words.lines(Some(width), alignment).into_iter().map(|line| Self::of_line(line, font, width)).collect()
    }

    pub fn of_line(line: Line, font: Font, width: f64) -> Self {
        let mut drawing = Self::blank(width, font.line_height());
        drawing.marks.push((Mark::OnPage(OnPage::Prose(Arc::new(line))), vec![(0.0, font.baseline())]));
        drawing
    }

    /// With its footnotes.
    pub fn full_height(&self) -> f64 {
        self.height + self.footnotes.iter().map(|line| line.height).sum::<f64>()
    }

    pub fn stack(parts: impl IntoIterator<Item = Self>) -> Self {
        parts.into_iter().fold(Self::default(), Self::above)
    }

    pub fn indented(self, by: f64) -> Self {
        let mut wider = Self::blank(self.width + by, self.height);
        wider.place(self, (by, 0.0));
        wider
    }

    pub fn headings(&self) -> impl DoubleEndedIterator<Item = (&Heading, Spot)> {
        self.marks.iter().filter_map(|(mark, spots)| match mark {
            Mark::OnPage(OnPage::Heading(heading)) => Some((heading, spots[0])),
            _ => None,
        })
    }

    pub fn paragraph(text: &str, font: Font, width: f64) -> Self {
        Self::stack(Self::lines(text, font, width))
    }

    pub fn padded(self, below: f64) -> Self {
        Self { height: self.height + below, ..self }
    }

    pub fn above(mut self, lower: Self) -> Self {
        let top = self.height;
        (self.width, self.height) = (self.width.max(lower.width), top + lower.height);
        self.place(lower, (0.0, top));
        self
    }

    pub fn place(&mut self, mut other: Self, (dx, dy): Spot) {
        for (_, spots) in &mut other.marks {
            for (x, y) in spots {
                *x += dx;
                *y += dy;
            }
        }
        self.marks.append(&mut other.marks);
        self.footnotes.append(&mut other.footnotes);
    }

    pub fn line(&mut self, spots: impl Into<Vec<Spot>>, colour: RGBColor, width: f64) {
        self.marks.push((Mark::Line { colour, width }, spots.into()));
    }

    pub fn fill(&mut self, spots: Vec<Spot>, colour: RGBColor, opacity: f64) {
        self.marks.push((Mark::Fill { colour, opacity }, spots));
    }

    pub fn text(&mut self, text: &str, at: Spot, font: Font, align: Align) {
        self.coloured_text(text, at, font, align, BLACK);
    }

    pub fn coloured_text(&mut self, text: &str, at: Spot, font: Font, align: Align, colour: RGBColor) {
        if !text.is_empty() {
            self.marks.push((Mark::Text { text: text.into(), font, colour, align }, vec![at]));
        }
    }

    /// Several lines, the first of which has its top at `at`.
    pub fn text_lines(&mut self, lines: &[String], at: Spot, font: Font, align: Align) {
        for (line, index) in lines.iter().zip(0..) {
            let offset = (f64::from(index) + 0.5) * font.line_height();
            self.text(
                line,
                if align == Align::Up { (at.0 + offset, at.1) } else { (at.0, at.1 + offset) },
                font,
                align,
            );
        }
    }
}
