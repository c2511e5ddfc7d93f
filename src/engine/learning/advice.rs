//! Weighs each first choice by simulation, with a learned plan followed afterwards.

use std::collections::BTreeMap;

use indexmap::IndexMap;

use super::{BATCHES, Batch, Learner};
use crate::engine::advice::{Advice, Alternative, Counsel};
use crate::engine::plan::LearnedPlan;
use crate::game::{Fact, Situation, Unit};
use crate::problem::Result;
use crate::statistics::{Basis, FEWEST_FOR_AN_INTERVAL, Figure, Interval, Odds};
use crate::words::capitalised;

/// The share of the work of learning that advice takes.
const WORK: f64 = 0.3;
const MOST_TRIALS: f64 = 200_000.0;
/// If the first choice comes after rolls, only so many of its likeliest situations are told.
const MOST_SITUATIONS: usize = 3;
/// A batch keeps no more situations than this, to bound its memory. The likeliest are met first.
const MOST_KEPT: usize = 40;

/// All that was seen in one situation.
struct Sample {
    situation: Situation,
    is_opposed: bool,
    trials: u64,
    choices: Vec<Tried>,
}

struct Tried {
    choice: i64,
    words: String,
    /// How often the aim had each value, by its bits.
    aims: BTreeMap<u64, u64>,
    /// For each measure, how often it had each value when the next choice was due.
    at_once: Vec<BTreeMap<i64, u64>>,
}

/// A dilemma, the values of its cues, and its open choices.
type Samples = IndexMap<(usize, Vec<i64>, Vec<i64>), Sample>;

fn add<K: Ord>(all: &mut BTreeMap<K, u64>, more: BTreeMap<K, u64>) {
    more.into_iter().for_each(|(value, times)| *all.entry(value).or_default() += times);
}

impl Sample {
    fn add(&mut self, more: Self) {
        self.trials += more.trials;
        for (tried, more) in self.choices.iter_mut().zip(more.choices) {
            add(&mut tried.aims, more.aims);
            tried.at_once.iter_mut().zip(more.at_once).for_each(|(all, more)| add(all, more));
        }
    }
}

impl Learner<'_> {
    /// `advised` is the number of a chooser. `is_due` says that no roll comes before his choice.
    pub fn counsel(&self, plan: &LearnedPlan, advised: usize, is_due: bool) -> Result<Counsel> {
        let batches = self.in_batches(plan, "advice", WORK, |batch| {
            let mut samples = Samples::new();
            for _ in 0..(MOST_TRIALS * self.effort) as u64 / BATCHES {
                batch.trial.begin(self.start);
                if self.play_to_his_choice(batch, plan, advised, None) {
                    self.try_his_choices(batch, plan, is_due, &mut samples)?;
                }
                if !batch.has_work_left() {
                    break;
                }
            }
            Ok(samples)
        })?;
        let mut all = Samples::new();
        for (view, sample) in batches.into_iter().flatten() {
            match all.get_mut(&view) {
                Some(known) => known.add(sample),
                None => _ = all.insert(view, sample),
            }
        }
        all.sort_by_key(|_, sample| std::cmp::Reverse(sample.trials));
        let is_partial = all.len() > MOST_SITUATIONS;
        let firsts = all.into_values().take(MOST_SITUATIONS).map(|sample| self.advice(sample)).collect();
        Ok(Counsel { aim: self.goal.aim.label.clone(), unit: self.goal.aim.unit, firsts, is_partial })
    }

    /// Any other chooser follows the plan. Gives whether a choice came.
    fn play_to_his_choice(
        &self,
        batch: &mut Batch,
        plan: &LearnedPlan,
        advised: usize,
        mut choice: Option<i64>,
    ) -> bool {
        while batch.play_to_a_choice(choice) {
            let chooser = batch.trial.chooser();
            if chooser.number == advised {
                return true;
            }
            choice =
                Some(batch.trial.nearest_open(plan.trees[chooser.dilemma].choice(|number| batch.trial.sight(number))));
        }
        false
    }

    fn try_his_choices(
        &self,
        batch: &mut Batch,
        plan: &LearnedPlan,
        is_due: bool,
        samples: &mut Samples,
    ) -> Result<()> {
        let chooser = batch.trial.chooser();
        let key = (chooser.dilemma, batch.view(&self.dilemmas[chooser.dilemma]), batch.trial.open_choices());
        if samples.len() == MOST_KEPT && !samples.contains_key(&key) {
            return Ok(());
        }
        let sample =
            samples.entry(key).or_insert_with_key(|(_, view, open)| self.new_sample(batch, view, open, is_due));
        sample.trials += 1;
        batch.trial.mark();
        for tried in &mut sample.choices {
            *tried.aims.entry(batch.play_out(Some(tried.choice), self.goal)?.to_bits()).or_default() += 1;
            batch.trial.go_back();
            self.play_to_his_choice(batch, plan, chooser.number, Some(tried.choice));
            let counts = batch.trial.finish();
            for (measure, values) in self.goal.measures.iter().zip(&mut tried.at_once) {
                if measure.info.role.is_headline() || !measure.info.name.contains('.') {
                    *values.entry((measure.from_count)(counts[measure.counter.0])).or_default() += 1;
                }
            }
            batch.trial.go_back();
        }
        Ok(())
    }

    /// Situations that look alike to the plan are weighed together, so unless there is only one, the cues describe it.
    fn new_sample(&self, batch: &Batch, view: &[i64], open: &[i64], is_due: bool) -> Sample {
        let chooser = batch.trial.chooser();
        let mut situation = batch.trial.situation();
        if !is_due {
            let cues = self.dilemmas[chooser.dilemma].cues.iter().zip(view).filter(|(cue, _)| !cue.is_yes_no);
            situation.facts = cues.map(|(cue, &value)| (cue.label.clone(), Fact::Number(value))).collect();
        }
        let untried = |&choice: &i64| Tried {
            choice,
            words: capitalised(&batch.trial.in_words(choice)),
            aims: BTreeMap::new(),
            at_once: vec![BTreeMap::new(); self.goal.measures.len()],
        };
        Sample { situation, is_opposed: chooser.is_opposed, trials: 0, choices: open.iter().map(untried).collect() }
    }

    fn advice(&self, Sample { situation, is_opposed, trials, choices }: Sample) -> Advice {
        let mut alternatives = Vec::new();
        for Tried { choice, words, aims, at_once } in choices {
            let all = self.goal.measures.iter().zip(at_once);
            let at_once = all.map(|(measure, values)| figure_of(measure.info.unit, values)).collect();
            alternatives.push(Alternative {
                choice,
                words,
                at_once,
                aim: mean_of(self.goal.aim.unit, &aims, trials),
                is_best: false,
            });
        }
        let sign = if is_opposed { -1.0 } else { 1.0 };
        let worth = |alternative: &&mut Alternative| sign * alternative.aim.value;
        if let Some(best) = alternatives.iter_mut().rev().max_by(|a, b| worth(a).total_cmp(&worth(b))) {
            best.is_best = true;
        }
        Advice { situation, alternatives, is_opposed, trials }
    }
}

/// A measure that was not followed has no values.
fn figure_of(unit: Unit, values: BTreeMap<i64, u64>) -> Figure {
    if values.is_empty() {
        Figure { value: 0.0, unit, basis: Basis::Rough }
    } else {
        Odds::from_counts(unit, values.into_iter().collect()).figure()
    }
}

fn mean_of(unit: Unit, aims: &BTreeMap<u64, u64>, trials: u64) -> Figure {
    let values = || aims.iter().map(|(&bits, &times)| (f64::from_bits(bits), times));
    if values().all(|(value, _)| value.fract() == 0.0) {
        return figure_of(unit, values().map(|(value, times)| (value as i64, times)).collect());
    }
    let mean = values().map(|(value, times)| value * times as f64).sum::<f64>() / trials as f64;
    let squares = values().map(|(value, times)| (value - mean).powi(2) * times as f64).sum();
    let seen = values().fold(Interval { low: mean, high: mean }, |seen, (value, _)| Interval {
        low: seen.low.min(value),
        high: seen.high.max(value),
    });
    let interval = Interval::of_mean(mean, squares, trials as f64, seen);
    Figure {
        value: mean,
        unit,
        basis: if trials < FEWEST_FOR_AN_INTERVAL { Basis::Rough } else { Basis::Simulated(interval) },
    }
}
