//! What is asked of the pages of a document.

use super::pens::Ink;
use crate::problem::{Problem, Result};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Paper {
    A5,
    A4,
    Letter,
    HalfLetter,
}

/// In points.
pub(super) struct PageSize {
    pub width: f64,
    pub height: f64,
    pub margin: f64,
}

impl Paper {
    pub fn has_room_for_columns(self) -> bool {
        matches!(self, Self::A4 | Self::Letter)
    }

    pub(super) fn size(self) -> PageSize {
        match self {
            Self::A5 => PageSize { width: 419.53, height: 595.28, margin: 36.0 },
            Self::A4 => PageSize { width: 595.28, height: 841.89, margin: 50.0 },
            Self::Letter => PageSize { width: 612.0, height: 792.0, margin: 50.0 },
            Self::HalfLetter => PageSize { width: 396.0, height: 612.0, margin: 34.0 },
        }
    }
}

/// How many times their usual size the type and the figures are.
#[derive(Debug, Clone, Copy)]
pub struct Scales {
    pub of_type: f64,
    pub of_figures: f64,
}

#[derive(Debug, Clone, Copy)]
pub struct Printing {
    pub paper: Paper,
    pub ink: Ink,
    pub columns: usize,
    pub scales: Scales,
    pub has_cover: bool,
    pub has_contents: bool,
    /// Two pages to a sheet, in the order that folds into a booklet.
    pub is_imposed: bool,
}

impl Printing {
    pub fn plain(paper: Paper, ink: Ink) -> Self {
        let scales = Scales { of_type: 1.0, of_figures: 1.0 };
        Self { paper, ink, columns: 1, scales, has_cover: false, has_contents: false, is_imposed: false }
    }

    pub fn in_columns(self, columns: usize) -> Result<Self> {
        if columns > 1 && !self.paper.has_room_for_columns() {
            return Err(Problem::new(
                "this paper is too narrow for two columns",
                "add `--paper a4` or `--paper letter`",
            ));
        }
        Ok(Self { columns, ..self })
    }
}
