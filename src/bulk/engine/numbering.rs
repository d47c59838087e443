use std::ops::Range;

use super::Kept;

/// The case numbers that a chunk uses, relative to its first. A skipped case uses a number too,
/// which leaves a gap.
#[derive(Default)]
pub(crate) struct Numbering {
    pub(in crate::bulk) len: u64,
    /// The numbers that have no case, in order.
    gaps: Vec<Range<u64>>,
    /// Whether anything valid was read, even if no part of it was wanted.
    pub(in crate::bulk) has_case: bool,
    /// The cells of the kept columns.
    pub(in crate::bulk) kept: Kept,
}

impl Numbering {
    /// Uses up a number without a case.
    pub(super) fn skip(&mut self) {
        match self.gaps.last_mut() {
            Some(gap) if gap.end == self.len => gap.end += 1,
            _ => self.gaps.push(self.len..self.len + 1),
        }
        self.len += 1;
    }

    pub(in crate::bulk) fn has_gaps(&self) -> bool {
        !self.gaps.is_empty()
    }

    /// The ranges of numbers that have cases, in order.
    pub(in crate::bulk) fn runs(&self) -> impl Iterator<Item = Range<u64>> {
        let starts = [0].into_iter().chain(self.gaps.iter().map(|gap| gap.end));
        let ends = self.gaps.iter().map(|gap| gap.start).chain([self.len]);
        starts.zip(ends).map(|(start, end)| start..end.min(self.len)).filter(|run| !run.is_empty())
    }

    /// Drops the case with this index and those after it, and returns its number if it was there.
    pub(super) fn cut_at_case(&mut self, index: usize) -> Option<u64> {
        let number = self.runs().flatten().nth(index)?;
        self.len = number;
        Some(number)
    }

    pub(super) fn cases(&self) -> u64 {
        self.runs().map(|run| run.end - run.start).sum()
    }
}
