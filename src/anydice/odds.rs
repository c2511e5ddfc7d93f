//! The chance of each face of a die, and what it costs to find. Unlike a `Distribution`, it may be empty.

use std::cell::Cell;
use std::ops::Deref;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::dice::{Budget, Fault, times};
use crate::limits;
use crate::problem::{Problem, Result};
use crate::words::grouped;

thread_local! {
    /// How many numbers all the lists on this thread hold.
    static HELD: Cell<usize> = const { Cell::new(0) };
}

/// A list that values share. Every one is counted, so that a program cannot fill the memory.
pub struct List<T>(Rc<[T]>);

impl<T> List<T> {
    pub fn new(items: Vec<T>) -> Result<Self> {
        if HELD.get() + items.len() > limits::PROGRAM_NUMBERS {
            let cause =
                format!("the program passes the limit of {} numbers at one time", grouped(limits::PROGRAM_NUMBERS));
            return Err(Problem::new(cause, "keep fewer or smaller sequences and dice"));
        }
        HELD.set(HELD.get() + items.len());
        Ok(Self(items.into()))
    }
}

impl<T> Drop for List<T> {
    fn drop(&mut self) {
        if Rc::strong_count(&self.0) == 1 {
            HELD.set(HELD.get() - self.0.len());
        }
    }
}

impl<T> Clone for List<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> Deref for List<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

/// In ascending order of the faces.
pub type Odds = List<(i64, f64)>;

/// Steps charged for adding to one face's chance, in a table and in a map.
const IN_A_TABLE: usize = 1;
pub const IN_A_MAP: usize = 8;

pub fn spend<const N: usize>(budget: &mut Budget, factors: [usize; N]) -> Result<()> {
    budget.spend(factors).map_err(|_| {
        let cause = format!("the program passes the limit of {} steps", grouped(limits::PROGRAM_STEPS));
        Problem::new(cause, "use fewer or smaller dice, or fewer calls within calls")
    })
}

pub fn checked(number: Option<i64>) -> Result<i64> {
    number.ok_or_else(|| Problem::new("a number grows too large here", "keep every number within 18 digits"))
}

/// Chances that are being added up.
#[derive(Default)]
pub struct Heap(FxHashMap<i64, f64>);

impl Heap {
    #[inline]
    pub fn add(&mut self, face: i64, chance: f64) -> Result<()> {
        *self.0.entry(face).or_default() += chance;
        if self.0.len() > limits::DISTINCT_VALUES { Err(Fault::TooManyValues.into()) } else { Ok(()) }
    }

    pub fn add_all(&mut self, odds: &Odds, weight: f64, budget: &mut Budget) -> Result<()> {
        spend(budget, [odds.len() + 1, IN_A_MAP])?;
        odds.iter().try_for_each(|&(face, chance)| self.add(face, times(chance, weight)))
    }

    /// Chances that are only some of a die's.
    pub fn part(self) -> Result<Odds> {
        List::new(self.sorted())
    }

    /// The chances are made to add up to 1. That also keeps rounding from doubling with each `D: D + D` of a loop.
    pub fn whole(self) -> Result<Odds> {
        let faces = self.sorted();
        let sum: f64 = faces.iter().map(|(_, chance)| chance).sum();
        List::new(faces.into_iter().map(|(face, chance)| (face, chance / sum)).collect())
    }

    fn sorted(self) -> Vec<(i64, f64)> {
        let mut faces = Vec::from_iter(self.0);
        faces.sort_unstable_by_key(|(face, _)| *face);
        faces
    }
}

pub fn certain(face: i64) -> Result<Odds> {
    List::new(vec![(face, 1.0)])
}

/// Each of the numbers is as likely.
pub fn among(faces: impl ExactSizeIterator<Item = i64>, budget: &mut Budget) -> Result<Odds> {
    spend(budget, [faces.len() + 4, 2 * IN_A_MAP])?;
    let mut heap = Heap::default();
    faces.into_iter().try_for_each(|face| heap.add(face, 1.0))?;
    heap.whole()
}

/// The odds of what `join` makes of a roll of each.
pub fn combine(left: &Odds, right: &Odds, budget: &mut Budget, join: impl Fn(i64, i64) -> Result<i64>) -> Result<Odds> {
    spend(budget, [left.len() + 2, right.len() + 2, IN_A_MAP])?;
    let mut heap = Heap::default();
    for &(one, chance) in left.iter() {
        right.iter().try_for_each(|&(other, then)| heap.add(join(one, other)?, times(chance, then)))?;
    }
    heap.whole()
}

pub fn map(odds: &Odds, budget: &mut Budget, change: impl Fn(i64) -> Result<i64>) -> Result<Odds> {
    combine(odds, &certain(0)?, budget, |face, _| change(face))
}

/// Sums are most of the work of most programs, so where the faces lie close they are added up in a table.
pub fn sum(left: &Odds, right: &Odds, budget: &mut Budget) -> Result<Odds> {
    let (Some(lows), Some(highs)) = (left.first().zip(right.first()), left.last().zip(right.last())) else {
        return List::new(Vec::new());
    };
    let low = checked(lows.0.0.checked_add(lows.1.0))?;
    let span = checked(highs.0.0.checked_add(highs.1.0))?.abs_diff(low);
    if span >= limits::DISTINCT_VALUES.min(4 * left.len() * right.len()) as u64 {
        return combine(left, right, budget, |one, other| Ok(one + other));
    }
    spend(budget, [left.len() + 8, right.len() + 8, IN_A_TABLE])?;
    let mut table = vec![0.0; span as usize + 1];
    for &(one, chance) in left.iter() {
        for &(other, then) in right.iter() {
            table[(one + other - low) as usize] += times(chance, then);
        }
    }
    let whole: f64 = table.iter().sum();
    let faces = table.into_iter().enumerate().filter(|(_, chance)| *chance > 0.0);
    List::new(faces.map(|(place, chance)| (low + place as i64, chance / whole)).collect())
}
