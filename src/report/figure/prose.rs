//! Running text with figures in it: a scenario's notes, an article or a booklet.

use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;

use pulldown_cmark::{Event, HeadingLevel, Tag, TagEnd};

use super::chart::Chart;
use super::table::Table;
use crate::words::one_line;

#[derive(Clone, Default)]
pub struct Prose {
    pub pieces: Vec<Piece>,
    pub authors: Vec<String>,
    /// A code such as `fr` or `pt-BR`, if the author gave one.
    pub language: Option<String>,
}

#[derive(Clone)]
pub enum Piece {
    Title(Vec<Piece>),
    /// A line under the title.
    Byline(String),
    /// Text, a link or a block. Its headings are of levels 2 to 4.
    Markdown(Event<'static>),
    /// Stands for Markdown's start of an item.
    Item(Marker),
    Open(Style),
    Close(Style),
    /// The text is empty where the same note is mentioned again.
    Footnote {
        number: usize,
        text: Vec<Piece>,
    },
    /// A picture in a line.
    Icon(Picture),
    /// The name of a figure. It gives way to such as "Table 2" when the figures are numbered.
    Mention(String),
    /// A name by which a link can reach this heading.
    Anchor(String),
    Break(Break),
    Chapter(String),
    Inset(Box<Placed>),
    /// Small print, at the very end.
    Credits(Vec<String>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Italic,
    Bold,
    Struck,
    Underlined,
    Highlighted,
    Raised,
    Lowered,
}

#[derive(Clone, Copy)]
pub enum Marker {
    Bullet,
    Number(u64),
    Box { is_ticked: bool },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Break {
    Column,
    Page,
}

#[derive(Clone, Copy)]
pub enum Width {
    /// Of the column.
    Share(f64),
    Points(f64),
}

/// A figure, with what the author says of it.
#[derive(Clone)]
pub struct Placed {
    pub inset: Inset,
    /// Once the figures are numbered, it is the inset's title with its emphasis.
    pub caption: Vec<Piece>,
    pub width: Option<Width>,
    pub name: Option<String>,
}

#[derive(Clone)]
pub enum Inset {
    Table(Table),
    Chart(Chart),
    Picture(Picture),
    Example(Example),
}

#[derive(Clone)]
pub struct Picture {
    /// It may be empty.
    pub caption: String,
    /// In pixels.
    pub width: u32,
    pub height: u32,
    /// Every mention of one file shares these.
    pub colour: Arc<Pixels>,
    pub mono: Arc<Pixels>,
}

#[derive(Debug, Clone, Copy)]
pub enum PixelsFormat {
    Png,
    Jpeg,
}

/// A picture as a file's bytes.
#[derive(Debug)]
pub struct Pixels {
    pub bytes: Vec<u8>,
    pub format: PixelsFormat,
}

/// One trial, told in a box.
#[derive(Clone)]
pub struct Example {
    pub title: String,
    pub paragraphs: Vec<String>,
}

impl fmt::Display for Marker {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Bullet => write!(out, "•"),
            Self::Number(number) => write!(out, "{number}."),
            Self::Box { is_ticked } => write!(out, "{}", if *is_ticked { '☑' } else { '☐' }),
        }
    }
}

impl Piece {
    pub fn text(text: impl Into<String>) -> Self {
        Self::Markdown(Event::Text(text.into().into()))
    }

    /// The words of a title, a footnote or a caption.
    pub fn inner_mut(&mut self) -> Option<&mut Vec<Self>> {
        match self {
            Self::Title(inner) | Self::Footnote { text: inner, .. } => Some(inner),
            Self::Inset(placed) => Some(&mut placed.caption),
            _ => None,
        }
    }
}

pub fn plain_text(pieces: &[Piece]) -> String {
    let mut text = String::new();
    for piece in pieces {
        match piece {
            Piece::Markdown(Event::Text(words) | Event::Code(words)) => text += words,
            Piece::Markdown(Event::SoftBreak | Event::HardBreak) => text.push(' '),
            _ => {}
        }
    }
    one_line(&text)
}

fn name_the_figures(pieces: &mut [Piece], labels: &HashMap<String, String>) {
    for piece in pieces {
        if let Piece::Mention(name) = piece {
            *piece = Piece::text(labels.get(name).unwrap_or(name).replace(' ', "\u{a0}"));
        }
        piece.inner_mut().into_iter().for_each(|inner| name_the_figures(inner, labels));
    }
}

fn texts_of<'a>(pieces: &'a [Piece], texts: &mut Vec<&'a str>) {
    for piece in pieces {
        match piece {
            Piece::Byline(text) | Piece::Chapter(text) => texts.push(text),
            Piece::Markdown(Event::Text(text) | Event::Code(text)) => texts.push(text),
            Piece::Title(inner) | Piece::Footnote { text: inner, .. } => texts_of(inner, texts),
            Piece::Inset(placed) => match &placed.inset {
                Inset::Table(table) => texts.extend(table.texts()),
                Inset::Chart(chart) => texts.extend(chart.texts()),
                Inset::Picture(picture) => texts.push(&picture.caption),
                Inset::Example(Example { title, paragraphs }) => {
                    texts.extend(paragraphs.iter().chain([title]).map(String::as_str));
                }
            },
            _ => {}
        }
    }
}

impl Inset {
    /// Cuts its footnote down to how its figures were found.
    pub fn keep_only_its_method(&mut self) {
        if let Self::Table(table) | Self::Chart(Chart { table, .. }) = self {
            let on_plans =
                Vec::from_iter(table.notes.iter().skip(1).filter(|note| note.contains("learned plan")).cloned());
            table.notes.truncate(1);
            table.notes.extend(on_plans);
        }
    }

    pub fn title_mut(&mut self) -> &mut String {
        match self {
            Self::Table(table) | Self::Chart(Chart { table, .. }) => &mut table.title,
            Self::Picture(picture) => &mut picture.caption,
            Self::Example(example) => &mut example.title,
        }
    }
}

/// Curls the apostrophes of text that did not come through Markdown.
pub fn typographic(text: &str) -> String {
    let curl = |(index, character)| match character {
        '\'' if text[..index].ends_with(char::is_alphanumeric) => '’',
        other => other,
    };
    text.char_indices().map(curl).collect()
}

impl Prose {
    pub fn add_inset(&mut self, inset: Inset) {
        self.pieces.push(Piece::Inset(Box::new(Placed { inset, caption: Vec::new(), width: None, name: None })));
    }

    pub fn add_list(&mut self, heading: &str, items: &[String]) {
        let start = Tag::Heading { level: HeadingLevel::H3, id: None, classes: Vec::new(), attrs: Vec::new() };
        let end = Piece::Markdown(Event::End(start.to_end()));
        self.pieces.extend([Piece::Markdown(Event::Start(start)), Piece::text(typographic(heading)), end]);
        self.pieces.push(Piece::Markdown(Event::Start(Tag::List(None))));
        for item in items {
            let end = Piece::Markdown(Event::End(TagEnd::Item));
            self.pieces.extend([Piece::Item(Marker::Bullet), Piece::text(typographic(item)), end]);
        }
        self.pieces.push(Piece::Markdown(Event::End(TagEnd::List(false))));
    }

    /// Tables, examples and the rest are each counted apart. A picture with no caption is only an ornament, and an
    /// example needs a number only if it has a name to be mentioned by.
    pub fn number_figures(&mut self) {
        let mut counts = HashMap::new();
        let mut labels = HashMap::new();
        for piece in &mut self.pieces {
            let Piece::Inset(placed) = piece else { continue };
            let word = match (&placed.inset, placed.name.is_some()) {
                (Inset::Table(_), _) => "Table",
                (Inset::Example(_), true) => "Example",
                (Inset::Example(_), false) => continue,
                (Inset::Picture(_), false) if placed.caption.is_empty() => continue,
                (Inset::Chart(_) | Inset::Picture(_), _) => "Figure",
            };
            if placed.caption.is_empty() && word != "Example" {
                placed.caption.push(Piece::text(typographic(placed.inset.title_mut())));
            }
            let label = format!("{word} {}", counts.entry(word).and_modify(|count| *count += 1).or_insert(1));
            placed.caption.insert(0, Piece::text(format!("{label}. ")));
            labels.extend(placed.name.clone().map(|name| (name, label)));
        }
        name_the_figures(&mut self.pieces, &labels);
        self.entitle_figures();
    }

    /// Makes each caption its figure's title.
    pub fn entitle_figures(&mut self) {
        for piece in &mut self.pieces {
            if let Piece::Inset(placed) = piece
                && !placed.caption.is_empty()
            {
                *placed.inset.title_mut() = plain_text(&placed.caption);
            }
        }
    }

    pub fn title(&self) -> Option<String> {
        self.pieces
            .iter()
            .find_map(|piece| if let Piece::Title(title) = piece { Some(plain_text(title)) } else { None })
    }

    pub fn language(&self) -> &str {
        self.language.as_deref().unwrap_or("en")
    }

    /// As plain text.
    pub fn first_paragraph(&self) -> String {
        let is_an_edge = |piece: &Piece| {
            matches!(piece, Piece::Markdown(Event::Start(Tag::Paragraph) | Event::End(TagEnd::Paragraph)))
        };
        plain_text(self.pieces.split(is_an_edge).nth(1).unwrap_or_default())
    }

    /// Every text that may hold the user's own words.
    pub fn texts(&self) -> Vec<&str> {
        let mut texts = Vec::new();
        texts_of(&self.pieces, &mut texts);
        texts
    }
}
