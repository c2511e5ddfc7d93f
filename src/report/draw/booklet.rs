//! Prose as the pages of an article or a booklet.

use parley::Alignment;

use super::canvas::{BLACK, Drawing, Heading};
use super::font::{BODY, Font, SMALL};
use super::pages::{Pages, Queue};
use super::printing::{PageSize, Printing};
use super::prose::{Setter, heading};
use super::recorder::Dashes;
use super::rich::Typesetting;
use super::text::Words;
use super::{hyphens, insets};
use crate::limits;
use crate::problem::{Problem, Result};
use crate::report::figure::{Break, Inset, Piece, Prose, typographic};
use crate::words::grouped;

const COVER: Font = Font::serif(30.0).bold();
const TITLE: Font = Font::serif(23.0).bold();
const CHAPTER: Font = Font::serif(16.0).bold();
/// The share of a page that a chapter needs to start in.
const OPENING: f64 = 0.45;
/// Room for the running head, below the top margin.
const HEAD: f64 = 8.0;
const ABOVE_CREDITS: f64 = 12.0;
const BETWEEN_COLUMNS: f64 = 18.0;

/// A line of the contents.
struct Listing {
    text: String,
    page: usize,
}

fn line(text: &str, font: Font, width: f64, alignment: Alignment) -> Drawing {
    Drawing::stack(Drawing::prose(&Words::new(text, font), font, width, alignment))
}

/// The headings of the highest rank, but for the title, each with its page from 0.
fn chief_headings(pages: &[Drawing]) -> Vec<(usize, &Heading)> {
    let mut headings = Vec::new();
    for (index, page) in pages.iter().enumerate() {
        headings.extend(page.headings().filter(|(heading, _)| heading.level > 0).map(|(heading, _)| (index, heading)));
    }
    let chief = headings.iter().map(|(_, heading)| heading.level).min();
    headings.retain(|(_, heading)| Some(heading.level) == chief);
    headings
}

fn add_contents(pages: &mut Pages, listings: &[Listing]) {
    let width = pages.width;
    pages.heading(line("Contents", Font::serif(13.0).bold(), width, Alignment::Start).padded(4.0));
    for Listing { text, page } in listings {
        let lines = BODY.wrap(text, width - 40.0);
        let number = (page + 1).to_string();
        let mut entry = line(text, BODY, width - 40.0, Alignment::Start);
        let top = entry.height - BODY.line_height();
        let from = BODY.width(&lines[lines.len() - 1]) + 4.0;
        entry.dashed(&[(width - 20.0, top + 9.0), (from, top + 9.0)], BLACK, 0.6, Dashes::of(0.6, 3.0));
        entry.place(line(&number, BODY, width, Alignment::Right), (0.0, top));
        pages.text(entry.padded(1.0));
    }
    pages.space(14.0);
}

fn check_length(pages: usize) -> Result<()> {
    if pages > limits::BOOKLET_PAGES {
        let cause = format!("this document passes the limit of {} pages", grouped(limits::BOOKLET_PAGES));
        return Err(Problem::new(cause, "show fewer figures, or make several shorter documents"));
    }
    Ok(())
}

impl Printing {
    fn text_width(&self) -> f64 {
        let PageSize { width, margin, .. } = self.paper.size();
        width - 2.0 * margin
    }

    pub(super) fn text_height(&self) -> f64 {
        let PageSize { height, margin, .. } = self.paper.size();
        height - 2.0 * margin - HEAD
    }

    fn typesetting(&self, prose: &Prose) -> Typesetting {
        Typesetting {
            ink: self.ink,
            width: (self.text_width() + BETWEEN_COLUMNS) / self.columns as f64 - BETWEEN_COLUMNS,
            height: self.text_height(),
            type_scale: self.scales.of_type,
            figure_scale: self.scales.of_figures,
            hyphens: hyphens::rules_of(prose.language()),
        }
    }

    fn ruled(&self, heading: Drawing, weight: f64, below: f64) -> Drawing {
        let mut rule = Drawing::blank(heading.width, below + 3.0);
        rule.line([(0.0, 3.0), (heading.width, 3.0)], self.ink.colour(0), weight);
        heading.above(rule)
    }

    /// The title and the lines under it.
    fn masthead(&self, pieces: &[Piece], setting: Typesetting) -> Drawing {
        let part = |piece: &Piece| match piece {
            Piece::Title(title) => self.ruled(heading(title, TITLE, 0, setting), 1.5, 6.0),
            Piece::Byline(text) => line(text, BODY.italic(), setting.width, Alignment::Start),
            _ => Drawing::default(),
        };
        Drawing::stack(pieces.iter().map(part)).padded(if pieces.len() > 1 { 7.0 } else { 3.0 })
    }

    fn credits(&self, credits: &[String], setting: Typesetting) -> Drawing {
        let text =
            line(&typographic(&credits.join(" ")), SMALL.scaled(setting.type_scale), setting.width, Alignment::Start);
        self.ruled(Drawing::blank(setting.width, 0.0), 0.5, 4.0).above(text)
    }

    /// Sets all but the credits in columns. `contents` is for a list that follows the title.
    fn flow<'a>(
        &self,
        pieces: &'a [Piece],
        contents: Option<&[Listing]>,
        setting: Typesetting,
        pages: &mut Pages<'a>,
    ) -> Result<()> {
        let mut setter = Setter::new(setting);
        let mut chart_queue = Queue::Main;
        let mut entries = 0;
        let is_in_masthead = |piece: &Piece| matches!(piece, Piece::Title(_) | Piece::Byline(_));
        if let Some(listings) = contents.filter(|_| !pieces.iter().any(is_in_masthead)) {
            add_contents(pages, listings);
        }
        // A break at the very end would leave the credits alone on a page.
        let length = pieces.iter().rposition(|piece| !matches!(piece, Piece::Break(_))).map_or(0, |last| last + 1);
        for run in pieces[..length].chunk_by(|one, next| is_in_masthead(one) && is_in_masthead(next)) {
            match &run[0] {
                Piece::Title(_) => {
                    pages.text(self.masthead(run, setting));
                    contents.into_iter().for_each(|listings| add_contents(pages, listings));
                }
                Piece::Chapter(title) => {
                    pages.end_chapter(OPENING * pages.height);
                    pages.space(24.0);
                    pages.heading(self.ruled(heading(&[Piece::text(title)], CHAPTER, 1, setting), 0.8, 6.0));
                    // No author chose the order of a chapter's figures.
                    chart_queue = Queue::Charts;
                }
                Piece::Break(kind) => {
                    setter.end_text(pages);
                    pages.skip_to(if *kind == Break::Page { self.columns } else { 1 });
                }
                Piece::Inset(placed) => {
                    if let Inset::Table(table) = &placed.inset {
                        entries += table.rows.len() * table.columns.len();
                        if entries > limits::PRINTED_ENTRIES {
                            let limit = grouped(limits::PRINTED_ENTRIES);
                            let cause = format!("`{}` takes the tables past the limit of {limit} entries", table.title);
                            return Err(Problem::new(cause, "sweep fewer values, or make several shorter documents"));
                        }
                    }
                    let queue = if matches!(placed.inset, Inset::Chart(_)) { chart_queue } else { Queue::Main };
                    pages.float(queue, insets::figure(placed, setting));
                }
                piece => setter.take(piece, pages),
            }
            check_length(pages.count() / self.columns)?;
        }
        pages.end_chapter(0.0);
        pages.space(ABOVE_CREDITS);
        Ok(())
    }

    fn body(&self, prose: &Prose, contents: Option<&[Listing]>) -> Result<Vec<Drawing>> {
        let setting = self.typesetting(prose);
        let (credits, pieces) = match prose.pieces.split_last() {
            Some((Piece::Credits(credits), rest)) => (Some(self.credits(credits, setting)), rest),
            _ => (None, &prose.pieces[..]),
        };
        // A title that comes first stands above all the columns.
        let is_above = |piece: &&Piece| matches!(piece, Piece::Title(_) | Piece::Byline(_)) && self.columns > 1;
        let (above, pieces) = pieces.split_at(pieces.iter().take_while(is_above).count());
        let across = Typesetting { width: self.text_width(), ..setting };
        let masthead = if above.is_empty() { Drawing::default() } else { self.masthead(above, across) };
        let mut reserved = Vec::from_iter((0..self.columns).map(|column| (column, masthead.height)));
        let flowed = |reserved: &[(usize, f64)]| {
            let mut pages = Pages::new(setting.width, setting.height, reserved.to_vec());
            pages.heading(Drawing { footnotes: masthead.footnotes.clone(), ..Drawing::default() });
            self.flow(pieces, contents, setting, &mut pages).map(|()| pages)
        };
        let mut pages = flowed(&reserved)?;
        if let Some(credits) = credits {
            // With room kept for the credits, the last page either closes up or hands some lines on to theirs.
            if pages.lacks(credits.height) {
                reserved.push((pages.count(), credits.height + ABOVE_CREDITS));
                pages = flowed(&reserved)?;
                pages.release();
            }
            pages.text(credits);
        }
        let mut columns = pages.finish().into_iter().peekable();
        let mut top = masthead;
        let mut pages = Vec::new();
        while columns.peek().is_some() {
            let mut row = Drawing::default();
            for (index, column) in columns.by_ref().take(self.columns).enumerate() {
                row.height = row.height.max(column.height);
                row.place(column, (index as f64 * (setting.width + BETWEEN_COLUMNS), 0.0));
            }
            pages.push(std::mem::take(&mut top).above(row));
        }
        check_length(pages.len())?;
        Ok(pages)
    }

    fn cover(&self, title: &str, listings: &[Listing]) -> Vec<Drawing> {
        let mut pages = Pages::new(self.text_width(), self.text_height(), Vec::new());
        let has_contents = self.has_contents && !listings.is_empty();
        let above = Drawing::blank(pages.width, if has_contents { 0.04 } else { 0.3 } * pages.height);
        pages.text(above.above(self.ruled(line(title, COVER, pages.width, Alignment::Start), 2.0, 20.0)));
        if has_contents {
            add_contents(&mut pages, listings);
        }
        pages.finish()
    }

    /// The cover's pages, and the rest. A list of contents is set twice, since it moves the pages that it lists.
    pub(super) fn cover_and_body(&self, title: &str, prose: &Prose) -> Result<(Vec<Drawing>, Vec<Drawing>)> {
        let listings = |body: &[Drawing], before: usize| -> Vec<Listing> {
            let listing =
                |(page, heading): (usize, &Heading)| Listing { text: heading.text.clone(), page: before + page };
            chief_headings(body).into_iter().map(listing).collect()
        };
        let mut body = self.body(prose, None)?;
        if self.has_cover {
            let before = self.cover(title, &listings(&body, 0)).len();
            return Ok((self.cover(title, &listings(&body, before)), body));
        }
        if self.has_contents && !chief_headings(&body).is_empty() {
            for _ in 0..2 {
                body = self.body(prose, Some(&listings(&body, 0)))?;
            }
        }
        Ok((Vec::new(), body))
    }

    /// A left-hand page has the title, and a right-hand one the chief heading under which it starts.
    fn running_heads(title: &str, body: &[Drawing], before: usize) -> Vec<String> {
        let headings = chief_headings(body);
        let head = |page: usize| {
            let next = headings.partition_point(|(own, _)| *own < page);
            let starts_here = headings.get(next).filter(|(own, _)| *own == page);
            let is_at_top = |(_, heading): &&(usize, &Heading)| {
                body[page].headings().any(|(own, (_, y))| std::ptr::eq(own, *heading) && y == 0.0)
            };
            match starts_here.filter(is_at_top).or(headings[..next].last()) {
                _ if body[page].headings().any(|(heading, (_, y))| heading.level <= 1 && y == 0.0) => "",
                Some((_, heading)) if (before + page).is_multiple_of(2) => &heading.text,
                _ => title,
            }
        };
        (0..body.len()).map(head).map(String::from).collect()
    }

    pub fn pages(&self, title: &str, prose: &Prose) -> Result<Vec<Drawing>> {
        let PageSize { width, height, margin } = self.paper.size();
        let (cover, body) = self.cover_and_body(title, prose)?;
        let text_width = self.text_width();
        let before = cover.len();
        let heads = Self::running_heads(title, &body, before);
        let mut pages = Vec::new();
        for (index, content) in cover.into_iter().chain(body).enumerate() {
            let mut page = Drawing::blank(width, height);
            let outside = if index.is_multiple_of(2) { Alignment::Right } else { Alignment::Left };
            if let Some(head) = index.checked_sub(before).map(|index| &heads[index]) {
                let lines = SMALL.italic().wrap(head, text_width - 10.0);
                let head = format!("{}{}", lines[0], if lines.len() > 1 { "…" } else { "" });
                page.place(line(&head, SMALL.italic(), text_width, outside), (margin, margin - 13.0));
            }
            page.place(content, (margin, margin + HEAD));
            if index >= before {
                page.place(line(&(index + 1).to_string(), SMALL, text_width, outside), (margin, height - margin + 5.0));
            }
            pages.push(page);
        }
        Ok(if self.is_imposed { imposed(pages, width, height) } else { pages })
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
