use std::collections::BTreeSet;

use super::{LineNotation, lines::take};
use crate::SimdLevel;

/// Checks a fast path against the general reader at every vector level: it must take each of
/// `lines`, and with any one byte changed it may take only what the general reader does.
pub(crate) fn check_fast_path<N>(notation: &N, lines: &[String], endings: &[&str])
where
    N: LineNotation<Case: PartialEq + std::fmt::Debug>,
{
    let agreed = |level, text: &[u8]| {
        let mut cases = Vec::new();
        let mut len = 0;
        while let more @ 1.. = notation.parse_usual(level, &text[len..], &mut cases, lines.len()) {
            len += more;
        }
        let mut taken = &text[..len];
        for case in &cases {
            assert_eq!(notation.parse(take(&mut taken)).ok().as_ref(), Some(case), "{level}");
        }
        assert!(taken.is_empty());
        cases.len()
    };
    for level in SimdLevel::supported().filter(|level| level.name() != "scalar") {
        for &ending in endings {
            // The padding stands for the lines that kernels load ahead.
            let mut text = (lines.join(ending) + ending + &"\n".repeat(2048)).into_bytes();
            assert_eq!(agreed(level, &text), lines.len(), "{level}");

            // Every byte is tried in each column, and the notation's own bytes in more places.
            let own: BTreeSet<u8> = text.iter().copied().collect();
            let mut start = 0;
            for (index, line) in lines.iter().enumerate().take(9) {
                for (column, at) in (start..start + line.len() + ending.len()).enumerate() {
                    let original = text[at];
                    let is_tried = |byte: &u8| column % 9 == index || own.contains(byte);
                    for byte in (0..=u8::MAX).filter(is_tried) {
                        text[at] = byte;
                        let taken = agreed(level, &text[..(at + 1600).min(text.len())]);
                        assert!(taken >= index, "{level} gave up early");
                    }
                    text[at] = original;
                }
                start += line.len() + ending.len();
            }
        }
    }
}
