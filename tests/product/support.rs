use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use proptest::test_runner::{Config, RngSeed};
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_spellodds");
pub const SYSTEMS: [&str; 8] = ["plausible", "hott", "dance", "smith", "chant", "sorcery", "custom", "encounter"];
pub const MAGE: &str = "system = 'plausible'\ncaster = { pa = 4, mp = 17 }\nspell.dice = 4\n";

pub type Row = HashMap<String, String>;

/// Settings for a property test that tries the same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The files under `folder`, at any depth, in order.
pub fn files_in(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths.into_iter().flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] }).collect()
}

pub fn csv_rows(text: &str) -> Vec<Row> {
    csv::Reader::from_reader(text.as_bytes()).deserialize().map(Result::unwrap).collect()
}

pub fn number(row: &Row, column: &str) -> f64 {
    row[column].parse().unwrap_or_else(|_| panic!("no number for {column} in {row:?}"))
}

#[track_caller]
pub fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() <= 1e-9 * expected.abs().max(1.0), "{found} is not {expected}");
}

/// Each part must be in the text, whatever the spaces and line breaks between its words.
#[track_caller]
pub fn assert_has(text: &str, parts: &[&str]) {
    let squeezed = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    for part in parts {
        assert!(squeezed(text).contains(&squeezed(part)), "no `{part}` in:\n{text}");
    }
}

pub struct Said {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl From<Output> for Said {
    fn from(Output { status, stdout, stderr }: Output) -> Self {
        Self { status: status.code(), out: String::from_utf8(stdout).unwrap(), err: String::from_utf8(stderr).unwrap() }
    }
}

impl Said {
    #[track_caller]
    pub fn with_status(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "{}{}", self.out, self.err);
        self
    }
}

/// An empty folder to work in.
pub struct Desk(TempDir);

impl Desk {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// A desk with `s.toml` on it.
    pub fn with(scenario: impl AsRef<[u8]>) -> Self {
        let desk = Self::new();
        desk.write("s.toml", scenario);
        desk
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    /// Copies a folder of the project to one of the same name here.
    pub fn fetch(&self, folder: &str) {
        for file in files_in(&project(folder)) {
            self.write(&format!("{folder}/{}", file.file_name().unwrap().display()), fs::read(&file).unwrap());
        }
    }

    pub fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap_or_else(|_| panic!("no {name} among {:?}", files_in(self.0.path())))
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.bytes(name)).unwrap()
    }

    /// Every file under a folder, by its path from there.
    pub fn contents(&self, folder: &str) -> Vec<(PathBuf, Vec<u8>)> {
        let entry = |file: &PathBuf| (file.strip_prefix(self.path(folder)).unwrap().into(), fs::read(file).unwrap());
        files_in(&self.path(folder)).iter().map(entry).collect()
    }

    /// `arguments` are split at spaces, but for those inside single quotes.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(BINARY);
        command.args(shlex::split(arguments).unwrap()).current_dir(self.0.path());
        command
    }

    pub fn attempt(&self, arguments: &str) -> Said {
        self.command(arguments).output().unwrap().into()
    }

    /// Runs the command after a line of shell that limits it.
    #[cfg(unix)]
    pub fn attempt_under(&self, limits: &str, arguments: &str) -> Said {
        let line = format!("{limits}; exec \"$0\" {arguments}");
        Command::new("sh").args(["-c", &line, BINARY]).current_dir(self.0.path()).output().unwrap().into()
    }

    /// What a command that succeeds prints.
    #[track_caller]
    pub fn run(&self, arguments: &str) -> String {
        self.attempt(arguments).with_status(0).out
    }

    /// What is said of bad input.
    #[track_caller]
    pub fn refusal(&self, arguments: &str) -> String {
        self.attempt(arguments).with_status(2).err
    }

    /// The rows of results.csv, after running `s.toml`.
    #[track_caller]
    pub fn results(&self, options: &str) -> Vec<Row> {
        self.run(&format!("run s.toml --format csv {options}"));
        self.rows("results.csv")
    }

    pub fn rows(&self, file: &str) -> Vec<Row> {
        csv_rows(&self.text(&format!("reports/s/{file}")))
    }
}

/// The only row that has all these fields.
#[track_caller]
pub fn row_with<'a>(rows: &'a [Row], fields: &[(&str, &str)]) -> &'a Row {
    let found: Vec<_> = rows.iter().filter(|row| fields.iter().all(|&(column, value)| row[column] == value)).collect();
    assert_eq!(found.len(), 1, "rows with {fields:?}");
    found[0]
}

/// The text of each page of a PDF, without its spaces, which the extractor cannot tell from the gaps between letters.
pub fn pdf_text(pdf: &[u8]) -> Vec<String> {
    let pages = pdf_extract::extract_text_from_mem_by_pages(pdf).unwrap();
    pages.iter().map(|page| page.split_whitespace().collect()).collect()
}

/// Whether text from `pdf_text` holds the words.
pub fn shows(page: &str, words: &str) -> bool {
    page.contains(&words.replace(' ', ""))
}

/// Calls `test` with random texts that fit a pattern, the same ones on every run.
pub fn for_texts_like(pattern: &str, cases: u32, test: impl Fn(&str)) {
    let texts = proptest::string::string_regex(pattern).unwrap();
    let outcome =
        proptest::test_runner::TestRunner::new(Config { max_shrink_iters: 0, ..seeded(cases) }).run(&texts, |text| {
            test(&text);
            Ok(())
        });
    outcome.unwrap();
}

/// The exact mean of a measure in the only cell of `s.toml`.
#[track_caller]
pub fn exact(desk: &Desk, measure: &str, options: &str) -> f64 {
    number(row_with(&desk.results(&format!("--engine exact {options}")), &[("measure", measure)]), "exact")
}
