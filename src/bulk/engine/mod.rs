//! The loop that every worker runs:
//!
//! 1. take the next chunk and its ticket (one at a time);
//! 2. read and analyse its cases (in parallel);
//! 3. settle with the ledger, which gives the case and line numbers (in order);
//! 4. format the rows (in parallel);
//! 5. write them, and report the chunk's error if it has one (in order).
//!
//! A worker holds one chunk at a time, so memory does not grow with the input. Only the holder of
//! the last turn can fail, so the error that is reported is the first in the input.

mod batch;
mod kept;
mod ledger;
mod numbering;
mod options;
mod pace;
mod parents;
mod turnstile;

use std::{
    io::{self, Write},
    sync::Mutex,
};

pub(crate) use batch::Batch;
pub(super) use kept::Kept;
pub(crate) use ledger::Ledger;
pub(crate) use numbering::Numbering;
pub(super) use options::Options;
use pace::Pace;
pub(crate) use parents::Parents;
use rayon::prelude::*;
use turnstile::{Ticket, Turnstile};

use super::{
    Error, Extent, Failure, Summary,
    rows::{Buffer, ColumnType},
};
use crate::{Stop, stop};

/// Hands out the chunks of a run, in order.
pub(crate) trait ChunkSource<'a, C>: Send {
    fn extent(&self) -> Extent;

    /// Prepares to keep these columns, and gives their kinds. Only inputs have any.
    fn kept_column_types(&mut self, _names: &[String]) -> Vec<ColumnType> {
        Vec::new()
    }

    /// Work for later chunks of this `size`, which one of so many `workers` does before it takes one.
    fn errand(&mut self, _size: usize, _workers: usize) -> Option<Errand<'a>> {
        None
    }

    /// The next chunk, of about `size` bytes.
    ///
    /// Before it waits for input that may never come, a source calls `still_wanted`. That lets
    /// the earlier chunks finish, and says whether they all went well.
    fn next_chunk(
        &mut self,
        size: usize,
        still_wanted: &dyn Fn() -> bool,
    ) -> Option<Box<dyn Chunk<C> + 'a>>;
}

/// What a worker does for a source without holding it.
pub(crate) type Errand<'a> = Box<dyn FnOnce() + 'a>;

/// A share of the work that one thread does.
pub(crate) trait Chunk<C> {
    fn read(&mut self, batch: &mut Batch<'_, C>);

    /// The index of the input that it is part of.
    fn input(&self) -> usize {
        0
    }

    /// Checks the chunk against those before it. It may cut `numbering` short, to drop the cases
    /// that follow an error.
    fn commit(
        &mut self,
        _ledger: &mut Ledger<'_>,
        _numbering: &mut Numbering,
    ) -> Result<(), Error> {
        Ok(())
    }
}

/// One worker's end of the pipeline.
pub(super) trait Sink<C>: Send {
    fn accept(&mut self, cases: &[C], parents: &Parents);

    /// The first of the cases that it has just accepted which fails the run.
    fn failure(&mut self) -> Option<Failure> {
        None
    }

    /// Hears that the chunk has no more cases.
    fn end_chunk(&mut self, _numbering: &Numbering) {}

    /// Hears of each chunk in the order of the input. Other threads wait meanwhile.
    fn in_order(&mut self, _info: &ChunkInfo<'_>) {}

    /// Whether the run should end well after the chunk that it has just heard of.
    fn has_enough(&self) -> bool {
        false
    }

    /// Writes the chunk's rows.
    fn write_rows(&mut self, _out: OrderedWriter<'_, '_>) -> io::Result<()> {
        Ok(())
    }
}

/// What a chunk learns from the ledger.
pub(super) struct ChunkInfo<'n> {
    pub input: usize,
    /// The case number that the chunk starts at.
    pub first_case_number: u64,
    /// An error may have cut it short.
    pub numbering: &'n Numbering,
}

/// One chunk's way to the output.
#[derive(Clone, Copy)]
pub(super) struct OrderedWriter<'e, 'w> {
    output: &'e Turnstile<&'w mut (dyn Write + Send)>,
    ticket: Ticket,
}

impl OrderedWriter<'_, '_> {
    /// Writes and empties `buffer` if it is time to. Rows leave while they are still in the cache if
    /// no earlier chunk is in the way, and in any case before they take much memory.
    pub(super) fn write_if_due(self, buffer: &mut Buffer) -> io::Result<()> {
        const CACHED: usize = 128 << 10;
        const MAX: usize = 8 << 20;
        match buffer.len() {
            ..CACHED => Ok(()),
            CACHED..MAX if !self.output.is_serving(self.ticket) => Ok(()),
            _ => self.write(buffer.take()),
        }
    }

    /// Rows that follow an error go nowhere.
    pub(super) fn write(self, rows: &[u8]) -> io::Result<()> {
        self.in_turn(|out| out.write_all(rows))
    }

    /// Runs `write` after all earlier chunks have been written, unless one of them fails.
    pub(super) fn in_turn(
        self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        self.output.enter(self.ticket).map_or(Ok(()), |mut out| write(*out))
    }
}

pub(super) struct Engine<'a, 'w, C> {
    options: &'w Options,
    source: Mutex<(Box<dyn ChunkSource<'a, C> + 'a>, Ticket)>,
    ledger: Turnstile<Ledger<'a>>,
    output: Turnstile<&'w mut (dyn Write + Send)>,
    /// If the workers wait for other threads.
    pace: Option<Pace>,
    /// Ends that wait when the run is over.
    over: Stop,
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
            source: Mutex::new((source, 0)),
            ledger: Turnstile::new(ledger),
            output: Turnstile::new(output),
            pace: (options.waits && !options.is_serial).then(Pace::new),
            over: Stop::default(),
        }
    }

    /// Runs one worker for each thread of the pool, and gives back their sinks.
    pub(super) fn run<S: Sink<C>>(
        self,
        new_sink: impl Fn() -> S + Sync,
    ) -> Result<(Vec<S>, Summary), Error> {
        let worker = |_| {
            let alarm = Alarm(&self);
            let mut sink = new_sink();
            self.work(&mut sink)?;
            std::mem::forget(alarm);
            Ok::<_, Error>(sink)
        };
        let sinks = match self.options.workers() {
            _ if self.pace.is_some() => self
                .over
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
        while let Some((ticket, size, mut chunk)) = self.take() {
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

            let Some(mut ledger) = self.ledger.enter(ticket) else { break };
            if failure.is_some() && stop::is_requested() {
                drop((ledger, Alarm(self)));
                break;
            }
            let mut verdict = chunk.commit(&mut ledger, &mut numbering);
            if let Some(Failure { index, cause }) = failure
                && let Some(offset) = numbering.cut_at_case(index)
            {
                verdict = Err(Error::Case { number: ledger.numbers + offset + 1, cause });
            }
            let first_case_number = ledger.enter(&numbering);
            sink.in_order(&ChunkInfo {
                input: chunk.input(),
                first_case_number,
                numbering: &numbering,
            });
            if sink.has_enough() {
                drop((ledger, Alarm(self)));
                break;
            }
            match verdict {
                Ok(()) => ledger.pass(),
                Err(_) => drop(ledger),
            }

            sink.write_rows(OrderedWriter { output: &self.output, ticket })
                .map_err(Error::Write)?;
            let Some(mut out) = self.output.enter(ticket) else { break };
            out.flush().map_err(Error::Write)?;
            verdict?;
            out.pass();
            self.pace.iter().for_each(|pace| pace.finish_chunk(size));
            // Freeing a chunk can be slow, and now holds no one up.
            drop(chunk);
        }
        Ok(())
    }

    fn take(&self) -> Option<(Ticket, usize, Box<dyn Chunk<C> + 'a>)> {
        let size = match &self.pace {
            Some(pace) => self.options.chunk_size.map_or(pace.chunk_size(), usize::from),
            None => self.options.chunk_size(),
        };
        let workers = if self.pace.is_some() { 1 } else { self.options.workers() };
        let mut held = self.source.lock().ok()?;
        while let Some(errand) = held.0.errand(size, workers) {
            drop(held);
            errand();
            held = self.source.lock().ok()?;
        }
        let (source, next) = Some(&mut *held).filter(|_| !stop::is_requested())?;
        let ticket = *next;
        // A paced worker is stopped if an earlier chunk fails, and must not wait for slow ones.
        let still_wanted = || self.pace.is_some() || self.output.enter(ticket).is_some();
        let chunk = source.next_chunk(size, &still_wanted)?;
        *next += 1;
        Some((ticket, size, chunk))
    }
}

/// Sends the other workers home when one fails, panics or has enough; they would wait for its turn forever.
struct Alarm<'e, 'a, 'w, C>(&'e Engine<'a, 'w, C>);

impl<C> Drop for Alarm<'_, '_, '_, C> {
    fn drop(&mut self) {
        self.0.ledger.close();
        self.0.output.close();
        self.0.over.request();
    }
}
