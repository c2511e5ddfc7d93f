//! The tables and charts of the commands that answer one question.

mod dice;
mod readings;
mod solve;

pub use dice::{dice_chart, dice_csv, dice_tables};
pub use readings::{readings_chart, readings_table};
pub use solve::{solution_csv, solution_table};
