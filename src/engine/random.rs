//! Each cell's stream of random words, and fair dice made from them.

use rand::{Rng, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};

use crate::dice::Faces;

/// Names one cell's sequence of dice.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Stream(u64);

impl Stream {
    /// FNV-1a, spelt out because results must not change with a library's choice of hash.
    pub fn new<'a>(seed: u64, labels: impl IntoIterator<Item = &'a str>) -> Self {
        // No UTF-8 text holds the byte 0xff, so it keeps labels apart.
        let bytes = labels.into_iter().flat_map(|label| label.bytes().chain([0xff]));
        let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        Self(seed.to_le_bytes().into_iter().chain(bytes).fold(0xcbf2_9ce4_8422_2325, mix))
    }

    /// The seeds for the batch that starts at `first_trial`.
    pub(super) fn seeds(self, first_trial: u64) -> SplitMix64 {
        let scramble = |word| SplitMix64::seed_from_u64(word).next_u64();
        SplitMix64::seed_from_u64(scramble(scramble(self.0) ^ first_trial))
    }
}

#[derive(Clone)]
pub struct Generator(Xoshiro256PlusPlus);

impl Generator {
    pub fn new(stream: Stream, first_trial: u64) -> Self {
        Self(Xoshiro256PlusPlus::from_rng(&mut stream.seeds(first_trial)))
    }

    /// A fair choice from `0..among`, by Lemire's multiplication with rejection.
    #[inline(always)]
    pub fn below(&mut self, among: u64) -> u64 {
        loop {
            let product = u128::from(self.0.next_u64()) * u128::from(among);
            if is_fair(product as u64, among) {
                return (product >> 64) as u64;
            }
        }
    }

    /// Several dice from one word (Brackett-Rozinsky and Lemire, 2024). `sides` to the power `count` must fit in it.
    #[inline]
    fn handful(&mut self, count: u32, sides: u64) -> i64 {
        loop {
            let mut word = self.0.next_u64();
            let (mut total, mut outcomes) = (u64::from(count), 1);
            for _ in 0..count {
                let product = u128::from(word) * u128::from(sides);
                total += (product >> 64) as u64;
                word = product as u64;
                outcomes *= sides;
            }
            if is_fair(word, outcomes) {
                return total as i64;
            }
        }
    }
}

/// Whether what is left of a word, after a choice among `outcomes`, lies outside the biased sliver.
#[inline(always)]
fn is_fair(rest: u64, outcomes: u64) -> bool {
    if rest >= outcomes {
        return true;
    }
    std::hint::cold_path();
    rest >= outcomes.wrapping_neg() % outcomes
}

impl Faces for Generator {
    #[inline]
    fn face(&mut self, sides: i64) -> i64 {
        self.below(sides as u64) as i64 + 1
    }

    #[inline]
    fn sum(&mut self, count: i64, sides: i64) -> i64 {
        // Using 56 of the 64 bits makes a rejection rare.
        let at_once = 56 / (sides.ilog2() + 1);
        let (mut left, mut total) = (count as u32, 0);
        while left > 0 {
            total += self.handful(left.min(at_once), sides as u64);
            left = left.saturating_sub(at_once);
        }
        total
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Without rejection, half of these draws would be multiples of 3.
    #[test]
    fn a_choice_has_no_modulo_bias() {
        let mut generator = Generator::new(Stream::new(1, []), 0);
        let multiples = (0..90_000).filter(|_| generator.below(3 << 62).is_multiple_of(3)).count();
        assert!(multiples.abs_diff(30_000) < 600, "{multiples}");
    }

    #[test]
    fn many_dice_from_one_word_have_the_right_mean_and_variance() {
        let mut generator = Generator::new(Stream::new(1, []), 0);
        for (count, sides) in [(40, 6), (7, 10_000), (100, 2)] {
            let (mean, variance) = ((count * (sides + 1)) as f64 / 2.0, (count * (sides * sides - 1)) as f64 / 12.0);
            let scores: Vec<_> =
                (0..40_000).map(|_| (generator.sum(count, sides) as f64 - mean) / variance.sqrt()).collect();
            assert!((scores.iter().sum::<f64>() / 40_000.0).abs() < 0.02);
            assert!((scores.iter().map(|z| z * z).sum::<f64>() / 40_000.0 - 1.0).abs() < 0.03);
        }
    }

    #[test]
    fn labels_do_not_run_together() {
        assert_ne!(Stream::new(1, ["ab", "c"]), Stream::new(1, ["a", "bc"]));
    }
}
