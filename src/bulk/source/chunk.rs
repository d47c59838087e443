use std::{io, mem};

use super::{
    InputError,
    cutter::{ChunkSpec, Next},
    error::Position,
    memory::Slice,
    notation::{ChunkOutput, ReadStats},
    preamble::Contents,
    text,
};
use crate::bulk::{
    Batch, Cause, Diagnostic, Error, Note, Spanned,
    engine::{Chunk, Ledger, Numbering},
};

/// A stretch of one input's text.
pub(super) struct TextChunk<'a, C> {
    spec: ChunkSpec<C>,
    text: Slice<'a>,
    stats: ReadStats,
    stopped_by: Option<Spanned<Cause>>,
    skip_invalid: bool,
}

impl<'a, C> TextChunk<'a, C> {
    pub(super) fn new(spec: ChunkSpec<C>, text: Slice<'a>) -> Self {
        Self { spec, text, stats: ReadStats::default(), stopped_by: None, skip_invalid: false }
    }

    pub(super) fn is_last(&self) -> bool {
        self.spec.is_last()
    }

    fn body(&self) -> &[u8] {
        &self.text[self.spec.preamble.len..]
    }

    fn position(&self, lines_before: u64) -> Position<'_> {
        let columns_before = self.spec.columns_before;
        Position {
            input: &self.spec.input.name,
            lines_before,
            columns_before,
            is_in_table: self.spec.contents == Contents::Rows,
        }
    }

    fn unreadable(&self, cause: io::Error) -> Error {
        Error::Read { input: self.spec.input.name.clone(), cause }
    }

    /// Fails at the first case beyond the number on the count line, and drops it and all later
    /// ones.
    fn check_count(
        &self,
        ledger: &Ledger<'_>,
        numbering: &mut Numbering,
    ) -> Option<Spanned<Cause>> {
        let declared = self.spec.count.filter(|_| !self.skip_invalid)?;
        let room = Some(declared.saturating_sub(ledger.input.numbers_used))
            .filter(|&room| numbering.len > room)?;
        let body = self.body();
        let mut cases = text::lines(body).filter(|line| text::holds_data(&body[line.clone()]));
        let line = cases.nth(room as usize)?;
        numbering.len = room;
        Some(Spanned::new(line, InputError::MoreThanDeclared { declared }).boxed())
    }

    /// Checks the input as a whole, and after the last input the run.
    fn close_input(&self, ledger: &mut Ledger<'_>) -> Result<(), Diagnostic> {
        let input = mem::take(&mut ledger.input);
        if let Some((first, count)) = input.passed_over {
            (ledger.on_note)(Note::PassedOver { first, count });
        }
        let at_end = Position { columns_before: 0, ..self.position(input.lines.saturating_sub(1)) };
        let promises_cases = match self.spec.contents {
            Contents::Nothing => false,
            Contents::Rows => input.lines > 0,
            _ => self.spec.count != Some(0),
        };
        ledger.has_text |= promises_cases;
        let run_has_no_case = self.spec.input.is_last && ledger.has_text && !ledger.has_case;

        if let Some(declared) = self.spec.count.filter(|&declared| declared != input.numbers_used) {
            let cause = InputError::WrongCount { declared, found: input.numbers_used };
            let diagnostic = at_end.diagnose_line(declared.to_string().as_bytes(), cause);
            if !self.skip_invalid {
                return Err(diagnostic);
            }
            (ledger.on_note)(Note::WrongCount(diagnostic));
        } else if promises_cases && input.numbers_used == 0 {
            let is_comments = self.spec.contents == Contents::Comments;
            let cause = if is_comments { InputError::OnlyComments } else { InputError::NoCase };
            let diagnostic = at_end.diagnose_line(&[], cause);
            if run_has_no_case || input.has_body && !self.skip_invalid {
                return Err(diagnostic);
            }
            (ledger.on_note)(Note::NoCase(diagnostic));
        }
        if run_has_no_case {
            Err(at_end.diagnose_line(&[], InputError::NoValidCase))
        } else {
            Ok(())
        }
    }
}

impl<C> Chunk<C> for TextChunk<'_, C> {
    fn read(&mut self, batch: &mut Batch<'_, C>) {
        self.skip_invalid = batch.skips_invalid();
        self.text.fault_in();
        let Some(mut notation) = self.spec.notation.take() else { return };
        if !batch.columns_to_keep().is_empty() && !notation.has_columns() {
            self.stopped_by = Some(Spanned::new(0..0, InputError::NothingToKeep).boxed());
            return;
        }
        let mut out =
            ChunkOutput { batch, input: &self.spec.input.name, stats: ReadStats::default() };
        self.stopped_by = notation.read(self.body(), &mut out).err();
        self.stats = out.stats;
        self.stats.lines = self.stats.lines.or_else(|| Some(text::count_lines(self.body())));
    }

    fn input(&self) -> usize {
        self.spec.input.index
    }

    fn commit(&mut self, ledger: &mut Ledger<'_>, numbering: &mut Numbering) -> Result<(), Error> {
        if self.text.memory.is_truncated() {
            *numbering = Numbering::default();
            let cause = "an input file was truncated, or its disk failed, while it was being read";
            return Err(self.unreadable(io::Error::other(cause)));
        }
        // Don't report titles if the chunk fails before its first case.
        let titles = mem::take(&mut self.spec.preamble.titles);
        for (line, text) in
            titles.into_iter().filter(|_| numbering.len > 0 || self.stopped_by.is_none())
        {
            (ledger.on_note)(Note::Title { input: self.spec.input.name.clone(), line, text });
        }

        let ReadStats { lines, skipped, passed_over } = mem::take(&mut self.stats);
        let (stopped_by, next) =
            (self.stopped_by.take(), mem::replace(&mut self.spec.next, Next::End));
        let lines_before = ledger.input.lines + self.spec.preamble.lines;
        let diagnose = |error| self.position(lines_before).diagnose(self.body(), error);
        if let Some(first) = skipped.first.filter(|_| ledger.summary.skipped == 0) {
            (ledger.on_note)(Note::FirstSkipped(diagnose(first)));
        }
        if let Some(first) = passed_over.first {
            ledger.input.passed_over.get_or_insert_with(|| (diagnose(first), 0)).1 +=
                passed_over.count;
        }
        ledger.summary.skipped += skipped.count;
        ledger.summary.bytes += self.spec.len as u64;
        if let Some(error) = self.check_count(ledger, numbering).or(stopped_by) {
            return Err(diagnose(error).into());
        }
        ledger.has_case |= numbering.has_case;
        ledger.input.lines = lines_before + lines.unwrap_or(0);
        ledger.input.numbers_used += numbering.len;
        ledger.input.has_body = ledger.input.has_body || text::holds_data(self.body());

        match next {
            Next::More => Ok(()),
            Next::End => Ok(self.close_input(ledger)?),
            Next::Unreadable(cause) => Err(self.unreadable(cause)),
            Next::BadPreamble(diagnostic) => Err(diagnostic.into()),
            Next::TooLong(line) => Err(self
                .position(ledger.input.lines)
                .diagnose_line(&line, InputError::TooLong)
                .into()),
        }
    }
}
