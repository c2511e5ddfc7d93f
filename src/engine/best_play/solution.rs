//! The best choice in each state and turn, and what the aim will still gain from there.

use std::collections::VecDeque;

use super::menu::{Link, Menu, Worth};
use crate::engine::branches::Node;
use crate::engine::goal::Goal;
use crate::game::{Flow, Stage};

pub const DECISION_BYTES: usize = 12;

/// A long battle has tens of millions of these, so they are packed into 10 bytes and not 16.
#[derive(Clone, Copy)]
#[repr(Rust, packed(2))]
pub struct Decision {
    /// NaN until the decision is made.
    pub worth: f64,
    /// How far the choice lies above the lowest that the rule offers.
    pub above_lowest: u16,
}

const UNMADE: Decision = Decision { worth: f64::NAN, above_lowest: 0 };

/// What is known of one state.
#[derive(Clone)]
struct Decisions {
    first_turn: i64,
    /// From `first_turn` to the last turn in which the state has been met.
    by_turn: VecDeque<Decision>,
    /// The worth of finishing the trial from here. It is NaN until it is worked out.
    finishing: f64,
}

pub struct Solution {
    pub goal: Goal,
    pub turns: i64,
    /// The work that finding it took.
    pub work: u64,
    by_node: Vec<Decisions>,
}

impl Solution {
    pub(super) fn new(goal: Goal, turns: i64) -> Self {
        Self { goal, turns, work: 0, by_node: Vec::new() }
    }

    fn decision(&self, node: Node, turn: i64) -> Option<Decision> {
        let decisions = self.by_node.get(node as usize)?;
        decisions.by_turn.get((turn - decisions.first_turn) as usize).copied()
    }

    /// How far the best choice lies above the lowest that the rule offers.
    pub fn above_lowest(&self, node: Node, turn: i64) -> Option<i64> {
        self.decision(node, turn).map(|decision| decision.above_lowest.into())
    }

    /// It is NaN if that is not yet known.
    #[inline]
    pub(super) fn worth(&self, node: Node, stage: Stage) -> f64 {
        match stage {
            Stage::Turn { turn, .. } => self.decision(node, turn).map_or(f64::NAN, |decision| decision.worth),
            _ => self.by_node.get(node as usize).map_or(f64::NAN, |decisions| decisions.finishing),
        }
    }

    /// The worth of each course of a state's menu, at one stage.
    pub(super) fn worths(&self, menu: &Menu, stage: Stage) -> impl Iterator<Item = Worth> {
        let stages = [Flow::Go, Flow::EndTurn, Flow::Stop, Flow::EndScene].map(|flow| stage.after(flow, self.turns));
        menu.worths(move |link: &Link| self.worth(link.next, stages[link.flow as usize]))
    }

    /// Returns how many more decisions it now has room for.
    pub(super) fn record(&mut self, node: Node, stage: Stage, decision: Decision) -> usize {
        if self.by_node.len() <= node as usize {
            let unknown = Decisions { first_turn: 0, by_turn: VecDeque::new(), finishing: f64::NAN };
            self.by_node.resize(node as usize + 1, unknown);
        }
        let Decisions { first_turn, by_turn, finishing } = &mut self.by_node[node as usize];
        let Stage::Turn { turn, .. } = stage else {
            *finishing = decision.worth;
            return 0;
        };
        if by_turn.is_empty() {
            *first_turn = turn;
        }
        let before = by_turn.len();
        if before == by_turn.capacity() {
            // Doubling would leave up to half of the memory idle.
            by_turn.reserve_exact(1 + before / 4);
        }
        while turn < *first_turn {
            by_turn.push_front(UNMADE);
            *first_turn -= 1;
        }
        let place = (turn - *first_turn) as usize;
        by_turn.resize(by_turn.len().max(place + 1), UNMADE);
        by_turn[place] = decision;
        by_turn.len() - before
    }
}
