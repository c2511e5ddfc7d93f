//! Where to part a word, so that a justified line is not loose.

use hypher::Lang;
use parley::Alignment;

use super::text::Words;

/// A line is left as it is unless it falls short by this many times the size of its type.
const LOOSE: f64 = 1.2;
const MOST_IN_A_ROW: usize = 2;
/// The paragraph is laid out again for each hyphen, so a huge one gets none.
const MOST_BYTES: usize = 5000;

/// `None` for a language whose rules are not built in.
pub fn rules_of(language: &str) -> Option<Lang> {
    Lang::from_iso(language.split('-').next()?.to_lowercase().as_bytes().try_into().ok()?)
}

/// The places at which the word that starts the text may be parted, from the last. Names and formulas stay whole.
fn partings(text: &str, rules: Lang) -> Vec<usize> {
    let word = text.split(' ').next().unwrap_or_default().trim_end_matches([',', '.', ';', ':', '!', '?', ')', '”']);
    if !word.chars().all(char::is_lowercase) {
        return Vec::new();
    }
    let mut ends = Vec::new();
    for syllable in hypher::hyphenate_bounded(word, rules, 3, 3) {
        ends.insert(0, ends.first().unwrap_or(&0) + syllable.len());
    }
    ends.into_iter().skip(1).collect()
}

/// Puts hyphens in, and gives their places in the order in which that was done.
pub fn hyphenate(words: &mut Words, width: f64, rules: Lang) -> Vec<usize> {
    let mut places = Vec::new();
    if words.text.len() > MOST_BYTES {
        return places;
    }
    let mut lines = words.lines(Some(width), Alignment::Start);
    let mut in_a_row = 0;
    let mut index = 0;
    while let [line, next, ..] = &lines[index..] {
        index += 1;
        let Some(font) = words.font_at(next.start) else { break };
        let room = width - line.stretch_of(&(0..usize::MAX)).map_or(0.0, |stretch| stretch.end);
        // Half a word is a poor last line.
        let is_the_last_word = !words.text[next.start..].trim_end().contains(' ');
        let may_part =
            line.text.ends_with(' ') && room > LOOSE * font.size && in_a_row < MOST_IN_A_ROW && !is_the_last_word;
        let fits = |end: &usize| font.width(&format!("n {}-", &next.text[..*end])) - font.width("n") < room - 0.1;
        let Some(end) = partings(&next.text, rules).into_iter().find(fits).filter(|_| may_part) else {
            in_a_row = 0;
            continue;
        };
        let at = next.start + end;
        let mut tried = words.clone();
        tried.insert(at, "-");
        let new_lines = tried.lines(Some(width), Alignment::Start);
        if new_lines.get(index).is_some_and(|line| line.start == at + 1) {
            (*words, lines) = (tried, new_lines);
            places.push(at);
            in_a_row += 1;
        }
    }
    places
}
