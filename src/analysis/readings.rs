//! How far each other reading of a ruling would move the result.

use super::{Engine, Flips, Movement, Progress, Query, Results, Survey, run};
use crate::engine::Caution;
use crate::problem::Result;
use crate::rules::Key;
use crate::scenario::Scenario;

pub struct Effect {
    pub key: &'static Key,
    pub present: String,
    pub reading: String,
    /// `None` if no cell is allowed under both.
    pub movement: Option<Movement>,
    /// The cell where it moves most, in words.
    pub place: String,
    pub flips: Flips,
}

/// The effect of each reading on the unchanged file, greatest first.
pub fn readings(base: &Results, query: &Query, engine: Engine, progress: &dyn Progress) -> Result<Vec<Effect>> {
    let scenario = &base.survey.scenario;
    let play = |scenario: Scenario| run(Survey::even_if_all_forbidden(scenario)?, engine, progress);
    let open_rulings: Vec<_> = base.survey.rulings.iter().filter(|ruling| !ruling.key.readings.is_empty()).collect();
    let count: usize = open_rulings.iter().map(|ruling| scenario.readings_of(ruling.key).others.len()).sum();
    let caution = Caution::among(count * base.cells.len());
    let mut effects = Vec::new();
    for ruling in open_rulings {
        let (key, readings) = (ruling.key, scenario.readings_of(ruling.key));
        // A swept ruling has no one reading in force, so one of its values stands in.
        let narrowed = if ruling.is_swept { Some(play(scenario.reading(key, &readings.present)?)?) } else { None };
        let before = narrowed.as_ref().unwrap_or(base);
        for reading in readings.others {
            let after = play(scenario.reading(key, &reading)?)?;
            let name = &base.survey.measures[query.measure].name;
            let movement = movement(before, &after, name, query, caution);
            let grid = &before.survey.grid;
            let place = movement.as_ref().map_or(String::new(), |moved| grid.describe(moved.cell, &grid.varying()));
            let flips = Flips::between(&before.cells, &after.cells);
            effects.push(Effect { key, present: readings.present.clone(), reading, movement, place, flips });
        }
    }
    // No change in a figure is as great as that from allowed to forbidden.
    let rank = |effect: &Effect| {
        let real = effect.movement.as_ref().filter(|movement| movement.is_real());
        (effect.flips != Flips::default(), real.map_or(0.0, |movement| movement.largest.value.abs()))
    };
    effects.sort_by(|a, b| rank(b).0.cmp(&rank(a).0).then(rank(b).1.total_cmp(&rank(a).1)));
    Ok(effects)
}

fn movement(before: &Results, after: &Results, measure: &str, query: &Query, caution: Caution) -> Option<Movement> {
    let query_in =
        |results: &Results| Some(Query { measure: results.survey.measures.get_index_of(measure)?, ..query.clone() });
    let (query_before, query_after) = (query_in(before)?, query_in(after)?);
    let pair = |cell| Some((cell, before.odds(cell, &query_before).ok()?, after.odds(cell, &query_after).ok()?));
    Movement::over((0..before.cells.len()).filter_map(pair), caution)
}
