use super::Numbering;
use crate::bulk::{Diagnostic, Note, Summary};

/// The running totals of a run. Chunks are committed to it in the order of the input.
pub(crate) struct Ledger<'a> {
    pub(in crate::bulk) numbers_used: u64,
    pub(in crate::bulk) summary: Summary,
    /// Whether any input so far had text that should hold cases, and whether any had a valid case.
    pub(in crate::bulk) has_text: bool,
    pub(in crate::bulk) has_case: bool,
    /// The totals of the current input.
    pub(in crate::bulk) input: InputTotals,
    pub(in crate::bulk) on_note: Box<dyn FnMut(Note) + Send + 'a>,
    pub(in crate::bulk) on_progress: Box<dyn FnMut(Summary) + Send + 'a>,
}

#[derive(Default)]
pub(in crate::bulk) struct InputTotals {
    pub lines: u64,
    pub numbers_used: u64,
    /// Whether anything follows the preamble.
    pub has_body: bool,
    /// The first thing that was passed over with a note, and how many there were.
    pub passed_over: Option<(Diagnostic, u64)>,
}

impl Ledger<'_> {
    /// Adds a chunk's cases to the totals, reports progress, and returns the chunk's first case
    /// number.
    pub(in crate::bulk) fn add_chunk(&mut self, numbering: &Numbering) -> u64 {
        let first = self.numbers_used + 1;
        self.numbers_used += numbering.len;
        self.summary.cases += numbering.cases();
        (self.on_progress)(self.summary);
        first
    }

    /// A ledger whose first case gets the number `numbers_used + 1`.
    pub(in crate::bulk) fn new(numbers_used: u64) -> Self {
        Self {
            numbers_used,
            summary: Summary::default(),
            has_text: false,
            has_case: false,
            input: InputTotals::default(),
            on_note: Box::new(drop),
            on_progress: Box::new(drop),
        }
    }
}
