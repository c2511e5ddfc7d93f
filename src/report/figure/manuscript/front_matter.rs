//! The `key: value` lines between two rows of dashes, with which many editors start a file.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::source::Source;
use crate::words::{list, one_line, pattern};

static BLOCK: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"\A\s*---[ \t]*\r?\n([\w-][\w -]*:(?s:.*?))\n(?:---|\.\.\.)[ \t]*(?:\r?\n|\z)"));
/// A key, and the lines that belong to it.
static ENTRY: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?m)^([^\s:#-][^:\n]*):(.*(?:\r?\n[ \t-].*)*)"));
/// These are for the author's own filing.
const PRIVATE: [&str; 6] = ["tags", "aliases", "cssclasses", "created", "modified", "updated"];

#[derive(Default)]
pub struct FrontMatter {
    /// Its length in bytes.
    pub length: usize,
    pub title: Option<String>,
    pub subtitle: Option<String>,
    pub authors: Vec<String>,
    pub date: Option<String>,
    pub language: Option<String>,
}

fn unquoted(text: &str) -> String {
    let text = one_line(text.trim().trim_start_matches(['|', '>']));
    let inside = |quote: char| text.strip_prefix(quote)?.strip_suffix(quote);
    match (inside('"'), inside('\'')) {
        (Some(inner), _) => inner.replace("\\\"", "\""),
        (_, Some(inner)) => inner.replace("''", "'"),
        _ => text,
    }
}

/// One name, `[one, other]`, or a name on each line after a dash.
fn names(value: &str) -> Vec<String> {
    let names: Vec<&str> = match value.trim().strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
        Some(inner) => inner.split(',').collect(),
        None => value.lines().map(|line| line.trim().trim_start_matches("- ")).collect(),
    };
    names.into_iter().map(unquoted).filter(|name| !name.is_empty()).collect()
}

impl FrontMatter {
    pub fn read(source: &mut Source) -> Self {
        let Some(block) = BLOCK.captures(source.text) else { return Self::default() };
        let lines = block.get(1).expect("the pattern has this part");
        let mut matter = Self { length: block[0].len(), ..Self::default() };
        let mut unused = Vec::new();
        for entry in ENTRY.captures_iter(lines.as_str()) {
            let value = Some(unquoted(&entry[2])).filter(|value| !value.is_empty());
            match entry[1].trim().to_lowercase().as_str() {
                "title" => matter.title = value,
                "subtitle" => matter.subtitle = value,
                "author" | "authors" => matter.authors = names(&entry[2]),
                "date" => matter.date = value,
                "lang" | "language" => matter.language = value,
                key if PRIVATE.contains(&key) => {}
                key => unused.push(format!("`{key}`")),
            }
        }
        if !unused.is_empty() {
            let cause = format!("nothing is made of {} in the front matter", list(unused.iter().take(8), "or"));
            source.warn(lines.range(), cause, "only `title`, `subtitle`, `author`, `date` and `lang` are used");
        }
        let is_a_tag = |tag: &String| pattern(r"^[a-zA-Z]{2,3}(-\w+)*$").is_match(tag);
        if let Some(tag) = matter.language.take_if(|tag| !is_a_tag(tag)) {
            source.warn(lines.range(), format!("`{tag}` is not the code of a language"), "write such as `lang: fr`");
        }
        matter
    }

    /// What stands under the title.
    pub fn byline(&self) -> Vec<String> {
        let authors = (!self.authors.is_empty()).then(|| list(&self.authors, "and"));
        let credit = Vec::from_iter(authors.into_iter().chain(self.date.clone())).join(" · ");
        self.subtitle.clone().into_iter().chain((!credit.is_empty()).then_some(credit)).collect()
    }
}
