//! One formula of a custom rule, ready to be worked out in play.

use crate::dice::{Budget, Conditional, Dice, Expr, Fault, Inputs, Play, Pool, Term};
use crate::limits;
use crate::problem::Problem;
use crate::rules::typed::Written;
use crate::words::grouped;

pub struct Line {
    pub name: String,
    /// Its names below `first_dice` are the trial's values, and the rest stand for `dice`.
    expr: Expr,
    first_dice: usize,
    /// The parts that are only dice and numbers. Each is one roll, so the exact engine branches once for all its dice.
    dice: Vec<Dice>,
    written: Written,
}

impl Line {
    /// `expr` names the first `values` of the trial's values.
    pub fn new(name: &str, expr: &Expr, values: usize, written: Written, budget: &mut Budget) -> Result<Self, Problem> {
        let mut line = Self { name: name.into(), expr: Expr::Number(0), first_dice: values, dice: Vec::new(), written };
        line.expr = line.lift_dice(expr, budget).map_err(|fault| line.written.blame(fault))?;
        Ok(line)
    }

    fn lift_dice(&mut self, expr: &Expr, budget: &mut Budget) -> Result<Expr, Fault> {
        if expr.has_dice() && !expr.has_names() {
            self.dice.push(Dice::new(expr.clone(), budget)?);
            return Ok(Expr::Name(self.first_dice + self.dice.len() - 1));
        }
        let mut lift = |part: &Expr| self.lift_dice(part, budget);
        Ok(match expr {
            Expr::Number(_) | Expr::Name(_) => expr.clone(),
            Expr::Dice(term) => Expr::Dice(Box::new(Term { shape: term.shape, numbers: term.numbers.try_map(lift)? })),
            Expr::Unary(op, inner) => Expr::Unary(*op, Box::new(lift(inner)?)),
            Expr::Binary(op, sides) => Expr::Binary(*op, Box::new([lift(&sides[0])?, lift(&sides[1])?])),
            // A branch that can fail stays as it is, since it may never be taken.
            Expr::If(parts) => Expr::If(Box::new(Conditional {
                test: lift(&parts.test)?,
                then: lift(&parts.then).unwrap_or_else(|_| parts.then.clone()),
                otherwise: lift(&parts.otherwise).unwrap_or_else(|_| parts.otherwise.clone()),
            })),
        })
    }

    /// `None` if the formula failed, which ends the cell.
    #[inline(always)]
    fn work_out(&self, values: &[i64], play: &mut impl Play) -> Option<i64> {
        match self.expr.evaluate(&mut InPlay { line: self, values: &values[..self.first_dice], play }) {
            Ok(value) => Some(value),
            Err(fault) => {
                play.fail(self.blame(fault));
                None
            }
        }
    }

    pub fn holds(&self, values: &[i64], play: &mut impl Play) -> Option<bool> {
        Some(self.work_out(values, play)? != 0)
    }

    /// A value for the trial to keep.
    pub fn value(&self, values: &[i64], play: &mut impl Play) -> Option<i64> {
        let value = self.work_out(values, play)?;
        if !(-limits::CUSTOM_VALUE..=limits::CUSTOM_VALUE).contains(&value) {
            play.fail(self.too_large());
            return None;
        }
        play.say(|| format!("{} is {value}.", self.name));
        Some(value)
    }

    #[cold]
    fn blame(&self, fault: Fault) -> Problem {
        self.written.blame(fault)
    }

    #[cold]
    fn too_large(&self) -> Problem {
        let cause = format!("the value can grow past the limit of {}", grouped(limits::CUSTOM_VALUE));
        self.written.blame(Problem::new(cause, "hold it down with `min(…)`, or use fewer tries"))
    }
}

struct InPlay<'a, P> {
    line: &'a Line,
    values: &'a [i64],
    play: &'a mut P,
}

impl<P: Play> InPlay<'_, P> {
    #[inline(never)]
    fn roll_lifted(&mut self, index: usize) -> i64 {
        self.play.roll_part(&self.line.name, &self.line.dice[index])
    }
}

impl<P: Play> Inputs for InPlay<'_, P> {
    #[inline]
    fn name(&mut self, index: usize) -> i64 {
        match self.values.get(index) {
            Some(&value) => value,
            None => self.roll_lifted(index - self.values.len()),
        }
    }

    fn roll(&mut self, pool: &Pool) -> i64 {
        self.play.roll_pool(&self.line.name, pool)
    }
}
