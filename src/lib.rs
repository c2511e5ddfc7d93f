//! Monte Carlo and exact odds for tabletop magic rules.
//!
//! ```
//! use spellodds::{Engine, Scenario};
//!
//! let scenario = Scenario::parse("system = 'plausible'\ncaster.pa = 1\ntarget.level = 4")?;
//! let results = scenario.run(Engine::Exact)?;
//! let success = results.cells().find_map(|cell| cell.mean("success")?.exact);
//! assert!(success.is_some_and(|chance| (chance - 0.5).abs() < 1e-12));
//! # Ok::<(), spellodds::Error>(())
//! ```

#![forbid(unsafe_code)]
#![warn(missing_docs)]
// Without the command, some code has no caller. The default build still finds what is truly unused.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod analysis;
mod anydice;
mod api;
mod app;
#[cfg(feature = "cli")]
mod cli;
mod dice;
mod engine;
mod formula;
mod game;
mod keys;
mod limits;
#[cfg(feature = "page")]
#[cfg_attr(not(target_family = "wasm"), allow(dead_code, unused_imports, reason = "only the bindings call it"))]
mod page;
mod problem;
mod report;
mod rules;
mod scenario;
mod statistics;
mod words;

pub use api::{Cell, Engine, Error, Mean, Results, Scenario};

/// Runs the `spellodds` command with this process's arguments. It is the whole of a `main`, and needs the `cli` feature.
#[cfg(feature = "cli")]
pub fn command_line() -> std::process::ExitCode {
    cli::main()
}

/// Settings for a property test that tries the same cases on every run.
#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
