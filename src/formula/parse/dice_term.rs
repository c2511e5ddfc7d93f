//! Reads one dice term of a formula, such as `4d6ro1kh3`.

use std::sync::Arc;

use super::{MINUS, Parser, Part};
use crate::dice::{Binary, Comparison, End, Numbers, Shape, Totalling, Unary};
use crate::formula::{Expr, Function, Maker, Reader, Term};
use crate::limits;
use crate::problem::{Problem, Result};
use crate::words::grouped;

const KEEPS: [(&str, Totalling); 4] = [
    ("kh", Totalling::Keep(End::Highest)),
    ("kl", Totalling::Keep(End::Lowest)),
    ("dh", Totalling::Drop(End::Highest)),
    ("dl", Totalling::Drop(End::Lowest)),
];

impl Parser<'_> {
    /// Whether the word here may be dice. `dex` and `xd6y` are names, and must not count as a use of `X`.
    pub(super) fn word_starts_dice(&self) -> bool {
        let word = self.word();
        let after_count =
            word.strip_prefix('x').unwrap_or_else(|| word.trim_start_matches(|c: char| c.is_ascii_digit()));
        let Some(tail) = after_count.strip_prefix('d') else { return false };
        let mut tail = tail.strip_prefix('f').unwrap_or(tail);
        // A file may have a name such as `d6e`, so the last two make dice only of a word that cannot be a name.
        let parts = ["x", "ro", "kh", "kl", "dh", "dl", "cs", "rr", "e"];
        let parts = &parts[..if word.starts_with(|c: char| c.is_ascii_digit()) { 9 } else { 7 }];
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
        let dice = if fixed_sides.is_none() && self.rest().starts_with('{') {
            let pool = Maker::Listed(self.listed_faces()?).of(vec![count]);
            self.pool_term(pool)?
        } else {
            let sides = if fixed_sides.is_some() { fixed_sides.map(Expr::Number) } else { self.dice_number()? };
            let Some(sides) = sides else {
                self.at = start;
                return Ok(None);
            };
            let mut reroll_against = Expr::Number(0);
            if let Some(sign) = ["ro", "rr"].into_iter().find(|sign| self.take(sign)) {
                let (test, against) = self.face_test(sign)?;
                (shape.reroll, shape.rerolls_again, reroll_against) = (Some(test), sign == "rr", against);
            }
            let term =
                Term { shape, numbers: Numbers { count, sides, reroll_against, totalling_number: Expr::Number(0) } };
            if self.rest().starts_with('e') {
                self.pool_term(Expr::Dice(Box::new(term)))?
            } else {
                self.plain_term(term)?
            }
        };
        if !self.word().is_empty() || (self.rest().starts_with('!') && !self.rest().starts_with("!=")) {
            let span = self.at..self.at + self.word().len().max(1);
            let remedy = "a dice term takes at most one reroll, then one explosion, then one keep, drop or count; \
                          dice with listed faces take no `ro`, `rr` or `!`, but `reroll(…)` and `e` serve";
            let cause = format!("`{}` is out of place in the dice", &self.typed[span.clone()]);
            return Err(self.error(span, cause, remedy));
        }
        self.mention(Part::Dice, count_start);
        Ok(Some(dice))
    }

    fn take_explosion(&mut self) -> bool {
        !self.rest().starts_with("!=") && self.take("!")
    }

    fn plain_term(&mut self, mut term: Term) -> Result<Expr> {
        if self.take_explosion() {
            self.take_explosion();
            term.shape.explosions = if self.take("o") { 1 } else { limits::CHAIN };
        }
        (term.shape.totalling, term.numbers.totalling_number) = self.totalling()?;
        Ok(Expr::Dice(Box::new(term)))
    }

    fn totalling(&mut self) -> Result<(Totalling, Expr)> {
        if let Some(&(_, totalling)) = KEEPS.iter().find(|(sign, _)| self.take(sign)) {
            Ok((totalling, self.dice_number()?.unwrap_or(Expr::Number(1))))
        } else if self.take("cs") {
            let (test, against) = self.face_test("cs")?;
            Ok((Totalling::Count(test), against))
        } else {
            Ok((Totalling::Sum, Expr::Number(0)))
        }
    }

    /// The rest of a term that has listed faces or adds dice.
    fn pool_term(&mut self, mut pool: Expr) -> Result<Expr> {
        if self.take("e") {
            let has_test = Comparison::split(self.rest()).is_some()
                || self.rest().starts_with(|c: char| c.is_ascii_digit() || matches!(c, '=' | '(' | 'x'));
            pool = if has_test {
                let (test, against) = self.face_test("e")?;
                Maker::Adding(Some(test)).of(vec![pool, against])
            } else {
                Maker::Adding(None).of(vec![pool, Expr::Number(0)])
            };
        }
        let (totalling, number) = self.totalling()?;
        let reader = match totalling {
            Totalling::Sum => return Ok(Expr::total_of(pool)),
            Totalling::Keep(end) => Reader::Keep(end),
            Totalling::Drop(end) => Reader::Drop(end),
            Totalling::Count(test) => {
                Reader::Count(Arc::new(Expr::binary(Binary::Compare(test), Expr::Name(0), Expr::Name(1))))
            }
        };
        Ok(Function::Read(reader).of(vec![pool, number]))
    }

    /// Such as `{0,0,1,2}`, `{-1..1}` or `{1..13:4}`.
    fn listed_faces(&mut self) -> Result<Arc<[i64]>> {
        let open = self.at;
        let mut faces = Vec::new();
        self.take("{");
        loop {
            let first = self.listed_face(open)?;
            let last = if self.take_sign(&["...", "..", "…"]) { self.listed_face(open)? } else { first };
            let times = if self.take_sign(&[":"]) { self.listed_face(open)? } else { 1 };
            if times < 1 {
                return Err(self.error(
                    open..self.at,
                    "a face must be there at least once",
                    "leave it out, or raise the number after `:`",
                ));
            } else if faces.len() as u64 + (first.abs_diff(last) + 1) * times as u64 > limits::SIDES as u64 {
                let cause = format!("the die passes the limit of {} sides", grouped(limits::SIDES));
                return Err(self.error(open..self.at, cause, "list fewer faces"));
            }
            (0..times).for_each(|_| faces.extend(first.min(last)..=first.max(last)));
            if self.take_sign(&["}"]) {
                return Ok(faces.into());
            } else if !self.take_sign(&[","]) {
                return Err(self.unreadable_faces(open));
            }
        }
    }

    fn listed_face(&mut self, open: usize) -> Result<i64> {
        let sign = if self.take_sign(&MINUS) { -1 } else { 1 };
        self.take_sign(&["+"]);
        self.skip_spaces();
        match self.digits() {
            Ok(Expr::Number(face)) if face <= limits::STATISTIC => Ok(sign * face),
            _ => Err(self.unreadable_faces(open)),
        }
    }

    fn unreadable_faces(&self, open: usize) -> Problem {
        let remedy =
            "list whole numbers up to a million, or ranges of them, as in `d{0,0,1,2}`, `3d{-1..1}` or `d{1..13:4}`";
        self.error(open..self.at + 1, "these faces cannot be read", remedy)
    }
}
