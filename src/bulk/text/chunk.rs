use std::mem;

use super::{
    InputError,
    cutter::{Cut, Next},
    lines::{self, Place},
    memory::Slice,
    notation::{Notation, Reading},
};
use crate::bulk::{
    Batch, Diagnostic, Error, Note, batch::Numbering, engine::Chunk, ledger::Ledger,
};

/// A stretch of one input's text.
pub(super) struct TextChunk<'a, N> {
    cut: Cut<N>,
    text: Slice<'a>,
    reading: Reading,
    skip_invalid: bool,
}

impl<'a, N: Notation> TextChunk<'a, N> {
    pub(super) fn new(cut: Cut<N>, text: Slice<'a>) -> Self {
        Self { cut, text, reading: Reading::default(), skip_invalid: false }
    }

    pub(super) fn is_last(&self) -> bool {
        self.cut.is_last()
    }

    fn body(&self) -> &[u8] {
        &self.text[self.cut.heading.len..]
    }

    /// Completes a diagnostic whose line counts from `lines_before`.
    fn locate(&self, diagnostic: Diagnostic, lines_before: u64) -> Diagnostic {
        Diagnostic {
            input: self.cut.input.to_string(),
            line: lines_before + diagnostic.line,
            ..diagnostic
        }
    }

    /// Fails at the first case that the count line has no room for, and drops it and all later.
    fn check_room(&self, ledger: &Ledger<'_>, numbering: &mut Numbering) -> Result<(), Diagnostic> {
        let Some(declared) = self.cut.count.filter(|_| !self.skip_invalid) else { return Ok(()) };
        let room = declared.saturating_sub(ledger.input.numbers);
        let mut cases =
            lines::places(self.body()).filter(|place| self.cut.notation.holds_data(place.line));
        if numbering.len > room
            && let Some(place) = cases.nth(room as usize)
        {
            numbering.len = room;
            return Err(place.diagnose_line(InputError::MoreThanDeclared { declared }));
        }
        Ok(())
    }

    /// Checks the input as a whole.
    fn close_input(&self, ledger: &mut Ledger<'_>) -> Result<(), Error> {
        let input = mem::take(&mut ledger.input);
        let at_end = |line: &[u8], cause| {
            self.locate(Place { number: input.lines.max(1), line }.diagnose_line(cause), 0)
        };
        let (fault, note): (_, fn(_) -> _) = match self.cut.count {
            _ if self.cut.has_data && input.numbers == 0 => {
                (at_end(&[], InputError::NoCase), Note::NoCase)
            }
            Some(declared) if declared != input.numbers => {
                let cause = InputError::WrongCount { declared, found: input.numbers };
                (at_end(declared.to_string().as_bytes(), cause), Note::WrongCount)
            }
            _ => return Ok(()),
        };
        if !self.skip_invalid {
            return Err(fault.into());
        }
        (ledger.on_note)(note(fault));
        Ok(())
    }
}

impl<N: Notation> Chunk<N::Case> for TextChunk<'_, N> {
    fn read(&mut self, batch: &mut Batch<'_, N::Case>) {
        self.skip_invalid = batch.skips_invalid();
        self.text.fault_in();
        self.reading = self.cut.notation.read(&self.text[self.cut.heading.len..], batch);
    }

    fn settle(&mut self, ledger: &mut Ledger<'_>, numbering: &mut Numbering) -> Result<(), Error> {
        // Titles that head nothing valid are beside the point.
        let titles = mem::take(&mut self.cut.heading.titles);
        for (line, text) in
            titles.into_iter().filter(|_| numbering.len > 0 || self.reading.stopped_by.is_none())
        {
            (ledger.on_note)(Note::Title { input: self.cut.input.to_string(), line, text });
        }

        let lines_before = ledger.input.lines + self.cut.heading.lines;
        let reading = mem::take(&mut self.reading);
        if let Some(case) = reading.first_skipped.filter(|_| ledger.summary.skipped == 0) {
            (ledger.on_note)(Note::FirstSkipped(self.locate(case, lines_before)));
        }
        ledger.summary.skipped += reading.skipped;
        ledger.summary.bytes += self.cut.len as u64;
        if let Some(fault) = self.check_room(ledger, numbering).err().or(reading.stopped_by) {
            return Err(self.locate(fault, lines_before).into());
        }
        ledger.input.lines = lines_before + reading.lines;
        ledger.input.numbers += numbering.len;

        match mem::replace(&mut self.cut.next, Next::End) {
            Next::More => Ok(()),
            Next::End => self.close_input(ledger),
            Next::Unreadable(cause) => {
                Err(Error::Read { input: self.cut.input.to_string(), cause })
            }
            Next::BadPreamble(fault) => Err(self.locate(fault, 0).into()),
            Next::TooLong(fault) => Err(self.locate(fault, ledger.input.lines).into()),
        }
    }
}
