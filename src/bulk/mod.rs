//! Bytes in, ordered rows out: the pipeline that every command shares. It knows no game.
//!
//! A game turns [`Input`]s into [`Cases`]. Those are cut into chunks and read on the current
//! [`rayon`] pool. An [`Analysis`] then gives their outcomes or rows, in the order of the input, or
//! they are folded into a total. Results never depend on the threads, the vector level or the kind
//! of input.

mod analysis;
mod cases;
mod compression;
mod engine;
mod error;
mod fingerprint;
mod origin;
mod progress;
mod rows;
mod sink;
mod slice;
pub(crate) mod source;

pub(crate) use analysis::Analysed;
pub use analysis::{Analysis, Column, Outcomes, Sentence};
pub use cases::Cases;
pub use compression::Compression;
pub(crate) use engine::{Batch, Chunk, ChunkSource, Ledger, Numbering, Parents};
pub(crate) use error::{Cause, Failure, Spanned};
pub use error::{Diagnostic, Error, Note, ParseError};
pub(crate) use fingerprint::Fingerprint;
pub use origin::Origin;
pub(crate) use origin::TryCounter;
pub use progress::{Extent, Summary};
pub(crate) use rows::{
    Buffer, Cells, ColumnType, Cursor, ROOM_FOR_A_CASE, Render, Short, Snippet, render_short,
};
pub use sink::RowFormat;
#[cfg(feature = "parquet")]
pub use sink::Table;
pub(crate) use sink::{RunInfo, Tallied, Tally};
pub use source::{Array, CASE_LIMIT, Input, InputError};
