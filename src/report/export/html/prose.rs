//! Running text as HTML.

use std::collections::HashSet;

use pulldown_cmark::{Event, HeadingLevel, LinkType, Tag, TagEnd};
use serde_json::{Value, json};

use super::figures::{TableView, chart_context, picture_context};
use super::render;
use crate::limits;
use crate::problem::{Problem, Result};
use crate::report::draw::Ink;
use crate::report::figure::{Example, Inset, Marker, Piece, Placed, Prose, Style, Width, plain_text};
use crate::words::grouped;

pub struct Body {
    pub html: String,
    /// The chief headings. The first has the id `part-1`.
    headings: Vec<String>,
    /// It is there if some figures were left out, since the page had no room for them.
    pub overflow: Option<Problem>,
}

/// `caption` is in HTML, if it has more in it than the inset's own title.
fn inset_context(placed: &Placed, caption: Option<String>, ink: Ink) -> Value {
    let mut context = match &placed.inset {
        Inset::Table(table) => json!({ "table": TableView::of(table) }),
        Inset::Chart(chart) if caption.is_some() => {
            let mut untitled = chart.clone();
            untitled.table.title.clear();
            let mut context = chart_context(&untitled, ink);
            context["alternative"] = chart.alternative().into();
            json!({ "chart": context })
        }
        Inset::Chart(chart) => json!({ "chart": chart_context(chart, ink) }),
        Inset::Picture(picture) => json!({ "picture": picture_context(picture, ink) }),
        Inset::Example(Example { title, paragraphs }) => {
            json!({ "example": { "title": title, "paragraphs": paragraphs } })
        }
    };
    context["caption"] = caption.into();
    context["width"] = json!(placed.width.map(|width| match width {
        Width::Share(share) => format!("{:.0}%", 100.0 * share),
        Width::Points(points) => format!("{points:.0}pt"),
    }));
    context
}

fn tag_of(style: Style) -> &'static str {
    match style {
        Style::Italic => "em",
        Style::Bold => "strong",
        Style::Struck => "del",
        Style::Underlined => "u",
        Style::Highlighted => "mark",
        Style::Raised => "sup",
        Style::Lowered => "sub",
    }
}

fn html_of(events: Vec<Event>) -> String {
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events.into_iter());
    html
}

/// Any other kind of address could run a script.
fn is_safe(link_type: LinkType, address: &str) -> bool {
    link_type == LinkType::Email
        || !address.contains(':')
        || ["https://", "http://", "mailto:"].iter().any(|start| address.starts_with(start))
}

fn too_large() -> Problem {
    let limit = grouped(limits::WEB_PAGE_BYTES);
    let cause = format!("the figures and pictures pass the limit of {limit} bytes for a web page");
    Problem::new(
        cause,
        "use fewer or smaller ones; a web page holds a picture again for each mention, and a PDF only once",
    )
}

/// Turns pieces into Markdown's events, of which the library makes HTML.
struct Writer<'a> {
    ink: Ink,
    /// The addresses of all links.
    targets: HashSet<&'a str>,
    headings: Vec<String>,
    /// Each numbers its footnotes from 1.
    chapters: usize,
    /// Those that wait for the end of the chapter, as items of a list.
    footnotes: String,
    picture_bytes: usize,
}

impl Writer<'_> {
    fn events(&mut self, pieces: &[Piece]) -> Vec<Event<'static>> {
        let mut events = Vec::new();
        let raw = |html: String| Event::InlineHtml(html.into());
        for (index, piece) in pieces.iter().enumerate() {
            match piece {
                // The template has the title, but not its footnotes.
                Piece::Title(title) => drop(self.events(title)),
                Piece::Byline(text) => {
                    events.extend([
                        raw("<p class=\"byline\">".into()),
                        Event::Text(text.clone().into()),
                        raw("</p>\n".into()),
                    ]);
                }
                Piece::Chapter(title) => {
                    events.extend([self.take_footnotes(), self.chief_heading(title.clone())]);
                    events.extend([Event::Text(title.clone().into()), Event::End(TagEnd::Heading(HeadingLevel::H2))]);
                }
                Piece::Inset(placed) => {
                    let is_plain = placed
                        .caption
                        .iter()
                        .all(|piece| matches!(piece, Piece::Markdown(Event::Text(_) | Event::SoftBreak)));
                    let caption = (!is_plain).then(|| html_of(self.events(&placed.caption)));
                    events.push(self.while_there_is_room(|ink| inset_context(placed, caption, ink)));
                }
                Piece::Icon(picture) => {
                    events.push(self.while_there_is_room(|ink| json!({ "icon": picture_context(picture, ink) })))
                }
                Piece::Credits(credits) => {
                    events.extend([self.take_footnotes(), raw(render("inset.html", json!({ "credits": credits })))]);
                }
                Piece::Item(Marker::Bullet) => events.push(Event::Start(Tag::Item)),
                Piece::Item(Marker::Number(number)) => events.push(raw(format!("<li value=\"{number}\">"))),
                Piece::Item(marker) => events.push(raw(format!("<li style=\"list-style: '{marker} '\">"))),
                Piece::Open(style) => events.push(raw(format!("<{}>", tag_of(*style)))),
                Piece::Close(style) => events.push(raw(format!("</{}>", tag_of(*style)))),
                Piece::Footnote { number, text } => {
                    let id = format!("note-{}-{number}", self.chapters);
                    events.push(raw(format!("<sup><a href=\"#{id}\">{number}</a></sup>")));
                    if !text.is_empty() {
                        let text = html_of(self.events(text));
                        self.footnotes += &format!("<li id=\"{id}\" value=\"{number}\">{text}</li>\n");
                    }
                }
                Piece::Mention(name) => events.push(Event::Text(name.clone().into())),
                Piece::Anchor(name) if self.targets.contains(&*format!("#{name}")) => {
                    events.push(raw(render("inset.html", json!({ "anchor": name }))));
                }
                Piece::Anchor(_) => {}
                Piece::Break(_) => events.push(raw("<span class=\"break\"></span>".into())),
                Piece::Markdown(Event::Start(Tag::Heading { level: HeadingLevel::H2, .. })) => {
                    let is_its_end = |piece: &Piece| matches!(piece, Piece::Markdown(Event::End(TagEnd::Heading(_))));
                    events.push(
                        self.chief_heading(plain_text(pieces[index..].split(is_its_end).next().unwrap_or_default())),
                    );
                }
                Piece::Markdown(Event::Start(Tag::Link { link_type, dest_url, .. }))
                    if !is_safe(*link_type, dest_url) =>
                {
                    events.push(raw("<a>".into()));
                }
                Piece::Markdown(event @ Event::Start(Tag::Table(_))) => {
                    events.extend([raw("<div class=\"scroll plain\">".into()), event.clone()]);
                }
                Piece::Markdown(event @ Event::End(TagEnd::Table)) => {
                    events.extend([event.clone(), raw("</div>".into())])
                }
                Piece::Markdown(event) => events.push(event.clone()),
            }
        }
        events
    }

    fn chief_heading(&mut self, text: String) -> Event<'static> {
        self.headings.push(text);
        let id = Some(format!("part-{}", self.headings.len()).into());
        Event::Start(Tag::Heading { level: HeadingLevel::H2, id, classes: Vec::new(), attrs: Vec::new() })
    }

    fn take_footnotes(&mut self) -> Event<'static> {
        self.chapters += 1;
        let items = std::mem::take(&mut self.footnotes);
        Event::Html(if items.is_empty() { items } else { format!("<ol class=\"footnotes\">\n{items}</ol>\n") }.into())
    }

    fn while_there_is_room(&mut self, context: impl FnOnce(Ink) -> Value) -> Event<'static> {
        if self.picture_bytes > limits::WEB_PAGE_BYTES {
            return Event::Html("".into());
        }
        let html = render("inset.html", context(self.ink));
        self.picture_bytes += html.len();
        let has_room = self.picture_bytes <= limits::WEB_PAGE_BYTES;
        Event::Html(if has_room {
            html.into()
        } else {
            "<p><em>There is no room for any more pictures.</em></p>".into()
        })
    }
}

pub fn body(prose: &Prose, ink: Ink) -> Body {
    let targets = prose.pieces.iter().filter_map(|piece| match piece {
        Piece::Markdown(Event::Start(Tag::Link { dest_url, .. })) => Some(&**dest_url),
        _ => None,
    });
    let mut writer = Writer {
        ink,
        targets: targets.collect(),
        headings: Vec::new(),
        chapters: 0,
        footnotes: String::new(),
        picture_bytes: 0,
    };
    let mut events = writer.events(&prose.pieces);
    events.push(writer.take_footnotes());
    let overflow = (writer.picture_bytes > limits::WEB_PAGE_BYTES).then(too_large);
    Body { html: html_of(events), headings: writer.headings, overflow }
}

pub fn html_article(title: &str, prose: &Prose, ink: Ink, has_contents: bool) -> Result<String> {
    let Body { html, mut headings, overflow } = body(prose, ink);
    if let Some(problem) = overflow {
        return Err(problem);
    }
    if !has_contents {
        headings.clear();
    }
    let mut context = json!({ "title": title, "language": prose.language(), "contents": headings });
    // The macro would copy the body, which may be huge.
    context["body"] = html.into();
    Ok(render("article.html", context))
}
