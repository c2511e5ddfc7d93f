//! From a file's bytes to text that a TOML parser takes, and help for text that it does not.

use toml_parser::lexer::TokenKind;

use crate::limits;
use crate::problem::{Place, Problem, Result};
use crate::rules::SYSTEMS;
use crate::words::{grouped, nearest, shorten};

#[derive(Clone, Copy)]
pub enum FileKind {
    Scenario,
    Spreadsheet,
    Article,
}

pub fn decode(name: &str, bytes: &[u8], kind: FileKind) -> Result<String> {
    let (how_to_save, if_too_long) = match kind {
        FileKind::Scenario => (
            "save it as plain text in UTF-8 (in TextEdit, choose Format > Make Plain Text first)",
            "split it into smaller scenarios, or use a sweep",
        ),
        FileKind::Article => ("save it as plain text in UTF-8", "split it into shorter articles"),
        FileKind::Spreadsheet => {
            ("save it as CSV in UTF-8 (in Excel, choose the type \"CSV UTF-8\")", "split it into smaller sheets")
        }
    };
    let refuse = |cause: &str, remedy: &str| Err(Problem::new(cause, remedy).about(name));
    // An article may have its pictures in it.
    let most = if let FileKind::Article = kind { limits::PICTURE_BYTES } else { limits::FILE_BYTES };
    if bytes.len() > most {
        let cause = format!("the file passes the limit of {} bytes", grouped(most));
        return refuse(&cause, if_too_long);
    } else if bytes.starts_with(br"{\rtf") {
        return refuse("this is a rich text (RTF) file", how_to_save);
    } else if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        return refuse("this is a Word or other office file", how_to_save);
    }
    let (text, _, has_errors) = encoding_rs::UTF_8.decode(bytes);
    match text.find(|c| c == '\0' || (has_errors && c == char::REPLACEMENT_CHARACTER)) {
        Some(start) => Err(Problem::new("the file's encoding is not UTF-8", how_to_save)
            .at(&Place::whole(name, &text).at(start..start + 1))),
        None => Ok(text.into_owned()),
    }
}

/// Whether some line comes near to `system = "chant"`. That marks a scenario, even one that cannot be read.
pub fn names_a_system(bytes: &[u8]) -> bool {
    let systems = Vec::from_iter(SYSTEMS.iter().map(|system| system.name));
    let is_near = |text: &str, options: &[&str]| {
        let word = text.split(|c: char| !c.is_alphanumeric()).find(|word| !word.is_empty());
        word.is_some_and(|word| nearest(word, options).is_some())
    };
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    let mut pairs = text.split(['\n', '\r']).filter_map(|line| line.split_once(['=', ':']));
    pairs.any(|(key, value)| is_near(key, &["system"]) && is_near(value, &systems))
}

/// Mends slips that have only one meaning. Every byte keeps its position, so places hold for the text as typed.
pub fn forgive(text: &str) -> String {
    let mut mended = text.to_owned();
    for token in toml_parser::Source::new(text).lex().filter(|token| token.kind() == TokenKind::Atom) {
        let span = token.span().start()..token.span().end();
        let word = text[span.clone()].replace('\u{a0}', "  ");
        mended.replace_range(span, &word);
    }
    let tokens = toml_parser::Source::new(&mended).lex().into_vec();
    let words: Vec<_> = tokens.iter().filter(|token| token.kind() != TokenKind::Whitespace).collect();
    let mut start = 0;
    for run in words.chunk_by(|a, b| a.kind() == TokenKind::Atom && b.kind() == TokenKind::Atom) {
        let kind_at = |index: usize| words.get(index).map(|token| token.kind());
        let before = kind_at(usize::wrapping_sub(start, 1));
        let after = kind_at(start + run.len());
        start += run.len();
        if run[0].kind() != TokenKind::Atom {
            continue;
        }
        let span = run[0].span().start()..run[run.len() - 1].span().end();
        let is_key = before != Some(TokenKind::Equals) && matches!(after, Some(TokenKind::Equals | TokenKind::Dot));
        let lower = mended[span.clone()].to_ascii_lowercase();
        if is_key {
            let joined = mended[span.clone()].replace([' ', '\t'], "_");
            mended.replace_range(span, &joined);
        } else if lower == "true" || lower == "false" {
            mended.replace_range(span, &lower);
        }
    }
    mended
}

/// The cause and the remedy for a value that has no quotes and is not a plain number.
fn about_bare_value(value: &str) -> (String, String) {
    let words: Vec<_> = value.split_whitespace().collect();
    if value.contains("//") || value.contains(';') {
        (format!("`{value}` is more than a value"), "give one key to a line, and start a comment with `#`".into())
    } else if words.len() > 1 && words.iter().all(|word| word.parse::<f64>().is_ok()) {
        let remedy = format!("for a list write [{}], and for one number leave out the spaces", words.join(", "));
        (format!("`{value}` has spaces between its numbers"), remedy)
    } else {
        (format!("`{value}` needs quotes"), format!("write \"{value}\"; only plain numbers, true and false go without"))
    }
}

/// Says in the user's terms why the parser stopped at `place`.
pub fn diagnose(error: &toml::de::Error, file: &Place) -> Problem {
    let text = file.text();
    let place = file.at(error.span().unwrap_or_default());
    let line_start = text[..place.start()].rfind('\n').map_or(0, |newline| newline + 1);
    let line = text[line_start..].lines().next().unwrap_or_default();
    let (before, rest) = text[line_start..].split_at(place.start() - line_start);
    let message = error.message();
    let is_curly = |c| matches!(c, '“' | '”' | '„' | '‘' | '’' | '«' | '»');
    let is_unclosed = |text: &str| text.matches('"').count() % 2 == 1;
    if let Some(column) = line.find(is_curly).filter(|&column| is_unclosed(line) || !is_unclosed(&line[..column])) {
        let remedy = "type straight quotes (\") in their place, and turn off smart quotes in your editor";
        return Problem::new("curly quotes do not mark text", remedy)
            .at(&file.at(line_start + column..line_start + column + 1));
    }
    let opener = before.rfind(['=', '[', ',']).filter(|_| before.contains('=') || !line.trim_start().starts_with('['));
    let value_start = opener.map(|opener| line_start + opener + 1).filter(|_| !rest.starts_with('='));
    let value = value_start.map(|start| {
        let in_list = text[line_start..start].contains(['[', '{']) || !before.contains('=');
        let end = |c| matches!(c, '\n' | '#') || (in_list && matches!(c, ',' | ']' | '}'));
        text[start..].split(end).next().unwrap_or_default().trim()
    });
    let whole_value = line.split_once('=').map(|(_, value)| value.split('#').next().unwrap_or_default().trim());
    let is_bare = |value: &&str| !value.is_empty() && !value.contains(['"', '\'', '=', '[', '{']);
    let (cause, remedy) = if line.trim_start().starts_with("```") {
        ("this line of backticks came with a pasted example".into(), "remove it, and the one at the end".into())
    } else if message.contains("carriage return") {
        ("the lines end in bare carriage returns".into(), "save the file with Unix or Windows line ends".into())
    } else if message.contains("duplicate") {
        let remedy = "keep one of them; for several casters, targets or variants, head each with double brackets";
        (format!("`{}` is given twice", shorten(place.text(), 40)), remedy.into())
    } else if let Some(value) = whole_value.filter(is_bare).filter(|_| before.contains('=')).or(value.filter(is_bare)) {
        about_bare_value(&shorten(value, 60))
    } else if whole_value == Some("") {
        ("this key has no value".into(), "give one after the `=`, on the same line, or remove the line".into())
    } else if is_unclosed(line) {
        (
            "a quote is opened and not closed".into(),
            r#"end the text with " on the same line; put """ before and after text of several lines"#.into(),
        )
    } else if message.contains("escape") {
        ("a backslash in double quotes is special".into(), "double it, or put the text in 'single quotes'".into())
    } else if message.contains("unquoted key") && line.contains('=') {
        ("this key has a character that needs quotes".into(), "put the key in straight quotes".into())
    } else {
        let remedy =
            "each line is `key = value`, a `[table]` heading or a `# comment`; commas part the entries of a list";
        (format!("the file cannot be read here: {message}"), remedy.into())
    };
    Problem::new(cause, remedy).at(&place)
}
