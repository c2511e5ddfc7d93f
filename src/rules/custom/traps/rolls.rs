//! Rolls that are read in another way than their author probably thinks. These checks look at bound formulas, in which
//! a name is a slot.

use std::collections::HashMap;

use indexmap::IndexMap;

use crate::dice::{Binary, Totalling};
use crate::formula::{Call, Expr, Function, Maker, as_pool};
use crate::problem::Problem;
use crate::rules::custom::lookups::Table;
use crate::rules::custom::script::{NamedExpr, Roll, Script};

/// What a value depends on.
#[derive(Clone, Copy, Default)]
struct Origin {
    has_dice: bool,
    /// A bit for each of the first 64 choices.
    choices: u64,
}

struct Rolls<'a> {
    script: &'a Script,
    /// For each roll.
    origins: Vec<Origin>,
    /// Every formula of a try.
    lines: Vec<&'a NamedExpr>,
}

pub fn doubts(script: &Script, tables: &IndexMap<String, Table>) -> Vec<Problem> {
    let rolls = Rolls::of(script);
    let mut doubts = Vec::from_iter(rolls.faces_that_line_up());
    doubts.extend(rolls.rivals_who_both_choose());
    for line in &rolls.lines {
        let doubt = |call| rolls.shared_by_each(call).or_else(|| rolls.total_looked_up(call, tables));
        let found = parts(line).filter_map(Expr::as_call).find_map(doubt);
        doubts.extend(found.map(|doubt| doubt.at(line.source.written.place.as_ref())));
    }
    doubts
}

fn parts(line: &NamedExpr) -> impl Iterator<Item = &Expr> {
    let mut parts = Vec::new();
    line.expr.walk(&mut |part| parts.push(part));
    parts.into_iter()
}

fn is_each(expr: &Expr) -> bool {
    expr.as_call().is_some_and(|call| call.function == Function::Make(Maker::Each))
}

/// The slots that a formula reads, apart from those under a part that `is_left_out` picks.
fn slots(expr: &Expr, is_left_out: fn(&Expr) -> bool) -> Vec<usize> {
    match expr {
        Expr::Name(slot) => vec![*slot],
        _ if is_left_out(expr) => Vec::new(),
        // The other arguments are what the rows read.
        Expr::Call(call) if matches!(call.function, Function::LookUp(_)) => slots(&call.args[0], is_left_out),
        _ => expr.children().flat_map(|child| slots(child, is_left_out)).collect(),
    }
}

impl<'a> Rolls<'a> {
    fn of(script: &'a Script) -> Self {
        let lines = script.rolls.iter().flat_map(Roll::lines).chain(script.verdict_lines()).chain(script.after_lines());
        let mut rolls = Self { script, origins: Vec::new(), lines: lines.collect() };
        let mut next_choice = 1;
        for roll in &script.rolls {
            let origin = match roll {
                Roll::Number(line) | Roll::Pool(line) => rolls.origin(&line.expr),
                Roll::Choice { .. } => {
                    let choices = next_choice;
                    next_choice <<= 1;
                    Origin { has_dice: false, choices }
                }
            };
            rolls.origins.push(origin);
        }
        rolls
    }

    fn read_by(&self, expr: &Expr, is_left_out: fn(&Expr) -> bool) -> impl Iterator<Item = usize> {
        slots(expr, is_left_out).into_iter().filter_map(|slot| self.script.roll_in(slot))
    }

    fn origin(&self, expr: &Expr) -> Origin {
        let mut origin = Origin { has_dice: expr.has_dice(), choices: 0 };
        for roll in self.read_by(expr, Expr::is_vouched_for) {
            origin.has_dice |= self.origins[roll].has_dice;
            origin.choices |= self.origins[roll].choices;
        }
        origin
    }

    fn line(&self, roll: usize) -> &NamedExpr {
        self.script.rolls[roll].lines()[0]
    }

    /// A roll that the rule reads elsewhere too, such as the casting roll that each target resists, is meant to be shared.
    fn shared_by_each(&self, call: &Call) -> Option<Problem> {
        let (Function::Make(Maker::Each), [count, formula]) = (&call.function, &call.args[..]) else { return None };
        if matches!(count, Expr::Number(..=1)) {
            return None;
        }
        let is_read_elsewhere =
            |roll| self.lines.iter().any(|line| self.read_by(&line.expr, is_each).any(|read| read == roll));
        let mut rolled = self.read_by(formula, Expr::is_vouched_for).filter(|&roll| self.origins[roll].has_dice);
        let name = self.line(rolled.find(|&roll| !(formula.has_dice() && is_read_elsewhere(roll)))?).name();
        let cause = format!("`{name}` is rolled once in a try, so `each` repeats that one roll");
        let remedy = format!(
            "for separate rolls, write `again({name})` in place of `{name}`\n\
             if one roll is meant for all, put `1 *` before the part that reads `{name}`"
        );
        Some(Problem::new(cause, remedy))
    }

    /// Most tables are for a total, such as that of 2d6. One whose rows all start within a die's faces is not.
    fn total_looked_up(&self, call: &Call, tables: &IndexMap<String, Table>) -> Option<Problem> {
        let Function::LookUp(lookup) = &call.function else { return None };
        let top = self.top_face_of_several(&as_pool(&call.args[0])?)?;
        let (name, Table { rows, .. }) = tables.get_index(lookup.number())?;
        let last_start = rows.iter().map(|(range, _)| range.low).max().filter(|_| rows.len() > 1)?;
        let remedy = format!(
            "to look up each die and add the results, write it like `sum({name}(dice))`\n\
             if the total is meant, put `1 *` before the dice, as in `{name}(1 * dice)`"
        );
        let cause = format!("`{name}` looks up the total of the dice, though its rows seem meant for one die");
        (last_start <= top).then(|| Problem::new(cause, remedy))
    }

    /// `None` if the pool is one die, or if its faces are not plain to see.
    fn top_face_of_several(&self, pool: &Expr) -> Option<i64> {
        let are_several = |count: &Expr| !matches!(count, Expr::Number(..=1));
        if let Some(slot) = pool.held_name() {
            return self.top_face_of_several(&as_pool(&self.line(self.script.roll_in(slot)?).expr)?);
        }
        match pool {
            Expr::Dice(term) => {
                let numbers = &term.numbers;
                let Expr::Number(sides) = numbers.sides else { return None };
                let counted = match (term.shape.totalling, &numbers.count, &numbers.totalling_number) {
                    (Totalling::Keep(_), _, kept) => kept.clone(),
                    (Totalling::Drop(_), Expr::Number(count), Expr::Number(dropped)) => {
                        Expr::Number(count.saturating_sub(*dropped))
                    }
                    (_, count, _) => count.clone(),
                };
                (are_several(&counted) && !term.shape.fudge).then_some(sides)
            }
            Expr::Call(call) => match &call.function {
                Function::Make(Maker::Adding(_) | Maker::Reroll(_)) => self.top_face_of_several(&call.args[0]),
                Function::Make(Maker::Join) => call.args.iter().filter_map(|part| self.top_face_of_several(part)).max(),
                _ => None,
            },
            _ => None,
        }
    }

    fn rivals_who_both_choose(&self) -> Option<Problem> {
        self.script.rolls.iter().filter(|roll| matches!(roll, Roll::Choice { .. })).nth(1)?;
        self.lines.iter().find_map(|line| {
            let doubt = parts(line).find_map(|part| match part {
                Expr::Binary(Binary::Compare(_) | Binary::Subtract, sides) => self.rivals(sides),
                _ => None,
            });
            Some(doubt?.at(line.source.written.place.as_ref()))
        })
    }

    /// The two sides of a contest, each of which rolls dice and has a choice that the other has not.
    fn rivals(&self, sides: &[Expr; 2]) -> Option<Problem> {
        let [left, right] = sides.each_ref().map(|side| self.origin(side));
        let own_choice = |own: Origin, other: Origin| {
            let choices = self.script.rolls.iter().filter(|roll| matches!(roll, Roll::Choice { .. }));
            let mut numbered = choices.zip(0..u64::BITS);
            numbered
                .find(|(_, bit)| (own.choices & !other.choices) >> bit & 1 == 1)
                .map(|(roll, _)| roll.lines()[0].name())
        };
        let first = own_choice(left, right)?;
        let second = own_choice(right, left)?;
        let cause =
            format!("`{first}` and `{second}` are set against each other, but both are chosen to serve `spell.aim`");
        let remedy = "a rival would not help, so give the rival's choice a number or a formula, and sweep it to see which is best\n\
                      if one player makes both choices, put `1 *` before one of them here";
        (left.has_dice && right.has_dice).then(|| Problem::new(cause, remedy))
    }

    /// The order of a die's faces changes no odds, so a list that is out of order is probably meant to line up with another.
    fn faces_that_line_up(&self) -> Option<Problem> {
        let is_in_order = |faces: &[i64]| faces.is_sorted() || faces.iter().rev().is_sorted();
        // The first of the dice that have each count and size.
        let mut firsts: HashMap<(&Expr, usize), (&NamedExpr, &[i64])> = HashMap::new();
        for &line in &self.lines {
            for call in parts(line).filter_map(Expr::as_call) {
                let Function::Make(Maker::Listed(faces)) = &call.function else { continue };
                let (first, its_faces) = *firsts.entry((&call.args[0], faces.len())).or_insert((line, faces));
                if std::ptr::eq(first, line)
                    || its_faces == &faces[..]
                    || (is_in_order(its_faces) && is_in_order(faces))
                {
                    continue;
                }
                let cause = format!(
                    "these dice are rolled apart from those of `{}`, so their faces do not line up",
                    first.name()
                );
                let remedy = format!(
                    "for two symbols on one face, name a roll of plain dice, as in `dice = \"2d{}\"`, give each symbol \
                     a lookup of its faces, and write such as `sum(successes(dice))`\n\
                     if they are separate dice, list the faces of each in rising order",
                    faces.len()
                );
                return Some(Problem::new(cause, remedy).at(line.source.written.place.as_ref()));
            }
        }
        None
    }
}
