//! Each cell's stream of random words, and fair dice made from them.

use rand::{Rng, SeedableRng};
use rand_xoshiro::SplitMix64;

use super::lanes::{Lanes, WORDS};
use crate::dice::Faces;

/// Names one cell's sequence of dice.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Stream(u64);

impl Stream {
    /// FNV-1a, spelt out because results must not change with a library's choice of hash.
    pub fn new<'a>(seed: u64, labels: impl IntoIterator<Item = &'a str>) -> Self {
        // No UTF-8 text holds the byte 0xff, so it keeps labels apart.
        let bytes = labels.into_iter().flat_map(|label| label.bytes().chain([0xff]));
        let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        Self(seed.to_le_bytes().into_iter().chain(bytes).fold(0xcbf2_9ce4_8422_2325, mix))
    }

    /// Dice that have nothing in common with these.
    pub fn apart(self, purpose: &str) -> Self {
        Self::new(self.0, [purpose])
    }

    /// The seeds for the batch that starts at `first_trial`.
    pub fn seeds(self, first_trial: u64) -> SplitMix64 {
        let scramble = |word| SplitMix64::seed_from_u64(word).next_u64();
        SplitMix64::seed_from_u64(scramble(scramble(self.0) ^ first_trial))
    }
}

/// A position in the words of some lanes. It is apart from them so that the compiler can keep it in a register.
pub struct Generator<'a> {
    lanes: &'a mut Lanes,
    next: usize,
}

impl<'a> Generator<'a> {
    pub fn new(lanes: &'a mut Lanes) -> Self {
        Self { lanes, next: WORDS }
    }

    /// Goes on where an earlier generator of these lanes had its `place`.
    pub fn at(lanes: &'a mut Lanes, place: usize) -> Self {
        Self { lanes, next: place }
    }

    pub fn place(&self) -> usize {
        self.next
    }

    pub fn draws(&self) -> u64 {
        self.lanes.refills * WORDS as u64 - (WORDS - self.next) as u64
    }

    /// Lends a copy to a slow path, so that this one's address never escapes.
    #[inline(always)]
    pub fn lend<T>(&mut self, draw: impl FnOnce(&mut Generator) -> T) -> T {
        let mut copy = Generator { lanes: self.lanes, next: self.next };
        let drawn = draw(&mut copy);
        self.next = copy.next;
        drawn
    }

    #[inline(always)]
    fn word(&mut self) -> u64 {
        if self.next >= WORDS {
            std::hint::cold_path();
            self.lanes.refill();
            self.next = 0;
        }
        self.next += 1;
        u32::from_le_bytes(self.lanes.words()[self.next - 1]).into()
    }

    /// A fair choice from `0..among`, by Lemire's multiplication with rejection.
    #[inline(always)]
    pub fn below(&mut self, among: u32) -> u32 {
        let mut product = self.word() * u64::from(among);
        if (product as u32) < among {
            product = self.lend(|copy| copy.redraw(product, among));
        }
        (product >> 32) as u32
    }

    /// Finishes a draw that may lie in the biased sliver.
    #[cold]
    #[inline(never)]
    fn redraw(&mut self, mut product: u64, among: u32) -> u64 {
        while (product as u32) < among.wrapping_neg() % among {
            product = self.word() * u64::from(among);
        }
        product
    }

    /// Several dice from 64 bits (Brackett-Rozinsky and Lemire, 2024). `sides` to the power `count` must fit in them.
    #[inline]
    fn handful(&mut self, count: u32, sides: u64) -> i64 {
        loop {
            let mut word = self.word() | self.word() << 32;
            let mut total = u64::from(count);
            let mut outcomes = 1;
            for _ in 0..count {
                let product = u128::from(word) * u128::from(sides);
                total += (product >> 64) as u64;
                word = product as u64;
                outcomes *= sides;
            }
            if word >= outcomes || word >= outcomes.wrapping_neg() % outcomes {
                return total as i64;
            }
        }
    }
}

impl Faces for Generator<'_> {
    #[inline]
    fn face(&mut self, sides: i64) -> i64 {
        i64::from(self.below(sides as u32)) + 1
    }

    #[inline]
    fn sum(&mut self, count: i64, sides: i64) -> i64 {
        // Using 56 of the 64 bits makes a rejection rare.
        let at_once = 56 / (sides.ilog2() + 1);
        let mut left = count as u32;
        let mut total = 0;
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
        let mut lanes = Lanes::new(&mut Stream::new(1, []).seeds(0));
        let mut generator = Generator::new(&mut lanes);
        let multiples = (0..90_000).filter(|_| generator.below(3 << 30).is_multiple_of(3)).count();
        assert!(multiples.abs_diff(30_000) < 600, "{multiples}");
    }

    #[test]
    fn many_dice_from_one_word_have_the_right_mean_and_variance() {
        let mut lanes = Lanes::new(&mut Stream::new(1, []).seeds(0));
        let mut generator = Generator::new(&mut lanes);
        for (count, sides) in [(40, 6), (7, 10_000), (100, 2)] {
            let mean = (count * (sides + 1)) as f64 / 2.0;
            let variance = (count * (sides * sides - 1)) as f64 / 12.0;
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
