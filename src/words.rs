//! Small helpers for reading and writing words.

use std::fmt::Display;

/// For patterns that are written in this program.
pub fn pattern(text: &str) -> regex_lite::Regex {
    regex_lite::Regex::new(text).expect("the pattern is sound")
}

/// The form in which keys and choices are compared: lower case, with `_` between words.
pub fn fold(word: &str) -> String {
    word.to_lowercase().split(is_separator).filter(|part| !part.is_empty()).collect::<Vec<_>>().join("_")
}

/// Whether a character may stand between the words of a name.
pub fn is_separator(character: char) -> bool {
    character.is_whitespace() || matches!(character, '_' | '-' | '‐' | '‑' | '–')
}

/// The items between commas. A comma inside brackets belongs to its item.
pub fn comma_separated(text: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    let is_gap = move |character| {
        depth += i32::from(matches!(character, '(' | '{')) - i32::from(matches!(character, ')' | '}'));
        character == ',' && depth <= 0
    };
    text.split(is_gap).map(str::trim).filter(|item| !item.is_empty())
}

/// The option that `typed` most likely misspells.
pub fn nearest<'a>(typed: &str, options: &[&'a str]) -> Option<&'a str> {
    let typed = fold(&shorten(typed, 80));
    let slack = (typed.chars().count() / 3).max(1);
    let mut nearest = None;
    let mut least = slack + 1;
    for &option in options {
        let folded = fold(&shorten(option, 80));
        let mut distance = strsim::damerau_levenshtein(&typed, &folded);
        let is_a_part = typed.len() > 2 && (folded.starts_with(&typed) || folded.ends_with(&typed));
        if is_a_part {
            distance = distance.min(slack);
        }
        if distance < least {
            nearest = Some(option);
            least = distance;
        }
    }
    nearest
}

/// The remedy for an unknown word: the nearest option, or else all of them.
pub fn suggest<'a>(typed: &str, options: impl IntoIterator<Item = &'a str>) -> String {
    let options: Vec<_> = options.into_iter().collect();
    match nearest(typed, &options) {
        Some(option) => format!("did you mean `{option}`?"),
        None if options.is_empty() => "there is none to choose from here, so remove it".into(),
        None => format!("use {}", list(options.iter().take(40).map(|o| format!("`{o}`")), "or")),
    }
}

/// "a, b and c".
pub fn list(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, [])) => last.clone(),
        Some((last, rest)) => format!("{} {conjunction} {last}", rest.join(", ")),
        None => String::new(),
    }
}

/// A whole number with commas between its thousands.
pub fn grouped(number: impl Display) -> String {
    let digits = number.to_string();
    let mut text = String::new();
    for (index, digit) in digits.chars().enumerate() {
        if (digits.len() - index).is_multiple_of(3) && text.ends_with(|c: char| c.is_ascii_digit()) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// "1 cell", "2,000 cells".
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = grouped(count);
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A label as it stands inside a sentence: "Level" loses its capital, and "MP left" and "Bishop Odo" keep it.
pub fn in_sentence(label: &str) -> String {
    let is_name =
        |word: &str| word.starts_with(char::is_uppercase) && word.chars().nth(1).is_some_and(char::is_lowercase);
    let has_a_name = label.split(' ').nth(1).is_some_and(is_name);
    let mut letters = label.chars();
    match (letters.next(), letters.clone().next()) {
        (Some(first), Some(second)) if !second.is_uppercase() && !has_a_name => {
            first.to_lowercase().chain(letters).collect()
        }
        _ => label.into(),
    }
}

pub fn shorten(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((cut, _)) => format!("{}…", &text[..cut]),
        None => text.to_owned(),
    }
}

/// Text on one line, without the control characters that terminals obey and XML forbids.
pub fn one_line(text: &str) -> String {
    text.split(|c: char| c.is_whitespace() || c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'))
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn folding_ignores_case_and_separators() {
        assert_eq!(fold(" Hedge  Wizard"), "hedge_wizard");
        assert_eq!(fold("STAFF-pow"), "staff_pow");
    }

    #[test]
    fn suggests_the_near_miss_or_lists_all() {
        assert_eq!(suggest("staf_pow", ["pow", "staff_pow"]), "did you mean `staff_pow`?");
        assert_eq!(suggest("zebra", ["pow", "mp"]), "use `pow` or `mp`");
    }

    #[test]
    fn groups_thousands() {
        assert_eq!([grouped(999), grouped(1000), grouped(-123_456)], ["999", "1,000", "-123,456"]);
    }
}
