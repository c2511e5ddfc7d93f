//! Dice formulas, their distributions, and the source that a rule asks for its rolls.

mod bounds;
mod budget;
mod compiled;
mod distribution;
mod expr;
mod lookup;
mod opposed;
mod parse;
mod play;
mod pool;
mod pool_odds;
#[cfg(test)]
mod tests;

pub use bounds::Bounds;
pub use budget::Budget;
pub use compiled::Dice;
pub use distribution::{Distribution, both};
pub use expr::{Binary, Comparison, Expr, Fault, Formula, Term, Unary};
pub use lookup::Lookup;
pub use opposed::Opposed;
pub use parse::is_free_name;
pub use play::{Counter, Play};
pub use pool::{Faces, Pool};
