use std::{io, mem};

use super::{
    InputError,
    cutter::{Cut, Next},
    error::Position,
    memory::Slice,
    notation::{ChunkOutput, Findings},
    preamble::Contents,
    text,
};
use crate::bulk::{
    Batch, Cause, Diagnostic, Error, Note, Spanned,
    engine::{Chunk, Ledger, Numbering},
};

/// A stretch of one input's text.
pub(super) struct TextChunk<'a, C> {
    cut: Cut<C>,
    text: Slice<'a>,
    findings: Findings,
    stopped_by: Option<Spanned<Cause>>,
    skip_invalid: bool,
}

impl<'a, C> TextChunk<'a, C> {
    pub(super) fn new(cut: Cut<C>, text: Slice<'a>) -> Self {
        Self { cut, text, findings: Findings::default(), stopped_by: None, skip_invalid: false }
    }

    pub(super) fn is_last(&self) -> bool {
        self.cut.is_last()
    }

    fn body(&self) -> &[u8] {
        &self.text[self.cut.heading.len..]
    }

    fn position(&self, lines_before: u64) -> Position<'_> {
        let columns_before = self.cut.columns_before;
        Position {
            input: &self.cut.input.name,
            lines_before,
            columns_before,
            is_in_table: self.cut.contents == Contents::Rows,
        }
    }

    fn unreadable(&self, cause: io::Error) -> Error {
        Error::Read { input: self.cut.input.name.clone(), cause }
    }

    /// Fails at the first case that the count line has no room for, and drops it and all later.
    fn check_room(&self, ledger: &Ledger<'_>, numbering: &mut Numbering) -> Option<Spanned<Cause>> {
        let declared = self.cut.count.filter(|_| !self.skip_invalid)?;
        let room = Some(declared.saturating_sub(ledger.input.numbers))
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
        let promises_cases = match self.cut.contents {
            Contents::Nothing => false,
            Contents::Rows => input.lines > 0,
            _ => self.cut.count != Some(0),
        };
        ledger.has_text |= promises_cases;
        let is_fruitless_run = self.cut.input.is_last && ledger.has_text && !ledger.has_case;

        if let Some(declared) = self.cut.count.filter(|&declared| declared != input.numbers) {
            let cause = InputError::WrongCount { declared, found: input.numbers };
            let diagnostic = at_end.diagnose_line(declared.to_string().as_bytes(), cause);
            if !self.skip_invalid {
                return Err(diagnostic);
            }
            (ledger.on_note)(Note::WrongCount(diagnostic));
        } else if promises_cases && input.numbers == 0 {
            let is_comments = self.cut.contents == Contents::Comments;
            let cause = if is_comments { InputError::OnlyComments } else { InputError::NoCase };
            let diagnostic = at_end.diagnose_line(&[], cause);
            if is_fruitless_run || input.has_body && !self.skip_invalid {
                return Err(diagnostic);
            }
            (ledger.on_note)(Note::NoCase(diagnostic));
        }
        if is_fruitless_run {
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
        let Some(mut notation) = self.cut.notation.take() else { return };
        if !batch.keep().is_empty() && !notation.has_columns() {
            return self.stopped_by = Some(Spanned::new(0..0, InputError::NothingToKeep).boxed());
        }
        let mut out =
            ChunkOutput { batch, input: &self.cut.input.name, findings: Findings::default() };
        self.stopped_by = notation.read(self.body(), &mut out).err();
        self.findings = out.findings;
        self.findings.lines = self.findings.lines.or_else(|| Some(text::count_lines(self.body())));
    }

    fn input(&self) -> usize {
        self.cut.input.index
    }

    fn commit(&mut self, ledger: &mut Ledger<'_>, numbering: &mut Numbering) -> Result<(), Error> {
        if self.text.memory.is_truncated() {
            *numbering = Numbering::default();
            let cause = "an input file was truncated, or its disk failed, while it was being read";
            return Err(self.unreadable(io::Error::other(cause)));
        }
        // Titles that head nothing valid are beside the point.
        let titles = mem::take(&mut self.cut.heading.titles);
        for (line, text) in
            titles.into_iter().filter(|_| numbering.len > 0 || self.stopped_by.is_none())
        {
            (ledger.on_note)(Note::Title { input: self.cut.input.name.clone(), line, text });
        }

        let Findings { lines, skipped, passed_over } = mem::take(&mut self.findings);
        let (stopped_by, next) =
            (self.stopped_by.take(), mem::replace(&mut self.cut.next, Next::End));
        let lines_before = ledger.input.lines + self.cut.heading.lines;
        let diagnose = |error| self.position(lines_before).diagnose(self.body(), error);
        if let Some(first) = skipped.first.filter(|_| ledger.summary.skipped == 0) {
            (ledger.on_note)(Note::FirstSkipped(diagnose(first)));
        }
        if let Some(first) = passed_over.first {
            ledger.input.passed_over.get_or_insert_with(|| (diagnose(first), 0)).1 +=
                passed_over.count;
        }
        ledger.summary.skipped += skipped.count;
        ledger.summary.bytes += self.cut.len as u64;
        if let Some(error) = self.check_room(ledger, numbering).or(stopped_by) {
            return Err(diagnose(error).into());
        }
        ledger.has_case |= numbering.has_case;
        ledger.input.lines = lines_before + lines.unwrap_or(0);
        ledger.input.numbers += numbering.len;
        ledger.input.has_body |= !ledger.input.has_body && text::holds_data(self.body());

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
