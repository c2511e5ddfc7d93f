//! Carries a trial's chance forward through every state, stage by stage, and merges equal states after each step.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

use super::spread::{Crossing, Spread};
use crate::dice::joint;
use crate::engine::branches::{ENTRY_BYTES, Edge, Edges, Halt, Meter, Node, START, STATE_BYTES, STATE_WORK, States};
use crate::game::Stage;
use crate::limits;
use crate::statistics::{Chances, Packing};

const SPREAD_BYTES: usize = 24;

/// The trials that are in one state: their chance, and what each counter may stand at in them.
struct Share {
    chance: f64,
    spreads: Box<[Spread]>,
}

impl Share {
    fn whole(counters: usize) -> Self {
        Self { chance: 1.0, spreads: (0..counters).map(|_| Spread::One(0)).collect() }
    }

    fn bytes(&self) -> usize {
        let entries: usize = self.spreads.iter().map(Spread::size).sum();
        STATE_BYTES / 2 + self.spreads.len() * SPREAD_BYTES + entries * ENTRY_BYTES
    }

    /// The part of this share that takes a branch with that chance and those counts.
    fn part(&self, chance: f64, counts: &[i64], meter: &mut Meter) -> Result<Self, Halt> {
        let spreads = self.spreads.iter().zip(counts).map(|(spread, &by)| spread.moved(by, chance)).collect();
        let part = Self { chance: joint(self.chance, chance), spreads };
        meter.work(part.bytes() / 2 + STATE_WORK / 4)?;
        meter.hold(part.bytes())?;
        Ok(part)
    }

    /// Adds the part of another share that takes a branch with that chance and those counts.
    fn absorb(&mut self, from: &Self, chance: f64, counts: &[i64], meter: &mut Meter) -> Result<(), Halt> {
        let crossing = Crossing { origin: from.chance, branch: chance };
        let mut work = STATE_BYTES / 8;
        let mut new_entries = 0;
        for ((mine, theirs), &by) in self.spreads.iter_mut().zip(&from.spreads).zip(counts) {
            if mine.is_only(theirs, by) {
                work += 1;
            } else {
                let before = mine.size();
                work += 2 * mine.absorb(self.chance, theirs, by, crossing);
                new_entries += mine.size() - before;
            }
        }
        self.chance += joint(from.chance, chance);
        meter.work(work)?;
        meter.hold(new_entries * ENTRY_BYTES)
    }
}

/// States in the order that they were first met, so that floats are always summed in the same order.
type Layer = IndexMap<Node, Share, FxBuildHasher>;

struct Forward<'a> {
    edges: Edges<'a>,
    /// The layers still to be played, with the earliest stage last. There are only ever a few.
    layers: Vec<(Stage, Layer)>,
    packings: &'a [Packing],
    /// For each of the edges' sets of counts, what it adds to each packing.
    packed: Vec<Box<[i64]>>,
}

/// The chance of each final value of each counter or, if there are `packings`, of each of those. States and outcomes
/// that may come round again are kept until one kind of them passes `spare_bytes`.
pub fn follow<'a>(
    states: Box<dyn States + 'a>,
    packings: &'a [Packing],
    spare_bytes: usize,
) -> Result<Vec<Chances>, Halt> {
    let whole = Share::whole(if packings.is_empty() { states.counters() } else { packings.len() });
    let mut forward = Forward { edges: Edges::new(states), layers: Vec::new(), packings, packed: Vec::new() };
    forward.edges.states.meter().hold(whole.bytes())?;
    layer_at(&mut forward.layers, forward.edges.states.first_stage()).insert(START, whole);
    let mut live_bytes = 0;
    loop {
        let (stage, mut layer) = forward.layers.pop().expect("every trial ends");
        if stage == Stage::Over {
            let spreads = layer.pop().expect("the trials that are over share one state").1.spreads;
            if packings.is_empty() && spreads.iter().any(|spread| spread.size() > limits::DISTINCT_VALUES) {
                return Err(Halt::OverBudget);
            }
            return Ok(spreads.into_iter().map(Spread::into_chances).collect());
        }
        for (node, share) in layer {
            forward.move_on(node, share, stage)?;
            forward.edges.forget_past(spare_bytes);
        }
        if forward.edges.states.bytes() > live_bytes + spare_bytes {
            forward.forget_the_past();
            live_bytes = forward.edges.states.bytes();
        }
    }
}

fn layer_at(layers: &mut Vec<(Stage, Layer)>, stage: Stage) -> &mut Layer {
    let index = layers.iter().position(|(known, _)| *known <= stage).unwrap_or(layers.len());
    if layers.get(index).is_none_or(|(known, _)| *known != stage) {
        layers.insert(index, (stage, Layer::default()));
    }
    &mut layers[index].1
}

impl Forward<'_> {
    /// Deals a state's share out among the states that it leads to.
    fn move_on(&mut self, node: Node, share: Share, stage: Stage) -> Result<(), Halt> {
        let edges = self.edges.from(node, stage)?;
        self.pack_new_counts()?;
        let Edges { states, counts, .. } = &mut self.edges;
        let turns = states.turns();
        let meter = states.meter();
        for &Edge { chance, next, counts: number, flow } in edges.iter() {
            let counts = self.packed.get(number as usize).unwrap_or(&counts[number as usize]);
            if !self.packings.is_empty() && may_overflow(&share, counts) {
                return Err(Halt::OverBudget);
            }
            let layer = layer_at(&mut self.layers, stage.after(flow, turns));
            match layer.get_mut(&next) {
                Some(known) => known.absorb(&share, chance, counts, meter)?,
                None if edges.len() == 1 && counts.iter().all(|&by| by == 0) => {
                    layer.insert(next, share);
                    return meter.work(STATE_WORK / 4);
                }
                None => _ = layer.insert(next, share.part(chance, counts, meter)?),
            }
        }
        meter.release(share.bytes());
        Ok(())
    }

    fn pack_new_counts(&mut self) -> Result<(), Halt> {
        while !self.packings.is_empty()
            && let Some(counts) = self.edges.counts.get_index(self.packed.len())
        {
            let packed: Option<Box<[i64]>> = self.packings.iter().map(|packing| packing.pack(counts)).collect();
            self.packed.push(packed.ok_or(Halt::OverBudget)?);
        }
        Ok(())
    }

    /// Forgets every state that no trial is in now. The rest get new numbers.
    fn forget_the_past(&mut self) {
        let mut live = IndexSet::<Node, FxBuildHasher>::from_iter([START]);
        for (_, layer) in &mut self.layers {
            let renumbered = |(node, share)| (live.insert_full(node).0 as Node, share);
            *layer = std::mem::take(layer).into_iter().map(renumbered).collect();
        }
        self.edges.keep_only(&Vec::from_iter(live));
    }
}

fn may_overflow(share: &Share, packed: &[i64]) -> bool {
    share.spreads.iter().zip(packed).any(|(spread, by)| by.unsigned_abs() >= (1 << 62) - spread.furthest_from_zero())
}
