//! What a report was made from, which tells a scenario's own earlier report from that of a namesake.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::input;
use super::record::Record;

#[derive(Clone, Copy)]
pub enum Source<'a> {
    Scenario(&'a Path),
    Crib,
}

/// The way from one place to another, the same however either was typed, and on every system.
fn way(from: &Path, to: &Path) -> String {
    // A pipe, such as /dev/stdin, has no real path.
    let [from, to] = [from, to].map(|path| fs::canonicalize(path).unwrap_or(path.to_owned()));
    let way = pathdiff::diff_paths(&to, &from).unwrap_or(to);
    way.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// run.json names a file from the working folder, so that its bytes depend on neither the machine nor `--out`. That
/// cannot tell apart two working folders that share an `--out` elsewhere. For those, a hidden note beside the report
/// holds the way back to the working folder. This gives the note's place, and its text if one is needed.
fn note(report: &Path) -> (PathBuf, Option<String>) {
    let (out, name) = (input::parent(report), report.file_name().unwrap_or_default());
    let way_back = way(out, Path::new("."));
    let is_elsewhere = way_back.split('/').any(|step| !["..", ""].contains(&step));
    (out.join(format!(".{}.from", name.display())), is_elsewhere.then_some(way_back))
}

impl Source<'_> {
    /// As run.json has it.
    pub fn name(self) -> String {
        match self {
            Self::Scenario(file) => way(Path::new("."), file),
            Self::Crib => "spellodds crib".into(),
        }
    }

    /// What the report in a folder was made from, in words, if it was not made from this. `title` is the new report's.
    pub fn namesake(self, report: &Path, title: &str) -> Option<String> {
        let old = Record::of(report)?;
        let (note, way_back) = note(report);
        match old.source {
            None if old.title != title => Some(format!("`{}`", old.title)),
            Some(source) if source != self.name() => Some(source),
            Some(source) if fs::read_to_string(note).ok() != way_back => Some(format!("{source} in another folder")),
            _ => None,
        }
    }
}

/// Brings the note beside a report up to date.
pub fn note_working_folder(report: &Path) -> io::Result<()> {
    match note(report) {
        (note, Some(way_back)) => fs::write(note, way_back),
        (note, None) if note.exists() => fs::remove_file(note),
        (_, None) => Ok(()),
    }
}
