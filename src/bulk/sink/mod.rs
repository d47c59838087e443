//! What becomes of a run's cases.

mod format;
mod notation;
mod offsets;
mod outcomes;
#[cfg(feature = "parquet")]
mod parquet;
mod rows;
#[cfg(feature = "parquet")]
mod table;
mod tally;
mod text;
mod turns;

pub use format::RowFormat;
#[cfg(feature = "parquet")]
pub use table::Table;
pub(crate) use tally::{RunInfo, Tallied, Tally};
