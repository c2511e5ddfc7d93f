//! The odds of any readings. It takes the faces from the lowest up, and decides for each how many of the dice not
//! yet placed show it. Only what the readings need is remembered, so that most ways of rolling merge.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::{JointOdds, of_die, passes};
use crate::dice::{Binary, Budget, End, Fault, convolve, times};
use crate::formula::{Reader, Reading, Throw};
use crate::limits;

/// Steps charged for finding a state among the others, besides one for each of its words.
const STATE_STEPS: usize = 30;
/// The words that all states together may hold.
const MOST_WORDS: usize = 4_000_000;
/// The memo of `Covered` once a die has been too dear.
const SPENT: i64 = i64::MIN;

/// The faces that a die of one kind may show, in ascending order, with their chances.
pub type Kind = Vec<(i64, f64)>;

/// How many dice there are of each kind.
pub struct Start {
    pub dice: Vec<i64>,
    pub chance: f64,
}

/// A state is: the dice of each kind that are not yet placed; the dice that show the present face; and then a value
/// and a memo for each reading, or else the faces so far.
#[derive(Default)]
struct States {
    chances: IndexMap<Vec<i64>, f64, FxBuildHasher>,
    words: usize,
}

impl States {
    fn add(&mut self, state: &[i64], chance: f64, budget: &mut Budget) -> Result<(), Fault> {
        budget.spend([STATE_STEPS + state.len()])?;
        if let Some(known) = self.chances.get_mut(state) {
            *known += chance;
            return Ok(());
        }
        budget.spend([3, STATE_STEPS])?;
        self.words += state.len() + 8;
        self.chances.insert(state.to_vec(), chance);
        if self.words > MOST_WORDS { Err(Fault::TooManyValues) } else { Ok(()) }
    }
}

/// The dice that show one face.
struct Set {
    face: i64,
    size: i64,
    /// Whether it is one more than the face before.
    follows: bool,
    /// The dice that show more.
    higher: i64,
}

impl Reading {
    fn first_memo(&self) -> i64 {
        match self.reader {
            Reader::Keep(End::Lowest) | Reader::Drop(End::Lowest) => self.numbers[0].max(0),
            Reader::Covered => self.numbers[0],
            _ => 0,
        }
    }

    /// How many dice of the set are among the few at that end. At the low end, the memo has those still to be met.
    fn at_end(&self, end: End, set: &Set, memo: &mut i64) -> i64 {
        if end == End::Highest {
            return self.numbers[0].saturating_sub(set.higher).clamp(0, set.size);
        }
        let among = set.size.min(*memo);
        *memo -= among;
        among
    }

    fn take_in(&self, set: &Set, value: &mut i64, memo: &mut i64) -> Result<(), Fault> {
        let mut summed = 0;
        match &self.reader {
            Reader::Total | Reader::Faces => summed = set.size,
            Reader::Keep(end) => summed = self.at_end(*end, set, memo),
            Reader::Drop(end) => summed = set.size - self.at_end(*end, set, memo),
            Reader::Count(test) => {
                if set.size > 0 && passes(test, set.face, &self.numbers)? {
                    *value += set.size;
                }
            }
            Reader::Sum(formula) if set.size > 0 => {
                *value = Binary::Add
                    .apply(*value, Binary::Multiply.apply(set.size, of_die(formula, set.face, &self.numbers)?)?)?;
            }
            Reader::Sum(_) => {}
            Reader::Nth => summed = i64::from((set.higher + 1..=set.higher + set.size).contains(&self.numbers[0])),
            Reader::Matches => *value = set.size.max(*value),
            Reader::Straight => {
                let run_before = if set.follows { *memo } else { 0 };
                *memo = if set.size > 0 { run_before + 1 } else { 0 };
                *value = (*value).max(*memo);
            }
            Reader::Covered => {
                for _ in 0..set.size {
                    *value += i64::from(set.face <= *memo);
                    *memo = if set.face <= *memo { memo.saturating_sub(set.face) } else { SPENT };
                }
                if *memo <= set.face {
                    *memo = SPENT;
                }
            }
        }
        *value = Binary::Add.apply(*value, Binary::Multiply.apply(summed, set.face)?)?;
        Ok(())
    }
}

/// A kind of die that can show some face.
struct Showing {
    kind: usize,
    /// For a die that shows no less: the chances that it shows more, and that it shows just this.
    odds: [f64; 2],
    /// For cards: how many in the deck show no less.
    cards: Option<f64>,
}

impl Showing {
    /// From the chance that each number of some dice show this face, the same for one die more.
    fn with_one_more(&self, so_far: &[f64]) -> Vec<f64> {
        let Some(cards) = self.cards else { return convolve(so_far, &self.odds) };
        let [higher, these] = self.odds.map(|share| (share * cards).round());
        let drawn = (so_far.len() - 1) as f64;
        let mut next = vec![0.0; so_far.len() + 1];
        for (showing, &chance) in so_far.iter().enumerate().filter(|(_, chance)| **chance > 0.0) {
            next[showing] += chance * (higher - (drawn - showing as f64)) / (cards - drawn);
            next[showing + 1] += chance * (these - showing as f64) / (cards - drawn);
        }
        next
    }
}

/// `decks` has, for each kind that is a card, the size of its deck.
fn by_face(kinds: &[Kind], decks: &[Option<usize>]) -> BTreeMap<i64, Vec<Showing>> {
    let mut faces = BTreeMap::<_, Vec<_>>::new();
    for (kind, outcomes) in kinds.iter().enumerate() {
        let mut higher = 0.0;
        for &(face, chance) in outcomes.iter().rev() {
            let odds = [higher, chance].map(|part| part / (higher + chance));
            let cards = decks[kind].map(|size| (size as f64 * (higher + chance)).round());
            faces.entry(face).or_default().push(Showing { kind, odds, cards });
            higher += chance;
        }
    }
    faces
}

/// Decides how many dice of one kind show the present face.
fn place(states: States, showing: &Showing, size_at: usize, budget: &mut Budget) -> Result<States, Fault> {
    let mut next = States::default();
    let mut binomials = vec![vec![1.0]];
    for (mut state, chance) in states.chances {
        let dice = state[showing.kind];
        let so_far = state[size_at];
        while binomials.len() <= dice as usize {
            budget.spend([binomials.len() + 20, 4])?;
            binomials.push(showing.with_one_more(&binomials[binomials.len() - 1]));
        }
        for (placed, &share) in (0..).zip(&binomials[dice as usize]) {
            if share > 0.0 {
                state[showing.kind] = dice - placed;
                state[size_at] = so_far + placed;
                next.add(&state, times(chance, share), budget)?;
            }
        }
    }
    Ok(next)
}

pub fn odds(
    throw: &Throw,
    kinds: &[Kind],
    decks: &[Option<usize>],
    starts: Vec<Start>,
    budget: &mut Budget,
) -> Result<JointOdds, Fault> {
    let size_at = kinds.len();
    let readings_at = kinds.len() + 1;
    let readings = if throw.wants_faces() { &[][..] } else { &throw.readings };
    let mut states = States::default();
    let mut ended = States::default();
    for Start { dice: mut state, chance } in starts {
        state.push(0);
        state.extend(readings.iter().flat_map(|reading| [0, reading.first_memo()]));
        states.add(&state, chance, budget)?;
    }
    budget.spend([kinds.iter().map(Vec::len).sum(), 200])?;
    let mut previous = None;
    for (face, showings) in by_face(kinds, decks) {
        for showing in &showings {
            states = place(states, showing, size_at, budget)?;
        }
        let follows = previous.replace(face).is_some_and(|previous| previous + 1 == face);
        for (mut state, chance) in std::mem::take(&mut states).chances {
            let size = std::mem::take(&mut state[size_at]);
            let set = Set { face, size, follows, higher: state[..size_at].iter().sum() };
            for (reading, [value, memo]) in readings.iter().zip(state[readings_at..].as_chunks_mut().0) {
                reading.take_in(&set, value, memo)?;
            }
            if readings.is_empty() {
                state.extend(std::iter::repeat_n(face, size as usize));
            }
            if set.higher > 0 {
                states.add(&state, chance, budget)?;
            } else {
                let stride = if readings.is_empty() { 1 } else { 2 };
                let values: Vec<i64> = state[readings_at..].iter().copied().step_by(stride).collect();
                ended.add(&values, chance, budget)?;
            }
        }
    }
    if ended.chances.len() > limits::DISTINCT_VALUES {
        return Err(Fault::TooManyValues);
    }
    Ok(ended.chances.into_iter().collect())
}
