//! The fewest dice that give one task a good enough chance, or else the best, with no thought for the next.

use super::terms::Terms;
use crate::dice::{Bounds, Budget, Distribution};

/// Chances within this share of each other are equal, and the mage takes the fewer dice.
const TIE: f64 = 1e-12;

/// The number of dice for each level and MP, worked out before the battle.
pub struct BestDice {
    /// The levels that can come up, in ascending order.
    levels: Vec<i64>,
    /// One for each level, with an entry for each of `mp`.
    rows: Vec<Vec<u16>>,
    mp: Bounds,
}

impl BestDice {
    /// Past the highest cost, more MP make no difference to one task.
    pub fn mp_that_matter(terms: &Terms) -> Bounds {
        let reachable = terms.mp_reachable();
        let plenty = terms.highest_cost() + 1;
        Bounds::new(reachable.low.min(plenty), reachable.high.min(plenty))
    }

    pub fn new(terms: &Terms, enough: f64) -> Self {
        let mp = Self::mp_that_matter(terms);
        let scores = scores(terms);
        let possible = terms.levels.possible(&mut Budget::for_preparation());
        let mut levels: Vec<i64> = terms.levels.kinds.iter().flat_map(|kind| kind.bounds().values()).collect();
        levels.sort_unstable();
        levels.dedup();
        // A cost may have no value at a level that cannot be rolled.
        levels.retain(|&level| possible.has(level));
        Self { rows: levels.iter().map(|&level| row(terms, &scores, level, mp, enough)).collect(), levels, mp }
    }

    pub fn dice(&self, level: i64, mp: i64) -> i64 {
        let Ok(row) = self.levels.binary_search(&level) else { return 0 };
        let column = (mp.min(self.mp.high) - self.mp.low) as usize;
        self.rows[row].get(column).copied().unwrap_or(0).into()
    }
}

/// The odds of the score, by number of dice.
fn scores(terms: &Terms) -> Vec<Distribution> {
    let next = |fewer: &Distribution| fewer.plus_die(terms.cast.sides).ok();
    std::iter::successors(Some(Distribution::certain(0)), next).take(terms.powers.pa as usize + 1).collect()
}

fn row(terms: &Terms, scores: &[Distribution], level: i64, mp: Bounds, enough: f64) -> Vec<u16> {
    // By number of dice and then by MP. With no dice there is no chance.
    let mut chances = vec![vec![0.0; mp.span()]];
    for (odds, dice) in scores.iter().zip(0..).skip(1) {
        let mut by_mp = vec![0.0; mp.span()];
        for &(score, chance) in odds.outcomes().iter().filter(|&&(score, _)| score >= level) {
            let needed = terms.cast.costs.of(score, level, dice) + terms.cast.must_keep;
            if needed <= mp.high {
                by_mp[(needed - mp.low).max(0) as usize] += chance;
            }
        }
        // Whatever fewer MP can pay for, more can.
        for column in 1..by_mp.len() {
            by_mp[column] += by_mp[column - 1];
        }
        chances.push(by_mp);
    }
    let mut row = Vec::new();
    for column in 0..mp.span() {
        let best = chances.iter().map(|by_mp| by_mp[column]).fold(0.0, f64::max);
        let wanted = if enough < 1.0 { best.min(enough) } else { best };
        row.push(chances.iter().position(|by_mp| by_mp[column] >= wanted * (1.0 - TIE)).unwrap_or(0) as u16);
    }
    row
}
