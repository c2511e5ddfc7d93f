//! The exact odds of a game's measures and questions.

mod forward;
mod spread;

use super::branches::{Allowance, Halt};
use super::game::Game;
use crate::formula::Expr;
use crate::game::Counter;
use crate::statistics::{Chances, Joint, Odds, Packing, Question, Truth, counters_of, regroup};

#[derive(serde::Serialize, serde::Deserialize)]
pub struct Exact {
    /// For each measure.
    pub odds: Vec<Odds>,
    /// For each question. `None` if it needs joint odds, and those are too much work.
    pub truths: Vec<Option<Truth>>,
}

impl Exact {
    /// Whether every measure and question has its odds.
    pub fn is_whole(&self) -> bool {
        !self.odds.is_empty() && self.truths.iter().all(Option::is_some)
    }
}

impl Game {
    /// Each counter is followed alone first, so that a question which is too hard takes no exact odds from the rest.
    pub fn exact(&self, allowance: Allowance) -> Result<Exact, Halt> {
        let each_alone = self.follow(&[], allowance)?;
        let mut exact = Exact { odds: Vec::new(), truths: Vec::new() };
        for measure in self.measures.iter() {
            let chances = regroup(&each_alone[measure.counter.0], &measure.from_count);
            exact.odds.push(Odds::from_chances(measure.info.unit, chances));
        }
        let joints = self.joints(&each_alone, allowance);
        for question in &self.questions {
            let chances_of = |side: &Expr| {
                let counters = self.counters_behind(side, question);
                let few = Joint::of_few(&counters, &each_alone);
                let joint = few.as_ref().or(joints.iter().find(|joint| joint.counters == counters));
                joint.map(|joint| question.chances(side, joint, &self.measures).map_err(Halt::Bad)).transpose()
            };
            let divisors = question.formula.divisor().map_or(Ok(Some(Vec::new())), chances_of)?;
            let values = chances_of(&question.formula.value)?;
            exact.truths.push(values.zip(divisors).map(|(values, divisors)| Truth { values, divisors }));
        }
        Ok(exact)
    }

    /// For each counter, the exact chance that a trial moves it.
    pub fn chances_of_moving(&self, allowance: Allowance) -> Result<Vec<f64>, Halt> {
        let moved = |chances: &Chances| chances.iter().filter(|(count, _)| *count != 0).map(|(_, chance)| chance).sum();
        Ok(self.follow(&[], allowance)?.iter().map(moved).collect())
    }

    /// The chance of each final value of each counter or, if there are `packings`, of each of those.
    pub(super) fn follow(&self, packings: &[Packing], allowance: Allowance) -> Result<Vec<Chances>, Halt> {
        // What was worth solving is worth following too.
        let solving_work = self.player.solved(&self.start, allowance).map_or(0, |(solution, _)| solution.work);
        let spare_bytes = allowance.bytes / 6;
        let allowance =
            Allowance { work: allowance.work.max(2 * solving_work), bytes: allowance.bytes + 3 * spare_bytes };
        forward::follow(self.player.states(&self.start, allowance), packings, spare_bytes)
    }

    /// A ratio needs only the mean of each side, so its sides are followed apart.
    fn counters_behind(&self, side: &Expr, question: &Question) -> Vec<Counter> {
        counters_of([side].into_iter().chain(&question.formula.condition), &self.measures)
    }

    /// For each set of counters that is read together. Empty if they are too much work.
    fn joints(&self, each_alone: &[Chances], allowance: Allowance) -> Vec<Joint<f64>> {
        let mut sets = Vec::new();
        for question in &self.questions {
            let sides = [&question.formula.value].into_iter().chain(question.formula.divisor());
            sets.extend(sides.map(|side| self.counters_behind(side, question)).filter(|set| set.len() > 1));
        }
        sets.sort();
        sets.dedup();
        let packings: Vec<_> = sets.iter().filter_map(|set| Packing::new(set, each_alone)).collect();
        if packings.is_empty() {
            return Vec::new();
        }
        let packed = self.follow(&packings, allowance).unwrap_or_default();
        packings.iter().zip(&packed).map(|(packing, chances)| packing.unpack(chances)).collect()
    }
}
