//! What each name and function in a custom rule's formulas stands for.

use std::collections::HashMap;

use indexmap::{IndexMap, IndexSet};

use super::lookups::{Table, blame, called_names};
use crate::dice::Fault;
use crate::formula::{Binder, Call, Expr, Formula, Function, Lookup};
use crate::keys::typed::Written;
use crate::keys::{MOST_HOPS, Settings, Value, path_of_number};
use crate::limits;
use crate::problem::{Place, Problem, Result};

/// Steps charged for each part of a formula that is bound.
const PART_STEPS: usize = 20;
const LOOKED_UP: &str = "it";

pub struct Scope<'s, 'a> {
    pub settings: &'s mut Settings<'a>,
    /// The trial's own names, each with its meaning once it has a value.
    pub names: IndexMap<String, Option<Expr>>,
    pub tables: IndexMap<String, Table>,
    pub decks: Vec<String>,
    /// The slots of the rolls that draw from them.
    pub draws: Vec<usize>,
    /// The rolls so far that `again` can make afresh, each with its slot and its formula.
    rolls: Vec<(usize, Expr)>,
    roll_names: Vec<String>,
    /// For each table, the trial's names that its rows read, themselves or through other tables.
    read_by_table: HashMap<usize, Vec<String>>,
    /// By table, and by the calls that stand above it.
    lookups: HashMap<(usize, u8), Lookup>,
}

/// Where a formula stands.
#[derive(Clone, Copy)]
enum Site<'n> {
    Trial,
    /// In a key that is reached through so many others.
    Key {
        hops: usize,
    },
    /// In a lookup with so many calls above it. These names are its arguments after the first.
    Row {
        depth: u8,
        arguments: &'n [String],
    },
}

impl<'s, 'a> Scope<'s, 'a> {
    pub fn new(settings: &'s mut Settings<'a>, tables: IndexMap<String, Table>, decks: Vec<String>) -> Self {
        Self {
            settings,
            names: IndexMap::new(),
            tables,
            decks,
            draws: Vec::new(),
            rolls: Vec::new(),
            roll_names: Vec::new(),
            read_by_table: HashMap::new(),
            lookups: HashMap::new(),
        }
    }

    pub fn is_a_key(&self, name: &str) -> bool {
        self.settings.value_at(&path_of_number(name)).is_some()
    }

    pub fn as_meant<'f>(&self, formula: &'f Formula) -> &'f Formula {
        formula.as_meant(|name| self.names.contains_key(name) || self.is_a_key(name))
    }

    /// Binds `part` of a formula, or else all of it.
    pub fn bind(&mut self, written: &Written, part: Option<&Expr>) -> Result<Expr> {
        self.bind_at(written, part, Site::Trial)
    }

    fn bind_at(&mut self, written: &Written, part: Option<&Expr>, site: Site) -> Result<Expr> {
        let formula = self.as_meant(&written.formula);
        let part = part.unwrap_or(&formula.expr);
        let mut meanings = Vec::new();
        for (index, name) in formula.names.iter().enumerate() {
            meanings.push(if part.reads(index) { self.meaning(name, written, site)? } else { Expr::Number(0) });
        }
        let has_fresh_rolls = matches!(site, Site::Trial) && !self.tables.contains_key("again");
        let part =
            &if has_fresh_rolls { self.with_fresh_rolls(part, formula, written, &mut meanings)? } else { part.clone() };
        let mut lookups = Vec::new();
        for name in called_names(part) {
            if let Some(table) = self.tables.get_index_of(name) {
                lookups.push((name.to_owned(), self.call(table, written, site)?));
            }
        }
        let lookup_names: Vec<_> = self.tables.keys().take(40).cloned().collect();
        let binder = Binder { meanings: &meanings, lookups: &lookups, lookup_names: &lookup_names };
        let expr = binder.bind(part).map_err(|problem| written.blame(problem))?;
        self.settings.budget.spend([expr.size(), PART_STEPS]).map_err(|fault| written.blame(fault))?;
        Ok(expr.substitute(&Expr::Name))
    }

    pub fn note_a_roll(&mut self, name: &str, slot: usize, expr: &Expr) {
        self.roll_names.push(name.into());
        self.rolls.push((slot, expr.clone()));
    }

    /// Makes each `again(roll)` one more name, whose meaning is added.
    fn with_fresh_rolls(
        &self,
        expr: &Expr,
        formula: &Formula,
        written: &Written,
        meanings: &mut Vec<Expr>,
    ) -> Result<Expr> {
        if let Some(Call { function: Function::Unbound(function), args }) = expr.as_call()
            && let ("again", [Expr::Name(name)]) = (function.as_str(), &args[..])
            && let Some(roll) = self.roll_names.iter().position(|own| *own == formula.names[*name])
        {
            let fresh = self.rolls[roll].1.afresh(&self.rolls[..roll]);
            if self.draws.iter().any(|&slot| fresh.reads(slot)) {
                let cause = format!("`{}` reads a draw from a deck, which `again` cannot repeat", formula.names[*name]);
                return Err(written.blame(Problem::new(cause, "make each repeat a try, with `spell.casts`")));
            }
            check_inner_size(&fresh, written)?;
            meanings.push(fresh);
            return Ok(Expr::Name(meanings.len() - 1));
        }
        expr.try_map(|child| self.with_fresh_rolls(child, formula, written, meanings))
    }

    fn meaning(&mut self, name: &str, written: &Written, site: Site) -> Result<Expr> {
        let place = written.place.as_ref().expect("no formula here has a default");
        if self.decks.iter().any(|deck| deck == name) {
            let remedy = format!(
                "write `draw(2, {name})` in a roll or a tally, outside `if` and `each`; to draw only sometimes, \
                 write such as `draw(if(test, 1, 0), {name})`"
            );
            return Err(written.blame(Problem::new(format!("the deck `{name}` cannot be used in this way"), remedy)));
        }
        let own = match site {
            Site::Trial => self.names.get(name).cloned(),
            Site::Key { .. } => None,
            Site::Row { .. } if name == LOOKED_UP => Some(Some(Expr::Name(0))),
            Site::Row { arguments, .. } => {
                arguments.iter().position(|argument| argument == name).map(|index| Some(Expr::Name(1 + index)))
            }
        };
        match own {
            Some(Some(meaning)) => Ok(meaning),
            Some(None) => {
                let remedy = "`start` and `roll` read only earlier names, and `while` cannot read the rolls";
                let problem = Problem::new(format!("`{name}` has no value yet at this point"), remedy);
                Err(written.blame(problem.at(&place.around_name(name))))
            }
            None => match self.key(name, site)? {
                Some(meaning) => Ok(meaning),
                None => Err(written.blame(self.unknown(name, written, place, site))),
            },
        }
    }

    /// One of the cell's numbers, or a key that holds dice.
    fn key(&mut self, name: &str, site: Site) -> Result<Option<Expr>> {
        if let Some(number) = self.settings.number(name) {
            return Ok(Some(Expr::Number(number)));
        }
        let hops = if let Site::Key { hops } = site { hops + 1 } else { 0 };
        let written = match self.settings.value_at(&path_of_number(name)) {
            None if ["false", "true"].contains(&name) => return Ok(Some(Expr::Number((name == "true").into()))),
            Some(Value::Formula(_)) if hops < MOST_HOPS && !name.starts_with("rules.") => self.settings.written(name),
            _ => None,
        };
        let Some(written) = written else { return Ok(None) };
        let expr = self.bind_at(&written, None, Site::Key { hops })?;
        check_inner_size(&expr, &written)?;
        Ok(Some(expr))
    }

    fn unknown(&self, name: &str, written: &Written, place: &Place, site: Site) -> Problem {
        if let Some(problem) = written.formula.as_from_another_roller(name, place) {
            return problem;
        }
        if self.names.contains_key(name) {
            let remedy = "a key can read only other keys; move the formula to `rules.roll`";
            return Problem::new(format!("`{name}` belongs to the trial"), remedy).at(&place.around_name(name));
        }
        let readable = self.names.iter().filter(|(_, meaning)| meaning.is_some()).map(|(name, _)| name.as_str());
        let in_a_row = matches!(site, Site::Row { .. }).then_some(LOOKED_UP);
        self.settings.no_such_number(name, readable.chain(in_a_row), place)
    }

    /// A call of a table, without its first argument. `None` if it is too deep, and so gives that argument.
    fn call(&mut self, table: usize, written: &Written, site: Site) -> Result<Option<Call>> {
        let depth = if let Site::Row { depth, .. } = site { depth + 1 } else { 0 };
        if depth == limits::CHAIN {
            return Ok(None);
        }
        let arguments = self.names_read_by(table);
        let mut args = Vec::new();
        for name in &arguments {
            args.push(self.meaning(name, written, site)?);
        }
        Ok(Some(Call { function: Function::LookUp(self.lookup(table, depth, &arguments)?), args }))
    }

    fn lookup(&mut self, table: usize, depth: u8, arguments: &[String]) -> Result<Lookup> {
        if let Some(known) = self.lookups.get(&(table, depth)) {
            return Ok(known.clone());
        }
        let mut rows = Vec::new();
        for (range, written) in self.tables[table].rows.clone() {
            let expr = self.bind_at(&written, None, Site::Row { depth, arguments })?;
            if called_names(&written.formula.expr).iter().any(|name| self.tables.contains_key(*name)) {
                check_inner_size(&expr, &written)?;
            }
            rows.push((range, expr));
        }
        let lookup = Lookup::new(table as u16, rows);
        self.lookups.insert((table, depth), lookup.clone());
        Ok(lookup)
    }

    fn names_read_by(&mut self, table: usize) -> Vec<String> {
        if let Some(known) = self.read_by_table.get(&table) {
            return known.clone();
        }
        let mut reached = IndexSet::from([table]);
        let mut names = IndexSet::new();
        let mut done = 0;
        while let Some(&next) = reached.get_index(done) {
            done += 1;
            for (_, written) in &self.tables[next].rows {
                let formula = self.as_meant(&written.formula);
                let is_of_the_trial = |name: &&String| *name != LOOKED_UP && self.names.contains_key(*name);
                names.extend(formula.names.iter().filter(is_of_the_trial).cloned());
                reached.extend(called_names(&formula.expr).iter().filter_map(|name| self.tables.get_index_of(*name)));
            }
        }
        self.read_by_table.entry(table).or_insert(names.into_iter().collect()).clone()
    }

    pub fn blame(&self, fault: Fault, written: &Written) -> Problem {
        blame(fault, written, &self.tables)
    }

    /// Finds the mistakes in tables that no formula calls.
    pub fn check_tables(&mut self) -> Result<()> {
        for table in 0..self.tables.len() {
            let arguments = self.names_read_by(table);
            self.lookup(table, 0, &arguments)?;
        }
        Ok(())
    }
}

/// Such formulas nest within one another, and the whole must still fit on the stack.
fn check_inner_size(expr: &Expr, written: &Written) -> Result<()> {
    if expr.size() > limits::INNER_PARTS {
        let cause = format!("the formula passes the limit of {} parts here", limits::INNER_PARTS);
        return Err(written.blame(Problem::new(cause, "work some of it out under `rules.roll`")));
    }
    Ok(())
}
