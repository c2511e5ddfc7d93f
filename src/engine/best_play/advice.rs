//! What best play has to tell a player: the first choice, the whole plan, and the reason for each move.

use std::collections::BTreeMap;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

use super::menu::{Menu, Worth};
use super::solution::Solution;
use crate::dice::joint;
use crate::engine::advice::{Advice, Alternative};
use crate::engine::branches::{Action, Branch, Halt, Meter, Node, START, States, add_counts};
use crate::game::{Fact, Flow, Situation, Stage, Unit};
use crate::statistics::{Basis, Figure, Odds};
use crate::words::{capitalised, in_sentence, list};

/// Positions that are visited to write out a plan.
const MOST_POSITIONS: usize = 50_000;
/// Other choices that a reason tells of.
const MOST_COMPARED: usize = 8;
const ARRIVAL_BYTES: usize = 256;

pub struct Advisor<'a> {
    solution: &'a Solution,
    states: Box<dyn States + 'a>,
    /// The number of the chooser who is advised.
    advised: usize,
}

pub struct PlannedMove {
    pub situation: Situation,
    pub words: String,
}

/// Where a trial has come to, with all its counts.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Arrival {
    node: Node,
    stage: Stage,
    counts: Vec<i64>,
}

/// Each with its chance.
type Arrivals = IndexMap<Arrival, f64, FxBuildHasher>;

impl Advice {
    /// States may differ in something that the chooser cannot see and that makes no difference.
    fn repeats(&self, other: &Self) -> bool {
        let is_alike = |(own, other): (&Alternative, &Alternative)| {
            (own.aim.value - other.aim.value).abs() <= 1e-12 * own.aim.value.abs()
        };
        self.situation.facts == other.situation.facts && self.alternatives.iter().zip(&other.alternatives).all(is_alike)
    }
}

impl<'a> Advisor<'a> {
    /// `states` must have the numbers that the solution knows them by.
    pub(in crate::engine) fn new(solution: &'a Solution, states: Box<dyn States + 'a>, advised: usize) -> Self {
        Self { solution, states, advised }
    }

    /// The aim's label and its unit.
    pub fn aim(&self) -> (&str, Unit) {
        (&self.solution.goal.aim.label, self.solution.goal.aim.unit)
    }

    /// The turn, if a choice is due from the chooser who is to be advised.
    fn turn_to_advise(&self, node: Node, stage: Stage) -> Option<i64> {
        let Stage::Turn { turn, .. } = stage else { return None };
        (self.states.options(node).is_some() && self.states.chooser(node).number == self.advised).then_some(turn)
    }

    /// Each choice that is open with its worth, and the place of the one that best play takes.
    fn weigh(&mut self, node: Node, stage: Stage) -> Result<(Vec<(i64, Worth)>, usize), Halt> {
        let menu = Menu::of(&mut *self.states, node, stage, &self.solution.goal)?;
        let worths: Vec<_> = self.solution.worths(&menu, stage).collect();
        let best = menu.first_best(&worths);
        Ok((menu.courses.iter().map(|course| course.choice).zip(worths).collect(), best))
    }

    /// Why best play does what it does. `None` if it did not foresee this state in this turn.
    pub(in crate::engine) fn reason(&mut self, node: Node, stage: Stage) -> Option<String> {
        let (mut others, best) = self.weigh(node, stage).ok()?;
        if others.iter().any(|(_, worth)| worth.mean().is_nan()) {
            return None;
        }
        let (choice, best) = others.remove(best);
        let words = |choice| self.states.in_words(node, choice);
        if others.is_empty() {
            return Some(format!("The only choice is to {}.", words(choice)));
        }
        let is_opposed = self.states.chooser(node).is_opposed;
        let best = best.to_a_chooser(is_opposed);
        others.iter_mut().for_each(|(_, worth)| *worth = worth.to_a_chooser(is_opposed));
        others.sort_by(|(_, a), (_, b)| b.mean().total_cmp(&a.mean()));
        let (aim, unit) = self.aim();
        let (scale, points) = if unit == Unit::YesNo { (100.0, " points") } else { (1.0, "") };
        let loss = |&(other, worth): &(i64, Worth)| match scale * (best.mean() - worth.mean()) {
            _ if worth.matches(best) => format!("nothing to {}", words(other)),
            ..0.01 => format!("under 0.01{points} to {}", words(other)),
            loss => format!("{loss:.2}{points} to {}", words(other)),
        };
        let losses = list(others.iter().take(MOST_COMPARED).map(loss), "and");
        let purpose = format!("{} “{}”", if is_opposed { "against" } else { "for" }, in_sentence(aim));
        Some(format!("Best play {purpose}: {}. On average it would cost {losses}.", words(choice)))
    }

    /// Takes one step, and adds where it may lead to `arrivals`.
    fn step(&mut self, from: &Arrival, chance: f64, action: Action, arrivals: &mut Arrivals) -> Result<(), Halt> {
        let turns = self.solution.turns;
        self.states.branches(from.node, action, &mut |branch: Branch, meter: &mut Meter| {
            let mut counts = from.counts.clone();
            add_counts(&mut counts, branch.counts);
            let known = arrivals.len();
            let arrival = Arrival { node: branch.next, stage: from.stage.after(branch.flow, turns), counts };
            *arrivals.entry(arrival).or_default() += joint(chance, branch.chance);
            meter.hold((arrivals.len() - known) * (ARRIVAL_BYTES + size_of_val(branch.counts)))
        })
    }

    /// Plays on until each trial has come to a choice to advise on, or to the stage `until`.
    fn play_on(&mut self, mut going: Arrivals, until: Stage) -> Result<Arrivals, Halt> {
        let mut arrived = Arrivals::default();
        while !going.is_empty() {
            for (arrival, chance) in std::mem::take(&mut going) {
                if arrival.stage >= until || self.turn_to_advise(arrival.node, arrival.stage).is_some() {
                    *arrived.entry(arrival).or_default() += chance;
                } else {
                    self.step(&arrival, chance, self.states.action(arrival.node, arrival.stage), &mut going)?;
                }
            }
        }
        Ok(arrived)
    }

    fn at_once(&mut self, from: &Arrival, choice: i64) -> Result<Vec<Figure>, Halt> {
        let mut after_the_choice = Arrivals::default();
        self.step(from, 1.0, Action::Step(choice), &mut after_the_choice)?;
        let mut finishing = Arrivals::default();
        for (arrival, chance) in self.play_on(after_the_choice, Stage::Finishing)? {
            *finishing.entry(Arrival { stage: Stage::Finishing, ..arrival }).or_default() += chance;
        }
        let measures = &self.solution.goal.measures;
        let mut chances = vec![BTreeMap::<i64, f64>::new(); measures.len()];
        for (Arrival { counts, .. }, chance) in self.play_on(finishing, Stage::Over)? {
            for (measure, chances) in measures.iter().zip(&mut chances) {
                *chances.entry((measure.from_count)(counts[measure.counter.0])).or_default() += chance;
            }
        }
        let all = measures.iter().zip(chances);
        Ok(all
            .map(|(measure, chances)| Odds::from_chances(measure.info.unit, chances.into_iter().collect()).figure())
            .collect())
    }

    /// A chance that is exactly 0 has had nothing added to it.
    fn aim_as_a_figure(&self, mean: f64, at_once: &[Figure]) -> Figure {
        let unit = self.solution.goal.aim.unit;
        let is_sure = unit == Unit::YesNo && mean >= 1.0 && at_once.iter().all(|figure| figure.basis == Basis::Certain);
        let basis = if mean == 0.0 || is_sure { Basis::Certain } else { Basis::Exact };
        Figure { value: if unit == Unit::YesNo { mean.min(1.0) } else { mean }, unit, basis }
    }

    /// One for each situation in which the first choice can fall. `None` if there are more than `most`.
    pub fn first_choices(&mut self, most: usize) -> Result<Option<Vec<Advice>>, Halt> {
        let start = Arrival { node: START, stage: self.states.first_stage(), counts: vec![0; self.states.counters()] };
        let mut all: Vec<Advice> = Vec::new();
        for (first, _) in self.play_on(Arrivals::from_iter([(start, 1.0)]), Stage::Finishing)? {
            let Some(turn) = self.turn_to_advise(first.node, first.stage) else { continue };
            let (choices, best) = self.weigh(first.node, first.stage)?;
            let mut alternatives = Vec::new();
            for (place, (choice, worth)) in choices.into_iter().enumerate() {
                let at_once = self.at_once(&first, choice)?;
                alternatives.push(Alternative {
                    choice,
                    words: capitalised(&self.states.in_words(first.node, choice)),
                    aim: self.aim_as_a_figure(self.solution.goal.gain(&first.counts) + worth.mean(), &at_once),
                    at_once,
                    is_best: place == best,
                });
            }
            let advice = Advice {
                situation: self.states.situation(first.node, turn),
                alternatives,
                is_opposed: self.states.chooser(first.node).is_opposed,
                trials: 0,
            };
            if !all.iter().any(|known| known.repeats(&advice)) {
                all.push(advice);
            }
            if all.len() > most {
                return Ok(None);
            }
        }
        Ok(Some(all))
    }

    /// The rule's own facts, and what the aim has counted so far.
    fn situation(&self, node: Node, turn: i64) -> Situation {
        let goal = &self.solution.goal;
        let mut situation = self.states.situation(node, turn);
        for (&counter, &count) in goal.kept.iter().zip(self.states.kept(node)) {
            let readers = goal.measures.iter().filter(|measure| measure.counter == counter);
            if let Some(measure) = readers.min_by_key(|measure| !measure.is_count) {
                let label = format!("{} so far", measure.info.label);
                let value = if count == 0 { 0 } else { (measure.from_count)(count) };
                situation.facts.insert(situation.facts.len().saturating_sub(1), (label, Fact::Number(value)));
            }
        }
        situation
    }

    /// What best play does in each situation that it leads to, and whether those are all. If they are not, they are
    /// all those of the first few turns.
    pub fn plan(&mut self) -> Result<(Vec<PlannedMove>, bool), Halt> {
        let turns = self.solution.turns;
        let mut moves = Vec::new();
        let mut seen = IndexSet::<(Node, Stage), FxBuildHasher>::from_iter([(START, self.states.first_stage())]);
        let mut has_scenes = false;
        let mut done = 0;
        while let Some(&(node, stage @ Stage::Turn { turn, .. })) = seen.get_index(done) {
            if seen.len() > MOST_POSITIONS {
                // A turn is whole only if nothing that is still to be visited leads to it, as an earlier scene may.
                let unfinished = match seen[done..].iter().map(|&(_, stage)| stage).min() {
                    Some(Stage::Turn { turn, .. }) if !has_scenes => turn + 1,
                    _ => 0,
                };
                moves.retain(|made: &PlannedMove| made.situation.turn < unfinished);
                return Ok((moves, false));
            }
            done += 1;
            let action = self.states.action(node, stage);
            if let (Some(_), Action::Step(choice)) = (self.turn_to_advise(node, stage), action) {
                moves.push(PlannedMove {
                    situation: self.situation(node, turn),
                    words: self.states.in_words(node, choice),
                });
            }
            self.states.branches(node, action, &mut |branch: Branch, _: &mut Meter| {
                has_scenes |= branch.flow == Flow::EndScene;
                if let next @ Stage::Turn { .. } = stage.after(branch.flow, turns) {
                    seen.insert((branch.next, next));
                }
                Ok(())
            })?;
        }
        Ok((moves, true))
    }
}
