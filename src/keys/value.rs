//! The values of keys, and how each kind is read from what people type.

use std::sync::Arc;

use super::Kind;
use crate::dice::Bounds;
use crate::formula::{Expr, Formula, Names};
use crate::game::Point;
use crate::limits;
use crate::problem::{Hint, Place, Problem, Result};
use crate::words::{fold, grouped, one_line, shorten, suggest};

/// A value, and where the user gave it.
#[derive(Debug, Clone)]
pub struct Setting {
    pub value: Value,
    pub place: Place,
}

/// Settings are equal if they mean the same, however and wherever they were typed.
impl PartialEq for Setting {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
}

#[derive(Debug, Clone, PartialEq)]
pub enum Value {
    Whole(i64),
    Number(f64),
    /// In percent.
    Chance(f64),
    Flag(bool),
    Text(String),
    Choice(&'static str),
    Formula(Arc<Formula>),
    Point(Point),
    List(Vec<Setting>),
    Record(Vec<(String, Setting)>),
}

impl Value {
    pub fn field(&self, name: &str) -> Option<&Setting> {
        let Self::Record(fields) = self else { return None };
        fields.iter().find(|(field, _)| field == name).map(|(_, setting)| setting)
    }

    pub fn as_text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    pub fn as_number(&self) -> Option<f64> {
        match self {
            Self::Whole(whole) => Some(*whole as f64),
            Self::Number(number) => Some(*number),
            Self::Formula(formula) => formula.literal().map(|whole| whole as f64),
            _ => None,
        }
    }

    /// One spelling for all the ways of typing the value. It seeds a cell's dice, so it must never change.
    pub fn canonical(&self) -> String {
        let all = |parts: Vec<String>| format!("[{}]", parts.join(","));
        match self {
            Self::Whole(whole) => whole.to_string(),
            Self::Number(number) => number.to_string(),
            Self::Chance(percent) => format!("{percent}%"),
            Self::Flag(flag) => flag.to_string(),
            Self::Text(text) => text.clone(),
            Self::Choice(choice) => (*choice).into(),
            Self::Formula(formula) => formula.to_string(),
            Self::Point([x, y]) => format!("[{x},{y}]"),
            Self::List(items) => all(items.iter().map(|item| item.value.canonical()).collect()),
            Self::Record(fields) => {
                all(fields.iter().map(|(name, s)| format!("{name}={}", s.value.canonical())).collect())
            }
        }
    }
}

/// A number as people type it: `12`, `12.0`, `1e6`, `1,000,000`, `−3`.
pub fn read_number(text: &str) -> Result<f64> {
    let text = text.trim().replace(['−', '–'], "-");
    let mut groups = text
        .split('.')
        .next()
        .unwrap_or_default()
        .trim_start_matches(['-', '+'])
        .split([',', '_', ' ', '\u{a0}', '\u{202f}']);
    let first = groups.next().unwrap_or_default();
    let rest: Vec<_> = groups.collect();
    let in_thousands =
        rest.is_empty() || (first.len() <= 3 && !first.starts_with('0') && rest.iter().all(|group| group.len() == 3));
    let plain = text.replace([',', '_', ' ', '\u{a0}', '\u{202f}'], "");
    match plain.parse::<f64>() {
        Ok(number) if number.is_finite() && in_thousands => Ok(number + 0.0),
        Ok(_) if !in_thousands => Err(Problem::new(
            format!("`{text}` is not clearly a number"),
            "write a fraction with a point, as in 1.5, and thousands as in 1500",
        )),
        _ => {
            let cause = format!("`{}` is not a number", shorten(&text, 40));
            Err(Problem::new(cause, "write one number in digits, such as 12").also(Hint::Sweep))
        }
    }
}

pub fn read_whole(text: &str, least: i64, most: i64) -> Result<i64> {
    let number = read_number(text)?;
    let text = text.trim();
    if text.strip_suffix(".000").is_some_and(|front| front.len() <= 3) && number != 0.0 {
        let remedy = format!("write {number} or {}, whichever you mean", number * 1000.0);
        Err(Problem::new(format!("`{text}` could be a count of ones or of thousands"), remedy))
    } else if number.fract() != 0.0 {
        Err(Problem::new(
            format!("{text} is not a whole number"),
            format!("write {} or {}", number.floor(), number.ceil()),
        ))
    } else if number < least as f64 {
        Err(Problem::new(format!("{text} is too low"), format!("use {} or more", grouped(least))))
    } else if number > most as f64 {
        Err(Problem::new(
            format!("{text} passes the limit of {}", grouped(most)),
            format!("use {} or less", grouped(most)),
        ))
    } else {
        // Past 2^53 a float has lost digits.
        Ok(text.parse().unwrap_or(number as i64))
    }
}

fn read_formula(text: &str, place: &Place, names: Names, least: i64) -> Result<Formula> {
    if read_number(text).is_ok() {
        return Ok(Formula::number(read_whole(text, least, limits::STATISTIC)?));
    }
    Formula::parse(text, place, names)
}

fn own_value(text: &str, place: &Place) -> Result<Value> {
    if let Ok(flag) = Kind::Flag.read_value(text, place) {
        return Ok(flag);
    }
    let as_whole = read_whole(text, -limits::STATISTIC, limits::STATISTIC).map(Value::Whole);
    if read_number(text).is_ok() {
        return as_whole;
    }
    let looks_like_dice = text.contains(['d', 'D', '(']) && text.contains(|c: char| c.is_ascii_digit());
    match Formula::parse(text, place, Names::Any) {
        // A lone word is text, such as a class or a school.
        Ok(formula) if !looks_like_dice && formula.expr == Expr::Name(0) && !text.contains('.') => {}
        Ok(formula) if formula.expr.has_dice() || formula.expr.has_names() => {
            return Ok(Value::Formula(formula.into()));
        }
        Err(problem) if looks_like_dice => return Err(problem),
        _ => {}
    }
    as_whole.map_err(|problem| problem.with_more_help("this key also takes `true`, `false`, or dice such as \"2d6\""))
}

/// A row's numbers, as in `..11`, `12..13`, `12-13`, `14` or `14+`.
pub fn read_range(text: &str) -> Result<Bounds> {
    let plain = text.trim().replace(['−', '–', '—'], "-").replace('…', "..").replace("...", "..").replace(" to ", "..");
    let dash = plain.match_indices('-').map(|(index, _)| index).find(|&index| index > 0);
    let (low, high) = match (plain.split_once(".."), dash) {
        (Some(ends), _) => ends,
        (None, Some(dash)) => (&plain[..dash], &plain[dash + 1..]),
        (None, None) => plain.strip_suffix('+').map_or((&*plain, &*plain), |low| (low, "")),
    };
    let end = |text: &str, open: i64| if text.trim().is_empty() { Some(open) } else { text.trim().parse().ok() };
    match (end(low, i64::MIN), end(high, i64::MAX)) {
        (Some(low), Some(high)) if high < low => {
            Err(Problem::new(format!("the range `{text}` runs backward"), format!("write \"{high}..{low}\"")))
        }
        (Some(low), Some(high)) if !plain.is_empty() => Ok(Bounds::new(low, high)),
        _ => {
            let remedy = "write it in quotes, as \"7\", \"4..6\", \"..3\" (up to 3) or \"18..\" (from 18)";
            Err(Problem::new(format!("`{}` is not a range", shorten(text, 40)), remedy))
        }
    }
}

fn unknown_choice(text: &str, choices: &[&str]) -> Problem {
    Problem::new(format!("unknown choice `{text}`"), suggest(text, choices.iter().copied()))
}

fn without_dice(mut formula: Formula) -> Result<Formula> {
    formula.names_as_dice = None;
    if formula.expr.has_dice() {
        return Err(Problem::new("this formula may not roll dice", "use only numbers and names in it"));
    }
    Ok(formula)
}

impl Kind {
    /// Reads a single value, whether it was typed in quotes or not.
    pub fn read(self, text: &str, place: &Place) -> Result<Setting> {
        let value =
            self.read_value(text, place).or_else(|problem| self.formula_for_a_number(text, place).ok_or(problem));
        Ok(Setting { value: value.map_err(|problem| problem.at(place))?, place: place.clone() })
    }

    /// Whether a system reads such a key as one number, which a formula may stand for.
    pub fn is_one_number(self) -> bool {
        matches!(self, Self::Whole { .. } | Self::Percent | Self::Number)
    }

    /// The formula must read some name, since plain arithmetic such as `8-12` is more likely a slip.
    fn formula_for_a_number(self, text: &str, place: &Place) -> Option<Value> {
        if !self.is_one_number() {
            return None;
        }
        let formula = without_dice(Formula::parse(text, place, Names::Own(&[])).ok()?).ok()?;
        (!formula.names.is_empty()).then(|| Value::Formula(formula.into()))
    }

    /// `read`, where no formula may stand for a number.
    pub fn read_value(self, text: &str, place: &Place) -> Result<Value> {
        let formula = |formula| Value::Formula(Arc::new(formula));
        let choice = |choices: &[&'static str]| choices.iter().copied().find(|choice| fold(choice) == fold(text));
        Ok(match self {
            Self::Whole { least, most } => Value::Whole(read_whole(text, least, most)?),
            Self::Percent => {
                let bare = text.trim().trim_end_matches('%');
                let number = read_number(bare)?;
                if number > 0.0 && number <= 1.0 && bare.contains('.') && !text.contains('%') {
                    let percent = (number * 100.0).round();
                    let remedy = format!("a skill is in percent: write {percent} or \"{percent}%\"");
                    return Err(Problem::new(format!("{bare} looks like a fraction"), remedy));
                }
                Value::Whole(read_whole(bare, 0, limits::STATISTIC)?)
            }
            Self::Number => match read_number(text)? {
                number if (0.0..=limits::STATISTIC as f64).contains(&number) => Value::Number(number),
                _ => {
                    let remedy = format!("use a number from 0 to the limit of {}", grouped(limits::STATISTIC));
                    return Err(Problem::new(format!("{text} is out of range"), remedy));
                }
            },
            Self::Flag => match choice(&["true", "yes", "false", "no"]) {
                Some(word) => Value::Flag(matches!(word, "true" | "yes")),
                None => return Err(Problem::new(format!("`{text}` is not a yes or a no"), "write true or false")),
            },
            Self::Text => match one_line(text) {
                line if line.is_empty() => {
                    return Err(Problem::new("this text is empty", "fill it in, or remove the key"));
                }
                line if line.chars().count() > limits::NAME_CHARACTERS => {
                    let cause = format!("this text passes the limit of {} characters", limits::NAME_CHARACTERS);
                    return Err(Problem::new(cause, "shorten it; longer text belongs in `notes`"));
                }
                line => Value::Text(line),
            },
            Self::Choice(choices, aliases) => {
                let alias = || aliases.iter().find(|(alias, _)| fold(alias) == fold(text)).map(|pair| pair.1);
                Value::Choice(choice(choices).or_else(alias).ok_or_else(|| unknown_choice(text, choices))?)
            }
            Self::Roll(names) => formula(read_formula(text, place, Names::Own(names), -limits::STATISTIC)?),
            Self::Sum(names) => {
                formula(without_dice(read_formula(text, place, Names::Own(names), -limits::STATISTIC)?)?)
            }
            Self::RolledStatistic => formula(read_formula(text, place, Names::Own(&[]), 0)?),
            Self::OpenFormula => formula(read_formula(text, place, Names::Any, -limits::STATISTIC)?),
            Self::OwnValue => own_value(text, place)?,
            Self::WordOrOwn(words) => match choice(words) {
                Some(word) => Value::Choice(word),
                None => own_value(text, place).map_err(|_| unknown_choice(text, words))?,
            },
            Self::TextOrWhole if read_number(text).is_ok() => own_value(text, place)?,
            Self::TextOrWhole => Self::Text.read_value(text, place)?,
            Self::WordOrSum(words, names) => match choice(words) {
                Some(word) => Value::Choice(word),
                None => formula(without_dice(read_formula(text, place, Names::Own(names), 0)?)?),
            },
            Self::ChanceOr(other) => match text.trim().strip_suffix('%').map(read_number) {
                Some(Ok(percent)) if percent > 0.0 && percent <= 100.0 => Value::Chance(percent),
                Some(Ok(_)) => return Err(Problem::new("no chance is that", "use more than 0%, and at most 100%")),
                _ => other.read_value(text, place)?,
            },
            Self::Point | Self::List { .. } | Self::Record(_) | Self::Formulas | Self::Lookups | Self::Ranges => {
                return Err(self.mismatch());
            }
        })
    }

    pub fn mismatch(self) -> Problem {
        Problem::new("this is the wrong kind of value", format!("it takes {}", self.describe()))
    }
}
