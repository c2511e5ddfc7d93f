//! Flows text and figures down pages. A figure that does not fit waits for the next page while the text runs on, and
//! the figures of a page grow or shrink a little so that it is full.

use std::cell::OnceCell;

use super::canvas::{BLACK, Drawing};

/// Rows that may part between pages, under a header that is then repeated.
#[derive(Debug, Clone, Default)]
pub struct Panel {
    pub title: Drawing,
    /// The title on any further page.
    pub continued: Drawing,
    pub header: Drawing,
    pub rows: Vec<Drawing>,
    /// Forms of the rows for the top of a page, where nothing stands above to be repeated. May be empty.
    pub first_rows: Vec<Drawing>,
    pub footer: Vec<Drawing>,
}

impl Panel {
    pub fn of(rows: Vec<Drawing>) -> Self {
        Self { rows, ..Self::default() }
    }

    fn height(&self) -> f64 {
        [&self.title, &self.header].into_iter().chain(&self.rows).chain(&self.footer).map(Drawing::full_height).sum()
    }

    pub fn indented(mut self, by: f64) -> Self {
        let lists = [&mut self.rows, &mut self.first_rows, &mut self.footer].into_iter().flatten();
        for part in [&mut self.title, &mut self.continued, &mut self.header].into_iter().chain(lists) {
            *part = std::mem::take(part).indented(by);
        }
        self
    }

    pub fn whole(self) -> Drawing {
        Drawing::stack([self.title, self.header].into_iter().chain(self.rows).chain(self.footer))
    }
}

/// Space above and below a figure.
const GAP: f64 = 12.0;
const ABOVE_FOOTNOTES: f64 = 2.5;
const STRETCHES: [f64; 9] = [0.7, 0.8, 0.9, 1.0, 1.1, 1.2, 1.3, 1.45, 1.6];
const NATURAL: usize = 3;
/// The share of a page that may be left empty to keep a table whole.
const MOST_EMPTY: f64 = 0.23;
/// Rows that stay together at each end of a table that is parted.
const FEWEST_ROWS: usize = 2;

/// Figures of one queue keep their order. One of another may pass them, to fill a page.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Queue {
    Main,
    Charts,
}

pub struct Placeable<'a> {
    /// Draws it with a given stretch.
    panels: Box<dyn Fn(f64) -> Vec<Panel> + 'a>,
    heights: [OnceCell<f64>; STRETCHES.len()],
}

impl<'a> Placeable<'a> {
    pub fn new(panels: impl Fn(f64) -> Vec<Panel> + 'a) -> Self {
        Self { panels: Box::new(panels), heights: Default::default() }
    }

    fn under(self, heading: Drawing) -> Self {
        Self::new(move |stretch| {
            let mut panels = (self.panels)(stretch);
            panels[0].title = heading.clone().above(std::mem::take(&mut panels[0].title));
            panels
        })
    }

    fn height(&self, step: usize) -> f64 {
        let of_panels = || (self.panels)(STRETCHES[step]).iter().map(|panel| panel.height() + GAP).sum::<f64>() - GAP;
        *self.heights[step].get_or_init(of_panels)
    }

    fn whole(&self, step: usize) -> Drawing {
        let panels = (self.panels)(STRETCHES[step]).into_iter();
        Drawing::stack(panels.map(|panel| panel.whole().padded(GAP))).padded(-GAP)
    }

    fn may_part(&self) -> bool {
        let panels = (self.panels)(1.0);
        panels.len() > 1 || panels[0].rows.len() >= 2 * FEWEST_ROWS
    }
}

/// The page that is being filled.
#[derive(Default)]
struct Page<'a> {
    /// Each with the space above it.
    entries: Vec<(f64, Entry<'a>)>,
    /// The space for the next.
    gap: f64,
    /// The steps by which its figures have had to shrink.
    shrunk: usize,
}

enum Entry<'a> {
    Fixed(Drawing),
    Figure(Placeable<'a>),
}

impl<'a> Page<'a> {
    fn height(&self, step: usize) -> f64 {
        let height = |(gap, entry): &(f64, Entry)| match entry {
            Entry::Fixed(drawing) => gap + drawing.full_height(),
            Entry::Figure(figure) => gap + figure.height(step),
        };
        self.entries.iter().map(height).sum()
    }

    fn space(&mut self, height: f64) {
        if !self.entries.is_empty() {
            self.gap = self.gap.max(height);
        }
    }

    fn push(&mut self, entry: Entry<'a>) {
        self.entries.push((std::mem::take(&mut self.gap), entry));
    }
}

pub struct Pages<'a> {
    pub width: f64,
    /// Of the page that is being filled.
    pub height: f64,
    usual_height: f64,
    /// Pages that must leave room for something else, each with how much.
    reserved: Vec<(usize, f64)>,
    full: Vec<Drawing>,
    page: Page<'a>,
    waiting: Vec<(Queue, Placeable<'a>)>,
    /// It goes on the page together with whatever comes next.
    heading: Drawing,
}

impl<'a> Pages<'a> {
    pub fn new(width: f64, height: f64, reserved: Vec<(usize, f64)>) -> Self {
        let mut pages = Self {
            width,
            height,
            usual_height: height,
            reserved,
            full: Vec::new(),
            page: Page::default(),
            waiting: Vec::new(),
            heading: Drawing::default(),
        };
        pages.measure_the_next();
        pages
    }

    fn measure_the_next(&mut self) {
        let reserved = self.reserved.iter().filter(|(page, _)| *page == self.full.len()).map(|(_, height)| height);
        self.height = self.usual_height - reserved.sum::<f64>();
    }

    /// Gives back the room that was last reserved.
    pub fn release(&mut self) {
        self.reserved.pop();
        self.measure_the_next();
    }

    /// Goes on to the next page whose number, from 0, is a multiple of `every`.
    pub fn skip_to(&mut self, every: usize) {
        self.place_all();
        self.close(NATURAL + 2);
        self.full.resize(self.full.len().next_multiple_of(every), Drawing::default());
        self.measure_the_next();
    }

    pub fn count(&self) -> usize {
        self.full.len()
    }

    fn room(&self) -> f64 {
        self.height - self.page.height(NATURAL - self.page.shrunk) - self.page.gap
    }

    fn is_full_enough(&self) -> bool {
        self.room() + self.page.gap <= MOST_EMPTY * self.height
    }

    pub fn lacks(&self, height: f64) -> bool {
        height > self.room() && !self.page.entries.is_empty()
    }

    /// Ends the page, with its figures as large as they can be, up to step `most`.
    fn close(&mut self, most: usize) {
        let page = std::mem::take(&mut self.page);
        let least = NATURAL - page.shrunk;
        let step = (least + 1..=most).take_while(|&step| page.height(step) <= self.height).last().unwrap_or(least);
        let mut drawing = Drawing::blank(self.width, 0.0);
        for (gap, entry) in page.entries {
            drawing = drawing.padded(gap).above(match entry {
                Entry::Fixed(drawing) => drawing,
                Entry::Figure(figure) => figure.whole(step),
            });
        }
        let footnotes = Drawing::stack(std::mem::take(&mut drawing.footnotes));
        if footnotes.height > 0.0 {
            // The rule and the space above the notes take a little of the bottom margin.
            let top = self.height - footnotes.height + 2.0 * ABOVE_FOOTNOTES;
            drawing.line([(0.0, top - ABOVE_FOOTNOTES), (0.25 * self.width, top - ABOVE_FOOTNOTES)], BLACK, 0.4);
            drawing.place(footnotes, (0.0, top));
        }
        if !drawing.marks.is_empty() {
            self.full.push(drawing);
        }
        self.measure_the_next();
    }

    fn turn(&mut self) {
        self.close(STRETCHES.len() - 1);
    }

    /// Spaces that meet do not add up, and there is none at the top of a page.
    pub fn space(&mut self, height: f64) {
        if self.heading.marks.is_empty() {
            self.page.space(height);
        }
    }

    pub fn heading(&mut self, heading: Drawing) {
        self.heading = std::mem::take(&mut self.heading).above(heading);
    }

    /// Adds something that no page may part.
    pub fn text(&mut self, text: Drawing) {
        let mut text = std::mem::take(&mut self.heading).above(text);
        let long_footnotes = self.long_footnotes(&mut text);
        while self.lacks(text.full_height()) {
            self.turn();
            self.place_waiting();
        }
        self.page.push(Entry::Fixed(text));
        long_footnotes.into_iter().for_each(|line| self.text(line));
    }

    /// Takes away footnotes that are too long for the foot of a page. They follow in the text.
    fn long_footnotes(&self, drawing: &mut Drawing) -> Vec<Drawing> {
        let are_long = drawing.full_height() - drawing.height > self.usual_height / 2.0;
        if are_long { std::mem::take(&mut drawing.footnotes) } else { Vec::new() }
    }

    /// Leaves no line alone at the top or the foot of a page.
    pub fn paragraph(&mut self, mut lines: Vec<Drawing>) {
        if lines.len() < 4 {
            return self.text(Drawing::stack(lines));
        }
        let last = Drawing::stack(lines.drain(lines.len() - 2..));
        self.text(Drawing::stack(lines.drain(..2)));
        lines.into_iter().chain([last]).for_each(|line| self.text(line));
    }

    /// Adds a figure that later text may pass, unless it belongs to a heading.
    pub fn float(&mut self, queue: Queue, figure: Placeable<'a>) {
        if !self.heading.marks.is_empty() {
            return self.fix(figure);
        }
        self.waiting.push((queue, figure));
        self.place_waiting();
    }

    /// Adds a figure that stays before all that follows.
    pub fn fix(&mut self, figure: Placeable<'a>) {
        let heading = std::mem::take(&mut self.heading);
        self.waiting.push((Queue::Main, figure.under(heading)));
        self.place_all();
    }

    /// Adds a figure that is a part of the text, so that those which wait need not come first.
    pub fn in_text(&mut self, figure: Placeable<'a>) {
        let waiting = std::mem::take(&mut self.waiting);
        self.fix(figure);
        self.waiting = waiting;
    }

    /// The step at which the page has room for one more figure, if there is any.
    fn step_for(&self, figure: &Placeable) -> Option<usize> {
        let gap = if self.page.entries.is_empty() { 0.0 } else { self.page.gap.max(GAP) };
        let fits = |&step: &usize| self.page.height(step) + gap + figure.height(step) <= self.height;
        // Drawing a long table again for each step would only waste time.
        if figure.height(NATURAL) > 1.5 * self.height {
            None
        } else {
            (0..=NATURAL - self.page.shrunk).rev().find(fits)
        }
    }

    /// Places each waiting figure that fits on this page.
    fn place_waiting(&mut self) {
        let mut blocked = Vec::new();
        while let Some(next) = self.waiting.iter().position(|(queue, _)| !blocked.contains(queue)) {
            if let Some(step) = self.step_for(&self.waiting[next].1) {
                self.page.space(GAP);
                self.page.shrunk = NATURAL - step;
                self.page.push(Entry::Figure(self.waiting.remove(next).1));
                self.page.space(GAP);
            } else if self.page.entries.is_empty() {
                self.place_in_parts(next);
            } else {
                blocked.push(self.waiting[next].0);
            }
        }
    }

    pub fn place_all(&mut self) {
        self.place_waiting();
        while let Some((_, first)) = self.waiting.first() {
            let fullest = self.page.height(STRETCHES.len() - 1);
            if fullest < (1.0 - MOST_EMPTY / 2.0) * self.height && !self.is_full_enough() && first.may_part() {
                self.place_in_parts(0);
            } else {
                self.turn();
            }
            self.place_waiting();
        }
    }

    /// Turns the page unless it has this much room. The figures that wait do not come between.
    fn need(&mut self, height: f64) {
        if self.lacks(height) {
            self.turn();
        }
    }

    fn put(&mut self, mut drawing: Drawing) {
        let long_footnotes = self.long_footnotes(&mut drawing);
        self.need(drawing.full_height());
        self.page.push(Entry::Fixed(drawing));
        long_footnotes.into_iter().for_each(|line| self.put(line));
    }

    fn place_in_parts(&mut self, index: usize) {
        let height = |parts: &[Drawing], most| parts.iter().take(most).map(Drawing::full_height).sum::<f64>();
        for mut panel in (self.waiting.remove(index).1.panels)(1.0) {
            self.page.space(GAP);
            let start = panel.title.height + panel.header.height + height(&panel.rows, FEWEST_ROWS);
            let stays_whole = panel.height() <= self.height && self.is_full_enough();
            self.need(if stays_whole || panel.rows.len() < 2 * FEWEST_ROWS { panel.height() } else { start });
            self.put(panel.title.above(panel.header.clone()));
            panel.header.footnotes.clear();
            // The last rows take the start of the footer with them.
            let ending = panel.rows.len().saturating_sub(FEWEST_ROWS);
            let of_ending = height(&panel.rows[ending..], FEWEST_ROWS) + height(&panel.footer, 6);
            for (index, mut row) in panel.rows.into_iter().enumerate() {
                if index > 0 && self.lacks(if index == ending { of_ending } else { row.full_height() }) {
                    self.turn();
                    self.put(panel.continued.clone().above(panel.header.clone()));
                    row = panel.first_rows.get_mut(index).map_or(row, std::mem::take);
                }
                self.put(row);
            }
            panel.footer.into_iter().for_each(|line| self.put(line));
        }
        self.page.space(GAP);
    }

    /// Ends a chapter. The next shares its last page if this much room is left.
    pub fn end_chapter(&mut self, opening: f64) {
        if !self.heading.marks.is_empty() {
            self.text(Drawing::default());
        }
        self.place_all();
        if self.lacks(opening) {
            self.close(NATURAL + 2);
        }
    }

    pub fn finish(mut self) -> Vec<Drawing> {
        self.end_chapter(0.0);
        self.close(NATURAL);
        self.full
    }
}
