//! A fresh roll of a named roll, and of all the rolls that it reads.
//!
//! Each of those is rolled once and may be read several times, so it becomes a local. With `hit = "d20"`, a fresh
//! `if(hit == 20, 2, hit >= 10)` is `With(d20, if(local == 20, 2, local >= 10))`.

use super::{Call, Expr, Function, Maker, Reader, as_pool};

impl Expr {
    /// `rolls` are the slots and the formulas of the rolls that it may read, each after those that it reads itself.
    pub fn afresh(&self, rolls: &[(usize, Self)]) -> Self {
        let mut fresh = self.clone();
        for (slot, roll) in rolls.iter().rev() {
            if fresh.reads(*slot) {
                let by_dice = fresh.contains(&|part| {
                    !part.is_a_total() && part.children().any(|child| child.held_name() == Some(*slot))
                });
                let roll = as_pool(roll).filter(|_| by_dice).unwrap_or(roll.clone());
                fresh = Function::With(*slot).of(vec![roll, fresh.localised(*slot, by_dice)]);
            }
        }
        fresh
    }

    fn is_a_total(&self) -> bool {
        self.as_call().is_some_and(|call| call.function == Function::Read(Reader::Total))
    }

    fn localised(&self, slot: usize, by_dice: bool) -> Self {
        let is_its_total = self.is_a_total() && self.children().all(|pool| pool.held_name() == Some(slot));
        if *self == Self::Name(slot) || (is_its_total && !by_dice) {
            Function::Local(slot).of(Vec::new())
        } else if self.held_name() == Some(slot) {
            Maker::Local(slot).of(Vec::new())
        } else {
            self.map(|child| child.localised(slot, by_dice))
        }
    }

    /// Its parts in which that local is the same one. An inner `With` may have taken the number for another.
    fn within_reach(&self, local: usize) -> impl Iterator<Item = &Self> {
        let hides_it = self.as_call().is_some_and(|call| call.function == Function::With(local));
        self.children().take(if hides_it { 1 } else { usize::MAX })
    }

    pub(super) fn reads_the_pool(&self, local: usize) -> bool {
        self.as_call().is_some_and(|call| call.function == Function::Make(Maker::Local(local)))
            || self.within_reach(local).any(|child| child.reads_the_pool(local))
    }

    pub(super) fn with_local(&self, local: usize, rolled: &Self) -> Self {
        match self.as_call() {
            Some(Call { function: Function::Local(own) | Function::Make(Maker::Local(own)), .. }) if *own == local => {
                rolled.clone()
            }
            Some(Call { function: Function::With(own), args }) if *own == local => {
                Function::With(local).of(vec![args[0].with_local(local, rolled), args[1].clone()])
            }
            _ => self.map(|child| child.with_local(local, rolled)),
        }
    }
}
