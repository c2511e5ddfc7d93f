//! Reads one dice term of a formula, such as `4d6ro1kh3`.

use super::{MINUS, Parser, Part};
use crate::dice::pool::{End, Reading, Shape};
use crate::dice::{Comparison, Expr, Numbers, Term, Unary};
use crate::problem::Result;

const MOST_EXPLOSIONS: u8 = 20;

impl Parser<'_> {
    /// Whether the word here may be dice. `dex` and `xd6y` are names, and must not count as a use of `X`.
    pub(super) fn word_starts_dice(&self) -> bool {
        let word = self.word();
        let after_count =
            word.strip_prefix('x').unwrap_or_else(|| word.trim_start_matches(|c: char| c.is_ascii_digit()));
        let Some(tail) = after_count.strip_prefix('d') else { return false };
        let mut tail = tail.strip_prefix('f').unwrap_or(tail);
        let parts = ["x", "ro", "kh", "kl", "dh", "dl", "cs"];
        loop {
            tail = tail.trim_start_matches(|c: char| c.is_ascii_digit());
            match parts.iter().find_map(|part| tail.strip_prefix(part)) {
                Some(rest) => tail = rest,
                None => return tail.is_empty(),
            }
        }
    }

    /// A number inside a dice term: digits, `X` or a formula in brackets.
    pub(super) fn dice_number(&mut self) -> Result<Option<Expr>> {
        match self.rest().chars().next() {
            Some('0'..='9') => self.digits().map(Some),
            Some('(') => self.bracketed().map(Some),
            Some('x') => {
                self.at += 1;
                self.name("x", self.at - 1..self.at).map(Some)
            }
            _ => Ok(None),
        }
    }

    fn face_test(&mut self, modifier: &str) -> Result<(Comparison, Expr)> {
        let start = self.at - modifier.len();
        let comparison = self.take_comparison().or_else(|| self.take("=").then_some(Comparison::Equal));
        let negative = comparison.is_some() && MINUS.iter().any(|sign| self.take(sign));
        let Some(number) = self.dice_number()? else {
            let remedy = "write it like `4d6ro1`, `4d6ro<=2` or `6d10cs>=7`, with no spaces";
            return Err(self.error(start..self.at, format!("`{modifier}` needs a face to compare with"), remedy));
        };
        let number = if negative { Expr::Unary(Unary::Negate, Box::new(number)) } else { number };
        Ok((comparison.unwrap_or(Comparison::Equal), number))
    }

    /// The rest of a dice term after its count, if that is what follows.
    pub(super) fn dice(&mut self, count: Expr, count_start: usize) -> Result<Option<Expr>> {
        let start = self.at;
        if !self.take("d") {
            return Ok(None);
        }
        let mut shape = Shape { fudge: self.take("f"), ..Shape::default() };
        let fixed_sides = if shape.fudge { Some(3) } else { self.take("%").then_some(100) };
        let sides = if fixed_sides.is_some() { fixed_sides.map(Expr::Number) } else { self.dice_number()? };
        let Some(sides) = sides else {
            self.at = start;
            return Ok(None);
        };
        let mut numbers = Numbers { count, sides, reroll_against: Expr::Number(0), reading_number: Expr::Number(0) };
        if self.take("ro") {
            let (test, against) = self.face_test("ro")?;
            (shape.reroll, numbers.reroll_against) = (Some(test), against);
        }
        if !self.rest().starts_with("!=") && self.take("!") {
            shape.explosions = if self.take("o") { 1 } else { MOST_EXPLOSIONS };
        }
        let keeps = [
            ("kh", Reading::Keep(End::Highest)),
            ("kl", Reading::Keep(End::Lowest)),
            ("dh", Reading::Drop(End::Highest)),
            ("dl", Reading::Drop(End::Lowest)),
        ];
        if let Some(&(_, reading)) = keeps.iter().find(|(sign, _)| self.take(sign)) {
            (shape.reading, numbers.reading_number) = (reading, self.dice_number()?.unwrap_or(Expr::Number(1)));
        } else if self.take("cs") {
            let (test, against) = self.face_test("cs")?;
            (shape.reading, numbers.reading_number) = (Reading::Count(test), against);
        }
        if !self.word().is_empty() || (self.rest().starts_with('!') && !self.rest().starts_with("!=")) {
            let span = self.at..self.at + self.word().len().max(1);
            let remedy = "a dice term takes at most one reroll, then one explosion, then one keep, drop or count";
            return Err(self.error(
                span.clone(),
                format!("`{}` is out of place in the dice", &self.typed[span]),
                remedy,
            ));
        }
        self.mention(Part::Dice, count_start);
        Ok(Some(Expr::Dice(Box::new(Term { shape, numbers }))))
    }
}
