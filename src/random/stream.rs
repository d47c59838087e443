use rand_xoshiro::{
    SplitMix64, Xoshiro256PlusPlus,
    rand_core::{Rng, SeedableRng},
};

/// A word that looks random, and differs for each `word`.
#[inline(always)]
pub(crate) fn scramble(word: u64) -> u64 {
    SplitMix64::seed_from_u64(word).next_u64()
}

/// The random numbers of one block. Users rely on a seed's cases never changing, so neither may
/// anything here.
#[derive(Clone)]
pub(crate) struct Stream(Xoshiro256PlusPlus);

impl Stream {
    pub(crate) fn new(seed: u64, block: u64) -> Self {
        // The first two words give back the seed and the block, so no two streams start alike.
        let first = scramble(scramble(seed) ^ block);
        let second = scramble(first.wrapping_add(scramble(seed)));
        let state = [first, second, scramble(second), scramble(!second)].map(u64::to_le_bytes);
        Self(Xoshiro256PlusPlus::from_seed(bytemuck::cast(state)))
    }

    /// Rolls each die, exactly uniformly and independently.
    ///
    /// A random word is read as a fraction. Multiplying it by a die's faces moves one roll into the
    /// whole part, and leaves a fraction for the next die. That is the same as one roll of a die
    /// with a face for each outcome, which is fair if a few of the smallest remainders are
    /// thrown away (Brackett-Rozinsky and Lemire, "Batched Ranged Random Integer Generation").
    #[inline(always)]
    pub(crate) fn roll<const N: usize>(&mut self, dice: &Dice<N>) -> [u64; N] {
        digits(self.throw(dice).0, &dice.faces)
    }

    #[inline(always)]
    pub(crate) fn word(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// Like [`roll`](Self::roll), for dice that are to be read later.
    #[inline(always)]
    pub(crate) fn throw<const N: usize>(&mut self, dice: &Dice<N>) -> Throw {
        loop {
            let word = self.0.next_u64();
            let remainder = word.wrapping_mul(dice.outcomes);
            if remainder >= dice.outcomes
                || remainder >= dice.outcomes.wrapping_neg() % dice.outcomes
            {
                return Throw(word);
            }
        }
    }
}

/// Dice that one random word can roll together. Each shows a number below its faces.
#[derive(Clone, Copy)]
pub(crate) struct Dice<const N: usize> {
    faces: [u64; N],
    outcomes: u64,
}

impl<const N: usize> Dice<N> {
    /// The product of `faces` must fit in 64 bits.
    #[inline(always)]
    pub(crate) const fn new(faces: [u64; N]) -> Self {
        let mut outcomes = 1;
        let mut die = 0;
        while die < N {
            outcomes *= faces[die];
            die += 1;
        }
        Self { faces, outcomes }
    }

    /// `M` sets of dice in a row, whose faces start at `first` and go up or down by `step`. None
    /// has fewer than one.
    pub(crate) const fn series<const M: usize>(first: usize, step: isize) -> [Self; M] {
        let mut series = [Self::new([1; N]); M];
        let mut die = 0;
        while die < M * N {
            let mut faces = series[die / N].faces;
            if let Some(more @ 1..) = first.checked_add_signed(step * die as isize) {
                faces[die % N] = more as u64;
            }
            series[die / N] = Self::new(faces);
            die += 1;
        }
        series
    }
}

/// Dice that have been rolled, and are read one after the other.
#[derive(Clone, Copy, Default)]
pub(crate) struct Throw(u64);

impl Throw {
    /// The roll of the next die, which has this many faces.
    #[inline(always)]
    pub(crate) fn read(&mut self, faces: u64) -> u64 {
        let product = u128::from(self.0) * u128::from(faces);
        self.0 = product as u64;
        (product >> 64) as u64
    }
}

#[inline(always)]
fn digits<const N: usize>(fraction: u64, faces: &[u64; N]) -> [u64; N] {
    let (mut throw, mut rolls) = (Throw(fraction), [0; N]);
    for (roll, &faces) in rolls.iter_mut().zip(faces) {
        *roll = throw.read(faces);
    }
    rolls
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_huge_die_has_no_bias() {
        // Without rejection, the multiples of three would come up half of the time.
        let mut stream = Stream::new(1, 2);
        let hits =
            (0..30_000).filter(|_| stream.roll(&Dice::new([3 << 62]))[0].is_multiple_of(3)).count();
        assert!((9_600..10_400).contains(&hits), "{hits}");
    }

    #[test]
    fn several_dice_are_the_digits_of_one() {
        let (mut several, mut one) = (Stream::new(3, 4), Stream::new(3, 4));
        for _ in 0..1000 {
            let [high, middle, low] = several.roll(&Dice::new([3, 1 << 59, 7]));
            assert_eq!([((high << 59) + middle) * 7 + low], one.roll(&Dice::new([21 << 59])));
        }
    }
}
