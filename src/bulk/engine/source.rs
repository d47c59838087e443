//! Where the workers get their chunks.

use super::{Batch, Ledger, Numbering};
use crate::bulk::{Error, Extent, rows::ColumnType};

/// Hands out the chunks of a run, in order.
pub(crate) trait ChunkSource<'a, C>: Send {
    fn extent(&self) -> Extent;

    /// Prepares to keep these columns, and returns their types. Generated cases have no columns.
    fn kept_column_types(&mut self, _names: &[String]) -> Vec<ColumnType> {
        Vec::new()
    }

    /// The next prefetch job, if any. A worker runs these before it takes a chunk.
    fn next_prefetch(&mut self, _size: usize, _workers: usize) -> Option<PrefetchJob<'a>> {
        None
    }

    /// The next chunk, of about `size` bytes.
    ///
    /// Before it waits for input that may never come, a source calls `still_wanted`. That waits for
    /// the earlier chunks, and returns `false` if one of them ended the run.
    fn next_chunk(
        &mut self,
        size: usize,
        still_wanted: &dyn Fn() -> bool,
    ) -> Option<Box<dyn Chunk<C> + 'a>>;
}

/// A job that reads input ahead. It runs without the source's lock.
pub(crate) type PrefetchJob<'a> = Box<dyn FnOnce() + 'a>;

/// A part of the input that one worker reads.
pub(crate) trait Chunk<C> {
    fn read(&mut self, batch: &mut Batch<'_, C>);

    /// The index of the chunk's input.
    fn input(&self) -> usize {
        0
    }

    /// Checks the chunk against those before it. It may truncate `numbering`, to drop the cases
    /// that follow an error.
    fn commit(
        &mut self,
        _ledger: &mut Ledger<'_>,
        _numbering: &mut Numbering,
    ) -> Result<(), Error> {
        Ok(())
    }
}
