//! Fast simulation. Each position gets an alias table of its outcomes, and many trials walk the tables side by side,
//! each drawing its own outcome at each step. If the positions are too many, only the likeliest get a table, and a
//! trial that comes to any other leaves the walk there.

mod alias;
mod graph;

use multiversion::multiversion;
use rand::Rng;
use rand_xoshiro::SplitMix64;

use self::graph::{Graph, Link};
use crate::engine::branches::{Allowance, Start};
use crate::engine::game::Game;
use crate::engine::trial::{Counts, Lanes, WORDS, Word};
use crate::game::Counter;
use crate::statistics::{Joint, Watcher, gather};

/// Trials that walk together. They and their words fit in the processor's first cache.
const WALKERS: usize = 2048;
/// A draw takes a 32-bit word. Its upper half picks a column, and its lower half is held against the column's cut.
const HALF: u32 = 16;
/// It bounds a table's memory, and leaves room in a `Spot` for the gaps between tables.
const MOST_COLUMNS: usize = 1 << 19;

/// Where a trial stands, in 24 bits: twice the middle of that position's table. A table's width is a power of two and
/// its first column a multiple of that, so the lowest bit set here is the width. Reading it takes no shift by a varying
/// count, which a browser's vector instructions lack. An ending or an exit is one column that leads back to itself,
/// and those come first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Spot(u32);

impl Spot {
    fn new(first_column: usize, width: usize) -> Self {
        Self((2 * first_column + width) as u32)
    }

    #[inline(always)]
    fn width(self) -> u32 {
        self.0 & self.0.wrapping_neg()
    }

    #[inline(always)]
    fn first_column(self) -> u32 {
        (self.0 - self.width()) / 2
    }

    #[inline(always)]
    fn column(self, word: u32) -> u32 {
        self.first_column() + (((word >> HALF) * self.width()) >> HALF)
    }
}

/// The two spots that share a column, each beside one byte of the cut between them, so that one load fetches it all.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
struct Column(u32, u32);

impl Column {
    fn new(cut: u16, below: Spot, above: Spot) -> Self {
        let [high, low] = cut.to_be_bytes().map(u32::from);
        Self(below.0 << 8 | high, above.0 << 8 | low)
    }

    #[inline(always)]
    fn cut(self) -> u32 {
        (self.0 & 0xff) << 8 | self.1 & 0xff
    }

    #[inline(always)]
    fn lead(self, is_below: bool) -> Spot {
        Spot(if is_below { self.0 } else { self.1 } >> 8)
    }
}

pub struct Walk {
    start: Spot,
    columns: Vec<Column>,
    /// Each column's cut in full, as a share of 2⁶⁴. The column itself has the top 16 bits.
    cuts: Vec<u64>,
    endings: Vec<Box<[i64]>>,
    exits: Vec<Start>,
    counters: usize,
}

/// How many trials came to each ending, and then to each exit.
pub struct Arrivals(Vec<u64>);

impl Walk {
    /// `None` if not even the first position could be given a table, or if the cell has a formula that can fail.
    pub fn of(game: &Game, allowance: Allowance) -> Option<Self> {
        // A state costs far more than a position, and a cell that has many is too large to finish anyway.
        let states =
            game.player.states(&game.start, Allowance { work: allowance.work / 4, bytes: allowance.bytes / 4 });
        Self::new(Graph::of(states, allowance).ok()?, game.player.counters())
    }

    /// `None` if the graph is too large.
    fn new(Graph { start, positions, endings, exits }: Graph, counters: usize) -> Option<Self> {
        let widths = Vec::from_iter(positions.iter().map(|links| links.len().next_power_of_two()));
        let stops = endings.len() + exits.len();
        let columns_used = stops + widths.iter().sum::<usize>();
        if columns_used > MOST_COLUMNS || widths.iter().any(|&width| width > 1 << HALF) {
            return None;
        }
        let mut spots = Vec::new();
        let mut total = stops;
        for width in widths {
            let first_column = total.next_multiple_of(width);
            spots.push(Spot::new(first_column, width));
            total = first_column + width;
        }
        let spot = |link: Link| match link {
            Link::Position(number) => spots[number as usize],
            Link::Ending(number) => Spot::new(number as usize, 1),
            Link::Exit(number) => Spot::new(endings.len() + number as usize, 1),
        };
        // A power of two lets a mask stand in for the check of bounds.
        let mut columns = vec![Column::default(); total.next_power_of_two()];
        let mut cuts = vec![0; total];
        for (stop, column) in columns[..stops].iter_mut().enumerate() {
            *column = Column::new(0, Spot::new(stop, 1), Spot::new(stop, 1));
        }
        for (links, own) in positions.iter().zip(&spots) {
            let table = alias::columns(links.iter().map(|&(_, chance)| chance));
            for (number, alias::Column { cut, below, above }) in (own.first_column() as usize..).zip(table) {
                columns[number] = Column::new((cut >> (64 - HALF)) as u16, spot(links[below].0), spot(links[above].0));
                cuts[number] = cut;
            }
        }
        Some(Self { start: spot(start), columns, cuts, endings, exits, counters })
    }

    pub fn no_arrivals(&self) -> Arrivals {
        Arrivals(vec![0; self.endings.len() + self.exits.len()])
    }

    /// Adds the trials that end to `arrivals`, and gives how many left at each exit.
    // A browser optimises a function only for its next call, so this must not become part of a caller that runs once.
    #[inline(never)]
    pub fn play(&self, seeds: &mut SplitMix64, trials: u64, arrivals: &mut Arrivals) -> Vec<(&Start, u64)> {
        let mut lanes = Lanes::new(seeds);
        for first in (0..trials).step_by(WALKERS) {
            walk_together(self, WALKERS.min((trials - first) as usize), &mut lanes, seeds, arrivals);
        }
        let at_exits = arrivals.0[self.endings.len()..].iter_mut().map(std::mem::take);
        self.exits.iter().zip(at_exits).filter(|(_, trials)| *trials > 0).collect()
    }

    /// The tally of each counter.
    pub fn counts(&self, arrivals: &Arrivals) -> Vec<Counts> {
        let mut counters = vec![Counts::new(); self.counters];
        for (ending, &trials) in self.endings.iter().zip(&arrivals.0).filter(|(_, trials)| **trials > 0) {
            for (counts, &value) in counters.iter_mut().zip(ending) {
                counts.push((value, trials));
            }
        }
        counters.iter_mut().for_each(gather);
        counters
    }

    pub fn joint(&self, arrivals: &Arrivals, watched: &[Counter]) -> Joint<u64> {
        let mut watcher = Watcher::new(watched);
        for (ending, &trials) in self.endings.iter().zip(&arrivals.0).filter(|(_, trials)| **trials > 0) {
            watcher.note(ending, trials);
        }
        watcher.into_joint()
    }

    /// Takes a step for each spot. It is three loops, so that the first and the last become vector instructions.
    #[inline(always)]
    fn step(&self, spots: &mut [Spot; WORDS], words: &[Word; WORDS], scratch: &mut Scratch, more: &mut SplitMix64) {
        let mask = (self.columns.len() - 1) as u32;
        let columns = &self.columns[..=mask as usize];
        for lane in 0..WORDS {
            scratch.numbers[lane] = spots[lane].column(u32::from_le_bytes(words[lane]));
        }
        for lane in 0..WORDS {
            scratch.columns[lane] = columns[(scratch.numbers[lane] & mask) as usize];
        }
        let mut any_tie = false;
        for lane in 0..WORDS {
            let column = scratch.columns[lane];
            let draw = u32::from_le_bytes(words[lane]) & 0xffff;
            spots[lane] = column.lead(draw < column.cut());
            any_tie |= draw == column.cut();
        }
        if any_tie {
            self.break_ties(spots, words, scratch, more);
        }
    }

    /// Settles each draw that equals its column's cut, with 48 more bits.
    #[cold]
    fn break_ties(&self, spots: &mut [Spot; WORDS], words: &[Word; WORDS], scratch: &Scratch, more: &mut SplitMix64) {
        for lane in 0..WORDS {
            let column = scratch.columns[lane];
            let draw = u32::from_le_bytes(words[lane]) & 0xffff;
            if draw == column.cut() {
                let full_draw = u64::from(draw) << (64 - HALF) | more.next_u64() >> HALF;
                spots[lane] = column.lead(full_draw < self.cuts[scratch.numbers[lane] as usize]);
            }
        }
    }
}

/// For each lane of a step, the column that it drew.
#[repr(align(64))]
struct Scratch {
    numbers: [u32; WORDS],
    columns: [Column; WORDS],
}

#[multiversion(targets("x86_64+avx512f+avx512bw+avx512vl", "x86_64+avx2"))]
fn walk_together(walk: &Walk, trials: usize, lanes: &mut Lanes, more: &mut SplitMix64, arrivals: &mut Arrivals) {
    let first_position = Spot::new(arrivals.0.len(), 1);
    let mut scratch = Scratch { numbers: [0; _], columns: [Column::default(); _] };
    let mut spots = [walk.start; WALKERS];
    let mut left = trials;
    while left > 0 {
        // The last group may take along some spots past `left`, which are never counted.
        for group in &mut spots.as_chunks_mut().0[..left.div_ceil(WORDS)] {
            lanes.refill();
            walk.step(group, lanes.words(), &mut scratch, more);
        }
        // Those that have ended mark time until they are enough to be worth taking out.
        let walkers = &mut spots[..left];
        let ended: u32 = walkers.iter().map(|&spot| u32::from(spot < first_position)).sum();
        if 2 * ended as usize >= left {
            let going = left - ended as usize;
            if going > 0 {
                put_first(walkers, first_position);
            }
            for spot in &walkers[going..] {
                arrivals.0[spot.first_column() as usize] += 1;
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
    use super::*;
    use crate::engine::Stream;

    /// A chance of 2⁻¹⁹ is a quarter of the least that a column's own cut can express, so only ties give it its due.
    #[test]
    fn a_chance_finer_than_the_cut_is_drawn_at_its_own_rate() {
        let rare = 0.5f64.powi(19);
        let positions = vec![vec![(Link::Ending(0), rare), (Link::Ending(1), 1.0 - rare)]];
        let endings = vec![[0].into(), [1].into()];
        let walk = Walk::new(Graph { start: Link::Position(0), positions, endings, exits: Vec::new() }, 1).unwrap();
        let mut arrivals = walk.no_arrivals();
        walk.play(&mut Stream::new(1, []).seeds(0), (100 << 19) + 7, &mut arrivals);
        assert_eq!(arrivals.0[0] + arrivals.0[1], (100 << 19) + 7);
        assert!(arrivals.0[0].abs_diff(100) < 40, "{}", arrivals.0[0]);
    }
}
