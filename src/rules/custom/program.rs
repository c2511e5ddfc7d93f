//! A custom rule's formulas, compiled to run over a row of registers.

use crate::dice::{Binary, Bounds, Budget, Comparison, Dice, Expr, Fault, Play, Pool, Term, Unary};
use crate::limits;

/// The register that always holds 0.
pub const ZERO: usize = 0;

/// `registers[plus] - registers[minus] + offset`. Most formulas are this or a test of it, and so need no tree walk.
/// Registers and offsets stay within `limits::CUSTOM_VALUE`, so it cannot overflow.
#[derive(Clone, Copy)]
pub struct Linear {
    plus: usize,
    minus: usize,
    offset: i64,
}

impl Linear {
    #[inline(always)]
    fn value(self, registers: &[i64]) -> i64 {
        registers[self.plus] - registers[self.minus] + self.offset
    }

    fn new(plus: usize, minus: usize, offset: i64) -> Option<Self> {
        (offset.unsigned_abs() <= limits::CUSTOM_VALUE as u64).then_some(Self { plus, minus, offset })
    }

    fn of(expr: &Expr) -> Option<Self> {
        match expr {
            Expr::Number(number) => Self::new(ZERO, ZERO, *number),
            Expr::Name(register) => Self::new(*register, ZERO, 0),
            Expr::Binary(Binary::Add, sides) => Self::of(&sides[0])?.add(Self::of(&sides[1])?),
            Expr::Binary(Binary::Subtract, sides) => Self::difference(sides),
            _ => None,
        }
    }

    fn difference([left, right]: &[Expr; 2]) -> Option<Self> {
        let right = Self::of(right)?;
        Self::of(left)?.add(Self { plus: right.minus, minus: right.plus, offset: -right.offset })
    }

    fn add(self, other: Self) -> Option<Self> {
        let one_of = |a: usize, b: usize| (a == ZERO || b == ZERO).then_some(a.max(b));
        Self::new(one_of(self.plus, other.plus)?, one_of(self.minus, other.minus)?, self.offset + other.offset)
    }
}

pub enum Code {
    Linear(Linear),
    Within(Linear, Bounds),
    Roll(Dice),
    Tree(Box<Tree>),
}

pub enum Tree {
    Unary(Unary, Code),
    Binary(Binary, [Code; 2]),
    If([Code; 3]),
    /// Dice whose numbers are only known in play.
    Pool(Term, [Code; 4]),
    Number(i64),
    /// A part that fails, in a branch that may never be taken.
    Fault(Fault),
}

impl Code {
    /// `expr` names registers.
    pub fn compile(expr: &Expr, budget: &mut Budget) -> Result<Self, Fault> {
        if let Some(linear) = Linear::of(expr) {
            return Ok(Self::Linear(linear));
        }
        if let Expr::Binary(Binary::Compare(comparison), sides) = expr
            && let Some(difference) = Linear::difference(sides)
            && let Some(passing) = passing(*comparison)
        {
            return Ok(Self::Within(difference, passing));
        }
        if expr.has_dice() && !expr.has_names() {
            return Dice::new(expr.clone(), budget).map(Self::Roll);
        }
        let mut each = |expr| Self::compile(expr, budget);
        Ok(Self::Tree(Box::new(match expr {
            Expr::Unary(op, inner) => Tree::Unary(*op, each(inner)?),
            Expr::Binary(op, sides) => Tree::Binary(*op, [each(&sides[0])?, each(&sides[1])?]),
            Expr::If(parts) => {
                let test = each(&parts[0])?;
                let mut branch = |expr| each(expr).unwrap_or_else(|fault| Self::Tree(Box::new(Tree::Fault(fault))));
                Tree::If([test, branch(&parts[1]), branch(&parts[2])])
            }
            Expr::Dice(term) => {
                let [a, b, c, d] = &term.numbers;
                Tree::Pool((**term).clone(), [each(a)?, each(b)?, each(c)?, each(d)?])
            }
            Expr::Number(_) | Expr::Name(_) => Tree::Number(expr.plain_value(&[])?),
        })))
    }

    #[inline(always)]
    pub fn run(&self, what: &str, registers: &[i64], play: &mut impl Play) -> Result<i64, Fault> {
        match self {
            Self::Linear(linear) => Ok(linear.value(registers)),
            Self::Within(linear, bounds) => {
                let value = linear.value(registers);
                Ok(i64::from((value >= bounds.low) & (value <= bounds.high)))
            }
            Self::Roll(dice) => Ok(play.roll_part(what, dice)),
            Self::Tree(tree) => tree.run(what, registers, play),
        }
    }
}

impl Tree {
    fn run(&self, what: &str, registers: &[i64], play: &mut impl Play) -> Result<i64, Fault> {
        match self {
            Self::Unary(op, inner) => op.apply(inner.run(what, registers, play)?),
            Self::Binary(op, [left, right]) => {
                op.apply(left.run(what, registers, play)?, right.run(what, registers, play)?)
            }
            Self::If([test, then, otherwise]) => {
                if test.run(what, registers, play)? != 0 { then } else { otherwise }.run(what, registers, play)
            }
            Self::Pool(term, codes) => {
                let mut numbers = [0; 4];
                for (number, code) in numbers.iter_mut().zip(codes) {
                    *number = code.run(what, registers, play)?;
                }
                Ok(play.roll_pool(what, &Pool::new(term.shape, numbers)?))
            }
            Self::Number(number) => Ok(*number),
            Self::Fault(fault) => Err(*fault),
        }
    }
}

/// The differences between two sides at which a comparison holds.
fn passing(comparison: Comparison) -> Option<Bounds> {
    Some(match comparison {
        Comparison::Less => Bounds::new(i64::MIN, -1),
        Comparison::AtMost => Bounds::new(i64::MIN, 0),
        Comparison::Equal => Bounds::new(0, 0),
        Comparison::AtLeast => Bounds::new(0, i64::MAX),
        Comparison::Greater => Bounds::new(1, i64::MAX),
        Comparison::Unequal => return None,
    })
}
