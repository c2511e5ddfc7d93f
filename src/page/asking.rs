//! What a question is given to make its request from. To read a control is also to put it on the page.

use std::path::Path;

use super::controls::{Choice, Control, ControlKind};
use super::protocol::{News, View};
use super::session::Session;
use crate::app::{Answer, load};
use crate::problem::Result;
use crate::scenario::Scenario;

/// What comes of a question.
#[derive(Default)]
pub struct Response {
    /// What only the page has to say. It comes first.
    pub views: Vec<View>,
    pub answer: Option<Box<dyn Answer>>,
}

impl<A: Answer + 'static> From<A> for Response {
    fn from(answer: A) -> Self {
        Self { views: Vec::new(), answer: Some(Box::new(answer)) }
    }
}

impl Response {
    pub fn of_views(views: Vec<View>) -> Self {
        Self { views, answer: None }
    }

    pub fn headed<A: Answer + 'static>(answer: A, headline: impl FnOnce(&A) -> Option<String>) -> Self {
        Self { views: Vec::from_iter(headline(&answer).map(|text| View::Headline { text })), ..answer.into() }
    }
}

pub struct Asking<'a> {
    pub session: &'a Session,
    controls: Vec<Control>,
}

impl<'a> Asking<'a> {
    pub fn new(session: &'a Session) -> Self {
        Self { session, controls: Vec::new() }
    }

    pub fn path(&self) -> &'a Path {
        Path::new(&self.session.request.file)
    }

    pub fn scenario(&self) -> Result<Scenario> {
        load::file(&self.session.supplies.files, self.path(), &[])
    }

    /// `control` has its usual value. The first release of the page kept each input under its label.
    fn read(&mut self, mut control: Control) -> String {
        let inputs = &self.session.request.inputs;
        let typed = inputs.get(&control.id).or(inputs.get(&control.label));
        let options = &control.options;
        if let Some(typed) = typed.filter(|typed| options.is_empty() || options.iter().any(|own| own.value == **typed))
        {
            control.value.clone_from(typed);
        }
        self.controls.push(control.clone());
        control.value
    }

    /// An input that has no control, since the page keeps it itself.
    pub fn unseen(&self, id: &str) -> &'a str {
        self.session.request.inputs.get(id).map_or("", String::as_str)
    }

    pub fn text(&mut self, id: &str, label: &str, help: &str, usual: &str) -> String {
        self.read(Control { help: help.into(), ..plain(ControlKind::Text, id, label, usual) }).trim().into()
    }

    pub fn long_text(&mut self, id: &str, label: &str, help: &str, usual: &str) -> String {
        self.read(Control { help: help.into(), ..plain(ControlKind::Lines, id, label, usual) })
    }

    pub fn lines(&mut self, id: &str, label: &str, help: &str, usual: &str) -> Vec<String> {
        let text = self.long_text(id, label, help, usual);
        text.lines().map(str::trim).filter(|line| !line.is_empty()).map(String::from).collect()
    }

    /// The first option is the usual one.
    pub fn menu(&mut self, id: &str, label: &str, options: Vec<Choice>) -> String {
        let menu = plain(ControlKind::Menu, id, label, options.first().map_or("", |option| &option.value));
        self.read(Control { options, ..menu })
    }

    pub fn switch(&mut self, id: &str, label: &str, is_usually_on: bool) -> bool {
        self.read(plain(ControlKind::Switch, id, label, &is_usually_on.to_string())) == "true"
    }

    pub fn heading(&mut self, id: &str, label: &str) {
        self.controls.push(plain(ControlKind::Heading, id, label, ""));
    }

    /// Call it before any long work, so that the controls do not wait for the answer.
    pub fn show_controls(&self) {
        self.session.tell(News::Controls { controls: self.controls.clone() });
    }
}

fn plain(kind: ControlKind, id: &str, label: &str, usual: &str) -> Control {
    Control { id: id.into(), label: label.into(), help: String::new(), kind, value: usual.into(), options: Vec::new() }
}
