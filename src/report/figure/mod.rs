//! Tables, charts, numbers and footnotes, as data that no format has shaped yet.

pub mod advice;
mod chart;
pub mod dice;
mod footnote;
pub mod number;
pub mod playbook;
pub mod readings;
pub mod reference;
mod report;
pub mod rulings;
mod shown;
pub mod solve;
pub mod summary;
mod table;
pub mod tune;

pub use chart::{Body, Cast, Chart, FieldMap, NamedOdds, Party, Plot, PlotStyle};
pub use footnote::Footnote;
pub use report::Report;
pub use shown::{MARK, Notation, Numeral, Shown, Sign, UnitSign};
pub use table::{Entry, Grouping, Row, Span, Table};
