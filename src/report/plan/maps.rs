//! Gathers a scenario's casts onto as few maps as can show them.

use super::slice::placed;
use crate::analysis::Survey;
use crate::limits;
use crate::report::figure::{Body, Cast, Chart, FieldMap, Party, Table};
use crate::rules::{Map, Point};
use crate::scenario::{CASTER, TARGET};
use crate::words::capitalised;

/// The casts on one ground.
struct Gathered {
    first_cell: usize,
    map: FieldMap,
}

pub fn maps(survey: &Survey) -> Vec<Chart> {
    let grid = &survey.grid;
    let all = gather(survey);
    let mut differing = grid.varying();
    differing.retain(|&axis| all.iter().any(|gathered| grid.position(gathered.first_cell, axis) > 0));
    let mut charts = Vec::new();
    for Gathered { first_cell, map } in all {
        let mut notes = vec![format!("Drawn to scale, in {}.", map.ground.unit)];
        if survey.maps.len() == limits::MAPS {
            notes.push(format!("Only the first {} casts are mapped.", limits::MAPS));
        }
        let place = grid.describe(first_cell, &differing);
        let name = placed("Map", &place);
        let table = Table { name, title: placed("Map of the field", &place), notes, ..Table::default() };
        charts.push(Chart { table, body: Body::Map(map) });
    }
    charts
}

fn gather(survey: &Survey) -> Vec<Gathered> {
    let mut all: Vec<Gathered> = Vec::new();
    for (cell, map) in &survey.maps {
        let (caster, target) = (party(CASTER, *cell, map, survey), party(TARGET, *cell, map, survey));
        let cast = Cast { caster, target, radius: map.radius };
        match all.iter_mut().find(|gathered| gathered.map.ground == map.ground) {
            Some(gathered) => gathered.map.casts.push(cast),
            None => {
                let map = FieldMap { ground: map.ground.clone(), casts: vec![cast] };
                all.push(Gathered { first_cell: *cell, map });
            }
        }
    }
    all
}

fn position(axis: usize, map: &Map) -> Point {
    if axis == CASTER { map.caster } else { map.target }
}

/// The cell's caster or target. One who stands in several places is told apart by them.
fn party(axis: usize, cell: usize, map: &Map, survey: &Survey) -> Party {
    let grid = &survey.grid;
    let at = position(axis, map);
    let is_also_elsewhere = survey.maps.iter().any(|(other_cell, other_map)| {
        grid.position(*other_cell, axis) == grid.position(cell, axis) && position(axis, other_map) != at
    });
    let mut name = capitalised(&grid.value(cell, axis).label);
    if is_also_elsewhere {
        let [x, y] = at;
        name += &format!(" ({x}, {y})");
    }
    Party { name, at }
}
