use fearless_simd::{mask8x64, prelude::*, u8x64};

use super::{SimdLevel, dispatch};

/// Says which bytes are wanted, given each byte and the one after it. Past the end come zeros,
/// which may not be wanted.
pub(crate) trait Marks: Copy {
    fn wanted<S: Simd>(self, bytes: u8x64<S>, next: u8x64<S>) -> mask8x64<S>;
}

/// The offsets of some bytes in a text. Where they lie close together, finding all those in a window
/// at once beats a search for each.
pub(crate) struct Positions<'t, M> {
    text: &'t [u8],
    marks: M,
    /// A bit for each byte of the blocks from `first` on.
    window: [u64; WINDOW],
    first: usize,
    /// The current block, and its bits that have not been returned yet.
    block: usize,
    found: u64,
}

const BLOCK: usize = 64;
const WINDOW: usize = 32;

impl<'t, M: Marks> Positions<'t, M> {
    pub(crate) fn new(marks: M, text: &'t [u8]) -> Self {
        let mut window = [0; WINDOW];
        fill(&mut window, marks, text);
        Self { text, marks, window, first: 0, block: 0, found: window[0] }
    }

    /// Goes on from `offset`, which may also lie behind.
    #[inline(always)]
    pub(crate) fn seek(&mut self, offset: usize) {
        self.load(offset / BLOCK);
        self.found &= u64::MAX << (offset % BLOCK);
    }

    #[inline(always)]
    fn load(&mut self, block: usize) {
        if block.wrapping_sub(self.first) >= WINDOW {
            self.first = block;
            fill(&mut self.window, self.marks, self.text.get(block * BLOCK..).unwrap_or_default());
        }
        (self.block, self.found) = (block, self.window[block - self.first]);
    }
}

impl<M: Marks> Iterator for Positions<'_, M> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        while self.found == 0 {
            if (self.block + 1) * BLOCK >= self.text.len() {
                return None;
            }
            self.load(self.block + 1);
        }
        let offset = self.block * BLOCK + self.found.trailing_zeros() as usize;
        self.found &= self.found - 1;
        Some(offset)
    }
}

#[inline(never)]
fn fill(window: &mut [u64; WINDOW], marks: impl Marks, text: &[u8]) {
    window.fill(0);
    dispatch!(SimdLevel::default(), simd => {
        for (found, start) in window.iter_mut().zip((0..text.len()).step_by(BLOCK)) {
            let mut padded;
            let bytes = match text[start..].first_chunk::<{ BLOCK + 1 }>() {
                Some(bytes) => bytes,
                None => {
                    padded = [0; BLOCK + 1];
                    padded[..text.len() - start].copy_from_slice(&text[start..]);
                    &padded
                }
            };
            let (these, next) = (&bytes[..BLOCK], &bytes[1..]);
            let wanted = marks.wanted(u8x64::from_slice(simd, these), u8x64::from_slice(simd, next));
            *found = wanted.to_bitmask();
        }
    });
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    #[derive(Clone, Copy)]
    struct LowBeforeOther;

    impl Marks for LowBeforeOther {
        fn wanted<S: Simd>(self, bytes: u8x64<S>, next: u8x64<S>) -> mask8x64<S> {
            bytes.simd_eq(3) & next.simd_ne(7)
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn finds_what_a_loop_finds(text in prop::collection::vec(0..12u8, 0..5000), before in 0..5100usize, from in 0..5100usize) {
            let mut positions = Positions::new(LowBeforeOther, &text);
            positions.seek(before);
            positions.seek(from);
            let expected = (from..text.len()).filter(|&offset| text[offset] == 3 && text.get(offset + 1) != Some(&7));
            prop_assert_eq!(positions.collect::<Vec<_>>(), expected.collect::<Vec<_>>());
        }
    }
}
