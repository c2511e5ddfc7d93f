//! What can become of an undead creature.

use std::cmp::Ordering;

/// Worst first, since a creature keeps the worst fate that it has met.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(u16)]
pub enum Fate {
    Destroyed,
    Stunned,
    Routed,
    Standing,
}

/// A rule for fates, worked out once for every case. No processor could predict a fate, so looking one up is much
/// quicker than branching to it.
pub struct FateTable([[Fate; 2]; 3]);

impl FateTable {
    /// `rule` is given how the POW left compares with 0, and whether the creature resisted.
    pub fn new(rule: impl Fn(Ordering, bool) -> Fate) -> Self {
        Self([Ordering::Less, Ordering::Equal, Ordering::Greater].map(|pow| [rule(pow, false), rule(pow, true)]))
    }

    pub fn fate(&self, pow: i64, resisted: bool) -> Fate {
        self.0[(pow.signum() + 1) as usize][usize::from(resisted)]
    }
}
