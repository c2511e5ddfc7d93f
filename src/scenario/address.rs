//! Which key a dotted name stands for, and what to say if it stands for none.

use std::fmt;

use super::{Word, layout};
use crate::formula::is_free_name;
use crate::keys::{Key, Kind, System, other_spelling};
use crate::problem::{Hint, Place, Problem, Result};
use crate::rules::SYSTEMS;
use crate::words::{capitalised, fold, list, nearest, one_line, shorten, suggest};

/// A key, or a part of one.
#[derive(Debug, Clone)]
pub struct Address {
    pub key: &'static Key,
    /// The key's path, with the user's own name in place of any `*`.
    pub root: String,
    pub steps: Vec<Descent>,
    /// What the part takes.
    pub kind: Kind,
    pub label: String,
    /// The key's other spelling, if that is the one that was typed.
    pub typed_as: Option<&'static str>,
}

#[derive(Debug, Clone)]
pub enum Descent {
    /// The list entry of this name or, if none has it, of this number.
    Entry(String),
    Field(String),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Spelling {
    /// As in a file, where a key that is added later must not change what a name means.
    Full,
    /// As on the command line: `mp` will do for `caster.mp` if no other table has one.
    MayBeBare,
}

impl Descent {
    fn name(&self) -> &str {
        let (Self::Entry(name) | Self::Field(name)) = self;
        name
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.root)?;
        self.steps.iter().try_for_each(|step| write!(f, ".{}", step.name()))
    }
}

fn keys_of(system: &System) -> impl Iterator<Item = &'static Key> + use<> {
    system.keys.iter().chain(&layout::NAMES).chain([&layout::NUMBER])
}

/// The key at `root`, under either of its spellings, or else the one that stands for any name in that table.
fn key_at(system: &System, root: &str) -> Option<&'static Key> {
    let at = |path: &str| keys_of(system).find(|key| key.path == path);
    let any = || at(&format!("{}.*", root.split('.').next()?));
    at(root).or_else(any).or_else(|| at(other_spelling(root)?))
}

/// The key that some words begin with, and its path as they have it.
fn key_along(system: &System, path: &[Word]) -> Option<(&'static Key, String)> {
    // An encounter's rulings for a system, such as `rules.chant.cost`, have a word more than other keys.
    [2, 3].into_iter().find_map(|length| {
        let root = Vec::from_iter(path.get(..length)?.iter().map(|word| fold(&word.text))).join(".");
        Some((key_at(system, &root)?, root))
    })
}

/// The first of a scenario's systems that has the key, or else the first of all.
fn owner(systems: &[&'static System], path: &[Word]) -> &'static System {
    let has_it = |system: &System| match path {
        [table, _, ..] if layout::TABLES.contains(&fold(&table.text).as_str()) => key_along(system, path).is_some(),
        _ => !called(system, &fold(&path[0].text)).is_empty(),
    };
    systems.iter().find(|system| has_it(system)).unwrap_or(&systems[0])
}

/// The system's keys that are called `name`, in whatever table.
fn called(system: &System, name: &str) -> Vec<&'static Key> {
    let is_called = |path: &str| path.rsplit('.').next() == Some(name);
    keys_of(system).filter(|key| is_called(key.path) || other_spelling(key.path).is_some_and(is_called)).collect()
}

/// Where a key called `name` belongs, if that is known.
pub fn whereabouts(system: &System, name: &str) -> Option<String> {
    let name = fold(name.rsplit('.').next()?);
    let mut homes = Vec::new();
    for key in called(system, &name) {
        homes.push(match key.path.rsplit_once('.') {
            Some((table, _)) => format!("under [{table}] (in full, `{}`)", key.path),
            None => format!("at the top of the file, as [[{name}]]"),
        });
    }
    for roster in system.keys.iter().filter(|key| layout::ROSTERS.contains(&key.path)) {
        if roster.entry_keys().unwrap_or_default().iter().any(|key| key.path == name) {
            homes.push(format!("under [[{0}]] (in full, `{0}.NAME.{name}`)", roster.path));
        }
    }
    (!homes.is_empty()).then(|| format!("`{name}` belongs {}", list(homes, "or")))
}

fn unknown(system: &System, table: Option<&str>, word: &Word) -> Problem {
    let name = fold(&word.text);
    let in_table = |path: &'static str| path.strip_prefix(table?)?.strip_prefix('.');
    let paths = || keys_of(system).filter(|key| !key.is_open()).map(|key| key.path);
    let neighbours: Vec<_> = paths().filter_map(in_table).collect();
    let owners: Vec<_> = SYSTEMS.iter().filter(|other| !called(other, &name).is_empty()).collect();
    let typed = shorten(&word.text, 60);
    let cause = table.map_or(format!("unknown key `{typed}`"), |table| format!("unknown key `{typed}` in [{table}]"));
    if let Some(home) = whereabouts(system, &name).or_else(|| layout::belongs_at_top(&name)) {
        return Problem::new(cause, home).at(&word.place);
    }
    let bare: Vec<_> = paths().filter_map(|path| path.rsplit('.').next()).chain(layout::TABLES).collect();
    let near = nearest(&name, &neighbours).or_else(|| {
        let found = nearest(&name, &bare)?;
        Some(called(system, found).first().map_or(found, |key| key.path))
    });
    let guess = match near {
        Some(near) => Hint::Text(format!("did you mean `{near}`?")),
        None if neighbours.is_empty() => Hint::SeeKeys(system.name),
        None => Hint::Text(suggest(&name, neighbours)),
    };
    if owners.is_empty() {
        return Problem::new(cause, guess).at(&word.place);
    }
    let owners = list(owners.iter().map(|other| format!("`{}`", other.name)), "or");
    let elsewhere = format!("`{name}` belongs to the {owners} system, and this is `{}`", system.name);
    Problem::new(cause, elsewhere).also(guess).at(&word.place)
}

impl Word {
    /// The parts between dots.
    pub(super) fn segments(&self) -> Vec<Self> {
        let mut start = 0;
        let segment = |text: &str| {
            let place = self.place.within(&self.text, start..start + text.len());
            start += text.len() + 1;
            Self { text: text.into(), place }
        };
        self.text.split('.').map(segment).collect()
    }
}

impl Address {
    pub fn of(systems: &[&'static System], word: &Word, spelling: Spelling) -> Result<Self> {
        Self::of_path(systems, &word.segments(), spelling)?.ok_or_else(|| {
            let problem = Problem::new(format!("`{}` is a whole table", word.text), "name one key in it");
            problem.also(Hint::SeeKeys(systems[0].name)).at(&word.place)
        })
    }

    /// `None` if the path only names a table.
    pub(super) fn of_path(systems: &[&'static System], path: &[Word], spelling: Spelling) -> Result<Option<Self>> {
        let system = owner(systems, path);
        let first = fold(&path[0].text);
        let (key, root, rest) = if layout::TABLES.contains(&first.as_str()) {
            let Some(name) = path.get(1) else { return Ok(None) };
            let Some((key, root)) = key_along(system, path) else {
                let inner = format!("{first}.{}", fold(&name.text));
                return match path.get(2) {
                    _ if !keys_of(system).any(|key| key.path.starts_with(&format!("{inner}."))) => {
                        Err(unknown(system, Some(&first), name))
                    }
                    Some(name) => Err(unknown(system, Some(&inner), name)),
                    None => Ok(None),
                };
            };
            if key.path == layout::NUMBER.path && !is_free_name(&fold(&name.text)) {
                let cause =
                    format!("`{}` cannot be a name: a formula would not read it as one", shorten(&name.text, 60));
                let remedy = "use letters, digits and `_`, start with a letter, and do not make it look like dice";
                return Err(Problem::new(cause, remedy).at(&name.place));
            }
            let length = root.split('.').count();
            (key, root, &path[length..])
        } else {
            match called(system, &first).as_slice() {
                [key] if spelling == Spelling::MayBeBare || key.path == first => (*key, key.path.into(), &path[1..]),
                keys @ [_, _, ..] if spelling == Spelling::MayBeBare => {
                    let remedy = format!("write {}", list(keys.iter().map(|key| format!("`{}`", key.path)), "or"));
                    return Err(
                        Problem::new(format!("`{first}` could be more than one key"), remedy).at(&path[0].place)
                    );
                }
                _ => return Err(unknown(system, None, &path[0])),
            }
        };
        let own_label = || capitalised(&root.trim_start_matches("numbers.").replace('.', "'s ").replace('_', " "));
        let label = if key.label.is_empty() { own_label() } else { key.label.into() };
        let typed_as = other_spelling(key.path).filter(|other| *other == root);
        let root = if typed_as.is_some() { key.path.into() } else { root };
        Self { key, root, steps: Vec::new(), kind: key.kind, label, typed_as }
            .descend(rest)
            .map(|address| Some(address.with_name_last()))
    }

    /// "MP (Maud)". A label loses its first capital inside a sentence, and a figure's own name must not.
    fn with_name_last(mut self) -> Self {
        if let Some(Descent::Entry(name)) = self.steps.first().filter(|_| layout::ROSTERS.contains(&self.key.path))
            && let Some(rest) = self.label.strip_prefix(&format!("{name} "))
        {
            self.label = format!("{} ({name})", capitalised(rest));
        }
        self
    }

    /// The same key in another system, if that has it.
    pub(super) fn in_system(&self, system: &'static System, place: &Place) -> Option<Self> {
        // Every system has `casts`, under one spelling or the other, while a custom rule's `tries` is its own.
        let root = if self.key.path == "spell.tries" { "spell.casts" } else { &self.root };
        let words = root.split('.').chain(self.steps.iter().map(Descent::name));
        let path: Vec<_> = words.map(|text| Word { text: text.into(), place: place.clone() }).collect();
        Self::of_path(&[system], &path, Spelling::Full).ok()?
    }

    fn descend(mut self, path: &[Word]) -> Result<Self> {
        let Some(next) = path.first() else { return Ok(self) };
        let name = fold(&next.text);
        let used = match self.kind {
            Kind::List { of: entry @ Kind::Record(keys), .. } => {
                // A name may have dots in it, so it runs up to the first word that is a field.
                let is_field = |word: &Word| keys.iter().any(|key| key.path == fold(&word.text));
                let length = path.iter().skip(1).position(is_field).map_or(path.len().max(2) - 1, |index| index + 1);
                let name =
                    one_line(&path[..length].iter().map(|word| word.text.as_str()).collect::<Vec<_>>().join("."));
                let is_by_number =
                    name.parse::<usize>().is_ok() && self.steps.last().is_some_and(|step| step.name() == "plan");
                self.label = if is_by_number { format!("{} line {name}", self.label) } else { capitalised(&name) };
                self.kind = *entry;
                self.steps.push(Descent::Entry(name));
                length
            }
            Kind::Record(keys) => {
                let field = keys.iter().find(|key| key.path == name).ok_or_else(|| {
                    let remedy = suggest(&name, keys.iter().map(|key| key.path));
                    Problem::new(format!("unknown key `{}` in `{self}`", shorten(&next.text, 60)), remedy)
                        .at(&next.place)
                })?;
                (self.kind, self.label) = (field.kind, format!("{} {}", self.label, field.label));
                self.steps.push(Descent::Field(name));
                1
            }
            Kind::Formulas | Kind::Lookups => {
                let inner = if matches!(self.kind, Kind::Lookups) { Kind::Ranges } else { Kind::OpenFormula };
                (self.kind, self.label) = (inner, format!("{}: {name}", self.label));
                self.steps.push(Descent::Field(name));
                1
            }
            kind => {
                let cause = format!("`{self}` has no key `{}` inside it", shorten(&next.text, 60));
                return Err(Problem::new(cause, format!("`{self}` takes {}", kind.describe())).at(&next.place));
            }
        };
        self.descend(&path[used..])
    }

    /// Whether `other` is this, or a part of it.
    pub fn covers(&self, other: &Self) -> bool {
        let same = |(a, b): (&Descent, &Descent)| fold(a.name()) == fold(b.name());
        self.root == other.root
            && self.steps.len() <= other.steps.len()
            && self.steps.iter().zip(&other.steps).all(same)
    }

    pub fn is(&self, other: &Self) -> bool {
        self.steps.len() == other.steps.len() && self.covers(other)
    }

    pub fn excludes(&self, other: &Self) -> bool {
        self.key.excludes.contains(&other.key.path)
    }

    pub fn is_name(&self) -> bool {
        layout::NAMES.iter().any(|name| name.path == self.root)
    }
}
