//! Follows every branch of a rule, merging equal states after each step.

use std::hash::Hash;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::allowance::{Allowance, ENTRY_BYTES, Halt, Meter, STATE_BYTES, STATE_WORK};
use super::joint::Packing;
use super::spread::{Chances, Move, Spread};
use super::transitions::{Brancher, Transition, finish, transitions};
use crate::dice::joint;
use crate::limits;
use crate::rules::{Flow, Rule};

const SPREAD_BYTES: usize = 24;
/// Most layers fit in this many states, and so never have to grow.
const LAYER_ROOM: usize = 56;

/// The chance of a state, and what each counter may stand at in it.
struct Node {
    chance: f64,
    spreads: Box<[Spread]>,
}

impl Node {
    fn start(counters: usize) -> Self {
        Self { chance: 1.0, spreads: (0..counters).map(|_| Spread::One(0)).collect() }
    }

    fn bytes(&self) -> usize {
        let entries: usize = self.spreads.iter().map(Spread::size).sum();
        STATE_BYTES + self.spreads.len() * SPREAD_BYTES + entries * ENTRY_BYTES
    }

    /// The part of this node that takes a transition.
    fn moved<S>(&self, transition: &Transition<S>, meter: &mut Meter) -> Result<Self, Halt> {
        let mut spreads = Vec::with_capacity(self.spreads.len());
        for (counter, spread) in self.spreads.iter().enumerate() {
            spreads.push(spread.moved(transition.counts.get(counter).copied().unwrap_or(0), transition.chance));
        }
        let node = Self { chance: joint(self.chance, transition.chance), spreads: spreads.into() };
        meter.work(STATE_WORK + (node.bytes() - STATE_BYTES) / 2)?;
        meter.hold(node.bytes())?;
        Ok(node)
    }

    /// Adds the part of `from` that takes a transition.
    #[inline(always)]
    fn absorb<S>(&mut self, from: &Self, transition: &Transition<S>, meter: &mut Meter) -> Result<(), Halt> {
        let step = Move { origin: from.chance, branch: transition.chance };
        let (mut work, mut new_entries) = (STATE_BYTES / 8, 0);
        for ((mine, theirs), &by) in self.spreads.iter_mut().zip(&from.spreads).zip(transition.counts) {
            if mine.is_only(theirs, by) {
                work += 1;
            } else {
                let before = mine.size();
                work += 2 * mine.absorb(self.chance, theirs, by, step);
                new_entries += mine.size() - before;
            }
        }
        self.chance += joint(from.chance, transition.chance);
        meter.work(work)?;
        meter.hold(new_entries * ENTRY_BYTES)
    }
}

/// States in the order that they were first met, so that floats are always summed in the same order.
type Layer<S> = IndexMap<S, Node, FxBuildHasher>;

fn new_layer<S>() -> Layer<S> {
    Layer::with_capacity_and_hasher(LAYER_ROOM, FxBuildHasher)
}

/// The layers still to be played, earliest last. There are only ever a few.
struct Stages<S>(Vec<(i64, Layer<S>)>);

impl<S> Stages<S> {
    #[inline]
    fn layer(&mut self, stage: i64) -> &mut Layer<S> {
        let index = self.0.iter().position(|(known, _)| *known <= stage).unwrap_or(self.0.len());
        if self.0.get(index).is_none_or(|(known, _)| *known != stage) {
            self.0.insert(index, (stage, new_layer()));
        }
        &mut self.0[index].1
    }
}

/// The chance of each final value of each counter or, if there are `packings`, of each of those.
pub fn enumerate<R: Rule>(rule: &R, packings: &[Packing], allowance: Allowance) -> Result<Vec<Chances>, Halt> {
    let mut play = Brancher::new(rule, allowance);
    let mut packer = Packer { packings, packed: Vec::new() };
    let ended = play_to_the_end(rule, &mut packer, &mut play)?;
    let mut total: Option<Node> = None;
    for (state, node) in ended {
        transitions(rule, &state, finish, &mut play, |transition, meter| {
            let transition = packer.carried(transition, &node)?;
            match &mut total {
                Some(total) => total.absorb(&node, &transition, meter)?,
                None => total = Some(node.moved(&transition, meter)?),
            }
            Ok(())
        })?;
        play.meter.release(node.bytes() + rule.heap_bytes(&state));
    }
    let spreads = total.expect("every trial ends").spreads;
    if packings.is_empty() && spreads.iter().any(|spread| spread.size() > limits::DISTINCT_VALUES) {
        return Err(Halt::OverBudget);
    }
    Ok(spreads.into_iter().map(Spread::into_chances).collect())
}

/// The states in which a trial can stop.
fn play_to_the_end<R: Rule>(rule: &R, packer: &mut Packer, play: &mut Brancher) -> Result<Layer<R::State>, Halt> {
    let carried = if packer.packings.is_empty() { rule.counters() } else { packer.packings.len() };
    let (state, node) = (rule.start(), Node::start(carried));
    play.meter.hold(node.bytes() + rule.heap_bytes(&state))?;
    let mut stages = Stages(vec![(i64::MIN, Layer::from_iter([(state, node)]))]);
    let mut ended = new_layer();
    while let Some((_, layer)) = stages.0.pop() {
        for (state, node) in layer {
            let mut last_index = 0;
            let arrive = |transition: Transition<R::State>, meter: &mut Meter| {
                let transition = packer.carried(transition, &node)?;
                let next = transition.next;
                let layer = if transition.flow == Flow::Stop { &mut ended } else { stages.layer(rule.stage(next)) };
                if let Some(index) = find(layer, next, last_index) {
                    last_index = index;
                    return layer[index].absorb(&node, &transition, meter);
                }
                layer.insert(next.clone(), node.moved(&transition, meter)?);
                meter.hold(rule.heap_bytes(next))
            };
            transitions(rule, &state, |rule, state, play| rule.advance(state, play), play, arrive)?;
            play.meter.release(node.bytes() + rule.heap_bytes(&state));
        }
    }
    Ok(ended)
}

/// A roll's next outcome mostly leads to the state that was met next, or to the same one, so a guess saves the hashing.
#[inline(always)]
fn find<S: Eq + Hash>(layer: &Layer<S>, state: &S, last_index: usize) -> Option<usize> {
    for index in [last_index + 1, last_index] {
        if layer.get_index(index).is_some_and(|(known, _)| known == state) {
            return Some(index);
        }
    }
    layer.get_index_of(state)
}

struct Packer<'a> {
    packings: &'a [Packing],
    packed: Vec<i64>,
}

impl Packer<'_> {
    /// The transition, with its counts in the form that nodes carry.
    #[inline]
    fn carried<'t, S>(&'t mut self, transition: Transition<'t, S>, from: &Node) -> Result<Transition<'t, S>, Halt> {
        if self.packings.is_empty() {
            return Ok(transition);
        }
        self.pack(transition.counts, from)?;
        Ok(Transition { counts: &self.packed, ..transition })
    }

    fn pack(&mut self, counts: &[i64], from: &Node) -> Result<(), Halt> {
        self.packed.clear();
        for (packing, spread) in self.packings.iter().zip(&from.spreads) {
            let has_room = |packed: &i64| packed.unsigned_abs() < (1 << 62) - spread.furthest_from_zero();
            self.packed.push(packing.pack(counts).filter(has_room).ok_or(Halt::OverBudget)?);
        }
        Ok(())
    }
}
