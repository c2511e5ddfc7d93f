//! Interval arithmetic: a cheap proof that a formula cannot fail, and of how large it can get.

use super::handful::Totalling;
use super::{Binary, Expr, Handful, Numbers, Term, Unary};

/// Every value lies from `low` to `high`, though the ends need not be reached.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Bounds {
    pub low: i64,
    pub high: i64,
}

impl Bounds {
    pub const fn new(low: i64, high: i64) -> Self {
        Self { low, high }
    }

    pub fn span(self) -> usize {
        usize::try_from(self.high.abs_diff(self.low)).unwrap_or(usize::MAX).saturating_add(1)
    }

    pub fn values(self) -> std::ops::RangeInclusive<i64> {
        self.low..=self.high
    }

    pub fn around(values: impl IntoIterator<Item = i64>) -> Option<Self> {
        values.into_iter().map(|value| Self::new(value, value)).reduce(Self::union)
    }

    pub fn union(self, other: Self) -> Self {
        Self::new(self.low.min(other.low), self.high.max(other.high))
    }
}

impl Expr {
    /// The bounds of the value, or `None` if this method cannot rule out a fault.
    pub fn bounds(&self, names: &[Bounds]) -> Option<Bounds> {
        match self {
            Self::Number(number) => Some(Bounds::new(*number, *number)),
            Self::Name(index) => Some(names[*index]),
            Self::Dice(term) => term.bounds(names),
            Self::Unary(Unary::Not, inner) => inner.bounds(names).and(Some(Bounds::new(0, 1))),
            Self::Unary(op, inner) => {
                let Bounds { low, high } = inner.bounds(names)?;
                Bounds::around([op.apply(low).ok()?, op.apply(high).ok()?, op.apply(0.clamp(low, high)).ok()?])
            }
            Self::Binary(op, sides) => {
                let (left, right) = (sides[0].bounds(names)?, sides[1].bounds(names)?);
                let corner = |a, b| op.apply(a, b).ok();
                match op {
                    Binary::And | Binary::Or | Binary::Compare(_) => Some(Bounds::new(0, 1)),
                    _ if op.is_division() && right.values().contains(&0) => None,
                    _ => Bounds::around([
                        corner(left.low, right.low)?,
                        corner(left.low, right.high)?,
                        corner(left.high, right.low)?,
                        corner(left.high, right.high)?,
                    ]),
                }
            }
            Self::If(parts) => {
                parts.test.bounds(names)?;
                Some(parts.then.bounds(names)?.union(parts.otherwise.bounds(names)?))
            }
            Self::Call(_) => None,
        }
    }
}

impl Term {
    fn bounds(&self, names: &[Bounds]) -> Option<Bounds> {
        let numbers = self.numbers.try_map(|expr| expr.bounds(names).ok_or(())).ok()?;
        if self.shape.rerolls_again && (numbers.sides.span() > 1 || numbers.reroll_against.span() > 1) {
            return None;
        }
        let mut bounds = None;
        for extreme in [numbers.map(|bounds| bounds.low), numbers.map(|bounds| bounds.high)] {
            for totalling_number in [numbers.totalling_number.low, numbers.totalling_number.high] {
                let corner = Handful::new(self.shape, Numbers { totalling_number, ..extreme }).ok()?.bounds();
                bounds = Some(corner.union(bounds.unwrap_or(corner)));
            }
        }
        bounds
    }
}

impl Handful {
    pub fn bounds(&self) -> Bounds {
        if let Totalling::Count(_) = self.shape.totalling {
            return Bounds::new(0, self.count);
        }
        let summed = self.kept().map_or(self.count, |(_, kept)| kept);
        let top = (self.sides + self.face_offset()) * (1 + i64::from(self.shape.explosions));
        Bounds::new(summed * (1 + self.face_offset()), summed * top)
    }
}
