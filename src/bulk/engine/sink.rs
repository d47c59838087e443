//! Where the workers put their cases and rows.

use std::io::{self, Write};

use super::{
    Numbering, Parents,
    turnstile::{Ticket, Turnstile},
};
use crate::bulk::{Failure, rows::Buffer};

/// One worker's end of the pipeline.
pub(in crate::bulk) trait Sink<C>: Send {
    fn accept(&mut self, cases: &[C], parents: &Parents);

    /// Takes the first failure among the cases of the last call to `accept`.
    fn failure(&mut self) -> Option<Failure> {
        None
    }

    /// Called after the chunk's last case.
    fn end_chunk(&mut self, _numbering: &Numbering) {}

    /// Called for each chunk, in the order of the input. Other threads wait meanwhile.
    fn in_order(&mut self, _info: &ChunkInfo<'_>) {}

    /// Whether to stop, successfully, after the chunk last passed to `in_order`.
    fn has_enough(&self) -> bool {
        false
    }

    /// Writes the chunk's rows.
    fn write_rows(&mut self, _out: OrderedWriter<'_, '_>) -> io::Result<()> {
        Ok(())
    }
}

/// Where a chunk stands in the run. This is known once it has been committed.
pub(in crate::bulk) struct ChunkInfo<'n> {
    pub input: usize,
    pub first_case_number: u64,
    /// Truncated if the chunk has an error.
    pub numbering: &'n Numbering,
}

/// Writes one chunk's bytes, after those of all earlier chunks.
#[derive(Clone, Copy)]
pub(in crate::bulk) struct OrderedWriter<'e, 'w> {
    pub(super) output: &'e Turnstile<&'w mut (dyn Write + Send)>,
    pub(super) ticket: Ticket,
}

impl OrderedWriter<'_, '_> {
    /// Writes and empties `buffer` once it is large enough. If it is this chunk's turn, that is
    /// while the rows are still in the cache. Otherwise it waits for the turn only to limit memory.
    pub(in crate::bulk) fn write_if_due(self, buffer: &mut Buffer) -> io::Result<()> {
        const MIN_WRITE: usize = 128 << 10;
        const MAX_BUFFERED: usize = 8 << 20;
        match buffer.len() {
            ..MIN_WRITE => Ok(()),
            MIN_WRITE..MAX_BUFFERED if !self.output.is_serving(self.ticket) => Ok(()),
            _ => self.write(buffer.take()),
        }
    }

    /// Waits for this chunk's turn and writes `rows`. Discards them if an earlier chunk failed.
    pub(in crate::bulk) fn write(self, rows: &[u8]) -> io::Result<()> {
        self.in_turn(|out| out.write_all(rows))
    }

    /// Runs `write` after all earlier chunks have been written, unless one of them fails.
    pub(in crate::bulk) fn in_turn(
        self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        self.output.wait_for_turn(self.ticket).map_or(Ok(()), |mut out| write(*out))
    }
}
