//! Shares a question's cells among workers, which have no memory in common.
//!
//! Each worker works through the whole question. At the first run of cells that it has not been given, it plays only
//! its share and stops. The page gathers the shares and asks again, until one worker gets to the end.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use serde::Deserialize;

use super::asking::News;
use crate::analysis::{Engine, Outcome, Progress, Runner, Survey};
use crate::problem::{Problem, Result};

/// A worker plays every `count`th cell, from `index` on.
#[derive(Clone, Copy, Deserialize)]
pub struct Share {
    pub index: usize,
    pub count: usize,
}

/// What each worker made of its share, by the name of the run. The page keeps these until a scenario or a spreadsheet
/// changes, so that an article's words can be edited without playing anything again.
#[derive(Default)]
pub struct EarlierRuns(HashMap<String, Vec<Vec<u8>>>);

impl EarlierRuns {
    pub fn add(&mut self, run: &str, share: Vec<u8>) {
        self.0.entry(run.into()).or_default().push(share);
    }

    fn outcomes(&self, run: &str) -> Option<Vec<Outcome>> {
        let mut cells: Vec<(usize, Outcome)> = Vec::new();
        for share in self.0.get(run)? {
            cells.append(&mut postcard::from_bytes(share).expect("a worker of this build wrote it"));
        }
        cells.sort_by_key(|(cell, _)| *cell);
        Some(cells.into_iter().map(|(_, outcome)| outcome).collect())
    }
}

/// A question makes several scenarios of one text only by giving them other axes or other measures.
fn name_of_run(survey: &Survey, engine: Engine, early_trials: Option<u64>) -> String {
    let mut hasher = DefaultHasher::new();
    (survey.scenario.place().source_text(), engine as u8, early_trials).hash(&mut hasher);
    for axis in &survey.grid.axes {
        (&axis.name, Vec::from_iter(axis.values.iter().map(|value| &value.typed))).hash(&mut hasher);
    }
    Vec::from_iter(survey.measures.keys()).hash(&mut hasher);
    format!("{:x}", hasher.finish())
}

pub struct PlayedShare {
    pub run: String,
    pub bytes: Vec<u8>,
}

pub struct Sharing<'a> {
    /// Without one, this worker plays every cell and does not stop.
    share: Option<Share>,
    /// For an early look: the trials that all the cells of a run have between them.
    early_trials: Option<u64>,
    earlier: &'a EarlierRuns,
    tell: &'a (dyn Fn(&News) + Sync),
    work: AtomicU64,
    done: AtomicU64,
    /// The most trials that an early look has cut a run short of.
    trials_wanted: AtomicU64,
    has_simulated: AtomicBool,
    played: Mutex<Option<PlayedShare>>,
}

/// Each early look has this many times the trials of the last.
const SHARPENING: u64 = 16;

impl<'a> Sharing<'a> {
    pub fn new(
        share: Option<Share>,
        early_trials: Option<u64>,
        earlier: &'a EarlierRuns,
        tell: &'a (dyn Fn(&News) + Sync),
    ) -> Self {
        let (work, done, trials_wanted, has_simulated, played) = Default::default();
        Self { share, early_trials, earlier, tell, work, done, trials_wanted, has_simulated, played }
    }

    /// This worker's share, if it has stopped to hand one in.
    pub fn take_share(&self) -> Option<PlayedShare> {
        self.played.lock().expect("no thread panics").take()
    }

    /// Whether the figures will change when all the trials are played.
    pub fn is_early(&self) -> bool {
        self.early_trials.is_some() && self.has_simulated.load(Relaxed)
    }

    /// The trials for one more early look, unless the whole run is hardly longer.
    pub fn next_early_trials(&self) -> Option<u64> {
        let next = self.early_trials? * SHARPENING;
        (4 * next <= self.trials_wanted.load(Relaxed)).then_some(next)
    }

    fn outcomes(&self, runner: &Runner, engine: Engine) -> Result<Vec<Outcome>> {
        let run = name_of_run(runner.survey(), engine, self.early_trials);
        if let Some(outcomes) = self.earlier.outcomes(&run) {
            return Ok(outcomes);
        }
        let Share { index, count } = self.share.unwrap_or(Share { index: 0, count: 1 });
        let cells = (index..runner.cells()).step_by(count);
        self.begin(runner.trials_a_cell(self.early_trials) * cells.len() as u64);
        let mut played = Vec::new();
        for cell in cells {
            played.push((cell, runner.cell_within(cell, engine, self.early_trials)?));
        }
        if self.share.is_none() {
            return Ok(played.into_iter().map(|(_, outcome)| outcome).collect());
        }
        let bytes = postcard::to_allocvec(&played).expect("it is plain data");
        *self.played.lock().expect("no thread panics") = Some(PlayedShare { run, bytes });
        Err(Problem::new("the other workers have the rest of the cells", "ask again with their shares"))
    }
}

impl Progress for Sharing<'_> {
    fn begin(&self, work: u64) {
        self.work.store(work, Relaxed);
        self.done.store(0, Relaxed);
    }

    fn advance(&self, work: u64) {
        let percent = |done: u64| (100.0 * done as f64 / self.work.load(Relaxed).max(1) as f64) as u8;
        let before = self.done.fetch_add(work, Relaxed);
        if percent(before + work) > percent(before) {
            (self.tell)(&News::Progress { percent: percent(before + work) });
        }
    }

    fn play(&self, runner: &Runner, engine: Engine) -> Result<Vec<Outcome>> {
        if let Some(whole) = self.earlier.outcomes(&name_of_run(runner.survey(), engine, None)) {
            return Ok(whole);
        }
        let outcomes = self.outcomes(runner, engine)?;
        if outcomes.iter().any(|outcome| matches!(outcome, Outcome::Played(played) if played.trials > 0)) {
            self.has_simulated.store(true, Relaxed);
            self.trials_wanted.fetch_max(runner.trials_a_cell(None) * runner.cells() as u64, Relaxed);
        }
        Ok(outcomes)
    }
}
