//! A formula of three variables and no dice, tabulated once for a cell.

use super::{Bounds, Budget, Expr, Fault};

const TABLE_ENTRIES: usize = 1 << 14;
/// Steps charged for each node of a formula that is evaluated.
const NODE_STEPS: usize = 4;

#[derive(Debug)]
pub struct Lookup {
    /// Empty if the variables span too much.
    table: Box<[i64]>,
    lows: [i64; 3],
    strides: [i64; 3],
    expr: Expr,
    bounds: Bounds,
}

impl Lookup {
    /// Fails if the formula does at any point of `domain` that is `possible`. That test gets `None` for each
    /// variable which the formula does not read.
    pub fn new(
        expr: Expr,
        domain: [Bounds; 3],
        possible: impl Fn([Option<i64>; 3]) -> bool,
        budget: &mut Budget,
    ) -> Result<Self, Fault> {
        let used = [0, 1, 2].map(|index| expr.contains(&|node| *node == Expr::Name(index)));
        let lows = domain.map(|bounds| bounds.low);
        let spans = [0, 1, 2].map(|index| if used[index] { domain[index].span() } else { 1 });
        let entries = spans.iter().fold(1usize, |product, &span| product.saturating_mul(span));
        let tabulated = entries <= TABLE_ENTRIES;
        let (mut table, mut bounds) = (Vec::new(), expr.bounds(&domain));
        if tabulated || bounds.is_none() {
            budget.spend([entries, expr.size(), NODE_STEPS])?;
            bounds = None;
            for entry in 0..entries {
                let offsets = [entry % spans[0], entry / spans[0] % spans[1], entry / spans[0] / spans[1]];
                let point = [0, 1, 2].map(|index| lows[index] + offsets[index] as i64);
                let mut value = 0;
                if possible([0, 1, 2].map(|index| used[index].then_some(point[index]))) {
                    value = expr.plain_value(&point)?;
                    let only = Bounds::new(value, value);
                    bounds = Some(only.union(bounds.unwrap_or(only)));
                }
                if tabulated {
                    table.push(value);
                }
            }
        }
        let steps = if tabulated { [1, spans[0], spans[0] * spans[1]] } else { [0; 3] };
        let strides = [0, 1, 2].map(|index| if used[index] { steps[index] as i64 } else { 0 });
        Ok(Self { table: table.into(), lows, strides, expr, bounds: bounds.unwrap_or(Bounds::new(0, 0)) })
    }

    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// The steps that one `get` takes.
    pub fn work(&self) -> usize {
        if self.table.is_empty() { self.expr.size() * NODE_STEPS } else { 2 }
    }

    /// The value at a possible point of the domain.
    #[inline]
    pub fn get(&self, point: [i64; 3]) -> i64 {
        let entry: i64 = (0..3).map(|index| (point[index] - self.lows[index]) * self.strides[index]).sum();
        match self.table.get(entry as usize) {
            Some(&value) => value,
            None => self.evaluate(point),
        }
    }

    #[inline(never)]
    fn evaluate(&self, point: [i64; 3]) -> i64 {
        self.expr.plain_value(&point).expect("`new` proved that no possible point fails")
    }
}
