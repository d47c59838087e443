use std::ops::Range;

use dyn_clone::DynClone;

use super::{CASE_LIMIT, InputError};
use crate::bulk::{Batch, Cause, Spanned};

/// A way of writing cases down. A value holds the parser's state at the start of a chunk, and is
/// cloned for each chunk.
pub(crate) trait Notation: DynClone + Send {
    type Case;

    /// The last offset in `text` where a chunk may end, or 0 if there is none. Advances `self` to
    /// the state at that offset.
    fn last_boundary(&mut self, text: &[u8]) -> usize;

    /// Whether it has columns that a run can keep.
    fn has_columns(&self) -> bool {
        false
    }

    /// Reads a chunk, up to the first error that may not be skipped.
    fn read(
        &mut self,
        text: &[u8],
        out: &mut ChunkOutput<'_, '_, Self::Case>,
    ) -> Result<(), Spanned<Cause>>;
}

dyn_clone::clone_trait_object!(<C> Notation<Case = C>);

pub(crate) type AnyNotation<C> = Box<dyn Notation<Case = C>>;

/// Where a notation puts what it finds in a chunk.
pub(crate) struct ChunkOutput<'r, 'b, C> {
    pub batch: &'r mut Batch<'b, C>,
    /// The name of the input.
    pub input: &'r str,
    pub(super) stats: ReadStats,
}

/// What reading a chunk found, apart from cases.
#[derive(Default)]
pub(super) struct ReadStats {
    /// The number of line endings, if the notation counted them while reading.
    pub lines: Option<u64>,
    pub skipped: ErrorTally,
    pub passed_over: ErrorTally,
}

#[derive(Default)]
pub(super) struct ErrorTally {
    pub first: Option<Spanned<Cause>>,
    pub count: u64,
}

impl ErrorTally {
    fn add(&mut self, error: impl FnOnce() -> Spanned<Cause>) {
        self.first.get_or_insert_with(error);
        self.count += 1;
    }
}

impl<C> ChunkOutput<'_, '_, C> {
    /// Skips an invalid case, which keeps one case number, or else fails with its error.
    pub(crate) fn reject(
        &mut self,
        error: impl FnOnce() -> Spanned<Cause>,
    ) -> Result<(), Spanned<Cause>> {
        if !self.batch.skips_invalid() {
            return Err(error());
        }
        self.stats.skipped.add(error);
        self.batch.skip_number();
        Ok(())
    }

    /// Passes over something that is valid but not a case. It keeps one case number, and gets a
    /// note.
    pub(crate) fn pass_over(&mut self, what: Spanned<impl Into<Cause>>) {
        self.stats.passed_over.add(|| what.boxed());
        self.batch.skip_number();
    }
}

/// Fails if `span` is too long to be one case, so that the limit does not depend on where chunks
/// end.
#[inline(always)]
pub(super) fn check_len(span: Range<usize>) -> Result<(), Spanned<Cause>> {
    if span.len() > CASE_LIMIT {
        Err(Spanned::new(span, InputError::TooLong).boxed())
    } else {
        Ok(())
    }
}
