//! Results go to stdout; progress, warnings and errors to stderr.

use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::time::Duration;

use annotate_snippets::Renderer;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::analysis::Progress;
use crate::app::Warned;
use crate::problem::{Problem, Result};
use crate::words::shorten;

/// A reader that has stopped reading, such as `head`, is no error.
pub fn print(text: impl AsRef<[u8]>) -> Result<()> {
    let mut out = io::stdout().lock();
    match out.write_all(text.as_ref()).and_then(|()| out.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(cannot_write(Path::new("the output"), &error)),
        _ => Ok(()),
    }
}

pub fn cannot_write(path: &Path, error: &io::Error) -> Problem {
    let remedy = "check that the disk has room, that no other program has the file open, and that you may write there";
    Problem::new(format!("cannot write {}: {error}", path.display()), remedy).into_failure()
}

pub fn cannot_replace(path: &Path, error: &io::Error) -> Problem {
    let remedy = "close it in any program that has it open, such as Excel, and check that neither it nor its folder \
        is read-only; then run again";
    Problem::new(format!("cannot replace {}: {error}", path.display()), remedy).into_failure()
}

/// anstream drops the colour under NO_COLOR, and when stderr is not a terminal.
pub fn tell(problem: &Problem) {
    remark(&format!("{}\n", problem.render(&Renderer::styled())));
}

pub fn tell_all(problems: &[Problem]) {
    for problem in problems {
        tell(problem);
    }
}

/// Tells the warnings, and gives back the value.
pub fn heed<T>(warned: Warned<T>) -> T {
    tell_all(&warned.warnings);
    warned.value
}

pub fn remark(line: &str) {
    let _ = writeln!(anstream::stderr(), "{line}");
}

/// The progress bar. It shows only on a terminal.
pub struct Meter(ProgressBar);

impl Meter {
    pub fn new(name: &str, is_quiet: bool) -> Self {
        let target = if is_quiet { ProgressDrawTarget::hidden() } else { ProgressDrawTarget::stderr_with_hz(8) };
        let style =
            ProgressStyle::with_template("{msg} {wide_bar} {percent:>3}%, {eta} to go").expect("the template is sound");
        Self(ProgressBar::with_draw_target(None, target).with_style(style).with_message(shorten(name, 30)))
    }

    /// Shows how far `work` has come. Its warnings are told once the bar is cleared, so that the two do not mix.
    pub fn during<T>(self, work: impl FnOnce(&dyn Progress) -> Warned<T>) -> T {
        let warned = work(&self);
        drop(self);
        heed(warned)
    }
}

impl Progress for Meter {
    fn begin(&self, work: u64) {
        self.0.reset();
        self.0.set_length(work);
        if !self.0.is_hidden() {
            self.0.enable_steady_tick(Duration::from_millis(250));
        }
    }

    fn advance(&self, work: u64) {
        self.0.inc(work);
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}
