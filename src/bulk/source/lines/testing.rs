use std::collections::BTreeSet;

use super::{FastPath, LineSyntax};
use crate::{
    SimdLevel,
    bulk::{Batch, Parents, engine::Options, source::text},
};

/// The cases that `read` puts in a batch.
pub(crate) fn cases<C: Clone>(simd: SimdLevel, read: impl FnOnce(&mut Batch<'_, C>)) -> Vec<C> {
    let (mut all, mut buffer) = (Vec::new(), Vec::new());
    let mut consume = |cases: &[C], _: &Parents| all.extend_from_slice(cases);
    let options = Options { simd, ..Options::default() };
    let mut batch = Batch::new(&options, &mut buffer, &mut consume);
    read(&mut batch);
    batch.finish();
    all
}

/// The cases at the start of `text` that the fast path takes, as they are or tidied.
pub(crate) fn fast_cases<S: LineSyntax>(
    syntax: &S,
    level: SimdLevel,
    mut text: &[u8],
) -> Vec<S::Case> {
    cases(level, |batch| {
        FastPath::default().read(syntax, &mut text, batch);
    })
}

/// Checks a fast path against the general reader at every vector level: it must take each of
/// `lines`, and with any one byte changed it may take only what the general reader does.
pub(crate) fn check_fast_path<S>(syntax: &S, lines: &[String], endings: &[&str])
where
    S: LineSyntax<Case: Clone + PartialEq + std::fmt::Debug>,
{
    let scalar = SimdLevel::at_most("scalar").unwrap();
    let agreed = |level, text: &[u8]| {
        let (mut rest, mut lines) = (text, 0);
        let fast = cases(level, |batch| {
            while let more @ 1.. = syntax.read_fast(&mut rest, batch) {
                lines += more as usize;
            }
        });
        let taken = &text[..text.len() - rest.len()];
        let general = cases(scalar, |batch| {
            text::lines(taken).for_each(|line| syntax.read_line(&taken[line], batch).unwrap());
        });
        assert_eq!((fast, lines), (general, text::lines(taken).count()), "{level}");
        lines
    };
    for level in SimdLevel::supported().filter(|level| level.name() != "scalar") {
        for &ending in endings {
            // The padding stands for the lines that kernels load ahead.
            let mut text = (lines.join(ending) + ending + &"\n".repeat(2048)).into_bytes();
            assert_eq!(agreed(level, &text), lines.len(), "{level}");

            // Every byte is tried in each column, and the notation's own bytes in every line.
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
