//! What the engines' tallies and chances come to: means, percentiles and ratios, and how far each can be trusted.

mod change;
mod figure;
mod finding;
mod interval;
mod joint;
mod odds;
mod percentile;
mod question;
mod ratio;

pub use change::Change;
pub use figure::{Basis, Difference, Estimate, Figure, Summary, without_residue};
pub use finding::{Finding, Lack};
pub use interval::{Caution, FEWEST_FOR_AN_INTERVAL, Interval};
pub use joint::{Joint, Packing, Watcher};
pub use odds::{ByValue, Chances, Odds, gather, regroup};
pub use question::{Question, Sample, Trial, Truth, counters_of};
