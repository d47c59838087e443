//! Cases that come from text: files, pipes and memory.

mod by_line;
mod chunk;
mod cutter;
mod decode;
mod fast_lane;
mod header;
mod input;
pub(crate) mod lines;
mod memory;
mod notation;
mod preamble;
mod source;
mod stream;
#[cfg(test)]
pub(crate) mod testing;
mod tidy;

pub(crate) use by_line::{ByLine, LineNotation};
pub use input::Input;
pub(crate) use notation::{Notation, Reading, TopLine};
pub(crate) use source::read;

/// The most bytes that one case may take: 1 MiB. A longer one stops the run, and is not read whole.
pub const CASE_LIMIT: usize = 1 << 20;

/// What can be wrong with an input, whichever game it holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum InputError {
    /// A line or a board is longer than [`CASE_LIMIT`].
    #[error("this is longer than the limit of 1 MiB for one line or board")]
    TooLong,
    /// A line holds control characters.
    #[error("this is binary data, not text")]
    Binary,
    /// A row under a header has nothing in the column of the cases.
    #[error("this row has nothing in the column `{0}`")]
    EmptyCell(&'static str),
    /// An input has text, but no case.
    #[error("the file ends, and no case was found in it")]
    NoCase,
    /// More cases follow than the count line says.
    #[error("the count line says {declared}, but more cases follow")]
    MoreThanDeclared {
        /// The number on the count line.
        declared: u64,
    },
    /// The input ends with another number of cases than the count line says.
    #[error("the count line says {declared}, but the file ends after {found}")]
    WrongCount {
        /// The number on the count line.
        declared: u64,
        /// The cases in the input.
        found: u64,
    },
}
