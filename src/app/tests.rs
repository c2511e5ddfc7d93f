use std::path::Path;

use super::readings::{self, ReadingsRequest};
use super::{FileReader, Overrides, run};
use crate::analysis::{Engine, Silent};
use crate::problem::Result;

/// A front end with no disk.
struct OneText(&'static str);

impl FileReader for OneText {
    fn read(&self, _: &Path) -> Result<Vec<u8>> {
        Ok(self.0.into())
    }
}

/// Protect has no use for `rules.sharing`.
const WITH_IDLE_KEY: OneText = OneText(
    "system = 'chant'
    caster = { skill = 30, mp = 10, staff_pow = 12 }
    spell = { effect = 'protect', level = 1 }
    rules.sharing = 'pool'
    expect = [{ measure = 'success', min = '60%' }]",
);

#[test]
fn warnings_come_before_play_and_verdicts_after() {
    let prepared = run::prepare(&WITH_IDLE_KEY, Path::new("any.toml"), &[]);
    assert!(prepared.warnings[0].to_string().contains("has no bearing"));
    let played = prepared.value.unwrap().play(Engine::Exact, &Silent);
    assert!(played.warnings.is_empty());
    let judgement = played.value.unwrap().judge().value;
    assert!(judgement.has_misses() && judgement.text().contains("below 60%"));
}

#[test]
fn an_error_keeps_the_warnings_that_came_before_it() {
    let request =
        ReadingsRequest { file: Path::new("any.toml"), measure: Some("luck"), overrides: Overrides::default() };
    let prepared = readings::prepare(&WITH_IDLE_KEY, &request);
    assert!(prepared.value.is_err());
    assert_eq!(prepared.warnings.len(), 1);
}
