//! Writes files so that nothing is lost. New files are made aside and then renamed into place, and run.json records
//! which files are the product's own.

use std::collections::BTreeSet;
use std::fs::{self, File, TryLockError};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

use serde_json::{Value, json};

use super::console::{self, cannot_write};
use crate::problem::{Problem, Result};
use crate::report::Folder;

const RECORD: &str = "run.json";
const STAGE: &str = ".spellodds-unfinished";
const SUBFOLDERS: [&str; 2] = ["tables", "charts"];

/// What Ctrl-C must clear away. Whoever holds the lock cannot be interrupted.
static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn unfinished() -> MutexGuard<'static, Vec<PathBuf>> {
    static HANDLER: Once = Once::new();
    HANDLER.call_once(|| {
        // Without a handler Ctrl-C still stops the run, and the next one clears up.
        let _ = ctrlc::set_handler(|| {
            let paths = unfinished();
            paths.iter().for_each(|path| remove(path));
            console::remark("\nStopped. Finished reports are as they were.");
            std::process::exit(130);
        });
    });
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

fn remove(path: &Path) {
    let _ = fs::remove_dir_all(path).or_else(|_| fs::remove_file(path));
}

fn forget(path: &Path) {
    remove(path);
    unfinished().retain(|known| known != path);
}

/// The files that a record lists. `None` if it is not one of ours.
fn listed_in(record: &Path) -> Option<BTreeSet<String>> {
    let record: Value = serde_json::from_slice(&fs::read(record).ok()?).ok()?;
    let is_plain = |path: &&str| {
        let name = SUBFOLDERS.iter().find_map(|folder| path.strip_prefix(folder)?.strip_prefix('/')).unwrap_or(path);
        !name.is_empty() && !name.starts_with('.') && !name.contains(['/', '\\', ':'])
    };
    let files = record["files"].as_array().filter(|_| record["program"] == env!("CARGO_PKG_NAME"))?;
    Some(files.iter().filter_map(Value::as_str).filter(is_plain).map(String::from).collect())
}

/// A report's folder, opened before the long run so that a fault shows early.
pub struct ReportFolder {
    path: PathBuf,
    stage: PathBuf,
    lock: Option<File>,
    staged: Mutex<BTreeSet<String>>,
}

impl ReportFolder {
    pub fn open(path: PathBuf) -> Result<Self> {
        let (stage, failed) = (path.join(STAGE), |error| cannot_write(&path, &error));
        fs::create_dir_all(&stage).map_err(failed)?;
        let lock = File::create(stage.join("lock")).map_err(failed)?;
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            let cause = format!("another run is writing {}", path.display());
            return Err(Problem::new(cause, "wait for it, or choose another `--out`").into_failure());
        }
        unfinished().push(stage.clone());
        let folder = Self { path: path.clone(), stage, lock: Some(lock), staged: Mutex::default() };
        // A run that was killed while it moved its files left a whole report behind.
        if let Some(files) = listed_in(&folder.stage.join(RECORD)) {
            folder.move_into_place(&files).map_err(failed)?;
        }
        folder.check_free([RECORD, "results.csv", "distributions.csv"])?;
        Ok(folder)
    }

    fn check_free<'a>(&self, paths: impl IntoIterator<Item = &'a str>) -> Result<()> {
        let own = listed_in(&self.path.join(RECORD)).unwrap_or_default();
        let is_foreign = |path: &&str| {
            self.path.join(path).symlink_metadata().is_ok_and(|found| found.is_dir() || !own.contains(*path))
        };
        paths.into_iter().find(is_foreign).map_or(Ok(()), |path| {
            let cause = format!("{} is in the way, and spellodds did not write it", self.path.join(path).display());
            Err(Problem::new(cause, "move or rename it, or choose another `--out`").into_failure())
        })
    }

    /// Has `write` make the files, then replaces the last run's with them. `record` becomes run.json.
    pub fn publish(self, mut record: Value, write: impl FnOnce(&Self) -> io::Result<Vec<Problem>>) -> Result<PathBuf> {
        let failed = |error| cannot_write(&self.path, &error);
        write(&self).map_err(failed)?.iter().for_each(console::tell);
        let mut files = self.staged.lock().unwrap_or_else(PoisonError::into_inner).clone();
        files.insert(RECORD.into());
        self.check_free(files.iter().map(String::as_str))?;
        for folder in SUBFOLDERS.iter().filter(|folder| self.stage.join(folder).exists()) {
            fs::create_dir_all(self.path.join(folder)).map_err(failed)?;
        }
        record["files"] = json!(files);
        let _uninterrupted = unfinished();
        fs::write(self.stage.join(RECORD), format!("{record:#}\n"))
            .and_then(|()| self.move_into_place(&files))
            .map_err(failed)?;
        Ok(self.path.clone())
    }

    /// Safe to repeat after being cut short, since the record moves last.
    fn move_into_place(&self, files: &BTreeSet<String>) -> io::Result<()> {
        let done_already = |error: io::Error| if error.kind() == ErrorKind::NotFound { Ok(()) } else { Err(error) };
        let old = listed_in(&self.path.join(RECORD)).unwrap_or_default();
        for file in files.iter().filter(|file| *file != RECORD) {
            fs::rename(self.stage.join(file), self.path.join(file)).or_else(done_already)?;
        }
        old.difference(files).try_for_each(|stale| fs::remove_file(self.path.join(stale)).or_else(done_already))?;
        fs::rename(self.stage.join(RECORD), self.path.join(RECORD))
    }
}

impl Folder for ReportFolder {
    fn create(&self, path: &str) -> io::Result<Box<dyn Write>> {
        self.staged.lock().unwrap_or_else(PoisonError::into_inner).insert(path.into());
        if let Some((folder, _)) = path.split_once('/') {
            fs::create_dir_all(self.stage.join(folder))?;
        }
        Ok(Box::new(BufWriter::new(File::create(self.stage.join(path))?)))
    }
}

impl Drop for ReportFolder {
    fn drop(&mut self) {
        self.lock.take();
        // A whole report that could not be moved waits for the next run.
        if listed_in(&self.stage.join(RECORD)).is_none() {
            forget(&self.stage);
            let _ = fs::remove_dir(&self.path);
        }
    }
}

/// One file, which replaces any of its name only when it is whole.
pub struct LoneFile {
    path: PathBuf,
    draft: PathBuf,
}

impl LoneFile {
    pub fn open(path: &Path) -> Result<Self> {
        let folder = super::input::parent(path);
        let draft = folder.join(format!("{STAGE}-{}", std::process::id()));
        let created = if path.is_dir() { Err(ErrorKind::IsADirectory.into()) } else { fs::create_dir_all(folder) };
        created.and_then(|()| File::create(&draft)).map_err(|error| cannot_write(path, &error))?;
        unfinished().push(draft.clone());
        Ok(Self { path: path.into(), draft })
    }

    pub fn write(self, bytes: &[u8]) -> Result<()> {
        fs::write(&self.draft, bytes)
            .and_then(|()| fs::rename(&self.draft, &self.path))
            .map_err(|error| cannot_write(&self.path, &error))
    }
}

impl Drop for LoneFile {
    fn drop(&mut self) {
        forget(&self.draft);
    }
}
