//! Rewrites lines as the fast paths want them: one space between words, and one LF between lines.
//!
//! Every reader sees only a line's [words](text::words), so this changes no result. In
//! scalar terms, each run of separators shrinks to its last byte, which becomes an LF if the run
//! holds a line ending and a space if not.

use fearless_simd::prelude::*;

use crate::{
    SimdLevel,
    bulk::source::text,
    simd::{Alphabet, WIDEST, dispatch, load},
};

/// Room for the lines that a fast path loads ahead.
const SLACK: usize = 2048;

/// `text` is whole lines. Returns a buffer that starts with their tidy form, and the length of
/// that. The rest is padding, which no fast path accepts.
pub(super) fn tidy<'b>(
    level: SimdLevel,
    text: &[u8],
    buffer: &'b mut Vec<u8>,
) -> (&'b [u8], usize) {
    buffer.resize(buffer.len().max(text.len() + SLACK), 0);
    let start = text.iter().take_while(|byte| text::SEPARATORS.contains(byte)).count();
    let len = dispatch!(level, simd => squeeze(simd, &text[start..], buffer));
    buffer[len] = 0;
    (buffer, len)
}

#[inline(always)]
fn squeeze<S: Simd>(simd: S, text: &[u8], out: &mut [u8]) -> usize {
    const SEPARATORS: Alphabet = Alphabet::new(text::SEPARATORS, 1);
    let lanes = S::u8s::LEN;
    let (mut len, mut carry) = (0, 0);
    for start in (0..text.len()).step_by(lanes) {
        let mut last;
        let block = match text.get(start..=start + lanes) {
            Some(block) => block,
            None => {
                // The last line ending goes on to the end of the vector, and a word follows.
                last = [0; WIDEST + 1];
                last[..lanes].fill(b'\n');
                last[..text.len() - start].copy_from_slice(&text[start..]);
                &last[..=lanes]
            }
        };
        let (bytes, next) = (load(simd, block, 0), load(simd, block, 1));
        let is_gap = SEPARATORS.look_up(simd, bytes).1.simd_eq(0);
        let goes_on = SEPARATORS.look_up(simd, next).1.simd_eq(0);

        // Added to a run of ones, a line ending carries to the end of the run.
        let gaps = is_gap.to_bitmask();
        let endings = (bytes.simd_eq(b'\n') | bytes.simd_eq(b'\r')).to_bitmask();
        let sum = u128::from(gaps) + u128::from(endings) + carry;
        carry = sum >> lanes;
        let has_ended = S::mask8s::from_bitmask(simd, !(sum as u64) | endings);

        let gap = has_ended.select(S::u8s::splat(simd, b'\n'), S::u8s::splat(simd, b' '));
        let is_kept = !(is_gap & goes_on);
        is_gap.select(gap, bytes).compress(is_kept).store_slice(&mut out[len..len + lanes]);
        len += is_kept.to_bitmask().count_ones() as usize;
    }
    len
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn tidy_lines_are_the_words_of_the_lines(text in "([a-c#]{0,9}[ \t,;\"'\\[\\]\r\n]{0,3} {0,70}?){0,30}\n") {
            let naive = text.split(['\r', '\n']).map(|line| {
                let words = line.split(|character| " \t,;\"'[]".contains(character));
                words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
            });
            let naive: String = naive.filter(|line| !line.is_empty()).map(|line| line + "\n").collect();
            for level in SimdLevel::supported() {
                let mut buffer = vec![b'a'; 100];
                let (tidied, len) = tidy(level, text.as_bytes(), &mut buffer);
                prop_assert_eq!((&tidied[..len], tidied[len]), (naive.as_bytes(), 0));
            }
        }
    }
}
