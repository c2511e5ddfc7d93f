//! The code that is compiled for each rule: one trial with random dice or with the user's, and the numbering of states.

mod direct;
mod explain;
mod lanes;
mod numbered;
mod paced;
mod player;
mod random;
mod roller;
mod tally;

pub use direct::{Batch, play_directly};
pub use explain::{Due, Extent, GivenRoll, Pause, Story, narrate};
pub use lanes::{Lanes, WORDS, Word};
pub use numbered::{Numbered, best_play, open};
pub use paced::{Paced, PacedTrial, Until};
pub use player::Player;
pub use random::Stream;
pub use tally::{Counts, Tally, too_many_values};
