//! The level of each task.

use indexmap::IndexMap;

use super::keys;
use crate::dice::{Bounds, Budget};
use crate::formula::{Dice, Expr};
use crate::keys::Settings;
use crate::problem::Result;

pub struct Levels {
    /// Each different number or formula.
    pub kinds: Vec<Dice>,
    /// For each task, its place among the kinds.
    kind_of_task: Vec<usize>,
}

/// The levels that can come up, in order. `None` if finding them is too much work, and then any may.
pub struct PossibleLevels(Option<Vec<i64>>);

impl PossibleLevels {
    pub fn has(&self, level: i64) -> bool {
        self.0.as_ref().is_none_or(|levels| levels.binary_search(&level).is_ok())
    }
}

impl Levels {
    pub fn read(settings: &mut Settings) -> Result<Self> {
        let Some(listed) = settings.maybe(keys::LEVELS) else {
            let level = settings.get(keys::LEVEL)?;
            let tasks = settings.get(keys::CASTS)?;
            return Ok(Self { kinds: vec![settings.rolled_statistic(&level)?], kind_of_task: vec![0; tasks as usize] });
        };
        let mut kinds = IndexMap::new();
        let mut kind_of_task = Vec::new();
        for level in listed {
            let spelling = level.formula.to_string();
            if !kinds.contains_key(&spelling) {
                kinds.insert(spelling.clone(), settings.rolled_statistic(&level)?);
            }
            kind_of_task.extend(kinds.get_index_of(&spelling));
        }
        Ok(Self { kinds: kinds.into_values().collect(), kind_of_task })
    }

    /// For a mage in a fight, who may cast at any of these levels.
    pub fn any_of(levels: &[i64], budget: &mut Budget) -> Result<Self> {
        let kinds = levels.iter().map(|&level| Dice::new(Expr::Number(level), budget)).collect::<Result<_, _>>()?;
        Ok(Self { kinds, kind_of_task: Vec::new() })
    }

    pub fn tasks(&self) -> u32 {
        self.kind_of_task.len() as u32
    }

    /// The first task from which on all have the same level or dice.
    pub fn settled_from(&self) -> u32 {
        self.kind_of_task.windows(2).rposition(|pair| pair[0] != pair[1]).map_or(0, |task| task as u32 + 1)
    }

    pub fn of_task(&self, task: u32) -> &Dice {
        &self.kinds[self.kind_of_task[task as usize]]
    }

    pub fn bounds(&self) -> Bounds {
        self.kinds.iter().map(Dice::bounds).reduce(Bounds::union).expect("a battle has a task")
    }

    pub fn possible(&self, budget: &mut Budget) -> PossibleLevels {
        let mut levels = Vec::new();
        for kind in &self.kinds {
            let Ok(odds) = kind.distribution(budget) else { return PossibleLevels(None) };
            levels.extend(odds.outcomes().iter().map(|&(level, _)| level));
        }
        levels.sort_unstable();
        PossibleLevels(Some(levels))
    }
}
