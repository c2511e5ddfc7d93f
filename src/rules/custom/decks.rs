//! Decks whose cards stay drawn from one try to the next.
//!
//! For each face of a deck, the trial carries how many such cards are gone. Every draw is a roll of its own, which is told
//! those counts, and the end of a try adds its cards to them. So the engines need know nothing of decks.

use std::sync::Arc;

use super::draft::Draft;
use crate::dice::{Binary, Comparison};
use crate::formula::{Call, Expr, Formula, Function, Maker, Reader};
use crate::keys::typed::Written;
use crate::limits;
use crate::problem::{Problem, Result};

pub struct Deck {
    pub name: String,
    pub written: Written,
    cards: Arc<[i64]>,
    /// The slot of its lowest face. Those of the others follow.
    first_slot: usize,
    /// After the draws so far in this try: how many of each face are gone, and how many in all.
    gone: Vec<Expr>,
    all_gone: Expr,
    pub draws: usize,
}

fn add(left: Expr, right: Expr) -> Expr {
    Expr::binary(Binary::Add, left, right)
}

impl Deck {
    /// Adds its slots to those that are carried.
    pub fn new(name: &str, written: &Written, cards: Arc<[i64]>, carried: &mut Vec<String>) -> Result<Self> {
        let first_slot = carried.len();
        carried.extend(cards.chunk_by(|a, b| a == b).map(|alike| format!("{name}: {}s drawn", alike[0])));
        if carried.len() - first_slot > limits::DECK_FACES {
            let cause = format!("the deck passes the limit of {} different faces", limits::DECK_FACES);
            return Err(written.blame(Problem::new(cause, "give one number to all the cards that play alike")));
        }
        let gone = Vec::from_iter((first_slot..carried.len()).map(Expr::Name));
        let all_gone = gone.iter().cloned().reduce(add).unwrap_or(Expr::Number(0));
        Ok(Self { name: name.into(), written: written.clone(), cards, first_slot, gone, all_gone, draws: 0 })
    }

    /// The formula of the roll in `slot`. `count` is a number, or the name of an earlier roll.
    pub fn draw(&mut self, count: Expr, slot: usize) -> Result<Expr> {
        self.draws += 1;
        if self.draws > limits::DECK_DRAWS {
            let cause = format!("this passes the limit of {} draws from one deck in a try", limits::DECK_DRAWS);
            return Err(Problem::new(cause, "draw several cards at once, or make each draw a try"));
        }
        let count = Expr::binary(Binary::Max, count, Expr::Number(0)).substitute(&Expr::Name);
        let after = add(self.all_gone.clone(), count.clone());
        let has_too_few =
            Expr::binary(Binary::Compare(Comparison::Greater), after.clone(), Expr::Number(self.cards.len() as i64));
        let mut args = vec![count.clone()];
        for (gone, alike) in self.gone.iter_mut().zip(self.cards.chunk_by(|a, b| a == b)) {
            let before = Expr::conditional(has_too_few.clone(), Expr::Number(0), gone.clone());
            let is_this_face = Expr::binary(Binary::Compare(Comparison::Equal), Expr::Name(0), Expr::Number(alike[0]));
            let drawn =
                Function::Read(Reader::Count(is_this_face.into())).of(vec![Maker::Held.of(vec![Expr::Name(slot)])]);
            *gone = add(before.clone(), drawn);
            args.push(before);
        }
        self.all_gone = Expr::conditional(has_too_few, count, after);
        Ok(Expr::total_of(Maker::Draw(self.cards.clone()).of(args)))
    }

    /// The value of each of its slots at the end of a try.
    pub fn in_the_end(&self) -> impl Iterator<Item = (usize, Expr)> {
        (self.first_slot..).zip(self.gone.clone())
    }
}

/// If the formula is a draw from one of these decks: its count, and which deck.
pub fn as_a_draw<'e>(expr: &'e Expr, formula: &Formula, decks: &[String]) -> Option<(&'e Expr, usize)> {
    let Call { function: Function::Unbound(function), args } = expr.as_call()? else { return None };
    let ("draw", [count, Expr::Name(deck)]) = (function.as_str(), &args[..]) else { return None };
    Some((count, decks.iter().position(|name| *name == formula.names[*deck])?))
}

/// Makes rolls of the parts of a formula. Their names have spaces, so no other can be the same.
struct Hoister<'a> {
    decks: &'a [String],
    rolls: Vec<(String, Written)>,
}

impl Hoister<'_> {
    fn as_a_roll(&mut self, name: String, expr: Expr, written: &mut Written) -> Expr {
        let alike = self.rolls.iter().filter(|(other, _)| other.starts_with(&name)).count();
        let name = if alike == 0 { name } else { format!("{name} ({})", alike + 1) };
        let formula = Formula { expr, names_as_dice: None, ..(*written.formula).clone() };
        self.rolls.push((name.clone(), Written { formula: formula.into(), ..written.clone() }));
        let mut formula = Formula { names_as_dice: None, ..(*written.formula).clone() };
        formula.names.push(name);
        written.formula = formula.into();
        Expr::Name(written.formula.names.len() - 1)
    }

    /// A draw that is made only sometimes, or several times, is left where it is. Binding will refuse it.
    fn hoist(&mut self, expr: &Expr, is_a_whole_roll: bool, written: &mut Written) -> Expr {
        if let Some((count, deck)) = as_a_draw(expr, &written.formula, self.decks) {
            let mut count = self.hoist(count, false, written);
            if !matches!(count, Expr::Number(_)) {
                count = self.as_a_roll(format!("number to draw from {}", self.decks[deck]), count, written);
            }
            let draw = Function::Unbound("draw".into())
                .of([count].into_iter().chain(expr.children().skip(1).cloned()).collect());
            return if is_a_whole_roll {
                draw
            } else {
                self.as_a_roll(format!("draw from {}", self.decks[deck]), draw, written)
            };
        }
        let is_each = expr.as_call().is_some_and(|call| call.function == Function::Unbound("each".into()));
        let mut is_sure = true;
        expr.map(|child| {
            let hoisted = if is_sure { self.hoist(child, false, written) } else { child.clone() };
            is_sure = !is_each && !matches!(expr, Expr::If(_));
            hoisted
        })
    }

    fn hoist_from(&mut self, written: &mut Written, is_a_roll: bool) {
        if written.formula.names.iter().any(|name| self.decks.contains(name)) {
            let expr = self.hoist(&written.formula.expr.clone(), is_a_roll, written);
            written.formula = Formula { expr, names_as_dice: None, ..(*written.formula).clone() }.into();
        }
    }
}

/// Makes each draw from a deck, in a roll or a tally, a roll of its own.
pub fn hoist_draws(draft: &mut Draft) {
    let mut hoister = Hoister { decks: &draft.deck_names(), rolls: Vec::new() };
    for (name, mut written) in std::mem::take(&mut draft.rolls.0) {
        hoister.hoist_from(&mut written, true);
        hoister.rolls.push((name, written));
    }
    draft.tallies.0.iter_mut().for_each(|(_, written)| hoister.hoist_from(written, false));
    draft.rolls.0 = hoister.rolls;
}
