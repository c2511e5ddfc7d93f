//! The choices in one state, each with what it gains at once and where it may lead.

use std::ops::Range;

use crate::engine::branches::{Action, Branch, Halt, Meter, Node, States};
use crate::engine::goal::Goal;
use crate::game::{Flow, Stage};
use crate::statistics::without_residue;

/// Choices whose worth is this close are equal, and the lowest is taken. `Worth::matches` scales it.
const TIE: f64 = 1e-12;
/// Work charged for making a link.
const LINK_WORK: usize = 30;

/// The mean that the aim will still gain.
#[derive(Clone, Copy, Default)]
pub struct Worth {
    sum: f64,
    /// The same sum with every part taken as a gain. Rounding is in proportion to it.
    size: f64,
}

impl Worth {
    fn add(&mut self, chance: f64, gain: f64) {
        self.sum += chance * gain;
        self.size += chance * gain.abs();
    }

    pub fn mean(self) -> f64 {
        without_residue(self.sum, self.size)
    }

    /// A chooser who is opposed to the aim gains what the aim loses.
    pub fn to_a_chooser(self, is_opposed: bool) -> Self {
        if is_opposed { Self { sum: -self.sum, ..self } } else { self }
    }

    /// The tie shrinks with a worth below 1, so that a long shot is still taken, and grows with one past 100.
    pub fn matches(self, best: Self) -> bool {
        let size = self.size.max(best.size);
        self.sum >= best.sum - TIE * size.min(1.0).max(size / 100.0)
    }
}

pub struct Link {
    pub chance: f64,
    pub next: Node,
    pub flow: Flow,
}

pub struct Course {
    /// It is 0 in a state where there is nothing to choose.
    pub choice: i64,
    gain: Worth,
    /// Its part of the menu's links.
    links: Range<usize>,
}

/// A menu is the same in every turn, so it is worked out once. A state with no choice has one course.
pub struct Menu {
    pub courses: Vec<Course>,
    pub links: Vec<Link>,
    /// The lowest choice that the rule offers, whether it is open or not.
    pub lowest: i64,
    is_opposed: bool,
}

impl Menu {
    pub fn of(states: &mut dyn States, node: Node, stage: Stage, goal: &Goal) -> Result<Self, Halt> {
        let options = states.options(node).filter(|_| stage != Stage::Finishing);
        let lowest = options.as_ref().map_or(0, |all| *all.start());
        let is_opposed = options.is_some() && states.chooser(node).is_opposed;
        let mut menu = Self { courses: Vec::new(), links: Vec::new(), lowest, is_opposed };
        match options {
            Some(options) => {
                for choice in options {
                    if states.allows(node, choice) {
                        menu.add(states, node, Action::Step(choice), goal)?;
                    }
                }
            }
            None if stage == Stage::Finishing => menu.add(states, node, Action::Finish, goal)?,
            None => menu.add(states, node, Action::Step(0), goal)?,
        }
        menu.links.shrink_to_fit();
        Ok(menu)
    }

    fn add(&mut self, states: &mut dyn States, node: Node, action: Action, goal: &Goal) -> Result<(), Halt> {
        let kept = states.kept(node).to_vec();
        let first_link = self.links.len();
        let mut gain = Worth::default();
        states.branches(node, action, &mut |Branch { chance, next, counts, flow }, meter: &mut Meter| {
            gain.add(chance, goal.gain(counts));
            match self.links[first_link..].last_mut() {
                _ if action == Action::Finish && flow != Flow::Go => {
                    gain.add(chance, goal.at_the_end(&kept, counts).map_err(Halt::Bad)?)
                }
                Some(last) if (last.next, last.flow) == (next, flow) => last.chance += chance,
                _ => self.links.push(Link { chance, next, flow }),
            }
            meter.could_hold(32 * self.links.len())?;
            meter.work(LINK_WORK)
        })?;
        let choice = if let Action::Step(choice) = action { choice } else { 0 };
        self.courses.push(Course { choice, gain, links: first_link..self.links.len() });
        Ok(())
    }

    /// The worth of each course, where `later` gives that of what a link leads to. One that is not yet known is NaN,
    /// and so is the mean of any course that it goes into.
    pub fn worths(&self, later: impl Fn(&Link) -> f64) -> impl Iterator<Item = Worth> {
        self.courses.iter().map(move |course| {
            let mut worth = course.gain;
            for link in &self.links[course.links.clone()] {
                worth.add(link.chance, later(link));
            }
            worth
        })
    }

    /// It counts by fixed figures, so that every machine gives up at the same point.
    pub fn bytes(&self) -> usize {
        96 + 48 * self.courses.len() + 16 * self.links.len()
    }

    /// The place of the first of the best, among the `worths` of its courses.
    pub fn first_best(&self, worths: &[Worth]) -> usize {
        let worths = || worths.iter().map(|worth| worth.to_a_chooser(self.is_opposed));
        let best = worths().max_by(|a, b| a.sum.total_cmp(&b.sum)).unwrap_or_default();
        worths().position(|worth| worth.matches(best)).unwrap_or(0)
    }
}
