//! How a system declares its keys, and how it reads them from a cell.

pub mod aim;
mod defaults;
mod key;
mod macros;
mod numbers;
mod settings;
mod system;
pub mod typed;
mod value;
mod vocabulary;

pub use defaults::Defaults;
pub use key::{Absent, Key, Kind, other_spelling};
pub(crate) use macros::{choices, declare_keys};
pub use numbers::{MOST_HOPS, NUMBER, path_of_number};
pub use settings::{Choosing, CutShort, Findings, NamedFormula, OutcomeWatch, Settings};
pub use system::{Blueprint, Refusal, System, forbid_if};
pub use value::{Setting, Value, read_number, read_range, read_whole};
pub use vocabulary::{Meaning, Understood, Vocabulary};
