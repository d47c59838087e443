//! What becomes of a run's cases.

mod format;
mod notation;
mod offsets;
mod outcomes;
mod rows;
mod tally;
mod text;

pub use format::RowFormat;
pub(crate) use tally::{Counted, Tallied, Tally};
