//! Spares the exact engine from listing the faces of a named pool, wherever that can be done.

use std::collections::HashMap;

use indexmap::IndexMap;

use super::script::{NamedExpr, Roll, Script};
use crate::formula::{Call, Expr, Function, Maker, Reader};
use crate::limits;

pub enum Shortcut {
    /// It is read only once, so its dice can stand in that place.
    InPlace(Expr),
    /// All its readings are made at one go, each into a slot.
    Together(IndexMap<Call, usize>),
}

#[derive(Default)]
pub struct Shortcuts {
    /// By the pool's slot. A pool that has none keeps its faces.
    pub of_pool: HashMap<usize, Shortcut>,
    /// For each slot after those of the rolls, the slot of the pool that it is a reading of.
    pub read_from: Vec<usize>,
}

/// One place where a pool is named.
struct Mention<'a> {
    /// The call that reads it, unless it goes into another pool.
    reading: Option<&'a Call>,
    /// In the formula of `each`.
    is_repeated: bool,
    /// There the state has other values than at the roll.
    is_in_after: bool,
}

type Mentions<'a> = HashMap<usize, Vec<Mention<'a>>>;

fn note<'a>(expr: &'a Expr, is_repeated: bool, is_in_after: bool, mentions: &mut Mentions<'a>) {
    let reading = expr.as_call().filter(|call| matches!(call.function, Function::Read(_)));
    let read_pool = reading.and_then(|call| call.args[0].held_name());
    if let Some(slot) = read_pool.or(expr.held_name()) {
        mentions.entry(slot).or_default().push(Mention { reading, is_repeated, is_in_after });
    }
    let is_each = expr.as_call().is_some_and(|call| call.function == Function::Make(Maker::Each));
    for (position, child) in expr.children().enumerate().skip(usize::from(read_pool.is_some())) {
        note(child, is_repeated || (is_each && position == 1), is_in_after, mentions);
    }
}

/// Whether some values of its names may leave a formula with no value, for a reason other than size.
pub fn may_fail(expr: &Expr) -> bool {
    expr.contains(&|part| match part {
        Expr::Binary(op, sides) if op.is_division() => !matches!(sides[1], Expr::Number(1..)),
        Expr::Dice(term) => !matches!(term.numbers.sides, Expr::Number(1..)),
        Expr::Call(call) if let Function::Read(Reader::Count(test) | Reader::Sum(test)) = &call.function => {
            may_fail(test)
        }
        Expr::Call(call) if let Function::Make(Maker::Draw(deck)) = &call.function => {
            !matches!(call.args[0], Expr::Number(count) if count <= deck.len() as i64)
        }
        Expr::Call(call) => matches!(call.function, Function::LookUp(_)),
        _ => false,
    })
}

fn names_in(expr: &Expr) -> Vec<usize> {
    let mut names = Vec::new();
    expr.list_names(&mut names);
    names
}

impl Shortcuts {
    pub fn of(script: &Script) -> Self {
        let mut mentions = Mentions::new();
        for line in script.rolls.iter().flat_map(Roll::lines).chain(script.verdict_lines()) {
            note(&line.expr, false, false, &mut mentions);
        }
        for line in script.after_lines() {
            note(&line.expr, false, true, &mut mentions);
        }
        let reads_no_pool = rolls_that_read_no_pool(script);
        let mut shortcuts = Self::default();
        for (index, roll) in script.rolls.iter().enumerate() {
            let (Roll::Pool(line), slot) = (roll, script.roll_slot(index)) else { continue };
            let own = mentions.get(&slot).map_or(&[][..], Vec::as_slice);
            let dice = shortcuts.apply(&line.expr);
            if matches!(own, [Mention { is_repeated: false, .. }]) && dice.size() <= limits::INNER_PARTS {
                shortcuts.of_pool.insert(slot, Shortcut::InPlace(dice));
                continue;
            }
            let is_ready = |name: usize, mention: &Mention| match script.roll_in(name) {
                Some(other) => other < index || reads_no_pool[other],
                None => !mention.is_in_after,
            };
            let can_be_read_early = |mention: &Mention| {
                let Some(call) = mention.reading else { return false };
                let is_plain = |arg: &Expr| !arg.has_dice() && !arg.has_calls();
                let is_known = |arg: &Expr| names_in(arg).into_iter().all(|name| is_ready(name, mention));
                call.args[1..].iter().all(|arg| is_plain(arg) && is_known(arg))
                    && !may_fail(&Expr::Call(call.clone().into()))
            };
            if own.iter().all(can_be_read_early) {
                let mut readings = IndexMap::new();
                for call in own.iter().filter_map(|mention| mention.reading) {
                    let next = script.roll_slot(script.rolls.len()) + shortcuts.read_from.len() + readings.len();
                    readings.entry(call.clone()).or_insert(next);
                }
                shortcuts.read_from.extend(vec![slot; readings.len()]);
                shortcuts.of_pool.insert(slot, Shortcut::Together(readings));
            }
        }
        shortcuts
    }

    pub fn apply(&self, expr: &Expr) -> Expr {
        let shortcut = |pool: &Expr| self.of_pool.get(&pool.held_name()?);
        if let Some(Shortcut::InPlace(dice)) = shortcut(expr) {
            return dice.clone();
        }
        if let Some(call) = expr.as_call()
            && let Some(Shortcut::Together(readings)) = call.args.first().and_then(shortcut)
        {
            return Expr::Name(readings[call]);
        }
        expr.map(|child| self.apply(child))
    }
}

/// Such a roll can be made before any pool, so a reading may use it even if it is written later.
fn rolls_that_read_no_pool(script: &Script) -> Vec<bool> {
    let mut found: Vec<bool> = Vec::new();
    for roll in &script.rolls {
        let reads_none = |line: &NamedExpr| {
            names_in(&line.expr).into_iter().all(|name| script.roll_in(name).is_none_or(|earlier| found[earlier]))
        };
        found.push(matches!(roll, Roll::Number(line) if reads_none(line)));
    }
    found
}
