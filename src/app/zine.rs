//! A booklet of several scenarios, or an article, as one file.

use std::path::{Path, PathBuf};

use super::goals::Judgement;
use super::run::{self, Finished, Job};
use super::{Answer, Part, Pictures, Shell, article};
use crate::keys::Kind;
use crate::problem::{Place, Problem, Result};
use crate::report::draw::Printing;
use crate::report::export::Document;
use crate::report::figure::{self, Inset, Piece, Prose, Report, rulings, typographic};
use crate::scenario::Assignment;

pub struct ZineRequest {
    /// Without one, it takes the article's, or a lone scenario's.
    pub title: Option<String>,
    pub printing: Printing,
    /// How many it should come to.
    pub pages: Option<usize>,
    /// These two are for a booklet. An article has what its author asks for.
    pub has_summaries: bool,
    pub has_rulings: bool,
    pub overrides: Vec<Assignment>,
}

pub struct Zine {
    document: Document,
    /// One for each scenario.
    judgements: Vec<Judgement>,
}

pub fn read_title(typed: &str) -> Result<String> {
    let setting = Kind::Text.read(typed, &Place::whole("--title", typed))?;
    Ok(typographic(setting.value.as_text().unwrap_or_default()))
}

pub async fn article(file: &Path, request: &ZineRequest, shell: &dyn Shell) -> Result<Zine> {
    let (draft, jobs) = article::prepare(file, &request.overrides, shell)?;
    let played = play(jobs, shell).await?;
    let mut prose = draft.finish(&played)?;
    for piece in &mut prose.pieces {
        if let (Piece::Title(own), Some(given)) = (piece, &request.title) {
            *own = vec![Piece::text(given)];
        }
    }
    let title = prose.title().unwrap_or_default();
    Zine::new(Document { title, prose, printing: request.printing }, played, request, shell)
}

/// A booklet with a chapter missing might be printed unnoticed, so a mistake in any of the files stops it.
pub async fn booklet(files: &[PathBuf], request: &ZineRequest, shell: &dyn Shell) -> Result<Zine> {
    let mut pictures = Pictures::default();
    let jobs = Problem::all_of(files.iter().map(|file| run::prepare(file, &request.overrides, &mut pictures, shell)))?;
    let played = play(jobs, shell).await?;
    let chapters = Vec::from_iter(played.iter().map(|finished| &finished.report));
    let title = match (&request.title, &chapters[..]) {
        (Some(title), _) => title.clone(),
        (None, [only]) => typographic(&only.title),
        (None, _) => "Spell odds".into(),
    };
    let mut prose = Prose::default();
    chapters.iter().for_each(|report| add_chapter(report, request, &mut prose));
    let systems = figure::systems_of(chapters.iter().copied());
    if request.has_rulings {
        prose.pieces.push(Piece::Chapter("Rulings and credits".into()));
        let tables = systems.iter().filter_map(|system| rulings::table(system, &chapters));
        tables.for_each(|table| prose.add_inset(Inset::Table(table)));
    }
    prose.pieces.push(Piece::Credits(figure::credits(&systems)));
    let printing = Printing { has_cover: true, has_contents: true, ..request.printing };
    Zine::new(Document { title, prose, printing }, played, request, shell)
}

/// A zine shows only each cell's best figure, so a cell that has exact odds is not simulated too.
async fn play(jobs: Vec<Job>, shell: &dyn Shell) -> Result<Vec<Finished>> {
    let mut played = Vec::new();
    for job in jobs {
        played.push(job.play(shell.engine().for_a_question(), shell).await?);
    }
    Ok(played)
}

fn add_chapter(report: &Report, request: &ZineRequest, prose: &mut Prose) {
    prose.pieces.push(Piece::Chapter(typographic(&report.title)));
    prose.pieces.extend_from_slice(&report.notes.pieces);
    report.all_tables().for_each(|table| prose.add_inset(Inset::Table(table.clone())));
    report.charts.iter().for_each(|chart| prose.add_inset(Inset::Chart(chart.clone())));
    for summary in report.comparisons.iter().filter(|_| request.has_summaries) {
        prose.add_list(&summary.heading, &summary.in_brief);
    }
}

impl Zine {
    fn new(mut document: Document, played: Vec<Finished>, request: &ZineRequest, shell: &dyn Shell) -> Result<Self> {
        document.prose.number_figures();
        if let Some(pages) = request.pages {
            let Document { title, prose, printing } = &mut document;
            shell.warn_of_all(printing.fit_to(pages, title, prose)?);
        }
        Ok(Self { document, judgements: played.into_iter().map(|finished| finished.judgement).collect() })
    }
}

impl Answer for Zine {
    /// Goals that were met are not worth a word here.
    fn parts(&self) -> Vec<Part<'_>> {
        self.judgements.iter().flat_map(Judgement::troubles).collect()
    }

    fn document(&self) -> Option<&Document> {
        Some(&self.document)
    }

    fn misses_a_goal(&self) -> bool {
        self.judgements.iter().any(Judgement::has_misses)
    }
}
