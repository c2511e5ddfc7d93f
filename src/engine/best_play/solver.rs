//! Finds the choices that serve an aim best, by working back from the ends of a trial.

use std::rc::Rc;
use std::sync::{Mutex, PoisonError};

use super::menu::{Link, Menu, Worth};
use super::solution::{DECISION_BYTES, Decision, Solution};
use crate::engine::branches::{Allowance, Halt, Node, START, States};
use crate::engine::goal::Goal;
use crate::game::{Search, Stage};

/// Menus are kept for later turns until they take this much. The rest are worked out anew in each turn.
const MENU_BYTES: usize = 80_000_000;
/// Work charged for a decision, and for each link that goes into it.
const DECISION_WORK: usize = 40;
const LINK_WORK: usize = 3;

/// Only one large search runs at a time, so that its memory is not multiplied by the threads.
static LARGE_SEARCH: Mutex<()> = Mutex::new(());

/// `states` must have the allowance of a small search. Unless the caller `is_hasty`, a large one follows if need be.
pub fn solve(states: &mut dyn States, goal: Goal, is_hasty: bool) -> Result<Solution, Halt> {
    let more = match goal.aim.search {
        Search::TooLong(_) => return Err(Halt::OverBudget),
        Search::Affordable => Allowance::ENDLESS,
        Search::Unforeseen => Allowance::BEST_PLAY,
    };
    let solution = Solution::new(goal, states.turns());
    let mut solver =
        Solver { states, solution, menus: Vec::new(), menu_bytes: 0, stack: Vec::new(), worths: Vec::new() };
    match solver.run() {
        Err(Halt::OverBudget) if !is_hasty => {
            let _only_one = LARGE_SEARCH.lock().unwrap_or_else(PoisonError::into_inner);
            solver.states.meter().extend(more);
            solver.run()?;
        }
        outcome => outcome?,
    }
    solver.solution.work = solver.states.meter().budget.done();
    Ok(solver.solution)
}

struct Solver<'a> {
    states: &'a mut dyn States,
    solution: Solution,
    /// By node, the menus that are kept.
    menus: Vec<Option<Rc<Menu>>>,
    menu_bytes: usize,
    /// Each decision waits for the one above it. The stack stands in for recursion, which a trial of ten thousand turns
    /// would overflow.
    stack: Vec<Pending>,
    /// Scratch space for the decision in hand.
    worths: Vec<Worth>,
}

struct Pending {
    node: Node,
    stage: Stage,
    menu: Rc<Menu>,
    /// How many of the menu's links, from the first, are known to lead to decisions that have been made.
    links_solved: usize,
}

impl Solver<'_> {
    /// If the allowance runs out, this can be called again to go on from there.
    fn run(&mut self) -> Result<(), Halt> {
        let first_stage = self.states.first_stage();
        if self.stack.is_empty() && self.solution.worth(START, first_stage).is_nan() {
            self.open(START, first_stage)?;
        }
        while let Some(top) = self.stack.last_mut() {
            let after = |link: &Link| top.stage.after(link.flow, self.solution.turns);
            let is_unsolved = |link: &Link| self.solution.worth(link.next, after(link)).is_nan();
            match top.menu.links[top.links_solved..].iter().position(is_unsolved) {
                Some(offset) => {
                    let link = &top.menu.links[top.links_solved + offset];
                    let next = link.next;
                    let stage = after(link);
                    top.links_solved += offset;
                    self.open(next, stage)?;
                }
                None => {
                    let Pending { node, stage, menu, .. } = self.stack.pop().expect("it was just seen");
                    self.try_to_decide(node, stage, &menu)?;
                    self.done_with(menu);
                }
            }
        }
        Ok(())
    }

    /// Makes a decision, or else puts it on the stack to wait for those that follow it.
    fn open(&mut self, node: Node, stage: Stage) -> Result<(), Halt> {
        let menu = self.menu(node, stage)?;
        if self.try_to_decide(node, stage, &menu)? {
            self.done_with(menu);
        } else {
            self.stack.push(Pending { node, stage, menu, links_solved: 0 });
        }
        Ok(())
    }

    /// Gives whether all that the decision depends on was known.
    fn try_to_decide(&mut self, node: Node, stage: Stage, menu: &Menu) -> Result<bool, Halt> {
        self.worths.clear();
        self.worths.extend(self.solution.worths(menu, stage).take_while(|worth| !worth.mean().is_nan()));
        if self.worths.len() < menu.courses.len() {
            return Ok(false);
        }
        let best = menu.first_best(&self.worths);
        let above_lowest = (menu.courses[best].choice - menu.lowest) as u16;
        let added = self.solution.record(node, stage, Decision { worth: self.worths[best].mean(), above_lowest });
        self.states.meter().work(DECISION_WORK + LINK_WORK * menu.links.len())?;
        self.states.meter().hold(added * DECISION_BYTES)?;
        Ok(true)
    }

    fn menu(&mut self, node: Node, stage: Stage) -> Result<Rc<Menu>, Halt> {
        let is_of_a_turn = stage != Stage::Finishing;
        if let Some(Some(kept)) = self.menus.get(node as usize).filter(|_| is_of_a_turn) {
            return Ok(kept.clone());
        }
        let menu = Rc::new(Menu::of(self.states, node, stage, &self.solution.goal)?);
        self.states.meter().hold(menu.bytes())?;
        if is_of_a_turn && self.solution.turns > 1 && self.menu_bytes < MENU_BYTES {
            self.menus.resize(self.states.count(), None);
            self.menus[node as usize] = Some(menu.clone());
            self.menu_bytes += menu.bytes();
        }
        Ok(menu)
    }

    fn done_with(&mut self, menu: Rc<Menu>) {
        if let Some(unkept) = Rc::into_inner(menu) {
            self.states.meter().release(unkept.bytes());
        }
    }
}
