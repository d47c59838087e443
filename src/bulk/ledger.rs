use super::{Note, Summary, batch::Numbering};

/// What the chunks so far add up to. Chunks settle with it in the order of the input.
pub(crate) struct Ledger<'a> {
    /// The case numbers used.
    pub(super) numbers: u64,
    pub(super) summary: Summary,
    /// How far the input at hand has got.
    pub(super) input: InputTotals,
    pub(super) on_note: Box<dyn FnMut(Note) + Send + 'a>,
    pub(super) on_progress: Box<dyn FnMut(Summary) + Send + 'a>,
}

#[derive(Default)]
pub(super) struct InputTotals {
    pub lines: u64,
    pub numbers: u64,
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
            input: InputTotals::default(),
            on_note: Box::new(drop),
            on_progress: Box::new(drop),
        }
    }
}
