//! From a `[[table]]` block to the slices that it shows.

use super::room::Room;
use super::slice::{Dimension, Slice, along, dimensions, queries};
use crate::analysis::Survey;
use crate::problem::Result;
use crate::scenario::TableSpec;

pub fn slices(spec: &TableSpec, survey: &Survey, room: &mut Room) -> Result<Vec<Slice>> {
    let grid = &survey.grid;
    let measures = if spec.measures.is_empty() { survey.headlines() } else { queries(&spec.measures, survey)? };
    let mut down = dimensions(&spec.rows, &[], survey)?;
    let mut across = dimensions(&spec.columns, &down, survey)?;
    if down.is_empty() {
        down = along(&grid.varying());
        down.retain(|axis| !across.contains(axis));
    }
    if !down.contains(&Dimension::Measures) && !across.contains(&Dimension::Measures) {
        if across.is_empty() && !down.is_empty() {
            across.push(Dimension::Measures);
        } else if measures.len() > 1 || down.is_empty() {
            down.push(Dimension::Measures);
        }
    }
    let mut slice = Slice::new(measures, down, across, grid);
    slice.decimals = spec.decimals;
    slice.rename(spec.name.as_ref(), spec.title.as_ref());
    room.split(slice, grid, &spec.place)
}
