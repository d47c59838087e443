//! Runs that write the cases themselves, in a game's notation.

use std::{
    io::{self, Write},
    mem,
};

use crate::bulk::{
    Cases, Cursor, Error, Summary, Wholes,
    engine::{Outlet, Receipt, Sink},
    rows::Buffer,
};

impl<C: Clone + Send> Cases<'_, C> {
    /// Writes `heading`, and lets `write` spell out each case, given its number.
    pub(crate) fn write_each(
        self,
        heading: &str,
        mut out: impl Write + Send,
        write: impl Fn(u64, &C, &mut Cursor<'_>) + Sync,
    ) -> Result<Summary, Error> {
        out.write_all(heading.as_bytes()).and_then(|()| out.flush()).map_err(Error::Write)?;
        let new = || Writer {
            write: &write,
            cases: Vec::new(),
            runs: Vec::new(),
            buffer: Buffer::default(),
        };
        Ok(self.run(&mut out, new)?.1)
    }
}

struct Writer<'r, C, F> {
    write: &'r F,
    /// Of the chunk at hand.
    cases: Vec<C>,
    /// The first number and the length of each stretch of them.
    runs: Vec<(u64, usize)>,
    buffer: Buffer,
}

impl<C: Clone + Send, F: Fn(u64, &C, &mut Cursor<'_>) + Sync> Sink<C> for Writer<'_, C, F> {
    fn accept(&mut self, cases: &[C], _: &Wholes) {
        self.cases.extend_from_slice(cases);
    }

    fn in_order(&mut self, &Receipt { first, numbering, .. }: &Receipt<'_>) {
        self.runs = numbering
            .runs()
            .map(|run| (first + run.start, (run.end - run.start) as usize))
            .collect();
    }

    fn deliver(&mut self, out: Outlet<'_, '_>) -> io::Result<()> {
        let mut cases = self.cases.as_slice();
        for (mut number, len) in mem::take(&mut self.runs) {
            for part in cases.split_off(..len).unwrap_or_default().chunks(256) {
                self.buffer.spell(part, |cases, _, text| {
                    for (index, case) in (0..).zip(cases) {
                        (self.write)(number + index, case, text);
                    }
                    number = number.wrapping_add(cases.len() as u64);
                });
                out.offer(&mut self.buffer)?;
            }
        }
        self.cases.clear();
        out.write(self.buffer.take())
    }
}
