//! What lies between caster and target, from the map and from the two shortcuts.

use super::keys::{self, WaterBetween, WaterKind};
use super::troops::Troop;
use crate::game::{Between, Ground, Map, Target, Warden, Water, distance};
use crate::keys::Settings;
use crate::problem::{Problem, Result};

#[derive(Default)]
pub struct Field {
    pub between: Between,
    /// From caster to target, if both have a position.
    pub distance: Option<f64>,
    pub lacks_a_target: bool,
}

impl Field {
    pub fn read(settings: &mut Settings, is_strike: bool) -> Result<Self> {
        let mut field = Self::default();
        if let Some(map) = read_map(settings, is_strike)? {
            match map.target {
                Target::At(target) => {
                    field.between = map.between(target);
                    field.distance = Some(distance(map.caster, target));
                }
                Target::Anywhere { .. } => field.lacks_a_target = true,
            }
            if !map.ground.wardens.is_empty() || !map.ground.streams.is_empty() {
                settings.findings.map = Some(map);
            }
        }
        let between = &mut field.between;
        match settings.get(keys::WATER_BETWEEN)? {
            WaterBetween::Running => between.running_water = true,
            WaterBetween::Still => between.still_water = true,
            WaterBetween::None => {}
        }
        let is_one_near = settings.get(keys::CLERIC_NEAR)?;
        between.hostile_wardens += usize::from(is_one_near);
        if is_one_near && field.lacks_a_target {
            let cause = "`cleric_near` adds a cleric who is not on the map, and who covers all of it";
            let doubt =
                Problem::new(cause, "remove it, unless that is meant").at(settings.place(keys::CLERIC_NEAR).as_ref());
            settings.findings.doubts.push(doubt.into_warning());
        }
        between.hostile_wardens +=
            usize::from(matches!(settings.maybe(keys::TROOP), Some(Troop::Cleric | Troop::Paladin)));
        Ok(field)
    }
}

fn read_map(settings: &mut Settings, is_strike: bool) -> Result<Option<Map>> {
    let wardens = settings.each(keys::CLERICS, |cleric| {
        let name = cleric.maybe(keys::CLERIC_NAME);
        Ok(Warden { name, at: cleric.get(keys::CLERIC_AT)?, hostile: cleric.get(keys::CLERIC_HOSTILE)? })
    })?;
    let streams = settings.each(keys::WATERS, |water| {
        let running = water.get(keys::WATER_KIND)? == WaterKind::Running;
        Ok(Water { name: water.maybe(keys::WATER_NAME), running, path: water.get(keys::WATER_PATH)? })
    })?;
    let caster = settings.maybe(keys::CASTER_AT);
    let target = settings.maybe(keys::TARGET_AT);
    let is_bare = wardens.is_empty() && streams.is_empty();
    if caster.is_none() && target.is_none() && is_bare {
        return Ok(None);
    }
    let reach = if wardens.is_empty() { 0.0 } else { settings.get(keys::WARD)? };
    let caster = settings.get(keys::CASTER_AT)?;
    let target = if target.is_none() && !is_bare {
        Target::Anywhere { range: settings.get(keys::RANGE)?, key: keys::TARGET_AT.path }
    } else {
        Target::At(settings.get(keys::TARGET_AT)?)
    };
    Ok(Some(Map {
        caster,
        target,
        radius: if is_strike { 0.0 } else { settings.get(keys::RADIUS)? },
        ground: Ground { unit: "paces", warden_word: "cleric", wardens, reach, streams },
    }))
}
