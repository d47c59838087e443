use super::Numbering;
use crate::bulk::{Diagnostic, Note, Summary};

/// What the chunks so far add up to. Chunks settle with it in the order of the input.
pub(crate) struct Ledger<'a> {
    /// The case numbers used.
    pub(in crate::bulk) numbers: u64,
    pub(in crate::bulk) summary: Summary,
    /// Whether any input has had text that promises cases, and whether any has had a valid one.
    pub(in crate::bulk) has_text: bool,
    pub(in crate::bulk) has_case: bool,
    /// How far the input at hand has got.
    pub(in crate::bulk) input: InputTotals,
    pub(in crate::bulk) on_note: Box<dyn FnMut(Note) + Send + 'a>,
    pub(in crate::bulk) on_progress: Box<dyn FnMut(Summary) + Send + 'a>,
}

#[derive(Default)]
pub(in crate::bulk) struct InputTotals {
    pub lines: u64,
    pub numbers: u64,
    /// Whether anything follows the preamble.
    pub has_body: bool,
    /// The first thing that was passed over with a note, and how many there were.
    pub passed_over: Option<(Diagnostic, u64)>,
}

impl Ledger<'_> {
    /// Enters a chunk's cases, and gives the number that it starts at.
    pub(in crate::bulk) fn enter(&mut self, numbering: &Numbering) -> u64 {
        let first = self.numbers + 1;
        self.numbers += numbering.len;
        self.summary.cases += numbering.cases();
        (self.on_progress)(self.summary);
        first
    }

    /// For a run that follows so many case `numbers`.
    pub(in crate::bulk) fn new(numbers: u64) -> Self {
        Self {
            numbers,
            summary: Summary::default(),
            has_text: false,
            has_case: false,
            input: InputTotals::default(),
            on_note: Box::new(drop),
            on_progress: Box::new(drop),
        }
    }
}
