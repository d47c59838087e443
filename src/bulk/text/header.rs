//! Files with a header, such as our own CSV, whose cases are in one column.

use std::ops::Range;

use fearless_simd::{mask8x64, prelude::*, u8x64};

use crate::simd::{Marks, Positions};

/// Which columns matter, by their places from 0.
#[derive(Clone, Copy)]
pub(super) struct Header {
    separator: u8,
    case: usize,
    labels: Option<[usize; 2]>,
}

/// Where a row has the cells of those columns; at its end if it is too short.
pub(super) struct Row {
    pub case: Range<usize>,
    pub labels: Option<[Range<usize>; 2]>,
}

impl Header {
    /// The header that `line` is, if it has the column `case` among others.
    pub(super) fn new(line: &[u8], case: &str, labels: Option<[&str; 2]>) -> Option<Self> {
        let separator = line[separators(line).next()?];
        let names: Vec<_> = cells(line, separator)
            .map(|cell| {
                String::from_utf8_lossy(&line[cell]).trim_matches([' ', '"']).to_lowercase()
            })
            .collect();
        let place = |name| names.iter().position(|cell| cell == name);
        let labels = labels.and_then(|[group, seat]| Some([place(group)?, place(seat)?]));
        let has_others = names.iter().filter(|cell| !cell.is_empty()).count() > 1;
        Some(Self { separator, case: place(case)?, labels }).filter(|_| has_others)
    }

    #[inline(always)]
    pub(super) fn row(self, line: &[u8]) -> Row {
        let [group, place] = self.labels.unwrap_or([self.case; 2]);
        let mut found = [(); 3].map(|()| line.len()..line.len());
        for (column, cell) in (0..=self.case.max(group).max(place)).zip(cells(line, self.separator))
        {
            for (found, wanted) in found.iter_mut().zip([self.case, group, place]) {
                if column == wanted {
                    *found = cell.clone();
                }
            }
        }
        let [case, group, place] = found;
        Row { case, labels: self.labels.map(|_| [group, place]) }
    }
}

#[inline(always)]
fn cells(line: &[u8], separator: u8) -> impl Iterator<Item = Range<usize>> {
    let (mut ends, mut start) = (separators(line), 0);
    std::iter::from_fn(move || {
        let end = ends.find(|&at| line[at] == separator).unwrap_or(line.len());
        Some(std::mem::replace(&mut start, end + 1)..end).filter(|cell| cell.start <= end)
    })
}

/// The places of the commas, semicolons and tabs outside quotes.
#[inline(always)]
fn separators(line: &[u8]) -> impl Iterator<Item = usize> {
    struct Punctuation;
    impl Marks for Punctuation {
        #[inline(always)]
        fn wanted<S: Simd>(bytes: u8x64<S>, _: u8x64<S>) -> mask8x64<S> {
            bytes.simd_eq(b',') | bytes.simd_eq(b';') | bytes.simd_eq(b'\t') | bytes.simd_eq(b'"')
        }
    }
    let mut is_quoted = false;
    Positions::<Punctuation>::new(line).filter(move |&at| {
        is_quoted ^= line[at] == b'"';
        !is_quoted && line[at] != b'"'
    })
}
