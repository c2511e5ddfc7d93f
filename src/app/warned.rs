//! Warnings as data.

use crate::problem::Problem;

/// A value, and the warnings that arose on the way to it. The value is often a `Result`, since a warning may explain
/// the error that follows it.
#[must_use]
pub struct Warned<T> {
    pub value: T,
    pub warnings: Vec<Problem>,
}

impl<T> Warned<T> {
    /// Gives `work` a list for its warnings, which are kept even if it leaves early through `?`.
    pub(super) fn gather(work: impl FnOnce(&mut Vec<Problem>) -> T) -> Self {
        let mut warnings = Vec::new();
        let value = work(&mut warnings);
        Self { value, warnings }
    }
}
