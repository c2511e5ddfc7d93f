//! The parts of a program. Variables and functions are known by their places in the program's lists of names.

use std::ops::Range;

use indexmap::IndexSet;

use crate::dice::Comparison;

pub struct Program {
    pub statements: Vec<Statement>,
    pub variables: IndexSet<String>,
    /// Each with `?` for a value, as in `highest ? of ?`.
    pub functions: IndexSet<String>,
}

pub struct Statement {
    pub act: Act,
    /// Of its first word.
    pub span: Range<usize>,
}

pub enum Act {
    Assign(usize, Expr),
    Output {
        value: Expr,
        name: Option<String>,
    },
    Define(usize, Function),
    Result(Expr),
    Loop {
        variable: usize,
        over: Expr,
        body: Vec<Statement>,
    },
    /// Each test with its block, and then the block of `else`.
    If(Vec<(Expr, Vec<Statement>)>, Vec<Statement>),
    SetOrder(Order),
    SetExplosions(Expr),
    SetCallDepth(Expr),
}

/// Which die of a collection, and which digit of a number, is the first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Order {
    HighestFirst,
    LowestFirst,
}

pub struct Function {
    pub parameters: Vec<(usize, Wanted)>,
    pub body: Vec<Statement>,
}

/// What a parameter takes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    Anything,
    Number,
    Sequence,
    Dice,
}

pub enum Expr {
    Number(i64),
    Variable(usize),
    Sequence(Vec<Element>),
    Prefixed(Prefix, Box<Expr>),
    /// Worked out from left to right. As a list, a long sum makes no deep tree.
    Chain(Box<Expr>, Vec<(Operator, Expr)>),
    Call(usize, Vec<Expr>),
}

/// `first..last:times`, of which only `first` is needed.
pub struct Element {
    pub first: Expr,
    pub last: Option<Expr>,
    pub times: Option<Expr>,
}

#[derive(Clone, Copy)]
pub enum Prefix {
    Minus,
    Plus,
    Not,
    Length,
    Die,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Operator {
    And,
    Or,
    Compare(Comparison),
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    At,
    Dice,
}
