//! What the user can do about a problem. Where a terminal has a flag the page has a button, so such advice is kept as
//! data. Its `Display` is the wording for someone who edits files and types commands, and `page/notice.rs` has the other.

use std::fmt;

#[derive(Debug, Clone)]
pub enum Hint {
    /// Advice that reads the same everywhere.
    Text(String),
    /// Give a value to a key that has none. `path` is the key in full.
    FillIn {
        path: String,
        home: Home,
    },
    /// Use another command. `purpose` finishes the sentence, as in "for the odds of dice alone".
    Use {
        command: Command,
        purpose: &'static str,
    },
    /// Look up the keys of the system that has this name.
    SeeKeys(&'static str),
    /// Try several values of one key.
    Sweep,
    /// Keep one value of each swept key.
    Narrow,
    PickAnotherCell,
    AddChangeToVariant,
    AddKeyToTune,
    AddGoal,
    /// Begin from the starter of a system. The text lists the systems.
    StartAfresh(String),
}

/// Where a missing key belongs.
#[derive(Debug, Clone, Copy)]
pub enum Home {
    /// In the table that its path names.
    Table,
    /// In the block or the entry of a list at which the problem points.
    Entry,
    Variant,
    SheetRow,
}

#[derive(Debug, Clone, Copy)]
pub enum Command {
    Run,
    Odds,
    Solve,
    Tune,
    Explain,
}

impl From<&str> for Hint {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Hint {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(text) => f.write_str(text),
            Self::FillIn { path, home } => {
                let (table, name) = path.split_once('.').unwrap_or(("", path));
                match home {
                    Home::Table => write!(f, "add `{name} = …` under [{table}], or `{path}=…` on the command line"),
                    Home::Entry => write!(f, "add `{path} = …` to this entry"),
                    Home::Variant => write!(f, "add `{path} = …` to this variant"),
                    Home::SheetRow => write!(f, "add a value to this row, in a column headed `{name}`"),
                }
            }
            Self::Use { command, purpose } => {
                let name = match command {
                    Command::Run => "run",
                    Command::Odds => "odds",
                    Command::Solve => "solve",
                    Command::Tune => "tune",
                    Command::Explain => "explain",
                };
                write!(f, "use `spellodds {name}` {purpose}")
            }
            Self::SeeKeys(system) => write!(f, "`spellodds rules {system}` lists the keys"),
            Self::Sweep => f.write_str("to try several values, list them under [sweep]"),
            Self::Narrow => f.write_str("give each swept key one value, as in `caster.mp=11`"),
            Self::PickAnotherCell => f.write_str("pick another cell with `--set`, `--caster`, `--target` or `--variant`"),
            Self::AddChangeToVariant => f.write_str(
                "give its keys as `rules.cost = …` or under [variant.rules]; a heading such as [rules] is not part of it",
            ),
            Self::AddKeyToTune => {
                f.write_str("add a [tune] table, written like [sweep], such as `\"numbers.bonus\" = \"0..6\"`")
            }
            Self::AddGoal => f.write_str("add an [[expect]] block with `near`, `min`, `max` or `best`"),
            Self::StartAfresh(systems) => write!(f, "get a starter with `spellodds new SYSTEM`, for {systems}"),
        }
    }
}
