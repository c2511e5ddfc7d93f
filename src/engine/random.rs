//! Random words made in bulk, and fair dice made from them.

use multiversion::multiversion;
use rand::{Rng, SeedableRng};
use rand_xoshiro::SplitMix64;

use crate::dice::Faces;

/// Generators that run side by side, so that vector instructions can serve them all at once.
const LANES: usize = 32;
/// Steps of each generator at one refill.
const ROWS: usize = 8;
const WORDS: usize = 2 * LANES * ROWS;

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
}

/// Xoshiro256++ in lanes. Only integer arithmetic is used, so every processor makes the same words.
pub struct Words {
    state: [[u64; LANES]; 4],
    buffer: Buffer,
}

/// Bytes, so that 64-bit results can be read as 32-bit words in the same order on every processor.
type Buffer = [[[u8; 8]; LANES]; ROWS];

#[multiversion(targets("x86_64+avx2"))]
fn fill(state: &mut [[u64; LANES]; 4], buffer: &mut Buffer) {
    // The compiler vectorises this only with the lanes as the outer loop.
    for lane in 0..LANES {
        let [mut a, mut b, mut c, mut d] = [state[0][lane], state[1][lane], state[2][lane], state[3][lane]];
        for row in &mut *buffer {
            row[lane] = a.wrapping_add(d).rotate_left(23).wrapping_add(a).to_le_bytes();
            let shifted = b << 17;
            c ^= a;
            d ^= b;
            b ^= c;
            a ^= d;
            c ^= shifted;
            d = d.rotate_left(45);
        }
        [state[0][lane], state[1][lane], state[2][lane], state[3][lane]] = [a, b, c, d];
    }
}

impl Words {
    /// The words of the batch that starts at `first_trial`.
    pub fn new(stream: Stream, first_trial: u64) -> Self {
        let scramble = |word| SplitMix64::seed_from_u64(word).next_u64();
        let mut seeds = SplitMix64::seed_from_u64(scramble(scramble(stream.0) ^ first_trial));
        Self { state: [(); 4].map(|()| [(); LANES].map(|()| seeds.next_u64())), buffer: [[[0; _]; _]; _] }
    }

    #[cold]
    #[inline(never)]
    fn refill(&mut self) {
        fill(&mut self.state, &mut self.buffer);
    }

    /// Finishes a draw that may lie in the biased sliver, and returns it with the new position.
    #[cold]
    #[inline(never)]
    fn redraw(&mut self, next: usize, mut product: u64, among: u32) -> (u64, usize) {
        let mut reader = Reader { words: self, next };
        while (product as u32) < among.wrapping_neg() % among {
            product = u64::from(reader.word()) * u64::from(among);
        }
        (product, reader.next)
    }
}

/// A position in `Words`. It is apart from them so that the compiler can keep it in a register.
pub struct Reader<'a> {
    pub words: &'a mut Words,
    pub next: usize,
}

impl<'a> Reader<'a> {
    pub fn new(words: &'a mut Words) -> Self {
        Self { words, next: WORDS }
    }

    #[inline(always)]
    fn word(&mut self) -> u32 {
        if self.next >= WORDS {
            self.words.refill();
            self.next = 0;
        }
        self.next += 1;
        u32::from_le_bytes(self.words.buffer.as_flattened().as_flattened().as_chunks().0[self.next - 1])
    }

    /// A fair choice from `0..among`, by Lemire's multiplication with rejection.
    #[inline(always)]
    pub fn below(&mut self, among: u32) -> u32 {
        let mut product = u64::from(self.word()) * u64::from(among);
        if (product as u32) < among {
            (product, self.next) = self.words.redraw(self.next, product, among);
        }
        (product >> 32) as u32
    }

    /// Several dice from one 64-bit word (Brackett-Rozinsky and Lemire, 2024). `sides` to the power `count` must fit
    /// in the word.
    #[inline(always)]
    fn handful(&mut self, count: u32, sides: u64) -> i64 {
        loop {
            let mut word = u64::from(self.word()) | u64::from(self.word()) << 32;
            let (mut total, mut outcomes) = (u64::from(count), 1u64);
            for _ in 0..count {
                let product = u128::from(word) * u128::from(sides);
                (total, word, outcomes) = (total + (product >> 64) as u64, product as u64, outcomes * sides);
            }
            if word >= outcomes || word >= outcomes.wrapping_neg() % outcomes {
                return total as i64;
            }
        }
    }
}

impl Faces for Reader<'_> {
    #[inline(always)]
    fn face(&mut self, sides: i64) -> i64 {
        i64::from(self.below(sides as u32)) + 1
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
    use rand_xoshiro::Xoshiro256PlusPlus;

    use super::*;

    #[test]
    fn every_lane_is_xoshiro() {
        let mut words = Words::new(Stream::new(1, ["a"]), 0);
        let mut twins: [_; LANES] = std::array::from_fn(|lane| {
            Xoshiro256PlusPlus::from_seed(std::array::from_fn(|byte| {
                words.state[byte / 8][lane].to_le_bytes()[byte % 8]
            }))
        });
        let mut reader = Reader::new(&mut words);
        for index in 0..3 * WORDS {
            assert_eq!(u64::from(reader.word()) | u64::from(reader.word()) << 32, twins[index % LANES].next_u64());
        }
    }

    /// Without rejection, half of these draws would be multiples of 3.
    #[test]
    fn a_choice_has_no_modulo_bias() {
        let mut words = Words::new(Stream::new(1, []), 0);
        let mut reader = Reader::new(&mut words);
        let multiples = (0..90_000).filter(|_| reader.below(3 << 30).is_multiple_of(3)).count();
        assert!(multiples.abs_diff(30_000) < 600, "{multiples}");
    }

    #[test]
    fn many_dice_from_one_word_have_the_right_mean_and_variance() {
        let mut words = Words::new(Stream::new(1, []), 0);
        let mut reader = Reader::new(&mut words);
        for (count, sides) in [(40, 6), (7, 10_000), (100, 2)] {
            let (mean, variance) = ((count * (sides + 1)) as f64 / 2.0, (count * (sides * sides - 1)) as f64 / 12.0);
            let scores: Vec<_> =
                (0..40_000).map(|_| (reader.sum(count, sides) as f64 - mean) / variance.sqrt()).collect();
            assert!((scores.iter().sum::<f64>() / 40_000.0).abs() < 0.02);
            assert!((scores.iter().map(|z| z * z).sum::<f64>() / 40_000.0 - 1.0).abs() < 0.03);
        }
    }

    #[test]
    fn labels_do_not_run_together() {
        assert_ne!(Stream::new(1, ["ab", "c"]), Stream::new(1, ["a", "bc"]));
    }
}
