//! Typed quotes, dashes and dots, as a printer would set them.

use pulldown_cmark::{Event, LinkType, Tag, TagEnd};

use crate::report::figure::prose::Piece;

/// How far ahead the end of a quotation is looked for.
const LONGEST_QUOTATION: usize = 1000;

fn starts_a_word(before: char) -> bool {
    before.is_whitespace() || "([{—–-/“‘".contains(before)
}

/// Whether the next `quote` in these letters can only end a quotation.
fn is_closed_later(letters: &[char], quote: char) -> bool {
    let mut pairs = letters.windows(3).take(LONGEST_QUOTATION).take_while(|three| three[1] != '\n');
    let next = pairs.find(|three| three[1] == quote && !three[2].is_alphanumeric());
    next.is_some_and(|three| !starts_a_word(three[0]) && !three[0].is_numeric())
}

/// After a number, a quote that ends no quotation stands for inches or feet. A new line ends any quotation.
fn curl(letters: &mut [char]) {
    let mut open: Vec<char> = Vec::new();
    for index in 0..letters.len() {
        let before = index.checked_sub(1).map_or(' ', |index| letters[index]);
        let after = letters.get(index + 1).copied().unwrap_or(' ');
        let (quote, opening, closing, unit) = match letters[index] {
            '"' => ('"', '“', '”', '″'),
            '\'' => ('\'', '‘', '’', '′'),
            '\n' => {
                open.clear();
                continue;
            }
            _ => continue,
        };
        let is_apostrophe = quote == '\''
            && if starts_a_word(before) {
                after.is_numeric() && !is_closed_later(&letters[index..], quote)
            } else {
                after.is_alphabetic()
            };
        letters[index] = if is_apostrophe {
            closing
        } else if starts_a_word(before) && !after.is_whitespace() {
            open.push(quote);
            opening
        } else if before.is_numeric() && (!open.contains(&quote) || is_closed_later(&letters[index..], quote)) {
            unit
        } else {
            open.retain(|other| *other != quote);
            closing
        };
    }
}

pub fn punctuate(pieces: &mut [Piece]) {
    let mut texts = Vec::new();
    let mut letters = Vec::new();
    let mut is_literal = false;
    for piece in pieces {
        piece.inner_mut().into_iter().for_each(|inner| punctuate(inner));
        match piece {
            Piece::Markdown(Event::Text(text)) if !is_literal => {
                let start = letters.len();
                letters.extend(text.replace("---", "—").replace("--", "–").replace("...", "…").chars());
                texts.push((text, start..letters.len()));
            }
            Piece::Markdown(Event::Start(Tag::CodeBlock(_) | Tag::Link { link_type: LinkType::Autolink, .. })) => {
                is_literal = true;
            }
            Piece::Markdown(Event::End(TagEnd::Link)) => is_literal = false,
            Piece::Markdown(Event::End(_)) | Piece::Item(_) => {
                is_literal = false;
                letters.push('\n');
            }
            Piece::Markdown(Event::SoftBreak | Event::HardBreak) => letters.push(' '),
            Piece::Markdown(Event::Code(_)) | Piece::Mention(_) | Piece::Icon(_) => letters.push('x'),
            _ => {}
        }
    }
    letters.push('\n');
    curl(&mut letters);
    for (text, range) in texts {
        *text = String::from_iter(&letters[range]).into();
    }
}
