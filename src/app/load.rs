//! From a file, and what the user changes in it, to a scenario.

use std::path::{Path, PathBuf};

use crate::analysis::Survey;
use crate::problem::{Place, Problem, Result};
use crate::scenario::{self, Assignment, FileKind, Node, Scenario, Word};

/// The only way in which this folder reaches the user's files.
pub trait FileReader {
    /// It may stop one byte past `limits::FILE_BYTES`, since a longer file is refused.
    fn read(&self, path: &Path) -> Result<Vec<u8>>;

    /// The same, for `limits::PICTURE_BYTES`.
    fn read_picture(&self, path: &Path) -> Result<Vec<u8>> {
        self.read(path)
    }
}

/// What the user changes in a scenario without editing it, as typed.
#[derive(Default)]
pub struct Overrides<'a> {
    /// Each is `KEY=VALUE`.
    pub set: &'a [String],
    pub trials: Option<&'a str>,
    pub precision: Option<&'a str>,
    pub seed: Option<&'a str>,
}

impl Overrides<'_> {
    pub fn read(&self) -> Result<Vec<Assignment>> {
        let mut assignments = Vec::new();
        for text in self.set {
            assignments.push(Assignment::read("--set", text)?);
        }
        for (key, text) in [("trials", self.trials), ("precision", self.precision), ("seed", self.seed)] {
            if let Some(text) = text {
                let Word { text, place } = Word::argument(&format!("--{key}"), text);
                let value = Node::single(&text, &place);
                assignments.push(Assignment { key: Word { text: key.into(), place }, value });
            }
        }
        Ok(assignments)
    }
}

pub fn file(files: &dyn FileReader, path: &Path, overrides: &[Assignment]) -> Result<Scenario> {
    let sheets = |name: &str| {
        let sheet = beside(path, name);
        // Places in it are counted in lines, whichever system's line ends it has.
        let text = text_of(files, &sheet, FileKind::Spreadsheet)?.replace("\r\n", "\n").replace('\r', "\n");
        Ok(Place::whole(&sheet.display().to_string(), &text))
    };
    let text = text_of(files, path, FileKind::Scenario)?;
    Scenario::parse_with_sheets(&path.display().to_string(), &text, overrides, &sheets)
}

/// The other files that a scenario reads, as far as it can be read itself.
pub fn sheets_of(files: &dyn FileReader, path: &Path) -> Vec<PathBuf> {
    let text = text_of(files, path, FileKind::Scenario).unwrap_or_default();
    scenario::sheets_named(&text).iter().map(|name| beside(path, name)).collect()
}

pub(super) fn beside(file: &Path, name: &str) -> PathBuf {
    file.parent().unwrap_or(Path::new("")).join(name.trim())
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
