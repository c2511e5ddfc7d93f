//! Gathers a scenario's casts onto as few maps as can show them.

use super::slice::placed;
use crate::analysis::{Coverage, MappedCast, Survey, Zone};
use crate::game::{Between, Map, Point, Target};
use crate::limits;
use crate::problem::Result;
use crate::report::figure::{Body, Cast, Chart, Entry, FieldMap, Party, Row, Shown, Table};
use crate::scenario::{CASTER, TARGET, VARIANT};
use crate::words::{capitalised, counted, list};

/// The casts on one ground.
struct Gathered {
    first_cell: usize,
    map: FieldMap,
}

pub fn maps(survey: &Survey) -> Result<Vec<Chart>> {
    let grid = &survey.grid;
    let all = gather(survey)?;
    let mut differing = grid.varying();
    differing.retain(|&axis| all.iter().any(|gathered| grid.position(gathered.first_cell, axis) > 0));
    let with_targets: Vec<_> =
        all.iter().filter(|gathered| gathered.map.open_cast.is_none()).map(|gathered| gathered.first_cell).collect();
    let mut differing_with_targets = differing.clone();
    differing_with_targets.retain(|&axis| with_targets.iter().any(|&cell| grid.position(cell, axis) > 0));
    let mut charts = Vec::new();
    for Gathered { first_cell, map } in all {
        let place =
            grid.describe(first_cell, if map.open_cast.is_some() { &differing } else { &differing_with_targets });
        let mut table = match &map.open_cast {
            Some((_, coverage)) => {
                let mut table = zone_table(coverage, &map, &place);
                if let Some(cast) = survey
                    .maps
                    .iter()
                    .find(|cast| cast.cell == first_cell && cast.map.radius > 0.0 && !map.ground.wardens.is_empty())
                {
                    table.notes.push(format!(
                        "The spell's radius of {} adds to each {}'s reach.",
                        cast.map.radius, map.ground.warden_word
                    ));
                }
                table.notes.extend(survey.scenario.variant_in_words(grid.position(first_cell, VARIANT)));
                table
            }
            None => {
                let notes = vec![format!("Drawn to scale, in {}.", map.ground.unit)];
                Table {
                    name: placed("Map", &place),
                    title: placed("Map of the field", &place),
                    notes,
                    ..Table::default()
                }
            }
        };
        if survey.maps.len() == limits::MAPS {
            table.notes.push(format!("Only the first {} casts are mapped.", limits::MAPS));
        }
        charts.push(Chart { table, body: Body::Map(map) });
    }
    Ok(charts)
}

fn zone_table(coverage: &Coverage, map: &FieldMap, place: &str) -> Table {
    let mut rows = Vec::new();
    let mut notes = vec![format!("Exact odds, for a target within {} {}.", coverage.range, map.ground.unit)];
    for Zone { between, odds, share, .. } in &coverage.zones {
        let chance = match odds {
            Ok(figure) => Entry::Number(Shown::new(*figure, None)),
            Err(reason) => {
                let note = format!("Forbidden: {reason}.");
                if !notes.contains(&note) {
                    notes.push(note);
                }
                Entry::Text("forbidden".into())
            }
        };
        let share = match (100.0 * share).round() {
            _ if coverage.zones.len() == 1 => "all".into(),
            0.0 => "under 1%".into(),
            100.0 => "nearly all".into(),
            percent => format!("about {percent}%"),
        };
        rows.push(Row {
            labels: vec![in_words(*between, map.ground.warden_word)],
            entries: vec![chance, Entry::Text(share)],
        });
    }
    let title = placed("Where to cast", place);
    let stubs = vec!["Ground".into()];
    let columns = vec!["Success".into(), "Share of the ground in range".into()];
    Table { name: title.clone(), title, stubs, columns, rows, notes, ..Table::default() }
}

fn in_words(between: Between, warden: &str) -> String {
    let mut parts = Vec::new();
    for (count, side) in [(between.hostile_wardens, "hostile"), (between.friendly_wardens, "friendly")] {
        if count > 0 {
            parts.push(format!("in reach of {}", counted(count, &format!("{side} {warden}"))));
        }
    }
    for (is_crossed, kind) in [(between.running_water, "running"), (between.still_water, "still")] {
        if is_crossed {
            parts.push(format!("across {kind} water"));
        }
    }
    if parts.is_empty() {
        format!("With no {warden} or water of the map in the way")
    } else {
        capitalised(&list(parts, "and"))
    }
}

fn gather(survey: &Survey) -> Result<Vec<Gathered>> {
    let mut all: Vec<Gathered> = Vec::new();
    for mapped @ MappedCast { cell, map, is_ever_allowed } in &survey.maps {
        let caster = party(CASTER, *cell, map, survey);
        let mut own = FieldMap { ground: map.ground.clone(), casts: Vec::new(), open_cast: None };
        if let Some(coverage) = Coverage::of(mapped, survey)? {
            own.open_cast = Some((caster, coverage));
            all.push(Gathered { first_cell: *cell, map: own });
            continue;
        }
        let target = party(TARGET, *cell, map, survey);
        let cast = Cast { caster, target, radius: map.radius, is_forbidden: !is_ever_allowed };
        match all.iter_mut().find(|gathered| gathered.map.ground == map.ground && gathered.map.open_cast.is_none()) {
            Some(gathered) => gathered.map.casts.push(cast),
            None => {
                own.casts.push(cast);
                all.push(Gathered { first_cell: *cell, map: own });
            }
        }
    }
    Ok(all)
}

fn position(axis: usize, map: &Map) -> Point {
    match map.target {
        Target::At(target) if axis == TARGET => target,
        _ => map.caster,
    }
}

/// The cell's caster or target. One who stands in several places is told apart by them.
fn party(axis: usize, cell: usize, map: &Map, survey: &Survey) -> Party {
    let grid = &survey.grid;
    let at = position(axis, map);
    let is_also_elsewhere = survey
        .maps
        .iter()
        .any(|other| grid.position(other.cell, axis) == grid.position(cell, axis) && position(axis, &other.map) != at);
    let mut name = capitalised(&grid.value(cell, axis).label);
    if is_also_elsewhere {
        let [x, y] = at;
        name += &format!(" ({x}, {y})");
    }
    Party { name, at }
}
