//! Finds what each function of a formula means, once it is known which names are pools and which lookups there are.

use std::sync::Arc;

use super::{Call, Expr, Function, Maker, Reader};
use crate::dice::{Binary, End, Shape, Totalling};
use crate::limits;
use crate::problem::{Problem, Result};
use crate::words::suggest;

/// The functions that the parser itself turns into signs.
pub const OLD_FUNCTIONS: [&str; 4] = ["min", "max", "abs", "if"];

pub(super) const ROUNDINGS: [&str; 3] = ["ceil", "floor", "round"];

/// Each with an example of its use.
pub(super) const POOL_FUNCTIONS: [(&str, &str); 12] = [
    ("count", "count(6d6 >= 5)"),
    ("sum", "sum(max(5d6 - 2, 0))"),
    ("nth", "nth(4d6, 2)"),
    ("draw", "draw(5, d{1..13:4})"),
    ("highest", "highest(4d6)` or `highest(4d6, 3)"),
    ("lowest", "lowest(4d6)` or `lowest(4d6, 2)"),
    ("matches", "matches(6d10)"),
    ("straight", "straight(6d6)"),
    ("covered", "covered(4d8, 20)"),
    ("reroll", "reroll(6d6 < 5)"),
    ("each", "each(4, d20 + 1)"),
    ("pool", "pool(d8!, 2d6)"),
];

/// The dice of a bound formula, if it is a pool.
pub fn as_pool(expr: &Expr) -> Option<Expr> {
    match expr {
        Expr::Dice(term) if !matches!(term.shape.totalling, Totalling::Count(_)) => Some(expr.clone()),
        Expr::If(parts) => {
            Some(Maker::Either.of(vec![parts.test.clone(), as_pool(&parts.then)?, as_pool(&parts.otherwise)?]))
        }
        Expr::Call(call) => match call.function {
            Function::Read(Reader::Total) => Some(call.args[0].clone()),
            Function::Read(Reader::Drop(end)) => Some(Maker::Drop(end).of(call.args.clone())),
            Function::Read(Reader::Keep(end)) if call.args.len() == 2 && is_term_with_kept_dice(call) => {
                Some(Maker::Keep(end).of(call.args.clone()))
            }
            _ => None,
        },
        _ => None,
    }
}

/// The faces of one plain die, in ascending order.
pub fn cards_of(die: &Expr) -> Result<Arc<[i64]>> {
    let mut cards = match &as_pool(&die.substitute(&Expr::Name)) {
        Some(Expr::Dice(term)) if term.shape == Shape::default() && term.numbers.count == Expr::Number(1) => {
            match term.numbers.sides {
                Expr::Number(sides @ 1..=limits::SIDES) => Vec::from_iter(1..=sides),
                _ => Vec::new(),
            }
        }
        Some(Expr::Call(call))
            if call.args == [Expr::Number(1)]
                && let Function::Make(Maker::Listed(faces)) = &call.function =>
        {
            faces.to_vec()
        }
        _ => Vec::new(),
    };
    if cards.is_empty() {
        return Err(Problem::new(
            "a deck is one plain die, whose faces are its cards",
            "write it like `d{1..13:4}` or `d52`",
        ));
    }
    cards.sort_unstable();
    Ok(cards.into())
}

/// Such as `6d10ekh3`, which is a dice term, though it is worked out as `highest` is.
fn is_term_with_kept_dice(call: &Call) -> bool {
    let maker = call.args[0].as_call().map(|inner| &inner.function);
    matches!(maker, Some(Function::Make(Maker::Adding(_) | Maker::Listed(_))))
}

pub struct Binder<'a> {
    /// What each name stands for, bound already.
    pub meanings: &'a [Expr],
    /// Each lookup that the formula calls, with its arguments after the first. `None` where calls are too deep.
    pub lookups: &'a [(String, Option<Call>)],
    /// All that the file has, for a hint.
    pub lookup_names: &'a [String],
}

impl Binder<'_> {
    /// Binds a formula whose `names` are plain numbers.
    pub(super) fn plainly(expr: &Expr, names: usize) -> Result<Expr> {
        let meanings: Vec<_> = (0..names).map(Expr::Name).collect();
        Binder { meanings: &meanings, lookups: &[], lookup_names: &[] }.bind(expr)
    }

    pub fn bind(&self, expr: &Expr) -> Result<Expr> {
        match expr {
            Expr::Name(index) => Ok(self.meanings[*index].clone()),
            Expr::Call(call) if let Function::Unbound(name) = &call.function => self.call(name, &call.args),
            _ => expr.try_map(|child| self.bind(child)),
        }
    }

    fn is_lookup(&self, name: &str) -> bool {
        self.lookups.iter().any(|(known, _)| known == name)
    }

    fn call(&self, name: &str, args: &[Expr]) -> Result<Expr> {
        if self.is_lookup(name) || ROUNDINGS.contains(&name) {
            let args = args.iter().map(|arg| self.bind(arg)).collect::<Result<_>>()?;
            return self.call_of_numbers(name, args);
        }
        let Some((_, example)) = POOL_FUNCTIONS.iter().find(|(known, _)| *known == name) else {
            return Err(self.unknown(name));
        };
        let pool = |arg: &Expr| {
            let remedy = format!(
                "give it dice, or the name of a roll that is just dice, as in `{example}`; \
                 dice with a bonus each are `each(4, d20 + 1)`"
            );
            as_pool(&self.bind(arg)?).ok_or_else(|| Problem::new(format!("`{name}` needs a pool of dice"), remedy))
        };
        let end = if name == "highest" { End::Highest } else { End::Lowest };
        let read = |reader, args| Ok(Function::Read(reader).of(args));
        match (name, args) {
            ("count", [test]) => {
                let (test, args) = self.test_of_each_die(name, example, test)?;
                read(Reader::Count(test), args)
            }
            ("sum", [dice]) if self.is_pool(dice) => read(Reader::Total, vec![pool(dice)?]),
            ("sum", [formula]) => {
                let (formula, args) = self.test_of_each_die(name, example, formula)?;
                read(Reader::Sum(formula), args)
            }
            ("nth", [dice, place]) => read(Reader::Nth, vec![pool(dice)?, self.bind(place)?]),
            ("draw", [count, deck]) => {
                Ok(Expr::total_of(Maker::Draw(cards_of(&self.bind(deck)?)?).of(vec![self.bind(count)?])))
            }
            ("reroll", [test]) => {
                let (test, args) = self.test_of_each_die(name, example, test)?;
                Ok(Expr::total_of(Maker::Reroll(test).of(args)))
            }
            ("highest" | "lowest", [dice]) => read(Reader::Keep(end), vec![pool(dice)?, Expr::Number(1)]),
            ("highest" | "lowest", [dice, kept]) if !self.is_pool(kept) => {
                read(Reader::Keep(end), vec![pool(dice)?, self.bind(kept)?])
            }
            ("highest" | "lowest", [_, _, ..]) => {
                let sign = if end == End::Highest { "max" } else { "min" };
                let remedy = format!(
                    "for the {name} of several totals write `{sign}(a, b)`, and for the {name} die among them \
                     `{name}(pool(a, b))`; if dice say how many to keep, write `{name}(a, 1 * b)`"
                );
                Err(Problem::new(format!("`{name}` takes one pool, and then how many of its dice to keep"), remedy))
            }
            ("matches", [dice]) => read(Reader::Matches, vec![pool(dice)?]),
            ("straight", [dice]) => read(Reader::Straight, vec![pool(dice)?]),
            ("covered", [dice, points]) => read(Reader::Covered, vec![pool(dice)?, self.bind(points)?]),
            ("each", [count, die]) => Ok(Expr::total_of(Maker::Each.of(vec![self.bind(count)?, self.bind(die)?]))),
            ("pool", _) => {
                let mut parts = Vec::new();
                for arg in args {
                    let arg = self.bind(arg)?;
                    parts.push(as_pool(&arg).unwrap_or_else(|| Maker::Each.of(vec![Expr::Number(1), arg])));
                }
                Ok(Expr::total_of(Maker::Join.of(parts)))
            }
            _ => Err(Problem::new(format!("`{name}` has the wrong number of values"), format!("write `{example}`"))),
        }
    }

    /// A lookup or a rounding, whose arguments are bound already.
    fn call_of_numbers(&self, name: &str, mut args: Vec<Expr>) -> Result<Expr> {
        if args.len() != 1 {
            return Err(Problem::new(format!("`{name}` has the wrong number of values"), "give it just one"));
        }
        match self.lookups.iter().find(|(known, _)| known == name) {
            Some((_, Some(call))) => Ok(call.function.clone().of([args, call.args.clone()].concat())),
            Some((_, None)) => Ok(args.remove(0)),
            None => rounded(name, args.remove(0)),
        }
    }

    fn unknown(&self, name: &str) -> Problem {
        let remedy = if name == "choose" {
            "`choose(low, high)` must be the whole of a named roll, in a custom rule".into()
        } else if name == "again" {
            "`again(blow)` takes the name of an earlier roll that is not a choice or a draw from a deck, in a custom rule's own formulas".into()
        } else {
            let built_in = OLD_FUNCTIONS.into_iter().chain(ROUNDINGS).chain(POOL_FUNCTIONS.map(|(name, _)| name));
            suggest(name, self.lookup_names.iter().map(String::as_str).chain(built_in))
        };
        Problem::new(format!("unknown function `{name}`"), remedy)
    }

    /// Whether a part that is not yet bound will be a pool.
    fn is_pool(&self, expr: &Expr) -> bool {
        match expr {
            Expr::Name(index) => as_pool(&self.meanings[*index]).is_some(),
            Expr::If(parts) => self.is_pool(&parts.then) && self.is_pool(&parts.otherwise),
            Expr::Call(call) if let Function::Unbound(name) = &call.function => {
                ["each", "pool", "reroll", "draw"].contains(&name.as_str()) && !self.is_lookup(name)
            }
            _ => as_pool(expr).is_some(),
        }
    }

    /// Whether a pool in this part of a test could stand for one die. In `count(p == highest(p))`, the second does not.
    fn reaches_into(&self, expr: &Expr) -> bool {
        match expr {
            Expr::Call(call) => {
                matches!(&call.function, Function::Unbound(name) if self.is_lookup(name) || ROUNDINGS.contains(&name.as_str()))
            }
            _ => !matches!(expr, Expr::Dice(_)),
        }
    }

    fn first_pool<'e>(&self, expr: &'e Expr) -> Option<&'e Expr> {
        if self.is_pool(expr) {
            return Some(expr);
        }
        if self.reaches_into(expr) { expr.children().find_map(|child| self.first_pool(child)) } else { None }
    }

    fn mentions(&self, expr: &Expr, pool: &Expr) -> bool {
        expr == pool || (self.reaches_into(expr) && expr.children().any(|child| self.mentions(child, pool)))
    }

    /// The test as a formula of one die, and the arguments of its call: the pool, and then the test's other names.
    fn test_of_each_die(&self, name: &str, example: &str, test: &Expr) -> Result<(Arc<Expr>, Vec<Expr>)> {
        let Some(pool) = self.first_pool(test) else {
            let remedy = format!(
                "test dice, or the name of a roll that is just dice, as in `{example}`; \
                 dice with a bonus each are `each(4, d20 + 1)`"
            );
            return Err(Problem::new(format!("`{name}` needs a pool of dice in its test"), remedy));
        };
        if pool == test {
            let remedy = format!("write it like `{example}`; after dice that end in `e`, put a space before the sign");
            return Err(Problem::new(format!("`{name}` needs a test for each die"), remedy));
        }
        let mut args = Vec::from_iter(as_pool(&self.bind(pool)?));
        let test = self.with_die(test, pool, &mut args)?;
        if test.has_dice() {
            let remedy = "use `each` to roll for every die, as in `count(each(4, table(d6)) >= 3)`";
            return Err(Problem::new(format!("the test in `{name}` cannot roll more dice for each die"), remedy));
        }
        Ok((Arc::new(test), args))
    }

    /// Makes the pool name 0. Each part that does not read it is worked out once, as another of `args`.
    fn with_die(&self, expr: &Expr, pool: &Expr, args: &mut Vec<Expr>) -> Result<Expr> {
        if expr == pool {
            return Ok(Expr::Name(0));
        } else if !self.mentions(expr, pool) {
            return Ok(as_argument(self.bind(expr)?, args));
        }
        let expr = expr.try_map(|child| self.with_die(child, pool, args))?;
        let Some(Call { function: Function::Unbound(name), args: own }) = expr.as_call() else { return Ok(expr) };
        let mut bound = self.call_of_numbers(name, own.clone())?;
        if let Expr::Call(call) = &mut bound
            && matches!(self.lookups.iter().find(|(known, _)| known == name), Some((_, Some(_))))
        {
            for other in &mut call.args[1..] {
                *other = as_argument(other.clone(), args);
            }
        }
        Ok(bound)
    }
}

fn as_argument(expr: Expr, args: &mut Vec<Expr>) -> Expr {
    if matches!(expr, Expr::Number(_)) {
        return expr;
    }
    args.push(expr);
    Expr::Name(args.len() - 1)
}

/// There are no fractions to round afterwards, so the division itself must round the other way.
fn rounded(name: &str, inner: Expr) -> Result<Expr> {
    let divides = |expr: &Expr| expr.contains(&|part| matches!(part, Expr::Binary(Binary::Divide, _)));
    match inner {
        _ if !divides(&inner) => Ok(inner),
        Expr::Binary(Binary::Divide, sides) if !sides.iter().any(divides) => {
            let op = match name {
                "ceil" => Binary::DivideUp,
                "round" => Binary::DivideToNearest,
                _ => Binary::Divide,
            };
            Ok(Expr::Binary(op, sides))
        }
        _ => {
            let remedy = format!(
                "divide last and only once: `a/2 + 1` is `{name}((a + 2)/2)`, and `a/2 * 3` is `{name}(a * 3/2)`"
            );
            Err(Problem::new(
                format!("`{name}` rounds one division, which must be all that is in its brackets"),
                remedy,
            ))
        }
    }
}
