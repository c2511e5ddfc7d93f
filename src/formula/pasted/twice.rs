//! Like dice that a formula writes twice, where its shape shows that one roll is meant. Separate rolls of like dice
//! are common too, as for a hit and a wound, a second chance, or a critical hit that must be confirmed.

use crate::dice::{Binary, Comparison, Unary};
use crate::formula::tree::Conditional;
use crate::formula::{Expr, Formula, Function, Term};
use crate::problem::Problem;

/// A comparison, turned so that its dice are on the left.
struct Test<'a> {
    whole: &'a Expr,
    dice: &'a Term,
    comparison: Comparison,
    against: &'a Expr,
}

impl Formula {
    pub(super) fn one_roll_written_twice(&self) -> Option<Problem> {
        let dice = self.dice_in_words(written_twice(&self.expr)?)?;
        let cause = format!("`{dice}` is written twice in this formula, which makes two separate rolls");
        let remedy = format!(
            "only a custom rule can read one roll twice: name it in `rules.roll`, as in `die = \"{dice}\"`\n\
             to do all that several times, name the whole too, and write such as `each(3, again(blow))`\n\
             if they are separate rolls, make the later one `1 * {dice}`"
        );
        Some(Problem::new(cause, remedy).into_warning())
    }
}

fn written_twice(expr: &Expr) -> Option<&Term> {
    let found = match expr {
        // In these tests, like dice do stand for one die.
        Expr::Call(call) if matches!(&call.function, Function::Unbound(name) if name == "count" || name == "reroll") => {
            return None;
        }
        Expr::If(parts) => tests(&parts.test).into_iter().find(|test| is_read_in_a_branch(test, parts)),
        Expr::Binary(joint @ (Binary::And | Binary::Or), sides) => {
            let later = tests(&sides[1]);
            tests(&sides[0]).into_iter().find(|test| later.iter().any(|other| are_of_one_roll(test, *joint, other)))
        }
        _ => None,
    };
    found.map(|test| test.dice).or_else(|| expr.children().find_map(written_twice))
}

/// The dice whose totals go into a value.
fn dice_in(expr: &Expr) -> Vec<&Term> {
    match expr {
        Expr::Dice(term) => vec![term],
        Expr::Binary(Binary::Compare(_), _) | Expr::If(_) | Expr::Call(_) => Vec::new(),
        _ if expr.is_vouched_for() => Vec::new(),
        _ => expr.children().flat_map(dice_in).collect(),
    }
}

/// The comparisons that a condition is made of.
fn tests(expr: &Expr) -> Vec<Test<'_>> {
    match expr {
        Expr::Binary(Binary::Compare(comparison), sides) => {
            let [left, right] = &**sides;
            let ways = [(left, *comparison, right), (right, mirrored(*comparison), left)].into_iter();
            ways.flat_map(|(side, comparison, against)| {
                dice_in(side).into_iter().map(move |dice| Test { whole: expr, dice, comparison, against })
            })
            .collect()
        }
        Expr::Binary(Binary::And | Binary::Or, _) | Expr::Unary(Unary::Not, _) => {
            expr.children().flat_map(tests).collect()
        }
        _ => Vec::new(),
    }
}

fn mirrored(comparison: Comparison) -> Comparison {
    match comparison {
        Comparison::Less => Comparison::Greater,
        Comparison::AtMost => Comparison::AtLeast,
        Comparison::AtLeast => Comparison::AtMost,
        Comparison::Greater => Comparison::Less,
        Comparison::Equal | Comparison::Unequal => comparison,
    }
}

impl Test<'_> {
    fn is_another_of(&self, other: &Self) -> bool {
        self.dice == other.dice && self.whole != other.whole
    }

    /// Whether a very low roll passes, and whether a very high one does.
    fn ends(&self) -> [bool; 2] {
        [-1, 1].map(|roll| self.comparison.holds(roll, 0))
    }
}

/// Whether both tests would have something to say of one roll, as in a range or a list of faces.
fn are_of_one_roll(first: &Test, joint: Binary, second: &Test) -> bool {
    let either_is = |comparison| first.comparison == comparison || second.comparison == comparison;
    let (telling, idle) = match joint {
        Binary::Or => (Comparison::Equal, Comparison::Unequal),
        _ => (Comparison::Unequal, Comparison::Equal),
    };
    first.is_another_of(second) && !either_is(idle) && (either_is(telling) || first.ends() != second.ends())
}

fn is_read_in_a_branch(test: &Test, parts: &Conditional) -> bool {
    let branches = [&parts.then, &parts.otherwise];
    let [in_then, in_otherwise] = branches.map(|branch| dice_in(branch).contains(&test.dice));
    // A d6 that follows a test of a d6 is likely to be damage, but a d20 or a d100 is not.
    let is_a_die_for_tests = matches!(test.dice.numbers.sides, Expr::Number(20 | 100));
    let is_a_margin = |branch: &Expr| {
        branch.contains(&|part| {
            matches!(part, Expr::Binary(Binary::Subtract, sides)
                if sides.contains(test.against) && dice_in(part).contains(&test.dice))
        })
    };
    let is_a_value = ((in_then || in_otherwise) && is_a_die_for_tests) || branches.into_iter().any(is_a_margin);
    is_a_value || is_a_ladder(test, parts)
}

/// Such as `if(d20 == 20, a, if(d20 >= 10, b, c))`. Two chances at the same result, such as two saves, are no ladder.
fn is_a_ladder(test: &Test, parts: &Conditional) -> bool {
    let Expr::If(next) = &parts.otherwise else { return false };
    let is_a_rung = |other: &Test| {
        let names_a_face = [test, other].iter().any(|test| test.comparison == Comparison::Equal);
        test.is_another_of(other) && (names_a_face || next.then != parts.then)
    };
    tests(&next.test).iter().any(is_a_rung)
}
