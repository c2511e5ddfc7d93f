//! How far one candidate is from the goals.

use std::cmp::Ordering;

use super::Target;
use crate::analysis::{BalanceGoal, Limit};
use crate::game::Unit;
use crate::scenario::Best;
use crate::statistics::{Basis, Figure, Interval, without_residue};

pub struct Score {
    /// Its first cell.
    pub candidate: usize,
    /// For each target. `None` where the cell is forbidden or the measure has no value.
    pub figures: Vec<Option<Figure>>,
    /// The greatest distance from a goal. `None` if it lacks a figure.
    pub miss: Option<Figure>,
    total: f64,
    /// For each `[[expect]]` that has a `best`, its measure's mean over its cells.
    pub merits: Vec<Merit>,
    pub meets: bool,
    /// Whether simulation leaves that open.
    pub is_too_close: bool,
    /// For each cell that was simulated.
    pub trials: u64,
}

#[derive(Clone, Copy)]
pub struct Merit {
    /// The place of the first of its targets.
    pub target: usize,
    pub figure: Figure,
    best: Best,
}

impl Merit {
    fn all(figures: &[Option<Figure>], targets: &[Target]) -> Vec<Self> {
        let places = Vec::from_iter(0..targets.len());
        let blocks = places.chunk_by(|&a, &b| targets[a].block == targets[b].block);
        let of_block = |places: &[usize]| {
            let figures = Vec::from_iter(places.iter().filter_map(|&place| figures[place]));
            Some(Self { target: places[0], best: targets[places[0]].best?, figure: mean_of(&figures)? })
        };
        blocks.filter_map(of_block).collect()
    }

    /// Less for the better.
    fn cost(self) -> f64 {
        if self.best == Best::Highest { -self.figure.value } else { self.figure.value }
    }
}

fn mean_of(figures: &[Figure]) -> Option<Figure> {
    let [first, _, ..] = figures else { return figures.first().copied() };
    let count = figures.len() as f64;
    let value = figures.iter().map(|figure| figure.value).sum::<f64>() / count;
    let reach = figures.iter().map(|figure| figure.margin().powi(2)).sum::<f64>().sqrt() / count;
    let is_simulated = figures.iter().any(|figure| figure.is_simulated());
    let basis = if is_simulated {
        Basis::Simulated(Interval { low: value - reach, high: value + reach })
    } else {
        Basis::Exact
    };
    Some(Figure { value, unit: first.unit, basis })
}

impl Target {
    /// Each goal once, though a `near` goal has two limits.
    pub fn stated_goals(&self) -> impl Iterator<Item = &BalanceGoal> {
        self.goals.iter().filter(|goal| goal.centre.is_none() || goal.limit == Limit::Min)
    }

    /// In chance for a chance, and otherwise as a share of the goal, or of 1 if that is more.
    fn distances(&self, value: f64) -> impl Iterator<Item = f64> {
        self.stated_goals().map(move |goal| {
            let level = goal.centre.unwrap_or(goal.level);
            let above = without_residue(value - level, level.abs());
            let gap = match (goal.centre, goal.limit) {
                (Some(_), _) => above.abs(),
                (None, Limit::Min) => (0.0 - above).max(0.0),
                (None, Limit::Max) => above.max(0.0),
            };
            gap / level.abs().max(1.0)
        })
    }

    pub fn distance(&self, value: f64) -> f64 {
        self.distances(value).fold(0.0, f64::max)
    }

    /// Whether the figure meets the goals, or simulation cannot tell.
    pub fn may_be_met_by(&self, figure: Figure) -> bool {
        self.goals
            .iter()
            .map(|goal| goal.judge(self.cell, figure))
            .all(|verdict| !verdict.is_missed || verdict.is_too_close)
    }
}

impl Score {
    pub(super) fn new(candidate: usize, figures: Vec<Option<Figure>>, targets: &[Target], trials: u64) -> Self {
        let mut value = 0.0f64;
        let mut bounds = Interval { low: 0.0, high: 0.0 };
        let mut total = 0.0;
        let mut meets = true;
        let mut is_clearly_missed = false;
        let mut has_doubt = false;
        let mut is_simulated = false;
        for (target, figure) in targets.iter().zip(&figures) {
            let Some(figure) = *figure else {
                return Self {
                    candidate,
                    figures,
                    miss: None,
                    total,
                    merits: Vec::new(),
                    meets: false,
                    is_too_close: false,
                    trials,
                };
            };
            let distance = target.distance(figure.value);
            let ends = [-1.0, 1.0].map(|side| target.distance(figure.value + side * figure.margin()));
            let is_around_the_goal =
                target.goals.iter().any(|goal| figure.is_too_close_to(goal.centre.unwrap_or(goal.level)));
            value = value.max(distance);
            bounds.low = bounds.low.max(if is_around_the_goal && distance <= figure.margin() {
                0.0
            } else {
                ends[0].min(ends[1]).min(distance)
            });
            bounds.high = bounds.high.max(ends[0]).max(ends[1]);
            total += target.distances(figure.value).sum::<f64>();
            for verdict in target.goals.iter().map(|goal| goal.judge(target.cell, figure)) {
                meets &= !verdict.is_missed;
                is_clearly_missed |= verdict.is_missed && !verdict.is_too_close;
                has_doubt |= verdict.is_too_close;
            }
            is_simulated |= figure.is_simulated() && !target.goals.is_empty();
        }
        let basis = if is_simulated { Basis::Simulated(bounds) } else { Basis::Exact };
        let miss = Some(Figure { value, unit: Unit::Amount, basis });
        let merits = Merit::all(&figures, targets);
        Self { candidate, figures, miss, total, merits, meets, is_too_close: has_doubt && !is_clearly_missed, trials }
    }

    pub fn is_simulated(&self) -> bool {
        self.miss.is_some() && self.figures.iter().flatten().any(|figure| figure.is_simulated())
    }

    /// Less for the better.
    pub fn rank(&self, other: &Self) -> Ordering {
        self.key(self.meets).cmp(&other.key(other.meets))
    }

    /// What is best often lies just within a limit, so a heat gives it the benefit of the doubt.
    pub(super) fn rank_in_a_heat(&self, other: &Self) -> Ordering {
        let key = |score: &Self| score.key(score.meets || (score.is_too_close && !score.merits.is_empty()));
        key(self).cmp(&key(other))
    }

    /// Numbers that differ only by rounding are equal.
    fn key(&self, meets: bool) -> impl Ord + use<> {
        let fixed = |number: f64| (number * 1e10).round() as i128;
        let merits = Vec::from_iter(self.merits.iter().filter(|_| meets).map(|merit| fixed(merit.cost())));
        (self.miss.is_none(), !meets, merits, fixed(self.miss.map_or(0.0, |miss| miss.value)), fixed(self.total))
    }

    /// Whether this may be as good as `leader`, if each estimate is out by so many times its margin.
    pub fn may_match(&self, leader: &Self, margins: f64) -> bool {
        let (Some(own), Some(best)) = (self.miss, leader.miss) else { return false };
        if !self.is_simulated() && !leader.is_simulated() {
            return self.rank(leader) != Ordering::Greater;
        }
        let may_meet = self.meets || self.is_too_close;
        let leader_may_not = !leader.meets || leader.is_too_close;
        if let (Some(own), Some(best)) = (self.merits.first(), leader.merits.first())
            && (leader.meets || leader.is_too_close)
        {
            let noise = margins * (own.figure.margin() + best.figure.margin());
            // In a heat, the leader may yet prove to break a limit.
            return may_meet && (own.cost() - noise <= best.cost() || (leader_may_not && margins > 1.0));
        }
        let least = own.value - margins * (own.value - own.range().0);
        let most = best.value + margins * (best.range().1 - best.value);
        let may_overtake = may_meet && !self.meets && !leader.meets && !leader.is_too_close;
        may_overtake || (least <= most && (may_meet || leader_may_not))
    }
}
