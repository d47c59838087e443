use super::{Diagnostic, Note, Summary, batch::Numbering};

/// What the chunks so far add up to. Chunks settle with it in the order of the input.
pub(crate) struct Ledger<'a> {
    /// The case numbers used.
    pub(super) numbers: u64,
    pub(super) summary: Summary,
    /// Whether any input has had text that promises cases, and whether any has had a valid one.
    pub(super) has_text: bool,
    pub(super) has_case: bool,
    /// How far the input at hand has got.
    pub(super) input: InputTotals,
    pub(super) on_note: Box<dyn FnMut(Note) + Send + 'a>,
    pub(super) on_progress: Box<dyn FnMut(Summary) + Send + 'a>,
}

#[derive(Default)]
pub(super) struct InputTotals {
    pub lines: u64,
    pub numbers: u64,
    /// Whether anything follows the preamble.
    pub has_body: bool,
    /// The first thing that was passed over with a note, and how many there were.
    pub passed_over: Option<(Diagnostic, u64)>,
}

impl Ledger<'_> {
    /// Enters a chunk's cases, and gives the number that it starts at.
    pub(super) fn enter(&mut self, numbering: &Numbering) -> u64 {
        let first = self.numbers + 1;
        self.numbers += numbering.len;
        self.summary.cases += numbering.cases();
        (self.on_progress)(self.summary);
        first
    }
}

impl Default for Ledger<'_> {
    fn default() -> Self {
        Self {
            numbers: 0,
            summary: Summary::default(),
            has_text: false,
            has_case: false,
            input: InputTotals::default(),
            on_note: Box::new(drop),
            on_progress: Box::new(drop),
        }
    }
}
