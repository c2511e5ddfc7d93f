//! Which tuned key bears most on a goal that is missed, so that the user knows where to search next.

use super::{Score, Search};
use crate::statistics::Figure;

pub struct Mover {
    /// The place of the target that the best candidate misses by most.
    pub target: usize,
    pub axis: usize,
    /// The positions on that axis at which the measure is lowest and highest, each with its mean over the candidates.
    pub ends: [(usize, f64); 2],
    /// How far one candidate's figure may be out. It is 0 if all are exact.
    pub margin: f64,
    /// The candidates that have a figure, of which the means are taken.
    pub among: usize,
}

impl Mover {
    /// `field` has every candidate with its figures.
    pub(super) fn of(search: &Search, best: &Score, field: &[(usize, Vec<Option<Figure>>)]) -> Option<Self> {
        let misses = best.figures.iter().zip(&search.targets).enumerate().filter_map(|(place, (figure, target))| {
            figure.filter(|&figure| !target.may_be_met_by(figure)).map(|figure| (place, target.distance(figure.value)))
        });
        let (target, _) = misses.max_by(|a, b| a.1.total_cmp(&b.1))?;
        let figures =
            Vec::from_iter(field.iter().filter_map(|(candidate, figures)| Some((*candidate, figures[target]?))));
        let margin = figures.iter().map(|(_, figure)| figure.margin()).fold(0.0, f64::max);
        let grid = &search.survey.grid;
        let along = |axis: usize| {
            let mut sums = vec![(0.0, 0.0); grid.axes[axis].values.len()];
            for (candidate, figure) in &figures {
                let (sum, count) = &mut sums[grid.position(*candidate, axis)];
                *sum += figure.value;
                *count += 1.0;
            }
            let means = sums
                .into_iter()
                .enumerate()
                .filter(|(_, (_, count))| *count > 0.0)
                .map(|(position, (sum, count))| (position, sum / count));
            let by_mean = |a: &(usize, f64), b: &(usize, f64)| a.1.total_cmp(&b.1);
            Some(Self {
                target,
                axis,
                ends: [means.clone().min_by(by_mean)?, means.max_by(by_mean)?],
                margin,
                among: figures.len(),
            })
        };
        (search.first_tuned_axis..grid.axes.len())
            .rev()
            .filter_map(along)
            .max_by(|a, b| a.reach().total_cmp(&b.reach()))
    }

    pub fn reach(&self) -> f64 {
        self.ends[1].1 - self.ends[0].1
    }
}
