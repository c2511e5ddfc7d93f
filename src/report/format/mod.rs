//! A writer for each format that is not a picture.

mod html;
mod latex;
mod markdown;
mod sheet;
mod spreadsheet;
mod terminal;
mod typst;

pub use html::{html, html_index, html_table, is_own_index};
pub use latex::latex;
pub use markdown::markdown;
pub use sheet::{CsvStyle, Field, Sheet};
pub use spreadsheet::{csv, xlsx};
pub use terminal::{terminal, wrapped};
pub use typst::typst;
