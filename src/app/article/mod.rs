//! An author's Markdown, whose figures and numbers come from scenarios.

mod citation;
mod embedded;
mod reference;
mod room;

use std::path::{Component, Path, PathBuf};

use indexmap::IndexMap;

use self::citation::Citation;
use self::embedded::Embedded;
use self::reference::{Reference, Wanted};
use self::room::Room;
use super::files::beside;
use super::named::{BytesRead, NamedFile};
use super::pictures::Pictures;
use super::run::{Finished, Job};
use super::{FileReader, Shell, load, odds};
use crate::analysis::Query;
use crate::limits;
use crate::problem::{Place, Problem, Result};
use crate::report::figure;
use crate::report::figure::{Genre, Inset, MARK, Manuscript, Piece, Prose, Shown};
use crate::scenario::{Assignment, FileKind, Scenario, Word, decode};
use crate::words::{counted, grouped};

/// All of an article that can be known before its scenarios are played.
pub struct Draft {
    manuscript: Manuscript,
    numbers: Vec<Number>,
    figures: Vec<Slot>,
    room: Room,
}

/// `scenario` counts among the jobs, here and in `Slot`.
struct Number {
    scenario: usize,
    cell: usize,
    query: Query,
    place: Place,
}

enum Slot {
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
    beside(article, &name.text).components().filter(|part| *part != Component::CurDir).collect()
}

fn manuscript(files: &dyn FileReader, path: &Path, embedded: &mut Embedded) -> Result<(Manuscript, Place)> {
    let name = path.display().to_string();
    let text = embedded.take_from(&decode(&name, &files.read_picture(path)?, FileKind::Article)?);
    if text.len() > limits::FILE_BYTES {
        let cause = format!("the text passes the limit of {} bytes", grouped(limits::FILE_BYTES));
        return Err(Problem::new(cause, "split it into shorter articles").about(name));
    }
    let place = Place::whole(&name, &text);
    Ok((Manuscript::read(&Word { text, place: place.clone() }, Genre::Article), place))
}

/// Every file that an article reads, as far as it can be read itself.
pub fn files_of(files: &dyn FileReader, path: &Path) -> Vec<PathBuf> {
    let Ok((manuscript, _)) = manuscript(files, path, &mut Embedded::default()) else { return Vec::new() };
    let cited = manuscript.citations.iter().flat_map(Citation::read).map(|citation| citation.file);
    let mut paths: Vec<_> =
        cited.chain(manuscript.references().map(Reference::file)).map(|name| scenario_path(path, &name)).collect();
    paths.sort();
    paths.dedup();
    paths
}

/// What `make` gives for each item, up to the one that fills the article.
fn while_there_is_room<I, T>(
    items: impl IntoIterator<Item = I>,
    room: &mut Room,
    mut make: impl FnMut(I, &mut Room) -> Result<T>,
) -> Vec<Result<T>> {
    items.into_iter().map_while(|item| (!room.is_full()).then(|| make(item, room))).collect()
}

/// A scenario, where the article first names it, and the measures that are cited from it.
struct Cited<'a> {
    name: &'a Word,
    measures: IndexMap<&'a str, &'a Word>,
    has_examples: bool,
}

fn cited<'a>(article: &Path, citations: &'a [Citation], references: &'a [Reference]) -> IndexMap<PathBuf, Cited<'a>> {
    let mut scenarios = IndexMap::new();
    let new = |name| Cited { name, measures: IndexMap::new(), has_examples: false };
    for Citation { file, measure, .. } in citations {
        let cited = scenarios.entry(scenario_path(article, file)).or_insert(new(file));
        cited.measures.entry(&measure.text).or_insert(measure);
    }
    for Reference { file, wanted, .. } in
        references.iter().filter(|reference| !matches!(reference.wanted, Wanted::Picture | Wanted::Program { .. }))
    {
        scenarios.entry(scenario_path(article, file)).or_insert(new(file)).has_examples |= *wanted == Wanted::Example;
    }
    scenarios
}

/// Gives a job for each scenario that is cited, however often.
pub fn prepare(path: &Path, overrides: &[Assignment], shell: &dyn Shell) -> Result<(Draft, Vec<Job>)> {
    let files = shell.files();
    let mut embedded = Embedded::default();
    let (manuscript, place) = manuscript(files, path, &mut embedded)?;
    manuscript.check(&place)?;
    shell.warn_of_all(manuscript.warnings.clone());
    let citations = Problem::all_of(manuscript.citations.iter().map(Citation::read))?;
    let references = Problem::all_of(manuscript.references().map(Reference::read))?;

    let mut room = Room::default();
    references.iter().try_for_each(|reference| room.take_figure(&reference.whole.place))?;

    let scenarios = cited(path, &citations, &references);
    let mut bytes_read = BytesRead::default();
    let mut load = |cited: &Cited, room: &mut Room| {
        let mut file = NamedFile::find(files, path, cited.name)?;
        shell.warn_of_all(file.warning.take());
        let scenario = load::cited(files, &file, overrides, &mut bytes_read)?;
        let for_examples = cited.has_examples.then(|| scenario.clone());
        let job = Job::new(scenario.asking(cited.measures.values().copied().cloned()), shell)?;
        room.take_cells(job.survey.grid.cells())?;
        Ok((job, for_examples))
    };
    let loaded = while_there_is_room(scenarios.values(), &mut room, |cited, room| {
        load(cited, room).map_err(|problem: Problem| problem.at(&cited.name.place))
    });
    let (jobs, for_examples): (Vec<_>, Vec<Option<Scenario>>) = Problem::all_of(loaded)?.into_iter().unzip();
    let job_of = |name: &Word| scenarios.get_index_of(&scenario_path(path, name)).expect("it was just listed");

    let number = |citation: &Citation| {
        let scenario = job_of(&citation.file);
        let survey = &jobs[scenario].survey;
        let query = survey.query(&citation.measure)?;
        let cell = citation.cell(&survey.grid)?;
        Ok(Number { scenario, cell, query, place: citation.place.clone() })
    };
    let numbers = Problem::all_of(citations.iter().map(number))?;
    let mut pictures = Pictures::default();
    let mut programs = IndexMap::new();
    let figures = while_there_is_room(&references, &mut room, |reference, room| {
        let inset = match reference.wanted {
            Wanted::Picture => {
                let address = Word { text: embedded.whole(&reference.whole.text).into(), ..reference.whole.clone() };
                pictures.read(path, &address, shell)?
            }
            Wanted::Program { is_a_chart } => {
                let file = NamedFile::find(files, path, &reference.file)?;
                if !programs.contains_key(&file.real_path) {
                    shell.warn_of_all(file.warning);
                    let program = load::program(files, &file.path).map_err(|problem| problem.at(&reference.file.place));
                    programs
                        .insert(file.real_path.clone(), program.and_then(|program| odds::outputs_of(&program, shell)));
                }
                reference.of_outputs(programs[&file.real_path].as_ref().map_err(Problem::clone)?, is_a_chart, shell)?
            }
            Wanted::Example => {
                let scenario = for_examples[job_of(&reference.file)].as_ref().expect("it was kept for this");
                reference.example(scenario, shell)?
            }
            _ => return Ok(Slot::FromReport { scenario: job_of(&reference.file), reference: reference.clone() }),
        };
        room.take_contents(&inset).map_err(|problem| problem.at(&reference.whole.place))?;
        Ok(Slot::Ready(Box::new(inset)))
    });
    let figures = Problem::all_of(figures)?;
    Ok((Draft { manuscript, numbers, figures, room }, jobs))
}

impl Draft {
    /// `played` has what became of each job, in their order.
    pub fn finish(self, played: &[Finished]) -> Result<Prose> {
        let Self { manuscript, numbers, figures, mut room } = self;
        let shown = |number: &Number| citation::shown(&played[number.scenario].results, number);
        let shown = Problem::all_of(numbers.iter().map(shown))?;
        let insets = while_there_is_room(figures, &mut room, |figure, room| match figure {
            Slot::Ready(inset) => Ok(vec![*inset]),
            Slot::FromReport { scenario, reference } => {
                let insets = reference.in_report(&played[scenario].report)?;
                for inset in &insets {
                    room.take_contents(inset).map_err(|problem| problem.at(&reference.whole.place))?;
                }
                Ok(insets)
            }
        });
        let insets = Problem::all_of(insets)?;
        let mut prose = manuscript.fill(&Vec::from_iter(shown.iter().map(|shown| shown.text().into())), insets);
        let mut credits = Vec::from_iter(note_of_simulation(&numbers, &shown, played));
        credits.extend(figure::credits(&figure::systems_of(played.iter().map(|finished| &finished.report))));
        prose.pieces.push(Piece::Credits(credits));
        Ok(prose)
    }
}

fn note_of_simulation(numbers: &[Number], shown: &[Shown], played: &[Finished]) -> Option<String> {
    let simulated = numbers.iter().zip(shown).filter(|(_, shown)| shown.figure.is_simulated());
    let fewest = simulated.map(|(number, _)| played[number.scenario].results.trials(number.cell)).min()?;
    Some(format!("{MARK} Estimated by simulation, from at least {}.", counted(fewest, "trial")))
}
