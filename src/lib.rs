mod analysis;
mod dice;
mod engine;
mod limits;
mod problem;
mod report;
mod rules;
mod scenario;
mod words;

/// Settings for a property test that tries the same cases on every run.
#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
