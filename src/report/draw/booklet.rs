//! Reports as the pages of a booklet.

use super::canvas::{Align, BLACK, Drawing};
use super::fit::Fit;
use super::font::{BODY, Font, LABEL, TITLE};
use super::frame::{chart_panels, framed, table_panels};
use super::pages::{GAP, Pages, Panel};
use super::pens::Ink;
use super::render::pdf;
use crate::limits;
use crate::problem::{Problem, Result};
use crate::report::figure::{Report, Table, rulings};
use crate::rules::System;

const CHAPTER: Font = Font::bold(14.0);
const COVER: Font = Font::bold(24.0);
/// The room that a chapter needs to start in, if the size of its first table is not known.
const OPENING: f64 = 330.0;
const CLOSING: &str = "Rulings and credits";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Paper {
    A5,
    A4,
    Letter,
    HalfLetter,
}

/// In points.
struct PageSize {
    width: f64,
    height: f64,
    margin: f64,
}

impl Paper {
    fn size(self) -> PageSize {
        match self {
            Self::A5 => PageSize { width: 419.53, height: 595.28, margin: 36.0 },
            Self::A4 => PageSize { width: 595.28, height: 841.89, margin: 50.0 },
            Self::Letter => PageSize { width: 612.0, height: 792.0, margin: 50.0 },
            Self::HalfLetter => PageSize { width: 396.0, height: 612.0, margin: 34.0 },
        }
    }
}

pub struct Booklet<'a> {
    /// With a title, the booklet has a cover with contents, and a closing chapter. Without, it is a plain sheet.
    pub title: Option<&'a str>,
    pub reports: &'a [Report],
    pub paper: Paper,
    pub ink: Ink,
    /// Two pages to a sheet, in the order that folds into a booklet.
    pub is_imposed: bool,
}

fn write(pages: &mut Pages, text: &str, font: Font) {
    for line in Drawing::lines(text, font, pages.width) {
        pages.put(line);
    }
    pages.space(4.0);
}

/// `opening` is the height of what should stand on the same page as the heading.
fn start_chapter(pages: &mut Pages, title: &str, opening: f64) -> usize {
    pages.space(26.0);
    pages.need(2.0 * CHAPTER.line_height() + opening);
    let (page, mut heading) = (pages.index(), Drawing::paragraph(title, CHAPTER, pages.width).padded(9.0));
    heading.line([(0.0, heading.height - 6.0), (pages.width, heading.height - 6.0)], BLACK, 0.8);
    pages.put(heading);
    page
}

impl Booklet<'_> {
    fn blank_pages(&self) -> Pages {
        let PageSize { width, height, margin } = self.paper.size();
        Pages::new(width - 2.0 * margin, height - 2.0 * margin - 8.0)
    }

    fn add_table(&self, pages: &mut Pages, table: &Table) -> Result<()> {
        // Even the tightest table needs a page for each 600 entries.
        if pages.index() + table.rows.len() * table.columns.len() / 600 > limits::BOOKLET_PAGES {
            let cause =
                format!("`{}` takes the booklet past the limit of {} pages", table.title, limits::BOOKLET_PAGES);
            return Err(Problem::new(cause, "sweep fewer values, or split the booklet"));
        }
        pages.add(table_panels(table, &Fit::new(table, pages.width), pages.width, self.ink));
        Ok(())
    }

    /// The notes and the first table.
    fn opening_height(&self, report: &Report, width: f64) -> f64 {
        let notes = report.notes.iter().map(|note| Drawing::paragraph(note, BODY, width).height + 4.0);
        let short = report.tables.first().filter(|table| table.rows.len() * table.columns.len() <= 400);
        let table = short.map(|table| table_panels(table, &Fit::new(table, width), width, self.ink)[0].height() + GAP);
        notes.sum::<f64>() + table.unwrap_or(OPENING)
    }

    fn add_report(&self, pages: &mut Pages, report: &Report) -> Result<()> {
        for paragraph in &report.notes {
            write(pages, paragraph, BODY);
        }
        for table in report.all_tables() {
            self.add_table(pages, table)?;
        }
        for comparison in &report.comparisons {
            let rows =
                comparison.findings.iter().map(|finding| Drawing::paragraph(finding, LABEL, pages.width).padded(2.0));
            pages.add(framed(vec![Panel::of(rows.collect())], &comparison.heading, &[], pages.width));
        }
        for chart in &report.charts {
            pages.add(chart_panels(chart, pages.width, self.ink));
        }
        Ok(())
    }

    /// The rulings of each system, then the credits.
    fn add_closing(&self, pages: &mut Pages) -> Result<()> {
        let mut systems: Vec<&System> = Vec::new();
        for &system in self.reports.iter().flat_map(|report| &report.systems) {
            if systems.iter().all(|known| known.name != system.name) {
                systems.push(system);
            }
        }
        let reports: Vec<_> = self.reports.iter().collect();
        for system in &systems {
            if let Some(rulings) = rulings::table(system, &reports) {
                self.add_table(pages, &rulings)?;
            }
        }
        let credits = systems.iter().map(|system| format!("{}: {}.", system.title, system.credit));
        let made = format!("Odds by spellodds {}. Set in DejaVu Sans.", env!("CARGO_PKG_VERSION"));
        let rows = credits.chain([made]).map(|credit| Drawing::paragraph(&credit, LABEL, pages.width).padded(3.0));
        pages.add(framed(vec![Panel::of(rows.collect())], "Credits", &[], pages.width));
        Ok(())
    }

    /// `before` is the number of pages that the cover itself takes.
    fn cover(&self, title: &str, chapters: &[(&str, usize)], before: usize) -> Vec<Drawing> {
        let mut pages = self.blank_pages();
        let width = pages.width;
        let mut heading = Drawing::blank(width, 50.0).above(Drawing::paragraph(title, COVER, width)).padded(36.0);
        heading.line([(0.0, heading.height - 26.0), (width, heading.height - 26.0)], BLACK, 2.0);
        pages.put(heading);
        write(&mut pages, "Contents", TITLE);
        for (chapter, page) in chapters {
            let (lines, number) = (BODY.wrap(chapter, width - 40.0), (before + page + 1).to_string());
            let mut entry = Drawing::paragraph(chapter, BODY, width - 40.0);
            let (y, from) = (entry.height - BODY.line_height() / 2.0, BODY.width(&lines[lines.len() - 1]) + 4.0);
            entry.dashed(&[(width - 20.0, y + 2.5), (from, y + 2.5)], BLACK, 0.6, &[0.6, 3.0]);
            entry.text(&number, (width, y), BODY, Align::Right);
            pages.put(entry.padded(5.0));
        }
        pages.finish()
    }

    pub fn pdf(&self) -> Result<Vec<u8>> {
        let (mut body, mut chapters) = (self.blank_pages(), Vec::new());
        for report in self.reports {
            let opening = self.opening_height(report, body.width);
            chapters.push((report.title.as_str(), start_chapter(&mut body, &report.title, opening)));
            self.add_report(&mut body, report)?;
        }
        let mut contents = Vec::new();
        if let Some(title) = self.title {
            chapters.push((CLOSING, start_chapter(&mut body, CLOSING, OPENING)));
            self.add_closing(&mut body)?;
            contents = self.cover(title, &chapters, self.cover(title, &chapters, 0).len());
        }
        let PageSize { width, height, margin } = self.paper.size();
        let mut pages = Vec::new();
        for (content, number) in contents.into_iter().chain(body.finish()).zip(1..) {
            let mut page = Drawing::blank(width, height);
            page.place(content, (margin, margin));
            if number > 1 || self.title.is_none() {
                page.text(&number.to_string(), (width / 2.0, height - margin + 8.0), LABEL, Align::Centre);
            }
            pages.push(page);
        }
        let title = self.title.unwrap_or_else(|| chapters.first().map_or("", |chapter| chapter.0));
        Ok(pdf(title, &if self.is_imposed { imposed(pages, width, height) } else { pages }))
    }
}

/// The pages on each side of each sheet, counting from 0, for a booklet of a multiple of four pages.
fn folding_order(pages: usize) -> impl Iterator<Item = [usize; 2]> {
    (0..pages / 2).map(move |side| if side % 2 == 0 { [pages - 1 - side, side] } else { [side, pages - 1 - side] })
}

fn imposed(mut pages: Vec<Drawing>, width: f64, height: f64) -> Vec<Drawing> {
    pages.resize(pages.len().next_multiple_of(4), Drawing::default());
    let side = |[left, right]: [usize; 2]| {
        let mut side = Drawing::blank(2.0 * width, height);
        side.place(pages[left].clone(), (0.0, 0.0));
        side.place(pages[right].clone(), (width, 0.0));
        side
    };
    folding_order(pages.len()).map(side).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn eight_pages_fold_into_order() {
        let sides: Vec<_> = super::folding_order(8).map(|side| side.map(|page| page + 1)).collect();
        assert_eq!(sides, [[8, 1], [2, 7], [6, 3], [4, 5]]);
    }
}
