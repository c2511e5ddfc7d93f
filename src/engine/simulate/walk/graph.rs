//! Numbers the positions that a trial can be in, the likeliest first. A position is a state at some stage, with the
//! counts so far.

use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::engine::branches::{
    Allowance, AnyState, ENTRY_BYTES, Edge, Edges, Halt, Meter, Node, START, STATE_WORK, Start, States, add_counts,
};
use crate::game::Stage;

/// Work charged for linking two positions and for the link's share of an alias table, besides adding the counts.
const LINK_WORK: usize = 60;

/// Where a step leads.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Link {
    /// To that entry of `Graph::positions`.
    Position(u32),
    /// To that entry of `Graph::endings`.
    Ending(u32),
    /// To that entry of `Graph::exits`.
    Exit(u32),
}

pub struct Graph {
    pub start: Link,
    /// For each position, where it may lead and with what chance.
    pub positions: Vec<Vec<(Link, f64)>>,
    /// The counts with which a trial can end.
    pub endings: Vec<Box<[i64]>>,
    /// The positions that the allowance did not stretch to.
    pub exits: Vec<Start>,
}

type Numbered<T> = IndexSet<T, FxBuildHasher>;

impl Graph {
    /// The states have an allowance of their own, and `allowance` is for the positions.
    pub fn of(states: Box<dyn States + '_>, allowance: Allowance) -> Result<Self, Halt> {
        let mut counts = vec![0; states.counters()];
        let mut linker = Linker {
            turns: states.turns(),
            edges: Edges::new(states),
            meter: Meter::new(allowance),
            counts: Numbered::default(),
            positions: IndexMap::default(),
            endings: Numbered::default(),
        };
        let start = linker.link(START, linker.edges.states.first_stage(), &mut counts, 1.0)?;
        match linker.explore_the_likeliest_first() {
            Err(Halt::OverBudget) if linker.positions[0].is_explored() => {}
            outcome => outcome?,
        }
        Ok(linker.into_graph(start))
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Position {
    node: Node,
    stage: Stage,
    /// An entry of `Linker::counts`.
    counts: u32,
}

#[derive(Default)]
struct Known {
    /// The chance of coming to the position, by the ways that have been explored.
    chance: f64,
    links: Vec<(Link, f64)>,
}

impl Known {
    fn is_explored(&self) -> bool {
        !self.links.is_empty()
    }
}

struct Linker<'a> {
    edges: Edges<'a>,
    turns: i64,
    meter: Meter,
    counts: Numbered<Box<[i64]>>,
    positions: IndexMap<Position, Known, FxBuildHasher>,
    endings: Numbered<Box<[i64]>>,
}

impl Linker<'_> {
    /// Each pass explores the positions that are at least a quarter as likely as the likeliest that was waiting.
    fn explore_the_likeliest_first(&mut self) -> Result<(), Halt> {
        loop {
            let waiting = self.positions.values().filter(|known| !known.is_explored());
            let Some(likeliest) = waiting.map(|known| known.chance).reduce(f64::max) else { return Ok(()) };
            self.meter.work(2 * self.positions.len())?;
            let mut number = 0;
            while let Some((&position, known)) = self.positions.get_index(number) {
                if !known.is_explored() && known.chance >= likeliest / 4.0 {
                    self.positions[number].links = self.links_from(position, known.chance)?;
                }
                number += 1;
            }
        }
    }

    fn links_from(&mut self, from: Position, chance: f64) -> Result<Vec<(Link, f64)>, Halt> {
        let edges = self.edges.from(from.node, from.stage)?;
        let mut counts = self.counts[from.counts as usize].to_vec();
        let mut links = Vec::with_capacity(edges.len());
        for edge in edges.iter() {
            counts.copy_from_slice(&self.counts[from.counts as usize]);
            let stage = self.take(edge, from.stage, &mut counts);
            links.push((self.link(edge.next, stage, &mut counts, chance * edge.chance)?, edge.chance));
        }
        Ok(links)
    }

    /// Makes an exit of each position that was not explored. Exits share their states and counts, to save memory.
    fn into_graph(self, start: Link) -> Graph {
        let mut states = FxHashMap::<Node, AnyState>::default();
        let counts: Vec<Arc<[i64]>> = self.counts.into_iter().map(Arc::from).collect();
        let mut positions = Vec::new();
        let mut exits = Vec::new();
        let mut new_links = Vec::new();
        for (Position { node, stage, counts: so_far }, known) in self.positions {
            if known.is_explored() {
                new_links.push(Link::Position(positions.len() as u32));
                positions.push(known.links);
            } else {
                new_links.push(Link::Exit(exits.len() as u32));
                let state = states.entry(node).or_insert_with(|| self.edges.states.copy_of(node)).clone();
                exits.push(Start { state, stage, counts: counts[so_far as usize].clone(), begun: None });
            }
        }
        for (link, _) in positions.iter_mut().flatten() {
            if let Link::Position(number) = *link {
                *link = new_links[number as usize];
            }
        }
        Graph { start, positions, endings: self.endings.into_iter().collect(), exits }
    }

    /// Adds an edge's counts, and gives the stage that it leads to.
    fn take(&self, edge: &Edge, stage: Stage, counts: &mut [i64]) -> Stage {
        add_counts(counts, &self.edges.counts[edge.counts as usize]);
        stage.after(edge.flow, self.turns)
    }

    /// The link to a state with these counts. It passes over steps that have only one outcome.
    fn link(&mut self, mut node: Node, mut stage: Stage, counts: &mut [i64], chance: f64) -> Result<Link, Halt> {
        while stage != Stage::Over
            && let [only] = *self.edges.from(node, stage)?
        {
            self.meter.work(10 + counts.len())?;
            stage = self.take(&only, stage, counts);
            node = only.next;
        }
        self.meter.work(LINK_WORK + 2 * counts.len())?;
        self.meter.hold(ENTRY_BYTES)?;
        if stage == Stage::Over {
            return Ok(Link::Ending(number_of(counts, &mut self.endings, &mut self.meter)?));
        }
        let counts = number_of(counts, &mut self.counts, &mut self.meter)?;
        let known = self.positions.len();
        let entry = self.positions.entry(Position { node, stage, counts });
        let number = entry.index();
        entry.or_default().chance += chance;
        if number == known {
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
