use crate::bulk::{Batch, Diagnostic, Flaw, error::Cause};

/// A way of writing cases down. Its value is the state that a chunk starts from.
pub(crate) trait Notation: Send + 'static {
    type Case;

    /// Whether the cases surely start here, which is at the start of a line above the first case.
    /// The line need not be whole.
    fn claims(&mut self, _text: &[u8]) -> bool {
        false
    }

    /// The same for a whole line that looks like a comment or an empty row.
    fn claims_comment(&mut self, _line: &[u8]) -> bool {
        false
    }

    /// Says what a line above the first case is. It is neither blank nor a comment.
    fn top_line(&mut self, _line: &[u8]) -> TopLine {
        TopLine::Data
    }

    /// Whether a count line counts this line.
    fn holds_data(&self, line: &[u8]) -> bool {
        super::lines::holds_data(line)
    }

    /// The last place in `text` where a chunk may end, or 0 if there is none. Afterwards `self` is
    /// the state at that place.
    fn cut(&mut self, text: &[u8]) -> usize;

    /// Reads a chunk, up to the first invalid case that may not be skipped.
    fn read(&mut self, text: &[u8], batch: &mut Batch<'_, Self::Case>) -> Reading;
}

/// What a line at the top of an input can be.
pub(crate) enum TopLine {
    /// The cases start here.
    Data,
    /// Part of the notation, but no case.
    Header,
    /// The number of cases that follow, and perhaps what to say instead if none does.
    Count(u64, Option<Flaw<Cause>>),
    /// Nothing like a case. If no case follows, it is an error after all, for this reason.
    Title(Flaw<Cause>),
}

/// What reading a chunk found, apart from cases. Its lines count from the chunk's start.
#[derive(Default)]
pub(crate) struct Reading {
    pub lines: u64,
    pub skipped: u64,
    pub first_skipped: Option<Diagnostic>,
    pub stopped_by: Option<Diagnostic>,
}

impl Reading {
    /// Deals with an invalid case, and says whether reading goes on.
    #[must_use]
    pub(crate) fn reject<C>(
        &mut self,
        batch: &mut Batch<'_, C>,
        diagnose: impl FnOnce() -> Diagnostic,
    ) -> bool {
        if batch.skips_invalid() {
            self.skipped += 1;
            self.first_skipped.get_or_insert_with(diagnose);
            batch.skip_number();
        } else {
            self.stopped_by = Some(diagnose());
        }
        batch.skips_invalid()
    }
}
