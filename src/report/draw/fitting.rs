//! Makes a document come to a given number of pages.

use std::cmp::Ordering;

use super::printing::{Printing, Scales};
use crate::problem::{Problem, Result};
use crate::report::figure::Prose;
use crate::words::counted;

/// The scales of the type and of the figures that are tried, in order. The figures give way first.
const SMALLER: [(f64, f64); 9] = [
    (1.0, 0.92),
    (1.0, 0.84),
    (0.98, 0.84),
    (0.98, 0.76),
    (0.96, 0.76),
    (0.96, 0.68),
    (0.94, 0.68),
    (0.92, 0.68),
    (0.92, 0.6),
];
const LARGER: [(f64, f64); 5] = [(1.0, 1.1), (1.02, 1.1), (1.02, 1.25), (1.04, 1.25), (1.07, 1.4)];

impl Printing {
    /// Its pages, with the cover, and the share of the last one that is filled.
    fn length(&self, title: &str, prose: &Prose) -> Result<(usize, f64)> {
        let (cover, body) = self.cover_and_body(title, prose)?;
        Ok((cover.len() + body.len(), body.last().map_or(0.0, |page| page.height / self.text_height())))
    }

    /// Gives a warning if it cannot be done. One that is too long is then as tight as it can be, and one that is too
    /// short is left as it was.
    pub fn fit_to(&mut self, wanted: usize, title: &str, prose: &Prose) -> Result<Option<Problem>> {
        let (usual, mut filled) = self.length(title, prose)?;
        let tried = match usual.cmp(&wanted) {
            Ordering::Equal => return Ok(None),
            Ordering::Greater => &SMALLER[..],
            Ordering::Less => &LARGER[..],
        };
        let mut pages = usual;
        for &(of_type, of_figures) in tried {
            let other = Self { scales: Scales { of_type, of_figures }, ..*self };
            let (count, last_filled) = other.length(title, prose)?;
            if count == wanted || (wanted < count && count <= pages) {
                (*self, pages, filled) = (other, count, last_filled);
            }
            if pages == wanted {
                return Ok(None);
            }
        }
        let problem = if pages > wanted {
            let over = (pages - 1 - wanted) as f64 + filled;
            let cause = format!(
                "at its tightest this takes {pages} pages, and is about {:.1} over the {wanted} that were asked for",
                over.max(0.1)
            );
            Problem::new(cause, "cut some text or a figure, or give a figure `{width=60%}` or `{notes=off}`")
        } else {
            Problem::new(
                format!("this fills only {}, and not {wanted}", counted(pages, "page")),
                "add to it, or ask for fewer",
            )
        };
        Ok(Some(problem.into_warning()))
    }
}
