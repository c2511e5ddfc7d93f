//! From a draft to a script, in which every name has its slot.

use std::collections::HashSet;
use std::sync::Arc;

use super::decks::{Deck, as_a_draw};
use super::draft::{Draft, DraftOutcome};
use super::keys;
use super::scope::Scope;
use super::script::{Assignment, NamedExpr, Outcome, Roll, Script, Source, Tally};
use crate::dice::{Binary, Unary};
use crate::formula::{Call, Expr, Function, Maker, as_pool, cards_of};
use crate::game::measure::ATTEMPTS;
use crate::keys::typed::{Formulas, Written};
use crate::keys::{Settings, Value};
use crate::limits;
use crate::problem::{Problem, Result};
use crate::words::{fold, suggest};

/// Binds a draft's formulas in the order in which a trial meets them.
struct Reader<'r, 's, 'a> {
    scope: &'r mut Scope<'s, 'a>,
    carried: Vec<String>,
    /// The rolls that are 0 or 1.
    tests: HashSet<String>,
    decks: Vec<Deck>,
}

pub fn script(draft: &Draft, scope: &mut Scope) -> Result<Script> {
    let mut reader = Reader { scope, carried: Vec::new(), tests: HashSet::new(), decks: Vec::new() };
    reader.declare(draft);
    for (name, written) in &draft.decks.0 {
        let cards = cards_of(&reader.scope.bind(written, None)?).map_err(|problem| written.blame(problem))?;
        reader.decks.push(Deck::new(name, written, cards, &mut reader.carried)?);
    }
    let mut start = Vec::new();
    for (slot, (name, written)) in draft.start.0.iter().enumerate() {
        start.push(reader.line(name, written, None)?);
        reader.scope.names[name] = Some(Expr::Name(slot));
    }
    let condition = draft.condition.as_ref().map(|written| reader.line("while", written, None)).transpose()?;
    let mut rolls = Vec::new();
    for (slot, (name, written)) in (reader.carried.len()..).zip(&draft.rolls.0) {
        rolls.push(reader.roll(name, written, slot)?);
    }
    let mut tallies = Vec::new();
    for (name, written) in &draft.tallies.0 {
        let line = reader.line(name, written, None)?;
        let so_far = reader.count_slot(name, draft);
        tallies.push(Tally { line, is_test: reader.is_test(written), so_far });
    }
    let mut outcomes = Vec::new();
    for DraftOutcome { name, place, when, set, stop } in &draft.outcomes {
        let when = when.as_ref().map(|written| reader.line(name, written, None)).transpose()?;
        let set = reader.assignments(set, draft)?;
        let so_far = reader.count_slot(&fold(name), draft);
        outcomes.push(Outcome { name: name.clone(), place: place.clone(), when, set, stop: *stop, so_far });
    }
    let mut after = reader.assignments(&draft.after, draft)?;
    for deck in &reader.decks {
        let source = Arc::new(Source { name: deck.name.clone(), written: deck.written.clone(), is_told: false });
        after.extend(
            deck.in_the_end().map(|(slot, expr)| Assignment { slot, line: NamedExpr { expr, source: source.clone() } }),
        );
    }
    let unused_decks = reader
        .decks
        .iter()
        .filter(|deck| deck.draws == 0)
        .map(|deck| (deck.name.clone(), deck.written.clone()))
        .collect();
    let attempts_slot = reader.count_slot(ATTEMPTS.name, draft);
    let Reader { carried, .. } = reader;
    scope.check_tables()?;
    let casts = most_tries(scope.settings)?;
    Ok(Script { start, condition, rolls, tallies, outcomes, after, casts, carried, attempts_slot, unused_decks })
}

impl Reader<'_, '_, '_> {
    fn declare(&mut self, draft: &Draft) {
        for (name, _) in draft.start.0.iter().chain(&draft.rolls.0) {
            self.scope.names.insert(name.clone(), None);
        }
        self.carried.extend(draft.start.0.iter().map(|(name, _)| name.clone()));
        let others = draft.start.0.iter().map(|(_, written)| written).chain(&draft.condition);
        let rows = self.scope.tables.values().flat_map(|table| &table.rows).map(|(_, written)| written);
        let formulas = draft.of_a_try().into_iter().chain(others).chain(rows);
        let mentioned: HashSet<String> = formulas.flat_map(|written| &written.formula.names).cloned().collect();
        let outcomes = draft.outcomes.iter().map(|outcome| fold(&outcome.name));
        let counts = draft.tallies.0.iter().map(|(name, _)| name.clone()).chain(outcomes);
        for name in [ATTEMPTS.name.to_owned()].into_iter().chain(counts) {
            // A count that no formula reads stays out of the state, so that more states merge.
            let is_free = !self.scope.names.contains_key(&name) && !self.scope.is_a_key(&name);
            if is_free && mentioned.contains(&name) {
                self.scope.names.insert(name.clone(), Some(Expr::Name(self.carried.len())));
                self.carried.push(name);
            }
        }
    }

    fn count_slot(&self, name: &str, draft: &Draft) -> Option<usize> {
        (draft.start.0.len()..self.carried.len()).find(|&slot| self.carried[slot] == name)
    }

    fn line(&mut self, name: &str, written: &Written, part: Option<&Expr>) -> Result<NamedExpr> {
        let expr = self.scope.bind(written, part)?;
        if !expr.has_names() && !expr.has_dice() {
            expr.plain_value(&[]).map_err(|fault| self.scope.blame(fault, written))?;
        }
        Ok(NamedExpr { expr, source: Arc::new(Source { name: name.into(), written: written.clone(), is_told: true }) })
    }

    /// A pool is a `Roll::Number` for now. Whether its dice are needed shows only once all formulas are bound.
    fn roll(&mut self, name: &str, written: &Written, slot: usize) -> Result<Roll> {
        let formula = self.scope.as_meant(&written.formula);
        let (roll, is_pool) = match formula.expr.as_call() {
            _ if let Some((count, deck)) = as_a_draw(&formula.expr, formula, &self.scope.decks) => {
                let count = self.line(name, written, Some(count))?;
                let draw = self.decks[deck].draw(count.expr.clone(), slot).map_err(|problem| written.blame(problem))?;
                self.scope.settings.budget.spend([draw.size(), 100]).map_err(|fault| written.blame(fault))?;
                self.scope.draws.push(slot);
                (Roll::Number(count.with(draw)), true)
            }
            Some(Call { function: Function::Unbound(function), args })
                if function == "choose" && !self.scope.tables.contains_key(function) =>
            {
                let [low, high] = &args[..] else {
                    let remedy = "write `choose(low, high)`; for yes or no, `choose(0, 1)`";
                    return Err(written.blame(Problem::new("`choose` has the wrong number of values", remedy)));
                };
                let low = self.line(name, written, Some(low))?;
                let high = self.line(name, written, Some(high))?;
                if (&low.expr, &high.expr) == (&Expr::Number(0), &Expr::Number(1)) {
                    self.tests.insert(name.into());
                }
                (Roll::Choice { low, high }, false)
            }
            _ => {
                let line = self.line(name, written, None)?;
                let is_pool = as_pool(&line.expr).is_some();
                self.scope.note_a_roll(name, slot, &line.expr);
                (Roll::Number(line), is_pool)
            }
        };
        if self.is_test(written) {
            self.tests.insert(name.into());
        }
        let meaning = if is_pool { Expr::total_of(Maker::Held.of(vec![Expr::Name(slot)])) } else { Expr::Name(slot) };
        self.scope.names[name] = Some(meaning);
        Ok(roll)
    }

    fn assignments(&mut self, formulas: &Formulas, draft: &Draft) -> Result<Vec<Assignment>> {
        let state = || draft.start.0.iter().map(|(name, _)| name.as_str());
        let mut assignments = Vec::new();
        for (name, written) in &formulas.0 {
            let Some(slot) = state().position(|known| known == name) else {
                let remedy = if state().next().is_none() {
                    format!("give it a first value under [rules], as in `start = {{ {name} = 0 }}`")
                } else {
                    suggest(name, state())
                };
                return Err(written.blame(Problem::new(format!("`{name}` is not a name in `rules.start`"), remedy)));
            };
            assignments.push(Assignment { slot, line: self.line(name, written, None)? });
        }
        Ok(assignments)
    }

    /// It goes by the formula as typed, so that a cost which happens to be 1 in one cell is not taken for a test.
    fn is_test(&self, written: &Written) -> bool {
        let formula = self.scope.as_meant(&written.formula);
        let is_flag = |name: &str| matches!(self.scope.settings.value_at(name), Some(Value::Flag(_)));
        is_test(&formula.expr, &|index| self.tests.contains(&formula.names[index]) || is_flag(&formula.names[index]))
    }
}

fn is_test(expr: &Expr, name_is_test: &impl Fn(usize) -> bool) -> bool {
    let is_bit = |part: &Expr| matches!(part, Expr::Number(0 | 1)) || is_test(part, name_is_test);
    let is_a_count =
        |part: &Expr| part.as_call().is_some_and(|call| call.function == Function::Unbound("count".into()));
    match expr {
        Expr::Unary(Unary::Not, _) | Expr::Binary(Binary::And | Binary::Or | Binary::Compare(_), _) => true,
        Expr::Name(index) => name_is_test(*index),
        Expr::Binary(Binary::Min, sides) => {
            let bits = sides.iter().filter(|side| is_bit(side)).count();
            bits == 2 || (bits == 1 && sides.iter().any(is_a_count))
        }
        Expr::Binary(Binary::Max | Binary::Multiply, sides) => sides.iter().all(is_bit),
        Expr::If(parts) => is_bit(&parts.then) && is_bit(&parts.otherwise),
        _ => false,
    }
}

/// `spell.tries` means `spell.casts`, unless the file has a use of its own for it. Call this after the formulas are read.
fn most_tries(settings: &mut Settings) -> Result<i64> {
    let is_in_a_formula =
        settings.findings.keys_read.iter().any(|path| path == keys::TRIES || path == keys::CASTS.path);
    let is_free = !is_in_a_formula && settings.place(keys::CASTS).is_none();
    match settings.value_at(keys::TRIES) {
        Some(&Value::Whole(tries @ 1..=limits::CASTS)) if is_free => {
            settings.findings.keys_read.push(keys::TRIES.into());
            Ok(tries)
        }
        _ => settings.get(keys::CASTS),
    }
}
