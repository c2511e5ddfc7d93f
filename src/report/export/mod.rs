//! A writer for each format, and the files that a report makes.

mod answers;
mod csv_writer;
mod data;
mod document;
mod files;
mod format;
mod html;
mod latex;
mod markdown;
mod spreadsheet;
mod typst;

pub use answers::{advice_csv, dice_csv, solution_csv, tuning_csv, worth_csv};
pub use csv_writer::CsvStyle;
pub use data::{finish_record, record, record_of};
pub use document::{Document, DocumentFormat};
pub use files::{Destination, FileOptions, write_report, write_tables_and_charts};
pub use format::{Format, chart_picture};
pub use html::{IndexLink, html_index, is_own_index};
#[cfg(feature = "page")]
pub use html::{
    figures::{TableView, chart_source, png_source},
    prose::body as prose_as_html,
};
