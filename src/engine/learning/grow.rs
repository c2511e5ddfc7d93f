//! Grows a plan's trees from the evidence. A fork stays only if it gains more than the noise could explain, and enough
//! to be worth a row on the player's card.

use super::evidence::{Evidence, Returns};
use crate::engine::plan::{Fork, LearnedPlan, Tree};
use crate::game::Dilemma;

/// A fork must gain this many standard deviations of its evidence.
const CAUTION: f64 = 0.7;
/// It must also raise the aim's mean by this share of the spread of one trial, or about 0.01 points of an even chance.
const WORTH_A_ROW: f64 = 0.0002;
const MOST_DEPTH: usize = 24;

/// The values of a dilemma's cues, with what came of the choices there.
type Row<'a> = (&'a Vec<i64>, &'a Returns);

pub fn plan(evidence: &Evidence, dilemmas: &[Dilemma], candidates: &[Vec<i64>], present: &LearnedPlan) -> LearnedPlan {
    let noise: f64 = evidence.by_view.iter().flat_map(|views| views.values()).map(|returns| returns.noise).sum();
    let spread = (noise / evidence.choices_tried.max(1.0)).sqrt();
    let trials_tried = evidence.trials * evidence.choices_tried / evidence.choices_met.max(1.0);
    let mut trees = Vec::new();
    for (place, dilemma) in dilemmas.iter().enumerate() {
        let grower =
            Grower { dilemma, candidates: &candidates[place], cost_of_a_row: WORTH_A_ROW * spread * trials_tried };
        let mut rows = Vec::from_iter(&evidence.by_view[place]);
        let is_telling = |(_, returns): &Row| returns.sums.iter().any(|&sum| sum != returns.sums[0]);
        trees.push(if rows.iter().any(is_telling) {
            grower.grow(&mut rows, 0).0
        } else {
            present.trees[place].clone()
        });
    }
    LearnedPlan { trees }
}

struct Grower<'a> {
    dilemma: &'a Dilemma,
    candidates: &'a [i64],
    cost_of_a_row: f64,
}

/// Rows whose `cue` is at most `most` go one way, and the rest the other.
#[derive(Clone, Copy)]
struct Cut {
    cue: usize,
    most: i64,
    /// The two sides' best sums together.
    worth: f64,
    /// The rows on the smaller side.
    balance: usize,
}

fn highest(sums: impl Iterator<Item = f64>) -> f64 {
    sums.fold(f64::NEG_INFINITY, f64::max)
}

impl Grower<'_> {
    /// Gives a tree for these rows, and its worth less the cost of its forks.
    fn grow(&self, rows: &mut [Row], depth: usize) -> (Tree, f64) {
        let mut all = Returns::default();
        rows.iter().for_each(|(_, returns)| all.add(returns));
        let worth = highest(all.sums.iter().copied());
        let leaf = Tree::Choice(self.candidates[all.sums.iter().position(|&sum| sum == worth).unwrap_or(0)]);
        let cost = self.cost_of_a_row + CAUTION * all.noise.sqrt();
        let utmost: f64 = rows.iter().map(|(_, returns)| highest(returns.sums.iter().copied())).sum();
        if utmost - worth <= cost || depth == MOST_DEPTH {
            return (leaf, worth);
        }
        let Some(Cut { cue, most, .. }) = self.best_cut(rows, &all, worth + cost / 4.0) else { return (leaf, worth) };
        rows.sort_by_key(|(view, _)| view[cue]);
        let (low, high) = rows.split_at_mut(rows.partition_point(|(view, _)| view[cue] <= most));
        let (up_to, worth_up_to) = self.grow(low, depth + 1);
        let (above, worth_above) = self.grow(high, depth + 1);
        let forked = worth_up_to + worth_above - cost;
        if forked <= worth {
            return (leaf, worth);
        }
        (Tree::Fork(Fork { number: self.dilemma.cues[cue].number, most, up_to, above }.into()), forked)
    }

    /// The cut that is worth most. If none is worth `enough` on its own, the evenest may still open the way to one.
    fn best_cut(&self, rows: &mut [Row], all: &Returns, enough: f64) -> Option<Cut> {
        let mut cuts = Vec::new();
        for cue in 0..self.dilemma.cues.len() {
            rows.sort_by_key(|(view, _)| view[cue]);
            let mut low = Returns::default();
            for (place, pair) in rows.windows(2).enumerate() {
                let (view, returns) = pair[0];
                low.add(returns);
                if view[cue] < pair[1].0[cue] {
                    let high = all.sums.iter().zip(&low.sums).map(|(all, low)| all - low);
                    let worth = highest(low.sums.iter().copied()) + highest(high);
                    cuts.push(Cut { cue, most: view[cue], worth, balance: (place + 1).min(rows.len() - place - 1) });
                }
            }
        }
        let richest = cuts.iter().rev().max_by(|a, b| a.worth.total_cmp(&b.worth)).filter(|cut| cut.worth > enough);
        richest.or(cuts.iter().rev().max_by_key(|cut| cut.balance)).copied()
    }
}
