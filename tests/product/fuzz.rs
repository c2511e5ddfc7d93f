//! Mangled scenarios are refused with a message or else run: none panics, and the engines never disagree.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::string::string_regex;
use spellodds::{Engine, Scenario};

use crate::engines::PATTERNS;
use crate::support::seeded;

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
    "\n[sweep]\n",
    "\n[[variant]]\nname = 'v'\n",
    "\nunset = ['caster.mp']\n",
    "\n[[caster]]\n",
];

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

fn survives(text: &str) -> Result<(), TestCaseError> {
    if let Err(error) = Scenario::parse(&format!("trials = 50\n{text}")).and_then(|scenario| scenario.run(Engine::Both))
    {
        let message = error.to_string();
        prop_assert!(message.contains("help: ") && !message.contains("disagree"), "{message}");
    }
    Ok(())
}

proptest! {
    #![proptest_config(seeded(std::env::var("FUZZ_CASES").map_or(2000, |cases| cases.parse().unwrap())))]

    #[test]
    fn mangled_scenarios(text in mangled()) {
        survives(&text)?;
    }

    #[test]
    fn heaps_of_scraps(scraps in prop::collection::vec(select(SCRAPS), 0..12)) {
        survives(&format!("system = 'chant'\n{}", scraps.concat()))?;
    }
}
