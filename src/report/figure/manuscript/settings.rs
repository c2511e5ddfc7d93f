//! What may follow a figure in braces: `{#fates width=60% notes=off}`.

use std::ops::Range;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::source::Source;
use crate::report::figure::prose::Width;
use crate::words::{pattern, shorten};

pub static BRACES: LazyLock<Regex> = LazyLock::new(|| pattern(r"\A ?\{\s*((?:\\?[#.]|[\w-]+\s*\\?=)[^{}]*)\}"));
static SETTING: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"#([^\s,]+)|([\w-]+)\s*=\s*(?:["“”']([^"“”']*)["“”']|([^\s,]*))|[^\s,]+"#));

#[derive(Default, Clone)]
pub struct Settings {
    pub name: Option<String>,
    pub width: Option<Width>,
    pub has_few_notes: bool,
}

/// A bare number is in a screen's pixels.
pub fn width_of(text: &str) -> Option<Width> {
    let text = text.trim();
    let (number, unit) = text.split_at(text.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(text.len()));
    let number = number.parse::<f64>().ok().filter(|number| *number > 0.0)?;
    let points = match unit.trim() {
        "%" => return (number <= 100.0).then_some(Width::Share(number / 100.0)),
        "in" => 72.0,
        "cm" => 72.0 / 2.54,
        "mm" => 7.2 / 2.54,
        "pt" => 1.0,
        "px" | "" => 0.75,
        _ => return None,
    };
    Some(Width::Points(number * points))
}

impl Settings {
    pub fn read(&mut self, range: Range<usize>, source: &mut Source) {
        let text = source.word(range.clone()).text;
        for found in SETTING.captures_iter(&text) {
            let value = found.get(3).or(found.get(4)).map_or("", |value| value.as_str());
            match (found.get(1), found.get(2).map_or("", |key| key.as_str()), value) {
                (Some(name), ..) => self.name = Some(name.as_str().into()),
                (_, "width", _) if width_of(value).is_some() => self.width = width_of(value),
                (_, "notes", "on" | "off") => self.has_few_notes = value == "off",
                // A picture keeps its shape, so its width settles this.
                (_, "height", _) if text.contains("width") => {}
                _ => {
                    let remedy = "a figure takes `width=60%` (or `3in`, `8cm`), `notes=off` and a `#name`";
                    source.warn(range.clone(), format!("nothing is made of `{}`", shorten(&found[0], 40)), remedy);
                }
            }
        }
    }
}
