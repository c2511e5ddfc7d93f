//! How some measures stand after each round of a fight, or after each of its scenes. It is always simulated.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::game::Game;
use super::trial::{Stream, Until};
use crate::game::{Pace, Stage};
use crate::problem::Result;
use crate::statistics::{Figure, Odds};

/// Enough to know each chance to about half a point.
const BATCHES: u64 = 4;
const BATCH: u64 = 6_250;
/// A batch of long trials stops early, once they have had this many turns together.
const TURNS_A_BATCH: u64 = 300_000;
/// A course by turns stops once no more than this share of the trials is still going.
const STILL_GOING: f64 = 0.002;

#[derive(serde::Serialize, serde::Deserialize)]
pub struct Course {
    pub trials: u64,
    /// After each turn or scene, from the first, a figure for each measure. A trial that is over stays as it ended.
    pub figures: Vec<Vec<Figure>>,
}

/// For each measure, how many trials had each value.
type Values = Vec<BTreeMap<i64, u64>>;

/// The trials at the end of one turn or scene.
#[derive(Default)]
struct Point {
    going: Values,
    /// Those that ended in it.
    ended: Values,
}

fn add(all: &mut Values, more: &Values) {
    all.resize_with(all.len().max(more.len()), BTreeMap::new);
    for (all, more) in all.iter_mut().zip(more) {
        for (&value, &trials) in more {
            *all.entry(value).or_default() += trials;
        }
    }
}

fn trials_in(values: &Values) -> u64 {
    values.first().map_or(0, |first| first.values().sum())
}

impl Game {
    /// `measures` are places among the game's own.
    pub fn course(&self, pace: Pace, measures: &[usize], stream: Stream, most_trials: u64) -> Result<Course> {
        let play = |batch: u64| {
            self.points(pace, measures, stream, batch, most_trials.saturating_sub(batch * BATCH).min(BATCH))
        };
        let mut points = Vec::<Point>::new();
        for batch in (0..BATCHES).into_par_iter().map(play).collect::<Result<Vec<_>>>()? {
            points.resize_with(points.len().max(batch.len()), Point::default);
            for (all, more) in points.iter_mut().zip(batch) {
                add(&mut all.going, &more.going);
                add(&mut all.ended, &more.ended);
            }
        }
        let trials = points.iter().map(|point| trials_in(&point.ended)).sum();
        let mut over = Values::new();
        let mut figures = Vec::new();
        for Point { going: mut all, ended } in points {
            let still_going = trials_in(&all);
            add(&mut over, &ended);
            add(&mut all, &over);
            let figure = |(values, &measure): (BTreeMap<i64, u64>, &usize)| {
                Odds::from_counts(self.measures[measure].info.unit, values.into_iter().collect()).figure()
            };
            figures.push(all.into_iter().zip(measures).map(figure).collect());
            if pace == Pace::Rounds && still_going as f64 <= STILL_GOING * trials as f64 {
                break;
            }
        }
        Ok(Course { trials, figures })
    }

    fn points(&self, pace: Pace, measures: &[usize], stream: Stream, batch: u64, trials: u64) -> Result<Vec<Point>> {
        // Neither the simulation's batches nor the scout's trials start at such a trial.
        let mut trial = self.player.paced(None, &mut stream.seeds(1 + batch));
        let mut points = Vec::<Point>::new();
        let mut turns = 0;
        for _ in 0..trials {
            trial.begin(&self.start);
            for place in 0.. {
                let mut stage = trial.play(None, Until::NextTurn);
                while pace == Pace::Scenes && matches!(stage, Stage::Turn { turn: 1.., .. }) {
                    stage = trial.play(None, Until::NextTurn);
                    turns += 1;
                }
                turns += 1;
                points.resize_with(points.len().max(place + 1), Point::default);
                let is_over = stage == Stage::Finishing;
                trial.mark();
                self.note(
                    measures,
                    trial.finish(),
                    if is_over { &mut points[place].ended } else { &mut points[place].going },
                );
                if is_over {
                    break;
                }
                trial.go_back();
            }
            if turns >= TURNS_A_BATCH {
                break;
            }
        }
        trial.check()?;
        Ok(points)
    }

    fn note(&self, measures: &[usize], counts: &[i64], values: &mut Values) {
        values.resize_with(measures.len(), BTreeMap::new);
        for (values, &place) in values.iter_mut().zip(measures) {
            let measure = &self.measures[place];
            *values.entry((measure.from_count)(counts[measure.counter.0])).or_default() += 1;
        }
    }
}
