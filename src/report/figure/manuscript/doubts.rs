//! What looks like markup that is not understood here. It is printed as typed, so the author must be told.

use std::ops::Range;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::mask::{GONE, Masked, TIMES};
use super::source::{Genre, Source};
use crate::words::pattern;

/// A pattern, the cause and the remedy.
const DOUBTS: [(&str, &str, &str); 7] = [
    (
        r"(?m)^[ \t]*(?:-{3,}(?: +-{3,})+|\+[=:]{3,}[=:+]*\+)[ \t]*\r?$",
        "this table is ruled with spaces, and is not read as a table",
        "convert the document with `pandoc -t gfm`, which puts `|` between the cells",
    ),
    (
        r"\$\$|\$[^\s$\d][^$\n]*[\\^_][^$\n]*\$|\$\\[^$\n]*\$",
        "mathematics is printed as it was typed",
        "write it as plain text, such as 1/6 or p^2^",
    ),
    (r"%%", "this comment has no end, so it is printed", "end it with `%%`"),
    (r"(?m)^:::", "this kind of block is printed as it was typed", "remove the colons; `>` starts a quotation"),
    (
        r"\]\{\.[\w-]+",
        "this style is printed as it was typed",
        "remove it; `{.underline}` and `{.mark}` are understood",
    ),
    (
        r"(?m)^[ \t]*\|?(?:[ \t]*:?-+:?[ \t]*\|)+[ \t]*:?-+:?",
        "this is not read as a table",
        "give it as many cells as the line above it has",
    ),
    (r"\[\^[^\]\s]+\]", "this footnote has no text", "add a line that starts with the same mark and a colon"),
];
/// The first few are looked for even in code, since an indented table passes for that.
const EVEN_IN_INDENTED_CODE: usize = 1;

static PATTERNS: LazyLock<Vec<Regex>> = LazyLock::new(|| DOUBTS.iter().map(|(text, ..)| pattern(text)).collect());
static SLIP: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)\{[^{}\n]*\.toml\s*:|\.toml\\?#"));
static BRACES: LazyLock<Regex> = LazyLock::new(|| pattern(&format!(r"\{{\{{[^{GONE}{TIMES}]")));

/// `range` is a stretch of plain text.
pub fn check_text(range: Range<usize>, masked: &Masked, source: &mut Source) {
    let first = |pattern: &Regex| {
        let found = pattern.find_iter(&masked.text[range.clone()]);
        let mut all = found.map(|found| range.start + found.start()..range.start + found.end());
        all.find(|found| masked.is_live(found.start) && !masked.text[..found.start].ends_with("\\{"))
    };
    for ((_, cause, remedy), pattern) in DOUBTS.iter().zip(&*PATTERNS).skip(EVEN_IN_INDENTED_CODE) {
        first(pattern).into_iter().for_each(|found| source.warn(found, *cause, remedy));
    }
    if source.genre == Genre::Notes {
        return;
    }
    if let Some(found) = first(&SLIP) {
        let remedy = "write a number as `{{crypt.toml: cleared, level=4}}` and a figure as \
                      `![Caption](crypt.toml#table)`; to print this as it is, put it between backticks";
        source.refuse(found, "this reference is not complete", remedy);
    } else if let Some(found) = first(&BRACES) {
        let remedy = "remove them, or cite a number as `{{crypt.toml: cleared, level=4}}`; `>` sets a note apart";
        source.warn(found, "these braces name no scenario, so they are printed as they were typed", remedy);
    }
}

/// `range` is a whole paragraph, heading or indented block.
pub fn check_block(range: Range<usize>, masked: &Masked, source: &mut Source) {
    let (_, cause, remedy) = DOUBTS[0];
    if let Some(found) = PATTERNS[0].find(&masked.text[range.clone()]) {
        source.warn(range.start + found.start()..range.start + found.end(), cause, remedy);
    }
}
