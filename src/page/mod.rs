//! What the browser page in `web/` asks of the program. Like `cli/`, it is a shell around `app/`.
//!
//! The page knows no system and no question: it shows the forms, controls and answers that are described here.

mod asking;
#[cfg(target_family = "wasm")]
mod bindings;
mod catalogue;
mod controls;
mod download;
mod errand;
mod files;
mod form;
mod headline;
mod notice;
mod protocol;
mod questions;
mod session;
mod sheet;
mod show;
#[cfg(test)]
mod tests;
