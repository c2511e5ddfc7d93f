//! Running text as HTML.

use pulldown_cmark::{Event, HeadingLevel, LinkType, Tag, TagEnd};
use serde_json::{Value, json};

use super::figures::{chart_context, picture_context, table_context};
use super::render;
use crate::report::draw::Ink;
use crate::report::figure::{Example, Inset, Piece, Prose};

pub struct Body {
    pub html: String,
    /// The chief headings. The first has the id `part-1`.
    headings: Vec<String>,
}

fn inset_context(inset: &Inset, ink: Ink) -> Value {
    match inset {
        Inset::Table(table) => json!({ "table": table_context(table) }),
        Inset::Chart(chart) => json!({ "chart": chart_context(chart, ink) }),
        Inset::Picture(picture) => json!({ "picture": picture_context(picture, ink) }),
        Inset::Example(Example { title, paragraphs }) => {
            json!({ "example": { "title": title, "paragraphs": paragraphs } })
        }
    }
}

/// Any other kind of address could run a script.
fn is_safe(link_type: LinkType, address: &str) -> bool {
    link_type == LinkType::Email
        || !address.contains(':')
        || ["https://", "http://", "mailto:"].iter().any(|start| address.starts_with(start))
}

pub fn body(prose: &Prose, ink: Ink) -> Body {
    let (mut events, mut headings, mut is_in_heading) = (Vec::new(), Vec::<String>::new(), false);
    let chief = |number: usize| {
        let id = Some(format!("part-{number}").into());
        Event::Start(Tag::Heading { level: HeadingLevel::H2, id, classes: Vec::new(), attrs: Vec::new() })
    };
    let rendered = |context| Event::Html(render("inset.html", context).into());
    for piece in &prose.pieces {
        match piece {
            Piece::Title(_) => {}
            Piece::Chapter(title) => {
                headings.push(title.clone());
                events.extend([
                    chief(headings.len()),
                    Event::Text(title.clone().into()),
                    Event::End(TagEnd::Heading(HeadingLevel::H2)),
                ]);
            }
            Piece::Inset(inset) => events.push(rendered(inset_context(inset, ink))),
            Piece::Credits(credits) => events.push(rendered(json!({ "credits": credits }))),
            Piece::Markdown(Event::Start(Tag::Heading { level: HeadingLevel::H2, .. })) => {
                headings.push(String::new());
                events.push(chief(headings.len()));
                is_in_heading = true;
            }
            Piece::Markdown(Event::Start(Tag::Link { link_type, dest_url, .. })) if !is_safe(*link_type, dest_url) => {
                events.push(Event::InlineHtml("<a>".into()));
            }
            Piece::Markdown(event @ Event::Start(Tag::Table(_))) => {
                events.extend([Event::Html("<div class=\"scroll plain\">".into()), event.clone()]);
            }
            Piece::Markdown(event) => {
                events.push(event.clone());
                match (event, headings.last_mut()) {
                    (Event::Text(text) | Event::Code(text), Some(heading)) if is_in_heading => *heading += text,
                    (Event::End(TagEnd::Heading(_)), _) => is_in_heading = false,
                    (Event::End(TagEnd::Table), _) => events.push(Event::Html("</div>".into())),
                    _ => {}
                }
            }
        }
    }
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events.into_iter());
    Body { html, headings }
}

pub fn html_article(title: &str, prose: &Prose, ink: Ink, has_contents: bool) -> String {
    let Body { html, mut headings } = body(prose, ink);
    if !has_contents {
        headings.clear();
    }
    render("article.html", json!({ "title": title, "contents": headings, "body": html }))
}
