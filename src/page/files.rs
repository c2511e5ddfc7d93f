//! The user's files and the product's, in memory.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Cursor, Write};
use std::path::Path;
use std::sync::{Arc, Mutex};

use indexmap::IndexMap;
use serde::Serialize;
use zip::write::SimpleFileOptions;

use crate::app::FileReader;
use crate::keys::System;
use crate::problem::{Place, Problem, Result};
use crate::report::export::Destination;
use crate::scenario::Node;
use crate::words::nearest;

/// A page has no folders, so a file is known by the last part of its path.
#[derive(Default)]
pub struct Files(IndexMap<String, Vec<u8>>);

impl Files {
    pub fn add(&mut self, name: &str, bytes: Vec<u8>) {
        self.0.insert(name.into(), bytes);
    }

    pub fn scenarios(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str).filter(|name| name.to_lowercase().ends_with(".toml"))
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8_lossy(self.0.get(name).map_or(&[], Vec::as_slice)).into_owned()
    }
}

impl FileReader for Files {
    fn read(&self, path: &Path) -> Result<Vec<u8>> {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let in_any_case =
            || self.0.iter().find(|(own, _)| own.to_lowercase() == name.to_lowercase()).map(|(_, bytes)| bytes);
        self.0.get(&*name).or_else(in_any_case).cloned().ok_or_else(|| {
            let names = Vec::from_iter(self.0.keys().map(String::as_str));
            let guess = nearest(&name, &names).map_or(String::new(), |near| format!("did you mean `{near}`? If not, "));
            Problem::new(
                format!("there is no file `{name}` here"),
                guess + "drop it on this page, or add it under Files",
            )
        })
    }
}

#[derive(Default, Clone)]
pub struct MemoryFolder(Arc<Mutex<BTreeMap<String, Vec<u8>>>>);

struct OpenFile {
    written: MemoryFolder,
    path: String,
}

impl Write for OpenFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.written.0.lock().expect("no thread panics").entry(self.path.clone()).or_default().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Destination for MemoryFolder {
    fn create(&self, path: &str) -> io::Result<Box<dyn Write>> {
        Ok(Box::new(OpenFile { written: self.clone(), path: path.into() }))
    }
}

/// What the browser saves.
pub struct SavedFile {
    pub name: String,
    pub bytes: Vec<u8>,
}

impl MemoryFolder {
    pub fn paths(&self) -> BTreeSet<String> {
        self.0.lock().expect("no thread panics").keys().cloned().collect()
    }

    /// A lone file as it is, and several as `STEM.zip`. `None` if there are none.
    pub fn into_download(self, stem: &str) -> io::Result<Option<SavedFile>> {
        let mut files = std::mem::take(&mut *self.0.lock().expect("no thread panics"));
        if files.len() <= 1 {
            let name = |path: String| path.rsplit('/').next().unwrap_or_default().into();
            return Ok(files.pop_first().map(|(path, bytes)| SavedFile { name: name(path), bytes }));
        }
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        for (path, bytes) in files {
            zip.start_file(path, SimpleFileOptions::DEFAULT.compression_level(Some(2)))?;
            zip.write_all(&bytes)?;
        }
        Ok(Some(SavedFile { name: format!("{stem}.zip"), bytes: zip.finish()?.into_inner() }))
    }
}

/// For a list of scenarios. What cannot be read is left empty.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Summary {
    pub title: String,
    pub system: &'static str,
}

pub fn summary_of(text: &str) -> Summary {
    let Ok(root) = Node::of_file(&Place::whole("", text)) else { return Summary::default() };
    let text_at = |key: &str| root.find(key).and_then(|(_, node)| node.text().ok());
    let system = text_at("system").and_then(|name| System::named(name).ok()).map_or("", |system| system.title);
    Summary { title: text_at("title").unwrap_or(system).into(), system }
}
