//! What lies between caster and target, from the map and from the two shortcuts.

use super::keys::{self, WaterBetween, WaterKind};
use super::troops::Troop;
use crate::problem::Result;
use crate::rules::map::{Ground, Warden, Water};
use crate::rules::{Map, Point, Settings};

/// Paces. "Within" includes the limit, and rounding must not push a point that is on it over.
const SLACK: f64 = 1e-7;

#[derive(Default)]
pub struct Between {
    pub distance: Option<f64>,
    pub hostile_clerics: usize,
    pub friendly_clerics: usize,
    pub running_water: bool,
    pub still_water: bool,
}

pub fn within(distance: f64, limit: f64) -> bool {
    distance <= limit + SLACK
}

fn distance([ax, ay]: Point, [bx, by]: Point) -> f64 {
    ((ax - bx) * (ax - bx) + (ay - by) * (ay - by)).sqrt()
}

fn distance_to_segment(point: Point, [start, end]: [Point; 2]) -> f64 {
    let (dx, dy) = (end[0] - start[0], end[1] - start[1]);
    let along = ((point[0] - start[0]) * dx + (point[1] - start[1]) * dy) / (dx * dx + dy * dy);
    let along = if along.is_finite() { along.clamp(0.0, 1.0) } else { 0.0 };
    distance(point, [start[0] + along * dx, start[1] + along * dy])
}

fn meet(first: [Point; 2], second: [Point; 2]) -> bool {
    let side = |[a, b]: [Point; 2], p: Point| (b[0] - a[0]) * (p[1] - a[1]) - (b[1] - a[1]) * (p[0] - a[0]);
    let straddles = |line, [p, q]: [Point; 2]| side(line, p) * side(line, q) < -SLACK * SLACK;
    let touches = |line, ends: [Point; 2]| ends.iter().any(|&end| within(distance_to_segment(end, line), 0.0));
    (straddles(first, second) && straddles(second, first)) || touches(first, second) || touches(second, first)
}

impl Between {
    pub fn read(settings: &mut Settings, is_strike: bool) -> Result<Self> {
        let mut between = Self::default();
        if let Some(map) = read_map(settings, is_strike)? {
            between = Self::on(&map);
            if !map.ground.wardens.is_empty() || !map.ground.streams.is_empty() {
                settings.findings.map = Some(map);
            }
        }
        match settings.get(keys::WATER_BETWEEN)? {
            WaterBetween::Running => between.running_water = true,
            WaterBetween::Still => between.still_water = true,
            WaterBetween::None => {}
        }
        between.hostile_clerics += usize::from(settings.get(keys::CLERIC_NEAR)?);
        between.hostile_clerics +=
            usize::from(matches!(settings.maybe(keys::TROOP), Some(Troop::Cleric | Troop::Paladin)));
        Ok(between)
    }

    fn on(map: &Map) -> Self {
        let (line, Ground { wardens, streams, reach, .. }) = ([map.caster, map.target], &map.ground);
        let covers =
            |at| within(distance_to_segment(at, line), *reach) || within(distance(at, map.target), reach + map.radius);
        let covering = |hostile| wardens.iter().filter(|cleric| cleric.hostile == hostile && covers(cleric.at)).count();
        let crosses = |stream: &Water| stream.path.windows(2).any(|stretch| meet(line, [stretch[0], stretch[1]]));
        let crossed = |running| streams.iter().any(|stream| stream.running == running && crosses(stream));
        Self {
            distance: Some(distance(map.caster, map.target)),
            hostile_clerics: covering(true),
            friendly_clerics: covering(false),
            running_water: crossed(true),
            still_water: crossed(false),
        }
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
    let (caster, target) = (settings.maybe(keys::CASTER_AT), settings.maybe(keys::TARGET_AT));
    if caster.is_none() && target.is_none() && wardens.is_empty() && streams.is_empty() {
        return Ok(None);
    }
    let reach = if wardens.is_empty() { 0.0 } else { settings.get(keys::WARD)? };
    Ok(Some(Map {
        caster: settings.get(keys::CASTER_AT)?,
        target: settings.get(keys::TARGET_AT)?,
        radius: if is_strike { 0.0 } else { settings.get(keys::RADIUS)? },
        ground: Ground { unit: "paces", warden_word: "cleric", wardens, reach, streams },
    }))
}
