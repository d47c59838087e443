//! The loop that every worker runs:
//!
//! 1. take the next chunk and its ticket (one at a time);
//! 2. read and analyse its cases (in parallel);
//! 3. commit it to the ledger, which gives the case and line numbers (in order);
//! 4. format the rows (in parallel);
//! 5. write them, and report the chunk's error if it has one (in order).
//!
//! A worker holds one chunk at a time, so memory does not grow with the input. A worker returns its
//! error only in step 5, after all earlier chunks have been written, so the error reported is the
//! first in the input.

mod batch;
mod kept;
mod ledger;
mod numbering;
mod options;
mod pace;
mod parents;
mod sink;
mod source;
mod turnstile;

use std::{io::Write, sync::Mutex};

pub(crate) use batch::Batch;
pub(super) use kept::Kept;
pub(crate) use ledger::Ledger;
pub(crate) use numbering::Numbering;
pub(super) use options::Options;
use pace::Pace;
pub(crate) use parents::Parents;
use rayon::prelude::*;
pub(super) use sink::{ChunkInfo, OrderedWriter, Sink};
pub(super) use source::PrefetchJob;
pub(crate) use source::{Chunk, ChunkSource};
use turnstile::{Ticket, Turnstile};

use super::{Error, Failure, Summary};
use crate::{Stop, stop};

pub(super) struct Engine<'a, 'w, C> {
    options: &'w Options,
    source: Mutex<SourceState<'a, C>>,
    ledger: Turnstile<Ledger<'a>>,
    output: Turnstile<&'w mut (dyn Write + Send)>,
    /// Set if the workers mostly wait for other threads.
    pace: Option<Pace>,
    /// Cancels the paced workers' waits on shutdown.
    cancel: Stop,
}

struct SourceState<'a, C> {
    source: Box<dyn ChunkSource<'a, C> + 'a>,
    next_ticket: Ticket,
}

impl<'a, 'w, C> Engine<'a, 'w, C> {
    pub(super) fn new(
        options: &'w Options,
        source: Box<dyn ChunkSource<'a, C> + 'a>,
        ledger: Ledger<'a>,
        output: &'w mut (dyn Write + Send),
    ) -> Self {
        Self {
            options,
            source: Mutex::new(SourceState { source, next_ticket: 0 }),
            ledger: Turnstile::new(ledger),
            output: Turnstile::new(output),
            pace: (options.waits && !options.is_serial).then(Pace::new),
            cancel: Stop::default(),
        }
    }

    /// Runs one worker for each thread of the pool, and returns their sinks.
    pub(super) fn run<S: Sink<C>>(
        self,
        new_sink: impl Fn() -> S + Sync,
    ) -> Result<(Vec<S>, Summary), Error> {
        let worker = |_| {
            let guard = ShutdownGuard(&self);
            let mut sink = new_sink();
            self.work(&mut sink)?;
            std::mem::forget(guard);
            Ok::<_, Error>(sink)
        };
        let sinks = match self.options.workers() {
            _ if self.pace.is_some() => self
                .cancel
                .run_on_each(Pace::workers(), || worker(0))
                .into_iter()
                .collect::<Result<_, _>>()?,
            1 => vec![worker(0)?],
            many => {
                (0..many).into_par_iter().with_max_len(1).map(worker).collect::<Result<_, _>>()?
            }
        };
        if stop::is_requested() {
            return Err(Error::Stopped);
        }
        Ok((sinks, self.ledger.into_inner().summary))
    }

    fn work(&self, sink: &mut impl Sink<C>) -> Result<(), Error> {
        let mut cases = Vec::new();
        while let Some((ticket, size, mut chunk)) = self.next_chunk() {
            // Step 2: read and analyse.
            let (mut accepted, mut failure) = (0, None);
            let mut accept = |cases: &[C], parents: &Parents| {
                sink.accept(cases, parents);
                if let Some(Failure { index, cause }) = sink.failure() {
                    failure.get_or_insert(Failure { index: accepted + index, cause });
                }
                accepted += cases.len();
            };
            let mut batch = Batch::new(self.options, &mut cases, &mut accept);
            chunk.read(&mut batch);
            let mut numbering = batch.finish();
            sink.end_chunk(&numbering);

            // Step 3: commit, in order.
            let Some(mut ledger) = self.ledger.wait_for_turn(ticket) else { break };
            if failure.is_some() && stop::is_requested() {
                drop(ledger);
                self.shut_down();
                break;
            }
            let mut result = chunk.commit(&mut ledger, &mut numbering);
            if let Some(Failure { index, cause }) = failure
                && let Some(offset) = numbering.cut_at_case(index)
            {
                result = Err(Error::Case { number: ledger.numbers_used + offset + 1, cause });
            }
            let first_case_number = ledger.add_chunk(&numbering);
            sink.in_order(&ChunkInfo {
                input: chunk.input(),
                first_case_number,
                numbering: &numbering,
            });
            if sink.has_enough() {
                drop(ledger);
                self.shut_down();
                break;
            }
            match result {
                Ok(()) => ledger.pass(),
                Err(_) => drop(ledger),
            }

            // Steps 4 and 5: format, and then write in order.
            sink.write_rows(OrderedWriter { output: &self.output, ticket })
                .map_err(Error::Write)?;
            let Some(mut out) = self.output.wait_for_turn(ticket) else { break };
            out.flush().map_err(Error::Write)?;
            result?;
            out.pass();
            if let Some(pace) = &self.pace {
                pace.finish_chunk(size);
            }
            // Freeing a chunk can be slow, so it is done after the turn has passed.
            drop(chunk);
        }
        Ok(())
    }

    fn next_chunk(&self) -> Option<(Ticket, usize, Box<dyn Chunk<C> + 'a>)> {
        let size = match &self.pace {
            Some(pace) => self.options.chunk_size.map_or(pace.chunk_size(), usize::from),
            None => self.options.chunk_size(),
        };
        let workers = if self.pace.is_some() { 1 } else { self.options.workers() };
        let mut state = self.source.lock().ok()?;
        while let Some(job) = state.source.next_prefetch(size, workers) {
            drop(state);
            job();
            state = self.source.lock().ok()?;
        }
        if stop::is_requested() {
            return None;
        }
        let ticket = state.next_ticket;
        // A paced worker is stopped if an earlier chunk fails, and must not wait for slow ones.
        let still_wanted = || self.pace.is_some() || self.output.wait_for_turn(ticket).is_some();
        let chunk = state.source.next_chunk(size, &still_wanted)?;
        state.next_ticket += 1;
        Some((ticket, size, chunk))
    }

    /// Makes every worker stop at its next wait. The caller must not hold a turn.
    fn shut_down(&self) {
        self.ledger.close();
        self.output.close();
        self.cancel.request();
    }
}

/// Shuts the run down if a worker fails or panics. Otherwise the others would wait forever for its
/// turn.
struct ShutdownGuard<'e, 'a, 'w, C>(&'e Engine<'a, 'w, C>);

impl<C> Drop for ShutdownGuard<'_, '_, '_, C> {
    fn drop(&mut self) {
        self.0.shut_down();
    }
}
