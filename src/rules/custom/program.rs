//! A custom rule's formulas, compiled to run over a row of registers.

use crate::dice::{Binary, Budget, Comparison, Dice, Expr, Fault, Play, Pool, Term, Unary};
use crate::limits;

/// The register that always holds 0.
pub const ZERO: usize = 0;

/// `registers[plus] - registers[minus] + offset`. Most formulas are this or a test of it, and so need no tree walk.
/// Registers and offsets stay within `limits::CUSTOM_VALUE`, so it cannot overflow.
#[derive(Clone, Copy)]
struct Linear {
    plus: usize,
    minus: usize,
    offset: i64,
}

impl Linear {
    #[inline(always)]
    fn value(self, registers: &[i64]) -> i64 {
        let read = |register| if register == ZERO { 0 } else { registers[register] };
        read(self.plus) - read(self.minus) + self.offset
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
        Self::of(left)?.add(Self::of(right)?.negated())
    }

    fn negated(self) -> Self {
        Self { plus: self.minus, minus: self.plus, offset: -self.offset }
    }

    fn add(self, other: Self) -> Option<Self> {
        let one_of = |a: usize, b: usize| (a == ZERO || b == ZERO).then_some(a.max(b));
        Self::new(one_of(self.plus, other.plus)?, one_of(self.minus, other.minus)?, self.offset + other.offset)
    }
}

/// A linear part, plus whatever else the formula has.
pub struct Code {
    linear: Linear,
    rest: Option<Box<Rest>>,
}

enum Rest {
    Roll(Dice),
    Tree(Tree),
}

enum Tree {
    Unary(Unary, Code),
    Binary(Binary, [Code; 2]),
    Test(Test),
    If(Test, [Code; 2]),
    /// Dice whose numbers are only known in play.
    Pool(Term, [Code; 4]),
    Number(i64),
    /// A part that fails, in a branch that may never be taken.
    Fault(Fault),
}

/// `span + 1` numbers from `first` up, counting round from the highest number to the lowest.
#[derive(Clone, Copy)]
struct Passing {
    first: i64,
    span: u64,
}

impl Passing {
    #[inline(always)]
    fn has(self, value: i64) -> bool {
        value.wrapping_sub(self.first) as u64 <= self.span
    }
}

pub struct Test(Code, Passing);

impl Test {
    pub fn compile(expr: &Expr, budget: &mut Budget) -> Result<Self, Fault> {
        match Self::of_difference(expr) {
            Some(test) => Ok(test),
            None => Ok(Self::against_zero(Code::compile(expr, budget)?, Comparison::Unequal)),
        }
    }

    fn of_difference(expr: &Expr) -> Option<Self> {
        let Expr::Binary(Binary::Compare(comparison), sides) = expr else { return None };
        Some(Self::against_zero(Code { linear: Linear::difference(sides)?, rest: None }, *comparison))
    }

    fn against_zero(code: Code, comparison: Comparison) -> Self {
        let (first, last): (i64, i64) = match comparison {
            Comparison::Less => (i64::MIN, -1),
            Comparison::AtMost => (i64::MIN, 0),
            Comparison::Equal => (0, 0),
            Comparison::Unequal => (1, -1),
            Comparison::AtLeast => (0, i64::MAX),
            Comparison::Greater => (1, i64::MAX),
        };
        Self(code, Passing { first, span: last.wrapping_sub(first) as u64 })
    }

    #[inline(always)]
    pub fn run(&self, what: &str, registers: &[i64], play: &mut impl Play) -> Result<bool, Fault> {
        Ok(self.1.has(self.0.run(what, registers, play)?))
    }
}

impl Code {
    fn of(rest: Rest) -> Self {
        Self { linear: Linear { plus: ZERO, minus: ZERO, offset: 0 }, rest: Some(Box::new(rest)) }
    }

    fn of_tree(tree: Tree) -> Self {
        Self::of(Rest::Tree(tree))
    }

    /// `expr` names registers.
    pub fn compile(expr: &Expr, budget: &mut Budget) -> Result<Self, Fault> {
        if let Some(linear) = Linear::of(expr) {
            return Ok(Self { linear, rest: None });
        } else if let Some(test) = Test::of_difference(expr) {
            return Ok(Self::of_tree(Tree::Test(test)));
        } else if expr.has_dice() && !expr.has_names() {
            return Ok(Self::of(Rest::Roll(Dice::new(expr.clone(), budget)?)));
        }
        let mut each = |expr| Self::compile(expr, budget);
        Ok(Self::of_tree(match expr {
            Expr::Unary(op, inner) => Tree::Unary(*op, each(inner)?),
            Expr::Binary(op, sides) => return Ok(Self::joined(*op, each(&sides[0])?, each(&sides[1])?)),
            Expr::If(parts) => {
                let branches = [&parts[1], &parts[2]]
                    .map(|expr| each(expr).unwrap_or_else(|fault| Self::of_tree(Tree::Fault(fault))));
                Tree::If(Test::compile(&parts[0], budget)?, branches)
            }
            Expr::Dice(term) => {
                let [a, b, c, d] = &term.numbers;
                Tree::Pool((**term).clone(), [each(a)?, each(b)?, each(c)?, each(d)?])
            }
            Expr::Number(_) | Expr::Name(_) => Tree::Number(expr.plain_value(&[])?),
        }))
    }

    /// Keeps a sum such as `2d6 + skill - strain` out of the tree.
    fn joined(op: Binary, left: Self, right: Self) -> Self {
        let linear = match (op, &left.rest, &right.rest) {
            (Binary::Add, None, _) | (Binary::Add, _, None) => left.linear.add(right.linear),
            (Binary::Subtract, _, None) => left.linear.add(right.linear.negated()),
            _ => None,
        };
        match linear {
            Some(linear) => Self { linear, rest: left.rest.or(right.rest) },
            None => Self::of_tree(Tree::Binary(op, [left, right])),
        }
    }

    #[inline(always)]
    pub fn run(&self, what: &str, registers: &[i64], play: &mut impl Play) -> Result<i64, Fault> {
        let linear = self.linear.value(registers);
        match self.rest.as_deref() {
            None => Ok(linear),
            Some(Rest::Roll(dice)) => Binary::Add.apply(linear, play.roll_part(what, dice)),
            Some(Rest::Tree(tree)) => Binary::Add.apply(linear, tree.run(what, registers, play)?),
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
            Self::Test(test) => test.run(what, registers, play).map(i64::from),
            Self::If(test, [then, otherwise]) => {
                if test.run(what, registers, play)? { then } else { otherwise }.run(what, registers, play)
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
