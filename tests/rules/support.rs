//! Scenarios written on one line, and the four things that a test asks of them.

use std::process::Command;

use spellodds::{Engine, Error, Results, Scenario};

/// A scenario as `key = value` pairs with `;` between them. Every method takes changes in the same form, where a later
/// pair replaces an earlier one and `-key` removes it.
pub struct Setup(String);

impl Setup {
    pub fn new(system: &str, keys: &str) -> Self {
        Self(format!("system = '{system}'; {keys}"))
    }

    pub fn with(&self, changes: &str) -> Self {
        Self(format!("{}; {changes}", self.0))
    }

    /// Checks the exact mean of each measure.
    #[track_caller]
    pub fn gives(&self, changes: &str, expected: &[(&str, f64)]) {
        let text = self.with(changes).toml();
        let results = run(&text).unwrap_or_else(|error| panic!("{error}\nin\n{text}"));
        let cell = results.cells().last().unwrap();
        for &(measure, wanted) in expected {
            let found = cell.mean(measure).and_then(|mean| mean.exact);
            let agrees = found.is_some_and(|found| (found - wanted).abs() <= 1e-10 * wanted.abs() + 1e-30);
            assert!(agrees, "{measure} is {found:?}, not {wanted}, in\n{text}");
        }
    }

    /// Checks that `explain` takes exactly these rolls, and ends with these `measure = value` pairs. Returns the story.
    #[track_caller]
    pub fn plays(&self, changes: &str, rolls: &[i64], ending: &str) -> String {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("scenario.toml");
        std::fs::write(&file, self.with(changes).toml()).unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_spellodds"));
        command.arg("explain").arg(&file);
        if !rolls.is_empty() {
            command.arg("--rolls").arg(rolls.iter().map(i64::to_string).collect::<Vec<_>>().join(","));
        }
        let output = command.output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let story = String::from_utf8(output.stdout).unwrap();
        let is_a_remark = |line: &&str| line.trim().starts_with('[') || line.contains("your ");
        let told = story.lines().filter(|line| !is_a_remark(line)).map(|line| line.matches(" rolls ").count());
        assert_eq!(told.sum::<usize>(), rolls.len(), "the number of rolls in\n{story}");
        for pair in pairs(ending) {
            assert!(story.lines().any(|line| line.trim() == pair), "no `{pair}` in\n{story}");
        }
        story
    }

    /// Checks that the cast is allowed as it stands, and forbidden after the changes, for a reason with these words.
    #[track_caller]
    pub fn forbids(&self, changes: &str, words: &str) {
        let text = self.with_variant(changes);
        let results = run(&text).unwrap_or_else(|error| panic!("{error}\nin\n{text}"));
        let [base, changed] = results.cells().collect::<Vec<_>>()[..] else { panic!("not two cells in\n{text}") };
        assert_eq!(base.forbidden(), None, "in\n{text}");
        let reason = changed.forbidden();
        assert!(reason.is_some_and(|reason| reason.contains(words)), "the reason is {reason:?} in\n{text}");
        assert_eq!(changed.mean("attempts"), None);
    }

    /// Checks that the changes are bad input, and that the error's first line has these words. They are tried as a
    /// variant too, because a file whose only cell is forbidden is also an error.
    #[track_caller]
    pub fn refuses(&self, changes: &str, words: &str) {
        self.gives("", &[]);
        for text in [self.with(changes).toml(), self.with_variant(changes)] {
            let Err(error) = run(&text) else { panic!("no error in\n{text}") };
            let error = error.to_string();
            assert!(error.lines().next().is_some_and(|line| line.contains(words)), "no `{words}` atop\n{error}");
        }
    }

    /// Checks that each of these keys, with a space between them, is refused at this value.
    #[track_caller]
    pub fn refuses_each(&self, keys: &str, value: i64) {
        for key in keys.split_whitespace() {
            self.refuses(&format!("{key} = {value}"), key);
        }
    }

    /// Checks that none of these keys, with a space between them, can be left out.
    #[track_caller]
    pub fn requires(&self, keys: &str) {
        for key in keys.split_whitespace() {
            self.refuses(&format!("-{key}"), key);
        }
    }

    fn toml(&self) -> String {
        let mut lines: Vec<&str> = Vec::new();
        for pair in pairs(&self.0) {
            lines.retain(|line| key(line) != key(pair));
            if !pair.starts_with('-') {
                lines.push(pair);
            }
        }
        lines.join("\n")
    }

    fn with_variant(&self, changes: &str) -> String {
        let (removed, set): (Vec<_>, Vec<_>) = pairs(changes).partition(|pair| pair.starts_with('-'));
        let removed: Vec<_> = removed.into_iter().map(key).collect();
        let unset = if removed.is_empty() { String::new() } else { format!("unset = {removed:?}") };
        format!("{}\n[[variant]]\nname = 'changed'\n{unset}\n{}", self.toml(), set.join("\n"))
    }
}

fn pairs(text: &str) -> impl Iterator<Item = &str> {
    text.split(';').map(str::trim).filter(|pair| !pair.is_empty())
}

fn key(pair: &str) -> &str {
    pair.split_once('=').map_or(pair, |(key, _)| key).trim().trim_start_matches('-')
}

fn run(text: &str) -> Result<Results, Error> {
    Scenario::parse(text)?.run(Engine::Exact)
}

/// Each total of some dice, with its chance.
pub fn totals(count: i64, sides: i64) -> Vec<(i64, f64)> {
    let mut chances = vec![1.0];
    for _ in 0..count {
        let mut next = vec![0.0; chances.len() + sides as usize - 1];
        for (above_least, chance) in chances.iter().enumerate() {
            next[above_least..][..sides as usize].iter_mut().for_each(|sum| *sum += chance / sides as f64);
        }
        chances = next;
    }
    (count..).zip(chances).collect()
}

/// 1 for yes and 0 for no.
pub fn one_if(holds: bool) -> f64 {
    f64::from(u8::from(holds))
}
