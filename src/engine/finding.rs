//! What is known of one measure in one cell, whatever kind of measure it is.

use std::borrow::Cow;

use super::{Basis, Figure, Interval, Odds, Summary};
use crate::rules::Unit;

#[derive(Debug, Clone)]
#[cfg_attr(feature = "page", derive(serde::Serialize, serde::Deserialize))]
pub enum Finding {
    /// A mean, with the chance of each value.
    Odds(Odds),
    /// A ratio or a percentile.
    Single(Box<Summary>),
    /// The reason that there is no number.
    Lacking(Cow<'static, str>),
}

impl Finding {
    pub fn summary(&self) -> Result<Summary, &str> {
        match self {
            Self::Odds(odds) => Ok(odds.summary()),
            Self::Single(summary) => Ok(**summary),
            Self::Lacking(reason) => Err(reason),
        }
    }

    pub fn odds(&self) -> Option<&Odds> {
        if let Self::Odds(odds) = self { Some(odds) } else { None }
    }
}

impl Summary {
    /// How far the estimate may be out, on the scale of `precision`: in chance for a chance or for a percentile's share
    /// of the trials, and otherwise as a share of the value, or of 1 if that is more.
    pub fn imprecision(self) -> Option<f64> {
        let estimate = self.estimate?;
        let margin = Figure { value: estimate.mean, unit: self.unit, basis: estimate.basis }.margin();
        Some(match (self.unit, estimate.basis) {
            (Unit::Percentile, Basis::Simulated(_)) if margin == 0.0 => 0.0,
            (Unit::Percentile, _) => Interval::wilson(self.trials / 2, self.trials).reach(0.5),
            _ => margin / estimate.mean.abs().max(1.0),
        })
    }
}
