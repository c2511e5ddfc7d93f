//! Makes a draft of the parser's events, as the author meant them.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::LazyLock;

use pulldown_cmark::{CodeBlockKind, Event, LinkType, Parser, Tag, TagEnd, TextMergeWithOffset};
use regex_lite::Regex;

use super::doubts;
use super::draft::{Draft, Drafted, Passage};
use super::html::{self, Meaning};
use super::mask::{self, CLOSE, FOOTNOTE, GONE, HIGHLIGHT, Masked, TIMES, UNDERLINE};
use super::settings::{self, Settings, width_of};
use super::source::Source;
use crate::report::figure::prose::{Break, Marker, Piece, Style};
use crate::scenario::Word;
use crate::words::{capitalised, pattern, shorten};

/// What may stand within a text: a mask's mark, `^raised^`, `~lowered~`, or a break at the end of a line.
static INLINE: LazyLock<Regex> = LazyLock::new(|| {
    let marks = format!("[{HIGHLIGHT}{UNDERLINE}{FOOTNOTE}{CLOSE}]");
    pattern(&format!(r"{marks}|\^[[:alnum:]]+\^|~[[:alnum:]]+~|(?:^|\s)\\(?:new)?(?:page|column)(?:break)?\s*$"))
});
static CALLOUT: LazyLock<Regex> = LazyLock::new(|| pattern(r"^\[!([\w-]+)\][+-]?\s*"));
/// Lines that start alike with one of these are the lines of a stat block or of a table for dice, and not wrapped prose.
static LINE_OF_A_LIST: LazyLock<Regex> = LazyLock::new(|| pattern(r"^[\s>]*(?:\*\*|\d+[-–]\d+[.:)]?\s)"));
static WIKI_FIGURE: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)\.(?:toml|anydice|png|jpe?g|gif|webp|svg)\b"));
static CONTENTS_LINE: LazyLock<Regex> = LazyLock::new(|| pattern(r"\t\d+[*_]*\]\(#"));

const MOST_NESTED: usize = 8;

/// What a mask's mark has opened.
enum Opened {
    Style(Style),
    Footnote(Range<usize>),
}

pub struct Reader<'a, 'b> {
    source: &'a mut Source<'b>,
    masked: &'a Masked,
    drafted: Drafted,
    /// The body, and then each caption or footnote that is open within it.
    passages: Vec<Passage>,
    /// The tags that are open. Those that are not passed on are `None`.
    tags: Vec<Option<Tag<'static>>>,
    opened: Vec<Opened>,
    /// For each open list, the number that its last item was typed with and the one that it shows.
    numbers: Vec<Option<(u64, u64)>>,
    /// Text before this place has been taken already.
    taken_to: usize,
    last_cell_end: usize,
    is_in_callout_title: bool,
    used_labels: HashSet<String>,
}

impl<'a, 'b> Reader<'a, 'b> {
    pub fn read(source: &'a mut Source<'b>, masked: &'a Masked) -> Drafted {
        let parser = Parser::new_ext(&masked.text, mask::options(source.genre));
        let definitions =
            parser.reference_definitions().iter().map(|(label, own)| (label.to_lowercase(), own.span.clone()));
        let mut definitions = Vec::from_iter(definitions);
        let mut reader = Self {
            source,
            masked,
            drafted: Drafted::default(),
            passages: vec![Passage::default()],
            tags: Vec::new(),
            opened: Vec::new(),
            numbers: Vec::new(),
            taken_to: 0,
            last_cell_end: 0,
            is_in_callout_title: false,
            used_labels: HashSet::new(),
        };
        for (event, range) in TextMergeWithOffset::new(parser.into_offset_iter()) {
            reader.take(event.into_static(), range);
        }
        definitions
            .extend(reader.drafted.footnotes.iter().map(|(label, (_, range))| (format!("^{label}"), range.clone())));
        definitions.sort_by_key(|(_, range)| range.start);
        // `[//]: # (…)` is a comment.
        for (_, range) in
            definitions.into_iter().filter(|(label, _)| !reader.used_labels.contains(label) && label != "//")
        {
            let remedy = "put its mark in the text, or remove it; a `\\` before the `[` prints the line";
            reader.source.warn(range, "nothing refers to this, so it is not printed", remedy);
        }
        Drafted { body: reader.passages.remove(0).finish(), ..reader.drafted }
    }

    fn here(&mut self) -> &mut Passage {
        self.passages.last_mut().expect("the body is never closed")
    }

    fn pass_on(&mut self, event: Event<'static>) {
        self.here().add(Piece::Markdown(event));
    }

    fn is_in(&self, is_it: impl Fn(&Tag) -> bool) -> bool {
        self.tags.iter().flatten().any(is_it)
    }

    fn take(&mut self, event: Event<'static>, range: Range<usize>) {
        match event {
            Event::Start(_) if range.end <= self.taken_to => self.tags.push(None),
            Event::Start(tag) => {
                let kept = self.start(tag, range);
                self.tags.push(kept);
            }
            Event::End(_) => {
                if let Some(tag) = self.tags.pop().flatten() {
                    self.end(tag, range);
                }
            }
            _ if range.end <= self.taken_to => {}
            Event::Text(text) if self.is_in(|tag| matches!(tag, Tag::CodeBlock(_))) => self.here().text(&text),
            // The rest of a figure's braces.
            Event::Text(text) if range.start < self.taken_to => {
                self.text(text.split_once('}').map_or("", |(_, rest)| rest), self.taken_to..range.end);
            }
            Event::Text(text) => self.text(&text, range),
            Event::InlineHtml(html) => self.html(&html, range),
            Event::SoftBreak if self.is_in_callout_title => {
                self.is_in_callout_title = false;
                self.here().close(Style::Bold);
                self.pass_on(Event::HardBreak);
            }
            Event::SoftBreak => {
                let text = &self.masked.text;
                let lines =
                    [&text[text[..range.start].rfind('\n').map_or(0, |end| end + 1)..range.start], &text[range.end..]];
                let is_a_list = lines.iter().all(|line| LINE_OF_A_LIST.is_match(&line[..line.floor_char_boundary(40)]));
                self.pass_on(if is_a_list { Event::HardBreak } else { Event::SoftBreak });
            }
            Event::Rule => {
                doubts::check_block(range, self.masked, self.source);
                self.pass_on(Event::Rule);
            }
            Event::FootnoteReference(label) => self.mention_a_footnote(label.to_lowercase(), range),
            Event::TaskListMarker(is_ticked) => {
                let is_an_item = |draft: &&mut Draft| matches!(draft, Draft::Piece(Piece::Item(_)));
                if let Some(item) = self.here().drafts.iter_mut().rfind(is_an_item) {
                    *item = Draft::Piece(Piece::Item(Marker::Box { is_ticked }));
                }
            }
            other => self.pass_on(other),
        }
    }

    fn mention_a_footnote(&mut self, label: String, range: Range<usize>) {
        let is_in_one = self.opened.iter().any(|opened| matches!(opened, Opened::Footnote(_)));
        if is_in_one || self.is_in(|tag| matches!(tag, Tag::FootnoteDefinition(_))) {
            return self.source.warn(range, "a footnote within a footnote is left out", "move its mark to the text");
        }
        self.used_labels.insert(format!("^{label}"));
        self.here().drafts.push(Draft::Footnote { label });
    }

    /// Gives the tag whose end is to be heeded.
    fn start(&mut self, tag: Tag<'static>, range: Range<usize>) -> Option<Tag<'static>> {
        if matches!(tag, Tag::Paragraph | Tag::Heading { .. } | Tag::CodeBlock(CodeBlockKind::Indented)) {
            doubts::check_block(range.clone(), self.masked, self.source);
        }
        match &tag {
            Tag::Emphasis => self.here().open(Style::Italic),
            Tag::Strong => self.here().open(Style::Bold),
            Tag::Strikethrough => self.here().open(Style::Struck),
            Tag::Link { .. } => return self.link(tag, range),
            Tag::Image { link_type: LinkType::WikiLink { .. }, dest_url, .. } if !WIKI_FIGURE.is_match(dest_url) => {
                self.source.warn(
                    range,
                    "another note is not brought in, so only its name is printed",
                    "paste its text here",
                );
                return None;
            }
            Tag::Image { .. } if self.passages.len() > MOST_NESTED => {
                self.source.warn(
                    range,
                    "this picture is within too many others, so it is left out",
                    "give it a line of its own",
                );
                return None;
            }
            Tag::Image { .. } | Tag::FootnoteDefinition(_) => self.passages.push(Passage::default()),
            Tag::HtmlBlock => {
                self.pass_on(Event::Start(Tag::Paragraph));
                self.html(self.masked.text[range.clone()].trim_end(), range.clone());
                self.taken_to = range.end;
                return Some(Tag::Paragraph);
            }
            Tag::Item => {
                let marker = self.marker(&self.masked.text[range]);
                self.here().add(Piece::Item(marker));
            }
            Tag::List(_) => {
                self.numbers.push(None);
                self.pass_on(Event::Start(tag.clone()));
            }
            Tag::Heading { .. } => {
                self.pass_on(Event::Start(tag.clone()));
                let id = self.masked.heading_ids.get(&range.start).filter(|id| !id.is_empty());
                let id = id.cloned().unwrap_or_else(|| slug(&self.masked.text[range]));
                self.here().add(Piece::Anchor(id));
            }
            _ => self.pass_on(Event::Start(tag.clone())),
        }
        Some(tag)
    }

    /// An item keeps its own number, unless that is the same as the last, which is how Markdown asks to count on.
    fn marker(&mut self, item: &str) -> Marker {
        let digits = item.trim_start().split(['.', ')']).next().unwrap_or_default();
        let (Ok(typed), Some(last)) = (digits.parse::<u64>(), self.numbers.last_mut()) else { return Marker::Bullet };
        let shown = last.filter(|(before, _)| *before == typed).map_or(typed, |(_, shown)| shown + 1);
        *last = Some((typed, shown));
        Marker::Number(shown)
    }

    fn address(&mut self, typed: &str, label: &str, range: &Range<usize>) -> Word {
        self.used_labels.insert(label.to_lowercase());
        let plain = || Word { text: typed.replace(TIMES, "*"), place: self.source.place(range.clone()) };
        self.masked.addresses.get(&range.end).cloned().unwrap_or_else(plain)
    }

    fn link(&mut self, tag: Tag<'static>, range: Range<usize>) -> Option<Tag<'static>> {
        let Tag::Link { link_type, dest_url, title, id } = tag else { return None };
        let address = self.address(&dest_url, &id, &range);
        let typed = &self.masked.text[range.clone()];
        if address.text.contains(".toml#") || address.text.contains(".anydice#") {
            let remedy = "put `!` before the `[`, as in `![Caption](crypt.toml#table)`";
            self.source.refuse(range, "this is a link, where a figure is probably meant", remedy);
        } else if matches!(link_type, LinkType::WikiLink { .. }) {
            return None;
        } else if let Some(name) = address.text.strip_prefix('#').filter(|_| typed.starts_with("[]")) {
            self.drafted.mentions.push((name.into(), address.place.clone()));
            self.here().add(Piece::Mention(name.into()));
            return None;
        } else if CONTENTS_LINE.is_match(typed) {
            self.taken_to = range.end;
            let remedy = "remove it, and ask for the contents with `--contents`, or with Contents on the page";
            self.source.warn(
                range,
                "this line of contents has another program's page number, so it is left out",
                remedy,
            );
            return None;
        }
        let tag = Tag::Link { link_type, dest_url: address.text.into(), title, id };
        self.pass_on(Event::Start(tag.clone()));
        Some(tag)
    }

    fn end(&mut self, tag: Tag<'static>, range: Range<usize>) {
        match tag {
            Tag::Emphasis => self.here().close(Style::Italic),
            Tag::Strong => self.here().close(Style::Bold),
            Tag::Strikethrough => self.here().close(Style::Struck),
            Tag::Link { .. } => self.pass_on(Event::End(TagEnd::Link)),
            Tag::Image { link_type, dest_url, title, id } => {
                let address = self.address(&dest_url, &id, &range);
                self.end_figure(address, link_type, &title, range);
            }
            Tag::FootnoteDefinition(label) => {
                let text = self.end_passage();
                if self.drafted.footnotes.insert(label.to_lowercase(), (text, range.clone())).is_some() {
                    self.source.warn(
                        range,
                        "an earlier footnote has this mark too, and is not printed",
                        "give each its own",
                    );
                }
            }
            _ => self.end_block(tag.to_end(), range),
        }
    }

    fn end_block(&mut self, tag: TagEnd, range: Range<usize>) {
        while !self.opened.is_empty() {
            self.close();
        }
        self.is_in_callout_title = false;
        self.here().close_all();
        match tag {
            TagEnd::List(_) => drop(self.numbers.pop()),
            TagEnd::TableCell => self.last_cell_end = range.end.max(self.last_cell_end),
            TagEnd::TableRow => {
                let rest = self.last_cell_end.min(range.end)..range.end;
                if self.masked.text[rest.clone()]
                    .contains(|letter: char| !letter.is_whitespace() && !['|', GONE].contains(&letter))
                {
                    let remedy = "add a cell to the table's first two lines, or write a `|` in the text as `\\|`";
                    self.source.warn(rest, "this row has more cells than the table, so these are left out", remedy);
                }
            }
            _ => {}
        }
        self.pass_on(Event::End(tag));
    }

    fn end_passage(&mut self) -> Vec<Draft> {
        if self.passages.len() > 1 { self.passages.pop().map_or(Vec::new(), Passage::finish) } else { Vec::new() }
    }

    fn end_figure(&mut self, mut address: Word, link_type: LinkType, title: &str, range: Range<usize>) {
        let mut caption = self.end_passage();
        let mut settings = Settings::default();
        // In Obsidian's `![[map.png|300]]`, what follows the bar is a width or else a caption.
        if let LinkType::WikiLink { has_pothole } = link_type {
            let after_bar =
                self.masked.text[range.clone()].trim_end_matches(']').rsplit('|').next().unwrap_or_default();
            settings.width = width_of(after_bar.split('x').next().unwrap_or_default()).filter(|_| has_pothole);
            address.text = address.text.trim_end_matches('\\').into();
            if !has_pothole || settings.width.is_some() {
                caption.clear();
            }
        }
        if caption.is_empty() && !title.is_empty() {
            caption.push(Draft::Piece(Piece::Markdown(Event::Text(title.to_owned().into()))));
        }
        // The parser leaves the last bracket of `]]` out of the range.
        let end = range.end + usize::from(self.masked.text[range.end..].starts_with(']'));
        if let Some(braces) = settings::BRACES.captures(&self.masked.text[end..]) {
            let inside = braces.get(1).map_or(0..0, |inside| end + inside.start()..end + inside.end());
            settings.read(inside, self.source);
            self.taken_to = end + braces[0].len();
        }
        self.add_figure(address, settings, caption);
    }

    fn add_figure(&mut self, address: Word, settings: Settings, caption: Vec<Draft>) {
        let index = self.drafted.references.len();
        self.drafted.references.push((address, settings));
        self.here().drafts.push(Draft::Figure { index, caption });
    }

    fn html(&mut self, html: &str, range: Range<usize>) {
        if html::is_a_page_break(html) {
            return self.here().add(Piece::Break(Break::Page));
        }
        let html = &*html::without_figure_tags(html);
        let mut from = 0;
        for tag in html::TAG.find_iter(html) {
            let Some(meaning) = html::meaning_of(tag.as_str()) else { continue };
            self.html_as_text(&html[from..tag.start()], range.clone());
            from = tag.end();
            match meaning {
                Meaning::LineBreak => self.pass_on(Event::HardBreak),
                Meaning::Open(style) => self.here().open(style),
                Meaning::Close(style) => self.here().close(style),
                Meaning::Picture { address, caption, width } => {
                    let address = Word { text: address, place: self.source.place(range.clone()) };
                    let mut passage = Passage::default();
                    passage.text(&caption);
                    self.add_figure(address, Settings { width, ..Settings::default() }, passage.finish());
                }
            }
        }
        self.html_as_text(&html[from..], range);
    }

    fn html_as_text(&mut self, html: &str, range: Range<usize>) {
        // A closing tag's opening one has had the warning.
        if let Some((start, _)) = html.match_indices('<').find(|(start, _)| !html[*start..].starts_with("</")) {
            let tag = shorten(html[start..].split([' ', '>', '\n']).next().unwrap_or_default(), 20);
            let remedy = "write it in Markdown, or put it between backticks if it is meant to show";
            self.source.warn(range, format!("the HTML `{tag}>` is printed as it was typed"), remedy);
        }
        self.here().text(&html.replace([GONE, HIGHLIGHT, UNDERLINE, FOOTNOTE, CLOSE], ""));
    }

    fn text(&mut self, mut text: &str, range: Range<usize>) {
        doubts::check_text(range.clone(), self.masked, self.source);
        let opens_a_quotation = matches!(
            self.here().drafts[..],
            [
                ..,
                Draft::Piece(Piece::Markdown(Event::Start(Tag::BlockQuote(_)))),
                Draft::Piece(Piece::Markdown(Event::Start(_)))
            ]
        );
        if let Some(callout) = CALLOUT.captures(text).filter(|_| opens_a_quotation) {
            text = &text[callout[0].len()..];
            let has_a_title = !self.masked.text[range.end..].starts_with(['\r', '\n']) || !text.is_empty();
            self.is_in_callout_title = true;
            self.here().open(Style::Bold);
            self.here().text(&(capitalised(&callout[1].to_lowercase()) + if has_a_title { ": " } else { "" }));
        }
        // An exporter writes a break at the end of a paragraph too, where Markdown takes it for a backslash.
        if self.masked.text[range.clone()].matches('\\').count() == 1
            && self.masked.text[range.end..].starts_with(['\r', '\n'])
        {
            text = text.strip_suffix('\\').unwrap_or(text);
        }
        let mut from = 0;
        for found in INLINE.find_iter(text) {
            self.here().text(&text[from..found.start()]);
            from = found.end();
            self.inline(found.as_str(), range.clone());
        }
        self.here().text(&text[from..]);
    }

    fn inline(&mut self, found: &str, range: Range<usize>) {
        match found.chars().next().unwrap_or_default() {
            sign @ ('^' | '~') => {
                let style = if sign == '^' { Style::Raised } else { Style::Lowered };
                self.here().open(style);
                self.here().text(found.trim_matches(sign));
                self.here().close(style);
            }
            mark @ (HIGHLIGHT | UNDERLINE) => {
                let style = if mark == HIGHLIGHT { Style::Highlighted } else { Style::Underlined };
                self.opened.push(Opened::Style(style));
                self.here().open(style);
            }
            FOOTNOTE => {
                self.opened.push(Opened::Footnote(range));
                self.passages.push(Passage::default());
            }
            CLOSE => self.close(),
            _ => self.here().add(Piece::Break(if found.contains("column") { Break::Column } else { Break::Page })),
        }
    }

    fn close(&mut self) {
        match self.opened.pop() {
            Some(Opened::Style(style)) => self.here().close(style),
            Some(Opened::Footnote(range)) => {
                // No label that is typed has a bracket in it.
                let label = format!("[{}", self.drafted.footnotes.len());
                let text = self.end_passage();
                self.drafted.footnotes.insert(label.clone(), (text, range.clone()));
                self.mention_a_footnote(label, range);
            }
            None => {}
        }
    }
}

/// The name by which most programs link to a heading.
fn slug(heading: &str) -> String {
    let kept = heading.to_lowercase().replace(|letter: char| !letter.is_alphanumeric() && !" -".contains(letter), "");
    Vec::from_iter(kept.split_whitespace()).join("-")
}
