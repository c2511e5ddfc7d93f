//! The functions that every program has.

use super::collection::Collection;
use super::odds::{self, Heap, checked, spend};
use super::tree::{Order, Wanted};
use super::value::{Value, sum_of};
use crate::dice::Budget;
use crate::problem::Result;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Builtin {
    Absolute,
    Contains,
    Count,
    Explode,
    Highest,
    Lowest,
    Middle,
    /// The dice nearest to one end, among several collections.
    OfSeveral(Order),
    Higher,
    Lower,
    Maximum,
    Reverse,
    Sort,
}

const OF_SEVERAL: &[Wanted] = &[Wanted::Number, Wanted::Sequence, Wanted::Sequence, Wanted::Sequence];

pub const LIBRARY: [(&str, Builtin, &[Wanted]); 16] = [
    ("absolute ?", Builtin::Absolute, &[Wanted::Number]),
    // These two take dice as they are, since each die can be judged apart.
    ("? contains ?", Builtin::Contains, &[Wanted::Anything, Wanted::Number]),
    ("count ? in ?", Builtin::Count, &[Wanted::Sequence, Wanted::Anything]),
    ("explode ?", Builtin::Explode, &[Wanted::Dice]),
    ("highest ? of ?", Builtin::Highest, &[Wanted::Number, Wanted::Dice]),
    ("lowest ? of ?", Builtin::Lowest, &[Wanted::Number, Wanted::Dice]),
    ("middle ? of ?", Builtin::Middle, &[Wanted::Number, Wanted::Dice]),
    ("highest ? of ? and ?", Builtin::OfSeveral(Order::HighestFirst), OF_SEVERAL),
    ("highest ? of ? and ? and ?", Builtin::OfSeveral(Order::HighestFirst), OF_SEVERAL),
    ("lowest ? of ? and ?", Builtin::OfSeveral(Order::LowestFirst), OF_SEVERAL),
    ("lowest ? of ? and ? and ?", Builtin::OfSeveral(Order::LowestFirst), OF_SEVERAL),
    ("highest of ? and ?", Builtin::Higher, &[Wanted::Number, Wanted::Number]),
    ("lowest of ? and ?", Builtin::Lower, &[Wanted::Number, Wanted::Number]),
    ("maximum of ?", Builtin::Maximum, &[Wanted::Dice]),
    ("reverse ?", Builtin::Reverse, &[Wanted::Sequence]),
    ("sort ?", Builtin::Sort, &[Wanted::Sequence]),
];

/// What a program can change with `set`.
#[derive(Clone, Copy)]
pub struct Settings {
    pub order: Order,
    pub explosions: usize,
    pub call_depth: usize,
}

impl Builtin {
    /// Each argument is of the kind that its parameter takes.
    pub fn of(self, arguments: &[Value], settings: Settings, budget: &mut Budget) -> Result<Value> {
        spend(budget, [arguments.iter().map(Value::size).sum(), 10])?;
        match (self, arguments) {
            (Self::Absolute, [Value::Number(number)]) => checked(number.checked_abs()).map(Value::Number),
            (Self::Higher, [Value::Number(one), Value::Number(other)]) => Ok(Value::Number(*one.max(other))),
            (Self::Lower, [Value::Number(one), Value::Number(other)]) => Ok(Value::Number(*one.min(other))),
            (Self::Count, [Value::Sequence(wanted), among]) => count(wanted, among, budget),
            (Self::Contains, [among, Value::Number(wanted)]) => match count(&[*wanted], among, budget)? {
                Value::Number(count) => Ok(Value::Number(count.min(1))),
                counts => odds::map(&counts.total(budget)?, budget, |count| Ok(count.min(1))).map(Value::die),
            },
            (Self::Explode, [dice]) => explode(dice, settings.explosions, budget),
            (Self::Maximum, [dice]) => Ok(Value::Number(dice.total(budget)?.last().map_or(0, |(face, _)| *face))),
            (Self::Reverse, [Value::Sequence(numbers)]) => Value::sequence(numbers.iter().rev().copied().collect()),
            (Self::Sort, _) => Value::sequence(sorted(arguments, settings.order, budget)?),
            (Self::OfSeveral(order), [Value::Number(kept), all @ ..]) => {
                let all = sorted(all, order, budget)?;
                sum_of(&all[..(*kept).clamp(0, all.len() as i64) as usize]).map(Value::Number)
            }
            (_, [Value::Number(kept), Value::Dice(dice)]) => {
                let kept = (*kept).clamp(0, dice.count as i64);
                let (skipped, order) = match self {
                    Self::Highest => (0, Order::HighestFirst),
                    Self::Lowest => (0, Order::LowestFirst),
                    _ => ((dice.count as i64 - kept) / 2, settings.order),
                };
                dice.at(&Vec::from_iter(skipped + 1..=skipped + kept), order, budget).map(Value::die)
            }
            _ => unreachable!("the library says what each takes"),
        }
    }
}

fn sorted(sequences: &[Value], order: Order, budget: &mut Budget) -> Result<Vec<i64>> {
    let mut all = Vec::new();
    sequences.iter().try_for_each(|sequence| sequence.add_to(&mut all, budget))?;
    all.sort_unstable();
    if order == Order::HighestFirst {
        all.reverse();
    }
    Ok(all)
}

fn count(wanted: &[i64], among: &Value, budget: &mut Budget) -> Result<Value> {
    let matches = |face: i64| wanted.iter().filter(|&&own| own == face).count() as i64;
    let faces = if let Value::Dice(dice) = among { dice.die.len() } else { among.size() };
    spend(budget, [wanted.len(), faces])?;
    match among {
        Value::Number(number) => Ok(Value::Number(matches(*number))),
        Value::Sequence(numbers) => Ok(Value::Number(numbers.iter().copied().map(matches).sum())),
        Value::Dice(dice) => {
            let of_one = odds::map(&dice.die, budget, |face| Ok(matches(face)))?;
            Collection::new(dice.count, of_one).total(budget).map(Value::die)
        }
    }
}

fn explode(dice: &Value, explosions: usize, budget: &mut Budget) -> Result<Value> {
    let once = dice.total(budget)?;
    let Some((&(top, chance), rest)) = once.split_last() else { return Ok(Value::die(once)) };
    let mut exploded = once.clone();
    for _ in 0..explosions {
        spend(budget, [rest.len(), odds::IN_A_MAP])?;
        let mut heap = Heap::default();
        rest.iter().try_for_each(|&(face, chance)| heap.add(face, chance))?;
        heap.add_all(&odds::sum(&exploded, &odds::certain(top)?, budget)?, chance, budget)?;
        exploded = heap.whole()?;
    }
    Ok(Value::die(exploded))
}
