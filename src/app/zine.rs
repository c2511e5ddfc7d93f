//! One PDF booklet of several scenarios. Each chapter starts as a job from `run::prepare`.

use super::run::{Finished, Job};
use super::warned::Warned;
use crate::analysis::{Engine, Progress};
use crate::problem::{Place, Result};
use crate::report::draw::{self, Booklet, Ink, Paper};
use crate::report::figure::Report;
use crate::rules::Kind;

pub struct ZineRequest<'a> {
    /// Without one, the cover takes a lone scenario's.
    pub title: Option<&'a str>,
    pub paper: Paper,
    pub ink: Ink,
    /// Two pages to a sheet, in the order that folds into a booklet.
    pub is_imposed: bool,
}

pub struct Zine {
    title: Option<String>,
    paper: Paper,
    ink: Ink,
    is_imposed: bool,
}

pub fn prepare(request: &ZineRequest) -> Result<Zine> {
    let mut title = None;
    if let Some(typed) = request.title {
        let setting = Kind::Text.read(typed, &Place::whole("--title", typed))?;
        title = setting.value.as_text().map(String::from);
    }
    Ok(Zine { title, paper: request.paper, ink: request.ink, is_imposed: request.is_imposed })
}

/// A booklet shows only each cell's best figure, so a cell that has exact odds is not simulated too.
pub fn play_chapter(job: Job, engine: Engine, progress: &dyn Progress) -> Warned<Result<Finished>> {
    job.play(engine.for_a_question(), progress)
}

impl Zine {
    pub fn pdf(&self, chapters: &[Report]) -> Warned<Result<Vec<u8>>> {
        let title = match (&self.title, chapters) {
            (Some(title), _) => title,
            (None, [only]) => &only.title,
            (None, _) => "Spell odds",
        };
        let mut texts = vec![title];
        texts.extend(chapters.iter().flat_map(Report::texts));
        let booklet = Booklet {
            title: Some(title),
            reports: chapters,
            paper: self.paper,
            ink: self.ink,
            is_imposed: self.is_imposed,
        };
        Warned { value: booklet.pdf(), warnings: Vec::from_iter(draw::missing_characters(&texts)) }
    }
}
