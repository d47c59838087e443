use std::any::Any;

use super::{Kept, Numbering, Options, Parents};
use crate::SimdLevel;

/// Collects a chunk's cases, and passes them to the sink in batches that fit the L1 cache.
pub(crate) struct Batch<'a, C> {
    options: &'a Options,
    cases: &'a mut Vec<C>,
    consume: &'a mut dyn FnMut(&[C], &Parents),
    /// Either every case in `cases` has a parent here, or none has.
    parents: Parents,
    numbering: Numbering,
}

impl<'a, C> Batch<'a, C> {
    /// Large enough to amortise loading each stage's tables into the L1 cache, and small enough to
    /// fit there with them.
    const SIZE: usize = (32_usize << 10).div_ceil(size_of::<C>().next_power_of_two());

    const MAX_PARENTS: usize = 256;

    pub(in crate::bulk) fn new(
        options: &'a Options,
        cases: &'a mut Vec<C>,
        consume: &'a mut dyn FnMut(&[C], &Parents),
    ) -> Self {
        Self {
            options,
            cases,
            consume,
            parents: Parents::default(),
            numbering: Numbering::default(),
        }
    }

    pub(crate) fn simd(&self) -> SimdLevel {
        self.options.simd
    }

    pub(in crate::bulk) fn skips_invalid(&self) -> bool {
        self.options.skip_invalid
    }

    pub(in crate::bulk) fn columns_to_keep(&self) -> &'a [String] {
        &self.options.keep
    }

    pub(in crate::bulk) fn kept_cells(&mut self) -> &mut Kept {
        &mut self.numbering.kept
    }

    pub(in crate::bulk) fn numbers_used(&self) -> u64 {
        self.numbering.len
    }

    #[inline]
    pub(crate) fn push(&mut self, case: C) {
        if self.parents.len() > 0 || self.cases.len() >= Self::SIZE {
            self.flush();
        }
        self.cases.push(case);
        self.numbering.len += 1;
    }

    /// Adds `parent` and the cases that it splits into.
    #[inline(always)]
    pub(crate) fn push_children<const N: usize>(&mut self, parent: impl Any, children: [C; N]) {
        if self.parents.len() == 0 && !self.cases.is_empty()
            || self.parents.len() >= Self::MAX_PARENTS
        {
            self.flush();
        }
        self.parents.push(parent);
        self.cases.extend(children);
        self.numbering.len += N as u64;
    }

    /// Like [`push_children`](Self::push_children), but a child may be missing. It still uses up a
    /// case number.
    #[inline(always)]
    pub(crate) fn push_optional_children(
        &mut self,
        parent: impl Any,
        children: impl IntoIterator<Item = Option<C>>,
    ) {
        self.push_children(parent, []);
        for case in children {
            let Some(case) = case else {
                self.skip_number();
                continue;
            };
            self.cases.push(case);
            self.numbering.len += 1;
        }
    }

    /// Calls `append` with the buffer and the room left in it, until a call leaves room unused.
    /// Returns the number of cases added.
    #[inline]
    pub(crate) fn fill(&mut self, mut append: impl FnMut(&mut Vec<C>, usize)) -> u64 {
        let start = self.numbering.len;
        loop {
            if self.parents.len() > 0 || self.cases.len() >= Self::SIZE {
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

    /// Consumes rows of `N` numbers from `rows` and adds their cases. Stops before the first
    /// invalid row.
    #[inline(always)]
    pub(crate) fn fill_from<const N: usize, E>(
        &mut self,
        rows: &mut &[u8],
        case: impl Fn(&[u8; N]) -> Result<C, E>,
    ) -> Result<(), E> {
        if self.parents.len() > 0 || self.cases.len() >= Self::SIZE {
            self.flush();
        }
        let (before, mut end) = (self.cases.len(), Ok(()));
        self.cases.reserve(rows.len() / N);
        for row in rows.as_chunks().0 {
            match case(row) {
                Ok(case) => self.cases.push(case),
                Err(error) => {
                    end = Err(error);
                    break;
                }
            }
        }
        *rows = &rows[N * (self.cases.len() - before)..];
        self.numbering.len += (self.cases.len() - before) as u64;
        end
    }

    /// Uses up a case number without a case.
    pub(crate) fn skip_number(&mut self) {
        self.numbering.skip();
    }

    fn flush(&mut self) {
        self.numbering.has_case |= !self.cases.is_empty() || self.parents.len() > 0;
        (self.consume)(self.cases, &self.parents);
        self.parents.clear();
        self.cases.clear();
    }

    pub(in crate::bulk) fn finish(mut self) -> Numbering {
        self.flush();
        self.numbering
    }
}
