//! Finds the choices that serve an aim best, and tells a player about them.

mod advice;
mod menu;
mod solution;
mod solver;

pub use advice::{Advisor, PlannedMove};
pub use solution::Solution;
pub use solver::solve;
