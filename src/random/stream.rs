use rand_xoshiro::{
    SplitMix64, Xoshiro256PlusPlus,
    rand_core::{Rng, SeedableRng},
};

/// The random numbers of one block. Users rely on a seed's cases never changing, so neither may
/// anything here.
pub(crate) struct Stream(Xoshiro256PlusPlus);

impl Stream {
    pub(crate) fn new(seed: u64, block: u64) -> Self {
        let mix = |word| SplitMix64::seed_from_u64(word).next_u64();
        // The first two words give back the seed and the block, so no two streams start alike.
        let first = mix(mix(seed) ^ block);
        let second = mix(first.wrapping_add(mix(seed)));
        let state = [first, second, mix(second), mix(!second)].map(u64::to_le_bytes);
        Self(Xoshiro256PlusPlus::from_seed(bytemuck::cast(state)))
    }

    /// Rolls several dice, each from 0 up to its bound, exactly uniformly and independently. The
    /// product of the bounds must fit in 64 bits.
    ///
    /// A random word is read as a fraction. Multiplying it by a bound moves one roll into the
    /// whole part, and leaves a fraction for the next die. That is the same as one roll of a die
    /// with the product as its bound, which is fair if a few of the smallest remainders are
    /// thrown away (Brackett-Rozinsky and Lemire, "Batched Ranged Random Integer Generation").
    #[inline(always)]
    pub(crate) fn roll<const N: usize>(&mut self, bounds: [u64; N]) -> [u64; N] {
        let product: u64 = bounds.iter().product();
        loop {
            let word = self.0.next_u64();
            let remainder = word.wrapping_mul(product);
            if remainder >= product || remainder >= product.wrapping_neg() % product {
                return digits(word, bounds);
            }
        }
    }

    /// `N` dice with `highest` faces, one fewer, and so on.
    #[inline(always)]
    pub(crate) fn roll_down<const N: usize>(&mut self, highest: usize) -> [usize; N] {
        self.roll::<N>(std::array::from_fn(|die| (highest - die) as u64)).map(|roll| roll as usize)
    }
}

#[inline(always)]
fn digits<const N: usize>(mut fraction: u64, bounds: [u64; N]) -> [u64; N] {
    let mut rolls = [0; N];
    for (roll, bound) in rolls.iter_mut().zip(bounds) {
        let product = u128::from(fraction) * u128::from(bound);
        (*roll, fraction) = ((product >> 64) as u64, product as u64);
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
        let hits = (0..30_000).filter(|_| stream.roll([3 << 62])[0].is_multiple_of(3)).count();
        assert!((9_600..10_400).contains(&hits), "{hits}");
    }

    #[test]
    fn several_dice_are_the_digits_of_one() {
        let (mut several, mut one) = (Stream::new(3, 4), Stream::new(3, 4));
        for _ in 0..1000 {
            let [high, middle, low] = several.roll([3, 1 << 59, 7]);
            assert_eq!([((high << 59) + middle) * 7 + low], one.roll([21 << 59]));
        }
    }
}
