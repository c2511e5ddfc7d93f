//! The tree of a formula, and its value for given rolls.

use super::pool::Shape;
use super::{Binary, Fault, Numbers, Pool, Unary};

/// A formula as the user wrote it. `Expr::Name(i)` stands for `names[i]`.
#[derive(Debug, Clone, PartialEq)]
pub struct Formula {
    pub expr: Expr,
    pub names: Vec<String>,
    /// How many of the names, from the first, its key supplies. The rest stand for the cell's numbers. `None` if the
    /// system reads every name itself.
    pub own_names: Option<usize>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Expr {
    Number(i64),
    Name(usize),
    Dice(Box<Term>),
    Unary(Unary, Box<Expr>),
    Binary(Binary, Box<[Expr; 2]>),
    If(Box<Conditional>),
}

/// A dice term whose numbers may be formulas.
#[derive(Debug, Clone, PartialEq)]
pub struct Term {
    pub shape: Shape,
    pub numbers: Numbers<Expr>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Conditional {
    pub test: Expr,
    pub then: Expr,
    pub otherwise: Expr,
}

/// What gives a formula the values of its names and the totals of its dice. It is asked from left to right.
pub trait Inputs {
    fn name(&mut self, index: usize) -> i64;
    fn roll(&mut self, pool: &Pool) -> i64;
}

struct Given<'a, R> {
    names: &'a [i64],
    roll: R,
}

impl<R: FnMut(&Pool) -> i64> Inputs for Given<'_, R> {
    fn name(&mut self, index: usize) -> i64 {
        self.names[index]
    }

    fn roll(&mut self, pool: &Pool) -> i64 {
        (self.roll)(pool)
    }
}

impl Expr {
    /// Most formulas are one sign between numbers or names, which this works out without a call.
    #[inline(always)]
    pub fn evaluate(&self, inputs: &mut impl Inputs) -> Result<i64, Fault> {
        match self {
            Self::Binary(op, sides) => op.apply(sides[0].operand(inputs)?, sides[1].operand(inputs)?),
            _ => self.operand(inputs),
        }
    }

    #[inline(always)]
    fn operand(&self, inputs: &mut impl Inputs) -> Result<i64, Fault> {
        match self {
            Self::Number(number) => Ok(*number),
            Self::Name(index) => Ok(inputs.name(*index)),
            _ => self.operation(inputs),
        }
    }

    #[inline(never)]
    fn operation(&self, inputs: &mut impl Inputs) -> Result<i64, Fault> {
        match self {
            Self::Number(_) | Self::Name(_) | Self::Binary(..) => self.evaluate(inputs),
            Self::Dice(term) => term.roll(inputs),
            Self::Unary(op, inner) => op.apply(inner.operand(inputs)?),
            Self::If(parts) => {
                let branch = if parts.test.evaluate(inputs)? != 0 { &parts.then } else { &parts.otherwise };
                branch.operand(inputs)
            }
        }
    }

    /// The value, with `roll` giving the total of each dice term.
    pub fn value(&self, names: &[i64], roll: &mut impl FnMut(&Pool) -> i64) -> Result<i64, Fault> {
        self.evaluate(&mut Given { names, roll })
    }

    /// The value of a formula that has no dice.
    pub fn plain_value(&self, names: &[i64]) -> Result<i64, Fault> {
        self.value(names, &mut |_| 0)
    }

    fn children(&self) -> impl Iterator<Item = &Self> {
        let children = match self {
            Self::Number(_) | Self::Name(_) => [None; 4],
            Self::Dice(term) => term.numbers.all().map(Some),
            Self::Unary(_, inner) => [Some(&**inner), None, None, None],
            Self::Binary(_, sides) => [Some(&sides[0]), Some(&sides[1]), None, None],
            Self::If(parts) => [Some(&parts.test), Some(&parts.then), Some(&parts.otherwise), None],
        };
        children.into_iter().flatten()
    }

    pub fn contains(&self, test: &impl Fn(&Self) -> bool) -> bool {
        test(self) || self.children().any(|child| child.contains(test))
    }

    pub fn has_dice(&self) -> bool {
        self.contains(&|expr| matches!(expr, Self::Dice(_)))
    }

    pub fn has_names(&self) -> bool {
        self.contains(&|expr| matches!(expr, Self::Name(_)))
    }

    /// Adds the names that it reads to `found`, with repeats.
    pub fn list_names(&self, found: &mut Vec<usize>) {
        if let Self::Name(index) = self {
            found.push(*index);
        }
        for child in self.children() {
            child.list_names(found);
        }
    }

    /// The nodes of the tree: a measure of the work of evaluating it.
    pub fn size(&self) -> usize {
        1 + self.children().map(Self::size).sum::<usize>()
    }

    /// Replaces each name, and folds whatever that leaves constant.
    pub fn substitute(&self, name: &impl Fn(usize) -> Self) -> Self {
        let each = |expr: &Self| expr.substitute(name);
        let expr = match self {
            Self::Number(_) => return self.clone(),
            Self::Name(index) => return name(*index),
            Self::Dice(term) => {
                return Self::Dice(Box::new(Term { shape: term.shape, numbers: term.numbers.map(each) }));
            }
            Self::Unary(op, inner) => Self::Unary(*op, Box::new(each(inner))),
            Self::Binary(op, sides) => Self::Binary(*op, Box::new(sides.each_ref().map(each))),
            Self::If(parts) => match each(&parts.test) {
                Self::Number(0) => return each(&parts.otherwise),
                Self::Number(_) => return each(&parts.then),
                test => {
                    Self::If(Box::new(Conditional { test, then: each(&parts.then), otherwise: each(&parts.otherwise) }))
                }
            },
        };
        if expr.children().all(|child| matches!(child, Self::Number(_))) {
            // A fault stays in the tree: it counts only if its branch can be taken.
            return expr.plain_value(&[]).map_or(expr, Self::Number);
        }
        expr
    }
}

impl Term {
    #[inline(never)]
    fn roll(&self, inputs: &mut impl Inputs) -> Result<i64, Fault> {
        let numbers = self.numbers.try_map(|number| number.operand(inputs))?;
        Ok(inputs.roll(&Pool::new(self.shape, numbers)?))
    }
}

impl Formula {
    pub fn number(number: i64) -> Self {
        Self { expr: Expr::Number(number), names: Vec::new(), own_names: Some(0) }
    }

    /// The value, if the formula is just a number.
    pub fn literal(&self) -> Option<i64> {
        match self.expr {
            Expr::Number(number) if self.borrowed_names().is_empty() => Some(number),
            _ => None,
        }
    }

    /// Those that stand for the cell's numbers.
    pub fn borrowed_names(&self) -> &[String] {
        &self.names[self.own_names.unwrap_or(self.names.len())..]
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
                Expr::Dice(term) => {
                    Pool::new(term.shape, term.numbers.map(|_| 1)).map(|pool| pool.to_string()).unwrap_or_default()
                }
                Expr::Unary(op, _) => op.seed_word().into(),
                Expr::Binary(op, _) => op.seed_word().into(),
                Expr::If(_) => "if".into(),
            };
            let parts: Vec<_> = expr.children().map(|child| spell(child, names)).collect();
            format!("{head}({})", parts.join(","))
        }
        f.write_str(&spell(&self.expr, &self.names))
    }
}
