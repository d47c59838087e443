//! Runs that write the cases themselves, in a game's notation.

use std::{
    io::{self, Write},
    mem,
};

use crate::bulk::{
    Analysis, Cases, Cursor, Error, Failure, Outcomes, Parents, Summary,
    engine::{ChunkInfo, OrderedWriter, Sink},
    rows::Buffer,
};

impl<C> Cases<'_, C> {
    /// The `layout` is a heading, and the most bytes for a case. `write` renders each case, given
    /// its number.
    pub(crate) fn write_each(
        self,
        layout: (&str, usize),
        out: impl Write + Send,
        write: impl Fn(u64, &C, &mut Cursor<'_>) + Sync,
    ) -> Result<Summary, Error>
    where
        C: Clone + Send,
    {
        let copy = |cases: &[C], copies: &mut Vec<C>| {
            copies.extend_from_slice(cases);
            None
        };
        self.write_items(layout, out, copy, write)
    }

    /// Like [`write_each`](Self::write_each) for the outcome that `analysis` gives a case, if any.
    pub(crate) fn write_outcomes<A: Analysis<Case = C>>(
        self,
        analysis: &A,
        layout: (&str, usize),
        out: impl Write + Send,
        write: impl Fn(u64, &A::Outcome, &mut Cursor<'_>) + Sync,
    ) -> Result<Summary, Error> {
        let simd = self.simd_level();
        let analyse = |cases: &[C], items: &mut Vec<_>| {
            let (start, mut outcomes) = (items.len(), Outcomes::new());
            analysis.analyse(simd, cases, &mut outcomes);
            items.resize_with(start + cases.len(), || None);
            outcomes.drain().for_each(|(case, outcome)| items[start + case] = Some(outcome));
            outcomes.failure
        };
        self.paced_for(analysis).write_items(layout, out, analyse, |number, item, text| {
            if let Some(outcome) = item {
                write(number, outcome, text);
            }
        })
    }

    /// `make` appends an item for each case.
    fn write_items<T: Send>(
        self,
        (heading, room): (&str, usize),
        mut out: impl Write + Send,
        make: impl Fn(&[C], &mut Vec<T>) -> Option<Failure> + Sync,
        write: impl Fn(u64, &T, &mut Cursor<'_>) + Sync,
    ) -> Result<Summary, Error> {
        out.write_all(heading.as_bytes()).and_then(|()| out.flush()).map_err(Error::Write)?;
        let new = || {
            let (items, failure, runs, buffer) = Default::default();
            Writer { make: &make, write: &write, room, items, failure, runs, buffer }
        };
        Ok(self.run(&mut out, new)?.1)
    }
}

struct Writer<'r, T, M, F> {
    make: &'r M,
    write: &'r F,
    room: usize,
    /// The items of the current chunk.
    items: Vec<T>,
    failure: Option<Failure>,
    /// The first case number and the length of each run of consecutively numbered items.
    runs: Vec<(u64, usize)>,
    buffer: Buffer,
}

impl<C, T: Send, M, F> Sink<C> for Writer<'_, T, M, F>
where
    M: Fn(&[C], &mut Vec<T>) -> Option<Failure> + Sync,
    F: Fn(u64, &T, &mut Cursor<'_>) + Sync,
{
    fn accept(&mut self, cases: &[C], _: &Parents) {
        self.failure = (self.make)(cases, &mut self.items);
    }

    fn failure(&mut self) -> Option<Failure> {
        self.failure.take()
    }

    fn in_order(&mut self, &ChunkInfo { first_case_number, numbering, .. }: &ChunkInfo<'_>) {
        self.runs = numbering
            .runs()
            .map(|run| (first_case_number + run.start, (run.end - run.start) as usize))
            .collect();
    }

    fn write_rows(&mut self, out: OrderedWriter<'_, '_>) -> io::Result<()> {
        let mut items = self.items.as_slice();
        for (mut number, len) in mem::take(&mut self.runs) {
            for part in items.split_off(..len).unwrap_or_default().chunks(32) {
                self.buffer.append(part.len() * self.room, |text| {
                    for (index, item) in (0..).zip(part) {
                        (self.write)(number + index, item, text);
                    }
                });
                number = number.wrapping_add(part.len() as u64);
                out.write_if_due(&mut self.buffer)?;
            }
        }
        self.items.clear();
        out.write(self.buffer.take())
    }
}
