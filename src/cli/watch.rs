//! `run --watch`.

use std::path::PathBuf;
use std::sync::mpsc;
use std::time::Duration;

use notify::{RecursiveMode, Watcher};

use super::{Status, console, input};
use crate::problem::{Problem, Result};

/// An editor's save is often several writes; this is how long to wait for the last.
const SETTLING: Duration = Duration::from_millis(120);

/// Runs now, and again whenever a scenario's contents change. Only an error ends it.
pub(super) fn on_each_save(paths: &[PathBuf], run: impl Fn() -> Status) -> Result<Status> {
    let cannot_watch = |error: notify::Error| {
        Problem::new(format!("cannot watch for changes: {error}"), "check the path, or run without `--watch`")
    };
    let (sender, events) = mpsc::channel();
    let on_event = move |event: notify::Result<notify::Event>| {
        if !event.is_ok_and(|event| event.kind.is_access()) {
            let _ = sender.send(());
        }
    };
    let mut watcher = notify::recommended_watcher(on_event).map_err(cannot_watch)?;
    for path in paths {
        // Editors save by replacing the file, so it is the folder that must be watched.
        let folder = if path.is_dir() { path } else { input::parent(path) };
        watcher.watch(folder, RecursiveMode::NonRecursive).map_err(cannot_watch)?;
    }
    let contents = || -> Vec<_> {
        input::files(paths).into_iter().flatten().map(|file| (input::bytes(&file).ok(), file)).collect()
    };
    loop {
        let seen = contents();
        let status = run();
        console::remark("Watching for the next save. Press Ctrl-C to stop.");
        while contents() == seen {
            if events.recv().is_err() {
                return Ok(status);
            }
            std::thread::sleep(SETTLING);
            events.try_iter().for_each(drop);
        }
    }
}
