//! Writes a learned plan out as rows that a player can follow.

use indexmap::IndexMap;

use super::{BATCHES, Learner};
use crate::dice::Bounds;
use crate::engine::plan::{LearnedPlan, Tree};
use crate::game::Dilemma;
use crate::problem::Result;

/// Trials that are played to see which rows arise, at most.
const TRIALS: u64 = 20_000;
/// A row that arises in a smaller share of them is left out.
const RAREST: f64 = 0.005;

pub struct Card {
    pub dilemmas: Vec<Dilemma>,
    pub rows: Vec<CardRow>,
    /// The share of all choices that fall under no row.
    pub left_out: f64,
    /// Whether a row's choice is sometimes not open.
    pub has_stand_ins: bool,
}

pub struct CardRow {
    pub dilemma: usize,
    /// One for each of the dilemma's cues.
    pub spans: Vec<Span>,
    pub words: String,
}

/// The values of one cue that a row is for. An end is `None` if the plan sets none.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub low: Option<i64>,
    pub high: Option<i64>,
}

impl Span {
    pub const ANY: Self = Self { low: None, high: None };

    /// "Up to 1" reads better as "1", if nothing lower ever arises.
    fn close_at(&mut self, seen: Bounds) {
        if self.high == Some(seen.low) {
            self.low = self.high;
        } else if self.low == Some(seen.high) {
            self.high = self.low;
        }
    }
}

/// What was seen of one leaf of a tree.
#[derive(Default)]
struct Visits {
    choices: u64,
    trials: u64,
    /// For each cue, its lowest and highest value.
    seen: Vec<Bounds>,
    /// Each choice that was made there, with its words.
    made: IndexMap<i64, String>,
}

fn widen(seen: &mut Vec<Bounds>, more: impl Iterator<Item = Bounds>) {
    for (cue, more) in more.enumerate() {
        match seen.get_mut(cue) {
            Some(own) => *own = Bounds::new(own.low.min(more.low), own.high.max(more.high)),
            None => seen.push(more),
        }
    }
}

/// A dilemma, the spans of one of its leaves, and that leaf's choice.
type Leaf = (usize, Vec<Span>, i64);

fn leaf_of(mut tree: &Tree, dilemma: &Dilemma, view: &[i64]) -> (Vec<Span>, i64) {
    let mut spans = vec![Span::ANY; view.len()];
    loop {
        let fork = match tree {
            Tree::Choice(choice) => return (spans, *choice),
            Tree::Fork(fork) => fork,
        };
        let cue = dilemma.cues.iter().position(|cue| cue.number == fork.number).expect("a tree asks only of cues");
        if view[cue] <= fork.most {
            spans[cue].high = Some(fork.most);
            tree = &fork.up_to;
        } else {
            spans[cue].low = Some(fork.most + 1);
            tree = &fork.above;
        }
    }
}

impl Learner<'_> {
    pub fn card(self, plan: &LearnedPlan) -> Result<Card> {
        let (visits, trials) = self.visits(plan)?;
        let choices: u64 = visits.values().map(|visits| visits.choices).sum();
        let mut card = Card { dilemmas: self.dilemmas, rows: Vec::new(), left_out: 0.0, has_stand_ins: false };
        let mut seen = vec![Vec::new(); card.dilemmas.len()];
        for ((dilemma, spans, wanted), visits) in visits {
            widen(&mut seen[dilemma], visits.seen.into_iter());
            if (visits.trials as f64) < RAREST * trials as f64 {
                card.left_out += visits.choices as f64 / choices as f64;
                continue;
            }
            // If the leaf's own choice is never open, the highest that stands in for it leads to all the others.
            let highest = visits.made.keys().filter(|&&made| made <= wanted).max().or(visits.made.keys().min());
            card.has_stand_ins |= visits.made.len() > 1;
            let words = highest.map(|choice| visits.made[choice].clone()).unwrap_or_default();
            card.rows.push(CardRow { dilemma, spans, words });
        }
        while merge_two(&mut card.rows) {}
        card.rows.sort_by(|a, b| (a.dilemma, &a.spans).cmp(&(b.dilemma, &b.spans)));
        for row in &mut card.rows {
            row.spans.iter_mut().zip(&seen[row.dilemma]).for_each(|(span, seen)| span.close_at(*seen));
        }
        Ok(card)
    }

    /// Also gives the number of trials.
    fn visits(&self, plan: &LearnedPlan) -> Result<(IndexMap<Leaf, Visits>, u64)> {
        let batches = self.in_batches(plan, "card", 0.02, |batch| {
            let mut all = IndexMap::<Leaf, Visits>::new();
            let mut trials = 0;
            while batch.has_work_left() && trials < TRIALS / BATCHES {
                trials += 1;
                batch.trial.begin(self.start);
                let mut met = Vec::new();
                let mut choice = None;
                while batch.play_to_a_choice(choice) {
                    let place = batch.trial.chooser().dilemma;
                    let dilemma = &self.dilemmas[place];
                    let view = batch.view(dilemma);
                    let (spans, wanted) = leaf_of(&plan.trees[place], dilemma, &view);
                    let made = batch.trial.nearest_open(wanted);
                    let entry = all.entry((place, spans, wanted));
                    let is_new_to_the_trial = !met.contains(&entry.index());
                    met.extend(is_new_to_the_trial.then_some(entry.index()));
                    let visits = entry.or_default();
                    widen(&mut visits.seen, view.iter().map(|&value| Bounds::new(value, value)));
                    visits.choices += 1;
                    visits.trials += u64::from(is_new_to_the_trial);
                    visits.made.entry(made).or_insert_with(|| batch.trial.in_words(made));
                    choice = Some(made);
                }
            }
            Ok((all, trials))
        })?;
        let mut all = IndexMap::<Leaf, Visits>::new();
        let trials = batches.iter().map(|(_, trials)| trials).sum();
        for (leaf, more) in batches.into_iter().flat_map(|(visits, _)| visits) {
            let visits = all.entry(leaf).or_default();
            visits.choices += more.choices;
            visits.trials += more.trials;
            widen(&mut visits.seen, more.seen.into_iter());
            visits.made.extend(more.made);
        }
        Ok((all, trials))
    }
}

/// Joins two rows that call for the same choice and lie side by side on one cue. Gives whether there were two.
fn merge_two(rows: &mut Vec<CardRow>) -> bool {
    let joining_cue = |first: &CardRow, second: &CardRow| {
        let mut unlike = (0..first.spans.len()).filter(|&cue| first.spans[cue] != second.spans[cue]);
        let only = unlike.next().filter(|_| unlike.next().is_none());
        only.filter(|&cue| first.spans[cue].high.is_some_and(|high| second.spans[cue].low == Some(high + 1)))
    };
    for first in 0..rows.len() {
        for second in 0..rows.len() {
            if (rows[first].dilemma, &rows[first].words) == (rows[second].dilemma, &rows[second].words)
                && let Some(cue) = joining_cue(&rows[first], &rows[second])
            {
                rows[first].spans[cue].high = rows[second].spans[cue].high;
                rows.remove(second);
                return true;
            }
        }
    }
    false
}
