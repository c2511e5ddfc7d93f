//! Fast simulation for a cell with few states. Each position gets an alias table of its outcomes, and many trials walk
//! the tables side by side, each drawing its own outcome at each step.

mod alias;
mod graph;
mod lanes;

use std::hint::select_unpredictable;
use std::ops::Range;

use multiversion::multiversion;
use rand::Rng;
use rand_xoshiro::SplitMix64;

pub use self::graph::Graph;
use self::graph::Link;
use self::lanes::{Lanes, WORDS};
use super::Stream;
use super::odds::gather;
use super::tally::Counts;

/// Trials that walk together. They and their words fit in the processor's first cache.
const WALKERS: usize = 2048;
const SHIFT_BITS: u32 = 6;

/// Where a trial stands: the first column of that position's table, and the shift that turns a 32-bit word into a
/// column of it. An ending is one column that leads back to itself, and the endings come first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Spot(u32);

impl Spot {
    fn new(first_column: usize, columns: usize) -> Self {
        Self((first_column as u32) << SHIFT_BITS | (32 - columns.ilog2()))
    }

    #[inline(always)]
    fn first_column(self) -> usize {
        (self.0 >> SHIFT_BITS) as usize
    }

    #[inline(always)]
    fn column(self, word: u32) -> usize {
        self.first_column() + (u64::from(word) >> (self.0 % (1 << SHIFT_BITS))) as usize
    }
}

#[derive(Clone, Copy)]
struct Column {
    /// The upper half of the 64-bit cut, which nearly always settles the draw.
    cut: u32,
    below: Spot,
    above: Spot,
}

pub struct Walk {
    start: Spot,
    columns: Vec<Column>,
    /// The lower half of each column's cut.
    fine_cuts: Vec<u32>,
    endings: Vec<Box<[i64]>>,
}

/// How many trials came to each ending.
pub struct Arrivals(Vec<u64>);

impl Arrivals {
    pub fn join(mut self, other: Self) -> Self {
        for (mine, theirs) in self.0.iter_mut().zip(other.0) {
            *mine += theirs;
        }
        self
    }
}

impl Walk {
    pub fn new(Graph { start, positions, endings }: Graph) -> Self {
        let (mut spots, mut total) = (Vec::new(), endings.len());
        for links in &positions {
            spots.push(Spot::new(total, links.len().next_power_of_two()));
            total += links.len().next_power_of_two();
        }
        let spot = |link: Link| match link {
            Link::Position(number) => spots[number as usize],
            Link::Ending(number) => Spot::new(number as usize, 1),
        };
        let (mut columns, mut fine_cuts) = (Vec::with_capacity(total), vec![0; endings.len()]);
        for ending in 0..endings.len() {
            columns.push(Column { cut: 0, below: Spot::new(ending, 1), above: Spot::new(ending, 1) });
        }
        for links in &positions {
            for alias::Column { cut, below, above } in alias::columns(links.iter().map(|&(_, chance)| chance)) {
                columns.push(Column {
                    cut: (cut >> 32) as u32,
                    below: spot(links[below].0),
                    above: spot(links[above].0),
                });
                fine_cuts.push(cut as u32);
            }
        }
        Self { start: spot(start), columns, fine_cuts, endings }
    }

    pub fn no_arrivals(&self) -> Arrivals {
        Arrivals(vec![0; self.endings.len()])
    }

    pub fn play(&self, stream: Stream, trials: Range<u64>, arrivals: &mut Arrivals) {
        let mut seeds = stream.seeds(trials.start);
        let mut lanes = Lanes::new(&mut seeds);
        for first in trials.clone().step_by(WALKERS) {
            walk_together(self, WALKERS.min((trials.end - first) as usize), &mut lanes, &mut seeds, arrivals);
        }
    }

    /// The tally of each counter.
    pub fn counts(&self, arrivals: &Arrivals) -> Vec<Counts> {
        let mut counters = vec![Counts::new(); self.endings[0].len()];
        for (ending, &trials) in self.endings.iter().zip(&arrivals.0).filter(|(_, trials)| **trials > 0) {
            for (counts, &value) in counters.iter_mut().zip(ending) {
                counts.push((value, trials));
            }
        }
        counters.iter_mut().for_each(gather);
        counters
    }

    /// Settles a draw whose word is the upper half of the cut, with 32 more bits.
    #[cold]
    #[inline(never)]
    fn break_tie(&self, column: usize, more: &mut SplitMix64) -> Spot {
        let Column { below, above, .. } = self.columns[column];
        if more.next_u32() < self.fine_cuts[column] { below } else { above }
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2"))]
fn walk_together(walk: &Walk, trials: usize, lanes: &mut Lanes, more: &mut SplitMix64, arrivals: &mut Arrivals) {
    let (columns, first_position) = (walk.columns.as_slice(), Spot((walk.endings.len() as u32) << SHIFT_BITS));
    let (mut spots, mut left) = ([walk.start; WALKERS], trials);
    while left > 0 {
        let walkers = &mut spots[..left];
        for group in walkers.chunks_mut(WORDS) {
            for (spot, word) in group.iter_mut().zip(lanes.words()) {
                let index = spot.column(word);
                let Column { cut, below, above } = columns[index];
                *spot = if word == cut {
                    walk.break_tie(index, more)
                } else {
                    select_unpredictable(word < cut, below, above)
                };
            }
        }
        // Those that have ended mark time until they are enough to be worth taking out.
        let ended: u32 = walkers.iter().map(|&spot| u32::from(spot < first_position)).sum();
        if 3 * ended as usize >= left {
            let going = left - ended as usize;
            if going > 0 {
                put_first(walkers, first_position);
            }
            for spot in &walkers[going..] {
                arrivals.0[spot.first_column()] += 1;
            }
            left = going;
        }
    }
}

/// Moves the spots from `least` up to the front, with no branch.
#[inline(always)]
fn put_first(spots: &mut [Spot], least: Spot) {
    let mut front = 0;
    for index in 0..spots.len() {
        let spot = spots[index];
        spots.swap(front, index);
        front += usize::from(spot >= least);
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;

    /// A chance of 2⁻³⁴ is a quarter of one 32-bit word, so only the tie can give it its due.
    #[test]
    fn a_chance_finer_than_a_word_is_drawn_at_its_own_rate() {
        let rare = 0.5f64.powi(34);
        let positions = vec![vec![(Link::Ending(0), rare), (Link::Ending(1), 1.0 - rare)]];
        let walk = Walk::new(Graph { start: Link::Position(0), positions, endings: vec![[0].into(), [1].into()] });
        let column = walk.start.column(0);
        assert_eq!(walk.columns[column].cut, 0);
        let mut more = SplitMix64::seed_from_u64(1);
        let hits = (0..40_000).filter(|_| walk.break_tie(column, &mut more).first_column() == 0).count();
        assert!(hits.abs_diff(10_000) < 400, "{hits}");
    }
}
