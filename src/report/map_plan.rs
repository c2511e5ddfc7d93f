//! Gathers a scenario's casts onto as few maps as can show them.

use super::chart::{Body, Cast, Field};
use super::plan::placed;
use super::{Chart, Table};
use crate::analysis::Survey;
use crate::limits;
use crate::rules::{Map, Point};
use crate::scenario::{CASTER, TARGET};
use crate::words::capitalised;

pub fn maps(survey: &Survey) -> Vec<Chart> {
    let mut fields: Vec<(usize, Field)> = Vec::new();
    for (cell, map) in &survey.maps {
        // One who stands in several places is told apart by them.
        let member = |axis, at: fn(&Map) -> Point| {
            let (grid, [x, y]) = (&survey.grid, at(map));
            let is_elsewhere = |(other, theirs): &(usize, Map)| {
                grid.position(*other, axis) == grid.position(*cell, axis) && at(theirs) != at(map)
            };
            let name = capitalised(&grid.value(*cell, axis).label);
            (if survey.maps.iter().any(is_elsewhere) { format!("{name} ({x}, {y})") } else { name }, at(map))
        };
        let cast = Cast {
            caster: member(CASTER, |map| map.caster),
            target: member(TARGET, |map| map.target),
            radius: map.radius,
        };
        match fields.iter_mut().find(|(_, field)| field.ground == map.ground) {
            Some((_, field)) => field.casts.push(cast),
            None => fields.push((*cell, Field { ground: map.ground.clone(), casts: vec![cast] })),
        }
    }
    let mut differing = survey.grid.varying();
    differing.retain(|&axis| fields.iter().any(|(cell, _)| survey.grid.position(*cell, axis) > 0));
    let chart = |(cell, field): (usize, Field)| {
        let title = placed("Map of the field", &survey.grid.describe(cell, &differing));
        let mut notes = vec![format!("Drawn to scale, in {}.", field.ground.unit)];
        notes.extend(
            (survey.maps.len() == limits::MAPS).then(|| format!("Only the first {} casts are mapped.", limits::MAPS)),
        );
        Chart {
            table: Table { name: title.replace(" of the field", ""), title, notes, ..Table::default() },
            body: Body::Map(field),
        }
    };
    fields.into_iter().map(chart).collect()
}
