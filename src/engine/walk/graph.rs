//! Numbers every position that a trial can be in: a state, with the counts so far.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

use crate::engine::allowance::{Allowance, ENTRY_BYTES, Halt, Meter, STATE_BYTES, STATE_WORK};
use crate::engine::transitions::{Brancher, Transition, add_counts, finish, transitions};
use crate::rules::{Flow, Rule};

/// Work charged for linking two positions and for the link's share of an alias table, besides adding the counts.
const LINK_WORK: usize = 60;

/// Where a step leads.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Link {
    /// To that entry of `Graph::positions`.
    Position(u32),
    /// To that entry of `Graph::endings`.
    Ending(u32),
}

pub struct Graph {
    pub start: Link,
    /// For each position, where it may lead and with what chance.
    pub positions: Vec<Vec<(Link, f64)>>,
    /// The counts with which a trial can end.
    pub endings: Vec<Box<[i64]>>,
}

/// One outcome of a numbered state.
struct Edge {
    chance: f64,
    /// `None` once the trial is finished.
    next: Option<u32>,
    counts: Box<[i64]>,
}

type Numbered<T> = IndexSet<T, FxBuildHasher>;

impl Graph {
    pub fn of(rule: &impl Rule, allowance: Allowance) -> Result<Self, Halt> {
        // Most cells that are too large show it by their states alone, so a small share for those makes giving up cheap.
        let mut play = Brancher::new(rule, Allowance { work: allowance.work / 4, bytes: allowance.bytes / 4 });
        let states = edges_by_state(rule, &mut play)?;
        let mut linker = Linker {
            states: &states,
            meter: Meter::new(allowance),
            counts: Numbered::default(),
            positions: Numbered::default(),
            endings: Numbered::default(),
        };
        let mut counts = vec![0; rule.counters()];
        let start = linker.link(Some(0), &mut counts)?;
        let mut positions = Vec::new();
        while let Some(&Position { state, counts: so_far }) = linker.positions.get_index(positions.len()) {
            let edges = &states[state as usize];
            let mut links = Vec::with_capacity(edges.len());
            for edge in edges {
                counts.copy_from_slice(&linker.counts[so_far as usize]);
                add_counts(&mut counts, &edge.counts);
                links.push((linker.link(edge.next, &mut counts)?, edge.chance));
            }
            positions.push(links);
        }
        Ok(Self { start, positions, endings: linker.endings.into_iter().collect() })
    }
}

/// The outcomes of every state that a trial can reach, with the start first. A state in which it stops is numbered
/// apart, since what follows there is `finish`.
fn edges_by_state<R: Rule>(rule: &R, play: &mut Brancher) -> Result<Vec<Vec<Edge>>, Halt> {
    let mut states = Numbered::from_iter([(rule.start(), Flow::Go)]);
    let mut all_edges = Vec::new();
    while let Some((state, flow)) = states.get_index(all_edges.len()).cloned() {
        let mut chances = IndexMap::<_, f64, FxBuildHasher>::default();
        let mut note = |transition: Transition<R::State>, meter: &mut Meter| {
            let mut next = None;
            if flow == Flow::Go {
                let (number, is_new) = states.insert_full((transition.next.clone(), transition.flow));
                if is_new {
                    meter.hold(STATE_BYTES + rule.heap_bytes(transition.next))?;
                }
                next = Some(number as u32);
            }
            let known = chances.len();
            *chances.entry((next, Box::from(transition.counts))).or_default() += transition.chance;
            meter.hold((chances.len() - known) * (2 * ENTRY_BYTES + size_of_val(transition.counts)))?;
            meter.work(STATE_WORK + 4 * rule.heap_bytes(transition.next))
        };
        match flow {
            Flow::Go => transitions(rule, &state, R::advance, play, &mut note)?,
            Flow::Stop => transitions(rule, &state, finish, play, &mut note)?,
        }
        all_edges.push(chances.into_iter().map(|((next, counts), chance)| Edge { chance, next, counts }).collect());
    }
    Ok(all_edges)
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Position {
    state: u32,
    /// An entry of `Linker::counts`.
    counts: u32,
}

struct Linker<'a> {
    states: &'a [Vec<Edge>],
    meter: Meter,
    counts: Numbered<Box<[i64]>>,
    positions: Numbered<Position>,
    endings: Numbered<Box<[i64]>>,
}

impl Linker<'_> {
    /// The link to a state with these counts. It passes over steps that have only one outcome.
    fn link(&mut self, mut state: Option<u32>, counts: &mut [i64]) -> Result<Link, Halt> {
        while let Some(number) = state
            && let [only] = &self.states[number as usize][..]
        {
            self.meter.work(4 + counts.len())?;
            add_counts(counts, &only.counts);
            state = only.next;
        }
        self.meter.work(LINK_WORK + 2 * counts.len())?;
        self.meter.hold(ENTRY_BYTES)?;
        let Some(state) = state else {
            return Ok(Link::Ending(number_of(counts, &mut self.endings, &mut self.meter)?));
        };
        let counts = number_of(counts, &mut self.counts, &mut self.meter)?;
        let (number, is_new) = self.positions.insert_full(Position { state, counts });
        if is_new {
            self.meter.work(STATE_WORK)?;
            self.meter.hold(2 * ENTRY_BYTES)?;
        }
        Ok(Link::Position(number as u32))
    }
}

fn number_of(counts: &[i64], known: &mut Numbered<Box<[i64]>>, meter: &mut Meter) -> Result<u32, Halt> {
    if let Some(number) = known.get_index_of(counts) {
        return Ok(number as u32);
    }
    meter.work(STATE_WORK)?;
    meter.hold(2 * ENTRY_BYTES + size_of_val(counts))?;
    Ok(known.insert_full(counts.into()).0 as u32)
}
