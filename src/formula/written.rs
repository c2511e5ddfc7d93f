//! A formula as the user wrote it.

use super::{Expr, Function, Maker, Reader, Term};
use crate::dice::{Binary, Comparison, End, Handful};
use crate::words::list;

/// `Expr::Name(i)` stands for `names[i]`.
#[derive(Debug, Clone)]
pub struct Formula {
    pub expr: Expr,
    pub names: Vec<String>,
    /// How many of the names, from the first, its key supplies. The rest stand for the cell's numbers. `None` if the
    /// system reads every name itself, and so binds the formula's functions too.
    pub own_names: Option<usize>,
    /// Empty for a plain number.
    pub typed: String,
    /// The formula with names such as `d6e` and `W20` read as dice, if it has any.
    pub names_as_dice: Option<Box<Formula>>,
}

/// Formulas are equal however they were typed.
impl PartialEq for Formula {
    fn eq(&self, other: &Self) -> bool {
        self.expr == other.expr && self.names == other.names
    }
}

impl Formula {
    pub fn number(number: i64) -> Self {
        let expr = Expr::Number(number);
        Self { expr, names: Vec::new(), own_names: Some(0), typed: String::new(), names_as_dice: None }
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

    /// A name that the file defines is never dice.
    pub fn as_meant(&self, is_defined: impl Fn(&str) -> bool) -> &Self {
        match &self.names_as_dice {
            Some(other) if self.names.iter().all(|name| other.names.contains(name) || !is_defined(name)) => other,
            _ => self,
        }
    }

    /// The formula with every name standing for `x`.
    pub fn with_x(&self, x: i64) -> Expr {
        self.expr.substitute(&|_| Expr::Number(x))
    }

    /// Such as `4d6`, without rerolls and the like. `None` if the count or the sides are a longer formula.
    pub fn dice_in_words(&self, term: &Term) -> Option<String> {
        let number = |expr: &Expr| match expr {
            Expr::Number(number) => Some(number.to_string()),
            Expr::Name(index) => Some(format!("({})", self.names[*index])),
            _ => None,
        };
        let sides = if term.shape.fudge { "F".into() } else { number(&term.numbers.sides)? };
        let count = if term.numbers.count == Expr::Number(1) { String::new() } else { number(&term.numbers.count)? };
        Some(format!("{count}d{sides}"))
    }

    /// One spelling for every way of typing a part of the formula. It seeds a cell's dice, so it must never change.
    pub fn spell(&self, expr: &Expr) -> String {
        spell(expr, &|index| self.names[index].clone())
    }
}

impl Function {
    /// Its part in a formula's one spelling.
    fn seed_word(&self) -> String {
        let end = |end: &End| if *end == End::Highest { "highest" } else { "lowest" };
        match self {
            Self::Unbound(name) => name.clone(),
            Self::LookUp(lookup) => format!("lookup {}", lookup.number()),
            Self::Read(Reader::Count(test)) => format!("count {}", spell_test(test)),
            Self::Read(Reader::Keep(kept)) => format!("sum {}", end(kept)),
            Self::Read(Reader::Drop(dropped)) => format!("sum without {}", end(dropped)),
            Self::With(local) => format!("with {local}"),
            Self::Local(local) | Self::Make(Maker::Local(local)) => format!("local {local}"),
            Self::Read(Reader::Sum(formula)) => format!("sum of {}", spell_test(formula)),
            Self::Read(Reader::Nth) => "nth".into(),
            Self::Make(Maker::Draw(cards)) => format!("draw {}", list(cards.iter(), "and")),
            Self::Read(Reader::Total) => "total".into(),
            Self::Read(Reader::Matches) => "matches".into(),
            Self::Read(Reader::Straight) => "straight".into(),
            Self::Read(Reader::Covered) => "covered".into(),
            Self::Read(Reader::Faces) => "faces".into(),
            Self::Make(Maker::Listed(faces)) => format!("faces {}", list(faces.iter(), "and")),
            Self::Make(Maker::Adding(test)) => format!("adding {}", test.map_or("", Comparison::sign)),
            Self::Make(Maker::Reroll(test)) => format!("reroll {}", spell_test(test)),
            Self::Make(Maker::Keep(kept)) => format!("keep {}", end(kept)),
            Self::Make(Maker::Drop(dropped)) => format!("drop {}", end(dropped)),
            Self::Make(Maker::Shown(pool)) => format!("shown {}", list(pool.shown(), "and")),
            Self::Make(Maker::Each) => "each".into(),
            Self::Make(Maker::Join) => "pool".into(),
            Self::Make(Maker::Either) => "either".into(),
            Self::Make(Maker::Held) => "held".into(),
        }
    }
}

/// The names in a test of each die are its own, and have only numbers.
fn spell_test(test: &Expr) -> String {
    spell(test, &|index| format!("#{index}"))
}

fn spell(expr: &Expr, name: &dyn Fn(usize) -> String) -> String {
    let head = match expr {
        Expr::Number(number) => return number.to_string(),
        Expr::Name(index) => return name(*index),
        Expr::Prepared(index) => return format!("prepared {index}"),
        Expr::Dice(term) => Handful::spell(term.shape),
        Expr::Unary(op, _) => op.seed_word().into(),
        Expr::Binary(op, _) => op.seed_word().into(),
        Expr::If(_) => "if".into(),
        Expr::Call(call) => call.function.seed_word(),
    };
    let parts: Vec<_> = expr.children().map(|child| spell(child, name)).collect();
    format!("{head}({})", parts.join(","))
}

impl Expr {
    /// Whether `1 *` stands before it, which is how a user says that a doubtful roll is meant as it is written.
    pub fn is_vouched_for(&self) -> bool {
        matches!(self, Self::Binary(Binary::Multiply, sides) if sides[0] == Self::Number(1))
    }
}

impl std::fmt::Display for Formula {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.spell(&self.expr))
    }
}
