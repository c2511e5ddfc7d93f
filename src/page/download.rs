//! The files that an answer can be saved as.

use std::io;
use std::path::Path;

use super::files::{MemoryFolder, SavedFile};
use super::protocol::{Download, Offer, QuestionId, Request};
use crate::app::Answer;
use crate::problem::{Problem, Result};
use crate::report::export::{self, Destination, DocumentFormat, FileOptions, Format};

pub fn offers(answer: &dyn Answer, request: &Request) -> Vec<Offer> {
    let mut offers = Vec::new();
    if answer.document().is_some() {
        offers.push(Offer { label: "PDF", download: Download::Pdf });
        offers.push(Offer { label: "Web page", download: Download::WebPage });
    }
    let folder = match request.question {
        QuestionId::Odds | QuestionId::Variants | QuestionId::Against => "Whole report (zip)",
        QuestionId::Dice | QuestionId::Crib | QuestionId::Tune | QuestionId::Worth => "Tables and charts (zip)",
        _ => return offers,
    };
    offers.push(Offer { label: folder, download: Download::Folder });
    offers
}

pub fn make(answer: &dyn Answer, wanted: Download, request: &Request) -> Result<SavedFile> {
    let stem = match request.question {
        QuestionId::Crib => "crib".into(),
        QuestionId::Booklet => "booklet".into(),
        _ => Path::new(&request.file).file_stem().map_or("odds".into(), |stem| stem.to_string_lossy()),
    };
    let options = |formats: &[Format]| FileOptions {
        formats: formats.iter().copied().collect(),
        ink: request.ink,
        csv_style: request.csv_style,
        is_listed: false,
    };
    let folder = MemoryFolder::default();
    let warnings = match (wanted, answer.document()) {
        (Download::Pdf, Some(document)) => {
            return Ok(SavedFile { name: format!("{stem}.pdf"), bytes: document.file(DocumentFormat::Pdf)? });
        }
        (Download::WebPage, Some(document)) => {
            return Ok(SavedFile { name: format!("{stem}.html"), bytes: document.file(DocumentFormat::Html)? });
        }
        (Download::Figure { index, format }, _) => {
            let parts = answer.parts();
            let part = parts.get(index);
            let table = part.and_then(|part| part.table());
            export::write_tables_and_charts(table, part.and_then(|part| part.chart()), &options(&[format]), &folder)
        }
        _ => write_folder(answer, &options(&Format::ALL), &request.file, &folder),
    };
    let unwritten =
        |error| Problem::new(format!("the file could not be made: {error}"), "try a smaller scenario").into_failure();
    let warning = warnings.map_err(unwritten)?.into_iter().next();
    let nothing = || warning.unwrap_or(Problem::new("there is nothing to save", "wait for the answer, and try again"));
    folder.into_download(&stem).map_err(unwritten)?.ok_or_else(nothing)
}

fn write_folder(
    answer: &dyn Answer,
    options: &FileOptions,
    source: &str,
    folder: &MemoryFolder,
) -> io::Result<Vec<Problem>> {
    let warnings = answer.write(options, folder)?;
    if let Some(record) = answer.record() {
        let mut files = folder.paths();
        files.insert("run.json".into());
        folder.put("run.json", export::finish_record(record, source, &files).as_bytes())?;
    }
    Ok(warnings)
}
