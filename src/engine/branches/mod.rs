//! Every way in which a step can go. The exact engine, best play and the table walk all stand on this.

mod allowance;
mod brancher;
mod edges;
mod states;

pub use allowance::{Allowance, ENTRY_BYTES, Halt, Meter, STATE_BYTES, STATE_WORK};
pub use brancher::Brancher;
pub use edges::{Edge, Edges};
pub use states::{Action, AnyState, Branch, Node, START, Start, States, add_counts};
