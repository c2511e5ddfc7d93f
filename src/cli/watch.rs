//! `--watch`. It reads the files over and over, since the system's notices of change miss those behind a link or
//! on a network drive.

use std::collections::BTreeMap;
use std::hash::BuildHasher;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rustc_hash::FxBuildHasher;

use super::console;
use super::input::{self, Disk};
use super::status::Status;
use crate::app::{FileReader, load};
use crate::problem::{Problem, Result};

const PAUSE: Duration = Duration::from_millis(150);

/// The other files that one of them names.
type Cited<'a> = &'a dyn Fn(&Path) -> Vec<PathBuf>;

/// Each file, those that it cites, and the spreadsheets that any of them reads, with a hash of its bytes if it is an
/// ordinary file that can be read.
fn contents(paths: &[PathBuf], cited: Cited) -> BTreeMap<PathBuf, Option<u64>> {
    let hash = |file: &PathBuf| Some(FxBuildHasher.hash_one(file.is_file().then(|| Disk.read(file).ok())??));
    let mut contents = BTreeMap::new();
    for file in input::files(paths).into_iter().flatten().flat_map(|file| cited(&file).into_iter().chain([file])) {
        let sheets = if file.is_file() { load::sheets_of(&Disk, &file) } else { Vec::new() };
        for file in sheets.into_iter().chain([file]) {
            contents.entry(file).or_insert_with_key(hash);
        }
    }
    contents
}

/// Runs now, and again whenever a file's contents change, until Ctrl-C.
pub fn on_each_save(paths: &[PathBuf], cited: Cited, run: impl Fn() -> Status) -> Result<Status> {
    let mut last_run = contents(paths, cited);
    for file in input::files(paths).into_iter().flatten() {
        let folder = input::parent(&file);
        if !folder.is_dir() {
            let cause = format!("cannot watch for changes: there is no folder {}", folder.display());
            return Err(Problem::new(cause, "check the path"));
        }
    }
    loop {
        run();
        console::remark("Watching for the next save. Press Ctrl-C to stop.");
        let mut last_look = last_run.clone();
        loop {
            std::thread::sleep(PAUSE);
            let look = contents(paths, cited);
            // An editor's save is often several writes, so a change must hold for two looks.
            if look != last_run && look == last_look {
                break;
            }
            last_look = look;
        }
        last_run = last_look;
    }
}
