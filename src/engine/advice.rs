//! What each choice is worth in one situation, whether that was worked out or simulated.

use crate::game::{Situation, Unit};
use crate::statistics::Figure;

pub struct Counsel {
    /// The aim's label.
    pub aim: String,
    pub unit: Unit,
    /// One for each situation in which the first choice can fall.
    pub firsts: Vec<Advice>,
    /// Whether those are only the likeliest of them.
    pub is_partial: bool,
}

pub struct Advice {
    pub situation: Situation,
    pub alternatives: Vec<Alternative>,
    /// Whether the chooser wants the aim least.
    pub is_opposed: bool,
    /// Those that each choice was tried in. It is 0 under best play.
    pub trials: u64,
}

pub struct Alternative {
    pub choice: i64,
    pub words: String,
    /// Each measure, if the trial ended before the next choice. A detail that best play has no use for, such as the
    /// length of a stun, may be wrong in it.
    pub at_once: Vec<Figure>,
    /// The aim's mean, with the plan followed afterwards.
    pub aim: Figure,
    pub is_best: bool,
}
