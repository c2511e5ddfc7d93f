//! An author's Markdown, whose figures and numbers come from scenarios.

mod citation;
mod reference;

use std::path::{Component, Path, PathBuf};

use indexmap::IndexMap;

use self::citation::Citation;
use self::reference::{Reference, Wanted};
use super::load::{self, FileReader};
use super::pictures;
use super::run::{Finished, Job};
use super::warned::Warned;
use crate::analysis::Query;
use crate::problem::{Place, Problem, Result};
use crate::report::figure::{self, Genre, Inset, MARK, Manuscript, Piece, Prose, Shown};
use crate::scenario::{Assignment, FileKind, Word};
use crate::words::counted;

/// All of an article that can be known before its scenarios are played.
pub struct Draft {
    manuscript: Manuscript,
    numbers: Vec<Number>,
    figures: Vec<Figure>,
}

/// `scenario` counts among the jobs, here and in `Figure`.
struct Number {
    scenario: usize,
    cell: usize,
    query: Query,
    place: Place,
}

enum Figure {
    Ready(Box<Inset>),
    FromReport { scenario: usize, reference: Reference },
}

/// A part of a word, with its own place.
fn part_of(word: &Word, part: &str) -> Word {
    let part = part.trim();
    Word { text: part.into(), place: word.place.within(part, 0..part.len()) }
}

/// The same for `./a.toml` and `a.toml`, so that it is run once.
fn scenario_path(article: &Path, name: &Word) -> PathBuf {
    load::beside(article, &name.text).components().filter(|part| *part != Component::CurDir).collect()
}

fn manuscript(files: &dyn FileReader, path: &Path) -> Result<(Manuscript, Place)> {
    let text = load::text_of(files, path, FileKind::Article)?;
    let place = Place::whole(&path.display().to_string(), &text);
    Ok((Manuscript::read(&Word { text, place: place.clone() }, Genre::Article), place))
}

/// Every file that an article reads, as far as it can be read itself.
pub fn files_of(files: &dyn FileReader, path: &Path) -> Vec<PathBuf> {
    let Ok((Manuscript { citations, references, .. }, _)) = manuscript(files, path) else { return Vec::new() };
    let cited = citations.iter().flat_map(Citation::read).map(|citation| citation.file);
    let mut paths: Vec<_> =
        cited.chain(references.iter().map(Reference::file)).map(|name| scenario_path(path, &name)).collect();
    paths.sort();
    paths.dedup();
    paths
}

/// An author wants to hear of every mistake at once, so all but the last are told along with the warnings.
fn all_or_mistakes<T>(results: impl IntoIterator<Item = Result<T>>, told: &mut Vec<Problem>) -> Result<Vec<T>> {
    let (mut values, mut last) = (Vec::new(), None);
    for result in results {
        match result {
            Ok(value) => values.push(value),
            Err(mistake) => told.extend(last.replace(mistake)),
        }
    }
    last.map_or(Ok(values), Err)
}

/// Gives a job for each scenario that is cited, however often.
pub fn prepare(files: &dyn FileReader, path: &Path, overrides: &[Assignment]) -> Warned<Result<(Draft, Vec<Job>)>> {
    Warned::gather(|warnings| {
        let (manuscript, place) = manuscript(files, path)?;
        manuscript.check(&place)?;
        let citations = all_or_mistakes(manuscript.citations.iter().map(Citation::read), warnings)?;
        let references = all_or_mistakes(manuscript.references.iter().map(Reference::read), warnings)?;

        // Each with where it is first named, and the measures that are cited from it.
        let mut scenarios = IndexMap::<PathBuf, (&Word, Vec<Word>)>::new();
        for Citation { file, measure, .. } in &citations {
            scenarios.entry(scenario_path(path, file)).or_insert((file, Vec::new())).1.push(measure.clone());
        }
        for Reference { file, .. } in references.iter().filter(|reference| reference.wanted != Wanted::Picture) {
            scenarios.entry(scenario_path(path, file)).or_insert((file, Vec::new()));
        }
        let mut jobs = Vec::new();
        for (scenario, (name, measures)) in &scenarios {
            let job = load::file(files, scenario, overrides)
                .and_then(|scenario| Job::new(scenario.asking(measures.clone()), warnings));
            jobs.push(job.map_err(|problem| problem.at(&name.place)));
        }
        let jobs = all_or_mistakes(jobs, warnings)?;
        let job_of = |name: &Word| scenarios.get_index_of(&scenario_path(path, name)).expect("it was just listed");

        let number = |citation: &Citation| {
            let scenario = job_of(&citation.file);
            let survey = &jobs[scenario].survey;
            let (query, cell) = (survey.query(&citation.measure)?, citation.cell(&survey.grid)?);
            Ok(Number { scenario, cell, query, place: citation.place.clone() })
        };
        let numbers = all_or_mistakes(citations.iter().map(number), warnings)?;
        let mut figures = Vec::new();
        for reference in &references {
            figures.push(match reference.wanted {
                Wanted::Picture => pictures::read(files, path, &reference.whole).map(Box::new).map(Figure::Ready),
                Wanted::Example => reference
                    .example(files, &scenario_path(path, &reference.file), overrides, warnings)
                    .map(Box::new)
                    .map(Figure::Ready),
                _ => Ok(Figure::FromReport { scenario: job_of(&reference.file), reference: reference.clone() }),
            });
        }
        let figures = all_or_mistakes(figures, warnings)?;
        Ok((Draft { manuscript, numbers, figures }, jobs))
    })
}

impl Draft {
    /// `played` has what became of each job, in their order.
    pub fn finish(self, played: &[Finished]) -> Warned<Result<Prose>> {
        Warned::gather(|told| {
            let Self { manuscript, numbers, figures } = self;
            let shown = |number: &Number| citation::shown(&played[number.scenario].results, number);
            let shown = all_or_mistakes(numbers.iter().map(shown), told)?;
            let insets = figures.into_iter().map(|figure| match figure {
                Figure::Ready(inset) => Ok(vec![*inset]),
                Figure::FromReport { scenario, reference } => reference.in_report(&played[scenario].report),
            });
            let insets = all_or_mistakes(insets, told)?;
            let mut prose = manuscript.fill(&Vec::from_iter(shown.iter().map(|shown| shown.text().into())), insets);
            let mut credits = Vec::from_iter(note_of_simulation(&numbers, &shown, played));
            credits.extend(figure::credits(&figure::systems_of(played.iter().map(|finished| &finished.report))));
            prose.pieces.push(Piece::Credits(credits));
            Ok(prose)
        })
    }
}

fn note_of_simulation(numbers: &[Number], shown: &[Shown], played: &[Finished]) -> Option<String> {
    let simulated = numbers.iter().zip(shown).filter(|(_, shown)| shown.figure.is_simulated());
    let fewest = simulated.map(|(number, _)| played[number.scenario].results.trials(number.cell)).min()?;
    Some(format!("{MARK} Estimated by simulation, from at least {}.", counted(fewest, "trial")))
}
