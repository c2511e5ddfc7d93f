//! Rules that can be played as they are written, but probably do not say what their author means.

mod rolls;

use indexmap::IndexMap;

use super::draft::Draft;
use super::keys;
use super::lookups::Table;
use super::script::{Count, Script};
use crate::dice::Totalling;
use crate::formula::{Expr, Function};
use crate::game::measure::ATTEMPTS;
use crate::keys::typed::Written;
use crate::keys::{CutShort, OutcomeWatch, Settings};
use crate::problem::{Hint, Home, Problem};

/// With this many tries, `casts` looks like a mere safety net and not a part of the rule.
const MANY_TRIES_WITH_WHILE: i64 = 10;
const MANY_TRIES: i64 = 20;
const READERS: [&str; 8] = ["count", "sum", "nth", "highest", "lowest", "matches", "straight", "covered"];

pub fn note(draft: &Draft, script: &Script, tables: &IndexMap<String, Table>, settings: &mut Settings) {
    let mut doubts = Vec::new();
    doubts.extend(while_without_casts(draft, settings));
    doubts.extend(draft.outcomes.iter().filter_map(|outcome| number_for_a_test(outcome.when.as_ref()?)));
    doubts.extend(pool_rolled_twice(draft));
    doubts.extend(rolled_for_each_outcome(draft));
    doubts.extend(script.unused_decks.iter().map(|(name, written)| {
        Problem::new(format!("nothing is drawn from `{name}`"), format!("add a roll such as `draw(1, {name})`"))
            .at(written.place.as_ref())
    }));
    doubts.extend(rolls::doubts(script, tables));
    settings.findings.doubts = doubts.into_iter().map(Problem::into_warning).collect();
    settings.findings.cut_short = cut_short(draft, script, settings);
    let mut catch_all: Option<&String> = None;
    for (index, outcome) in script.outcomes.iter().enumerate() {
        settings.findings.outcomes.push(OutcomeWatch {
            name: outcome.name.clone(),
            counter: script.counter(Count::Outcome(index)),
            place: outcome.place.clone(),
            shut_out_by: catch_all.cloned(),
        });
        if outcome.when.as_ref().is_none_or(|when| matches!(when.expr, Expr::Number(value) if value != 0)) {
            catch_all.get_or_insert(&outcome.name);
        }
    }
}

fn while_without_casts(draft: &Draft, settings: &Settings) -> Option<Problem> {
    let condition = draft.condition.as_ref()?;
    if settings.place(keys::CASTS).is_some() || settings.value_at(keys::TRIES).is_some() {
        return None;
    }
    let fill_in = Hint::FillIn { path: keys::CASTS.path.into(), home: Home::Table };
    let problem = Problem::new("`while` repeats nothing, since a trial has only one try", fill_in);
    Some(problem.also("it is the most tries, such as 100, or 1 if one try is meant").at(condition.place.as_ref()))
}

fn number_for_a_test(when: &Written) -> Option<Problem> {
    let number = when.formula.literal().filter(|&number| number != 0)?;
    let remedy = format!(
        "to test a roll, name it, as in `when = \"die == {number}\"`; for an outcome that takes all the rest, leave `when` out"
    );
    let cause = format!("`when = {number}` always holds, whatever is rolled");
    Some(Problem::new(cause, remedy).at(when.place.as_ref()))
}

/// A trial that `casts` ends is worth a warning if the rule looks meant to run to an end of its own.
fn cut_short(draft: &Draft, script: &Script, settings: &Settings) -> Option<CutShort> {
    let place = settings.place(keys::CASTS).or_else(|| settings.place_at(keys::TRIES))?;
    let is_meant_to_end = match &draft.condition {
        Some(condition) if condition.formula.names.iter().any(|name| name == ATTEMPTS.name) => false,
        Some(_) => {
            let only_counts_tries = script.outcomes.len() + script.tallies.len() <= 1 && script.casts > 1;
            script.casts >= MANY_TRIES_WITH_WHILE || only_counts_tries
        }
        None => script.casts >= MANY_TRIES && script.outcomes.iter().any(|outcome| outcome.stop),
    };
    is_meant_to_end.then(|| CutShort {
        turns: script.casts,
        counter: script.counter(Count::CutShort),
        place,
        ending: format!("`casts` ends them after {} tries", crate::words::grouped(script.casts)),
        remedy: format!(
            "to let them finish, raise `casts`; if the limit is part of the rule, say so in `while`, with `attempts < {}`",
            script.casts
        ),
    })
}

#[derive(PartialEq)]
enum Use {
    Total,
    /// By `kh` or the like.
    Kept,
    /// Die by die, in the way that is spelt here.
    Read(String),
}

/// One dice term, where it was typed.
struct Sighting<'a> {
    /// Such as `4d6`.
    dice: String,
    is_several: bool,
    used: Use,
    written: &'a Written,
    /// Each `if` that it stands in a branch of, and which branch.
    branches: Vec<(&'a Expr, usize)>,
}

impl Sighting<'_> {
    /// Whether like dice that are read in two ways may be meant as one roll.
    fn clashes_with(&self, other: &Self, draft: &Draft) -> bool {
        let is_a_named_total = |one: &Self| {
            !matches!(one.used, Use::Read(_)) && draft.rolls.0.iter().any(|(_, roll)| std::ptr::eq(roll, one.written))
        };
        let have_their_own_names =
            !std::ptr::eq(self.written, other.written) && is_a_named_total(self) && is_a_named_total(other);
        let outcome = |one: &Self| {
            draft
                .outcomes
                .iter()
                .position(|outcome| outcome.set.0.iter().any(|(_, set)| std::ptr::eq(set, one.written)))
        };
        let mut forks = self.branches.iter().zip(&other.branches);
        let are_never_both_rolled = forks.any(|(own, other)| std::ptr::eq(own.0, other.0) && own.1 != other.1)
            || outcome(self).zip(outcome(other)).is_some_and(|(own, other)| own != other);
        !have_their_own_names && !are_never_both_rolled
    }
}

/// `reader` is the nearest call around `expr` that reads a pool.
fn sight<'a>(
    expr: &'a Expr,
    reader: Option<&Expr>,
    written: &'a Written,
    branches: &mut Vec<(&'a Expr, usize)>,
    found: &mut Vec<Sighting<'a>>,
) {
    let formula = &written.formula;
    if let Expr::Dice(term) = expr {
        let used = match (reader, term.shape.totalling) {
            (Some(reader), _) => Use::Read(formula.spell(reader)),
            (None, Totalling::Count(_)) => Use::Read(formula.spell(expr)),
            (None, Totalling::Sum) => Use::Total,
            (None, _) => Use::Kept,
        };
        let is_several = term.numbers.count != Expr::Number(1);
        let sighting = |dice| Sighting { dice, is_several, used, written, branches: branches.clone() };
        found.extend(formula.dice_in_words(term).map(sighting));
        return;
    }
    for (position, child) in expr.children().enumerate() {
        let reader = match expr.as_call().map(|call| &call.function) {
            Some(Function::Unbound(name)) => (position == 0 && READERS.contains(&name.as_str())).then_some(expr),
            _ => reader,
        };
        let depth = branches.len();
        branches.extend((matches!(expr, Expr::If(_)) && position > 0).then_some((expr, position)));
        sight(child, reader, written, branches, found);
        branches.truncate(depth);
    }
}

fn by_dice<'a>(formulas: impl IntoIterator<Item = &'a Written>) -> IndexMap<String, Vec<Sighting<'a>>> {
    let mut found = Vec::new();
    let mut groups = IndexMap::<_, Vec<_>>::new();
    for written in formulas {
        sight(&written.formula.expr, None, written, &mut Vec::new(), &mut found);
    }
    for sighting in found {
        groups.entry(sighting.dice.clone()).or_default().push(sighting);
    }
    groups
}

fn pool_rolled_twice(draft: &Draft) -> Vec<Problem> {
    let mut doubts = Vec::new();
    for (dice, sightings) in by_dice(draft.of_a_try()) {
        let Some(first) = sightings.first().filter(|first| first.is_several) else { continue };
        let mut read_otherwise = sightings.iter().filter(|other| other.used != first.used);
        let Some(other) = read_otherwise.find(|other| other.clashes_with(first, draft)) else { continue };
        let cause =
            format!("`{dice}` is rolled here, and other dice are rolled for the `{dice}` in `{}`", first.written.key);
        let remedy = format!(
            "to read one roll twice, name it in `rules.roll`, as in `dice = \"{dice}\"`, and then write `dice` for its \
             total, `count(dice >= 6)` or `highest(dice)`\nif they are separate rolls, name and read each in that way"
        );
        doubts.push(Problem::new(cause, remedy).at(other.written.place.as_ref()));
    }
    doubts
}

fn rolled_for_each_outcome(draft: &Draft) -> Vec<Problem> {
    let mut doubts = Vec::new();
    for (dice, sightings) in by_dice(draft.outcomes.iter().flat_map(|outcome| &outcome.when)) {
        let first = &sightings[0];
        let is_elsewhere = |other: &&Sighting| !std::ptr::eq(other.written, first.written);
        let Some(other) = sightings.iter().find(is_elsewhere) else { continue };
        if first.is_several && sightings.iter().any(|other| other.used != first.used) {
            continue;
        }
        let remedy = format!(
            "for one roll, name it, as in `roll = {{ dice = \"{dice}\" }}`, and test `dice` in each `when`\n\
             if they are separate rolls, give each a name of its own"
        );
        let cause = format!("`{dice}` is rolled afresh for this outcome, after an earlier one has rolled its own");
        doubts.push(Problem::new(cause, remedy).at(other.written.place.as_ref()));
    }
    doubts
}
