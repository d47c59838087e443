use fearless_simd::{Level, prelude::*, u8x64};

/// The places of a few bytes in a text, found 64 bytes at a time. Where they lie close together,
/// that beats a search for each.
pub(crate) struct Positions<'t, const N: usize> {
    text: &'t [u8],
    wanted: [u8; N],
    /// Where the 64 bytes that `found` is about start.
    start: usize,
    found: u64,
}

impl<'t, const N: usize> Positions<'t, N> {
    #[inline(always)]
    pub(crate) fn new(text: &'t [u8], wanted: [u8; N]) -> Self {
        Self { text, wanted, start: 0, found: find(text, wanted) }
    }

    /// Passes over everything before `place`, which lies no further back than the last one found.
    #[inline(always)]
    pub(crate) fn skip_to(&mut self, place: usize) {
        if place >= self.start + 64 {
            self.start = place.min(self.text.len());
            self.found = find(&self.text[self.start..], self.wanted);
        } else {
            self.found &= u64::MAX << (place - self.start);
        }
    }
}

impl<const N: usize> Iterator for Positions<'_, N> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        while self.found == 0 {
            self.found = find(self.text.get(self.start + 64..)?, self.wanted);
            self.start += 64;
        }
        let place = self.start + self.found.trailing_zeros() as usize;
        self.found &= self.found - 1;
        Some(place)
    }
}

/// A bit for each of the first 64 bytes that is wanted. None of those may be zero.
#[inline(always)]
fn find<const N: usize>(text: &[u8], wanted: [u8; N]) -> u64 {
    let mut padded = [0; 64];
    let bytes = text.first_chunk().unwrap_or_else(|| {
        padded[..text.len()].copy_from_slice(text);
        &padded
    });
    // Callers are large and full of look-ups, so this uses what every processor has.
    fearless_simd::dispatch!(Level::baseline(), simd => {
        let bytes = u8x64::load_array_ref(simd, bytes);
        let mut found = bytes.simd_eq(wanted[0]);
        for &byte in &wanted[1..] {
            found |= bytes.simd_eq(byte);
        }
        found.to_bitmask()
    })
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn finds_what_a_loop_finds(text in prop::collection::vec(0..40u8, 0..300), from in 0..310usize) {
            let mut positions = Positions::new(&text, [3, 7]);
            positions.skip_to(from);
            let expected = (from..text.len()).filter(|&place| [3, 7].contains(&text[place]));
            prop_assert_eq!(positions.collect::<Vec<_>>(), expected.collect::<Vec<_>>());
        }
    }
}
