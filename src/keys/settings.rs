//! One cell's keys, as a system reads them.

use std::borrow::Cow;

use super::defaults::Defaults;
use super::typed::{Found, FromValue, Records, Written};
use super::{Key, Setting, Value};
use crate::dice::{Budget, Fault};
use crate::formula::{Dice, Expr};
use crate::game::{Counter, Map, Pace};
use crate::limits;
use crate::problem::{Hint, Home, Place, Problem, Result};

/// A system should read a key only if it bears on the cell, since a key that no cell reads earns a warning.
pub struct Settings<'a> {
    pub(super) defaults: &'static Defaults,
    pub(super) given: Vec<(&'a str, Cow<'a, Setting>)>,
    /// Where each table stands in the file, for a missing key. The first entry serves for any other table.
    tables: Vec<(&'static str, &'a Place)>,
    pub named: Vec<NamedFormula<'a>>,
    /// The keys that a variant, a sweep or the command line changes in part.
    pub amended: Vec<&'a str>,
    /// Counts that are amounts even if they cannot pass 1.
    pub amounts: &'a [String],
    pub choosing: Choosing,
    pub budget: Budget,
    pub findings: Findings,
    /// The system that is reading an entry's keys as those of its own caster, if one is.
    guest: Option<&'static str>,
}

/// Who may make a caster's choices.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Choosing {
    AsPlanned,
    /// The user may choose against the plan, so a rule must be ready for any choice that it allows.
    Freely,
    /// He also wants to know which choice is best.
    WithAdvice,
}

/// An entry of `[measures]`, which an aim may read.
pub struct NamedFormula<'a> {
    pub name: &'a str,
    pub formula: &'a str,
    pub place: &'a Place,
}

/// What reading a cell showed, apart from its rule.
#[derive(Debug, Default)]
pub struct Findings {
    pub keys_read: Vec<Cow<'static, str>>,
    pub map: Option<Map>,
    /// Only playing the rule can show whether one of its formulas fails.
    pub may_fail_in_play: bool,
    /// Whether its choices are left to best play or to a learned plan.
    pub has_an_aim: bool,
    /// The work that its formulas took.
    pub steps: u64,
    /// Warnings that need no play.
    pub doubts: Vec<Problem>,
    /// Things that were typed, each with what keeps this cell from using all of it. That is worth a warning only if no
    /// cell uses all of it.
    pub uses: Vec<(Place, Option<Problem>)>,
    pub outcomes: Vec<OutcomeWatch>,
    pub cut_short: Option<CutShort>,
    /// For a rule whose trials have a course worth telling.
    pub pace: Option<Pace>,
}

impl Findings {
    /// `entry` is the entry's key in full, such as `foes.ghoul`.
    fn add_those_of_an_entry(&mut self, own: Self, entry: &str) {
        let in_full =
            |path: Cow<'static, str>| if path.starts_with("rules.") { path } else { format!("{entry}.{path}").into() };
        self.keys_read.extend(own.keys_read.into_iter().map(in_full));
        self.doubts.extend(own.doubts);
        self.uses.extend(own.uses);
    }
}

/// An outcome that its author expects to happen sometimes.
#[derive(Debug)]
pub struct OutcomeWatch {
    pub name: String,
    pub counter: Counter,
    pub place: Option<Place>,
    /// An earlier one that always holds.
    pub shut_out_by: Option<String>,
}

/// A limit on turns that trials are not meant to reach.
#[derive(Debug)]
pub struct CutShort {
    pub turns: i64,
    /// It moves if one does.
    pub counter: Counter,
    pub place: Place,
    /// What happens then, as in "`casts` ends them after 100 tries".
    pub ending: String,
    pub remedy: String,
}

impl<'a> Settings<'a> {
    pub fn new(
        defaults: &'static Defaults,
        given: Vec<(&'a str, Cow<'a, Setting>)>,
        tables: Vec<(&'static str, &'a Place)>,
    ) -> Self {
        Self {
            defaults,
            given,
            tables,
            named: Vec::new(),
            amended: Vec::new(),
            amounts: &[],
            choosing: Choosing::AsPlanned,
            budget: Budget::for_preparation(),
            findings: Findings::default(),
            guest: None,
        }
    }

    fn given(&self, path: &str) -> Option<&Setting> {
        self.given.iter().find(|(given, _)| *given == path).map(|(_, setting)| &**setting)
    }

    /// Sets a key that was not given.
    pub fn add(&mut self, path: &'a str, setting: Setting) {
        self.given.push((path, Cow::Owned(setting)));
    }

    pub fn place<T>(&self, key: Key<T>) -> Option<Place> {
        self.place_at(&self.path_of(key.path))
    }

    /// Lets another system read its own keys from an entry. Its `caster.mp` is then the entry's `mp`, and its
    /// `rules.cost` is `rules.SYSTEM.cost`.
    pub fn as_read_by<T>(&mut self, system: &'static str, read: impl FnOnce(&mut Self) -> T) -> T {
        self.guest = Some(system);
        let found = read(self);
        self.guest = None;
        found
    }

    fn path_of(&self, path: &'static str) -> Cow<'static, str> {
        match (self.guest, path.split_once('.')) {
            (Some(_), Some(("caster", name))) => name.into(),
            (Some(system), Some(("rules", name))) => format!("rules.{system}.{name}").into(),
            _ => path.into(),
        }
    }

    pub fn place_at(&self, path: &str) -> Option<Place> {
        self.given(path).map(|setting| setting.place.clone())
    }

    /// A key of the user's own naming that holds a formula.
    pub fn written(&self, path: &str) -> Option<Written> {
        Written::from_value(Found::given(path, self.given(path)?))
    }

    /// The value as given, or the default if there is one.
    pub fn maybe<T: FromValue>(&mut self, key: Key<T>) -> Option<T> {
        let path = self.path_of(key.path);
        self.findings.keys_read.push(path.clone());
        let found = match self.given(&path) {
            Some(setting) => Found::given(&path, setting),
            None => Found { path: &path, value: key.default().and(self.defaults.of(&path))?, place: None },
        };
        Some(T::from_value(found).expect("a key's kind and its type are tied"))
    }

    pub fn get<T: FromValue>(&mut self, key: Key<T>) -> Result<T> {
        self.maybe(key).ok_or_else(|| self.missing(key.untyped()))
    }

    pub fn missing(&self, Key { path, kind, about, .. }: Key) -> Problem {
        let path = self.path_of(path);
        let (table, _) = path.split_once('.').unwrap_or_default();
        let (owner, place) = *self.tables.iter().find(|(known, _)| *known == table).unwrap_or(&self.tables[0]);
        let home = if place.is_in_sheet() {
            Home::SheetRow
        } else if owner == "variant" {
            Home::Variant
        } else if table.is_empty() {
            Home::Entry
        } else {
            Home::Table
        };
        let problem = Problem::new(format!("`{path}` is missing ({about})"), Hint::FillIn { path: path.into(), home });
        problem.also(format!("it takes {}", kind.describe())).at(place)
    }

    /// As given, or the default.
    pub fn value_at(&self, path: &str) -> Option<&Value> {
        self.given(path).map(|setting| &setting.value).or_else(|| self.defaults.of(path))
    }

    /// Reads a record, or each record of a list, with `read`. That sees the record's own keys, and the cell's rulings.
    pub fn each<T>(&mut self, key: Key<Records>, mut read: impl FnMut(&mut Settings) -> Result<T>) -> Result<Vec<T>> {
        let path = self.path_of(key.path);
        self.findings.keys_read.push(path.clone());
        let records = match self.given.iter().find(|(given, _)| *given == path).map(|(_, setting)| &**setting) {
            Some(Setting { value: Value::List(items), .. }) => items.as_slice(),
            Some(record) => std::slice::from_ref(record),
            None => &[],
        };
        let mut all = Vec::new();
        for (number, record) in (1..).zip(records) {
            let fields = if let Value::Record(fields) = &record.value { fields.as_slice() } else { &[] };
            let own = fields.iter().map(|(name, setting)| (name.as_str(), setting));
            let rulings = self.given.iter().filter(|(path, _)| path.starts_with("rules."));
            let given = own.chain(rulings.map(|(path, setting)| (*path, &**setting)));
            let given = given.map(|(path, setting)| (path, Cow::Borrowed(setting))).collect();
            let mut entry = Settings::new(self.defaults, given, vec![("", &record.place)]);
            std::mem::swap(&mut entry.budget, &mut self.budget);
            let found = read(&mut entry);
            self.budget = entry.budget;
            let name = record.value.field("name").and_then(|name| name.value.as_text());
            let name = name.map_or(number.to_string(), String::from);
            self.findings.add_those_of_an_entry(entry.findings, &format!("{path}.{name}"));
            all.push(found?);
        }
        Ok(all)
    }

    /// Where an entry stands.
    pub fn own_place(&self) -> Place {
        self.tables[0].1.clone()
    }

    /// Has a warning given for each of an entry's `keys` that no cell reads.
    pub fn expect_to_have_read(&mut self, keys: &[Key]) {
        for key in keys {
            let Some(place) = self.place_at(key.path) else { continue };
            let is_read = self.findings.keys_read.iter().any(|read| read == key.path);
            let remedy = || format!("remove it, unless it should apply here ({})", key.about);
            let unused = (!is_read).then(|| Problem::new(format!("`{}` has no bearing here", key.path), remedy()));
            self.findings.uses.push((place, unused));
        }
    }

    /// Spares an entry's `keys` that warning, since the reading stopped before it came to them all.
    pub fn excuse(&mut self, keys: &[Key]) {
        let places = Vec::from_iter(keys.iter().filter_map(|key| self.place_at(key.path)));
        self.findings.uses.extend(places.into_iter().map(|place| (place, None)));
    }

    /// Makes a formula of `X` ready to roll.
    pub fn dice(&mut self, written: &Written, x: i64) -> Result<Dice> {
        self.dice_from(written, written.formula.with_x(x), limits::AMOUNT)
    }

    pub fn rolled_statistic(&mut self, written: &Written) -> Result<Dice> {
        let dice = self.dice_from(written, written.formula.with_x(0), limits::STATISTIC)?;
        written.keep_within(dice.bounds().low.saturating_neg(), limits::STATISTIC)?;
        Ok(dice)
    }

    fn dice_from(&mut self, written: &Written, expr: Expr, most: i64) -> Result<Dice> {
        let dice = Dice::new(expr, &mut self.budget).map_err(|fault: Fault| written.blame(fault))?;
        written.keep_within(dice.bounds().high, most)?;
        Ok(dice)
    }
}
