/// How much a run has to do, as far as that is known before it starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Extent {
    /// This many cases.
    Cases(u64),
    /// This many bytes of text.
    Bytes(u64),
    /// Not known, as for a pipe or a compressed file.
    Unknown,
    /// The input is typed at a terminal.
    Typed,
}

/// How much a run has done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// The valid cases.
    pub cases: u64,
    /// The invalid cases that were skipped.
    pub skipped: u64,
    /// The bytes of text that were read.
    pub bytes: u64,
}
