//! Ways to play any rule. No engine names a system.
//!
//! Only `trial/` is compiled for each rule. It plays a trial with random dice or with the user's, and it numbers the
//! rule's states. The exact engine, best play and the table walk know those states by their numbers alone.

mod advice;
mod best_play;
mod branches;
mod course;
mod exact;
mod game;
mod goal;
mod learning;
mod plan;
mod planning;
mod simulate;
mod trial;

pub use advice::{Advice, Alternative, Counsel};
pub use best_play::{Advisor, PlannedMove};
pub use branches::{Allowance, Halt};
pub use course::Course;
pub use exact::Exact;
pub use game::Game;
pub use learning::{Card, CardRow, Span};
pub use planning::{Learned, Patience, Planning};
pub use simulate::{Sampling, Simulation};
pub use trial::{Due, Extent, GivenRoll, Story, Stream, too_many_values};
