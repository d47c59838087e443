use super::{Note, Summary};

/// What the chunks so far add up to. Chunks settle with it in the order of the input.
pub(crate) struct Ledger<'a> {
    /// The case numbers used.
    pub(super) numbers: u64,
    pub(super) summary: Summary,
    /// How far the input at hand has got.
    pub(super) input: InputTotals,
    pub(super) on_note: Box<dyn FnMut(Note) + Send + 'a>,
}

#[derive(Default)]
pub(super) struct InputTotals {
    pub lines: u64,
    pub numbers: u64,
}

impl Default for Ledger<'_> {
    fn default() -> Self {
        Self {
            numbers: 0,
            summary: Summary::default(),
            input: InputTotals::default(),
            on_note: Box::new(drop),
        }
    }
}
