//! A formula of a few variables and no dice, tabulated once for a cell.

use std::array;

use super::Expr;
use crate::dice::{Bounds, Budget, Fault};

const TABLE_ENTRIES: usize = 1 << 14;
/// Steps charged for each node of a formula that is evaluated.
const NODE_STEPS: usize = 4;

#[derive(Debug)]
pub struct Tabulated<const N: usize = 3> {
    /// Empty if the variables span too much.
    table: Box<[i64]>,
    strides: [i64; N],
    /// The entry that a point of all zeros would have.
    origin: i64,
    expr: Expr,
    bounds: Bounds,
}

impl<const N: usize> Tabulated<N> {
    /// Fails if the formula does at any point of `domain` that is `possible`. That test gets `None` for each
    /// variable which the formula does not read.
    pub fn new(
        expr: Expr,
        domain: [Bounds; N],
        possible: impl Fn([Option<i64>; N]) -> bool,
        budget: &mut Budget,
    ) -> Result<Self, Fault> {
        let used: [bool; N] = array::from_fn(|index| expr.reads(index));
        let lows = domain.map(|bounds| bounds.low);
        let spans: [usize; N] = array::from_fn(|index| if used[index] { domain[index].span() } else { 1 });
        let entries = spans.iter().fold(1usize, |product, &span| product.saturating_mul(span));
        let step = |index: usize| spans[..index].iter().product::<usize>();
        let tabulated = entries <= TABLE_ENTRIES;
        let mut table = Vec::new();
        let mut bounds = expr.bounds(&domain);
        if tabulated || bounds.is_none() {
            budget.spend([entries, expr.size(), NODE_STEPS])?;
            bounds = None;
            for entry in 0..entries {
                let point: [i64; N] = array::from_fn(|index| lows[index] + (entry / step(index) % spans[index]) as i64);
                let mut value = 0;
                if possible(array::from_fn(|index| used[index].then_some(point[index]))) {
                    value = expr.plain_value(&point)?;
                    let only = Bounds::new(value, value);
                    bounds = Some(only.union(bounds.unwrap_or(only)));
                }
                if tabulated {
                    table.push(value);
                }
            }
        }
        let strides: [i64; N] = array::from_fn(|index| if tabulated && used[index] { step(index) as i64 } else { 0 });
        let origin = -(0..N).map(|index| lows[index] * strides[index]).sum::<i64>();
        Ok(Self { table: table.into(), strides, origin, expr, bounds: bounds.unwrap_or(Bounds::new(0, 0)) })
    }

    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    pub fn reads(&self, variable: usize) -> bool {
        self.expr.reads(variable)
    }

    /// The steps that one `get` takes.
    pub fn work(&self) -> usize {
        if self.table.is_empty() { self.expr.size() * NODE_STEPS } else { 2 }
    }

    /// The value at a point of the domain, or 0 if the formula fails there because the point is not possible.
    #[inline]
    pub fn get(&self, point: [i64; N]) -> i64 {
        let entry = self.origin + (0..N).map(|index| point[index] * self.strides[index]).sum::<i64>();
        match self.table.get(entry as usize) {
            Some(&value) => value,
            None => self.evaluate(point),
        }
    }

    #[inline(never)]
    fn evaluate(&self, point: [i64; N]) -> i64 {
        self.expr.plain_value(&point).unwrap_or(0)
    }
}
