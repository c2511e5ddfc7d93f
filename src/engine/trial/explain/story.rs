//! What has been told of a trial, and where it stands if the user's rolls have run out.

use crate::engine::branches::Start;
use crate::game::{Chooser, Situation};

#[derive(Default)]
pub struct Story {
    pub lines: Vec<String>,
    /// How many lines there were at the end of each turn.
    pub breaks: Vec<usize>,
    pub counts: Vec<i64>,
    /// Given rolls that the trial did not need.
    pub spare_rolls: usize,
    /// What the seed had to decide before the given rolls were used up, such as "Ghoul 2 was picked".
    pub guesses: Vec<String>,
    /// The limits allow a trial of tens of millions of lines, which nobody could read. The counts are still whole.
    pub is_cut_short: bool,
    /// For a story that goes only as far as the rolls.
    pub pause: Option<Pause>,
}

#[cfg_attr(not(feature = "page"), expect(dead_code, reason = "only the page shows the situation"))]
pub struct Pause {
    pub(in crate::engine) start: Start,
    pub due: Due,
    /// As it was at the start of the step in which the rolls ran out.
    pub situation: Situation,
}

/// What the table must supply next.
#[cfg_attr(not(feature = "page"), expect(dead_code, reason = "only the page asks for what is due"))]
pub enum Due {
    Choice {
        chooser: Chooser,
        /// Each with its words.
        open: Vec<(i64, String)>,
        /// `None` if the policy has an aim, and has not been worked out.
        planned: Option<i64>,
    },
    Roll {
        what: String,
        dice: String,
        /// What the seed rolls, as a user would type it.
        seeded: String,
    },
    Pick {
        names: Vec<String>,
        seeded: String,
    },
    /// The trial is over.
    Nothing,
}
