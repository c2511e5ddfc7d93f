//! Flows tables and charts down pages.

use super::canvas::Drawing;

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
    /// A chart parts between pages only if no page could hold it.
    pub is_chart: bool,
}

impl Panel {
    pub fn of(rows: Vec<Drawing>) -> Self {
        Self { rows, ..Self::default() }
    }

    pub fn height(&self) -> f64 {
        [&self.title, &self.header].into_iter().chain(&self.rows).chain(&self.footer).map(|part| part.height).sum()
    }
}

/// Space between one panel and the next.
pub const GAP: f64 = 14.0;

pub struct Pages {
    pub width: f64,
    height: f64,
    full: Vec<Drawing>,
    page: Drawing,
}

impl Pages {
    pub fn new(width: f64, height: f64) -> Self {
        Self { width, height, full: Vec::new(), page: Drawing::blank(width, 0.0) }
    }

    /// The number of the page being filled, from 0.
    pub fn index(&self) -> usize {
        self.full.len()
    }

    pub fn turn(&mut self) {
        if !self.page.marks.is_empty() {
            self.full.push(std::mem::replace(&mut self.page, Drawing::blank(self.width, 0.0)));
        }
    }

    /// Turns the page unless it has this much room.
    pub fn need(&mut self, height: f64) {
        if self.page.height + height > self.height {
            self.turn();
        }
    }

    pub fn put(&mut self, drawing: Drawing) {
        self.need(drawing.height);
        self.page = std::mem::take(&mut self.page).above(drawing);
    }

    pub fn space(&mut self, height: f64) {
        if !self.page.marks.is_empty() {
            self.page.height += height;
        }
    }

    pub fn add(&mut self, panels: Vec<Panel>) {
        for mut panel in panels {
            self.space(GAP);
            // A long table starts wherever a few rows fit.
            let kept_whole = if panel.is_chart { self.height } else { 0.6 * self.height };
            let start: f64 =
                [&panel.title, &panel.header].into_iter().chain(panel.rows.iter().take(4)).map(|d| d.height).sum();
            self.need(if panel.height() <= kept_whole { panel.height() } else { start });
            self.put(panel.title.above(panel.header.clone()));
            let (footer, last) = (panel.footer.iter().take(4).map(|line| line.height).sum::<f64>(), panel.rows.len());
            for (index, mut row) in panel.rows.into_iter().enumerate() {
                // The last row takes the start of the footer with it.
                let height = row.height + if index + 1 == last { footer } else { 0.0 };
                if index > 0 && self.page.height + height > self.height {
                    self.turn();
                    self.put(panel.continued.clone().above(panel.header.clone()));
                    row = panel.first_rows.get_mut(index).map_or(row, std::mem::take);
                }
                self.put(row);
            }
            for line in panel.footer {
                self.put(line);
            }
        }
    }

    pub fn finish(mut self) -> Vec<Drawing> {
        self.turn();
        self.full
    }
}
