//! The parts of a formula. Each kind may hold the others, so they are declared together; their methods are in the files
//! beside this one.

use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use crate::dice::{Binary, Bounds, Comparison, Distribution, End, Handful, Numbers, Shape, Unary};

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Expr {
    Number(i64),
    /// An entry of the list of names that the formula was read with.
    Name(usize),
    /// An entry of a custom rule's list of dice that were made ready beforehand.
    Prepared(usize),
    Dice(Box<Term>),
    Unary(Unary, Box<Expr>),
    Binary(Binary, Box<[Expr; 2]>),
    If(Box<Conditional>),
    Call(Box<Call>),
}

/// A dice term whose numbers may be formulas.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Term {
    pub shape: Shape,
    pub numbers: Numbers<Expr>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Conditional {
    pub test: Expr,
    pub then: Expr,
    pub otherwise: Expr,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Call {
    pub function: Function,
    pub args: Vec<Expr>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Function {
    /// As it was typed. A `Binder` finds what it means.
    Unbound(String),
    /// Gives a pool, and so stands only where one is wanted. A dice term may stand there too.
    Make(Maker),
    /// Of a pool, and then of the reader's numbers.
    Read(Reader),
    /// Of the value, and then of whatever else its rows read.
    LookUp(Lookup),
    /// Of a number or a pool, which is rolled once, and of a formula in which the local of this number stands for it.
    With(usize),
    /// A local that is a number.
    Local(usize),
}

/// Each is told with its arguments.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Maker {
    /// A count, and the formula of each die.
    Each,
    /// Any number of pools.
    Join,
    /// A test, the pool if it holds, and the pool if not.
    Either,
    /// A count of dice with these faces.
    Listed(Arc<[i64]>),
    /// A count of cards from this deck, which is in ascending order. Then, if some are gone, how many of each face.
    Draw(Arc<[i64]>),
    /// None: it is a local that is a pool.
    Local(usize),
    /// A pool, and the number in the test. With no test, the top face adds a die.
    Adding(Option<Comparison>),
    /// A pool, and then the test's numbers.
    Reroll(Arc<Expr>),
    /// A pool, and how many dice to keep.
    Keep(End),
    /// A pool, and how many dice to drop.
    Drop(End),
    /// The name of a roll.
    Held,
    /// None: the dice lie on the table already.
    Shown(Pool),
}

/// A table that calls itself has a copy for each depth, so no lookup ever leads back to itself.
#[derive(Clone)]
pub struct Lookup(pub(super) Arc<Rows>);

pub(super) struct Rows {
    /// Names it in a fault.
    pub number: u16,
    /// Their names are the arguments: the value that is looked up, and then whatever else the rows read.
    pub rows: Vec<(Bounds, Expr)>,
    pub has_dice: bool,
    /// Without these, a table that calls itself would be worked out once for each way of reaching it.
    pub known: Mutex<FxHashMap<Vec<i64>, Arc<Distribution>>>,
}

/// Dice that are read one by one.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Pool {
    pub(super) groups: Vec<Group>,
}

/// Dice that are all alike.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct Group {
    pub count: i64,
    pub die: Die,
    /// What they all show, once they have been rolled.
    pub shown: Option<i64>,
    /// A die that passes this adds another.
    pub adds: Option<(Comparison, i64)>,
    /// For each in turn, a die that passes is rolled once more. It then adds no die.
    pub rerolls: Vec<Test>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Die {
    Numbered(Handful),
    Listed(Arc<[i64]>),
    /// A card of this deck, which is in ascending order. No two of a group are the same card.
    Card(Arc<[i64]>),
    /// It has no names.
    Formula(Arc<Expr>),
}

/// A formula with no dice. Its first name is a die, and the rest are the numbers.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct Test {
    pub formula: Arc<Expr>,
    pub numbers: Vec<i64>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Reader {
    Total,
    /// The dice that pass a test. Its first name is the die, and the rest are the reading's numbers.
    Count(Arc<Expr>),
    /// Like `Count`, but it adds up the formula's values.
    Sum(Arc<Expr>),
    /// The die at that place from the highest, or 0.
    Nth,
    /// The sum of so many dice from that end.
    Keep(End),
    /// The sum of all but so many.
    Drop(End),
    Matches,
    Straight,
    /// The dice that so many points pay for, lowest first.
    Covered,
    /// Not one value but every face, from the lowest. It is never asked together with another.
    Faces,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Reading {
    pub reader: Reader,
    pub numbers: Vec<i64>,
}

/// One roll of a pool, and all that is read from it.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Throw {
    pub pool: Pool,
    pub readings: Vec<Reading>,
}
