//! Mangled scenarios are refused with a message or else run: none panics, and the engines never disagree.

use std::cell::Cell;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::string::string_regex;
use proptest::test_runner::TestRunner;
use spellodds::{Engine, Scenario};

use crate::patterns::PATTERNS;
use crate::support::{Desk, MAGE, seeded};

const SCRAPS: &[&str] = &[
    "",
    "0",
    "1",
    "-1",
    "7",
    "1000",
    "1000000",
    "9223372036854775807",
    "1e308",
    "nan",
    "0.5",
    "'",
    "\"",
    "“",
    "é",
    "\u{a0}",
    "\\",
    ".",
    ",",
    "=",
    "\n",
    "[",
    "]",
    "{",
    "}",
    "[]",
    "{}",
    "[[1]]",
    "true",
    "d6",
    "d0",
    "X",
    "/0",
    "*X*X",
    "-X",
    "!",
    "%",
    "name",
    "caster",
    "1..3",
    "e",
    "rr",
    "d{}",
    "count(",
    "matches(p)",
    "choose(0, 2)",
    "f(it)",
    "attempts",
    ")",
    "\n[sweep]\n",
    "\n[[variant]]\nname = 'v'\n",
    "\nunset = ['caster.mp']\n",
    "\n[[caster]]\n",
];

fn cases() -> u32 {
    std::env::var("FUZZ_CASES").map_or(2000, |cases| cases.parse().unwrap())
}

/// A sound scenario, with a few of its words or signs replaced or added to.
fn mangled() -> impl Strategy<Value = String> {
    let sound = select(&PATTERNS[..]).prop_flat_map(|pattern| string_regex(pattern).unwrap());
    let edits = prop::collection::vec((any::<Index>(), select(SCRAPS), 0..4), 1..3);
    (sound, edits).prop_map(|(text, edits)| {
        let chunks = text.as_bytes().chunk_by(|a, b| a.is_ascii_alphanumeric() && b.is_ascii_alphanumeric());
        let mut words: Vec<_> = chunks.map(|word| String::from_utf8_lossy(word).into_owned()).collect();
        for (index, scrap, how) in edits {
            // Most edits go to numbers, where the file is likeliest to stay readable.
            let places =
                (0..words.len()).filter(|&place| how < 2 || words[place].contains(|c: char| c.is_ascii_digit()));
            let places: Vec<_> = places.collect();
            let word = &mut words[*index.get(&places)];
            *word = if how % 2 == 0 { scrap.into() } else { format!("{word}{scrap}") };
        }
        words.concat()
    })
}

/// Whether the scenario ran. If not, the error must point into the file, or name it.
fn runs(text: &str) -> Result<bool, TestCaseError> {
    let outcome = Scenario::parse(&format!("trials = 50\n{text}")).and_then(|scenario| scenario.run(Engine::Both));
    let Err(error) = outcome else { return Ok(true) };
    let message = error.to_string();
    prop_assert!(message.contains("--> scenario:") || message.starts_with("error: scenario: "), "{message}");
    prop_assert!(has_a_remedy(&message) && !message.contains("disagree"), "{message}");
    Ok(false)
}

fn has_a_remedy(message: &str) -> bool {
    message.split_once("help: ").is_some_and(|(_, remedy)| remedy.split_whitespace().count() >= 2)
}

/// Tries the cases, and checks that at least one in `one_in` ran, and as many were refused.
fn try_all<S: Strategy>(cases: u32, one_in: u32, strategy: S, runs: impl Fn(S::Value) -> Result<bool, TestCaseError>) {
    let ran = Cell::new(0);
    let outcome = TestRunner::new(seeded(cases)).run(&strategy, |case| {
        ran.set(ran.get() + u32::from(runs(case)?));
        Ok(())
    });
    outcome.unwrap();
    assert!((cases / one_in..=cases - cases / one_in).contains(&ran.get()), "{} of {cases} ran", ran.get());
}

#[test]
fn mangled_scenarios() {
    try_all(cases(), 25, mangled(), |text| runs(&text));
}

#[test]
fn heaps_of_scraps() {
    let heap = prop::collection::vec(select(SCRAPS), 0..12);
    try_all(cases(), 25, heap, |scraps| runs(&format!("{MAGE}target.level = 9\n{}", scraps.concat())));
}

/// Sweeps, tables and charts in any combination, sensible or not.
const FIGURES: &str = r"system = 'chant'
caster = \[\{ name = 'A', skill = (0|60|100), mp = 9, staff_pow = (1|9) \}(, \{ name = '(B|B{70}|(Bo ){50})', skill = 50, mp = 0, staff_pow = 4 \})?\]
target = \{ con = 5, damage = 9 \}
spell = \{ effect = 'cure', level = 1 \}
(variant = \[\{ name = 'V', rules\.cure = '(0|d1000|1000000\*d6)' \}\])?
sweep = \{ spell\.level = (\[2\]|\[3, 1, 4\]|'1\.\.40'), spell\.effect = \['cure'(, 'bless')?\](, caster\.attuned = \[true, false\])? \}
\[\[table\]\]
(measures = \[(MEASURE, ){0,3}\])?
(rows = \[(AXIS, ){0,2}\])?
(columns = \[(AXIS, ){0,2}\])?
(decimals = [08])?
\[\[chart\]\]
(kind = '(line|bar|stacked|heatmap|distribution)')?
(measures = \[(MEASURE, ){0,3}\])?
(x = AXIS)?
(series = AXIS)?";

fn figures() -> impl Strategy<Value = String> {
    let pattern = FIGURES.replace("MEASURE", "'(success|healed|healed>=4|rounds|exhausted|attempts)'");
    string_regex(&pattern.replace("AXIS", "'(variant|caster|target|spell.level|spell.effect|measure)'")).unwrap()
}

#[test]
fn any_tables_and_charts() {
    let options = "--engine (exact|simulate) --trials (1|2|50)( --mono)?";
    try_all(cases() / 10, 5, (figures(), options), |(text, options)| {
        let said = Desk::with(&text).attempt(&format!("run s.toml --format csv,svg,md,tex,typ,html {options}"));
        let is_refused = said.status == Some(2) && said.err.contains("--> s.toml:") && has_a_remedy(&said.err);
        prop_assert!(said.status == Some(0) || is_refused, "{}", said.err);
        Ok(!is_refused)
    });
}
