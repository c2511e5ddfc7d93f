//! What a learned plan can see at a `choose`: the try, the state, and the rolls above it that still matter.

use super::Custom;
use super::measures::label;
use super::program::Step;
use super::trial::Trial;
use crate::formula::Expr;
use crate::game::{Cue, Dilemma};

/// A pool is seen as its total and as these of its faces.
const FACES: [&str; 6] = ["highest", "2nd highest", "3rd highest", "4th highest", "5th highest", "lowest"];
/// Each slot has this many numbers of the sight, which follow that of the try.
const A_SLOT: usize = 1 + FACES.len();

fn number_of(slot: usize, part: usize) -> usize {
    1 + slot * A_SLOT + part
}

pub fn sight(trial: &Trial, turn: i64, number: usize) -> i64 {
    let Some(number) = number.checked_sub(1) else { return turn + 1 };
    let slot = number / A_SLOT;
    let Some(pool) = trial.pool(slot) else { return trial.values[slot] };
    let mut faces = pool.shown();
    faces.sort_unstable_by(|a, b| b.cmp(a));
    match number % A_SLOT {
        0 => faces.iter().sum(),
        part if part == FACES.len() => faces.last().copied().unwrap_or(0),
        part => faces.get(part - 1).copied().unwrap_or(0),
    }
}

impl Custom {
    /// The places of the steps that are choices.
    pub(super) fn choices(&self) -> impl Iterator<Item = usize> {
        let steps = self.for_branching.steps.iter().enumerate();
        steps.filter(|(_, step)| matches!(step, Step::Choose(_))).map(|(at, _)| at)
    }

    /// It sees only what the pause before it keeps, since the exact engine forgets the rest.
    pub(super) fn dilemma_at(&self, at: usize) -> Dilemma {
        let script = &self.script;
        let [Step::Pause { gist }, Step::Choose(offer)] = &self.for_branching.steps[at - 1..=at] else {
            unreachable!("a choice follows a pause")
        };
        let mut cues = vec![Cue::new(0, "Try")];
        for part in gist {
            let slot = match part {
                Expr::Name(slot) => *slot,
                _ => part.held_name().expect("before a choice, a gist has only names"),
            };
            let name = match script.roll_in(slot) {
                Some(roll) => label(script.rolls[roll].lines()[0].name()),
                None if Some(slot) == script.attempts_slot || slot >= script.carried.len() => continue,
                None => self.carried_label(slot),
            };
            if part.held_name().is_some() {
                cues.push(Cue::new(number_of(slot, 0), format!("{name}: total")));
                cues.extend(
                    (1..).zip(FACES).map(|(part, face)| Cue::new(number_of(slot, part), format!("{name}: {face}"))),
                );
            } else {
                cues.push(Cue::new(number_of(slot, 0), name));
            }
        }
        Dilemma { title: offer.line.name().replace('_', " "), cues, is_opposed: false }
    }

    pub(super) fn carried_label(&self, slot: usize) -> String {
        label(&self.script.carried[slot]) + if slot >= self.script.start.len() { " so far" } else { "" }
    }
}
