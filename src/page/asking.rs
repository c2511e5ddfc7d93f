//! One question from the page, from its request to its reply.

use std::collections::HashMap;
use std::io;
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::files::{Files, NamedFile, Written};
use super::form::{self, Hints};
use super::notice::Notice;
use super::parts::{self, Part};
use super::questions::{QUESTIONS, Subject};
use super::sharing::{EarlierRuns, PlayedShare, Share, Sharing};
use crate::app::{Warned, load};
use crate::problem::{Problem, Result};
use crate::report::draw::Ink;
use crate::report::export::{self, CsvStyle, FileOptions, Format};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Request {
    pub question: String,
    /// The scenario or the article.
    pub file: String,
    /// What the user has put in the question's own controls, by their labels.
    pub inputs: HashMap<String, String>,
    /// In points.
    pub chart_width: f64,
    pub ink: Ink,
    pub csv_style: CsvStyle,
    pub early_trials: Option<u64>,
    pub share: Option<Share>,
    pub download: Option<Download>,
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Download {
    Figure { index: usize, format: Format },
    Offer { label: String },
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum News {
    Hints(Hints),
    Controls {
        controls: Vec<Control>,
    },
    Progress {
        percent: u8,
    },
    /// Each of the rest ends an errand. This one and `File` have bytes.
    Share {
        run: String,
    },
    File {
        name: String,
    },
    Answer {
        parts: Vec<Value>,
        /// The labels of the buttons that download a file.
        offers: Vec<&'static str>,
        notices: Vec<Notice>,
        is_early: bool,
        next_trials: Option<u64>,
    },
    Refusal {
        notices: Vec<Notice>,
    },
}

pub struct Reply {
    pub news: News,
    pub bytes: Vec<u8>,
}

#[derive(Clone, Serialize)]
pub struct Control {
    label: String,
    help: String,
    kind: ControlKind,
    value: String,
    options: Vec<Choice>,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
enum ControlKind {
    Text,
    Lines,
    Menu,
    Switch,
    Heading,
}

#[derive(Debug, Clone, Serialize)]
pub struct Choice {
    pub value: String,
    pub label: String,
}

impl Choice {
    pub fn new(value: impl Into<String>, label: impl Into<String>) -> Self {
        Self { value: value.into(), label: label.into() }
    }
}

/// What a question is given to work with. To read a control is also to put it on the page.
pub struct Asking<'a> {
    pub request: &'a Request,
    pub files: &'a Files,
    pub progress: &'a Sharing<'a>,
    pub parts: Vec<Part>,
    offers: Vec<&'static str>,
    tell: &'a dyn Fn(&News),
    controls: Vec<Control>,
    warnings: Vec<Problem>,
    file: Option<NamedFile>,
}

const ZIP: &str = "Tables and charts (zip)";

fn unwritten(error: io::Error) -> Problem {
    Problem::new(format!("the file could not be made: {error}"), "try a smaller scenario").into_failure()
}

impl<'a> Asking<'a> {
    pub fn path(&self) -> &'a Path {
        Path::new(&self.request.file)
    }

    pub fn heed<T>(&mut self, Warned { value, warnings }: Warned<T>) -> T {
        self.warnings.extend(warnings);
        value
    }

    fn control(&mut self, kind: ControlKind, label: &str, help: &str, usual: &str, options: Vec<Choice>) -> String {
        let is_allowed = |value: &&String| options.is_empty() || options.iter().any(|option| option.value == **value);
        let value = self.request.inputs.get(label).filter(is_allowed).map_or(usual, String::as_str).to_owned();
        self.controls.push(Control { label: label.into(), help: help.into(), kind, value: value.clone(), options });
        value
    }

    pub fn text(&mut self, label: &str, help: &str, usual: &str) -> String {
        self.control(ControlKind::Text, label, help, usual, Vec::new()).trim().into()
    }

    pub fn lines(&mut self, label: &str, help: &str, usual: &str) -> Vec<String> {
        let text = self.control(ControlKind::Lines, label, help, usual, Vec::new());
        text.lines().map(str::trim).filter(|line| !line.is_empty()).map(String::from).collect()
    }

    /// The first option is the usual one.
    pub fn menu(&mut self, label: &str, options: Vec<Choice>) -> String {
        let usual = options.first().map(|option| option.value.clone()).unwrap_or_default();
        self.control(ControlKind::Menu, label, "", &usual, options)
    }

    pub fn switch(&mut self, label: &str, is_usually_on: bool) -> bool {
        self.control(ControlKind::Switch, label, "", &is_usually_on.to_string(), Vec::new()) == "true"
    }

    pub fn heading(&mut self, label: &str) {
        self.control(ControlKind::Heading, label, "", "", Vec::new());
    }

    /// Call it before any long work, so that the controls do not wait for the answer.
    pub fn show_controls(&self) {
        (self.tell)(&News::Controls { controls: self.controls.clone() });
    }

    pub fn wants(&self, offer: &str) -> bool {
        matches!(&self.request.download, Some(Download::Offer { label }) if label == offer)
    }

    fn stem(&self) -> String {
        self.path().file_stem().map_or("odds".into(), |stem| stem.to_string_lossy().into())
    }

    /// `make` is called only if this is the download that was asked for. A `*` in `name` stands for the file's own.
    pub fn offer(&mut self, label: &'static str, name: &str, make: impl FnOnce() -> Result<Vec<u8>>) -> Result<()> {
        self.offers.push(label);
        if self.wants(label) {
            self.file = Some(NamedFile { name: name.replace('*', &self.stem()), bytes: make()? });
        }
        Ok(())
    }

    /// Makes the download from what `write` writes. It returns its warnings.
    pub fn deliver(
        &mut self,
        formats: &[Format],
        write: impl FnOnce(&FileOptions, &Written) -> io::Result<Vec<Problem>>,
    ) -> Result<()> {
        let Request { ink, csv_style, .. } = *self.request;
        let written = Written::default();
        let options = FileOptions { formats: formats.iter().copied().collect(), ink, csv_style };
        let warnings = write(&options, &written).map_err(unwritten)?;
        self.file = written.into_download(&self.stem()).map_err(unwritten)?;
        warnings.into_iter().next().filter(|_| self.file.is_none()).map_or(Ok(()), Err)
    }

    fn deliver_figures(&mut self) -> Result<()> {
        let (parts, formats) = match self.request.download {
            Some(Download::Figure { index, format }) => {
                (self.parts.drain(..).skip(index).take(1).collect(), vec![format])
            }
            _ if self.wants(ZIP) => (std::mem::take(&mut self.parts), Format::ALL.into()),
            _ => return Ok(()),
        };
        let (mut tables, mut charts) = (Vec::new(), Vec::new());
        for part in parts {
            match part {
                Part::Table(table) => tables.push(table),
                Part::Chart(chart) => charts.push(*chart),
                _ => {}
            }
        }
        self.deliver(&formats, |options, written| export::write_tables_and_charts(&tables, &charts, options, written))
    }

    /// For a download that the question makes with `deliver`.
    pub fn announce(&mut self, offer: &'static str) {
        self.offers.push(offer);
    }

    pub fn offer_figures(&mut self) {
        self.announce(ZIP);
    }
}

pub fn ask(request: &Request, files: &Files, earlier: &EarlierRuns, tell: &(dyn Fn(&News) + Sync)) -> Reply {
    let question = QUESTIONS.iter().find(|question| question.id == request.question).unwrap_or(&QUESTIONS[0]);
    if question.subject == Subject::Scenario
        && request.share.is_none()
        && let Ok(scenario) = load::file(files, Path::new(&request.file), &[])
    {
        tell(&News::Hints(form::hints(&scenario)));
    }
    let progress = &Sharing::new(request.share, request.early_trials, earlier, tell);
    let (parts, offers, controls, warnings, file) = Default::default();
    let mut asking = Asking { request, files, progress, parts, offers, tell, controls, warnings, file };
    let outcome = (question.answer)(&mut asking).and_then(|()| asking.deliver_figures());
    if let Some(PlayedShare { run, bytes }) = progress.take_share() {
        return Reply { news: News::Share { run }, bytes };
    } else if let Some(NamedFile { name, bytes }) = asking.file.take() {
        return Reply { news: News::File { name }, bytes };
    }
    asking.show_controls();
    let mut problems = Vec::from_iter(outcome.as_ref().err().into_iter().chain(&asking.warnings));
    let mut seen = std::collections::HashSet::new();
    problems.retain(|problem| seen.insert(problem.identity()));
    let notices = problems.into_iter().take(50).map(Notice::of).collect();
    let news = match outcome {
        Ok(()) => News::Answer {
            parts: parts::shown(&asking.parts, request.chart_width, request.ink),
            offers: asking.offers,
            notices,
            is_early: progress.is_early(),
            next_trials: progress.next_early_trials(),
        },
        Err(_) => News::Refusal { notices },
    };
    Reply { news, bytes: Vec::new() }
}
