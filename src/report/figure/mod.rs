//! Tables, charts, numbers and footnotes, as data that no format has shaped yet.

pub mod advice;
mod chart;
pub mod dice;
pub mod differences;
mod footnote;
pub mod luck;
mod manuscript;
pub mod number;
pub mod playbook;
mod prose;
pub mod readings;
mod reasons;
pub mod reference;
mod report;
pub mod rulings;
mod shown;
pub mod solve;
mod story;
pub mod summary;
mod table;
pub mod tune;
pub mod worth;

pub use chart::{Body, Cast, Chart, FieldMap, NamedOdds, Party, Plot, PlotStyle};
pub use footnote::Footnote;
pub use manuscript::{Genre, Manuscript};
pub use prose::{
    Break, Example, Inset, Marker, Picture, Piece, Pixels, PixelsFormat, Placed, Prose, Style, Width, plain_text,
    typographic,
};
pub use report::{Report, credits, systems_of};
pub use shown::{MARK, Notation, Numeral, Shown, Sign, UnitSign};
pub use story::{Ending, Explanation};
pub use table::{Entry, Grouping, Row, Span, Table};
