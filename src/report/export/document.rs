//! An article, a booklet or a sheet, as one file.

use super::html::html_article;
use crate::problem::{Problem, Result};
use crate::report::draw::{self, Drawing, Printing};
use crate::report::figure::Prose;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DocumentFormat {
    Pdf,
    Html,
}

/// Prose that is ready to be set.
pub struct Document {
    pub title: String,
    pub prose: Prose,
    pub printing: Printing,
}

impl Document {
    /// A warning if the fonts of the pages lack some of its characters.
    pub fn missing_characters(&self) -> Option<Problem> {
        draw::missing_characters(&[&[self.title.as_str()], &self.prose.texts()[..]].concat())
    }

    pub fn pages(&self) -> Result<Vec<Drawing>> {
        self.printing.pages(&self.title, &self.prose)
    }

    pub fn file(&self, format: DocumentFormat) -> Result<Vec<u8>> {
        let Self { title, prose, printing } = self;
        match format {
            DocumentFormat::Pdf => Ok(draw::pdf_by(title, &prose.authors, prose.language(), &self.pages()?)),
            DocumentFormat::Html => {
                html_article(title, prose, printing.ink, printing.has_contents).map(String::into_bytes)
            }
        }
    }
}
