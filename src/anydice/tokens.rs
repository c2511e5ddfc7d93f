//! A program's text as words, numbers and signs.

use std::ops::Range;

use crate::problem::{Place, Problem, Result};

const SIGNS: [&str; 24] = [
    "!=", "<=", ">=", "+", "-", "*", "/", "^", "@", "|", "&", "!", "#", "<", ">", "=", "(", ")", "{", "}", "[", "]",
    ",", ":",
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Number,
    /// In capitals.
    Variable,
    /// In small letters.
    Word,
    Text,
    Sign,
    End,
}

#[derive(Clone)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub span: Range<usize>,
}

pub fn tokens(place: &Place) -> Result<Vec<Token<'_>>> {
    let whole = place.text();
    let mut tokens = Vec::new();
    let mut rest = whole.trim_start();
    while let Some(first) = rest.chars().next() {
        let start = whole.len() - rest.len();
        let refusal = |cause: String, remedy: &str| {
            Problem::new(cause, remedy.to_owned()).at(&place.at(start..start + first.len_utf8()))
        };
        let run_of = |is_its: fn(char) -> bool| rest.find(|letter| !is_its(letter)).unwrap_or(rest.len());
        let closed = |what: &str| {
            let unclosed = || refusal(format!("this {what} has no end"), &format!("end it with another `{first}`"));
            rest[1..].find(first).map(|end| end + 2).ok_or_else(unclosed)
        };
        let (kind, length) = match first {
            '0'..='9' => (Kind::Number, run_of(|letter| letter.is_ascii_digit())),
            'A'..='Z' | '_' => (Kind::Variable, run_of(|letter| letter.is_ascii_uppercase() || letter == '_')),
            'a'..='z' => (Kind::Word, run_of(|letter| letter.is_ascii_lowercase())),
            '"' => (Kind::Text, closed("text")?),
            '\\' => {
                rest = rest[closed("comment")?..].trim_start();
                continue;
            }
            '.' if let Some(after) = rest[1..].trim_start().strip_prefix('.') => (Kind::Sign, rest.len() - after.len()),
            '?' => (Kind::Sign, 1),
            _ => match SIGNS.iter().find(|sign| rest.starts_with(**sign)) {
                Some(sign) => (Kind::Sign, sign.len()),
                None => {
                    let remedy = "AnyDice has whole numbers, straight quotes, and comments between two `\\`";
                    return Err(refusal(format!("`{first}` cannot stand in an AnyDice program"), remedy));
                }
            },
        };
        tokens.push(Token {
            kind,
            text: if first == '.' { ".." } else { &rest[..length] },
            span: start..start + length,
        });
        rest = rest[length..].trim_start();
    }
    let end = tokens.last().map_or(0..0, |last| last.span.clone());
    tokens.push(Token { kind: Kind::End, text: "", span: end });
    Ok(tokens)
}
