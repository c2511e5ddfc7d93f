//! The random dice of direct play.

use super::explain::resume;
use super::player::Referee;
use super::random::Generator;
use crate::dice::{Fault, Handful, Opposed};
use crate::engine::branches::Start;
use crate::formula::{Dice, Inputs, Rolling, Throw};
use crate::game::{Counter, Flow, Pickable, Play, Rule, Stage};
use crate::problem::Problem;

/// Random dice. A call that is not inlined gets copies of what it needs, and never the roller itself: once the roller's
/// address escapes, its fields cannot live in registers. `cold_path` leaves the registers to the usual case, too.
pub struct Roller<'a> {
    pub generator: Generator<'a>,
    pub counts: &'a mut [i64],
    pub aside: &'a mut Aside,
}

#[derive(Default)]
pub struct Aside {
    held_dice: Vec<i64>,
    throws: u64,
    pub failure: Option<Problem>,
}

impl Aside {
    /// The draws that take as long as putting the throws together and reading them.
    pub fn draws_for_throws(&self) -> u64 {
        40 * self.throws
    }
}

impl Roller<'_> {
    /// Plays out the step that `start` has begun, if it has, and gives the stage that follows.
    #[inline(always)]
    pub fn finish_the_step<R: Rule>(&mut self, rule: &R, start: &Start, state: &mut R::State) -> Stage {
        std::hint::cold_path();
        let flow =
            self.generator.lend(|copy| resume(rule, start, state, copy, self.counts)).unwrap_or_else(|problem| {
                self.aside.failure.get_or_insert(problem);
                Flow::Stop
            });
        start.stage.after(flow, rule.turns())
    }
}

impl Referee for Roller<'_> {
    #[inline(always)]
    fn counts(&mut self) -> &mut [i64] {
        self.counts
    }
}

impl Play for Roller<'_> {
    #[inline(always)]
    fn roll(&mut self, _: &str, dice: &Dice) -> i64 {
        match dice.table() {
            [] => {
                std::hint::cold_path();
                self.generator.lend(|copy| dice.roll(copy, &mut self.aside.held_dice))
            }
            table => table[self.generator.below(table.len() as u32) as usize].into(),
        }
    }

    #[inline(always)]
    fn roll_handful(&mut self, _: &str, handful: &Handful) -> i64 {
        self.generator.lend(|copy| handful.roll(copy, &mut self.aside.held_dice))
    }

    fn throw(&mut self, _: &str, throw: Throw) -> Result<Vec<i64>, Fault> {
        self.aside.throws += 1;
        self.generator.lend(|copy| Rolling::new(copy, &mut self.aside.held_dice).throw(throw))
    }

    #[inline(always)]
    fn roll_under(&mut self, _: &str, sides: i64, most: i64) -> bool {
        i64::from(self.generator.below(sides as u32)) < most
    }

    #[inline(always)]
    fn opposed<T: Copy>(&mut self, _: [&str; 2], dice: &Opposed<T>) -> T {
        dice.table[self.generator.below(dice.table.len() as u32) as usize]
    }

    #[inline(always)]
    fn pick(&mut self, among: usize, _: impl Fn(usize) -> Pickable) -> usize {
        self.generator.below(among as u32) as usize
    }

    #[inline(always)]
    fn count(&mut self, counter: impl Into<Counter>, by: i64) {
        self.counts[counter.into().0] += by;
    }

    #[inline(always)]
    fn fail(&mut self, problem: Problem) {
        self.aside.failure.get_or_insert(problem);
    }

    fn has_failed(&self) -> bool {
        self.aside.failure.is_some()
    }

    #[inline(always)]
    fn only_if<T: Default>(&mut self, needed: bool, rolls: impl FnOnce(&mut Self) -> T) -> T {
        std::hint::select_unpredictable(needed, rolls(self), T::default())
    }
}
