use std::ops::Range;

use super::{Group, cases::Options};
use crate::SimdLevel;

/// Where a reader puts the cases of one chunk. They go on a few at a time, while they are still in
/// the nearest cache.
pub(crate) struct Batch<'a, C> {
    options: Options,
    cases: &'a mut Vec<C>,
    consume: &'a mut dyn FnMut(&[C], &[Group]),
    /// Empty, or they hold all the cases.
    groups: Vec<Group>,
    numbering: Numbering,
}

impl<'a, C> Batch<'a, C> {
    /// Enough that each step of the work gets its tables into the nearest cache, and few enough to
    /// stay there beside them.
    const SIZE: usize = (32_usize << 10).div_ceil(size_of::<C>().next_power_of_two());

    pub(super) fn new(
        options: Options,
        cases: &'a mut Vec<C>,
        consume: &'a mut dyn FnMut(&[C], &[Group]),
    ) -> Self {
        Self { options, cases, consume, groups: Vec::new(), numbering: Numbering::default() }
    }

    pub(crate) fn simd(&self) -> SimdLevel {
        self.options.simd
    }

    pub(super) fn skips_invalid(&self) -> bool {
        self.options.skip_invalid
    }

    pub(crate) fn push(&mut self, case: C) {
        if !self.groups.is_empty() || self.cases.len() >= Self::SIZE {
            self.flush();
        }
        self.cases.push(case);
        self.numbering.len += 1;
    }

    /// Each of `cases` uses up a case number, even if it is missing.
    #[inline(always)]
    pub(crate) fn push_group(&mut self, group: Group, cases: impl IntoIterator<Item = Option<C>>) {
        if self.groups.is_empty() != self.cases.is_empty() || self.cases.len() >= Self::SIZE {
            self.flush();
        }
        self.groups.push(group);
        for case in cases {
            let Some(case) = case else {
                self.skip_number();
                continue;
            };
            self.cases.push(case);
            self.numbering.len += 1;
        }
    }

    /// Lets `append` add about as many cases as it is told, again and again until it adds fewer.
    /// Gives how many it added in all.
    #[inline]
    pub(crate) fn fill(&mut self, mut append: impl FnMut(&mut Vec<C>, usize)) -> u64 {
        let start = self.numbering.len;
        loop {
            if !self.groups.is_empty() || self.cases.len() >= Self::SIZE {
                self.flush();
            }
            let before = self.cases.len();
            append(self.cases, Self::SIZE - before);
            self.numbering.len += (self.cases.len() - before) as u64;
            if self.cases.len() < Self::SIZE {
                return self.numbering.len - start;
            }
        }
    }

    /// Uses up a case number without a case.
    pub(crate) fn skip_number(&mut self) {
        let Numbering { len, gaps } = &mut self.numbering;
        match gaps.last_mut() {
            Some(gap) if gap.end == *len => gap.end += 1,
            _ => gaps.push(*len..*len + 1),
        }
        *len += 1;
    }

    fn flush(&mut self) {
        (self.consume)(self.cases, &self.groups);
        self.groups.clear();
        self.cases.clear();
    }

    pub(super) fn finish(mut self) -> Numbering {
        self.flush();
        self.numbering
    }
}

/// The case numbers that a chunk uses, from 0.
#[derive(Debug, Default)]
pub(crate) struct Numbering {
    pub(super) len: u64,
    /// The numbers that have no case, in order.
    gaps: Vec<Range<u64>>,
}

impl Numbering {
    /// The stretches of numbers that have cases, in order.
    pub(super) fn runs(&self) -> impl Iterator<Item = Range<u64>> {
        let starts = [0].into_iter().chain(self.gaps.iter().map(|gap| gap.end));
        let ends = self.gaps.iter().map(|gap| gap.start).chain([self.len]);
        starts.zip(ends).map(|(start, end)| start..end.min(self.len)).filter(|run| !run.is_empty())
    }

    pub(super) fn cases(&self) -> u64 {
        self.runs().map(|run| run.end - run.start).sum()
    }
}
