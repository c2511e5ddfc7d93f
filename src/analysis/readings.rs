//! How far each other reading of a ruling would move the result.

use super::compare::flips;
use super::{Engine, Movement, Progress, Query, Results, Survey, run};
use crate::problem::Result;
use crate::rules::Key;

pub struct Effect {
    pub key: &'static Key,
    pub present: String,
    pub reading: &'static str,
    /// `None` if no cell is allowed under both.
    pub movement: Option<Movement>,
    /// Casts that this reading newly forbids, and those that it newly allows.
    pub flips: [usize; 2],
}

/// The effect of each reading on the unchanged file, greatest first.
pub fn readings(base: &Results, query: &Query, engine: Engine, progress: &dyn Progress) -> Result<Vec<Effect>> {
    let mut effects = Vec::new();
    for ruling in base.survey.rulings.iter().filter(|ruling| !ruling.is_swept && !ruling.key.readings.is_empty()) {
        for reading in ruling.key.default().into_iter().chain(ruling.key.readings.iter().copied()) {
            let Some(scenario) = base.survey.scenario.reading(ruling.key, reading) else { continue };
            let other = run(Survey::even_if_all_forbidden(scenario)?, engine, progress)?;
            let measure = other.survey.measures.get_index_of(&base.survey.measures[query.measure].name);
            let same_query = measure.map(|measure| Query { measure, ..query.clone() });
            let pair = |cell| Some((cell, base.odds(cell, query).ok()?, other.odds(cell, same_query.as_ref()?).ok()?));
            let cells = 0..base.cells.len();
            effects.push(Effect {
                key: ruling.key,
                present: ruling.value.clone(),
                reading,
                movement: Movement::over(cells.clone().filter_map(pair)),
                flips: flips(cells.map(|cell| [base, &other].map(|results| results.played(cell).is_ok()))),
            });
        }
    }
    // No change in a figure is as great as that from allowed to forbidden.
    let rank = |effect: &Effect| {
        let real = effect.movement.as_ref().filter(|movement| movement.is_real());
        (effect.flips != [0; 2], real.map_or(0.0, |movement| movement.largest.value.abs()))
    };
    effects.sort_by(|a, b| rank(b).0.cmp(&rank(a).0).then(rank(b).1.total_cmp(&rank(a).1)));
    Ok(effects)
}
