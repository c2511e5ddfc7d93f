//! The formula language. `parse/` and `pasted/` turn text into a tree, `bind.rs` finds what its functions mean, and the
//! rest roll a tree or find its exact odds.

mod again;
mod bind;
mod bounds;
mod call;
mod compiled;
mod evaluate;
mod lookup;
mod measure;
mod odds;
mod parse;
mod pasted;
mod pool;
mod rolling;
mod tabulated;
#[cfg(test)]
mod tests;
mod tree;
mod written;

pub use bind::{Binder, OLD_FUNCTIONS, as_pool, cards_of};
pub use compiled::Dice;
pub use evaluate::Inputs;
pub use measure::{MeasureFormula, Statistic};
pub use parse::{Mention, Names, Part, is_free_name};
pub use pasted::doubts_about_arithmetic;
pub use pool::JointOdds;
pub use rolling::Rolling;
pub use tabulated::Tabulated;
pub use tree::{Call, Die, Expr, Function, Lookup, Maker, Pool, Reader, Reading, Term, Throw};
pub use written::Formula;
