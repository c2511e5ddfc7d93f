//! 95% confidence intervals.

use std::sync::LazyLock;

use statrs::distribution::{ContinuousCDF, Normal};

static Z: LazyLock<f64> = LazyLock::new(|| z_for(0.05));

/// Rounded, so that a platform's last digit in a logarithm cannot reach the output.
fn z_for(risk: f64) -> f64 {
    (Normal::standard().inverse_cdf(1.0 - risk / 2.0) * 1e12).round() / 1e12
}

/// How much wider each of `count` intervals must be for all of them to hold 95% of the time (Bonferroni).
pub fn widening(count: usize) -> f64 {
    z_for(0.05 / count.max(1) as f64) / *Z
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Interval {
    pub low: f64,
    pub high: f64,
}

impl Interval {
    pub fn wilson(hits: u64, trials: u64) -> Self {
        let (k, n, z) = (hits as f64, trials as f64, *Z);
        let (centre, reach) = (k + z * z / 2.0, z * (k * (n - k) / n + z * z / 4.0).sqrt());
        let bound = |side: f64| (centre + side * reach) / (n + z * z);
        Self { low: if hits == 0 { 0.0 } else { bound(-1.0) }, high: if hits == trials { 1.0 } else { bound(1.0) } }
    }

    pub fn normal(mean: f64, variance_of_mean: f64) -> Self {
        let reach = *Z * variance_of_mean.sqrt();
        Self { low: mean - reach, high: mean + reach }
    }

    /// For the difference of two independent estimates. From Wilson intervals this is Newcombe's, and from normal
    /// ones the normal one.
    pub fn of_difference((a, around_a): (f64, Self), (b, around_b): (f64, Self)) -> Self {
        let both = |x: f64, y: f64| (x * x + y * y).sqrt();
        Self {
            low: a - b - both(a - around_a.low, around_b.high - b),
            high: a - b + both(around_a.high - a, b - around_b.low),
        }
    }

    /// The distance from `value` to the further end.
    pub fn reach(self, value: f64) -> f64 {
        (value - self.low).max(self.high - value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn to_four_places(interval: Interval) -> String {
        format!("{:.4} {:.4}", interval.low, interval.high)
    }

    #[test]
    fn no_hits_in_a_thousand_reads_0_to_038_percent() {
        assert_eq!(to_four_places(Interval::wilson(0, 1000)), "0.0000 0.0038");
    }

    /// The worked examples of Newcombe's two papers in Statistics in Medicine 17 (1998).
    #[test]
    fn matches_the_published_examples() {
        assert_eq!(to_four_places(Interval::wilson(81, 263)), "0.2553 0.3662");
        let of = |hits, trials| (hits as f64 / trials as f64, Interval::wilson(hits, trials));
        assert_eq!(to_four_places(Interval::of_difference(of(56, 70), of(48, 80))), "0.0524 0.3339");
    }
}
