use fearless_simd::prelude::*;

/// Picks every third byte out of three vectors without moving any.
///
/// Both contest notations are tokens of three bytes. No power of two is a multiple of three, so
/// when three runs of `width` bytes lie on top of each other, each lane has the start of a token
/// in exactly one of them. Two blends gather those: token `t` ends up in lane `3 * t % width`.
#[derive(Clone, Copy)]
pub(crate) struct Triples<S: Simd> {
    from_second: S::mask8s,
    from_third: S::mask8s,
}

impl<S: Simd> Triples<S> {
    /// Picks byte `phase` of each token, from runs of `width` bytes: a block or a whole vector.
    #[inline(always)]
    pub(crate) fn new(simd: S, width: usize, phase: usize) -> Self {
        let phases = S::u8s::from_fn(simd, |lane| (lane % width % 3) as u8);
        let wanted = |run: usize| ((phase + 2 * run * width) % 3) as u8;
        Self { from_second: phases.simd_eq(wanted(1)), from_third: phases.simd_eq(wanted(2)) }
    }

    #[inline(always)]
    pub(crate) fn pick(self, [first, second, third]: [S::u8s; 3]) -> S::u8s {
        self.from_third.select(third, self.from_second.select(second, first))
    }
}
