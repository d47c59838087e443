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

            for column in 0..lines[0].len() + ending.len() {
                let at =
                    lines[..column % 9].iter().map(|line| line.len() + ending.len()).sum::<usize>()
                        + column;
                let original = text[at];
                for byte in 0..=u8::MAX {
                    text[at] = byte;
                    let taken = agreed(level, &text[..(at + 1600).min(text.len())]);
                    assert!(taken >= column % 9, "{level} gave up early");
                }
                text[at] = original;
            }
        }
    }
}
