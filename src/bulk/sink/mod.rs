//! What becomes of a run's cases.

mod rows;
mod tally;

pub(crate) use rows::Rows;
pub(crate) use tally::{Counted, Tallied, Tally};
