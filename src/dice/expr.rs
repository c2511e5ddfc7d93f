//! The tree of a formula, and its value for given rolls.

use super::Pool;
use super::pool::Shape;
use crate::limits;
use crate::problem::Problem;
use crate::words::grouped;

/// A formula as the user wrote it. `Expr::Name(i)` stands for `names[i]`.
#[derive(Debug, Clone, PartialEq)]
pub struct Formula {
    pub expr: Expr,
    pub names: Vec<String>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Expr {
    Number(i64),
    Name(usize),
    Dice(Box<Term>),
    Unary(Unary, Box<Expr>),
    Binary(Binary, Box<[Expr; 2]>),
    If(Box<[Expr; 3]>),
}

/// A dice term whose numbers may be formulas.
#[derive(Debug, Clone, PartialEq)]
pub struct Term {
    pub shape: Shape,
    /// In the order that `Pool::new` takes them.
    pub numbers: [Expr; 4],
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Unary {
    Negate,
    Not,
    Abs,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Min,
    Max,
    And,
    Or,
    Compare(Comparison),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Comparison {
    Less,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    Greater,
}

/// Why a formula has no value.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fault {
    Overflow,
    DivisionByZero,
    NoSides(i64),
    TooManySides(i64),
    TooManyDice(i64),
    TooManyValues,
    TooMuchWork,
}

impl From<Fault> for Problem {
    fn from(fault: Fault) -> Self {
        match fault {
            Fault::Overflow => Self::new("the formula can overflow: its value grows too large", "use smaller numbers"),
            Fault::DivisionByZero => {
                Self::new("the formula can divide by zero", "keep the divisor away from 0, as in `6/max(1, d6-1)`")
            }
            Fault::NoSides(sides) => Self::new(
                format!("a die cannot have {sides} sides"),
                "give every die at least 1 side; `d(max(1, …))` makes sure",
            ),
            Fault::TooManySides(sides) => Self::new(
                format!("a die of {} sides passes the limit of {}", grouped(sides), grouped(limits::SIDES)),
                "use a smaller die",
            ),
            Fault::TooManyDice(count) => Self::new(
                format!("{} dice pass the limit of {}", grouped(count), grouped(limits::DICE)),
                "roll fewer dice",
            ),
            Fault::TooManyValues => Self::new(
                format!("the results pass the limit of {} distinct values", grouped(limits::DISTINCT_VALUES)),
                "use fewer or smaller dice",
            ),
            Fault::TooMuchWork => Self::new(
                format!("working out the formula passes the limit of {} steps", grouped(limits::PREPARATION)),
                "use fewer or smaller dice, or a simpler formula",
            ),
        }
    }
}

impl Comparison {
    /// Longer spellings come first, so that the first match is the right one.
    pub const SPELLINGS: [(&str, Self); 9] = [
        ("<=", Self::AtMost),
        (">=", Self::AtLeast),
        ("==", Self::Equal),
        ("!=", Self::Unequal),
        ("<", Self::Less),
        (">", Self::Greater),
        ("≤", Self::AtMost),
        ("≥", Self::AtLeast),
        ("≠", Self::Unequal),
    ];

    /// The comparison that `text` starts with, and what follows it.
    pub fn split(text: &str) -> Option<(Self, &str)> {
        Self::SPELLINGS.iter().find_map(|&(sign, comparison)| Some((comparison, text.strip_prefix(sign)?)))
    }

    pub fn sign(self) -> &'static str {
        Self::SPELLINGS.iter().find(|spelling| spelling.1 == self).map_or("", |spelling| spelling.0)
    }

    #[inline]
    pub fn holds(self, left: i64, right: i64) -> bool {
        match self {
            Self::Less => left < right,
            Self::AtMost => left <= right,
            Self::Equal => left == right,
            Self::Unequal => left != right,
            Self::AtLeast => left >= right,
            Self::Greater => left > right,
        }
    }
}

impl Unary {
    fn seed_word(self) -> &'static str {
        match self {
            Self::Negate => "Negate",
            Self::Not => "Not",
            Self::Abs => "Abs",
        }
    }

    #[inline]
    pub fn apply(self, value: i64) -> Result<i64, Fault> {
        match self {
            Self::Negate => value.checked_neg(),
            Self::Not => Some(i64::from(value == 0)),
            Self::Abs => value.checked_abs(),
        }
        .ok_or(Fault::Overflow)
    }
}

impl Binary {
    fn seed_word(self) -> &'static str {
        match self {
            Self::Add => "Add",
            Self::Subtract => "Subtract",
            Self::Multiply => "Multiply",
            Self::Divide => "Divide",
            Self::Min => "Min",
            Self::Max => "Max",
            Self::And => "And",
            Self::Or => "Or",
            Self::Compare(Comparison::Less) => "Compare(Less)",
            Self::Compare(Comparison::AtMost) => "Compare(AtMost)",
            Self::Compare(Comparison::Equal) => "Compare(Equal)",
            Self::Compare(Comparison::Unequal) => "Compare(Unequal)",
            Self::Compare(Comparison::AtLeast) => "Compare(AtLeast)",
            Self::Compare(Comparison::Greater) => "Compare(Greater)",
        }
    }

    #[inline]
    pub fn apply(self, left: i64, right: i64) -> Result<i64, Fault> {
        match self {
            Self::Add => left.checked_add(right),
            Self::Subtract => left.checked_sub(right),
            Self::Multiply => left.checked_mul(right),
            Self::Divide if right == 0 => return Err(Fault::DivisionByZero),
            Self::Divide => {
                left.checked_div(right).map(|whole| whole - i64::from(left % right != 0 && (left < 0) != (right < 0)))
            }
            Self::Min => Some(left.min(right)),
            Self::Max => Some(left.max(right)),
            Self::And => Some(i64::from(left != 0 && right != 0)),
            Self::Or => Some(i64::from(left != 0 || right != 0)),
            Self::Compare(comparison) => Some(i64::from(comparison.holds(left, right))),
        }
        .ok_or(Fault::Overflow)
    }
}

impl Expr {
    /// The value, with `roll` giving the total of each dice term from left to right.
    pub fn value(&self, names: &[i64], roll: &mut impl FnMut(&Pool) -> i64) -> Result<i64, Fault> {
        match self {
            Self::Number(number) => Ok(*number),
            Self::Name(index) => Ok(names[*index]),
            Self::Dice(term) => {
                let mut numbers = [0; 4];
                for (number, expr) in numbers.iter_mut().zip(&term.numbers) {
                    *number = match expr {
                        Self::Number(number) => *number,
                        _ => expr.value(names, roll)?,
                    };
                }
                Ok(roll(&Pool::new(term.shape, numbers)?))
            }
            Self::Unary(op, inner) => op.apply(inner.value(names, roll)?),
            Self::Binary(op, sides) => op.apply(sides[0].value(names, roll)?, sides[1].value(names, roll)?),
            Self::If(parts) => {
                let branch = if parts[0].value(names, roll)? != 0 { 1 } else { 2 };
                parts[branch].value(names, roll)
            }
        }
    }

    /// The value of a formula that has no dice.
    pub fn plain_value(&self, names: &[i64]) -> Result<i64, Fault> {
        self.value(names, &mut |_| 0)
    }

    fn children(&self) -> &[Self] {
        match self {
            Self::Number(_) | Self::Name(_) => &[],
            Self::Dice(term) => &term.numbers,
            Self::Unary(_, inner) => std::slice::from_ref(inner),
            Self::Binary(_, sides) => &**sides,
            Self::If(parts) => &**parts,
        }
    }

    pub fn contains(&self, test: &impl Fn(&Self) -> bool) -> bool {
        test(self) || self.children().iter().any(|child| child.contains(test))
    }

    pub fn has_dice(&self) -> bool {
        self.contains(&|expr| matches!(expr, Self::Dice(_)))
    }

    pub fn has_names(&self) -> bool {
        self.contains(&|expr| matches!(expr, Self::Name(_)))
    }

    /// The nodes of the tree: a measure of the work of evaluating it.
    pub fn size(&self) -> usize {
        1 + self.children().iter().map(Self::size).sum::<usize>()
    }

    /// Replaces each name, and folds whatever that leaves constant.
    pub fn substitute(&self, name: &impl Fn(usize) -> Self) -> Self {
        let each = |expr: &Self| expr.substitute(name);
        let expr = match self {
            Self::Number(_) => return self.clone(),
            Self::Name(index) => return name(*index),
            Self::Dice(term) => {
                return Self::Dice(Box::new(Term { shape: term.shape, numbers: term.numbers.each_ref().map(each) }));
            }
            Self::Unary(op, inner) => Self::Unary(*op, Box::new(each(inner))),
            Self::Binary(op, sides) => Self::Binary(*op, Box::new(sides.each_ref().map(each))),
            Self::If(parts) => match parts.each_ref().map(each) {
                [Self::Number(0), _, taken] | [Self::Number(_), taken, _] => return taken,
                parts => Self::If(Box::new(parts)),
            },
        };
        if expr.children().iter().all(|child| matches!(child, Self::Number(_))) {
            // A fault stays in the tree: it counts only if its branch can be taken.
            return expr.plain_value(&[]).map_or(expr, Self::Number);
        }
        expr
    }
}

impl Formula {
    pub fn number(number: i64) -> Self {
        Self { expr: Expr::Number(number), names: Vec::new() }
    }

    /// The value, if the formula is just a number.
    pub fn literal(&self) -> Option<i64> {
        if let Expr::Number(number) = self.expr { Some(number) } else { None }
    }

    /// The formula with every name standing for `x`.
    pub fn with_x(&self, x: i64) -> Expr {
        self.expr.substitute(&|_| Expr::Number(x))
    }
}

/// One spelling for every way of typing the formula. It seeds a cell's dice, so it must never change.
impl std::fmt::Display for Formula {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        fn spell(expr: &Expr, names: &[String]) -> String {
            let head = match expr {
                Expr::Number(number) => return number.to_string(),
                Expr::Name(index) => return names[*index].clone(),
                Expr::Dice(term) => Pool::new(term.shape, [1; 4]).map(|pool| pool.to_string()).unwrap_or_default(),
                Expr::Unary(op, _) => op.seed_word().into(),
                Expr::Binary(op, _) => op.seed_word().into(),
                Expr::If(_) => "if".into(),
            };
            let parts: Vec<_> = expr.children().iter().map(|child| spell(child, names)).collect();
            format!("{head}({})", parts.join(","))
        }
        f.write_str(&spell(&self.expr, &self.names))
    }
}
