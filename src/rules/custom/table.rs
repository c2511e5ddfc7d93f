//! A try's outcome and new state, worked out once for each state and roll that is likely to come up.

use super::{Assignment, Custom, Outcome, outcome_counter};
use crate::dice::{Bounds, Play};
use crate::limits;

const MOST_ROWS: usize = 8192;
const MOST_STATE: usize = 4;
const MOST_OUTCOMES: usize = 8;
/// Nodes of formulas that may be evaluated to fill the table.
const MOST_WORK: usize = 250_000;

#[derive(Default)]
pub struct Table {
    /// The lowest value and the number of values, for each register of the state and the rolls.
    ranges: Vec<(i64, usize)>,
    /// `None` where no outcome holds or a formula fails or grows large, which is left to the rule itself.
    rows: Vec<Option<Row>>,
}

#[derive(Clone, Copy)]
pub struct Row {
    outcome: u16,
    /// Whether the outcome and then `while` allow another try.
    pub goes_on: bool,
    /// The new state is read at once by the next try, so it is kept small and inside the row.
    state: [i16; MOST_STATE],
}

/// How often the table led to each outcome in a trial. Adding to all of them at once is much faster than adding to
/// one, whose address the processor would have to wait for.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Taken([u16; MOST_OUTCOMES]);

const _: () = assert!(limits::CASTS <= u16::MAX as i64);

impl Taken {
    #[inline(always)]
    pub fn count(&self, outcomes: usize, play: &mut impl Play) {
        for (index, &times) in self.0.iter().enumerate().take(outcomes) {
            play.count(outcome_counter(index), times.into());
        }
    }
}

impl Row {
    #[inline(always)]
    pub fn apply(&self, state: &mut [i64], taken: &mut Taken) {
        for (times, outcome) in taken.0.iter_mut().zip(0..) {
            *times += u16::from(outcome == self.outcome);
        }
        for (value, &new) in state.iter_mut().zip(&self.state) {
            *value = new.into();
        }
    }
}

impl Outcome {
    fn sets(&self) -> impl Iterator<Item = &Assignment> {
        self.early_sets.iter().chain(&self.last_set)
    }
}

fn rows_in(bounds: &[Bounds]) -> usize {
    bounds.iter().map(|bounds| bounds.span()).fold(1, usize::saturating_mul)
}

/// Bounds on the registers over as many of the first tries as fit in `most_rows`.
fn likely_values(rule: &Custom, most_rows: usize) -> Option<Vec<Bounds>> {
    let assigned = |mut bounds: Vec<Bounds>, lines: &[Assignment]| {
        for (register, line) in lines {
            bounds[*register] = line.expr.bounds(&bounds)?;
        }
        Some(bounds).filter(|bounds| rows_in(bounds) <= most_rows)
    };
    let a_try_later = |before: &Vec<Bounds>| {
        let mut after = before.clone();
        for (register, line) in rule.outcomes.iter().flat_map(Outcome::sets) {
            after[*register] = after[*register].union(line.expr.bounds(before)?);
        }
        assigned(after, &rule.rolls).filter(|after| after != before)
    };
    let start = assigned(vec![Bounds::new(0, 0); rule.first_spare()], &rule.start)?;
    std::iter::successors(assigned(start, &rule.rolls), a_try_later).take(rule.casts as usize).last()
}

fn row_for(rule: &Custom, before: &[i64]) -> Option<Row> {
    let index = rule.outcomes.iter().position(|outcome| outcome.when.expr.plain_value(before) != Ok(0))?;
    let (outcome, mut after) = (&rule.outcomes[index], [0; 1 + MOST_STATE]);
    outcome.when.expr.plain_value(before).ok()?;
    after[..rule.first_roll()].copy_from_slice(&before[..rule.first_roll()]);
    for (register, line) in outcome.sets() {
        after[*register] = line.expr.plain_value(before).ok()?;
    }
    let mut state = [0; MOST_STATE];
    for (narrow, &value) in state.iter_mut().zip(&after[1..]) {
        *narrow = value.try_into().ok()?;
    }
    let goes_on = !outcome.stop && rule.condition.expr.plain_value(&after).ok()? != 0;
    Some(Row { outcome: index as u16, goes_on, state })
}

impl Table {
    /// `None` if the rule is large, if its tests or changes roll dice, or if even the first try has too many values.
    pub(super) fn of(rule: &Custom) -> Option<Self> {
        if rule.start.len() > MOST_STATE || rule.outcomes.len() > MOST_OUTCOMES {
            return None;
        }
        let sets = rule.outcomes.iter().flat_map(Outcome::sets).map(|(_, line)| &line.expr);
        let formulas = rule.outcomes.iter().map(|outcome| &outcome.when.expr).chain(sets).chain([&rule.condition.expr]);
        let size: usize = formulas.map(|expr| (!expr.has_dice()).then(|| expr.size())).sum::<Option<_>>()?;
        let bounds = likely_values(rule, MOST_ROWS.min(MOST_WORK / (size + rule.first_spare())))?;

        let mut table =
            Self { ranges: bounds[1..].iter().map(|bounds| (bounds.low, bounds.span())).collect(), ..Self::default() };
        let mut registers = vec![0; bounds.len()];
        for row in 0..rows_in(&bounds) {
            let mut rest = row;
            for (value, &(low, count)) in registers[1..].iter_mut().zip(&table.ranges).rev() {
                (*value, rest) = (low + (rest % count) as i64, rest / count);
            }
            table.rows.push(row_for(rule, &registers));
        }
        Some(table)
    }

    #[inline(always)]
    pub fn row(&self, registers: &[i64]) -> Option<&Row> {
        let mut row = 0;
        for (value, &(low, count)) in registers[1..].iter().zip(&self.ranges) {
            row = row * count + Some(value.wrapping_sub(low) as usize).filter(|&offset| offset < count)?;
        }
        self.rows.get(row)?.as_ref()
    }
}
