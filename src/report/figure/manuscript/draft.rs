//! An article as it is read, before its numbers and figures are known.

use std::collections::HashMap;
use std::ops::Range;

use pulldown_cmark::Event;

use super::settings::Settings;
use crate::problem::Place;
use crate::report::figure::prose::{Piece, Style};
use crate::scenario::Word;

#[derive(Clone)]
pub enum Draft {
    /// Its text may hold citations.
    Piece(Piece),
    /// `index` counts among the references.
    Figure {
        index: usize,
        caption: Vec<Draft>,
    },
    Footnote {
        label: String,
    },
}

/// What has been read of a whole text.
#[derive(Default)]
pub struct Drafted {
    pub body: Vec<Draft>,
    /// By their labels, each with its place.
    pub footnotes: HashMap<String, (Vec<Draft>, Range<usize>)>,
    /// The address of each figure, and what is said of it.
    pub references: Vec<(Word, Settings)>,
    /// Each `[](#name)`.
    pub mentions: Vec<(String, Place)>,
}

/// Whatever is being written: the body, a caption or a footnote.
#[derive(Default)]
pub struct Passage {
    pub drafts: Vec<Draft>,
    styles: Vec<Style>,
}

impl Passage {
    pub fn add(&mut self, piece: Piece) {
        self.drafts.push(Draft::Piece(piece));
    }

    pub fn text(&mut self, text: &str) {
        if !text.is_empty() {
            self.add(Piece::Markdown(Event::Text(text.to_owned().into())));
        }
    }

    pub fn open(&mut self, style: Style) {
        self.styles.push(style);
        self.add(Piece::Open(style));
    }

    pub fn close(&mut self, style: Style) {
        if let Some(place) = self.styles.iter().rposition(|own| *own == style) {
            self.styles.remove(place);
            self.add(Piece::Close(style));
        }
    }

    /// A tag that was never closed ends with its paragraph.
    pub fn close_all(&mut self) {
        while let Some(&style) = self.styles.last() {
            self.close(style);
        }
    }

    pub fn finish(mut self) -> Vec<Draft> {
        self.close_all();
        self.drafts
    }
}
