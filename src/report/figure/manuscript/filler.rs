//! Puts the numbers, figures and footnotes into a draft.

use std::collections::HashMap;

use pulldown_cmark::{Event, HeadingLevel, Tag, TagEnd};
use regex_lite::Captures;

use super::draft::{Draft, Drafted};
use super::mask::{CITATION, GONE, TIMES};
use crate::report::figure::prose::{Inset, Picture, Piece, Placed, Width, plain_text};

/// A picture of no more pixels than this, or no more points if its width is given, can stand in a line.
const ICON_PIXELS: u32 = 128;
const ICON_POINTS: f64 = 30.0;

pub struct Filler<'a> {
    pub drafted: &'a Drafted,
    /// The text of each citation.
    pub numbers: &'a [String],
    /// What each reference stands for.
    pub insets: Vec<Vec<Inset>>,
    pub footnote_numbers: HashMap<&'a str, usize>,
    /// The figures of the block that is being filled. They follow it.
    pub waiting: Vec<Placed>,
}

fn nesting(draft: &Draft) -> i32 {
    match draft {
        Draft::Piece(Piece::Markdown(Event::Start(_)) | Piece::Item(_)) => 1,
        Draft::Piece(Piece::Markdown(Event::End(_))) => -1,
        _ => 0,
    }
}

fn shows_something(piece: &Piece) -> bool {
    match piece {
        Piece::Markdown(Event::Text(text) | Event::Code(text)) => {
            text.contains(|c: char| !c.is_whitespace() && c != GONE)
        }
        Piece::Markdown(event) => matches!(event, Event::Rule | Event::Start(Tag::Table(_))),
        _ => matches!(piece, Piece::Footnote { .. } | Piece::Icon(_) | Piece::Mention(_) | Piece::Item(_)),
    }
}

/// A footnote is one paragraph, with a new line for each block that it had.
fn run_together(pieces: Vec<Piece>) -> Vec<Piece> {
    let mut line = Vec::new();
    for piece in pieces {
        match piece {
            Piece::Markdown(Event::Start(Tag::Link { .. }) | Event::End(TagEnd::Link)) => line.push(piece),
            Piece::Item(marker) => line.push(Piece::text(format!("{marker} "))),
            Piece::Markdown(Event::End(TagEnd::TableCell)) => line.push(Piece::text("  ")),
            Piece::Markdown(Event::End(_)) if !matches!(line.last(), Some(Piece::Markdown(Event::HardBreak))) => {
                line.push(Piece::Markdown(Event::HardBreak));
            }
            Piece::Markdown(Event::Start(_) | Event::End(_) | Event::Rule) | Piece::Break(_) => {}
            other => line.push(other),
        }
    }
    line.pop_if(|last| matches!(last, Piece::Markdown(Event::HardBreak)));
    line
}

impl<'a> Filler<'a> {
    /// With `wants_title`, the first heading is the title.
    pub fn body(mut self, mut wants_title: bool) -> Vec<Piece> {
        let mut pieces = Vec::new();
        let mut depth = 0;
        let ends_a_block = |draft: &Draft| {
            depth += nesting(draft);
            depth == 0
        };
        for block in self.drafted.body.split_inclusive(ends_a_block) {
            let filled = self.passage(block);
            match &filled[..] {
                _ if !filled.iter().any(shows_something) => {
                    pieces.extend(filled.into_iter().filter(|piece| matches!(piece, Piece::Break(_))));
                }
                [Piece::Markdown(Event::Start(Tag::Heading { .. })), words @ .., _] if wants_title => {
                    pieces.push(Piece::Title(words.to_vec()));
                    wants_title = false;
                }
                _ => pieces.extend(filled),
            }
            pieces.extend(self.waiting.drain(..).map(|placed| Piece::Inset(Box::new(placed))));
        }
        pieces
    }

    fn restored(&self, text: &str) -> String {
        let number = |found: &Captures| {
            let index =
                found[1].trim_start_matches(GONE).strip_prefix(TIMES).and_then(|digits| digits.parse::<usize>().ok());
            index.and_then(|index| self.numbers.get(index)).map_or(found[0].into(), String::clone)
        };
        CITATION.replace_all(text, number).replace(TIMES, "*").replace(GONE, "")
    }

    fn passage(&mut self, drafts: &'a [Draft]) -> Vec<Piece> {
        let has_words = drafts.iter().any(|draft| matches!(draft, Draft::Piece(piece) if shows_something(piece)));
        let mut pieces = Vec::new();
        for draft in drafts {
            match draft {
                Draft::Piece(Piece::Markdown(Event::Text(text))) => pieces.push(Piece::text(self.restored(text))),
                Draft::Piece(Piece::Markdown(Event::Code(text))) => {
                    pieces.push(Piece::Markdown(Event::Code(self.restored(text).into())));
                }
                Draft::Piece(piece) => pieces.push(piece.clone()),
                Draft::Footnote { label } => pieces.push(self.footnote(label)),
                Draft::Figure { index, caption } => pieces.extend(self.figure(*index, caption, has_words)),
            }
        }
        pieces
    }

    fn footnote(&mut self, label: &'a str) -> Piece {
        if let Some(&number) = self.footnote_numbers.get(label) {
            return Piece::Footnote { number, text: Vec::new() };
        }
        let number = self.footnote_numbers.len() + 1;
        self.footnote_numbers.insert(label, number);
        let drafts = self.drafted.footnotes.get(label).map_or(&[][..], |(drafts, _)| drafts);
        Piece::Footnote { number, text: run_together(self.passage(drafts)) }
    }

    /// Gives the picture itself, if it is to stand in its line.
    fn figure(&mut self, index: usize, caption: &'a [Draft], is_among_words: bool) -> Option<Piece> {
        let settings = &self.drafted.references[index].1;
        let mut caption = self.passage(caption);
        let insets = self.insets.get_mut(index).map(std::mem::take).unwrap_or_default();
        if let [Inset::Picture(picture)] = &insets[..] {
            let is_small = match settings.width {
                Some(Width::Points(points)) => points <= ICON_POINTS,
                Some(Width::Share(_)) => false,
                None => picture.width.max(picture.height) <= ICON_PIXELS,
            };
            if is_small && is_among_words && settings.name.is_none() {
                return Some(Piece::Icon(Picture { caption: plain_text(&caption), ..picture.clone() }));
            }
        }
        let mut name = settings.name.clone();
        for mut inset in insets {
            if settings.has_few_notes {
                inset.keep_only_its_method();
            }
            self.waiting.push(Placed {
                inset,
                caption: std::mem::take(&mut caption),
                width: settings.width,
                name: name.take(),
            });
        }
        None
    }
}

/// Gives the chief headings the level `top`, however many `#` the author used for them.
pub fn rank_headings(pieces: &mut [Piece], top: usize) {
    let mut levels = Vec::new();
    for piece in pieces {
        if let Piece::Markdown(Event::Start(Tag::Heading { level, .. }) | Event::End(TagEnd::Heading(level))) = piece {
            levels.push(level);
        }
    }
    let chief = levels.iter().map(|level| **level as usize).min().unwrap_or(top);
    for level in levels {
        *level = HeadingLevel::try_from((*level as usize - chief + top).min(4)).unwrap_or(HeadingLevel::H4);
    }
}
