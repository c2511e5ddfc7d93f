//! Every way in which a step can go. The exact engine, best play and the table walk all stand on this.

mod allowance;
mod brancher;
mod edges;
mod start;
mod states;

pub use allowance::{Allowance, ENTRY_BYTES, Halt, Meter, STATE_BYTES, STATE_WORK};
pub use brancher::Brancher;
pub use edges::{Edge, Edges};
pub use start::{AnyState, BegunStep, Start};
pub use states::{Action, Branch, Node, START, States, add_counts};
