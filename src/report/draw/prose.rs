//! Sets Markdown's blocks on pages.

use parley::Alignment;
use pulldown_cmark::{Event, HeadingLevel, Tag, TagEnd};

use super::canvas::{BLACK, Drawing, Heading, Mark, OnPage};
use super::font::{BODY, Family, Font};
use super::pages::{Pages, Placeable};
use super::plain_table::PlainTable;
use super::rich::{RichText, Typesetting};
use super::text::Words;
use crate::report::figure::{Marker, Piece};

const PARAGRAPH_GAP: f64 = 5.5;
const ITEM_GAP: f64 = 2.0;
const INDENT: f64 = 15.0;
const CODE: Font = Font { family: Family::Mono, ..Font::sans(8.0) };

/// A block that holds others.
#[derive(PartialEq, Eq)]
enum Nest {
    Quotation,
    List,
}

pub struct Setter {
    setting: Typesetting,
    /// The paragraph, heading or cell so far.
    pieces: Vec<Piece>,
    nests: Vec<Nest>,
    /// What the next line starts with.
    marker: Option<Marker>,
    table: Option<PlainTable>,
    /// The lines of each item of a list, and the gap below it. They wait for its end, which must not be a lone line.
    items: Vec<(Vec<Drawing>, f64)>,
}

/// A heading, with the mark by which it can be found again.
pub fn heading(pieces: &[Piece], font: Font, level: u8, setting: Typesetting) -> Drawing {
    let text = RichText::new(pieces, font.scaled(setting.type_scale), setting);
    let mut drawing = Drawing::stack(text.lines(setting.width, Alignment::Start));
    let heading = Heading { level, text: text.plain() };
    drawing.marks.push((Mark::OnPage(OnPage::Heading(heading)), vec![(0.0, 0.0)]));
    drawing
}

fn heading_font(level: HeadingLevel) -> Font {
    match level {
        HeadingLevel::H1 | HeadingLevel::H2 => Font::serif(13.0).bold(),
        HeadingLevel::H3 => Font::serif(11.0).bold(),
        _ => BODY.bold().italic(),
    }
}

impl Setter {
    pub fn new(setting: Typesetting) -> Self {
        Self { setting, pieces: Vec::new(), nests: Vec::new(), marker: None, table: None, items: Vec::new() }
    }

    fn body(&self) -> Font {
        BODY.scaled(self.setting.type_scale)
    }

    pub fn take(&mut self, piece: &Piece, pages: &mut Pages) {
        match piece {
            Piece::Markdown(Event::Start(Tag::Link { .. }) | Event::End(TagEnd::Link)) => {
                self.pieces.push(piece.clone())
            }
            Piece::Markdown(Event::Start(tag)) => self.start(tag, pages),
            Piece::Markdown(Event::End(tag)) => self.end(*tag, pages),
            Piece::Markdown(Event::Rule) => {
                let mut rule = Drawing::blank(pages.width, 14.0);
                rule.line([(0.4 * pages.width, 5.0), (0.6 * pages.width, 5.0)], BLACK, 0.5);
                self.end_text(pages);
                pages.heading(rule);
            }
            Piece::Item(marker) => {
                self.end_paragraph(ITEM_GAP, pages);
                self.marker = Some(*marker);
            }
            _ => self.pieces.push(piece.clone()),
        }
    }

    /// Puts on the page all that has been taken, unless that would cut a table short.
    pub fn end_text(&mut self, pages: &mut Pages) {
        if self.table.is_none() {
            self.end_paragraph(PARAGRAPH_GAP, pages);
            self.place_items(pages);
        }
    }

    fn start(&mut self, tag: &Tag, pages: &mut Pages) {
        // The text of a list's item may run straight into a block.
        self.end_paragraph(ITEM_GAP, pages);
        match tag {
            Tag::BlockQuote(_) => self.nests.push(Nest::Quotation),
            Tag::List(_) => self.nests.push(Nest::List),
            Tag::Table(sides) => {
                let side = |side: &pulldown_cmark::Alignment| match side {
                    pulldown_cmark::Alignment::Right => Alignment::Right,
                    pulldown_cmark::Alignment::Center => Alignment::Center,
                    _ => Alignment::Start,
                };
                self.table = Some(PlainTable { sides: sides.iter().map(side).collect(), rows: Vec::new() });
            }
            Tag::TableHead | Tag::TableRow => self.table.iter_mut().for_each(|table| table.rows.push(Vec::new())),
            _ => {}
        }
    }

    fn end(&mut self, tag: TagEnd, pages: &mut Pages) {
        if matches!(tag, TagEnd::List(_) | TagEnd::BlockQuote(_) | TagEnd::Heading(_) | TagEnd::Table) {
            self.place_items(pages);
        }
        match tag {
            TagEnd::Paragraph => self.end_paragraph(PARAGRAPH_GAP, pages),
            TagEnd::Item => {
                // An item with no words still has its number.
                if self.marker.is_some() && RichText::new(&self.pieces, BODY, self.setting).is_blank() {
                    self.add_lines(vec![Drawing::blank(0.0, self.body().line_height())], ITEM_GAP, pages);
                }
                self.end_paragraph(ITEM_GAP, pages);
            }
            TagEnd::Heading(level) => {
                let font = heading_font(level);
                let inner = Typesetting { width: self.width(), ..self.setting };
                let heading = heading(&std::mem::take(&mut self.pieces), font, level as u8, inner).padded(2.5);
                pages.space(font.size);
                pages.heading(self.nested(heading));
            }
            TagEnd::CodeBlock => self.end_code(pages),
            TagEnd::BlockQuote(_) | TagEnd::List(_) => {
                self.nests.pop();
                pages.space(if self.nests.is_empty() { PARAGRAPH_GAP } else { ITEM_GAP });
            }
            TagEnd::TableCell => {
                let row = self.table.as_mut().and_then(|table| table.rows.last_mut());
                row.into_iter().for_each(|row| row.push(std::mem::take(&mut self.pieces)));
            }
            TagEnd::Table => {
                if let Some(panels) = self.table.take().map(|table| table.panels(self.setting)) {
                    pages.in_text(Placeable::new(move |_| panels.clone()));
                }
            }
            _ => {}
        }
    }

    /// However deep the nests, half the page is left for the text.
    fn step(&self) -> f64 {
        INDENT.min(self.setting.width / 2.0 / self.nests.len().max(1) as f64)
    }

    fn width(&self) -> f64 {
        let right = if self.nests.contains(&Nest::Quotation) { INDENT } else { 0.0 };
        self.setting.width - self.step() * self.nests.len() as f64 - right
    }

    /// Code keeps its spaces, and gets smaller type before any of its lines is wrapped.
    fn end_code(&mut self, pages: &mut Pages) {
        let mut text = String::new();
        for piece in self.pieces.drain(..) {
            if let Piece::Markdown(Event::Text(words)) = piece {
                text += &words.replace('\t', "    ").replace('\r', "");
            }
        }
        let font = CODE.scaled((self.width() / CODE.widest(text.lines())).min(1.0));
        let lines = Drawing::prose(&Words::new(text.trim_end(), font), font, self.width(), Alignment::Start);
        self.add_lines(lines, PARAGRAPH_GAP, pages);
    }

    fn end_paragraph(&mut self, gap: f64, pages: &mut Pages) {
        let text = RichText::new(&std::mem::take(&mut self.pieces), self.body(), self.setting);
        if text.is_blank() {
            return;
        }
        let width = self.width();
        let lines = if self.nests.is_empty() {
            text.justified(width, self.setting)
        } else {
            text.lines(width, Alignment::Start)
        };
        self.add_lines(lines, gap, pages);
    }

    /// Indents a line, and gives it any marker and the bars of its quotations.
    fn nested(&mut self, line: Drawing) -> Drawing {
        let indent = self.step() * self.nests.len() as f64;
        let mut line = line.indented(indent);
        if let Some(marker) = self.marker.take() {
            let marker =
                Drawing::prose(&Words::new(&marker.to_string(), self.body()), self.body(), 100.0, Alignment::Right);
            line.place(Drawing::stack(marker), (indent - 104.0, 0.0));
        }
        for (depth, _) in self.nests.iter().enumerate().filter(|(_, nest)| **nest == Nest::Quotation) {
            let x = self.step() * depth as f64 + 5.0;
            line.line([(x, 0.0), (x, line.height + 0.2)], self.setting.ink.colour(0), 1.0);
        }
        line
    }

    fn add_lines(&mut self, lines: Vec<Drawing>, gap: f64, pages: &mut Pages) {
        let lines = lines.into_iter().map(|line| self.nested(line)).collect();
        self.items.push((lines, gap));
        if self.nests.is_empty() {
            self.place_items(pages);
        }
    }

    fn place_items(&mut self, pages: &mut Pages) {
        if let [.., (before, gap), (last, _)] = &mut self.items[..]
            && let ([.., end], [lone]) = (&mut before[..], &mut last[..])
        {
            *end = std::mem::take(end).padded(*gap).above(std::mem::take(lone));
            self.items.pop();
        }
        for (lines, gap) in self.items.drain(..) {
            pages.paragraph(lines);
            pages.space(gap);
        }
    }
}
