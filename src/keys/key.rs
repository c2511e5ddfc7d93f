//! How a system describes the keys of a scenario.

use std::marker::PhantomData;

use crate::limits;

/// A system reads a `Key<T>` as a `T`. The rest of the program handles keys of every kind alike, as plain `Key`.
#[derive(Debug)]
pub struct Key<T = ()> {
    /// Such as `caster.mp`; in a list entry, just `count`. `caster.*` stands for any name.
    pub path: &'static str,
    /// In game words, for axes and headings.
    pub label: &'static str,
    pub kind: Kind,
    pub about: &'static str,
    pub absent: Absent,
    pub excludes: &'static [&'static str],
    /// For a ruling: the readings besides the default that `readings` tries, and why the default is what it is.
    pub readings: &'static [&'static str],
    pub reason: &'static str,
    /// For a key of an entry that bears only if another key, of that entry or of one around it, has one of these values.
    pub only_with: Option<(&'static str, &'static [&'static str])>,
    /// For a list: a shortcut that stands in for an entry, and that a form takes away when the first is added.
    pub supersedes: Option<&'static str>,
    read_as: PhantomData<fn() -> T>,
}

/// A kind of key whose values are read as `T`.
pub struct Takes<T> {
    pub(super) kind: Kind,
    read_as: PhantomData<fn() -> T>,
}

pub(super) const fn takes<T>(kind: Kind) -> Takes<T> {
    Takes { kind, read_as: PhantomData }
}

// Deriving these would demand them of `T` too.
impl<T> Copy for Key<T> {}

impl<T> Clone for Key<T> {
    fn clone(&self) -> Self {
        *self
    }
}

/// The key that limits a trial's tries has two spellings, and every system takes both.
pub fn other_spelling(path: &str) -> Option<&'static str> {
    match path {
        "spell.casts" => Some("spell.tries"),
        "spell.tries" => Some("spell.casts"),
        _ => None,
    }
}

/// What it means to leave a key out.
#[derive(Debug, Clone, Copy)]
pub enum Absent {
    Required,
    /// Needed only in the case that the words give.
    RequiredFor(&'static str),
    /// The words say what then applies, if anything does.
    Optional(&'static str),
    Default(&'static str),
    /// It has the value of another key.
    Follows(&'static Key),
}

#[derive(Debug, Clone, Copy)]
pub enum Kind {
    Whole {
        least: i64,
        most: i64,
    },
    Percent,
    /// A number that may be fractional, and not negative.
    Number,
    Flag,
    Text,
    /// The choices, then pairs of another spelling and the choice that it means.
    Choice(&'static [&'static str], &'static [(&'static str, &'static str)]),
    /// A formula that may roll dice and read these names.
    Roll(&'static [&'static str]),
    /// A formula with no dice.
    Sum(&'static [&'static str]),
    /// A statistic, which may be rolled.
    RolledStatistic,
    /// One of the words, or else a formula of the names with no dice.
    WordOrSum(&'static [&'static str], &'static [&'static str]),
    /// A chance such as `90%`, or else the other kind.
    ChanceOr(&'static Kind),
    /// A formula over names that the user chooses.
    OpenFormula,
    Point,
    List {
        of: &'static Kind,
        least: usize,
        most: usize,
    },
    Record(&'static [Key]),
    /// A table from the user's own names to formulas.
    Formulas,
    /// A table from the user's own names to `Ranges`.
    Lookups,
    /// A table from ranges of numbers to formulas.
    Ranges,
    /// A whole number, a flag, or a formula such as dice.
    OwnValue,
    /// Text, under a name that a file may also give to a number of its own.
    TextOrWhole,
    /// One of the words, under a name that a file may also give to a value of its own.
    WordOrOwn(&'static [&'static str]),
}

impl Kind {
    pub const fn choice(choices: &'static [&'static str]) -> Self {
        Self::Choice(choices, &[])
    }

    pub const fn list(of: &'static Self, least: usize) -> Self {
        Self::List { of, least, most: limits::CREATURES as usize }
    }

    /// Whether a range of whole numbers is a range of its values.
    pub fn takes_whole_numbers(self) -> bool {
        use Kind::*;
        !matches!(self, Flag | Text | Choice(..) | Point | List { .. } | Record(_) | Formulas | Lookups | Ranges)
    }

    /// What to type, in a few words.
    pub fn describe(self) -> String {
        let quoted = |words: &[&str], and| crate::words::list(words.iter().map(|word| format!("`{word}`")), and);
        let of =
            |names: &[&str]| if names.is_empty() { String::new() } else { format!(" of {}", quoted(names, "and")) };
        match self {
            Self::Whole { least, most: limits::STATISTIC } if least < 0 => "a whole number".into(),
            Self::Whole { least, most: limits::STATISTIC } => format!("a whole number from {least}"),
            Self::Whole { least, most } => format!("a whole number from {least} to {}", crate::words::grouped(most)),
            Self::Percent => "a percentage".into(),
            Self::Number => "a number".into(),
            Self::Flag => "`true` or `false`".into(),
            Self::Text | Self::TextOrWhole => "text".into(),
            Self::Choice(choices, _) | Self::WordOrOwn(choices) => quoted(choices, "or"),
            Self::Roll(names) => format!("a dice formula{}", of(names)),
            Self::Sum(names) => format!("a formula{}, with no dice", of(names)),
            Self::RolledStatistic | Self::OpenFormula => "a whole number or a dice formula".into(),
            Self::WordOrSum(words, names) => format!("a number, {}, or a formula{}", quoted(words, "or"), of(names)),
            Self::ChanceOr(other) => format!("a chance such as `90%`, {}", other.describe()),
            Self::Point => "a point, `[x, y]`".into(),
            Self::List { of, .. } => format!("a list in `[ ]`, each entry {}", of.describe()),
            Self::Record(keys) if keys.len() > 8 => format!("`{{ {}, {}, … }}`", keys[0].path, keys[1].path),
            Self::Record(keys) => format!("`{{ {} }}`", keys.iter().map(|key| key.path).collect::<Vec<_>>().join(", ")),
            Self::Formulas => "`{ name = \"formula\", … }`".into(),
            Self::Lookups => format!("`name = ` and then {}", Self::Ranges.describe()),
            Self::Ranges => "`{ \"..3\" = 0, \"4..5\" = \"formula\", … }`".into(),
            Self::OwnValue => "a whole number, `true`, `false` or a dice formula".into(),
        }
    }
}

impl Key {
    pub const fn new(path: &'static str, label: &'static str, kind: Kind, about: &'static str) -> Self {
        let absent = Absent::Required;
        Self {
            path,
            label,
            kind,
            about,
            absent,
            excludes: &[],
            readings: &[],
            reason: "",
            only_with: None,
            supersedes: None,
            read_as: PhantomData,
        }
    }
}

impl<T> Key<T> {
    pub const fn typed(path: &'static str, label: &'static str, takes: Takes<T>, about: &'static str) -> Self {
        Key::new(path, label, takes.kind, about).read_as()
    }

    pub const fn untyped(self) -> Key {
        self.read_as()
    }

    const fn read_as<U>(self) -> Key<U> {
        let Self { path, label, kind, about, absent, excludes, readings, reason, only_with, supersedes, .. } = self;
        Key {
            path,
            label,
            kind,
            about,
            absent,
            excludes,
            readings,
            reason,
            only_with,
            supersedes,
            read_as: PhantomData,
        }
    }

    pub const fn or(self, default: &'static str) -> Self {
        Self { absent: Absent::Default(default), ..self }
    }

    pub const fn optional(self) -> Self {
        self.otherwise("")
    }

    pub const fn otherwise(self, words: &'static str) -> Self {
        Self { absent: Absent::Optional(words), ..self }
    }

    pub const fn required_for(self, case: &'static str) -> Self {
        Self { absent: Absent::RequiredFor(case), ..self }
    }

    pub const fn excluding(self, excludes: &'static [&'static str]) -> Self {
        Self { excludes, ..self }
    }

    pub const fn ruling(self, default: &'static str, readings: &'static [&'static str], reason: &'static str) -> Self {
        Self { readings, reason, ..self.or(default) }
    }

    pub const fn following(self, leader: &'static Key) -> Self {
        Self { absent: Absent::Follows(leader), ..self }
    }

    pub const fn only_with(self, key: &'static str, values: &'static [&'static str]) -> Self {
        Self { only_with: Some((key, values)), ..self }
    }

    pub const fn superseding(self, shortcut: &'static str) -> Self {
        Self { supersedes: Some(shortcut), ..self }
    }

    /// The same key in another place.
    pub const fn moved_to(self, path: &'static str, label: &'static str) -> Self {
        Self { path, label, ..self }
    }

    pub const fn meaning(self, about: &'static str) -> Self {
        Self { about, ..self }
    }

    /// The last word of its path.
    pub fn name(&self) -> &'static str {
        self.path.rsplit('.').next().unwrap_or_default()
    }

    /// The keys of each entry, if it is a list of entries.
    pub fn entry_keys(&self) -> Option<&'static [Key]> {
        if let Kind::List { of: &Kind::Record(keys), .. } = self.kind { Some(keys) } else { None }
    }

    pub fn is_ruling(&self) -> bool {
        !self.reason.is_empty()
    }

    /// Whether it stands for any name that the user picks, as `numbers.*` does.
    pub fn is_open(&self) -> bool {
        self.path.ends_with('*')
    }

    pub fn default(&self) -> Option<&'static str> {
        if let Absent::Default(text) = self.absent { Some(text) } else { None }
    }

    /// What applies when the key is left out, for help and docs.
    pub fn describe_absence(&self) -> String {
        match self.absent {
            Absent::Required => "required".into(),
            Absent::RequiredFor(case) => format!("required {case}"),
            Absent::Optional("") => "optional".into(),
            Absent::Optional(words) => words.into(),
            Absent::Default(text) => format!("`{text}`"),
            Absent::Follows(leader) => format!("`{}`", leader.path),
        }
    }
}
