use crate::{SimdLevel, simd::dispatch};

/// A hash of an input's cases that does not depend on their order or notation. Stored reports hold
/// these, so the sum below may never change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Fingerprint {
    pub cases: u64,
    pub hash: u64,
}

impl Fingerprint {
    /// Adds cases, which `words` turns into numbers. This is the NH hash: it multiplies the halves
    /// of each word, which every vector level does quickly.
    #[inline(always)]
    pub(crate) fn add<C, const N: usize>(
        &mut self,
        simd: SimdLevel,
        cases: &[C],
        words: impl Fn(&C) -> [u64; N],
    ) {
        const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
        let hash = dispatch!(simd, _simd => {
            let mut hash = 0u64;
            for case in cases {
                for (index, word) in words(case).into_iter().enumerate() {
                    let keyed = word ^ GOLDEN_RATIO.wrapping_mul(index as u64 + 1);
                    hash = hash.wrapping_add((keyed >> 32) * (keyed & 0xffff_ffff));
                }
            }
            hash
        });
        self.join(Self { cases: cases.len() as u64, hash });
    }

    pub(super) fn join(&mut self, other: Self) {
        self.cases += other.cases;
        self.hash = self.hash.wrapping_add(other.hash);
    }
}
