//! What release 3ebd20c did, which every later one must still do: the two promises of docs/architecture.md.
//!
//! `scenarios/` holds its shipped scenarios, and `reports/` what it made of each. Add to them, but never change them.

mod commands;
mod library;
mod reports;
mod seeds;
#[allow(dead_code)]
#[path = "../product/support.rs"]
mod support;
