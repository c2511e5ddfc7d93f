//! Dice formulas, their distributions, and the source that a rule asks for its rolls.

mod bounds;
mod budget;
mod compiled;
mod distribution;
mod expr;
mod fault;
mod lookup;
mod measure;
mod operator;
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
pub use distribution::{Distribution, joint};
pub use expr::{Conditional, Expr, Formula, Inputs, Term};
pub use fault::Fault;
pub use lookup::Lookup;
pub use measure::{MeasureFormula, Statistic};
pub use operator::{Binary, Comparison, Unary};
pub use opposed::Opposed;
pub use parse::{Mention, Names, Part, is_free_name};
pub use play::{Counter, Play};
pub use pool::{Faces, Numbers, Pool};
