//! What the page offers before anything is asked.

use serde::Serialize;

use super::questions::{QUESTIONS, Question};
use crate::problem::{Place, Result};
use crate::report::export::Format;
use crate::rules::{SYSTEMS, System};
use crate::scenario::{self, FileKind, Node};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Catalogue {
    questions: &'static [Question],
    starters: Vec<Starter>,
    /// The shipped scenario with which the page opens.
    first_example: &'static str,
    table_formats: Vec<&'static str>,
    chart_formats: Vec<&'static str>,
}

#[derive(Serialize)]
struct Starter {
    name: &'static str,
    title: &'static str,
    credit: &'static str,
    text: String,
}

pub fn catalogue() -> Catalogue {
    let starter = |system: &&'static System| Starter {
        name: system.name,
        title: system.title,
        credit: system.credit,
        text: scenario::starter(system),
    };
    Catalogue {
        questions: QUESTIONS,
        starters: SYSTEMS.iter().map(starter).collect(),
        first_example: "cure.toml",
        table_formats: Format::ALL.map(Format::extension).into(),
        chart_formats: Format::PICTURES.map(Format::extension).into(),
    }
}

/// For a list of scenarios. What cannot be read is left empty.
#[derive(Default, Serialize)]
pub struct Summary {
    pub title: String,
    pub system: &'static str,
}

pub fn summary_of(text: &str) -> Summary {
    let Ok(root) = Node::of_file(&Place::whole("", text)) else { return Summary::default() };
    let text_at = |key: &str| root.find(key).and_then(|(_, node)| node.text().ok());
    let system = text_at("system").and_then(|name| System::named(name).ok()).map_or("", |system| system.title);
    Summary { title: text_at("title").unwrap_or(system).into(), system }
}

pub fn text_of(name: &str, bytes: &[u8]) -> Result<String> {
    let kind = match name.rsplit('.').next() {
        Some("csv") => FileKind::Spreadsheet,
        Some("md") => FileKind::Article,
        _ => FileKind::Scenario,
    };
    scenario::decode(name, bytes, kind)
}
