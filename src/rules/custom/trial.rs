//! Where one trial of a custom rule stands.

use std::hash::{Hash, Hasher};

use crate::formula::{Expr, Inputs, Pool};
use crate::game::State;

/// What a group of like dice takes in memory.
const GROUP_BYTES: usize = 160;

#[derive(Default)]
pub struct Trial {
    /// The next step.
    pub at: usize,
    /// Whether that is a step of the program for branching, and not of the rule as it was written.
    pub is_branching: bool,
    /// Whether the rule itself has ended the trial, before the tries ran out.
    pub has_stopped: bool,
    pub values: Vec<i64>,
    /// The pools that this try holds, each with its slot.
    pub pools: Vec<(usize, Pool)>,
    /// Trials at one step are equal if these are. They have the same future, so either can stand for both.
    gist: Vec<i64>,
    gist_pools: Vec<Pool>,
}

impl Trial {
    pub fn new(slots: usize) -> Self {
        Self { values: vec![0; slots], ..Self::default() }
    }

    pub fn pool(&self, slot: usize) -> Option<&Pool> {
        self.pools.iter().find(|(own, _)| *own == slot).map(|(_, pool)| pool)
    }

    /// Between tries, the gist is all that is carried.
    pub fn note_carried(&mut self, carried: usize) {
        self.gist.clear();
        self.gist_pools.clear();
        self.gist.extend_from_slice(&self.values[..carried]);
    }

    pub fn note_gist(&mut self, parts: &[Expr]) {
        self.note_carried(0);
        for part in parts {
            match part.held_name() {
                Some(slot) => self.gist_pools.push(Known(self).held(slot)),
                // A fault counts only if play reaches it.
                None => self.gist.push(part.evaluate(&mut Known(self)).unwrap_or(i64::MIN)),
            }
        }
    }
}

impl State for Trial {
    fn heap_bytes(&self) -> usize {
        let groups: usize = self.pools.iter().map(|(_, pool)| pool).chain(&self.gist_pools).map(Pool::groups).sum();
        8 * (self.values.len() + self.gist.len()) + GROUP_BYTES * groups
    }
}

pub fn faces_in_words(pool: &Pool) -> String {
    format!("[{}]", pool.shown().iter().map(i64::to_string).collect::<Vec<_>>().join(", "))
}

/// For a formula that rolls nothing.
pub struct Known<'a>(pub &'a Trial);

impl Inputs for Known<'_> {
    fn name(&mut self, slot: usize) -> i64 {
        self.0.values[slot]
    }

    fn held(&self, slot: usize) -> Pool {
        self.0.pool(slot).cloned().unwrap_or_default()
    }
}

impl PartialEq for Trial {
    fn eq(&self, other: &Self) -> bool {
        (self.at, self.has_stopped) == (other.at, other.has_stopped)
            && self.gist == other.gist
            && self.gist_pools == other.gist_pools
    }
}

impl Eq for Trial {}

impl Hash for Trial {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.at, &self.gist, &self.gist_pools).hash(state);
    }
}

impl Clone for Trial {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, other: &Self) {
        self.at = other.at;
        self.is_branching = other.is_branching;
        self.has_stopped = other.has_stopped;
        self.values.clone_from(&other.values);
        self.pools.clone_from(&other.pools);
        self.gist.clone_from(&other.gist);
        self.gist_pools.clone_from(&other.gist_pools);
    }
}
