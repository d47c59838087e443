/// The contest's letter for each suit, and for each honor.
pub(super) const CONTEST_SUITS: [u8; 4] = *b"NBSH";
pub(super) const CONTEST_HONORS: [u8; 7] = *b"ESWNwgr";

pub(super) const MJAI_HONORS: [u8; 7] = *b"ESWNPFC";

/// A notation that tiles are read from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum InputFormat {
    /// `1N 9B EH`
    Contest,
    /// `1m9p1z` or `123m406p11z`
    Mpsz,
    /// `1m 5pr E`
    Mjai,
}
