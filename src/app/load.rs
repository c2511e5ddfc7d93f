//! From a file, and what the user changes in it, to a scenario.

use std::path::{Path, PathBuf};

use super::files::{FileReader, beside};
use super::named::{BytesRead, NamedFile};
use crate::analysis::Survey;
use crate::problem::{Place, Problem, Result};
use crate::scenario::{self, Assignment, FileKind, Scenario, SheetFile, Word};

/// A scenario that the user named. A file that is called one is taken for one, however wrong its contents.
pub fn file(files: &dyn FileReader, path: &Path, overrides: &[Assignment]) -> Result<Scenario> {
    let bytes = files.read(path)?;
    let real_path = files.real_path(path).unwrap_or(path.into());
    let is_called_one = real_path.file_name().unwrap_or_default().to_string_lossy().to_lowercase().contains(".toml");
    let read = parse(files, path, &bytes, overrides, &mut BytesRead::default());
    if is_called_one { read } else { read.map_err(|problem| unless_foreign(problem, path, &bytes)) }
}

/// A scenario that an article names.
pub(super) fn cited(
    files: &dyn FileReader,
    file: &NamedFile,
    overrides: &[Assignment],
    bytes_read: &mut BytesRead,
) -> Result<Scenario> {
    let bytes = bytes_read.read(files, file)?;
    parse(files, &file.path, &bytes, overrides, bytes_read)
        .map_err(|problem| unless_foreign(problem, &file.path, &bytes))
}

fn parse(
    files: &dyn FileReader,
    path: &Path,
    bytes: &[u8],
    overrides: &[Assignment],
    bytes_read: &mut BytesRead,
) -> Result<Scenario> {
    let mut sheets = |name: &Word| {
        let file = NamedFile::find(files, path, name)?;
        let bytes = bytes_read.read(files, &file)?;
        let NamedFile { path, real_path, warning } = file;
        Ok(SheetFile { name: path.display().to_string(), real_path, bytes, warning })
    };
    let name = path.display().to_string();
    Scenario::parse_with_sheets(&name, &scenario::decode(&name, bytes, FileKind::Scenario)?, overrides, &mut sheets)
}

/// A file that is no scenario may hold anything, so an error that quotes it gives way to one that does not.
fn unless_foreign(problem: Problem, path: &Path, bytes: &[u8]) -> Problem {
    if !problem.has_a_place() || scenario::names_a_system(bytes) {
        return problem;
    }
    let remedy = "check the file's name; a scenario has a line such as `system = \"plausible\"`";
    Problem::new(format!("{} is not a scenario: it names no system", path.display()), remedy)
}

/// The other files that a scenario reads, as far as it can be read itself.
pub fn sheets_of(files: &dyn FileReader, path: &Path) -> Vec<PathBuf> {
    let text = text_of(files, path, FileKind::Scenario).unwrap_or_default();
    scenario::sheets_named(&text).iter().map(|name| beside(path, name)).collect()
}

pub(super) fn text_of(files: &dyn FileReader, path: &Path, kind: FileKind) -> Result<String> {
    scenario::decode(&path.display().to_string(), &files.read(path)?, kind)
}

/// `name` is what messages call them.
pub fn bytes(name: &str, bytes: &[u8], overrides: &[Assignment]) -> Result<Scenario> {
    Scenario::parse(name, &scenario::decode(name, bytes, FileKind::Scenario)?, overrides)
}

/// The warnings that `check` gives, for a command that plays only a part of the file.
pub(super) fn warnings_of(scenario: &Scenario) -> Vec<Problem> {
    match Survey::of(scenario.clone()) {
        Ok(survey) => survey.warnings,
        // A mistake in a part that is not played does not stop the command.
        Err(_) => scenario.warnings.clone(),
    }
}

/// The whole of a file of AnyDice.
pub fn program(files: &dyn FileReader, path: &Path) -> Result<Place> {
    Ok(Place::whole(&path.display().to_string(), &text_of(files, path, FileKind::Scenario)?))
}
