//! Dice as other rollers write them. Notation with one meaning is taken; for the rest, the user's own formula is
//! offered back in each meaning that it may have.

mod accepted;
mod doubtful;
mod habit;
mod refused;
mod remarks;
mod twice;

use std::sync::LazyLock;

use regex_lite::Regex;

use self::habit::{Meaning, offer};
use super::{Binder, Expr, Formula, Names};
use crate::dice::{Binary, Budget, Distribution};
use crate::limits;
use crate::problem::{Place, Problem, Result};
use crate::words::pattern;

/// Habits of other rollers that one refused formula may have, and the meanings that are offered for it.
const MOST_HABITS: usize = 4;
const MOST_OFFERS: usize = 6;
/// Steps to see whether a formula has just one value.
const STEPS_FOR_A_DOUBT: u64 = 3_000_000;

impl Formula {
    /// Reads `text`, which stands at `place`.
    pub fn parse(text: &str, place: &Place, known: Names) -> Result<Self> {
        match Self::parse_accepting(text, place, known) {
            // A label is no part of the formula, but may earn a warning.
            Ok(formula) if remarks::unheeded(text).is_some() => Ok(Self { typed: text.into(), ..formula }),
            Ok(formula) => Ok(formula),
            Err(problem) => Err(refusal(text, place, known).unwrap_or(problem)),
        }
    }

    /// Whether the text has what no other roller writes: a keyword, a function, a place in a pool, or dice as faces.
    pub fn is_in_anydice_notation(text: &str) -> bool {
        static MARK: LazyLock<Regex> = LazyLock::new(|| {
            pattern(
                r"^\s*output\b|[\d}]\s*@|d\{[^{}]*d\d|(?:^|[-+*/(d,\[])\s*\[(?:highest|lowest|middle|explode|absolute|count|maximum|reverse|sort)\s| contains ",
            )
        });
        MARK.is_match(text)
    }

    fn parse_accepting(text: &str, place: &Place, known: Names) -> Result<Self> {
        let parse = |text: &str| Self::parse_strictly(text, place, known);
        let mut formula = parse(text);
        if text.len() > 4 * limits::FORMULA_CHARACTERS {
            return formula;
        }
        if formula.is_err() {
            formula = parse(&accepted::respelt(text));
        }
        let might_be_dice = |name: &String| accepted::with_counts(&name.to_uppercase()) != name.to_uppercase();
        match formula {
            Ok(mut formula) => {
                if formula.names.iter().any(might_be_dice) {
                    formula.names_as_dice = parse(&accepted::respelt(&accepted::with_counts(text))).ok().map(Box::new);
                }
                Ok(formula)
            }
            Err(problem) => parse(&accepted::respelt(&accepted::with_counts(text))).or(Err(problem)),
        }
    }

    /// For a formula that has an unknown name, such as the `L` of `4d6-L`: what it may mean instead.
    pub fn as_from_another_roller(&self, unknown: &str, place: &Place) -> Option<Problem> {
        let mut offers = offers(&self.typed, place, Names::Any);
        offers.retain(|meaning| {
            let formula = Self::parse_accepting(&meaning.spelling, place, Names::Any);
            formula.is_ok_and(|formula| formula.as_meant(|_| false).names.iter().all(|name| name != unknown))
        });
        offering(&self.typed, &offers).map(|problem| problem.at(place))
    }

    /// A warning for each part that probably does not mean what it says here.
    pub fn doubts(&self, budget: &mut Budget) -> Vec<Problem> {
        self.doubts_with(self.only_value(budget))
    }

    /// `doubts`, for a formula whose odds are known.
    pub fn doubts_given(&self, odds: &Distribution) -> Vec<Problem> {
        self.doubts_with(lone_value(odds).filter(|_| self.expr.has_dice()))
    }

    fn doubts_with(&self, only_value: Option<i64>) -> Vec<Problem> {
        let mut doubts = Vec::from_iter(self.range_read_as_a_sum());
        for habit in doubtful::HABITS.iter().chain(doubtful::ARITHMETIC.iter()) {
            if let Some((part, mut meanings)) = habit.rewrite(&self.typed) {
                let mut present = meanings.remove(0);
                if let Some(value) = only_value {
                    present.words += &format!(", so the formula is always {value}");
                    present.spelling = value.to_string();
                }
                doubts.push(doubt(&part, &present, &meanings));
            }
        }
        doubts.extend(self.remark_meant_as_a_rule());
        doubts.extend(self.one_roll_written_twice());
        if let Some(value) = only_value.filter(|_| doubts.is_empty()) {
            let counting = doubtful::COUNTING.rewrite(&self.typed).map_or(Vec::new(), |(_, meanings)| meanings);
            let present = Meaning::new(format!("{value}, whatever the dice show"), value.to_string());
            doubts.push(doubt(self.typed.trim(), &present, &counting));
        }
        doubts
    }

    fn remark_meant_as_a_rule(&self) -> Option<Problem> {
        let remark = remarks::unheeded(&self.typed)?;
        let mut meant = offers(&self.typed, &Place::whole("", &self.typed), Names::Any);
        for meaning in meant.iter_mut().filter(|meaning| meaning.words.is_empty()) {
            meaning.words = "what it says".into();
        }
        let mut remedy = Vec::from_iter(meant.iter().map(offer));
        if remedy.is_empty() {
            remedy.push("only notation acts on dice: `4d6dl1` drops, `2d6ro1` rerolls and `2d6!` explodes".into());
        }
        remedy.push(keep(&accepted::respelt(&self.typed)));
        let cause = format!("`{}` is read as a remark, and changes nothing", remark.typed);
        Some(Problem::new(cause, remedy.join("\n")).into_warning())
    }

    /// Older games write 3d6 as "3-18", which here is a subtraction.
    fn range_read_as_a_sum(&self) -> Option<Problem> {
        let Expr::Binary(Binary::Subtract, sides) = &self.expr else { return None };
        let [Expr::Number(low), Expr::Number(high)] = **sides else { return None };
        if low >= high {
            return None;
        }
        let cause = format!("`{low}-{high}` is read as a subtraction, which makes {}", low - high);
        let remedy = format!(
            "for a random number write dice, such as `3d6` or `d{{{low}..{high}}}`; to try each value, put the range \
             under [sweep]\n{}",
            keep(&(low - high).to_string())
        );
        Some(Problem::new(cause, remedy).into_warning())
    }

    /// The value of a formula whose dice make no difference.
    fn only_value(&self, budget: &mut Budget) -> Option<i64> {
        if self.expr.has_names() {
            return None;
        }
        let expr = Binder::plainly(&self.expr, 0).ok().filter(Expr::has_dice)?;
        budget.set_aside([1]).ok()?;
        let mut own = Budget::new(STEPS_FOR_A_DOUBT);
        let odds = expr.distribution(&mut own);
        if budget.spend([own.done() as usize]).is_err() {
            *budget = Budget::new(0);
        }
        lone_value(&odds.ok()?)
    }
}

fn lone_value(odds: &Distribution) -> Option<i64> {
    if let [(value, _)] = odds.outcomes() { Some(*value) } else { None }
}

/// `Formula::doubts`, for a measure, which has no dice.
pub fn doubts_about_arithmetic(text: &str) -> Vec<Problem> {
    let found = doubtful::ARITHMETIC.iter().filter_map(|habit| habit.rewrite(text));
    found.map(|(part, meanings)| doubt(&part, &meanings[0], &meanings[1..])).collect()
}

fn keep(spelling: &str) -> String {
    format!("to keep it as it is, without this warning, write `{spelling}`")
}

fn doubt(part: &str, present: &Meaning, others: &[Meaning]) -> Problem {
    let remedy: Vec<_> = others.iter().map(offer).chain([keep(&present.spelling)]).collect();
    Problem::new(format!("`{part}` is read as {}", present.words), remedy.join("\n")).into_warning()
}

fn refusal(text: &str, place: &Place, known: Names) -> Option<Problem> {
    let remedy = "`spellodds odds` and the page's Dice run it as it is; in a formula, `each(6, 4d6kh3)` is six separate \
                  rolls, `nth(4d6, 2)` is the second highest die, and `3d6!` explodes up to 20 times";
    let of_anydice = Formula::is_in_anydice_notation(text).then(|| Problem::new("this is AnyDice's notation", remedy));
    of_anydice.or_else(|| offering(text, &offers(text, place, known))).map(|problem| problem.at(place))
}

fn offering(text: &str, offers: &[Meaning]) -> Option<Problem> {
    let cause = match offers.len() {
        0 => return None,
        1 => format!("`{}` is written in another way here", text.trim()),
        _ => format!("`{}` could mean more than one thing", text.trim()),
    };
    Some(Problem::new(cause, offers.iter().map(offer).collect::<Vec<_>>().join("\n")))
}

/// Rewrites one habit after another, and keeps each whole formula that can then be read.
fn offers(text: &str, place: &Place, known: Names) -> Vec<Meaning> {
    if text.len() > limits::FORMULA_CHARACTERS || Formula::is_in_anydice_notation(text) {
        return Vec::new();
    }
    let whole = remarks::unheeded(text).map_or(text.into(), |remark| remark.spelt_out);
    let mut open = vec![Meaning::new("", accepted::respelt(&whole))];
    let mut offers = Vec::<Meaning>::new();
    for _ in 0..MOST_HABITS {
        for earlier in std::mem::take(&mut open).into_iter().take(MOST_OFFERS) {
            let Some((_, meanings)) = refused::HABITS.iter().find_map(|habit| habit.rewrite(&earlier.spelling)) else {
                continue;
            };
            for Meaning { words, spelling } in meanings {
                let words: Vec<&str> =
                    [&*earlier.words, &words].into_iter().filter(|words| !words.is_empty()).collect();
                let meaning = Meaning::new(words.join(", and "), accepted::respelt(&spelling));
                if Formula::parse_accepting(&meaning.spelling, place, known).is_err() {
                    open.push(meaning);
                } else if offers.iter().all(|known| known.spelling != meaning.spelling) {
                    offers.push(meaning);
                }
            }
        }
    }
    offers.truncate(MOST_OFFERS);
    offers
}
