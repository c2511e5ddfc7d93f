//! A key with several values to try, given as a list or as ranges.

use std::collections::HashSet;

use super::change::Leaf;
use super::node::{Node, Shape};
use super::{Address, fields};
use crate::limits;
use crate::problem::{Place, Problem, Result};
use crate::rules::{Kind, Setting, read_number};
use crate::words::grouped;

#[derive(Debug, Clone)]
pub struct Sweep {
    pub address: Address,
    pub place: Place,
    /// Each as typed, and as read.
    pub values: Vec<(String, Setting)>,
}

pub fn too_many_cells(cells: f64) -> Problem {
    let count = if cells < 1e15 { grouped(cells) } else { "so many".into() };
    let cause = format!("{count} cells pass the limit of {}", grouped(limits::CELLS));
    Problem::new(cause, "sweep fewer keys or values, or take longer steps, as in \"0..100 by 5\"")
}

struct Range {
    first: f64,
    step: f64,
    count: f64,
}

/// What may stand between the ends of a range.
const MARKS: [&str; 4] = ["...", "..", "…", " to "];
/// These are subtraction too, so they make a range only where a lone sum would be pointless.
const DASHES: [&str; 3] = ["-", "–", "—"];

impl Range {
    /// `None` if the text is not in the form of a range.
    fn read(text: &str, marks: &[&str]) -> Result<Option<Self>> {
        let text = text.trim().to_lowercase().replace('%', "");
        let (ends, step) = text.split_once("by").or(text.split_once("step")).unwrap_or((&text, "1"));
        let split = |mark: &&str| {
            let (index, _) = ends.match_indices(mark).find(|&(index, _)| index > 0 || !DASHES.contains(mark))?;
            Some((&ends[..index], &ends[index + mark.len()..]))
        };
        let Some((first, last)) = marks.iter().find_map(split) else { return Ok(None) };
        let [Ok(first), Ok(last), Ok(step)] = [first, last, step].map(read_number) else {
            let malformed = Problem::new("this range cannot be read", "write it as \"1..6\" or \"0..100 by 5\"");
            return if MARKS.iter().any(|mark| text.contains(mark)) { Err(malformed) } else { Ok(None) };
        };
        if step <= 0.0 {
            Err(Problem::new(format!("a range cannot go in steps of {step}"), "use a step above 0, such as `by 1`"))
        } else if last < first {
            Err(Problem::new("this range runs backward", format!("write \"{last}..{first}\"")))
        } else {
            Ok(Some(Self { first, step, count: ((last - first) / step + 1e-9).floor() + 1.0 }))
        }
    }

    fn values(&self) -> impl Iterator<Item = String> {
        // Rounding keeps steps of 0.1 from reading 0.30000000000000004.
        (0..self.count as u32)
            .map(|index| (((self.first + f64::from(index) * self.step) * 1e9).round() / 1e9 + 0.0).to_string())
    }
}

/// Whether a value on the command line asks for several values of a key.
pub fn is_several(kind: Kind, node: &Node) -> bool {
    match &node.shape {
        Shape::Single(text) => kind.takes_whole_numbers() && MARKS.iter().any(|mark| text.contains(mark)),
        Shape::List(_) => !matches!(kind, Kind::List { .. } | Kind::Point),
        Shape::Table(_) => false,
    }
}

impl Sweep {
    /// `other_cells` is what the other axes multiply to, so that a range is counted before it is expanded.
    pub fn of(Leaf { address, place, node }: Leaf, other_cells: usize) -> Result<Self> {
        let (name, kind) = (address.to_string(), address.kind);
        if address.is_name() {
            return Err(
                Problem::new("a name cannot be swept", "use several `[[caster]]` or `[[target]]` tables").at(&place)
            );
        }
        let dash_is_range = node.text().is_ok() || matches!(kind, Kind::Whole { .. } | Kind::Percent | Kind::Number);
        let marks = [&MARKS[..], if dash_is_range { &DASHES } else { &[] }].concat();
        let range_of = |item: &Node| match &item.shape {
            Shape::Single(text) if kind.takes_whole_numbers() => {
                Range::read(text, &marks).map_err(|p| p.at(&item.place))
            }
            _ => Ok(None),
        };
        let ranges = node.items().iter().map(range_of).collect::<Result<Vec<_>>>()?;
        let count: f64 = ranges.iter().map(|range| range.as_ref().map_or(1.0, |range| range.count)).sum();
        if count == 0.0 || node.text().is_ok_and(|text| text.trim().is_empty()) {
            let remedy = "give a range such as \"1..6\", or a list such as [1, 3, 5]";
            return Err(Problem::new(format!("the sweep of `{name}` is empty"), remedy).at(&node.place));
        } else if count * other_cells as f64 > limits::CELLS as f64 {
            return Err(too_many_cells(count * other_cells as f64).at(&node.place));
        }
        let (mut values, mut seen) = (Vec::new(), HashSet::new());
        let mut add = |item: &Node| {
            let setting = fields::read(kind, item, &name)?;
            if !seen.insert(setting.value.canonical()) {
                let cause = format!("the sweep of `{name}` has {} twice", item.as_typed());
                return Err(Problem::new(cause, "remove the repeat").at(&item.place));
            }
            values.push((item.as_typed(), setting));
            Ok(())
        };
        for (item, range) in node.items().iter().zip(ranges) {
            match range {
                Some(range) => range.values().try_for_each(|text| add(&Node::single(&text, &item.place)))?,
                None => add(item)?,
            }
        }
        Ok(Self { address, place, values })
    }
}
