//! One file, which replaces any of its name only when it is whole.

use std::fs::{self, File};
use std::hash::BuildHasher;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::console::{cannot_replace, cannot_write};
use super::{input, interrupt};
use crate::problem::Result;

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

pub struct LoneFile {
    path: PathBuf,
    draft: PathBuf,
}

/// Where a symbolic link leads, even if no file is there yet.
fn behind_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        if !path.is_symlink() {
            return Ok(path);
        }
        path = input::parent(&path).join(fs::read_link(&path)?);
    }
    Err(io::Error::other("its links go round in a circle"))
}

impl LoneFile {
    /// Tries the folder before the long run, so that a fault shows early. It leaves nothing there for a kill to strand.
    pub fn open(named: &Path) -> Result<Self> {
        let failed = |error| cannot_write(named, &error);
        let path = behind_links(named).map_err(failed)?;
        if path.is_dir() {
            return Err(failed(ErrorKind::IsADirectory.into()));
        } else if path.exists() && !path.is_file() {
            return Err(failed(io::Error::other("it is not an ordinary file")));
        }
        // A file's draft always has the same name, so one that a kill left in mid-write is cleared here.
        let number = rustc_hash::FxBuildHasher.hash_one(path.file_name());
        let draft = input::parent(&path).join(format!(".spellodds-draft-{number:x}"));
        let _guard = interrupt::hold_off();
        fs::create_dir_all(input::parent(&path)).map_err(failed)?;
        File::create(&draft).map_err(failed)?;
        fs::remove_file(&draft).map_err(failed)?;
        Ok(Self { path, draft })
    }

    pub fn write(self, bytes: &[u8]) -> Result<()> {
        let _guard = interrupt::hold_off();
        let written = match fs::write(&self.draft, bytes) {
            Ok(()) => fs::rename(&self.draft, &self.path).map_err(|error| cannot_replace(&self.path, &error)),
            Err(error) => Err(cannot_write(&self.path, &error)),
        };
        if written.is_err() {
            let _ = fs::remove_file(&self.draft);
        }
        written
    }
}
