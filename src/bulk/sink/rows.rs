use std::{
    io::{self, Write},
    marker::PhantomData,
};

use crate::SimdLevel;
use crate::bulk::{
    Cases, Cursor, Error, RowBuffer, Summary, Wholes,
    engine::{Receipt, Sink},
};

/// An analysis and the look of its rows.
///
/// A row starts with its case number, which is unknown until the earlier chunks have been read.
/// So the work has two steps, with one small outcome for each case kept between them.
pub(crate) trait Rows: Sync {
    type Case;
    type Outcome: Send;

    fn header(&self) -> &str;

    /// Appends one outcome for each case.
    fn analyse(&self, simd: SimdLevel, cases: &[Self::Case], outcomes: &mut Vec<Self::Outcome>);

    /// Tells the outcomes of some cases what those are parts of.
    fn label(&self, _wholes: &Wholes, _outcomes: &mut [Self::Outcome]) {}

    /// Writes the rows of consecutive cases, from case number `first` on.
    fn write(&self, first: u64, outcomes: &[Self::Outcome], buffer: &mut RowBuffer);
}

/// Rows that are the cases themselves.
pub(super) struct Spelt<'h, C, F> {
    pub header: &'h str,
    pub widest: usize,
    pub write: F,
    pub case: PhantomData<fn(C)>,
}

impl<C: Clone + Send, F: Fn(u64, &C, &mut Cursor<'_>) + Sync> Rows for Spelt<'_, C, F> {
    type Case = C;
    type Outcome = C;

    fn header(&self) -> &str {
        self.header
    }

    fn analyse(&self, _: SimdLevel, cases: &[C], outcomes: &mut Vec<C>) {
        outcomes.extend_from_slice(cases);
    }

    fn write(&self, first: u64, cases: &[C], buffer: &mut RowBuffer) {
        buffer.append(cases.len() * self.widest, |cursor| {
            for (index, case) in (0..).zip(cases) {
                (self.write)(first + index, case, cursor);
            }
        });
    }
}

pub(super) struct RowSink<'r, R: Rows> {
    rows: &'r R,
    simd: SimdLevel,
    outcomes: Vec<R::Outcome>,
    buffer: RowBuffer,
}

impl<'r, R: Rows> RowSink<'r, R> {
    /// Rows can be far longer than their cases, so a chunk's rows may have to leave in parts.
    const MOST_BYTES: usize = 8 << 20;
    /// Rows leave sooner if they can, while they are still in the cache.
    const CACHED_BYTES: usize = 128 << 10;
    const ROWS_BETWEEN_CHECKS: usize = 1000;

    pub(super) fn new(rows: &'r R, simd: SimdLevel) -> Self {
        Self { rows, simd, outcomes: Vec::new(), buffer: RowBuffer::default() }
    }
}

impl<R: Rows> Sink<R::Case> for RowSink<'_, R> {
    fn accept(&mut self, cases: &[R::Case], wholes: &Wholes) {
        let before = self.outcomes.len();
        self.rows.analyse(self.simd, cases, &mut self.outcomes);
        self.rows.label(wholes, &mut self.outcomes[before..]);
    }

    fn deliver(&mut self, receipt: Receipt<'_, '_>) -> io::Result<()> {
        let Receipt { first, numbering, out, .. } = receipt;
        let mut outcomes = self.outcomes.as_slice();
        for run in numbering.runs() {
            for start in run.clone().step_by(Self::ROWS_BETWEEN_CHECKS) {
                let (part, rest) =
                    outcomes.split_at(Self::ROWS_BETWEEN_CHECKS.min((run.end - start) as usize));
                outcomes = rest;
                self.rows.write(first + start, part, &mut self.buffer);
                if self.buffer.len() >= Self::MOST_BYTES
                    || self.buffer.len() >= Self::CACHED_BYTES && out.is_free()
                {
                    out.write(self.buffer.take())?;
                }
            }
        }
        self.outcomes.clear();
        out.write(self.buffer.take())
    }
}

impl<C> Cases<'_, C> {
    /// Lets `write` spell out each case, given its number, in at most `widest` bytes.
    pub(crate) fn write_each(
        self,
        header: &str,
        widest: usize,
        out: impl Write + Send,
        write: impl Fn(u64, &C, &mut Cursor<'_>) + Sync,
    ) -> Result<Summary, Error>
    where
        C: Clone + Send,
    {
        self.write_rows(&Spelt { header, widest, write, case: PhantomData }, out)
    }

    /// Writes a row for each case, in order. On an error, every earlier row has been written.
    pub(crate) fn write_rows<R: Rows<Case = C>>(
        self,
        rows: &R,
        mut out: impl Write + Send,
    ) -> Result<Summary, Error> {
        let simd = self.options.simd;
        out.write_all(rows.header().as_bytes()).and_then(|()| out.flush()).map_err(Error::Write)?;
        let (_, summary) = self.run(&mut out, || RowSink::new(rows, simd))?;
        Ok(summary)
    }
}
