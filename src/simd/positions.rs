use fearless_simd::{Level, mask8x64, prelude::*, u8x64};

/// Says which bytes are wanted, given each byte and the one after it. Past the end come zeros,
/// which may not be wanted.
pub(crate) trait Marks: Copy {
    fn wanted<S: Simd>(self, bytes: u8x64<S>, next: u8x64<S>) -> mask8x64<S>;
}

/// The places of some bytes in a text, found 64 bytes at a time. Where they lie close together,
/// that beats a search for each.
pub(crate) struct Positions<'t, M> {
    text: &'t [u8],
    /// Where the 64 bytes that `found` is about start.
    start: usize,
    found: u64,
    marks: M,
}

impl<'t, M: Marks> Positions<'t, M> {
    /// Those from `start` on.
    #[inline(always)]
    pub(crate) fn new(marks: M, text: &'t [u8], start: usize) -> Self {
        Self { text, start, found: find(marks, &text[start..]), marks }
    }

    /// Passes over everything before `place`, which must lie beyond the last one found.
    #[inline(always)]
    pub(crate) fn skip_to(&mut self, place: usize) {
        if place >= self.start + 64 {
            self.start = place.min(self.text.len());
            self.found = find(self.marks, &self.text[self.start..]);
        } else {
            self.found &= u64::MAX << (place - self.start);
        }
    }
}

impl<M: Marks> Iterator for Positions<'_, M> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        while self.found == 0 {
            self.found = find(self.marks, self.text.get(self.start + 64..)?);
            self.start += 64;
        }
        let place = self.start + self.found.trailing_zeros() as usize;
        self.found &= self.found - 1;
        Some(place)
    }
}

/// A bit for each of the first 64 bytes that is wanted.
#[inline(always)]
fn find(marks: impl Marks, text: &[u8]) -> u64 {
    let mut padded;
    let bytes = match text.first_chunk::<65>() {
        Some(bytes) => bytes,
        None => {
            padded = [0; 65];
            padded[..text.len()].copy_from_slice(text);
            &padded
        }
    };
    // Callers are large and full of look-ups, so this uses what every processor has.
    fearless_simd::dispatch!(Level::baseline(), simd => {
        marks.wanted(u8x64::from_slice(simd, &bytes[..64]), u8x64::from_slice(simd, &bytes[1..])).to_bitmask()
    })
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
        fn finds_what_a_loop_finds(text in prop::collection::vec(0..12u8, 0..300), from in 0..310usize) {
            let mut positions = Positions::new(LowBeforeOther, &text, 0);
            positions.skip_to(from);
            let expected = (from..text.len()).filter(|&place| text[place] == 3 && text.get(place + 1) != Some(&7));
            prop_assert_eq!(positions.collect::<Vec<_>>(), expected.collect::<Vec<_>>());
        }
    }
}
