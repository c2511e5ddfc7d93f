//! `choose`, which best play or a learned plan decides.

use std::ops::RangeInclusive;

use super::Custom;
use super::measures::label;
use super::program::{Offer, Step};
use super::script::Roll;
use super::trial::{Trial, faces_in_words};
use crate::formula::Expr;
use crate::game::{Fact, Situation};
use crate::limits;
use crate::problem::{Problem, Result};
use crate::words::grouped;

impl Offer {
    pub fn range(&self, trial: &Trial) -> RangeInclusive<i64> {
        trial.values[self.low]..=trial.values[self.high]
    }

    pub fn check_range(&self, trial: &Trial) -> Result<()> {
        let (low, high) = self.range(trial).into_inner();
        let problem = if high < low {
            let remedy = "keep the high end from going below the low one, as in `choose(0, max(0, mana))`";
            Problem::new(format!("there is no number from {low} to {high} to choose"), remedy)
        } else if high - low >= limits::OPTIONS {
            Problem::new(format!("the choice passes the limit of {} numbers", grouped(limits::OPTIONS)), "offer fewer")
        } else {
            return Ok(());
        };
        Err(self.line.source.written.blame(problem))
    }
}

impl Custom {
    pub(super) fn due(&self, trial: &Trial) -> Option<&Offer> {
        if let Some(Step::Choose(choice)) = self.for_branching.steps.get(trial.at) { Some(choice) } else { None }
    }

    /// Whether the choice at that step can depend on a roll.
    fn can_matter(&self, at: usize, slot: usize) -> bool {
        let is_it = |part: &Expr| *part == Expr::Name(slot) || part.held_name() == Some(slot);
        matches!(&self.for_branching.steps[at - 1], Step::Pause { gist } if gist.iter().any(is_it))
    }

    /// What the chooser can see: the state, and the rolls that bear on the choice.
    pub(super) fn as_seen(&self, trial: &Trial, turn: i64) -> Situation {
        let script = &self.script;
        let mut facts = vec![("Try".to_owned(), Fact::Number(turn))];
        let choices = Vec::from_iter(self.choices());
        if let Some(due) = self.due(trial).filter(|_| choices.len() > 1) {
            facts.push(("Choosing".into(), Fact::Text(vec![due.slot as i64], due.line.name().replace('_', " "))));
        }
        // Before the first step the state has no values yet.
        for slot in (0..script.carried.len()).filter(|&slot| Some(slot) != script.attempts_slot && trial.at > 0) {
            facts.push((self.carried_label(slot), Fact::Number(trial.values[slot])));
        }
        let Some(due) = self.due(trial) else { return Situation { turn, facts } };
        if !script.rolls.iter().all(has_fixed_ends) {
            let (low, high) = due.range(trial).into_inner();
            facts.push(("Open choices".into(), Fact::Text(vec![low, high], format!("{low} to {high}"))));
        }
        for (index, roll) in script.rolls.iter().enumerate() {
            let slot = script.roll_slot(index);
            let fact = match trial.pool(slot) {
                _ if !choices.iter().any(|&at| self.can_matter(at, slot)) => continue,
                _ if !self.can_matter(trial.at, slot) => Fact::Text(Vec::new(), "any".into()),
                Some(pool) => Fact::Text(pool.shown(), faces_in_words(pool)),
                None => Fact::Number(trial.values[slot]),
            };
            facts.push((label(roll.lines()[0].name()), fact));
        }
        Situation { turn, facts }
    }
}

fn has_fixed_ends(roll: &Roll) -> bool {
    !matches!(roll, Roll::Choice { .. }) || roll.lines().iter().all(|line| matches!(line.expr, Expr::Number(_)))
}
