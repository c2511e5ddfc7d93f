//! Hides from the Markdown parser whatever it would misread, and marks what it does not know.
//! Each mask has as many bytes as it covers, so that every place stays true.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::LazyLock;

use pulldown_cmark::{Event, Options, Parser, Tag};
use regex_lite::{Captures, Regex};

use super::source::{Genre, Source};
use crate::scenario::Word;
use crate::words::pattern;

/// Stands for the `*` of `2*X*3`.
pub const TIMES: char = '\u{1}';
/// Stands for nothing.
pub const GONE: char = '\u{2}';
/// Each of these opens something, which `CLOSE` ends.
pub const HIGHLIGHT: char = '\u{3}';
pub const UNDERLINE: char = '\u{4}';
pub const FOOTNOTE: char = '\u{5}';
pub const CLOSE: char = '\u{6}';

pub static CITATION: LazyLock<Regex> = LazyLock::new(|| pattern(r"\{\{((?:[^{}\n]|\r?\n[ \t>]*[^\s{}])*)\}\}"));
/// The Homebrewery has double braces too, but they name no file.
static NAMES_A_FILE: LazyLock<Regex> = LazyLock::new(|| pattern(r#"(?i)\.toml|^[^:,]*\w\.[a-z]+["'”]?\s*:"#));
static COMMENT: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?s)<!--.*?-->|%%.*?%%"));
static STYLE_SHEET: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?is)<style\b.*?</style>"));
/// What Markdown would not take for an address, because of its spaces.
static SPACED_ADDRESS: LazyLock<Regex> = LazyLock::new(|| {
    let part = r#"(?:[^"()\n]|\([^"()\n]*\))*"#;
    pattern(&format!(r#"(?i)\]\(([^<"()\n]{part}\.(?:toml|anydice|png|jpe?g){part})\)"#))
});
/// A figure that was typed in a word processor, whose exporter then escaped it.
static ESCAPED_FIGURE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i)(\\?!\\?\[)(?:[^\[\]\n]|\n[^\n\[\]])*?(\\\]\\?\()[^)]*\.(?:toml|anydice)\\?#"));
static ESCAPED_MENTION: LazyLock<Regex> = LazyLock::new(|| pattern(r"\\\[\\\]\(\\?#"));
static HIGHLIGHTED: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?m)(?:^|[^\w=)])(==)[^\s=](?:[^\n]*?[^\s=])??(==)"));
static PANDOC_SPAN: LazyLock<Regex> = LazyLock::new(|| pattern(r"(\[)[^\[\]]*(\]\{\.(underline|mark)\})"));
static INLINE_NOTE: LazyLock<Regex> = LazyLock::new(|| pattern(r"(\^\[)(?:[^\[\]\n]|\[[^\[\]\n]*\])+(\])"));
/// Obsidian's name for a paragraph.
static BLOCK_ID: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?m)[ \t]\^[A-Za-z0-9-]{5,}[ \t]*\r?$"));
static HEADING_ID: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?m)^#+ [^\n]*?([ \t]\{(?:#([^\s{}]+)|\.[a-z]|-)[^{}\n]*\})[ \t]*\r?$"));

pub fn options(genre: Genre) -> Options {
    let common =
        Options::ENABLE_TABLES | Options::ENABLE_FOOTNOTES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_TASKLISTS;
    // In a scenario's notes, `[[table]]` is more likely to be TOML.
    if genre == Genre::Article { common | Options::ENABLE_WIKILINKS } else { common }
}

#[derive(Default)]
pub struct Masked {
    /// In it, a citation is its number between `{{` and `}}`.
    pub text: String,
    /// What is inside each `{{…}}`.
    pub citations: Vec<Word>,
    /// Each by the place at which its link ends.
    pub addresses: HashMap<usize, Word>,
    /// The names that headings are given, by the places at which the headings start.
    pub heading_ids: HashMap<usize, String>,
    code: Vec<Range<usize>>,
}

impl Masked {
    /// The first `skipped` bytes are left out.
    pub fn of(source: &mut Source, skipped: usize) -> Self {
        let is_unwanted =
            |c: char| (c.is_control() && !matches!(c, '\n' | '\r' | '\t')) || matches!(c, '\u{fffe}' | '\u{ffff}');
        let text = source.text.chars().map(|c| if is_unwanted(c) { " ".repeat(c.len_utf8()) } else { c.into() });
        let mut masked = Self { text: text.collect(), ..Self::default() };
        masked.hide(0..skipped);
        let is_code = |event: &Event| matches!(event, Event::Code(_) | Event::Start(Tag::CodeBlock(_)));
        let events = Parser::new_ext(&masked.text, options(source.genre)).into_offset_iter();
        masked.code = events.filter(|(event, _)| is_code(event)).map(|(_, range)| range).collect();

        masked.each(&COMMENT, |masked, parts| masked.hide(parts[0].clone()));
        masked.each(&STYLE_SHEET, |masked, parts| {
            source.warn(
                parts[0].clone(),
                "this style sheet is left out",
                "remove it; `--paper` sets the size of a page",
            );
            masked.hide(parts[0].clone());
        });
        if source.genre == Genre::Article {
            masked.each(&CITATION, |masked, parts| masked.cite(source, parts[1].clone()));
            masked.each(&ESCAPED_FIGURE, |masked, parts| {
                masked.end_with(parts[1].clone(), "![");
                masked.end_with(parts[2].clone(), "](");
            });
            masked.each(&ESCAPED_MENTION, |masked, parts| masked.end_with(parts[0].clone(), "[](#"));
        }
        masked.each(&SPACED_ADDRESS, |masked, parts| {
            masked.addresses.insert(parts[0].end, source.word(parts[1].clone()));
            masked.text.replace_range(parts[1].clone(), &"x".repeat(parts[1].len()));
        });
        masked.each(&HIGHLIGHTED, |masked, parts| masked.enclose(parts, HIGHLIGHT));
        masked.each(&INLINE_NOTE, |masked, parts| masked.enclose(parts, FOOTNOTE));
        masked.each(&PANDOC_SPAN, |masked, parts| {
            masked.enclose(parts, if &source.text[parts[3].clone()] == "mark" { HIGHLIGHT } else { UNDERLINE });
        });
        masked.each(&BLOCK_ID, |masked, parts| masked.end_with(parts[0].clone(), ""));
        masked.each(&HEADING_ID, |masked, parts| {
            masked.heading_ids.insert(parts[0].start, source.text[parts[2].clone()].into());
            masked.end_with(parts[1].clone(), "");
        });
        masked.text = masked.text.split_inclusive("\n\n").map(with_products_masked).collect();
        masked
    }

    /// Whether the place is neither in code nor after a backslash.
    pub fn is_live(&self, at: usize) -> bool {
        let last_code = self.code[..self.code.partition_point(|range| range.start <= at)].last();
        !self.text[..at].ends_with('\\') && last_code.is_none_or(|range| range.end <= at)
    }

    /// Gives the ranges of each live match and its groups. A group that took no part is empty.
    fn each(&mut self, pattern: &Regex, mut act: impl FnMut(&mut Self, &[Range<usize>])) {
        let ranges = |found: Captures| Vec::from_iter(found.iter().map(|part| part.map_or(0..0, |part| part.range())));
        let mut from = 0;
        while let Some(parts) = pattern.captures_at(&self.text, from).map(ranges) {
            if self.is_live(parts[0].start) {
                act(self, &parts);
                from = parts[0].end;
            } else {
                from = self.text.ceil_char_boundary(parts[0].start + 1);
            }
        }
    }

    /// Puts `ending` at the end of the range, and nothing before it.
    fn end_with(&mut self, range: Range<usize>, ending: &str) {
        self.text.replace_range(range.clone(), &(GONE.to_string().repeat(range.len() - ending.len()) + ending));
    }

    fn enclose(&mut self, parts: &[Range<usize>], opening: char) {
        self.end_with(parts[1].clone(), &opening.to_string());
        self.end_with(parts[2].clone(), &CLOSE.to_string());
    }

    /// Whole lines become blank. Within a line, spaces would mean something to Markdown.
    fn hide(&mut self, range: Range<usize>) {
        let is_alone = self.text[..range.start].trim_end_matches([' ', '\t']).ends_with('\n') || range.start == 0;
        let rest = self.text[range.end..].trim_start_matches([' ', '\t']);
        if is_alone && (rest.starts_with(['\r', '\n']) || rest.is_empty() || self.text[range.clone()].ends_with('\n')) {
            self.text.replace_range(range.clone(), &"\n".repeat(range.len()));
        } else {
            self.end_with(range, "");
        }
    }

    fn cite(&mut self, source: &Source, inside: Range<usize>) {
        if NAMES_A_FILE.is_match(&self.text[inside.clone()]) {
            let number = format!("{TIMES}{}", self.citations.len());
            // One that is too short for its number is a mistake anyway.
            self.end_with(inside.clone(), &number[..number.len().min(inside.len())]);
            self.citations.push(source.word(inside));
        }
    }
}

/// A `*` between two words is a times sign, unless it ends emphasis, as in `*spell*s`.
fn with_products_masked(paragraph: &str) -> String {
    let letters = Vec::from_iter(paragraph.chars());
    let at = |index: usize| letters.get(index).copied().unwrap_or(' ');
    let before = |index: usize| at(index.wrapping_sub(1));
    let is_wordy = |letter: char| letter.is_alphanumeric() || letter == '_';
    let is_lone = |&index: &usize| at(index) == '*' && before(index) != '*' && at(index + 1) != '*';
    let stars = Vec::from_iter((0..letters.len()).filter(is_lone));
    let is_between = |index: usize| {
        (is_wordy(before(index)) || before(index) == ')') && (is_wordy(at(index + 1)) || at(index + 1) == '(')
    };
    let is_a_closer = |index: usize| !before(index).is_whitespace() && !is_wordy(at(index + 1));

    let mut masked = letters.clone();
    let mut is_open = false;
    for (place, &index) in stars.iter().enumerate() {
        if !is_between(index) {
            is_open = !is_a_closer(index) && !at(index + 1).is_whitespace();
            continue;
        }
        let next_plain = stars[place + 1..].iter().take(20).find(|&&later| !is_between(later));
        let is_closed_later = next_plain.is_some_and(|&later| is_a_closer(later));
        if is_open && !is_closed_later && before(index).is_alphabetic() && at(index + 1).is_lowercase() {
            is_open = false;
        } else {
            masked[index] = TIMES;
        }
    }
    masked.into_iter().collect()
}
